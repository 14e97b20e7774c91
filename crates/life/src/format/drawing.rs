//! Cells drawn as rows of `.` and `*`: xlockmore's `.3dlife`, and Life 1.05 and `.cells` from 2D
//! Life. Life 1.06 has the comments of 1.05, above a list of points.
//!
//! ```text
//! #P -1 0 0 B6/S567     where the first cell is, and the rule
//! .*.
//! **.
//!                       in .3dlife, a blank line starts the next plane
//! .*.
//! ```

use cellwright_base::text::{lines, quote, whole_number};
use cellwright_base::{Budget, Diagnostic, Error, Result, extension};

use super::Signature;
use super::plane::Plane;
use crate::space::check_point;
use crate::{Pattern, Point};

const LIVE: [char; 5] = ['*', 'O', 'o', '0', 'X'];

fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '!'])
}

fn is_row(line: &str) -> bool {
    let is_drawn = |c: char| c == '.' || c.is_whitespace() || LIVE.contains(&c);
    // `0 0 0` is a cell in a list.
    line.chars().all(is_drawn) && !line.contains("0 0")
}

/// The whole numbers that some text begins with, up to four, and the words after them.
fn leading_numbers(text: &str) -> (Vec<i64>, &str) {
    let is_gap = |c: char| c.is_whitespace() || c == ',';
    let mut numbers = Vec::new();
    let mut rest = text.trim();
    while numbers.len() < 4 {
        let (word, after) = rest.split_once(is_gap).unwrap_or((rest, ""));
        let Some(number) = whole_number(word) else { break };
        numbers.push(number);
        rest = after.trim_start_matches(is_gap);
    }
    (numbers, rest)
}

/// The dimensions of the pattern, if the text is in one of these formats.
pub(super) fn dimensions(text: &str) -> Option<usize> {
    let filled = lines(text).map(|(_, line)| line.trim()).filter(|line| !line.is_empty());
    let first = filled.clone().next()?;
    let first_data = filled.clone().find(|line| !is_comment(line));
    let mut comments = filled.take_while(|line| is_comment(line));
    let corner = comments.find_map(|line| {
        let axes = leading_numbers(line.strip_prefix("#P")?).0.len();
        Some(axes).filter(|axes| (2..=3).contains(axes))
    });
    let is_titled = first.get(..9).is_some_and(|title| title.eq_ignore_ascii_case("#Life 1.0"));
    match first_data {
        Some(line) if is_row(line) => corner.or((is_titled || first.starts_with('!')).then_some(2)),
        // With three numbers to a line, Life 1.06 is a list of cells like any other.
        Some(line) => (is_titled && leading_numbers(line).0.len() == 2).then_some(2),
        None => is_titled.then_some(2),
    }
}

/// The format of rows that have no heading, which only the file's name tells from a maze.
pub(super) fn named(name: &str, text: &str) -> Option<Signature> {
    let signature = match extension(name.as_ref()).as_str() {
        "3dlife" => Signature::SolidDrawing,
        "cells" | "lif" | "life" => Signature::FlatDrawing,
        _ => return None,
    };
    let mut filled = lines(text).map(|(_, line)| line.trim()).filter(|line| !line.is_empty());
    is_row(filled.find(|line| !is_comment(line))?).then_some(signature)
}

struct Reader<'a> {
    is_flat: bool,
    pattern: Pattern,
    rule: Option<(usize, &'a str)>,
    /// The first cell of the block that is being read, and of its next row.
    corner: Point,
    at: Point,
    /// That of the block's first row, once that has been read.
    indent: Option<usize>,
}

pub(super) fn read(
    text: &str,
    is_flat: bool,
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Pattern> {
    let pattern = Pattern::default();
    let mut reader =
        Reader { is_flat, pattern, rule: None, corner: [0; 3], at: [0; 3], indent: None };
    // In `.cells`, whose comments start with `!`, an empty line is a row of dead cells.
    let has_empty_rows = !text.trim_start().starts_with('#');
    for (number, line) in lines(text) {
        let content = line.trim();
        let outcome = if is_comment(content) {
            reader.read_comment(number, content, budget)
        } else if content.is_empty() {
            reader.pass_blank_line(has_empty_rows);
            Ok(())
        } else if let (true, (point, "")) = (is_flat, leading_numbers(content))
            && let [x, y] = point[..]
        {
            reader.pattern.push([x, y, 0], 1, 1, number, budget)
        } else {
            reader.read_row(number, line, budget)
        };
        outcome.map_err(|error| error.at_line(number))?;
    }
    let Reader { mut pattern, rule, .. } = reader;
    match rule {
        _ if is_flat => return Plane::new(rule)?.embed(pattern, budget, diagnostics),
        Some((number, rule)) => pattern.state_rule(rule, number, diagnostics),
        None => pattern.rule_line = Some(1),
    }
    Ok(pattern)
}

impl<'a> Reader<'a> {
    fn read_comment(&mut self, number: usize, line: &'a str, budget: &mut Budget) -> Result<()> {
        let (tag, rest) = line.split_at_checked(2).unwrap_or((line, ""));
        let (numbers, words) = leading_numbers(rest);
        let is_one_word = rest.split_whitespace().count() == 1;
        match (tag, &numbers[..]) {
            ("#P" | "#R", &[x, y]) if self.is_flat => self.begin_block([x, y, 0])?,
            ("#P", &[x, y, z]) if !self.is_flat => self.begin_block([x, y, z])?,
            ("#P", [_, ..]) => {
                let example = if self.is_flat { "#P -1 2" } else { "#P -1 2 0" };
                let problem = format!("{} is not a position in this pattern", quote(line));
                return Err(Error::input(problem, format!("write it like `{example}`")));
            }
            ("#R" | "#r", _) if is_one_word && (rest.starts_with(' ') || is_rule(rest)) => {
                self.rule = Some((number, rest.trim()));
                return Ok(());
            }
            // `#N` is for normal rules, which are Conway's.
            ("#N" | "#R", _) if rest.is_empty() => return Ok(()),
            ("#L", _) if rest.starts_with("ife 1.0") => return Ok(()),
            _ => return self.pattern.keep_comment(line.trim_start_matches('!'), budget),
        }
        if let Some(rule) = words.split_whitespace().find(|word| is_rule(word)) {
            self.rule = Some((number, rule));
            if rule == words {
                return Ok(());
            }
        }
        if words.is_empty() { Ok(()) } else { self.pattern.keep_comment(words, budget) }
    }

    fn begin_block(&mut self, corner: Point) -> Result<()> {
        self.corner = check_point(corner)?;
        self.at = corner;
        self.indent = None;
        Ok(())
    }

    fn pass_blank_line(&mut self, has_empty_rows: bool) {
        if self.indent.is_none() {
            return;
        }
        if !self.is_flat {
            self.at[1] = self.corner[1];
            self.at[2] += 1;
        } else if has_empty_rows {
            self.at[1] += 1;
        }
    }

    fn read_row(&mut self, number: usize, line: &str, budget: &mut Budget) -> Result<()> {
        let indent = line.len() - line.trim_start().len();
        if *self.indent.get_or_insert(indent) != indent {
            return Err(Error::input(
                "this row is not indented as the first is, so the cells may not be on a square grid",
                "line the rows up, with `.` for each dead cell",
            ));
        }
        let [left, y, z] = self.at;
        for (x, symbol) in (left..).zip(line.chars().filter(|symbol| !symbol.is_whitespace())) {
            if LIVE.contains(&symbol) {
                self.pattern.push([x, y, z], 1, 1, number, budget)?;
            } else if symbol != '.' {
                return Err(Error::input(
                    format!("{} in {} is not a cell", quote(&symbol.to_string()), quote(line)),
                    "draw `.` for dead and `*` for live, or start a comment with #",
                ));
            }
        }
        self.at[1] += 1;
        Ok(())
    }
}

/// Whether a word is meant as a rule, unlike a speed such as `c/4`.
fn is_rule(word: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_digit() || "BSbs/,.-".contains(c);
    let has_lists = word.contains('/') && word.contains(|c: char| c.is_ascii_digit());
    has_lists && (word.chars().all(is_allowed) || (word.contains('B') && word.contains('S')))
}
