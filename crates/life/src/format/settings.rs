//! The `key value` lines of a `.life3` file.

use cellwright_base::text::{quote, whole_number};
use cellwright_base::{Diagnostic, Error, Result};

use super::cell_list::words;
use crate::space::check_point;
use crate::universe::check_eye;
use crate::{Boundary, Pattern, Rule, Size, Space};

/// The version that is written, and the latest that is read.
pub(super) const VERSION: i64 = 1;

const KEYS: [&str; 9] =
    ["laws", "rule", "universe", "size", "boundary", "generation", "origin", "eye", "version"];

/// The settings that describe a universe in parts, and so mean nothing until all has been read.
#[derive(Default)]
pub(super) struct Settings {
    size: Option<Size>,
    boundary: Option<Boundary>,
    /// The last line that gave one of them.
    line: usize,
}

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
    split(line).is_some_and(|setting @ Assignment { key, value }| {
        let has_prose = value.contains(' ') && value.split(' ').any(is_prose);
        if setting.is_known() {
            return !(has_prose && key.starts_with(char::is_uppercase));
        }
        let has_number = value.contains(|c: char| c.is_ascii_digit());
        has_number && !has_prose && KEYS.iter().any(|known| is_slip_for(key, known))
    })
}

/// The rule of a title such as "Rule 5766 glider".
pub(super) fn rule_in_title(title: &str) -> Option<Rule> {
    let setting = split(title).filter(|setting| setting.is("rule") || setting.is("laws"))?;
    setting.value.split_whitespace().next()?.parse().ok()
}

/// Whether a word is a key cut short, with an `s` added, or with its letters out of order.
fn is_slip_for(word: &str, key: &str) -> bool {
    let word = word.to_ascii_lowercase();
    let is_shuffled = word.len() == key.len() && key.chars().all(|letter| word.contains(letter));
    is_shuffled || word.strip_suffix('s') == Some(key) || (word.len() > 2 && key.starts_with(&word))
}

impl Settings {
    pub fn apply(
        &mut self,
        setting: &Assignment<'_>,
        to: &mut Pattern,
        line: usize,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        if setting.is("boundary") {
            setting.set(&mut self.boundary, setting.value.parse()?)?;
        } else if setting.is("size") {
            let (size, boundary) = setting.box_parts()?;
            let size = size.ok_or_else(|| setting.malformed("size 32 32 32"))?;
            setting.set(&mut self.size, size)?;
            boundary.map_or(Ok(()), |boundary| setting.set(&mut self.boundary, boundary))?;
        } else {
            return setting.apply(to, line, diagnostics);
        }
        self.line = line;
        Ok(())
    }

    /// Takes a number that stands alone above `count` cells. That is the side of a cube, unless it
    /// is plainly their count.
    pub fn take_bare_number(&mut self, number: u64, line: usize, count: u64, cells: &Pattern) {
        let side = Space::Sterile([number; 3]);
        let is_count = number == count && !(side.check().is_ok() && holds(side, cells));
        if !is_count && self.size.is_none() && cells.space.is_none() {
            self.size = Some([number; 3]);
            self.line = line;
        }
    }

    /// Gives the pattern the universe that the parts add up to.
    pub fn finish(self, pattern: &mut Pattern, diagnostics: &mut Vec<Diagnostic>) -> Result<()> {
        if self.size.is_none() && self.boundary.is_none() {
            return Ok(());
        }
        let space = self.space(pattern, diagnostics).map_err(|error| error.at_line(self.line))?;
        if let Some(stated) = pattern.space.replace(space).filter(|&stated| stated != space) {
            let problem = format!("this line contradicts the {stated} of another");
            return Err(Error::input(problem, "remove one of the two").at_line(self.line));
        }
        Ok(())
    }

    fn space(&self, pattern: &Pattern, diagnostics: &mut Vec<Diagnostic>) -> Result<Space> {
        let size = self.size.or(pattern.space.and_then(|space| space.size()));
        match (size, self.boundary.or(pattern.space.map(|space| space.boundary()))) {
            (None, Some(Boundary::None)) => Ok(Space::Unbounded),
            (Some(_), Some(Boundary::None)) => {
                Err(Error::input("unbounded space cannot have a size", "remove one of the two"))
            }
            (None, _) => Err(Error::input("the box has no size", "add a line like `size 32`")),
            (Some(size), Some(Boundary::Torus)) => Space::Torus(size).check(),
            (Some(size), Some(_)) => Space::Sterile(size).check(),
            (Some(size), None) => {
                let sterile = Space::Sterile(size).check()?;
                let torus = Space::Torus(size);
                if holds(sterile, pattern) || !holds(torus, pattern) {
                    return Ok(sterile);
                }
                let problem = "cells lie on the surface of the box, so it is a torus";
                diagnostics.push(Diagnostic::information(problem).at_line(self.line));
                Ok(torus)
            }
        }
    }
}

fn holds(space: Space, pattern: &Pattern) -> bool {
    pattern.bounds().is_none_or(|bounds| space.habitat().encloses(bounds))
}

impl Assignment<'_> {
    pub fn is(&self, key: &str) -> bool {
        self.key.eq_ignore_ascii_case(key)
    }

    fn is_known(&self) -> bool {
        KEYS.iter().any(|key| self.is(key))
    }

    fn apply(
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

    fn malformed_box(&self) -> Error {
        self.malformed("universe 32 32 32 sterile`, `... torus` or `universe none")
    }

    /// The one or three sides and the boundary of a value such as `9x8x7 torus`, if it has them.
    fn box_parts(&self) -> Result<(Option<Size>, Option<Boundary>)> {
        let value = self.value.replace(['x', 'X', '×'], " ");
        let mut words = words(&value);
        let named = words.iter().position(|word| word.starts_with(char::is_alphabetic));
        let boundary = named.map(|at| words.remove(at).parse()).transpose()?;
        let sides: Option<Vec<u64>> = words.into_iter().map(count).collect();
        match sides.as_deref() {
            Some([]) => Ok((None, boundary)),
            Some(&[side]) => Ok((Some([side; 3]), boundary)),
            Some(&[x, y, z]) => Ok((Some([x, y, z]), boundary)),
            _ => Err(self.malformed_box()),
        }
    }

    fn space(&self) -> Result<Space> {
        match self.box_parts()? {
            (None, Some(Boundary::None)) => Ok(Space::Unbounded),
            (Some(size), Some(Boundary::Torus)) => Space::Torus(size).check(),
            (Some(size), Some(Boundary::Sterile) | None) => Space::Sterile(size).check(),
            _ => Err(self.malformed_box()),
        }
    }
}

pub(super) fn count(word: &str) -> Option<u64> {
    whole_number(word)?.try_into().ok()
}
