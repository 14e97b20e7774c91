//! Lines of words above or below a maze, which are skipped unless they may say where its ends are.

use cellwright_base::text::quote;
use cellwright_base::{Diagnostic, Error, Result, Setting, message};

use super::ReadOptions;
use super::marks::has_ends;
use crate::Maze;

const ENDS: [&str; 8] = ["start", "entry", "entrance", "goal", "end", "exit", "finish", "target"];

/// A line's number and text.
pub(super) type Line<'a> = (usize, &'a str);

/// Whether a line is like `Start: (1, 3)`.
pub(super) fn states_an_end(line: &str) -> bool {
    let mut words = line.split(|c: char| !c.is_alphabetic());
    let numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    words.any(|word| ENDS.iter().any(|end| end.eq_ignore_ascii_case(word))) && numbers.count() >= 2
}

/// The refusal of a line with coordinates, whose order and unit are its author's own.
pub(super) fn unread_ends((number, line): Line<'_>) -> Error {
    Error::input(
        format!(
            "{} may say where the ends are, but not which number is the row",
            quote(line.trim())
        ),
        message!("mark them with S and G, or give ", Setting::Start, " and ", Setting::Goal),
    )
    .at_line(number)
}

pub(super) fn skip(
    captions: &[Line<'_>],
    maze: &Maze,
    options: &ReadOptions,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<()> {
    if !has_ends(maze, options)
        && let Some(&line) = captions.iter().find(|(_, line)| states_an_end(line))
    {
        return Err(unread_ends(line));
    }
    if let Some(&(number, line)) = captions.first() {
        let problem = format!("{} is outside the maze, and was skipped", quote(line.trim()));
        diagnostics.push(Diagnostic::information(problem).at_line(number));
    }
    Ok(())
}
