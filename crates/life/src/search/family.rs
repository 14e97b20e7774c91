//! Lists of rules to scan: from a file, or all of a family.

use std::ops::RangeInclusive;

use cellwright_base::random::SplitMix;
use cellwright_base::text::{decode, lines, quote};
use cellwright_base::{Budget, Diagnostic};
use rustc_hash::FxHashSet;

use crate::{Error, Neighbourhood, Resources, Result, Rule};

const MOST_RULES: usize = 1 << 20;

fn without_repeats(rules: impl IntoIterator<Item = Rule>) -> Vec<Rule> {
    let mut seen = FxHashSet::default();
    rules.into_iter().filter(|&rule| seen.insert(rule)).collect()
}

/// The rules in a text file, one a line in any notation, without repeats. `#` starts a comment.
/// Messages call it `name`.
pub fn read_rules(
    bytes: &[u8],
    name: &str,
    resources: &Resources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Vec<Rule>> {
    let text = decode(bytes, &mut Budget::new(resources)).map_err(|error| error.in_file(name))?;
    let mut rules = Vec::new();
    for (number, line) in lines(&text) {
        // A spreadsheet quotes a rule that has commas, and pads its rows with more.
        let line = line
            .split('#')
            .next()
            .unwrap_or_default()
            .trim()
            .trim_end_matches([',', ';'])
            .trim()
            .trim_matches(['"', '“', '”']);
        if line.is_empty()
            || (rules.is_empty()
                && ["rule", "rules"].iter().any(|title| line.eq_ignore_ascii_case(title)))
        {
            continue;
        }
        let mut found = Vec::new();
        rules.push(
            Rule::parse(line, &mut found).map_err(|error| error.at_line(number).in_file(name))?,
        );
        diagnostics.extend(found.into_iter().map(|it| it.in_file(name).at_line(number)));
    }
    if rules.is_empty() {
        return Err(Error::input(
            "it lists no rules",
            "write one a line, such as 4555 or 3D5..7/6",
        )
        .in_file(name));
    }
    Ok(without_repeats(rules))
}

/// All the rules of a family, of which there may be up to 2^20.
///
/// `4..5 5..7 5 5..6` is every four laws in those ranges, with each lower law at most its upper.
/// `3D4/5:3D4..7/5,6` is every rule with all the counts of the first and only counts of the second.
pub fn rule_family(text: &str) -> Result<Vec<Rule>> {
    let rules = match text.split_once(':') {
        Some((least, greatest)) => between(least.parse()?, greatest.parse()?),
        None => four_laws(text),
    };
    rules.map_err(|error| error.within(format!("in the family {}", quote(text))))
}

fn four_laws(text: &str) -> Result<Vec<Rule>> {
    let range = |word: &str| {
        let (low, high) = word.split_once("..").or(word.split_once('-')).unwrap_or((word, word));
        Some(low.parse::<u32>().ok()?..=high.parse().ok().filter(|&high| high <= 26)?)
    };
    let words = text.split([' ', ',']).filter(|word| !word.is_empty());
    let ranges = words.map(range).collect::<Option<Vec<_>>>().unwrap_or_default();
    let [el, eu, fl, fu] = &ranges[..] else {
        let remedy = "write four ranges within 0..26, as in 4..5,5..7,5,5..6, or two rules, as in 3D4/5:3D4..7/5,6";
        return Err(Error::input("it is neither four ranges nor two rules", remedy));
    };
    let spans = |lower: &RangeInclusive<u32>, upper: &RangeInclusive<u32>| -> Vec<_> {
        lower
            .clone()
            .flat_map(|low| upper.clone().map(move |high| low..=high))
            .filter(|span| !span.is_empty())
            .collect()
    };
    let (survivals, births) = (spans(el, eu), spans(fl, fu));
    if survivals.is_empty() || births.is_empty() {
        return Err(Error::input(
            "a lower law is always above its upper law",
            "write the ranges as EL, EU, FL, FU",
        ));
    }
    let pairs = survivals
        .iter()
        .flat_map(|survive| births.iter().map(move |birth| (survive.clone(), birth.clone())));
    pairs.map(|(survive, birth)| Rule::new(survive, birth, 2, Neighbourhood::Moore)).collect()
}

fn between(least: Rule, greatest: Rule) -> Result<Vec<Rule>> {
    // Survival on n is n, and birth on n is 32 + n.
    let has = |rule: Rule, count: u32| {
        if count < 32 { rule.survives(count) } else { rule.is_born(count - 32) }
    };
    let kind = |rule: Rule| (rule.states(), rule.neighbourhood());
    if kind(least) != kind(greatest)
        || (0..64).any(|count| has(least, count) && !has(greatest, count))
    {
        return Err(Error::input(
            format!("{greatest} does not include {least}"),
            "give the second all the counts, the states and the neighbourhood of the first",
        ));
    }
    let free: Vec<u32> =
        (0..64).filter(|&count| has(greatest, count) && !has(least, count)).collect();
    if free.len() > MOST_RULES.ilog2() as usize {
        return Err(Error::input(
            format!("it has 2^{} rules, and the limit is {MOST_RULES}", free.len()),
            "bring the two rules closer",
        ));
    }
    let rule = |choice: usize| {
        let holds = |count: u32| {
            has(least, count)
                || free.iter().position(|&it| it == count).is_some_and(|nth| choice >> nth & 1 == 1)
        };
        Rule::new(
            (0..27).filter(|&count| holds(count)),
            (0..27).filter(|&count| holds(32 + count)),
            least.states(),
            least.neighbourhood(),
        )
    };
    (0..1 << free.len()).map(rule).collect()
}

/// So many of the rules, picked at random by a seed. A larger sample begins with a smaller one.
pub fn sample_rules(mut rules: Vec<Rule>, count: u64, seed: u64) -> Vec<Rule> {
    let (mut random, count) = (SplitMix::new(seed), count.min(rules.len() as u64) as usize);
    for nth in 0..count {
        let other = nth + (random.word() % (rules.len() - nth) as u64) as usize;
        rules.swap(nth, other);
    }
    rules.truncate(count);
    rules
}
