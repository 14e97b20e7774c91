//! Grids of numbers in which 0 is wall and 1 is aisle, against the usual way:
//!
//! ```text
//! 0000000
//! 0S01110
//! 0101010
//! 01110G0
//! 0000000
//! ```
//!
//! A border of 0 is not proof. It may be a margin, or an open field with obstacles in it.

use cellwright_base::{Budget, Control, Diagnostic, Error, Result, Setting, message};

use super::{ReadOptions, Shade, outline};
use crate::grid::Grid;
use crate::search::Flood;
use crate::{Maze, Point};

/// Whether the user has said that 1 is aisle, or that it is wall. As in a picture, 0 is dark.
pub(super) fn stated(options: &ReadOptions) -> Option<bool> {
    if options.ones_open { Some(true) } else { options.walls.map(|walls| walls == Shade::Dark) }
}

/// Swaps a maze's walls and aisles if it makes sense only that way.
pub(super) fn settle(
    maze: &mut Maze,
    options: &ReadOptions,
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<()> {
    let Grid { width, height, .. } = maze.aisles;
    let border = 2 * (width + height);
    let doors = border - outline::openings(&maze.aisles).iter().sum::<usize>();
    if stated(options).is_some() || width.min(height) < 5 || doors > 4.max(border / 20) {
        return Ok(());
    }
    let mut other = maze.with_aisles(maze.aisles.inverse(budget)?);
    for mark in maze.ends() {
        other.aisles.set(mark, true);
    }
    let given = options.start.iter().chain(&options.goals).copied();
    let given: Vec<Point> = given.filter(|&at| maze.is_aisle(at) != other.is_aisle(at)).collect();
    let is_inverted = match given[..] {
        [] => is_the_maze(&other, *budget)?,
        _ => given.iter().all(|&at| other.is_aisle(at)),
    };
    if is_inverted {
        *maze = other;
        let problem = "the number round the border was read as wall";
        diagnostics.push(Diagnostic::information(problem));
    }
    Ok(())
}

/// Whether the swapped maze, whose border is wall, is what its author meant.
fn is_the_maze(swapped: &Maze, mut budget: Budget) -> Result<bool> {
    let aisles = &swapped.aisles;
    let [right, bottom] = [swapped.width(), swapped.height()].map(|side| side as i64 - 1);
    let is_on_border = |[x, y]: Point| x == 0 || y == 0 || x == right || y == bottom;
    let (start, goals) = swapped.ends_with_doors();
    let ends: Vec<Point> = start.into_iter().chain(goals).collect();
    let is_of_cells = outline::is_of_cells(aisles);
    if is_of_cells && !ends.is_empty() {
        // Behind a margin, a maze's own cells would be where these posts are.
        return Ok(ends.iter().all(|&[x, y]| x & y & 1 == 1 || is_on_border([x, y])));
    }
    let inside = aisles.crop([[1, 1], [right - 1, bottom - 1]], &mut budget)?;
    let ring = 2 * (inside.width + inside.height);
    let gaps = ring - outline::openings(&inside).iter().sum::<usize>();
    let is_margin = gaps <= 2 && swapped.doors().is_empty();
    let count = aisles.count();
    let Some(first) = aisles.positions().next() else { return Ok(false) };
    if is_margin || 10 * count < 3 * swapped.width() * swapped.height() {
        return Ok(false);
    }
    let mut unreached = aisles.copy(&mut budget)?;
    let from = start.map_or(first, |start| aisles.position(start));
    let topology = aisles.topology();
    Flood::default().clear(
        &mut unreached,
        &topology,
        from,
        &mut budget,
        &Control::new(),
        |_| (),
    )?;
    let joins_ends = ends.len() >= 2 && ends.iter().all(|&end| !unreached.get(end));
    match 100 * unreached.count() / count {
        0..10 => Ok(joins_ends || is_of_cells),
        10..50 if joins_ends => Err(Error::input(
            "the border is all of one number, and either number could be the wall",
            message!(
                "give ",
                Setting::OnesOpen,
                " if 0 is wall, or ",
                Setting::Walls.set_to("light"),
                " if 0 is aisle"
            ),
        )),
        _ => Ok(false),
    }
}
