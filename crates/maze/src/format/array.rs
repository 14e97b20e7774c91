//! A flat maze as a NumPy array, indexed `[y, x]`: a grid of numbers, or a picture's greys.

use std::io::{self, Write};

use cellwright_base::{Budget, Diagnostic, Error, Result, npy};
use image::ImageFormat;

use super::marks::mark_start;
use super::{ReadOptions, Shade, inverted, picture, text};
use crate::Maze;
use crate::grid::Grid;

fn indices(array: &npy::Array<'_, 2>) -> impl Iterator<Item = [usize; 2]> {
    let [height, width] = array.shape.map(|side| side as usize);
    (0..height).flat_map(move |y| (0..width).map(move |x| [y, x]))
}

pub(super) fn read(
    bytes: &[u8],
    options: &ReadOptions,
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Maze> {
    let array =
        npy::Array::<2>::read(bytes, "save one with two, indexed [y, x], or three for a 3D maze")?;
    let [height, width] = array.shape;
    let mut maze = Maze::unmarked(Grid::new(width, height, budget)?);
    let are_ones_open = inverted::stated(options).unwrap_or(false);
    for [y, x] in indices(&array) {
        let block = [x as i64, y as i64];
        match array.get([y, x]) {
            value @ (0.0 | 1.0) if (value == 0.0) == are_ones_open => continue,
            0.0 | 1.0 => {}
            2.0 => mark_start(&mut maze, block, options)?,
            3.0 => budget.push(&mut maze.goals, block, "its goals")?,
            _ if is_picture(&array) => return read_picture(&array, options, budget, diagnostics),
            value => {
                let problem = format!("the value at [{y}, {x}] is {value}, which is not a block");
                return Err(Error::input(
                    problem,
                    "use 1 for wall, 0 for aisle, 2 for the start and 3 for a goal",
                ));
            }
        }
        maze.aisles.set(block, true);
    }
    inverted::settle(&mut maze, options, budget, diagnostics)?;
    Ok(maze)
}

/// Whether the numbers are greys, from 0 for black to 255 for white.
fn is_picture(array: &npy::Array<'_, 2>) -> bool {
    let values = || indices(array).map(|index| array.get(index));
    values().all(|value| (0.0..=255.0).contains(&value)) && values().any(|value| value >= 128.0)
}

fn read_picture(
    array: &npy::Array<'_, 2>,
    options: &ReadOptions,
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Maze> {
    let [height, width] = array.shape;
    budget.take(width * height, "reading it")?;
    let mut file = format!("P5 {width} {height} 255\n").into_bytes();
    file.extend(indices(array).map(|index| array.get(index) as u8));
    let walls = options.walls.or(options.ones_open.then_some(Shade::Dark));
    let options = ReadOptions { walls, ..options.clone() };
    picture::read(&file, ImageFormat::Pnm, &options, budget, diagnostics).map(|(maze, _)| maze)
}

pub(super) fn write(maze: &Maze, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(&npy::byte_header(&[maze.height(), maze.width()]))?;
    text::each_row(maze, [1, 0, 2, 3], |row| out.write_all(row))
}
