//! Telling whether a second symbol among the walls is more wall, or a path that someone has drawn.
//!
//! ```text
//! #######      #######
//! #S**# #      #S X  #
//! ###***G      #  XX G
//! #######      #######
//! ```

use cellwright_base::{Budget, Control, Result};

use super::ambiguous;
use super::symbol::Symbol;
use crate::format::outline;
use crate::grid::Grid;
use crate::search::Flood;
use crate::{Maze, Point};

/// Closes the places of those symbols that are wall. They are all aisle in `maze` so far.
pub(super) fn settle(
    maze: &mut Maze,
    doubts: &[(Symbol, Grid)],
    budget: &mut Budget,
) -> Result<()> {
    if doubts.is_empty() {
        return Ok(());
    }
    let [right, bottom] = [maze.width(), maze.height()].map(|side| side as i64 - 1);
    let is_on_border = |[x, y]: Point| x == 0 || y == 0 || x == right || y == bottom;
    let is_of_cells = outline::is_of_cells(&maze.aisles);
    let mut inside = (1..bottom).flat_map(|y| (1..right).map(move |x| [x, y]));
    let has_inner_walls = inside.any(|at| !maze.is_aisle(at));
    for (symbol, places) in doubts {
        let points = || places.positions().map(|position| places.point(position));
        let on_border = points().filter(|&at| is_on_border(at)).count() as u64;
        // No wall is drawn on a cell, so this also finds dotted paths and cells that were tried.
        let is_in_cells = is_of_cells && points().any(|[x, y]| x & y & 1 == 1);
        let is_line = has_inner_walls || !points().any(|at| is_thick(places, at));
        let could_be_path = has_inner_walls || touches_ends(maze, places);
        if is_in_cells || (is_line && joins_ends(maze, places, on_border, *budget)?) {
            continue;
        } else if could_be_path && 2 * on_border < places.count() && !is_on_posts(maze, places) {
            return Err(ambiguous(*symbol, "wall or a drawn path"));
        }
        maze.aisles.combine(places, |aisles, walls| aisles & !walls);
    }
    Ok(())
}

/// Whether the maze is of cells with thin walls once these places are closed, and only then.
fn is_on_posts(maze: &Maze, places: &Grid) -> bool {
    let mut closed = maze.aisles.clone();
    closed.combine(places, |aisles, walls| aisles & !walls);
    outline::is_of_cells(&closed) && !outline::is_of_cells(&maze.aisles)
}

fn is_thick(places: &Grid, [x, y]: Point) -> bool {
    [[x + 1, y], [x, y + 1], [x + 1, y + 1]].iter().all(|&at| places.get(at))
}

/// Whether there is one of the places next to the start, and one next to a goal.
fn touches_ends(maze: &Maze, places: &Grid) -> bool {
    let touches = |&[x, y]: &Point| (0..9).any(|n| places.get([x + n % 3 - 1, y + n / 3 - 1]));
    maze.start.iter().any(touches) && maze.goals.iter().any(touches)
}

/// Whether the places make one piece, which runs between two marks or doors.
fn joins_ends(maze: &Maze, places: &Grid, on_border: u64, mut budget: Budget) -> Result<bool> {
    let Some(first) = places.positions().next() else { return Ok(false) };
    let mut left = places.copy(&mut budget)?;
    for end in maze.ends() {
        left.set(end, true);
    }
    let topology = places.topology();
    Flood::default().clear(&mut left, &topology, first, &mut budget, &Control::new(), |_| ())?;
    let marks = maze.ends().count() as u64;
    let missed = maze.ends().filter(|&end| left.get(end)).count() as u64;
    let doors = if marks < 2 && on_border <= 2 { on_border } else { 0 };
    Ok(left.count() == missed && marks - missed + doors >= 2)
}
