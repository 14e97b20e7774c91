//! Dividing a `.life3` or `.csv` file into records: its lines, less comments and blank rows.
//!
//! The crate `csv` splits a record into fields, but cannot find the records. It knows no comment
//! at the end of a line, and a stray quote in a title would make it swallow the rest of the file.

use std::borrow::Cow;

use cellwright_base::text::lines;

use super::cell_list::may_be_header;
use super::columns::Columns;

/// How many lines a quoted field may run over before its quote is taken for a stray one.
const MAX_QUOTED_LINES: usize = 20;

/// These stand where a number should be, and are not comments.
const SPREADSHEET_ERRORS: [&str; 6] = ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];

/// A comment, from its `#`.
pub(super) struct Comment<'a> {
    pub line: usize,
    pub text: &'a str,
    /// Whether it has the line to itself.
    pub is_alone: bool,
}

/// Each record with the number of its first line. A quoted field may hold `#` and line breaks:
///
/// ```text
/// 1,2,3,"cell #1      the record `1,2,3,"cell #1 of two"`
/// of two"
/// ,,,                 no record
/// 4,5,6 # a comment   the record `4,5,6 `
/// ```
pub(super) fn records(text: &str) -> impl Iterator<Item = (usize, Cow<'_, str>)> + Clone {
    let records = split(text).map(|(number, record, _)| (number, record));
    records.filter(|(_, record)| !is_blank(record))
}

/// The comments that [`records`] leaves out.
pub(super) fn comments(text: &str) -> impl Iterator<Item = Comment<'_>> {
    // Most large files have comments only at the top, and the rest need not be split again.
    let last_hash = text.rfind('#').unwrap_or(0);
    let end = text[last_hash..].find('\n').map_or(text.len(), |length| last_hash + length);
    let commented = split(&text[..end]).filter(|(_, _, comment)| !comment.is_empty());
    commented.map(|(line, record, text)| Comment { line, text, is_alone: is_blank(&record) })
}

/// Whether all of a line would be read as a comment.
pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with('#') && without_comment(line).is_empty()
}

/// Each record, blank or not, between the number of its first line and its comment.
fn split(text: &str) -> impl Iterator<Item = (usize, Cow<'_, str>, &str)> + Clone {
    let mut lines = lines(text);
    std::iter::from_fn(move || {
        let (number, line) = lines.next()?;
        let content = without_comment(line);
        if ends_inside_quoted_field(content) {
            let mut ahead = lines.clone().take(MAX_QUOTED_LINES);
            if let Some(last) = ahead.position(|(_, line)| has_unpaired_quote(line)) {
                let mut joined = line.to_string();
                for (_, continuation) in lines.by_ref().take(last + 1) {
                    joined.push(' ');
                    joined.push_str(continuation);
                }
                return Some((number, Cow::Owned(joined), ""));
            }
        }
        Some((number, Cow::Borrowed(content), &line[content.len()..]))
    })
}

fn without_comment(line: &str) -> &str {
    let Some(start) = find_unquoted_hash(line) else { return line };
    // A spreadsheet's row numbers may be headed `#`.
    let is_header = start == 0
        && line[1..].starts_with([',', ';'])
        && may_be_header(line)
        && Columns::of(line).axis_count() == 3;
    let is_error = SPREADSHEET_ERRORS.iter().any(|error| line[start..].starts_with(error));
    if is_header || is_error { line } else { &line[..start] }
}

fn find_unquoted_hash(line: &str) -> Option<usize> {
    let mut is_quoted = false;
    for (index, byte) in line.bytes().enumerate() {
        match byte {
            b'"' => is_quoted = !is_quoted,
            b'#' if !is_quoted => return Some(index),
            _ => {}
        }
    }
    None
}

fn has_unpaired_quote(line: &str) -> bool {
    line.bytes().filter(|&byte| byte == b'"').count() % 2 == 1
}

/// A quote opens a field only at the field's start. Elsewhere it is a sign, as in `3" wide`.
fn ends_inside_quoted_field(line: &str) -> bool {
    let openings = [",\"", ";\"", "\t\""];
    has_unpaired_quote(line)
        && (line.starts_with('"') || openings.iter().any(|opening| line.contains(opening)))
}

/// A spreadsheet saves an empty row as delimiters, perhaps with empty quotes between them.
fn is_blank(record: &str) -> bool {
    record.chars().all(|c| c.is_whitespace() || ",;\"".contains(c))
}
