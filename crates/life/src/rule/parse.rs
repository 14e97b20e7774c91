//! Every notation for a rule.

use cellwright_base::text::quote;
use cellwright_base::{Action, Diagnostic, Error, Message, Result, message};

use super::{Neighbourhood, Rule};
use crate::NamedRule;

pub(super) fn parse(text: &str, diagnostics: &mut Vec<Diagnostic>) -> Result<Rule> {
    let tidy = text.to_ascii_uppercase().replace(['–', '−'], "-").replace('…', "..");
    let trim = |c: char| c.is_whitespace() || "()[]\"'“”‘’".contains(c);
    let tidy = tidy.trim_matches(trim);
    let tidy = tidy.strip_prefix("LIFE").unwrap_or(tidy).trim_matches(trim);
    if let Some(named) = NamedRule::find(tidy) {
        return parse(named.notation(), diagnostics);
    }
    let is_name = |word: &str| word.len() > 2 && !tidy.contains('/');
    let rule = if tidy.split(|c: char| !c.is_alphabetic()).any(is_name) {
        Err(unknown_name(tidy))
    } else if tidy.starts_with(['B', 'S', 'C', 'G']) {
        lettered(tidy)
    } else if tidy.contains('/') {
        slashed(tidy.strip_prefix("3D").unwrap_or(tidy))
    } else {
        laws(tidy, diagnostics)
    };
    rule.map_err(|error| error.within(format!("in the rule {}", quote(text.trim()))))
}

fn unknown_name(text: &str) -> Error {
    let start = text.to_ascii_lowercase().chars().take(4).collect::<String>();
    let alike: Vec<&str> =
        NamedRule::all().iter().map(NamedRule::name).filter(|name| name.contains(&start)).collect();
    let hint =
        if alike.is_empty() { String::new() } else { format!("try {}, or ", alike.join(" or ")) };
    Error::input("no rule has that name", message!("{hint}see ", Action::ListRules))
}

fn unreadable(problem: impl Into<Message>) -> Error {
    Error::input(problem, "write a rule like 4555, \"10 21 10 21\", 3D4,5/5, B5/S45 or 4/4/5/M")
}

fn number(text: &str) -> Result<u32> {
    let text = text.trim();
    let digits = Some(text).filter(|text| text.bytes().all(|byte| byte.is_ascii_digit()));
    digits.and_then(|digits| digits.parse().ok()).ok_or_else(|| match text {
        "" => unreadable("a number is missing"),
        _ => unreadable(format!("{} is not a count", quote(text))),
    })
}

fn digits(text: &str) -> Result<Vec<u32>> {
    let each: Option<Vec<u32>> = text.chars().map(|c| c.to_digit(10)).collect();
    each.ok_or_else(|| unreadable(format!("{} is not a list of counts", quote(text))))
}

/// Bays' EL EU FL FU.
fn laws(text: &str, diagnostics: &mut Vec<Diagnostic>) -> Result<Rule> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
    let numbers = match words.filter(|word| !word.is_empty()).collect::<Vec<_>>()[..] {
        [word] => digits(word)?,
        ref words => words.iter().map(|word| number(word)).collect::<Result<_>>()?,
    };
    let [el, eu, fl, fu] = numbers[..] else {
        return Err(unreadable(format!("there are {} laws instead of 4", numbers.len())));
    };
    for law in numbers {
        Neighbourhood::Moore.check(law)?;
    }
    for (lower, upper, outcome) in [(el, eu, "survives"), (fl, fu, "is born")] {
        if lower > upper {
            diagnostics.push(Diagnostic::information(format!(
                "the lower law {lower} is above its upper law {upper}, so no cell {outcome}"
            )));
        }
    }
    Rule::new(el..=eu, fl..=fu, 2, Neighbourhood::Moore)
}

/// `survive/birth` with Golly's letter, or Softology's `survive/birth/states/neighbourhood`.
fn slashed(text: &str) -> Result<Rule> {
    let (text, neighbourhood) = split_neighbourhood(text)?;
    let (survive, birth, states) = match text.split('/').collect::<Vec<_>>()[..] {
        [survive, birth] => (survive, birth, 2),
        [survive, birth, states] => (survive, birth, number(states)?),
        ref parts => return Err(unreadable(format!("there are {} parts", parts.len()))),
    };
    Rule::new(list(survive)?, list(birth)?, states, neighbourhood)
}

/// `B5/S45` in either order, and perhaps a number of states, as in `B4/S4/C5`.
fn lettered(text: &str) -> Result<Rule> {
    let (text, neighbourhood) = split_neighbourhood(text)?;
    let (text, states) = split_states(text)?;
    if !text.starts_with(['B', 'S']) {
        return Err(unreadable("the B and S parts are missing"));
    }
    let other = if text.starts_with('B') { 'S' } else { 'B' };
    let Some((first, second)) = text[1..].split_once(other) else {
        return Err(unreadable(format!("the {other} part is missing")));
    };
    let parts = [first.trim().trim_end_matches('/').trim(), second.trim()];
    let has_lists = parts.iter().any(|part| part.contains([',', '-', '.', ' ']));
    let [first, second] = parts.map(if has_lists { list } else { digits });
    let (survive, birth) = if other == 'S' { (second, first) } else { (first, second) };
    Rule::new(survive?, birth?, states, neighbourhood)
}

/// Takes the states from the start or the end of a lettered rule: `C5`, `G5`, or a third part.
fn split_states(text: &str) -> Result<(&str, u32)> {
    let is_divider = |c: char| c == '/' || c.is_whitespace();
    let (lists, states) = match text.split_once(['C', 'G']) {
        Some(("", rest)) => {
            let (states, lists) = rest.split_at(rest.find(['B', 'S']).unwrap_or(rest.len()));
            (lists, states)
        }
        Some(parts) => parts,
        None => match text.rsplit_once('/') {
            Some((lists, states)) if lists.contains('B') && lists.contains('S') => (lists, states),
            _ => return Ok((text, 2)),
        },
    };
    Ok((lists.trim_matches(is_divider), number(states.trim_matches(is_divider))?))
}

fn split_neighbourhood(text: &str) -> Result<(&str, Neighbourhood)> {
    let is_letter = |c: char| c.is_alphabetic() && c != 'B' && c != 'S';
    let (rest, letters) = text.split_at(text.trim_end_matches(is_letter).len());
    let neighbourhood = match letters {
        "" => return Ok((text, Neighbourhood::Moore)),
        "M" | "MOORE" => Neighbourhood::Moore,
        "F" | "V" | "N" | "VN" => Neighbourhood::Faces,
        "E" => Neighbourhood::Edges,
        "C" => Neighbourhood::Corners,
        "H" => Neighbourhood::Hexahedral,
        _ => {
            return Err(Error::input(
                format!("{} is not a neighbourhood", quote(letters)),
                "use M (all 26), F or N (faces), E (edges), C (corners) or H (hexahedral)",
            ));
        }
    };
    // The slash in `4/5/N` belongs to the letter, but the one in `3D4/F` ends an empty list.
    let rest = rest.trim_end();
    Ok((rest.strip_suffix('/').filter(|rest| rest.contains('/')).unwrap_or(rest), neighbourhood))
}

/// Counts and ranges with commas between.
fn list(text: &str) -> Result<Vec<u32>> {
    let mut counts = Vec::new();
    for item in text.split(',').filter(|_| !text.trim().is_empty()) {
        let (first, last) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
        let first = number(first)?;
        let last = Neighbourhood::Moore.check(number(last)?)?;
        if first > last {
            return Err(Error::input(
                format!("the range {} runs backwards", quote(item.trim())),
                "put the lower count first",
            ));
        }
        counts.extend(first..=last);
    }
    Ok(counts)
}
