//! The `key value` lines of a `.life3` file.

use cellwright_base::text::{quote, whole_number};
use cellwright_base::{Diagnostic, Error, Result};

use super::cell_list::words;
use crate::space::check_point;
use crate::universe::check_eye;
use crate::{Boundary, Pattern, Rule, Space};

/// The version that is written, and the latest that is read.
pub(super) const VERSION: i64 = 1;

const KEYS: [&str; 7] = ["laws", "rule", "universe", "generation", "origin", "eye", "version"];

pub(super) struct Assignment<'a> {
    key: &'a str,
    value: &'a str,
}

fn split(line: &str) -> Option<Assignment<'_>> {
    let is_padding = |c: char| c.is_whitespace() || ",;\"“”".contains(c);
    let line = line.trim_matches(is_padding);
    let (key, value) = line.split_at(line.find(|c: char| !c.is_alphabetic()).unwrap_or(line.len()));
    let value = value.trim_start_matches(|c| is_padding(c) || c == ':' || c == '=');
    (!key.is_empty()).then_some(Assignment { key, value })
}

/// The setting on a line that starts with a word. In a table, an unknown word is a bad row.
pub(super) fn parse(line: &str, in_table: bool) -> Option<Assignment<'_>> {
    split(line).filter(|setting| !in_table || setting.is_known())
}

/// Whether a line is meant as a setting, unlike a title such as "Origin of the glider".
pub(super) fn is_certain(line: &str) -> bool {
    let is_prose = |word: &str| {
        let is_word = word.len() > 2 && word.chars().all(char::is_alphabetic);
        is_word && !word.eq_ignore_ascii_case("life") && word.parse::<Boundary>().is_err()
    };
    split(line).is_some_and(|Assignment { key, value }| {
        let is_title = key.starts_with(char::is_uppercase)
            && value.contains(' ')
            && value.split(' ').any(is_prose);
        Assignment { key, value }.is_known() && !is_title
    })
}

impl Assignment<'_> {
    fn is_known(&self) -> bool {
        KEYS.iter().any(|key| key.eq_ignore_ascii_case(self.key))
    }

    pub fn apply(
        &self,
        to: &mut Pattern,
        line: usize,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        match self.key.to_ascii_lowercase().as_str() {
            "laws" | "rule" => {
                self.set(&mut to.rule, Rule::parse(self.value, diagnostics)?)?;
                to.rule_line = Some(line);
                Ok(())
            }
            "universe" => self.set(&mut to.space, self.space()?),
            "generation" => {
                let [generation] = self.numbers(count, "generation 12")?;
                self.set(&mut to.generation, generation)
            }
            "origin" => {
                let origin = self.numbers(whole_number, "origin 16 16 16")?;
                self.set(&mut to.origin, check_point(origin)?)
            }
            "eye" => {
                let number = |word: &str| word.replace('−', "-").replace(',', ".").parse().ok();
                self.set(&mut to.eye, check_eye(self.numbers(number, "eye 40 30 70")?)?)
            }
            "version" => match self.numbers(whole_number, "version 1")? {
                [VERSION] => Ok(()),
                [other] => Err(Error::input(
                    format!("this file is version {other}, and this program reads {VERSION}"),
                    "open it with a newer Cellwright",
                )),
            },
            _ => Err(Error::input(
                format!("{} is not a setting", quote(self.key)),
                format!("use one of {}, or start a comment with #", KEYS.join(", ")),
            )),
        }
    }

    fn set<T: PartialEq>(&self, slot: &mut Option<T>, value: T) -> Result<()> {
        if slot.as_ref().is_some_and(|earlier| *earlier != value) {
            return Err(Error::input(
                format!("{} {} contradicts an earlier line", self.key, quote(self.value)),
                "remove one of the two",
            ));
        }
        *slot = Some(value);
        Ok(())
    }

    fn malformed(&self, example: &str) -> Error {
        Error::input(
            format!("{} is not a value for {}", quote(self.value), self.key),
            format!("write it like `{example}`"),
        )
    }

    fn numbers<T, const N: usize>(
        &self,
        number: impl Fn(&str) -> Option<T>,
        example: &str,
    ) -> Result<[T; N]> {
        let all: Option<Vec<T>> = words(self.value).into_iter().map(number).collect();
        all.and_then(|all| all.try_into().ok()).ok_or_else(|| self.malformed(example))
    }

    fn space(&self) -> Result<Space> {
        let malformed =
            || self.malformed("universe 32 32 32 sterile`, `... torus` or `universe none");
        let value = self.value.replace(['x', 'X', '×'], " ");
        let mut words = words(&value);
        let named = words.iter().position(|word| word.starts_with(char::is_alphabetic));
        let named = named.map(|at| words.remove(at));
        let boundary = named.map_or(Ok(Boundary::Sterile), str::parse)?;
        let sides: Option<Vec<u64>> = words.into_iter().map(count).collect();
        let size = match (boundary, &sides.ok_or_else(malformed)?[..]) {
            (Boundary::None, []) => return Ok(Space::Unbounded),
            (Boundary::None, _) => return Err(malformed()),
            (_, &[side]) => [side; 3],
            (_, &[x, y, z]) => [x, y, z],
            _ => return Err(malformed()),
        };
        if boundary == Boundary::Torus { Space::Torus(size) } else { Space::Sterile(size) }.check()
    }
}

pub(super) fn count(word: &str) -> Option<u64> {
    whole_number(word)?.try_into().ok()
}
