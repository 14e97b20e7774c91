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
    let openings @ [north, .., west] = outline::openings(&maze.aisles);
    let doors = border - openings.iter().sum::<usize>();
    // A file that leaves out the right and bottom walls has only half a border.
    let far_ends = [[width as i64 - 1, 0], [0, height as i64 - 1]];
    let is_half = width % 2 == 0
        && north + west + 2 >= width + height
        && far_ends.iter().all(|&corner| maze.is_aisle(corner));
    let is_whole = doors <= 4.max(border / 20);
    if stated(options).is_some() || width.min(height) < 5 || !(is_whole || is_half) {
        return Ok(());
    }
    let mut other = maze.with_aisles(maze.aisles.inverse(budget)?);
    for mark in maze.ends() {
        other.aisles.set(mark, true);
    }
    let given = options.start.iter().chain(&options.goals).copied();
    let given: Vec<Point> = given.filter(|&at| maze.is_aisle(at) != other.is_aisle(at)).collect();
    let is_inverted = match given[..] {
        _ if !is_whole => (0..height).all(|y| outline::is_row_of_cells(&other.aisles, y, 0)),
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
    let area = swapped.width() * swapped.height();
    let Some(first) = aisles.positions().next() else { return Ok(false) };
    if is_margin || 6 * count < area {
        return Ok(false);
    }
    let mut unreached = aisles.copy(&mut budget)?;
    let mut clear_from = |unreached: &mut Grid, from: usize| {
        Flood::default().clear(
            unreached,
            &aisles.topology(),
            from,
            &mut budget,
            &Control::new(),
            |_| (),
        )
    };
    clear_from(&mut unreached, start.map_or(first, |start| aisles.position(start)))?;
    let joins_ends = ends.len() >= 2 && ends.iter().all(|&end| !unreached.get(end));
    if 10 * unreached.count() < count && 10 * count >= 3 * area && (joins_ends || is_of_cells) {
        return Ok(true);
    }
    // If most of it can be reached from the ends, it may be a maze that has no solution.
    for &end in &ends {
        clear_from(&mut unreached, aisles.position(end))?;
    }
    let most_left = if joins_ends { count / 2 } else { count / 10 };
    if ends.len() >= 2 && unreached.count() <= most_left {
        return Err(Error::input(
            "the border is all of one number, and either number could be the wall",
            message!(
                "give ",
                Setting::OnesOpen,
                " if 0 is wall, or ",
                Setting::Walls.set_to("light"),
                " if 0 is aisle"
            ),
        ));
    }
    Ok(false)
}
