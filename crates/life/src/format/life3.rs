//! `.life3` and `.csv`: settings, then a cell on each line.

use cellwright_base::text::{lines, quote};
use cellwright_base::{Budget, Diagnostic, Error, Result};

use super::cell_list::CellList;
use super::records::{first_comment, records};
use super::{Text, not_kept, settings};
use crate::{Pattern, Space, Universe};

/// How many lines with text on them may come before a table's header.
const TITLE_LINES: usize = 50;

const MAX_WARNINGS: usize = 100;

pub(super) fn read(
    text: &str,
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Pattern> {
    lines(text).try_for_each(|(number, line)| super::check_length(number, line))?;
    let content = records(text);
    let mut header = content.clone().take(TITLE_LINES);
    let header = header.find(|(_, line)| CellList::is_header(line));
    let first_header = header.map_or(0, |(number, _)| number);

    let mut pattern = Pattern::default();
    let mut list = CellList::default();
    let mut cells = Vec::new();
    let mut first_title = None;
    for (number, line) in content {
        let line = &*line;
        let mut said = Vec::new();
        cells.clear();
        let mut outcome = list.parse(line, &mut cells);
        if outcome.is_err() {
            cells.clear();
            if let Some(header) = list.take_header(line) {
                outcome = header.map(|unused| said.extend(unused));
            } else if let Some(setting) = settings::parse(line, list.has_header()) {
                outcome = setting.apply(&mut pattern, number, &mut said);
            }
        }
        match outcome {
            Err(_) if number < first_header && !settings::is_certain(line) => {
                if !line.starts_with("sep=") {
                    let title = quote(line.trim());
                    let guess = format!("{title} is above the header, and was taken as a title");
                    said.push(Diagnostic::guess(guess));
                    first_title.get_or_insert(number);
                }
            }
            outcome => outcome.map_err(|error| error.at_line(number))?,
        }
        if number < first_header && !cells.is_empty() {
            let problem =
                format!("{} is above the header, so it may be a cell or a title", quote(line));
            return Err(Error::input(problem, "move it below the header, or start it with #")
                .at_line(number));
        }
        for diagnostic in said {
            // However much else was said, the caller must hear that something was lost.
            let is_first_loss =
                || diagnostic.is_loss() && !diagnostics.iter().any(Diagnostic::is_loss);
            if diagnostics.len() < MAX_WARNINGS || is_first_loss() {
                diagnostics.push(diagnostic.at_line(number));
            }
        }
        for &(at, state) in cells.iter().filter(|(_, state)| *state != 0) {
            pattern.push(at, 1, state, number, budget).map_err(|error| error.at_line(number))?;
        }
    }
    if let Some(number) = first_title {
        diagnostics.push(not_kept("its title", number));
    }
    if let Some(number) = first_comment(text) {
        diagnostics.push(not_kept("its comments", number));
    }
    Ok(pattern)
}

/// The lines that come before the cells.
pub(super) fn head(universe: &Universe) -> String {
    let mut head = format!("version {}\nrule {}\n", settings::VERSION, universe.rule());
    head += &match universe.space() {
        Space::Unbounded => "universe none\n".to_string(),
        space @ (Space::Sterile([x, y, z]) | Space::Torus([x, y, z])) => {
            format!("universe {x} {y} {z} {}\n", space.boundary())
        }
    };
    head += &format!("generation {}\n", universe.generation());
    if let Some([x, y, z]) = universe.origin() {
        head += &format!("origin {x} {y} {z}\n");
    }
    if let Some([x, y, z]) = universe.eye() {
        head += &format!("eye {x} {y} {z}\n");
    }
    head
}

pub(super) fn write(universe: &Universe, text: &mut Text<'_>) -> Result<()> {
    text.push(head(universe).as_bytes())?;
    write_cells(universe, text, b" ", 2)
}

pub(super) fn write_csv(universe: &Universe, text: &mut Text<'_>) -> Result<()> {
    let has_states = universe.rule().states() > 2;
    text.push(if has_states { b"x,y,z,state\n" } else { b"x,y,z\n" })?;
    write_cells(universe, text, b",", if has_states { 1 } else { 2 })
}

/// States below `first_shown` are left out.
fn write_cells(
    universe: &Universe,
    text: &mut Text<'_>,
    gap: &[u8],
    first_shown: u8,
) -> Result<()> {
    let mut digits = itoa::Buffer::new();
    universe.cells().try_for_each(|cell| {
        text.push(digits.format(cell.at[0]).as_bytes())?;
        let state = (cell.state >= first_shown).then_some(i64::from(cell.state));
        for number in [cell.at[1], cell.at[2]].into_iter().chain(state) {
            text.push(gap)?;
            text.push(digits.format(number).as_bytes())?;
        }
        text.push(b"\n")
    })
}
