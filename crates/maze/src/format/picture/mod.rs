//! Pictures of mazes, at one pixel a block unless Cellwright drew them larger.

mod decode;
mod frame;
mod tones;

use cellwright_base::Result;
use cellwright_base::internal::Budget;
use decode::Picture;
pub(super) use decode::format_of;
use frame::{Frame, has_light_walls, wall_bounds};
use image::ImageFormat;
use rustc_hash::FxHashSet;
use tones::{Blocks, Tones};

use super::label::Label;
use super::text::two_starts;
use super::{ReadOptions, Shade};
use crate::grid::Grid;
use crate::{Maze, Point};

pub(super) fn read(
    bytes: &[u8],
    format: ImageFormat,
    options: &ReadOptions,
    budget: &mut Budget,
    notes: &mut Vec<String>,
) -> Result<Maze> {
    let picture = Picture::open(bytes, format, budget)?;
    let text = picture.label.as_deref().filter(|_| options.walls.is_none()).unwrap_or_default();
    let (aisles, [starts, goals]) = match Label::parse(text, [picture.width, picture.height])? {
        Some(label) => {
            let blocks = Tones::own(label.is_marked).apply(&picture, label.scale, budget)?;
            let listed = [label.start.into_iter().collect(), label.goals];
            (blocks.light, if label.is_marked { blocks.marks } else { listed })
        }
        None => guess(
            Tones::survey(&picture, notes)?.apply(&picture, 1, budget)?,
            options,
            budget,
            notes,
        )?,
    };
    if let ([first, second, ..], None) = (&starts[..], options.start) {
        return Err(two_starts(*first, *second));
    }
    let mut maze = Maze::unmarked(aisles);
    maze.set_start(starts.first().copied().filter(|_| options.start.is_none()))?;
    maze.set_goals(if options.goals.is_empty() { &goals } else { &[] })?;
    Ok(maze)
}

/// The aisles, starts and goals of someone else's picture.
fn guess(
    Blocks { light, marks }: Blocks,
    options: &ReadOptions,
    budget: &mut Budget,
    notes: &mut Vec<String>,
) -> Result<(Grid, [Vec<Point>; 2])> {
    let mut aisles = match options.walls {
        Some(Shade::Dark) => light,
        Some(Shade::Light) => invert(&light, &marks, budget)?,
        None => guess_aisles(light, &marks, options.start.is_some(), budget, notes)?,
    };
    if 2 * (1..aisles.height).filter(|&y| aisles.row(y) == aisles.row(y - 1)).count()
        > aisles.height.max(40)
    {
        notes.push(
            "each pixel was read as one block, though the drawing seems larger than that".into(),
        );
    }

    let mut ends = [Vec::new(), Vec::new()];
    for ((ends, pixels), colour) in ends.iter_mut().zip(&marks).zip(["green", "red"]) {
        match spots(pixels) {
            Some(spots) => *ends = spots,
            None => notes.push(format!("the {colour} line was taken for a drawn path, not a mark")),
        }
    }

    if let Some([min, max]) = wall_bounds(&aisles).filter(|_| !options.keep_margin) {
        let [width, height] = [0, 1].map(|axis| (max[axis] - min[axis] + 1) as usize);
        if (width, height) != (aisles.width, aisles.height) {
            notes.push(format!(
                "a margin was cropped, so block 0,0 is pixel {},{} (--keep-margin overrules that)",
                min[0], min[1]
            ));
            aisles = crop(&aisles, min, [width, height], budget)?;
            // A mark in the margin stands for the block that it is next to.
            for end in ends.iter_mut().flatten() {
                *end = [0, 1].map(|axis| end[axis].clamp(min[axis], max[axis]) - min[axis]);
            }
        }
    }
    Ok((aisles, ends))
}

/// The aisles if the walls are light. Marks are aisle either way.
fn invert(light: &Grid, marks: &[Vec<Point>; 2], budget: &mut Budget) -> Result<Grid> {
    let mut inverted = light.blank(budget)?;
    (0..light.height).for_each(|y| inverted.set_row(y, light.row(y).iter().map(|word| !word)));
    marks.iter().flatten().for_each(|&mark| inverted.set(mark, true));
    Ok(inverted)
}

/// The light blocks or the dark ones, whichever make the better maze.
fn guess_aisles(
    light: Grid,
    marks: &[Vec<Point>; 2],
    is_start_given: bool,
    budget: &mut Budget,
    notes: &mut Vec<String>,
) -> Result<Grid> {
    let dark = Frame::of(&light);
    if dark.is_some_and(|frame| frame.is_whole && frame.has_doors()) {
        return Ok(light);
    }
    let inverted = invert(&light, marks, budget)?;
    let has_ends = is_start_given || marks.iter().any(|marks| !marks.is_empty());
    if has_light_walls(dark, Frame::of(&inverted), has_ends) {
        notes.push("the walls were taken to be light (--walls dark overrules that)".into());
        return Ok(inverted);
    }
    if !dark.is_some_and(|frame| frame.has_doors()) {
        notes.push("the walls were taken to be dark (--walls light overrules that)".into());
    }
    Ok(light)
}

fn crop(
    grid: &Grid,
    [left, top]: Point,
    [width, height]: [usize; 2],
    budget: &mut Budget,
) -> Result<Grid> {
    let mut cropped = Grid::new(width as u64, height as u64, budget)?;
    for y in 0..height {
        let first = grid.position([left, top + y as i64]);
        let pairs = grid.words[first / 64..].windows(2);
        let join = |pair: &[u64]| (u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (first % 64);
        cropped.set_row(y, pairs.map(|pair| join(pair) as u64));
    }
    Ok(cropped)
}

/// The middle of each patch of touching pixels, unless one of them is a line rather than a spot.
fn spots(pixels: &[Point]) -> Option<Vec<Point>> {
    let mut unvisited: FxHashSet<Point> = pixels.iter().copied().collect();
    let mut middles = Vec::new();
    for first in pixels {
        let mut patch: Vec<Point> = unvisited.take(first).into_iter().collect();
        let (mut min, mut max, mut done) = (*first, *first, 0);
        while let Some(&[x, y]) = patch.get(done) {
            (min, max) = ([min[0].min(x), min[1].min(y)], [max[0].max(x), max[1].max(y)]);
            patch.extend((0..9).filter_map(|n| unvisited.take(&[x + n % 3 - 1, y + n / 3 - 1])));
            done += 1;
        }
        let longest = (max[0] - min[0]).max(max[1] - min[1]) + 1;
        let off_centre =
            |at: &Point| [0, 1].map(|i| (2 * at[i] - min[i] - max[i]).pow(2)).iter().sum::<i64>();
        if let Some(middle) = patch.iter().copied().min_by_key(|at| (off_centre(at), at[1], at[0]))
        {
            if 2 * (patch.len() as i64) < longest * longest {
                return None;
            }
            middles.push(middle);
        }
    }
    Some(middles)
}
