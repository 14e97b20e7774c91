//! A maze's outer wall, which a file may leave out by design or lose by being cut short.
//!
//! Many programs store only the north and west wall of each cell:
//!
//! ```text
//! ######        #######
//! #.#...        #.#...#
//! #.#.#.   is   #.#.#.#
//! #...#.        #...#.#
//! ###.#.        ###.#.#
//! #...#.        #...#.#
//!               #######
//! ```

use cellwright_base::{Budget, Error, Result};

use crate::Maze;
use crate::grid::Grid;

/// A side with more openings than this is not simply a wall with doors.
const MOST_DOORS: usize = 2;

/// Whether a row has only wall at its posts, or only aisle at its cells. With a `shift` of 0 the
/// first block is a post, and with 1 it is a cell.
pub(super) fn is_row_of_cells(aisles: &Grid, y: usize, shift: usize) -> bool {
    let parity = y % 2;
    let places = (u64::MAX / 3) << parity;
    let open: usize = aisles.row(y).iter().map(|word| (word & places).count_ones() as usize).sum();
    let has_posts = (y + shift).is_multiple_of(2);
    open == if has_posts { 0 } else { (aisles.width + 1 - parity) / 2 }
}

/// Whether a grid is of cells with thin walls, and has a post in each corner.
pub(super) fn is_of_cells(aisles: &Grid) -> bool {
    [aisles.width, aisles.height].iter().all(|side| side % 2 == 1 && *side >= 5)
        && (0..aisles.height).all(|y| is_row_of_cells(aisles, y, 0))
}

/// The aisles on the north, east, south and west sides.
pub(super) fn openings(aisles: &Grid) -> [usize; 4] {
    let row = |y: usize| aisles.row(y).iter().map(|word| word.count_ones() as usize).sum();
    let column =
        |x: usize| (0..aisles.height).filter(|&y| aisles.get([x as i64, y as i64])).count();
    [row(0), column(aisles.width - 1), row(aisles.height - 1), column(0)]
}

pub(super) fn cut_short() -> Error {
    Error::input(
        "the maze has no bottom wall, so the file seems to be cut short",
        "get the whole file, or draw that wall",
    )
}

/// Whether a maze of cells has walls on three sides, and stops at a row that is not the fourth.
pub(super) fn lacks_bottom_wall(aisles: &Grid) -> bool {
    let Grid { width, height, .. } = *aisles;
    let [north, east, south, west] = openings(aisles);
    let cells = width / 2;
    let is_open = match height % 2 {
        0 => south >= cells,
        _ => south > MOST_DOORS.max(cells / 4) || !is_row_of_cells(aisles, height - 1, 0),
    };
    // A last row with no wall at all holds a mark that stands outside a door.
    (width % 2 == 1 && width >= 5 && height >= 4)
        && north.max(east).max(west) <= MOST_DOORS
        && (is_open && south < width)
        && (0..height - 1).all(|y| is_row_of_cells(aisles, y, 0))
}

/// Adds the walls that a maze of cells leaves out, if it does. Returns whether it did.
///
/// Walls on the north and west move every block, so they are added only if it `may_move`.
pub(super) fn complete(maze: &mut Maze, may_move: bool, budget: &mut Budget) -> Result<bool> {
    let Grid { width, height, .. } = maze.aisles;
    if width % 2 == 1 || width.min(height) < 5 {
        return Ok(false);
    }
    let [north, east, south, west] = openings(&maze.aisles).map(|open| open <= MOST_DOORS);
    let fits = |shift: usize| (0..height).all(|y| is_row_of_cells(&maze.aisles, y, shift));
    let shift = if north && west && fits(0) {
        0
    } else if may_move && south && east && height % 2 == 0 && fits(1) {
        1
    } else {
        return Ok(false);
    };
    let mut walled = Grid::new(width as u64 + 1, height as u64 | 1, budget)?;
    for [x, y] in maze.aisles.positions().map(|position| maze.aisles.point(position)) {
        walled.set([x + shift, y + shift], true);
    }
    let moved = |at: [i64; 2]| at.map(|place| place + shift);
    let start = maze.start.map(moved);
    let goals = maze.goals.iter().copied().map(moved).collect();
    *maze = Maze { start, goals, ..Maze::unmarked(walled) };
    Ok(true)
}
