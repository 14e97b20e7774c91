//! pyamaze's table: a row for each cell, with 1 for each side that is open.
//!
//! ```text
//!   cell  ,E,W,N,S
//! "(1, 1)",1,0,0,0
//! "(1, 2)",0,1,0,0
//! ```

use cellwright_base::table::Splitter;
use cellwright_base::text::{quote, whole_number};
use cellwright_base::{Budget, Error, Result};

use super::cells::{Listed, assemble};
use super::{filled_lines, opening_lines};
use crate::Maze;

const COLUMNS: [&str; 5] = ["cell", "N", "E", "S", "W"];

fn fields(splitter: &mut Splitter, line: &str) -> Result<Vec<String>> {
    let mut fields: Vec<String> = Vec::new();
    splitter.split(line, |field| {
        let field = field.trim_matches(|c: char| c.is_whitespace() || "\"'“”".contains(c));
        match fields.last_mut() {
            // The cell has lost its quotes, and so has been split at its own comma.
            Some(cell) if cell.starts_with('(') && !cell.ends_with(')') => {
                cell.extend([",", field])
            }
            _ => fields.push(field.into()),
        }
        Ok(())
    })?;
    Ok(fields)
}

/// The header's line, what divides it, and the place of each of `COLUMNS`. It has most of them.
fn header(text: &str) -> Option<(usize, Splitter, [Option<usize>; 5])> {
    opening_lines(text).filter(|(_, line)| line.len() < 1000).find_map(|(number, line)| {
        let mut splitter = Splitter::for_line(line)?;
        let names = fields(&mut splitter, line).ok()?;
        let places =
            COLUMNS.map(|column| names.iter().position(|name| name.eq_ignore_ascii_case(column)));
        let is_header = match places {
            [Some(_), sides @ ..] => sides.iter().flatten().count() >= 2,
            [None, sides @ ..] => !sides.contains(&None) && names.len() <= COLUMNS.len(),
        };
        is_header.then_some((number, splitter, places))
    })
}

pub(super) fn recognise(text: &str) -> bool {
    header(text).is_some()
}

fn place(cell: &str) -> Option<[u64; 2]> {
    let (row, column) = cell.strip_prefix('(')?.strip_suffix(')')?.split_once([',', ';', '\t'])?;
    let from_zero = |number: &str| number.trim().parse::<u32>().ok()?.checked_sub(1).map(u64::from);
    Some([from_zero(column)?, from_zero(row)?])
}

fn listed(fields: &[String], places: &[usize], line: usize) -> Result<Listed> {
    let field = |column: usize| fields.get(places[column]).map_or("", String::as_str);
    let at = place(field(0)).ok_or_else(|| {
        Error::input(
            format!("{} is not a cell", quote(field(0))),
            "write \"(row, column)\", counted from 1",
        )
    })?;
    let mut walls = [false; 4];
    for (column, wall) in (1..).zip(&mut walls) {
        let is_open = whole_number(field(column))
            .filter(|number| (0..2).contains(number))
            .ok_or_else(|| {
                Error::input(
                    format!("{} under {} is not a side", quote(field(column)), COLUMNS[column]),
                    "use 1 for open and 0 for a wall",
                )
            })?;
        *wall = is_open == 0;
    }
    Ok(Listed { at, walls, line })
}

pub(super) fn read(text: &str, budget: &mut Budget) -> Result<Maze> {
    let mut cells = Vec::new();
    if let Some((top, mut splitter, places)) = header(text) {
        let place = |(place, column): (Option<usize>, &str)| {
            let problem = format!("the header has no column `{column}`");
            place.ok_or_else(|| {
                Error::input(problem, "give the columns cell, E, W, N and S").at_line(top)
            })
        };
        let places: Vec<usize> =
            places.into_iter().zip(COLUMNS).map(place).collect::<Result<_>>()?;
        let heading = filled_lines(text).find(|&(number, _)| number == top).map(|(_, line)| line);
        for (number, line) in
            filled_lines(text).filter(|&(number, line)| number > top && Some(line) != heading)
        {
            let cell = listed(&fields(&mut splitter, line)?, &places, number);
            budget.push(&mut cells, cell.map_err(|error| error.at_line(number))?, "reading it")?;
        }
    }
    assemble(cells, false, |[x, y]| format!("({}, {})", y + 1, x + 1), budget)
}
