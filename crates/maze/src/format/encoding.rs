//! Text that was not saved as UTF-8, in which each byte outside ASCII has become U+FFFD.
//!
//! In a title or a comment that does no harm. In the maze itself it may have been a wall, an aisle
//! or a mark, so the file is refused.

use cellwright_base::text::lines;
use cellwright_base::{Error, ErrorKind};

use super::blocks::Symbol;

pub(super) const UNREADABLE: char = char::REPLACEMENT_CHARACTER;

/// Whether a line has a letter that people do not draw mazes with.
pub(super) fn has_words(line: &str) -> bool {
    let is_drawn = |c: char| "owx".contains(c) || (c.is_uppercase() && Symbol::of(c).is_some());
    line.chars().any(|c| c.is_alphabetic() && !is_drawn(c))
}

/// Whether a line has unreadable characters, and no words or numbers that would make it a title.
pub(super) fn is_unreadable_drawing(line: &str) -> bool {
    line.contains(UNREADABLE) && !has_words(line) && !line.contains(char::is_numeric)
}

pub(super) fn unreadable(line: usize) -> Error {
    let problem = "part of the maze is a character in some other encoding than UTF-8";
    Error::input(problem, "save it as UTF-8").at_line(line)
}

/// Puts a reader's error down to the encoding, where that is its cause.
pub(super) fn explain(error: Error, text: &str) -> Error {
    if error.kind() != ErrorKind::Input || !text.contains(UNREADABLE) {
        return error;
    }
    let is_cause = |&(number, line): &(usize, &str)| {
        let is_at_fault = error.line() == Some(number) && line.contains(UNREADABLE);
        is_at_fault || is_unreadable_drawing(line)
    };
    match lines(text).find(is_cause) {
        Some((number, _)) => unreadable(number),
        None => error,
    }
}
