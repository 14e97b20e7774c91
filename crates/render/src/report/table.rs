//! A report as CSV, with a row for each object.

use std::io::Write;

use cellwright_base::text::{decode, lines};
use cellwright_base::{Budget, Error, ErrorKind, Resources, Result};
use cellwright_life::point::show_point;
use cellwright_life::{Kind, Rule, Tally};

use super::failure;

const HEADER: &str = "name,kind,period,dx,dy,dz,population,count,first_soup";

/// What a row of a report's table says was found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableRow {
    /// `CODE@RULE`.
    pub name: String,
    /// The rule in the name.
    pub rule: Rule,
    /// Whether the object moves.
    pub is_spaceship: bool,
    /// How many there were.
    pub count: u64,
    /// The lowest number of a soup that left one.
    pub first_soup: u64,
}

/// A name is used rather than a bare rule, which a spreadsheet could take for a date.
pub(super) fn write(tallies: &[&Tally], out: &mut dyn Write) -> Result<()> {
    writeln!(out, "{HEADER}").map_err(failure)?;
    for Tally { object, count, first_soup, .. } in tallies {
        let name = object.name();
        let kind = object.kind();
        let period = object.period();
        let population = object.population();
        let moves = show_point(object.displacement());
        writeln!(out, "\"{name}\",{kind},{period},{moves},{population},{count},{first_soup}")
            .map_err(failure)?;
    }
    Ok(())
}

/// The rows of a file, if it has the header of a report's table.
pub fn read_table(bytes: &[u8], resources: &Resources) -> Result<Option<Vec<TableRow>>> {
    let text = match decode(bytes, &mut Budget::new(resources)) {
        Ok(text) => text,
        Err(error) if error.kind() == ErrorKind::Memory => return Err(error),
        Err(_) => return Ok(None),
    };
    let mut lines = lines(&text).filter(|(_, line)| !line.trim().is_empty());
    if !lines.next().is_some_and(|(_, line)| line.starts_with(HEADER)) {
        return Ok(None);
    }
    let row = |(number, line): (usize, &str)| {
        read_row(line.trim()).ok_or_else(|| {
            Error::input(format!("its line {number} has been edited"), "use it as it was written")
        })
    };
    lines.map(row).collect::<Result<_>>().map(Some)
}

/// It is split from the right, because only the name can have commas of its own.
fn read_row(line: &str) -> Option<TableRow> {
    let fields: Vec<&str> = line.rsplitn(HEADER.split(',').count(), ',').collect();
    let [first_soup, count, .., kind, name] = fields[..] else { return None };
    let name = name.trim_matches('"');
    Some(TableRow {
        name: name.into(),
        rule: name.split_once('@')?.1.parse().ok()?,
        is_spaceship: kind == Kind::Spaceship.to_string(),
        count: count.parse().ok()?,
        first_soup: first_soup.parse().ok()?,
    })
}
