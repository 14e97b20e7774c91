//! A table with four bits for each cell, one for each side.
//!
//! Programs disagree on which bit is which side, and on whether a set bit is a wall or a way
//! through. The table itself tells: neighbours agree about the wall between them, and the border
//! is closed. In the row `13 5 7`, only bit 2 of each cell equals bit 8 of the next, while 13 has
//! bit 8 and 7 has bit 2. So 2 is the right wall and 8 the left.

use cellwright_base::{Budget, Error, Result};

use super::cells::{SIDES, UsualEnds, unwalled};
use crate::{Maze, Point};

// The usual bits, which are also those of sides that have names.
pub(super) const NORTH: u8 = 1;
pub(super) const EAST: u8 = 2;
pub(super) const SOUTH: u8 = 4;
pub(super) const WEST: u8 = 8;

pub(super) struct Table {
    pub width: usize,
    /// Line by line, as the file has them.
    pub cells: Vec<u8>,
}

/// What the bits of a table mean.
#[derive(Clone, Copy)]
pub(super) struct Code {
    /// Towards the line before, the next cell, the next line and the cell before.
    bits: [u8; 4],
    /// Whether a set bit is a way through.
    is_open: bool,
}

/// How the lines of a table lie in the maze.
#[derive(Clone, Copy, Default)]
pub(super) struct Turn {
    /// Whether each line is a column.
    pub has_columns: bool,
    /// Whether y runs upward.
    is_upward: bool,
}

impl Code {
    /// The turn that puts north at the top, if 1 is north and 4 is south.
    pub fn turn(self) -> Turn {
        let [_, along, across, _] = self.bits;
        let has_columns = along == NORTH || along == SOUTH;
        let is_usual =
            (0..2).all(|side| [5, 10].contains(&(self.bits[side] | self.bits[side + 2])));
        let is_upward = if has_columns { along == NORTH } else { across == NORTH };
        if is_usual { Turn { has_columns, is_upward } } else { Turn::default() }
    }
}

impl Table {
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// The one meaning of the bits that makes this a maze, if there is one.
    pub fn code(&self) -> Result<Code> {
        let width = self.width;
        let height = self.height();
        // How often each number is followed by each other, in a line and from line to line.
        let mut pairs = [[[0; 16]; 16]; 2];
        let mut borders = [[0; 16]; 4];
        for (index, &cell) in self.cells.iter().enumerate() {
            let x = index % width;
            let y = index / width;
            let cell = usize::from(cell);
            let is_on = [y == 0, x + 1 == width, y + 1 == height, x == 0];
            for side in (0..4).filter(|&side| is_on[side]) {
                borders[side][cell] += 1;
            }
            for (axis, step) in [1, width].into_iter().enumerate().filter(|it| !is_on[it.0 + 1]) {
                pairs[axis][cell][usize::from(self.cells[index + step])] += 1;
            }
        }
        let has = |number: usize, bit: u8| number as u8 & bit != 0;
        let quarrels = |Code { bits: [up, right, down, left], .. }: Code| -> usize {
            let count = |axis: usize, near: u8, far: u8| -> usize {
                let differ = (0..256).filter(|pair| has(pair / 16, near) != has(pair % 16, far));
                differ.map(|pair| pairs[axis][pair / 16][pair % 16]).sum()
            };
            count(0, right, left) + count(1, down, up)
        };
        let doors = |code: Code| -> usize {
            let open = (0..64).filter(|at| has(at % 16, code.bits[at / 16]) == code.is_open);
            open.map(|at| borders[at / 16][at % 16]).sum()
        };
        // A few numbers could agree by chance, so a small table must be perfect.
        let most_doors = if self.cells.len() < 9 { 0 } else { 2 + (width + height) / 5 };
        let best = codes().min_by_key(|&code| 4 * quarrels(code) + doors(code));
        best.filter(|&code| quarrels(code) <= self.cells.len() / 20 && doors(code) <= most_doors).ok_or_else(|| {
            Error::input(
                "its cells do not agree about the walls between them, or leave the border open",
                "get the whole file, or give each cell its walls as north 1, east 2, south 4 and west 8",
            )
        })
    }

    /// The block that lies so many blocks along the lines and across them.
    fn place(&self, turn: Turn, [along, across]: Point) -> Point {
        let [x, y] = if turn.has_columns { [across, along] } else { [along, across] };
        let down = if turn.has_columns { self.width } else { self.height() };
        [x, if turn.is_upward { 2 * down as i64 - y } else { y }]
    }

    /// The block of a cell, given its place in its line and then its line.
    pub fn block(&self, turn: Turn, cell: Point) -> Point {
        self.place(turn, cell.map(|place| 2 * place + 1))
    }

    /// A wall stands if either cell says so.
    pub fn maze(&self, code: Code, turn: Turn, budget: &mut Budget) -> Result<Maze> {
        let mut size = [self.width as u64, self.height() as u64];
        size.rotate_left(usize::from(turn.has_columns));
        let mut aisles = unwalled(size, budget)?;
        for (index, cell) in self.cells.iter().enumerate() {
            let [x, y] = [index % self.width, index / self.width].map(|place| 2 * place as i64 + 1);
            for ([dx, dy], bit) in SIDES.into_iter().zip(code.bits) {
                if (cell & bit != 0) != code.is_open {
                    aisles.set(self.place(turn, [x + dx, y + dy]), false);
                }
            }
        }
        Ok(Maze::unmarked(aisles))
    }
}

/// Every meaning that the bits could have, with the usual one first.
fn codes() -> impl Iterator<Item = Code> {
    let orders =
        (0..256).map(|digits| [0, 1, 2, 3].map(|side| 1 << (((digits >> (2 * side)) + side) % 4)));
    let orders = orders.filter(|bits: &[u8; 4]| bits.iter().fold(0, |all, bit| all | bit) == 15);
    orders.flat_map(|bits| [false, true].map(|is_open| Code { bits, is_open }))
}

/// A contest's maze is square, and has a room of four cells in the middle.
pub(super) fn usual_ends(maze: &Maze) -> UsualEnds {
    let middle = maze.width() as i64 / 2;
    let is_room = SIDES.iter().all(|[dx, dy]| maze.is_aisle([middle + dx, middle + dy]));
    let is_contest = maze.width() == maze.height() && middle % 2 == 0 && middle >= 6 && is_room;
    if is_contest { UsualEnds::Micromouse } else { UsualEnds::Corners }
}
