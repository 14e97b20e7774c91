//! Lines of cells, as people type them and as spreadsheets save them.

use cellwright_base::table::Splitter;
use cellwright_base::text::{quote, whole_number};
use cellwright_base::{Error, Result};

use super::columns::{AXES, Columns};
use crate::Point;

/// Reads cells in the order x y z state, or by the columns of the last header.
#[derive(Default)]
pub(super) struct CellList {
    pub header: Option<Columns>,
}

/// A quick test that spares most lines from being split into names.
pub(super) fn may_be_header(line: &str) -> bool {
    line.len() <= super::LONGEST_LINE && line.contains(['x', 'X', 'y', 'Y'])
}

fn is_wrapping(c: char) -> bool {
    c.is_whitespace() || "()[]{}\"'“”".contains(c)
}

/// The values on a line without a header. One left out between commas is an empty word.
pub(super) fn words(line: &str) -> Vec<&str> {
    let is_padding = |c: char| is_wrapping(c) || c == ',' || c == ';';
    let line = line.trim_matches(is_padding);
    // Where semicolons or tabs divide the values, a comma is a decimal point.
    let commas_divide = line.split([';', '\t']).count() < 3;
    let parts = line.split(|c| c == ';' || (c == ',' && commas_divide));
    let mut found = Vec::new();
    for part in parts.filter(|_| !line.is_empty()) {
        let before = found.len();
        let pieces = part.split(is_wrapping).map(|word| word.trim_matches(','));
        found.extend(pieces.filter(|word| !word.is_empty()));
        if found.len() == before {
            found.push("");
        }
    }
    found
}

impl CellList {
    /// Adds the line's cells, each with its state.
    pub fn parse(&mut self, line: &str, cells: &mut Vec<(Point, u8)>) -> Result<()> {
        if let Some(header) = &mut self.header {
            let fields = fields(&mut header.splitter, line);
            if fields.iter().skip(header.width()).any(|field| !field.is_empty()) {
                return Err(Error::input(
                    format!("{} has more values than the header has columns", quote(line.trim())),
                    "name every column in the header, and put quotes round a value with a comma",
                ));
            }
            let field = |column: Option<usize>| fields.get(column?).map(String::as_str);
            let row = Row::new(line, header.axes.map(|column| field(column).unwrap_or_default()));
            let at = row.point()?;
            let state = check_state(header.state_in(&fields, |value| row.number(value))?)?;
            header.watch(&fields, state)?;
            cells.push((at, state));
            return Ok(());
        }
        // YAML lists points as `- [1, 2, 3]`.
        let item = line.trim_start().strip_prefix("- ").filter(|item| item.starts_with(['[', '(']));
        let line = item.unwrap_or(line);
        let mut bracketed = line.split('(').skip(1).filter_map(|rest| rest.split_once(')'));
        if let Some((number, _)) = bracketed.find(|(inside, _)| whole_number(inside).is_some()) {
            return Err(Error::input(
                format!("({number}) may be a negative number, as accountants write one"),
                "write it without brackets, and with a minus sign if it is negative",
            ));
        }
        let closing = [('(', ')'), ('[', ']')]
            .into_iter()
            .find_map(|(opening, closing)| line.matches(opening).nth(1).map(|_| closing));
        for point in line.split_inclusive(|c| Some(c) == closing) {
            match words(point)[..] {
                [x, y, z] => cells.push((Row::new(line, [x, y, z]).point()?, 1)),
                [x, y, z, state] => {
                    let row = Row::new(line, [x, y, z]);
                    cells.push((row.point()?, check_state(row.named("state", state)?)?));
                }
                [] => {}
                ref other => {
                    return Err(Error::input(
                        format!("{} has {} values", quote(point.trim()), other.len()),
                        "write one cell a line, as `x y z` or `x y z state`",
                    ));
                }
            }
        }
        Ok(())
    }
}

/// Brackets round a whole row are dropped. Those round one number may mean a minus, and stay.
fn unwrap(field: &str) -> &str {
    let is_bracketed = field.contains('(') && field.contains(')');
    if is_bracketed { field.trim() } else { field.trim_matches(is_wrapping) }
}

/// The values on a line, split at the delimiter if it has that one, or else into words.
pub(super) fn fields(splitter: &mut Option<Splitter>, line: &str) -> Vec<String> {
    let mut fields = Vec::new();
    let keep = |field: &str| {
        fields.push(unwrap(field).to_string());
        Ok(())
    };
    let is_split = splitter.as_mut().is_some_and(|splitter| splitter.split(line, keep).is_ok());
    if is_split && fields.len() > 1 {
        fields
    } else {
        words(line).into_iter().map(String::from).collect()
    }
}

/// The coordinates of one cell, as a line writes them.
struct Row<'a> {
    line: &'a str,
    coordinates: [&'a str; 3],
    /// Three places on every coordinate is `%.3f`, not a mark for thousands.
    is_padded: bool,
}

impl<'a> Row<'a> {
    fn new(line: &'a str, coordinates: [&'a str; 3]) -> Self {
        let is_padded = coordinates.iter().all(|it| it.ends_with(".000")) && !line.contains(';');
        Self { line, coordinates, is_padded }
    }

    fn number(&self, value: &str) -> Option<i64> {
        whole_number(value.strip_suffix(".000").filter(|_| self.is_padded).unwrap_or(value))
    }

    fn named(&self, name: &str, value: &str) -> Result<i64> {
        self.number(value).ok_or_else(|| {
            let problem = match value {
                "" => format!("{name} is missing from {}", quote(self.line.trim())),
                _ => format!("{name} is {}", quote(value)),
            };
            Error::input(
                problem,
                "give a whole number of up to 15 digits, such as 1 or 1000 (1.000 could be either)",
            )
        })
    }

    fn point(&self) -> Result<Point> {
        let coordinate = |axis: usize| self.named(AXES[axis], self.coordinates[axis]);
        Ok([coordinate(0)?, coordinate(1)?, coordinate(2)?])
    }
}

fn check_state(state: i64) -> Result<u8> {
    u8::try_from(state).map_err(|_| {
        Error::input(format!("a cell cannot have state {state}"), "use 1 for live, or up to 255")
    })
}
