//! Pictures of mazes, at one pixel a block unless Cellwright drew them larger.

mod decode;
mod tones;

use cellwright_base::internal::Budget;
use cellwright_base::{Error, Result};
use decode::Picture;
use rustc_hash::FxHashSet;
use tones::{Blocks, Tones};

use super::label::Label;
use super::text::two_starts;
use super::{ReadOptions, Shade};
use crate::grid::Grid;
use crate::{Maze, Point};

pub(super) fn recognise(bytes: &[u8]) -> bool {
    decode::format_of(bytes).is_some()
}

pub(super) fn read(
    bytes: &[u8],
    options: &ReadOptions,
    budget: &mut Budget,
    notes: &mut Vec<String>,
) -> Result<Maze> {
    let format = decode::format_of(bytes);
    let format = format.ok_or_else(|| Error::input("this is not a picture", "save it as PNG"))?;
    let picture = Picture::open(bytes, format, budget)?;
    let text = picture.label.as_deref().filter(|_| options.walls.is_none()).unwrap_or_default();
    let (aisles, [starts, goals]) = match Label::parse(text, [picture.width, picture.height])? {
        Some(label) => {
            let blocks = Tones::own(label.is_marked).apply(&picture, label.scale, budget)?;
            let listed = [label.start.into_iter().collect(), label.goals];
            (blocks.light, if label.is_marked { blocks.marks } else { listed })
        }
        None => {
            guess(Tones::survey(&picture)?.apply(&picture, 1, budget)?, options, budget, notes)?
        }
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
    Blocks { light: mut aisles, marks }: Blocks,
    options: &ReadOptions,
    budget: &mut Budget,
    notes: &mut Vec<String>,
) -> Result<(Grid, [Vec<Point>; 2])> {
    let walls = options.walls.unwrap_or_else(|| {
        if !has_light_walls(&aisles) {
            return Shade::Dark;
        }
        notes.push("the walls were taken to be light (--walls dark overrules that)".into());
        Shade::Light
    });
    if walls == Shade::Light {
        for y in 0..aisles.height {
            aisles.set_row(y, aisles.row(y).to_vec().into_iter().map(|word| !word));
        }
        marks.iter().flatten().for_each(|&mark| aisles.set(mark, true));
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

/// A light edge is a margin if no dark touches it. It is the outer wall if the dark touches it
/// only here and there, at the doors, and yet fills much of the picture.
fn has_light_walls(light: &Grid) -> bool {
    let (right, bottom) = (light.width as i64 - 1, light.height as i64 - 1);
    let dark_share = |line: &mut dyn Iterator<Item = Point>| {
        let count = |(all, dark), at| (all + 1.0, dark + f64::from(!light.get(at)));
        let (all, dark): (f64, f64) = line.fold((0.0, 0.0), count);
        dark / all
    };
    let across = [0, bottom].map(|y| dark_share(&mut (0..=right).map(|x| [x, y])));
    let down = [0, right].map(|x| dark_share(&mut (0..=bottom).map(|y| [x, y])));
    let darkest_side = across.into_iter().chain(down).fold(0.0, f64::max);
    let area = (light.width * light.height) as u64;
    darkest_side > 0.0 && darkest_side < 0.25 && 4 * light.count() < 3 * area
}

/// The corners of the smallest rectangle round the blocks that are not set.
fn wall_bounds(aisles: &Grid) -> Option<[Point; 2]> {
    let mut columns = vec![0; aisles.stride - 1];
    let last_mask = !0 >> (aisles.width.wrapping_neg() % 64);
    let mut rows = None;
    for y in 0..aisles.height {
        let mut any = 0;
        for (index, (column, word)) in columns.iter_mut().zip(aisles.row(y)).enumerate() {
            let walls = if index + 2 == aisles.stride { !word & last_mask } else { !word };
            (*column, any) = (*column | walls, any | walls);
        }
        if any != 0 {
            rows = Some((rows.map_or(y, |(top, _)| top), y));
        }
    }
    let has_wall = |x: &usize| columns[x / 64] >> (x % 64) & 1 == 1;
    let (left, right) = ((0..aisles.width).find(has_wall)?, (0..aisles.width).rfind(has_wall)?);
    rows.map(|(top, bottom)| [[left as i64, top as i64], [right as i64, bottom as i64]])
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
