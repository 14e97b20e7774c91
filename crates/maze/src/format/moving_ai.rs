//! The maps of the Moving AI pathfinding benchmarks.
//!
//! ```text
//! type octile
//! height 2
//! width 4
//! map
//! ..@T
//! .WWG
//! ```
//!
//! Water, `W`, can be crossed and left, but not entered from the ground.

use std::io::{self, Write};

use cellwright_base::text::quote;
use cellwright_base::{Budget, Control, Error, Result, Setting, message};

use super::cells::SIDES;
use super::{ReadOptions, filled_lines, opening_lines, text};
use crate::grid::Grid;
use crate::search::Flood;
use crate::{Maze, Point};

/// They differ in their diagonal moves, which we do not make.
const SQUARE_TYPES: [&str; 3] = ["octile", "tile", "octile_unicost"];

fn setting<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (word, value) = line.split_once(char::is_whitespace)?;
    word.eq_ignore_ascii_case(key).then(|| value.trim())
}

pub(super) fn recognise(text: &str) -> bool {
    opening_lines(text).any(|(_, line)| {
        setting(line, "type")
            .is_some_and(|kind| SQUARE_TYPES.iter().any(|it| it.eq_ignore_ascii_case(kind)))
    })
}

pub(super) fn read(text: &str, options: &ReadOptions, budget: &mut Budget) -> Result<Maze> {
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
    let mut water = aisles.blank(budget)?;
    for (y, (number, row)) in (0..).zip(rows) {
        for (x, symbol) in (0..).zip(row.chars()) {
            match symbol.to_ascii_uppercase() {
                '.' | 'G' | 'S' => aisles.set([x, y], true),
                'W' => water.set([x, y], true),
                '@' | 'O' | 'T' => {}
                _ => {
                    let problem = format!(
                        "{} in column {} is not terrain",
                        quote(&symbol.to_string()),
                        x + 1
                    );
                    return Err(Error::input(
                        problem,
                        "use ., G or S for ground, W for water, and @, O or T for wall",
                    )
                    .at_line(number));
                }
            }
        }
    }
    with_water(aisles, water, options, budget).map(Maze::unmarked)
}

/// The blocks that a route from the given start may use. Water is wall to one that starts on land.
fn with_water(
    mut ground: Grid,
    water: Grid,
    options: &ReadOptions,
    budget: &mut Budget,
) -> Result<Grid> {
    let is_wet = |goal: &&Point| water.get(**goal);
    let Some(start) = options.start.filter(|&start| water.get(start)) else {
        return match options.goals.iter().find(is_wet) {
            _ if ground.count() == 0 => Ok(water),
            Some([x, y]) => Err(Error::input(
                format!("the goal {x},{y} is on water, which cannot be entered from the ground"),
                message!(
                    "give ",
                    Setting::Start,
                    " a point on that water, or ",
                    Setting::Goal,
                    " one on the ground"
                ),
            )),
            None => Ok(ground),
        };
    };
    if !options.goals.is_empty() && options.goals.iter().all(|goal| is_wet(&goal)) {
        return Ok(water);
    }
    let mut lake = water.copy(budget)?;
    let mut others = water.copy(budget)?;
    let from = water.position(start);
    Flood::default().clear(
        &mut others,
        &water.topology(),
        from,
        budget,
        &Control::new(),
        |_| (),
    )?;
    lake.combine(&others, |water, others| water & !others);
    ground.combine(&lake, |ground, lake| ground | lake);
    check_one_landing(&ground, &lake, start, &options.goals, budget)?;
    Ok(ground)
}

/// Our mazes have no one-way steps. That does no harm unless stepping back into the lake would
/// shorten the way to a goal, so both distances are measured.
fn check_one_landing(
    aisles: &Grid,
    lake: &Grid,
    start: Point,
    goals: &[Point],
    budget: &Budget,
) -> Result<()> {
    let distance = |may_return: bool| -> Result<Option<u64>> {
        let mut budget = *budget;
        let mut unvisited = aisles.copy(&mut budget)?;
        let mut front = vec![start];
        unvisited.set(start, false);
        for steps in 0.. {
            if front.is_empty()
                || goals.iter().any(|&goal| aisles.get(goal) && !unvisited.get(goal))
            {
                return Ok((!front.is_empty()).then_some(steps));
            }
            for from @ [x, y] in std::mem::take(&mut front) {
                for to in SIDES.map(|[dx, dy]| [x + dx, y + dy]) {
                    if unvisited.get(to) && (may_return || lake.get(from) || !lake.get(to)) {
                        unvisited.set(to, false);
                        budget.push(&mut front, to, "reading it")?;
                    }
                }
            }
        }
        Ok(None)
    };
    if distance(true)? == distance(false)? {
        return Ok(());
    }
    Err(Error::input(
        "the shortest way would leave the water and enter it again, which the map forbids",
        "solve the part on the water and the part on the ground one at a time",
    ))
}

pub(super) fn write(maze: &Maze, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "type octile\nheight {}\nwidth {}\nmap\n", maze.height(), maze.width())?;
    text::each_row(maze, *b"@...", |row| out.write_all(row).and_then(|()| out.write_all(b"\n")))
}
