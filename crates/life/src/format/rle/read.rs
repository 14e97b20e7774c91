//! Reading a file of any of the three kinds.

use cellwright_base::text::lines;
use cellwright_base::{Budget, Diagnostic, Error, Result};

use super::header::Header;
use super::runs::{Cursor, is_in_capitals};
use super::{content, is_extent_line, is_first_line};
use crate::format::plane::Plane;
use crate::point::show_size;
use crate::{Pattern, Point, Rule, Space};

/// What Golly runs a file under if it has no `x=` line.
const GOLLY_RULE: &str = "3D5..7/6";

/// A line's runs, and what follows them: a comment, or the closing `!` and any words after it.
fn split_runs(line: &str) -> (&str, &str) {
    line.split_at(line.find(['#', '!']).unwrap_or(line.len()))
}

pub(in crate::format) fn read(
    text: &str,
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Pattern> {
    let mut header = Header::default();
    let mut rest = content(text).peekable();
    let mut header_line = 0;
    if let Some((number, line)) = rest.next_if(|(_, line)| is_first_line(line)) {
        header.read_first_line(number, line, diagnostics).map_err(|it| it.at_line(number))?;
        header_line = number;
    }
    if let Some((number, line)) = rest.next_if(|(_, line)| is_extent_line(line)) {
        header.read_extent_line(number, line, diagnostics).map_err(|it| it.at_line(number))?;
        header_line = number;
    } else if header.frame.is_some() {
        header.rule = Some((header_line, GOLLY_RULE));
    }
    let Some((last_line, _)) = rest.clone().find(|(_, line)| split_runs(line).1.starts_with('!'))
    else {
        let problem = "the data ends without a `!`, so the file may have been cut short";
        let number = rest.last().map_or(header_line, |(number, _)| number);
        return Err(Error::input(problem, "get the whole file, or add the `!`").at_line(number));
    };
    let runs = rest.take_while(|&(number, _)| number <= last_line);
    let runs = runs.map(|(number, line)| (number, split_runs(line).0));

    let mut pattern = Pattern::default();
    read_comments(text, last_line, &mut header, &mut pattern, budget, diagnostics)?;
    pattern.generation = header.generation;
    if let Some(frame) = header.frame {
        pattern.space.get_or_insert(Space::Torus([frame.side; 3]));
    }
    let plane = header.is_flat().then(|| Plane::new(header.rule)).transpose()?;
    if plane.is_none() {
        match header.rule {
            Some((number, rule)) => pattern.state_rule(rule, number, diagnostics),
            None => pattern.rule_line = Some(header_line),
        }
    }

    let states = plane.as_ref().map(Plane::states).or(pattern.rule.as_ref().map(Rule::states));
    let ignores_case =
        states.is_none_or(|states| states == 2) && is_in_capitals(runs.clone().map(|it| it.1));
    let corner = first_cell(&header, plane.as_ref());
    let mut cursor = Cursor::new(corner, ignores_case, plane.is_some());
    for (number, data) in runs {
        cursor.read(data, number, &mut pattern, budget).map_err(|it| it.at_line(number))?;
    }

    if let ([Some(x), Some(y), Some(z)], Some(bounds)) = (header.extent, pattern.bounds())
        && (0..3).any(|axis| bounds.max[axis].abs_diff(corner[axis]) >= [x, y, z][axis])
    {
        let problem = format!("the cells reach past the stated {}", show_size([x, y, z]));
        diagnostics.push(Diagnostic::information(problem).at_line(header_line));
    }
    match plane {
        Some(plane) => plane.embed(pattern, budget, diagnostics),
        None => Ok(pattern),
    }
}

/// Hands the header the comments that are meant for it, and keeps the others. All that follows the
/// `!` on the `last_line` of runs is a comment.
fn read_comments<'a>(
    text: &'a str,
    last_line: usize,
    header: &mut Header<'a>,
    pattern: &mut Pattern,
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<()> {
    for (number, line) in lines(text) {
        let line = line.trim();
        let comment = if number > last_line {
            line
        } else if number == last_line {
            line.split_once('!').map_or("", |(_, words)| words.trim())
        } else {
            line.find('#').map_or("", |start| &line[start..])
        };
        let is_for_header = number < last_line
            && line.starts_with('#')
            && header
                .read_comment(number, line, pattern, diagnostics)
                .map_err(|error| error.at_line(number))?;
        if !comment.is_empty() && !is_for_header {
            pattern.keep_comment(comment, budget)?;
        }
    }
    Ok(())
}

/// Where the runs start.
fn first_cell(header: &Header<'_>, plane: Option<&Plane>) -> Point {
    let stated = header.corner.or(header.frame.map(|frame| frame.corner));
    match (stated, header.extent) {
        (Some(corner), _) => corner,
        // Golly puts a pattern that has no position in the middle of a bounded grid.
        (None, [Some(width), Some(height), _]) if plane.is_some_and(Plane::is_bounded) => {
            [-((width / 2) as i64), -((height / 2) as i64), 0]
        }
        (None, _) => [0; 3],
    }
}
