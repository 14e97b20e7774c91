//! Lists of rules to scan: from a file, or all of a family.

use std::ops::RangeInclusive;

use cellwright_base::random::SplitMix;
use cellwright_base::text::{decode, lines, quote};
use cellwright_base::{Budget, Diagnostic};
use rustc_hash::FxHashSet;

use crate::engine::set_bits;
use crate::{Error, Neighbourhood, Resources, Result, Rule};

const MOST_RULES: usize = 1 << 20;

fn without_repeats(rules: impl IntoIterator<Item = Rule>) -> Vec<Rule> {
    let mut seen = FxHashSet::default();
    rules.into_iter().filter(|&rule| seen.insert(rule)).collect()
}

/// A line without its comment. A spreadsheet also quotes a rule that has commas, and pads its rows
/// with more.
fn without_trimmings(line: &str) -> &str {
    let before_comment = line.split('#').next().unwrap_or_default();
    let unpadded = before_comment.trim().trim_end_matches([',', ';']);
    unpadded.trim().trim_matches(['"', '“', '”'])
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
        let line = without_trimmings(line);
        let is_heading = rules.is_empty()
            && ["rule", "rules"].iter().any(|heading| line.eq_ignore_ascii_case(heading));
        if line.is_empty() || is_heading {
            continue;
        }
        let mut found = Vec::new();
        let rule = Rule::parse(line, &mut found);
        rules.push(rule.map_err(|error| error.at_line(number).in_file(name))?);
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

/// `4..5`, `4-5` or `4`.
fn parse_range(word: &str) -> Option<RangeInclusive<u32>> {
    let (low, high) = word.split_once("..").or(word.split_once('-')).unwrap_or((word, word));
    let low = low.parse().ok()?;
    let high = high.parse().ok().filter(|&high| high <= 26)?;
    Some(low..=high)
}

/// Every run of counts that begins within `lower` and ends within `upper`.
fn spans(lower: &RangeInclusive<u32>, upper: &RangeInclusive<u32>) -> Vec<RangeInclusive<u32>> {
    let mut spans = Vec::new();
    for low in lower.clone() {
        for high in upper.clone().filter(|&high| high >= low) {
            spans.push(low..=high);
        }
    }
    spans
}

fn four_laws(text: &str) -> Result<Vec<Rule>> {
    let words = text.split([' ', ',']).filter(|word| !word.is_empty());
    let ranges = words.map(parse_range).collect::<Option<Vec<_>>>().unwrap_or_default();
    let [el, eu, fl, fu] = &ranges[..] else {
        let remedy = "write four ranges within 0..26, as in 4..5,5..7,5,5..6, or two rules, as in 3D4/5:3D4..7/5,6";
        return Err(Error::input("it is neither four ranges nor two rules", remedy));
    };
    let births = spans(fl, fu);
    let mut rules = Vec::new();
    for survival in spans(el, eu) {
        for birth in &births {
            rules.push(Rule::new(survival.clone(), birth.clone(), 2, Neighbourhood::Moore)?);
        }
    }
    if rules.is_empty() {
        return Err(Error::input(
            "a lower law is always above its upper law",
            "write the ranges as EL, EU, FL, FU",
        ));
    }
    Ok(rules)
}

/// A rule's counts as bits: bit n for survival on n, and bit 32 + n for birth on n.
fn count_bits(rule: Rule) -> u64 {
    let mut bits = 0;
    for count in 0..=26 {
        bits |= u64::from(rule.survives(count)) << count;
        bits |= u64::from(rule.is_born(count)) << (32 + count);
    }
    bits
}

fn between(least: Rule, greatest: Rule) -> Result<Vec<Rule>> {
    let required = count_bits(least);
    let allowed = count_bits(greatest);
    if least.states() != greatest.states()
        || least.neighbourhood() != greatest.neighbourhood()
        || required & !allowed != 0
    {
        return Err(Error::input(
            format!("{greatest} does not include {least}"),
            "give the second all the counts, the states and the neighbourhood of the first",
        ));
    }
    let optional: Vec<u32> = set_bits(allowed & !required).collect();
    if optional.len() > MOST_RULES.ilog2() as usize {
        return Err(Error::input(
            format!("it has 2^{} rules, and the limit is {MOST_RULES}", optional.len()),
            "bring the two rules closer",
        ));
    }
    // Each bit of `choice` says whether the rule has one of the optional counts.
    let rule = |choice: u64| {
        let mut bits = required;
        for index in set_bits(choice) {
            bits |= 1 << optional[index as usize];
        }
        let survival = set_bits(bits & u64::from(u32::MAX));
        let birth = set_bits(bits >> 32);
        Rule::new(survival, birth, least.states(), least.neighbourhood())
    };
    (0..1 << optional.len()).map(rule).collect()
}

/// So many of the rules, picked at random by a seed. A larger sample begins with a smaller one.
pub fn sample_rules(mut rules: Vec<Rule>, count: u64, seed: u64) -> Vec<Rule> {
    let mut random = SplitMix::new(seed);
    let count = count.min(rules.len() as u64) as usize;
    for index in 0..count {
        let other = index + (random.word() % (rules.len() - index) as u64) as usize;
        rules.swap(index, other);
    }
    rules.truncate(count);
    rules
}
