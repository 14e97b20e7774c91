//! A flat maze as a NumPy array, indexed `[y, x]`, with the numbers of a grid of numbers.

use std::io::{self, Write};

use cellwright_base::{Budget, Error, Result, npy};

use super::{ReadOptions, text};
use crate::Maze;
use crate::grid::Grid;

pub(super) fn read(bytes: &[u8], options: &ReadOptions, budget: &mut Budget) -> Result<Maze> {
    let array =
        npy::Array::<2>::read(bytes, "save one with two, indexed [y, x], or three for a 3D maze")?;
    let [height, width] = array.shape;
    let mut maze = Maze::unmarked(Grid::new(width, height, budget)?);
    for [x, y] in (0..height as i64).flat_map(|y| (0..width as i64).map(move |x| [x, y])) {
        match array.get([y as usize, x as usize]) {
            // Image tools save a mask as 0 and 255.
            value @ (0.0 | 1.0 | 255.0) if (value == 0.0) == options.ones_open => continue,
            0.0 | 1.0 | 255.0 => {}
            2.0 => text::mark_start(&mut maze, [x, y], options)?,
            3.0 => budget.push(&mut maze.goals, [x, y], "its goals")?,
            value => {
                let problem = format!("the value at [{y}, {x}] is {value}, which is not a block");
                return Err(Error::input(
                    problem,
                    "use 1 for wall, 0 for aisle, 2 for the start and 3 for a goal",
                ));
            }
        }
        maze.aisles.set([x, y], true);
    }
    Ok(maze)
}

pub(super) fn write(maze: &Maze, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(&npy::byte_header(&[maze.height(), maze.width()]))?;
    text::each_row(maze, [1, 0, 2, 3], |row| out.write_all(row))
}
