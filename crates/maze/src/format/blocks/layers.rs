//! Blank lines inside block text. Between equal runs of rows they part the layers of a 3D maze:
//!
//! ```text
//! S.#
//! ##.
//!
//! #..
//! ##G
//! ```

use cellwright_base::{Budget, Error, Resources, Result};

use super::contents::{Contents, Run};
use crate::format::cells::{UsualEnds, unwalled};
use crate::format::dialect::Parsed;
use crate::format::outline;
use crate::grid::Grid;
use crate::{Maze, Maze3, Point};

/// What the blank lines of a file are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blanks {
    Nothing,
    /// Rows of aisle that an editor has stripped of their spaces.
    Aisles,
    Layers,
}

fn several_mazes() -> Error {
    Error::input("its blank lines seem to part several mazes", "keep one maze in a file")
}

impl Blanks {
    pub fn of(contents: &Contents) -> Result<Self> {
        let runs = &contents.runs[..];
        let [first, .., last] = runs else { return Ok(Self::Nothing) };
        let may_be_stripped = !contents.draws_aisles() && !contents.is_spaced_out;
        let is_double_spaced = runs.len() == contents.rows && (runs.len() > 3 || !may_be_stripped);
        let parts_walls = runs.array_windows().any(|[a, b]| a.has_bottom && b.has_top);
        let is_like_first = |run: &Run| [run.height, run.width] == [first.height, first.width];
        if is_double_spaced {
            Ok(Self::Nothing)
        } else if first.has_top && last.has_bottom && !parts_walls {
            // One wall goes round it all. A maze of cells has an odd height, and cells in odd rows.
            let is_missed =
                contents.blanks == 1 && contents.rows.is_multiple_of(2) && first.height % 2 == 1;
            Ok(if may_be_stripped && is_missed { Self::Aisles } else { Self::Nothing })
        } else if first.height > 1 && runs.iter().all(is_like_first) {
            Ok(Self::Layers)
        } else if parts_walls && first.height > 2 && last.height > 2 {
            Err(several_mazes())
        } else if may_be_stripped {
            Ok(Self::Aisles)
        } else if runs.len() == 2 && contents.has_start() && contents.has_goal() {
            Ok(Self::Nothing)
        } else {
            Err(Error::input(
                "its blank lines part runs of rows that differ in size",
                "remove them from a flat maze, or make the layers of a 3D maze equal",
            ))
        }
    }
}

/// `stack` has the layers one below another.
pub(super) fn read(stack: Maze, contents: &Contents, budget: &mut Budget) -> Result<Parsed> {
    let layers = contents.runs.len() as u64;
    let right = stack.width() as i64 - 1;
    let height = contents.runs[0].height as i64;
    let mut layer =
        |z: i64| stack.aisles.crop([[0, z * height], [right, (z + 1) * height - 1]], budget);
    let first = layer(0)?;
    let second = layer(1)?;
    let [_, east, _, west] = outline::openings(&first);
    let [_, _, south, _] = outline::openings(&second);
    if layers == 2 && contents.is_binary() && east + south <= 1 && west > 1 {
        return Ok(Parsed::with_custom(
            from_wall_tables(&first, &second, budget)?,
            UsualEnds::Corners,
        ));
    }
    // Each would be open to the next nearly everywhere.
    let are_of_cells = outline::is_of_cells(&first) && outline::is_of_cells(&second);
    let doors: usize = outline::openings(&first).iter().sum();
    let is_open_on_top = 4 * first.count() > stack.width() * height as u64;
    let has_own_doors =
        (2..=4).contains(&doors) && is_open_on_top && first.width.min(first.height) >= 5;
    // Separate mazes would each have both ends.
    let is_climbed = stack.start.is_some_and(|[_, from]| {
        !stack.goals.is_empty() && stack.goals.iter().all(|[_, to]| to / height != from / height)
    });
    if (are_of_cells && !is_climbed) || (has_own_doors && stack.ends().next().is_none()) {
        return Err(several_mazes());
    }
    Ok(Parsed { layers, ..Parsed::flat(stack) })
}

/// Two tables of 0 and 1 may instead hold each cell's east wall, and then each cell's south wall.
fn from_wall_tables(east: &Grid, south: &Grid, budget: &mut Budget) -> Result<Maze> {
    let mut aisles = unwalled([east.width as u64, east.height as u64], budget)?;
    for [x, y] in (0..east.height as i64).flat_map(|y| (0..east.width as i64).map(move |x| [x, y]))
    {
        aisles.set([2 * x + 2, 2 * y + 1], east.get([x, y]));
        aisles.set([2 * x + 1, 2 * y + 2], south.get([x, y]));
        aisles.set([2 * x + 1, 0], false);
        aisles.set([0, 2 * y + 1], false);
    }
    Ok(Maze::unmarked(aisles))
}

/// The 3D maze whose layers lie one below another in `stack`, from z = 0.
pub(in crate::format) fn unstack(
    stack: &Maze,
    layers: u64,
    resources: &Resources,
) -> Result<Maze3> {
    let height = (stack.height() / layers) as i64;
    let lift = |[x, y]: Point| [x, y % height, y / height];
    let mut maze = Maze3::new_3d([stack.width(), height as u64, layers], resources)?;
    for position in stack.aisles.positions() {
        maze.set_aisle(lift(stack.aisles.point(position)), true)?;
    }
    maze.start = stack.start.map(lift);
    maze.goals = stack.goals.iter().copied().map(lift).collect();
    Ok(maze)
}
