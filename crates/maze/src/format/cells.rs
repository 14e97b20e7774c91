//! What the formats of cells with thin walls share. W x H cells are (2W + 1) x (2H + 1) blocks.

use cellwright_base::{Budget, Error, Result};

use crate::grid::Grid;
use crate::{Maze, Point};

/// From a cell's block to its walls: north, east, south and west.
pub(super) const SIDES: [Point; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];

/// A cell as a file lists it.
pub(super) struct Listed {
    /// From 0, with y as the file counts it.
    pub at: [u64; 2],
    /// In the order of `SIDES`.
    pub walls: [bool; 4],
    pub line: usize,
}

/// Where a format's mazes begin and end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum UsualEnds {
    Micromouse,
    Pyamaze,
    /// From the top left cell to the bottom right, in a maze with no doors.
    Corners,
}

impl UsualEnds {
    /// Gives a maze those ends that neither its marks nor its doors give.
    pub fn complete(self, maze: &mut Maze) {
        if self == Self::Corners && !maze.doors().is_empty() {
            return;
        }
        let (start, goals) = maze.ends_with_doors();
        let [right, bottom] = [maze.width(), maze.height()].map(|side| side as i64 - 2);
        let middles = |last: i64| (last / 2..=last / 2 + 2).filter(|place| place % 2 == 1);
        let centre = middles(bottom).flat_map(|y| middles(right).map(move |x| [x, y]));
        let (usual_start, usual_goals) = match self {
            Self::Micromouse => ([1, bottom], centre.collect()),
            Self::Pyamaze => ([right, bottom], vec![[1, 1]]),
            Self::Corners => ([1, 1], vec![[right, bottom]]),
        };
        // An end that is marked in the other's usual corner shows that the custom is not this one.
        let is_taken =
            |corner: Point| self == Self::Corners && maze.ends().any(|end| end == corner);
        let needs_goals = goals.is_empty() && !is_taken(usual_goals[0]);
        if start.is_none() && !is_taken(usual_start) {
            maze.start = Some(usual_start);
        }
        if needs_goals {
            maze.goals = usual_goals;
        }
    }
}

pub(super) fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The characters of a line of a drawing, each with its column.
pub(super) fn columns(line: &str) -> impl Iterator<Item = (usize, char)> {
    line.chars().scan(0, |next, c| {
        let column = *next;
        *next = if c == '\t' { column / 8 * 8 + 8 } else { column + 1 };
        Some((column, c))
    })
}

/// The block that a character falls in, along an axis whose posts are `pitch` characters apart.
pub(super) fn block(offset: usize, pitch: usize) -> i64 {
    (offset / pitch + offset.div_ceil(pitch)) as i64
}

/// Cells with posts between them, and no walls yet.
pub(super) fn unwalled(cells: [u64; 2], budget: &mut Budget) -> Result<Grid> {
    let [width, height] = cells.map(|side| side.saturating_mul(2).saturating_add(1));
    let mut grid = Grid::new(width, height, budget)?;
    for y in 0..grid.height {
        grid.set_row(y, std::iter::repeat(if y % 2 == 0 { !0 / 3 * 2 } else { !0 }));
    }
    Ok(grid)
}

/// A wall stands if either cell says so. `name` shows a cell as the file would.
pub(super) fn assemble(
    mut cells: Vec<Listed>,
    is_y_up: bool,
    name: fn([u64; 2]) -> String,
    budget: &mut Budget,
) -> Result<Maze> {
    cells.sort_by_key(|cell| cell.at);
    if let Some([first, second]) =
        cells.array_windows().find(|[a, b]| a.at == b.at && a.walls != b.walls)
    {
        let problem = format!("the cell {} has other walls on line {}", name(first.at), first.line);
        return Err(Error::input(problem, "remove one of the two lines").at_line(second.line));
    }
    cells.dedup_by_key(|cell| cell.at);
    let [width, height] =
        [0, 1].map(|axis| cells.iter().map(|cell| cell.at[axis] + 1).max().unwrap_or(1));
    let mut expected = (0..width).flat_map(|x| (0..height).map(move |y| [x, y]));
    let mut listed = cells.iter().map(|cell| cell.at);
    if let Some(missing) = expected.find(|&at| listed.next() != Some(at)) {
        return Err(Error::input(
            format!("the cell {} is missing from {width}x{height} cells", name(missing)),
            "give every cell a line, or get the whole file",
        ));
    }
    let mut grid = unwalled([width, height], budget)?;
    for Listed { at: [x, y], walls, .. } in cells {
        let [x, y] =
            [x, if is_y_up { height - 1 - y } else { y }].map(|place| 2 * place as i64 + 1);
        for ([dx, dy], _) in SIDES.iter().zip(walls).filter(|(_, stands)| *stands) {
            grid.set([x + dx, y + dy], false);
        }
    }
    Ok(Maze::unmarked(grid))
}

/// The cells across and down, unless the maze is not made of cells.
pub(super) fn count(maze: &Maze) -> Result<[u64; 2]> {
    let width = maze.width();
    let height = maze.height();
    let misfit = |y: usize| {
        let faults =
            maze.aisles.row(y).iter().map(|word| {
                if y.is_multiple_of(2) { word & (!0 / 3) } else { !word & (!0 / 3 * 2) }
            });
        let (index, word) = faults.enumerate().find(|(_, word)| *word != 0)?;
        Some([64 * index + word.trailing_zeros() as usize, y])
            .filter(|&[x, _]| x < maze.aisles.width)
    };
    let reason = if width % 2 == 0 || height % 2 == 0 || width.min(height) < 3 {
        format!("those make odd sides from 3 up, not {width}x{height}")
    } else if let Some([x, y]) = (0..maze.aisles.height).find_map(misfit) {
        format!(
            "block {x},{y} would be {}",
            if y % 2 == 0 { "a post, but is aisle" } else { "a cell, but is wall" }
        )
    } else {
        return Ok([width / 2, height / 2]);
    };
    Err(Error::input(
        format!("this format holds cells with thin walls: {reason}"),
        "write .maz, .csv, .map or a picture",
    ))
}
