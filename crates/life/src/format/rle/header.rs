//! The lines of RLE that are not runs: the `3D` line, the `x=` line, and the comments.

use cellwright_base::text::{quote, whole_number};
use cellwright_base::{Diagnostic, Error, Result};

use super::{Frame, GOLLY_SIDE, NOTE};
use crate::format::settings::{self, Settings, count};
use crate::format::{check_length, not_kept};
use crate::space::check_point;
use crate::{Pattern, Point, Space};

/// Keys of the `x=` line with which some programs set their display.
const DISPLAY_KEYS: [&str; 6] = ["h", "v", "skip", "fps", "color", "colour"];

/// All that a file says beside its runs.
#[derive(Default)]
pub(super) struct Header<'a> {
    /// Only RLE3 has one.
    pub frame: Option<Frame>,
    pub extent: [Option<u64>; 3],
    /// With the number of its line.
    pub rule: Option<(usize, &'a str)>,
    /// Where the runs start, if a comment says so.
    pub corner: Option<Point>,
    pub generation: Option<u64>,
}

/// The `key=value` pairs of a line. A value runs to the next key, so it may hold spaces.
fn pairs(line: &str) -> Vec<(String, &str)> {
    let is_padding = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let parts: Vec<&str> = line.split('=').map(str::trim).collect();
    let key_start = |part: &str| part.trim_end_matches(|c: char| !is_padding(c)).len();
    let pair = |index: usize| {
        let before = parts[index - 1];
        let after = parts[index];
        let value = if index + 1 < parts.len() { &after[..key_start(after)] } else { after };
        (before[key_start(before)..].to_ascii_lowercase(), value.trim_matches(is_padding))
    };
    (1..parts.len()).map(pair).collect()
}

fn malformed(key: &str, value: &str, example: &str) -> Error {
    Error::input(
        format!("{} is not a value for {key}", quote(value)),
        format!("write it like {key}={example}"),
    )
}

/// Words after a value are passed over, as unknown keys are.
fn first_word(value: &str) -> &str {
    value.split_whitespace().next().unwrap_or_default()
}

fn count_for(key: &str, value: &str) -> Result<u64> {
    count(first_word(value)).ok_or_else(|| malformed(key, value, "40"))
}

fn coordinates(value: &str) -> Option<Vec<i64>> {
    value.split(',').map(|number| whole_number(first_word(number))).collect()
}

impl<'a> Header<'a> {
    /// `3D version=1 size=40 pos=19,18,18 gen=0`
    pub fn read_first_line(
        &mut self,
        number: usize,
        line: &str,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        check_length(number, line)?;
        let pairs = pairs(line);
        for word in line.to_ascii_lowercase().split(|c: char| !c.is_alphabetic()) {
            if ["size", "pos", "gen"].contains(&word) && pairs.iter().all(|(key, _)| key != word) {
                return Err(Error::input(
                    format!("{word} has no `=`"),
                    "write it like `3D size=40 pos=19,18,18 gen=0`",
                ));
            }
        }
        let mut frame = Frame { side: GOLLY_SIDE, corner: [0; 3], generation: 0 };
        let mut has_unknown_key = false;
        for (key, value) in pairs {
            match key.as_str() {
                "version" if whole_number(first_word(value)) == Some(1) => {}
                "version" => {
                    let version = quote(first_word(value));
                    return Err(Error::input(
                        format!("this RLE3 file is version {version}, and this program reads 1"),
                        "save it as version 1, or open it with a newer Cellwright",
                    ));
                }
                "size" => frame.side = count_for("size", value)?,
                "gen" => frame.generation = count_for("gen", value)?,
                "pos" => {
                    let point = coordinates(value).and_then(|all| all.try_into().ok());
                    let point = point.ok_or_else(|| malformed("pos", value, "19,18,18"))?;
                    frame.corner = check_point(point)?;
                }
                _ => has_unknown_key = true,
            }
        }
        if has_unknown_key {
            diagnostics.push(not_kept("the unknown keys of this line", number));
        }
        Space::Torus([frame.side; 3]).check()?;
        self.frame = Some(frame);
        self.generation = Some(frame.generation);
        Ok(())
    }

    /// `x=4 y=3 z=2 rule=3D4,5/5`
    pub fn read_extent_line(
        &mut self,
        number: usize,
        line: &'a str,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        check_length(number, line)?;
        let example = "write it like `x=4 y=3 z=2 rule=3D4,5/5`";
        let mut has_display_key = false;
        for (key, value) in pairs(line) {
            if let Some(axis) = ["x", "y", "z"].iter().position(|&name| name == key) {
                self.extent[axis] = Some(count(value).ok_or_else(|| malformed(&key, value, "4"))?);
            } else if key == "rule" {
                self.rule = Some((number, value)).filter(|_| !value.is_empty());
            } else if key == "w" {
                return Err(too_many_dimensions());
            } else if DISPLAY_KEYS.contains(&key.as_str()) {
                has_display_key = true;
            } else {
                let problem = format!("{} is not a key of this line", quote(&key));
                return Err(Error::input(problem, example));
            }
        }
        if has_display_key {
            diagnostics.push(not_kept("the settings of a display", number));
        }
        let missing = match self.extent {
            [_, None, _] => "y",
            [_, _, None] if self.frame.is_some() => "z",
            _ => return Ok(()),
        };
        Err(Error::input(format!("{} lacks {missing}", quote(line)), example))
    }

    /// Takes in a comment that is meant for programs, and says whether this was one.
    pub fn read_comment(
        &mut self,
        number: usize,
        line: &'a str,
        pattern: &mut Pattern,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<bool> {
        if let Some(frame) = self.frame {
            let note = line.strip_prefix(NOTE).filter(|note| note.starts_with("size="));
            if let Some(note) = note {
                check_length(number, line)?;
                self.read_note(number, note, frame, pattern, diagnostics)?;
            }
            return Ok(note.is_some());
        }
        let (tag, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let numbers: Option<Vec<i64>> = rest.split_whitespace().take(4).map(whole_number).collect();
        match (tag, numbers.as_deref()) {
            ("#CXRLE", _) => {
                check_length(number, line)?;
                self.read_extension(rest)?;
            }
            ("#P" | "#R", Some(&[x, y])) => self.corner = Some(check_point([x, y, 0])?),
            ("#P" | "#R", Some(&[x, y, z])) => self.corner = Some(check_point([x, y, z])?),
            // The `x=` line has the last word.
            ("#r", _) => self.rule = self.rule.or(Some((number, rest.trim()))),
            ("#R", _) if is_slashed_rule(rest.trim()) => {
                self.rule = self.rule.or(Some((number, rest.trim())));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// `Pos=-5,-5,-5 Gen=12`. NDCell leaves out the zeros at the end of a position.
    fn read_extension(&mut self, line: &str) -> Result<()> {
        for (key, value) in pairs(line) {
            if key == "gen" {
                self.generation = Some(count_for("Gen", value)?);
            } else if key == "pos" {
                let mut all =
                    coordinates(value).ok_or_else(|| malformed("Pos", value, "-5,0,2"))?;
                if all.len() > 3 {
                    return Err(too_many_dimensions());
                }
                // NDCell also leaves out the z of a 3D pattern that is one cell deep.
                if all.len() == 3 {
                    self.extent[2].get_or_insert(1);
                }
                all.resize(3, 0);
                self.corner = Some(check_point([all[0], all[1], all[2]])?);
            }
        }
        Ok(())
    }

    fn read_note(
        &mut self,
        number: usize,
        note: &str,
        frame: Frame,
        pattern: &mut Pattern,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        let mut parts = note.split(';').map(str::trim).filter(|part| !part.is_empty());
        if parts.next() != Some(&frame.to_string()) {
            let problem = "the file has changed since this comment was written, so the universe is \
                           the torus of its first line";
            diagnostics.push(Diagnostic::loss(problem).at_line(number));
            return Ok(());
        }
        for part in parts {
            if let Some(corner) = part.strip_prefix("corner ") {
                let point = coordinates(&corner.trim().replace(' ', ","));
                let point = point.and_then(|all| all.try_into().ok());
                self.corner = Some(check_point(point.ok_or_else(|| damaged_note(part))?)?);
            } else {
                let setting = settings::parse(part, true).ok_or_else(|| damaged_note(part))?;
                Settings::default().apply(&setting, pattern, number, diagnostics)?;
            }
        }
        Ok(())
    }

    /// Whether the pattern is of two dimensions.
    pub fn is_flat(&self) -> bool {
        // `B3/S23` could be either, and in a file without z it is a 2D rule.
        let is_solid = |rule: &str| {
            let is_laws = rule.bytes().all(|byte| byte.is_ascii_digit());
            is_laws || rule.starts_with("3D") || rule.matches('/').count() == 3
        };
        let has_solid_rule = self.rule.is_some_and(|(_, rule)| is_solid(rule));
        self.frame.is_none() && self.extent[2].is_none() && !has_solid_rule
    }
}

fn is_slashed_rule(text: &str) -> bool {
    text.contains('/') && text.chars().all(|c| c.is_ascii_digit() || "BSbs/".contains(c))
}

fn damaged_note(part: &str) -> Error {
    Error::input(format!("{} is not a setting", quote(part)), "remove it from the comment")
}

pub(super) fn too_many_dimensions() -> Error {
    Error::input("the pattern has more than three dimensions", "save a 3D slice of it")
}
