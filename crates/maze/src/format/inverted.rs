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

use super::cells::SIDES;
use super::{ReadOptions, Shade, outline};
use crate::grid::Grid;
use crate::search::Flood;
use crate::{Maze, Point};

/// Whether the user has said that 1 is aisle, or that it is wall. As in a picture, 0 is dark.
pub(super) fn stated(options: &ReadOptions) -> Option<bool> {
    if options.ones_open { Some(true) } else { options.walls.map(|walls| walls == Shade::Dark) }
}

/// The maze with its walls and aisles swapped, and its ends still open.
pub(super) fn swap(maze: &Maze, budget: &mut Budget) -> Result<Maze> {
    let mut other = maze.with_aisles(maze.aisles.inverse(budget)?);
    for mark in maze.ends() {
        other.aisles.set(mark, true);
    }
    Ok(other)
}

/// Replaces a maze with what `swap` makes of it, if it makes sense only that way. The `layers` of
/// a 3D maze lie one below another.
pub(super) fn settle(
    maze: &mut Maze,
    layers: u64,
    swap: impl FnOnce(&Maze, &mut Budget) -> Result<Maze>,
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
        && layers == 1
        && north + west + 2 >= width + height
        && far_ends.iter().all(|&corner| maze.is_aisle(corner));
    let is_whole = doors <= 4.max(border / 20);
    let is_small = width.min(height / layers as usize) < 5;
    if stated(options).is_some() || is_small || !(is_whole || is_half) {
        return Ok(());
    }
    let other = swap(maze, budget)?;
    let given = options.start.iter().chain(&options.goals).copied();
    let given: Vec<Point> = given.filter(|&at| maze.is_aisle(at) != other.is_aisle(at)).collect();
    let is_inverted = match given[..] {
        _ if layers > 1 => is_the_stack(&other, layers, *budget)?,
        _ if !is_whole => outline::has_rows_of_cells(&other.aisles, 0),
        [] => is_the_maze(maze, &other, *budget)?,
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
fn is_the_maze(usual: &Maze, swapped: &Maze, mut budget: Budget) -> Result<bool> {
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
    let is_margin = is_ringed(&inside) && swapped.doors().is_empty();
    let count = aisles.count();
    let area = swapped.width() * swapped.height();
    let Some(first) = aisles.positions().next() else { return Ok(false) };
    // A field has few obstacles. This is more like a closed room, with the ends in it.
    let is_room = ends.len() >= 2
        && swapped.doors().is_empty()
        && 2 * count.saturating_sub(ends.len() as u64) >= (inside.width * inside.height) as u64;
    if is_margin {
        return Ok(is_room && is_ring_aisle(usual, swapped, budget)?);
    } else if 6 * count < area {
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
    if is_room || (ends.len() >= 2 && unreached.count() <= most_left) {
        return Err(either_way());
    }
    Ok(false)
}

/// Whether a grid's border is aisle but for a gap or two.
fn is_ringed(grid: &Grid) -> bool {
    2 * (grid.width + grid.height) <= outline::openings(grid).iter().sum::<usize>() + 2
}

/// Whether a ring of ones, just inside a border of zeros, is the edge of a room's floor. If not,
/// it is an outer wall with a margin round it.
fn is_ring_aisle(usual: &Maze, swapped: &Maze, mut budget: Budget) -> Result<bool> {
    let [right, bottom] = [usual.width(), usual.height()].map(|side| side as i64 - 1);
    let mut without_margin = usual.aisles.copy(&mut budget)?;
    without_margin.set_row(0, std::iter::repeat(0));
    without_margin.set_row(bottom as usize, std::iter::repeat(0));
    for y in 0..bottom {
        without_margin.set([0, y], false);
        without_margin.set([right, y], false);
    }
    let core = swapped.aisles.crop([[2, 2], [right - 2, bottom - 2]], &mut budget)?;
    let is_floor = 2 * core.count() > (core.width * core.height) as u64;
    let ends: Vec<Point> = usual.ends().collect();
    let is_inner = |&[x, y]: &Point| (2..right - 1).contains(&x) && (2..bottom - 1).contains(&y);
    let is_walled_in = !is_floor && ends.iter().all(is_inner);
    if is_walled_in || outline::joins(&without_margin, &ends, budget)? {
        Ok(false)
    } else if is_floor && outline::joins(&swapped.aisles, &ends, budget)? {
        Ok(true)
    } else {
        Err(either_way())
    }
}

/// Like [`is_the_maze`], for the layers of a 3D maze.
fn is_the_stack(swapped: &Maze, layers: u64, mut budget: Budget) -> Result<bool> {
    let aisles = &swapped.aisles;
    let right = swapped.width() as i64 - 1;
    let height = (swapped.height() / layers) as i64;
    let mut has_margin = false;
    for top in (0..layers as i64).map(|z| z * height) {
        let mut budget = budget;
        let layer = aisles.crop([[0, top], [right, top + height - 1]], &mut budget)?;
        let is_margin = is_ringed(&layer.crop([[1, 1], [right - 1, height - 2]], &mut budget)?);
        let is_of_cells = outline::is_of_cells(&layer);
        if is_of_cells && swapped.ends().next().is_some() {
            let is_on_border = |x: i64, y: i64| x == 0 || y == 0 || x == right || y == height - 1;
            let mut ends = swapped.ends().map(|[x, y]| [x, y % height]);
            return Ok(ends.all(|[x, y]| x & y & 1 == 1 || is_on_border(x, y)));
        } else if is_of_cells && !is_margin {
            return Ok(true);
        }
        has_margin |= is_margin;
    }
    let Some(start) = swapped.start.filter(|_| !swapped.goals.is_empty()) else { return Ok(false) };
    let mut unreached = aisles.copy(&mut budget)?;
    let mut pending = vec![start];
    while let Some([x, y]) = pending.pop() {
        let in_layer = SIDES.map(|[dx, dy]| [x + dx, y + dy]).into_iter();
        let in_layer = in_layer.filter(|next| next[1] / height == y / height);
        for next in in_layer.chain([[x, y - height], [x, y + height]]) {
            if unreached.get(next) {
                unreached.set(next, false);
                budget.push(&mut pending, next, "reading it")?;
            }
        }
    }
    let count = aisles.count();
    let inside = (right as u64 - 1) * (height as u64 - 2) * layers;
    let joins_ends = swapped.goals.iter().all(|&goal| !unreached.get(goal));
    let is_one_piece = 10 * unreached.count() < count;
    if joins_ends && is_one_piece && !has_margin && 4 * count >= inside {
        Ok(true)
    } else if (joins_ends && is_one_piece) || (!has_margin && 2 * count >= inside) {
        Err(either_way())
    } else {
        Ok(false)
    }
}

fn either_way() -> Error {
    Error::input(
        "the border is all of one number, and either number could be the wall",
        message!(
            "give ",
            Setting::OnesOpen,
            " if 0 is wall, or ",
            Setting::Walls.set_to("light"),
            " if 0 is aisle"
        ),
    )
}
