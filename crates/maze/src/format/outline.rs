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

use cellwright_base::{Budget, Control, Error, Result};

use crate::grid::Grid;
use crate::search::Flood;
use crate::{Maze, Point};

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

pub(super) fn has_rows_of_cells(aisles: &Grid, shift: usize) -> bool {
    (0..aisles.height).all(|y| is_row_of_cells(aisles, y, shift))
}

/// Whether a grid is of cells with thin walls, and has a post in each corner.
pub(super) fn is_of_cells(aisles: &Grid) -> bool {
    [aisles.width, aisles.height].iter().all(|side| side % 2 == 1 && *side >= 5)
        && has_rows_of_cells(aisles, 0)
}

/// Whether a grid is of cells with thin walls, and leaves out its left wall or its right.
pub(super) fn is_half_walled(aisles: &Grid) -> bool {
    aisles.width.is_multiple_of(2)
        && aisles.width.min(aisles.height) >= 5
        && (has_rows_of_cells(aisles, 0) || has_rows_of_cells(aisles, 1))
}

/// The aisles that cannot be reached from one of them.
fn unreached(aisles: &Grid, from: Point, mut budget: Budget) -> Result<Grid> {
    let mut left = aisles.copy(&mut budget)?;
    let from = aisles.position(from);
    Flood::default().clear(
        &mut left,
        &aisles.topology(),
        from,
        &mut budget,
        &Control::new(),
        |_| (),
    )?;
    Ok(left)
}

/// Whether these aisles can all be reached from one another.
pub(super) fn joins(aisles: &Grid, blocks: &[Point], budget: Budget) -> Result<bool> {
    let Some(&first) = blocks.first() else { return Ok(true) };
    let left = unreached(aisles, first, budget)?;
    Ok(blocks.iter().all(|&block| !left.get(block)))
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

/// Refuses a maze of cells whose bottom is more like an inner wall, at which the file was cut, than
/// an outer wall with doors: its gaps lead to separate pieces, or make unlikely ends.
pub(super) fn check_bottom_doors(maze: &Maze, has_ends: bool, budget: Budget) -> Result<()> {
    let aisles = &maze.aisles;
    let bottom = aisles.height as i64 - 1;
    let is_marked = maze.ends().any(|[_, y]| y == bottom);
    let blocks = (0..aisles.width as i64).map(|x| [x, bottom]);
    let gaps: Vec<Point> = blocks.filter(|&at| aisles.get(at)).collect();
    let [north, east, south, west] = openings(aisles);
    let is_walled = north.max(east).max(west) <= MOST_DOORS;
    if south < 2 || is_marked || !is_walled || !is_of_cells(aisles) {
        return Ok(());
    }
    let are_side_by_side = gaps.array_windows().any(|[left, right]| right[0] - left[0] == 2);
    let are_unlikely = are_side_by_side || north + east + south + west > 2;
    if (has_ends || !are_unlikely) && joins(aisles, &gaps, budget)? {
        return Ok(());
    }
    Err(Error::input(
        format!("the bottom wall has {south} gaps, so the file may be cut short"),
        "get the whole file, or mark those gaps with S or G if they are doors",
    ))
}

/// Adds the bottom wall to a maze that is whole without it: it is in one piece, and one of its
/// two ends is marked in the last row of cells. Returns whether it did.
pub(super) fn add_bottom_wall(maze: &mut Maze, budget: &mut Budget) -> Result<bool> {
    let Grid { width, height, .. } = maze.aisles;
    let Some(start) = maze.start.filter(|_| !maze.goals.is_empty()) else { return Ok(false) };
    let is_whole = height % 2 == 0
        && maze.ends().any(|[_, y]| y == height as i64 - 1)
        && lacks_bottom_wall(&maze.aisles)
        && is_row_of_cells(&maze.aisles, height - 1, 0)
        && unreached(&maze.aisles, start, *budget)?.count() == 0;
    if is_whole {
        let mut walled = Grid::new(width as u64, height as u64 + 1, budget)?;
        for y in 0..height {
            walled.set_row(y, maze.aisles.row(y).iter().copied());
        }
        *maze = Maze { start: maze.start, goals: maze.goals.clone(), ..Maze::unmarked(walled) };
    }
    Ok(is_whole)
}

/// Moves each end that stands just outside a door into that door. If it `may_move` every block,
/// it also drops the line that the end stood in.
pub(super) fn step_inside(maze: &mut Maze, may_move: bool, budget: &mut Budget) -> Result<()> {
    let [right, bottom] = [maze.width(), maze.height()].map(|side| side as i64 - 1);
    if right.min(bottom) < 3 {
        return Ok(());
    }
    let sides = [maze.aisles.width, maze.aisles.height];
    let open = openings(&maze.aisles);
    let [north, east, south, west] =
        [0, 1, 2, 3].map(|side| i64::from(open[side] == sides[side % 2]));
    let [min, max] = [[west, north], [right - east, bottom - south]];
    if [min, max] == [[0, 0], [right, bottom]] {
        return Ok(());
    }
    let inside = maze.aisles.crop([min, max], budget)?;
    let door = |at: Point| [0, 1].map(|axis| at[axis].clamp(min[axis], max[axis]));
    let is_walled = openings(&inside).iter().all(|&open| open <= MOST_DOORS);
    if !is_walled || !maze.ends().all(|end| maze.is_aisle(door(end))) {
        return Ok(());
    }
    let origin = if may_move { min } else { [0, 0] };
    let moved = |at: Point| [0, 1].map(|axis| door(at)[axis] - origin[axis]);
    let start = maze.start.map(moved);
    let goals = maze.goals.iter().copied().map(moved).collect();
    if may_move {
        *maze = Maze::unmarked(inside);
    }
    maze.start = start;
    maze.goals = goals;
    Ok(())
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
    let fits = |shift: usize| has_rows_of_cells(&maze.aisles, shift);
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
