//! The maps of the Moving AI pathfinding benchmarks.

use std::io::{self, Write};

use cellwright_base::text::quote;
use cellwright_base::{Budget, Error, Result};

use super::{filled_lines, opening_lines, text};
use crate::Maze;
use crate::grid::Grid;

fn setting<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (word, value) = line.split_once(char::is_whitespace)?;
    word.eq_ignore_ascii_case(key).then(|| value.trim())
}

pub(super) fn recognise(text: &str) -> bool {
    opening_lines(text).any(|(_, line)| {
        setting(line, "type").is_some_and(|kind| kind.eq_ignore_ascii_case("octile"))
    })
}

pub(super) fn read(text: &str, budget: &mut Budget) -> Result<Maze> {
    let missing = |what: &str| {
        Error::input(
            format!("this Moving AI map has no `{what}` line"),
            "begin with `type octile`, `height H`, `width W` and `map`",
        )
    };
    let side = |key: &str| {
        let (number, value) = opening_lines(text)
            .find_map(|(number, line)| Some((number, setting(line, key)?)))
            .ok_or_else(|| missing(key))?;
        value.parse::<u64>().map_err(|_| {
            Error::input(format!("{} is not a {key}", quote(value)), "give a whole number")
                .at_line(number)
        })
    };
    let width = side("width")?;
    let height = side("height")?;
    Grid::check_size(width, height)?;
    let mut rows = filled_lines(text);
    let (top, _) =
        rows.find(|(_, line)| line.eq_ignore_ascii_case("map")).ok_or_else(|| missing("map"))?;
    // Before anything is allocated, as the heading may lie.
    if let Some((number, row)) = rows.clone().find(|(_, row)| row.chars().count() as u64 != width) {
        let problem =
            format!("this row has {} blocks, and the width is {width}", row.chars().count());
        return Err(Error::input(problem, "mend the row or the heading").at_line(number));
    } else if rows.clone().count() as u64 != height {
        let problem = format!("{} rows follow, and the height is {height}", rows.count());
        return Err(Error::input(problem, "mend the heading, or get the whole file").at_line(top));
    }
    let mut aisles = Grid::new(width, height, budget)?;
    for (y, (number, row)) in (0..).zip(rows) {
        for (x, symbol) in (0..).zip(row.chars()) {
            match symbol.to_ascii_uppercase() {
                '.' | 'G' | 'S' => aisles.set([x, y], true),
                '@' | 'O' | 'T' | 'W' => {}
                _ => {
                    let problem = format!(
                        "{} in column {} is not terrain",
                        quote(&symbol.to_string()),
                        x + 1
                    );
                    return Err(Error::input(
                        problem,
                        "use ., G or S for ground, and @, O, T or W for wall",
                    )
                    .at_line(number));
                }
            }
        }
    }
    Ok(Maze::unmarked(aisles))
}

pub(super) fn write(maze: &Maze, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "type octile\nheight {}\nwidth {}\nmap\n", maze.height(), maze.width())?;
    text::each_row(maze, *b"@...", |row| out.write_all(row).and_then(|()| out.write_all(b"\n")))
}
