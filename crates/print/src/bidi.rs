//! The order of a line that mixes directions, such as a Hebrew title with a year in it.

use unicode_bidi::ParagraphBidiInfo;

/// A part of a line that is all in one direction.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Run<'a> {
    /// In the order in which it is read.
    pub text: &'a str,
    pub is_right_to_left: bool,
}

/// Whether the line as a whole is read from the right, as its first letter decides.
pub(crate) fn is_right_to_left(line: &str) -> bool {
    ParagraphBidiInfo::new(line, None).paragraph_level.is_rtl()
}

/// The parts of a line, from its left end to its right.
pub(crate) fn runs(line: &str) -> Vec<Run<'_>> {
    if line.is_empty() {
        return Vec::new();
    }
    let (levels, ranges) = ParagraphBidiInfo::new(line, None).visual_runs(0..line.len());
    let run = |range: std::ops::Range<usize>| Run {
        is_right_to_left: levels[range.start].is_rtl(),
        text: &line[range],
    };
    ranges.into_iter().map(run).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(line: &str) -> Vec<(&str, bool)> {
        runs(line).into_iter().map(|run| (run.text, run.is_right_to_left)).collect()
    }

    #[test]
    fn digits_and_latin_letters_keep_their_order_in_any_line() {
        assert_eq!(parts("Maze 12"), [("Maze 12", false)]);
        assert_eq!(parts("מבוך 1987"), [("1987", false), ("מבוך ", true)]);
        assert_eq!(parts("متاهة ١٩٨٧"), [("١٩٨٧", false), ("متاهة ", true)]);
        assert_eq!(parts("A מבוך b"), [("A ", false), ("מבוך", true), (" b", false)]);
        assert!(is_right_to_left("12 מבוך") && !is_right_to_left("A מבוך"));
    }
}
