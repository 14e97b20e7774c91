//! The header of a table of cells, and what its columns mean.

use cellwright_base::table::Splitter;
use cellwright_base::text::{quote, whole_number};
use cellwright_base::{Diagnostic, Error, Result};

use super::cell_list::fields;

pub(super) const AXES: [&str; 3] = ["x", "y", "z"];

/// The names of a column that says whether a cell is live, in the order in which they are trusted.
#[rustfmt::skip]
const STATE_NAMES: [&str; 19] = [
    "state", "cellstate", "alive", "isalive", "live", "islive", "living", "dead", "isdead",
    "active", "isactive", "on", "occupied", "filled", "solid", "status", "value", "val", "states",
];
/// Those of them that could as well hold some other quantity.
const VAGUE_NAMES: [&str; 4] = ["status", "value", "val", "states"];
const TIME_NAMES: [&str; 8] =
    ["generation", "gen", "step", "frame", "iteration", "tick", "time", "t"];
/// Columns that say nothing of life, though they may hold only 0 and 1.
const LABEL_NAMES: [&str; 12] =
    ["id", "index", "age", "colour", "color", "r", "g", "b", "red", "green", "blue", "group"];

/// The most columns that are watched, and named in a message.
const MAX_UNUSED: usize = 8;

/// The columns that a header names.
pub(super) struct Columns {
    pub splitter: Option<Splitter>,
    names: Vec<String>,
    pub axes: [Option<usize>; 3],
    pub state: Option<usize>,
    unused: Vec<Unused>,
}

/// A column that is not read. It is watched in case it decides which rows are cells.
struct Unused {
    column: usize,
    is_time: bool,
    /// Whether its name, too, says that it tells live cells from dead ones.
    is_about_life: bool,
    first: Option<String>,
    /// How many of its values were false and true, until one was neither.
    truths: Option<[u64; 2]>,
}

/// A name as it is compared, so that `Is alive?` is `is_alive`. A spreadsheet takes the `#` of a
/// commented header for a part of the first name.
fn plain(name: &str) -> String {
    name.replace(['_', ' ', '?', '#'], "").to_ascii_lowercase()
}

/// Whether a column with this name is true for dead cells.
fn is_reversed(name: &str) -> bool {
    matches!(plain(name).as_str(), "dead" | "isdead")
}

/// A word for live or dead.
fn truth(value: &str) -> Option<bool> {
    let is_among = |words: [&str; 7]| words.iter().any(|word| word.eq_ignore_ascii_case(value));
    if is_among(["true", "t", "yes", "y", "on", "alive", "live"]) {
        return Some(true);
    }
    is_among(["false", "f", "no", "n", "off", "dead", "empty"]).then_some(false)
}

impl Columns {
    /// Takes a line for a header, whether or not it is one.
    pub fn of(line: &str) -> Self {
        let mut splitter = Splitter::for_line(line);
        let names = fields(&mut splitter, line);
        let plain: Vec<String> = names.iter().map(|name| plain(name)).collect();
        let find = |wanted: &str| plain.iter().position(|name| name == wanted);
        let axes = AXES.map(find);
        let state = STATE_NAMES.into_iter().find_map(find);
        let is_unused = |&column: &usize| {
            !names[column].is_empty() && !axes.contains(&Some(column)) && state != Some(column)
        };
        let watch = |column: usize| Unused {
            column,
            is_time: TIME_NAMES.contains(&plain[column].as_str()),
            is_about_life: STATE_NAMES.contains(&plain[column].as_str())
                && !VAGUE_NAMES.contains(&plain[column].as_str()),
            first: None,
            truths: Some([0; 2]).filter(|_| !LABEL_NAMES.contains(&plain[column].as_str())),
        };
        let unused = (0..names.len()).filter(is_unused).take(MAX_UNUSED).map(watch).collect();
        Self { splitter, names, axes, state, unused }
    }

    pub fn width(&self) -> usize {
        self.names.len()
    }

    /// How many of x, y and z it names.
    pub fn axis_count(&self) -> usize {
        self.axes.iter().flatten().count()
    }

    /// Whether every column is one that is read.
    pub fn are_all_known(&self) -> bool {
        self.axis_count() + usize::from(self.state.is_some()) == self.width()
    }

    /// Whether it says only what a list without a header means anyway.
    pub fn are_usual(&self) -> bool {
        let usual = self.names.iter().zip(["x", "y", "z", "state"]);
        usual.filter(|(name, usual)| plain(name) == *usual).count() == self.width()
    }

    /// Whether the line is a row of names, whichever they are.
    pub fn are_names(&self) -> bool {
        let mut filled = self.names.iter().filter(|name| !name.is_empty());
        let is_table = self.splitter.is_some() && filled.clone().count() + self.axis_count() >= 3;
        (is_table || self.axis_count() >= 2)
            && filled.all(|name| name.starts_with(char::is_alphabetic))
    }

    /// Fails unless it names each coordinate once. Returns the loss of any other columns.
    pub fn check(&self) -> Result<Option<Diagnostic>> {
        let missing: Vec<&str> =
            (0..3).filter(|&axis| self.axes[axis].is_none()).map(|axis| AXES[axis]).collect();
        if !missing.is_empty() {
            let found = quote(&self.names.join(","));
            return Err(Error::input(
                format!("the header {found} has no column called {}", missing.join(" or ")),
                "give the table the columns x, y and z",
            ));
        }
        for &column in self.axes.iter().chain([&self.state]).flatten() {
            let name = plain(&self.names[column]);
            if self.names[column + 1..].iter().any(|other| plain(other) == name) {
                let name = quote(&self.names[column]);
                let problem = format!("the header has two columns called {name}");
                return Err(Error::input(problem, "remove or rename one"));
            }
        }
        let unused: Vec<String> =
            self.unused.iter().map(|unused| quote(&self.names[unused.column])).collect();
        if !unused.is_empty() {
            let unused = unused.join(", ");
            let problem = format!("only x, y, z and state are read, so {unused} was ignored");
            return Ok(Some(Diagnostic::loss(problem)));
        }
        // Such as the row numbers that pandas writes.
        let nameless = Diagnostic::loss("a column without a name was ignored").quiet();
        Ok(self.names.iter().any(String::is_empty).then_some(nameless))
    }

    /// The state that a row gives. `number` reads a whole number as that row writes them.
    pub fn state_in(&self, row: &[String], number: impl Fn(&str) -> Option<i64>) -> Result<i64> {
        let Some(column) = self.state else { return Ok(1) };
        let name = &self.names[column];
        let value = row.get(column).map_or("", String::as_str);
        // People leave out the state of a live cell, but a blank under `alive` could be either.
        if value.is_empty() && name.eq_ignore_ascii_case("state") {
            return Ok(1);
        }
        let state = number(value).or_else(|| truth(value).map(i64::from)).ok_or_else(|| {
            let value = if value.is_empty() { "empty".into() } else { quote(value) };
            Error::input(
                format!("{name} is {value}, which does not say whether the cell is live"),
                "give 1 or 0, or rename the column if every row is a live cell",
            )
        })?;
        Ok(if is_reversed(name) { i64::from(state == 0) } else { state })
    }

    /// Takes note of the values of a row that are not read. `state` is what the row has given.
    pub fn watch(&mut self, row: &[String], state: u8) -> Result<()> {
        for unused in &mut self.unused {
            let value = row.get(unused.column).map_or("", String::as_str);
            let name = &self.names[unused.column];
            let has_changed = *unused.first.get_or_insert_with(|| value.into()) != value;
            if unused.is_time && has_changed {
                let name = quote(name);
                return Err(Error::input(
                    format!("the column {name} changes, so the table may hold several generations"),
                    "keep the rows of one, or rename the column if every row is a live cell",
                ));
            }
            let number = whole_number(value).or_else(|| truth(value).map(i64::from));
            // A dying cell may be called either live or dead.
            if unused.is_about_life
                && state <= 1
                && number.is_some_and(|it| ((it != 0) != is_reversed(name)) != (state == 1))
            {
                return Err(Error::input(
                    format!("the column {} disagrees about whether this cell is live", quote(name)),
                    "keep only one column that says so",
                ));
            }
            let Some(truths) = &mut unused.truths else { continue };
            match number {
                Some(bit @ (0 | 1)) => truths[bit as usize] += 1,
                _ => unused.truths = None,
            }
        }
        Ok(())
    }

    /// Fails if the rows have shown that an unknown column may tell live cells from dead ones.
    pub fn check_watched(&self) -> Result<()> {
        // Two rows that are numbered from 0 are no sign of that.
        let is_mask = |unused: &&Unused| {
            let is_numbering =
                unused.truths == Some([1, 1]) && unused.first.as_deref() == Some("0");
            unused.truths.is_some_and(|[off, on]| off > 0 && on > 0) && !is_numbering
        };
        match self.unused.iter().find(is_mask).filter(|_| self.state.is_none()) {
            None => Ok(()),
            Some(unused) => Err(Error::input(
                format!(
                    "the column {} holds only yes and no, so it may say which cells are live",
                    quote(&self.names[unused.column])
                ),
                "call it `alive` if it does, or else remove it",
            )),
        }
    }
}
