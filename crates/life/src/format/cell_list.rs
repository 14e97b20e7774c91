//! Lines of cells, as people type them and as spreadsheets save them.

use cellwright_base::table::Splitter;
use cellwright_base::text::{quote, whole_number};
use cellwright_base::{Diagnostic, Error, Result};

use crate::Point;

const NAMES: [&str; 4] = ["x", "y", "z", "state"];

struct Header {
    splitter: Option<Splitter>,
    /// The columns of x, y, z and the state.
    columns: [Option<usize>; 4],
    width: usize,
}

/// Reads cells in the order x y z state, or by the columns of the last header.
#[derive(Default)]
pub(super) struct CellList {
    header: Option<Header>,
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
    pub fn has_header(&self) -> bool {
        self.header.is_some()
    }

    pub fn is_header(line: &str) -> bool {
        Self::default().take_header(line).is_some()
    }

    /// If the line names the columns x, y and z, adopts it, with a warning for any others.
    pub fn take_header(&mut self, line: &str) -> Option<Result<Option<Diagnostic>>> {
        let mut splitter = Splitter::for_line(line);
        let names: Vec<String> = fields(&mut splitter, line);
        let find = |name: &'static str| {
            (0..names.len()).filter(|&at| names[at].eq_ignore_ascii_case(name)).collect::<Vec<_>>()
        };
        let found = NAMES.map(find);
        if found[..3].iter().any(Vec::is_empty) {
            return None;
        }
        if let Some(twice) = found.iter().find(|columns| columns.len() > 1) {
            let problem = format!("the header has two columns called {}", quote(&names[twice[0]]));
            return Some(Err(Error::input(problem, "remove or rename one")));
        }
        let columns = found.map(|columns| columns.first().copied());
        let unused: Vec<String> = (names.iter().enumerate())
            .filter(|(at, name)| !name.is_empty() && !columns.contains(&Some(*at)))
            .map(|(_, name)| quote(name))
            .take(8)
            .collect();
        self.header = Some(Header { splitter, columns, width: names.len() });
        let loss = if !unused.is_empty() {
            let unused = unused.join(", ");
            Diagnostic::loss(format!("only x, y, z and state are read, so {unused} was ignored"))
        } else if names.iter().any(String::is_empty) {
            // Such as the row numbers that pandas writes.
            Diagnostic::loss("a column without a name was ignored").quiet()
        } else {
            return Some(Ok(None));
        };
        Some(Ok(Some(loss)))
    }

    /// Adds the line's cells, each with its state.
    pub fn parse(&mut self, line: &str, cells: &mut Vec<(Point, u8)>) -> Result<()> {
        if let Some(header) = &mut self.header {
            let fields = fields(&mut header.splitter, line);
            if fields.iter().skip(header.width).any(|field| !field.is_empty()) {
                return Err(Error::input(
                    format!("{} has more values than the header has columns", quote(line.trim())),
                    "name every column in the header, and put quotes round a value with a comma",
                ));
            }
            let field = |column: Option<usize>| fields.get(column?).map(String::as_str);
            cells.push(cell(line, header.columns.map(field))?);
            return Ok(());
        }
        let mut bracketed = line.split('(').skip(1).filter_map(|rest| rest.split_once(')'));
        if let Some((number, _)) = bracketed.find(|(inside, _)| whole_number(inside).is_some()) {
            return Err(Error::input(
                format!("({number}) may be a negative number, as accountants write one"),
                "write it without brackets, and with a minus sign if it is negative",
            ));
        }
        let has_many = line.matches('(').nth(1).is_some();
        for point in line.split_inclusive(|c| has_many && c == ')') {
            match words(point)[..] {
                [x, y, z] => cells.push(cell(line, [Some(x), Some(y), Some(z), None])?),
                [x, y, z, state] => cells.push(cell(line, [x, y, z, state].map(Some))?),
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

fn fields(splitter: &mut Option<Splitter>, line: &str) -> Vec<String> {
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

fn cell(line: &str, values: [Option<&str>; 4]) -> Result<(Point, u8)> {
    // Three places on every coordinate is `%.3f`, not a mark for thousands.
    let is_padded =
        !line.contains(';') && values[..3].iter().flatten().all(|it| it.ends_with(".000"));
    let number = |index: usize| {
        let name = NAMES[index];
        let value = values[index].unwrap_or_default();
        whole_number(
            value.strip_suffix("00").filter(|it| is_padded && it.ends_with(".0")).unwrap_or(value),
        )
        .ok_or_else(|| {
            let problem = match value {
                "" => format!("{name} is missing from {}", quote(line.trim())),
                _ => format!("{name} is {}", quote(value)),
            };
            Error::input(
                problem,
                "give a whole number of up to 15 digits, such as 1 or 1000 (1.000 could be either)",
            )
        })
    };
    let at = [number(0)?, number(1)?, number(2)?];
    let state = if values[3].is_none_or(str::is_empty) { 1 } else { number(3)? };
    let state = u8::try_from(state).map_err(|_| {
        Error::input(format!("a cell cannot have state {state}"), "use 1 for live, or up to 255")
    })?;
    Ok((at, state))
}
