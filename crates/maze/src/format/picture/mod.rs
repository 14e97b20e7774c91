//! Pictures of mazes.

mod decode;
mod frame;
mod mask;
mod occupancy;
mod own;
mod part;
mod pnm;
mod polarity;
mod profile;
mod reading;
mod recovery;
mod ruling;
mod spots;
mod tones;

use std::fmt;

use cellwright_base::{Budget, Diagnostic, Error, Resources, Result, Setting};
pub(super) use decode::{Picture, Rgb, format_of};
use frame::wall_bounds;
use image::ImageFormat;
pub use mask::Mask;
pub(super) use occupancy::Thresholds;
use reading::Reading;
use tones::Tones;

use super::ReadOptions;
use super::label::Label;
use super::marks::mark_start;
use crate::grid::Grid;
use crate::{Maze, Point};

/// For x and y: the pixels at which blocks begin, and the one at which the last ends.
type Edges = [Vec<usize>; 2];

/// The picture that a maze was read from, and where its blocks lie in it.
#[derive(Clone, PartialEq, Eq)]
pub struct Backdrop {
    file: Vec<u8>,
    pixels: [u64; 2],
    pub(super) edges: Edges,
}

impl fmt::Debug for Backdrop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Backdrop").field("blocks", &self.blocks()).finish_non_exhaustive()
    }
}

impl Backdrop {
    /// Makes a backdrop again from what [`parts`](Self::parts) gave.
    pub fn from_parts(file: Vec<u8>, edges: Edges, resources: &Resources) -> Result<Self> {
        let picture = Picture::expect(&file, &mut Budget::new(resources))?;
        let pixels = [picture.width, picture.height];
        let fits = |axis: usize| {
            let edges = &edges[axis];
            edges.len() > 1 && edges.is_sorted() && edges[edges.len() - 1] as u64 <= pixels[axis]
        };
        if !fits(0) || !fits(1) {
            return Err(Error::input("the blocks do not lie in the picture", "open it again"));
        }
        drop(picture);
        Ok(Self { file, pixels, edges })
    }

    /// The picture's file and, for x and y, the pixels at which blocks begin and the last one ends.
    pub fn parts(&self) -> (&[u8], &Edges) {
        (&self.file, &self.edges)
    }

    /// The picture's width and height.
    pub fn pixels(&self) -> [u64; 2] {
        self.pixels
    }

    /// The block that a pixel shows. A pixel of the margin shows none.
    pub fn block_at(&self, pixel: Point) -> Option<Point> {
        let along = |axis: usize| {
            let edges = &self.edges[axis];
            let passed = edges.partition_point(|&edge| edge as i64 <= pixel[axis]);
            (1..edges.len()).contains(&passed).then(|| passed as i64 - 1)
        };
        Some([along(0)?, along(1)?])
    }

    /// The top left and the bottom right pixel of a block, if the maze has that block.
    pub fn pixels_of(&self, [x, y]: Point) -> Option<[Point; 2]> {
        let edge = |axis: usize, block: i64| {
            self.edges[axis].get(usize::try_from(block).ok()?).map(|&edge| edge as i64)
        };
        Some([[edge(0, x)?, edge(1, y)?], [edge(0, x + 1)? - 1, edge(1, y + 1)? - 1]])
    }

    pub(super) fn blocks(&self) -> [u64; 2] {
        self.edges.each_ref().map(|edges| edges.len() as u64 - 1)
    }

    pub(super) fn open(&self, budget: &mut Budget) -> Result<Picture<'_>> {
        Picture::expect(&self.file, budget)
    }
}

/// The pixel that stands for a block.
pub(super) fn middle(from: usize, to: usize) -> usize {
    (from + to - 1) / 2
}

/// A picture's aisles, starts and goals.
struct Found {
    aisles: Grid,
    ends: [Vec<Point>; 2],
    edges: Edges,
}

pub(super) fn read(
    bytes: &[u8],
    format: ImageFormat,
    options: &ReadOptions,
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<(Maze, Option<Backdrop>)> {
    let mut picture = Picture::open(bytes, format, budget)?;
    let is_overruled = options.walls.is_some() || options.grid.is_some();
    // A map is usually a PGM, and has no ends of its own.
    let is_like_map = format == ImageFormat::Pnm || options.start.is_some();
    if !is_overruled && occupancy::is_saved_map(&mut picture, is_like_map)? {
        let aisles = Thresholds::SAVED.apply(picture, options, budget, diagnostics)?;
        return Ok((Maze::unmarked(aisles), None));
    }
    let text = picture.label.as_deref().filter(|_| !is_overruled).unwrap_or_default();
    let own = match Label::parse(text, [picture.width, picture.height])? {
        Some(label) => own::read(&picture, label, options, budget, diagnostics)?,
        None => None,
    };
    let Found { aisles, ends: [starts, goals], edges } =
        own.map_or_else(|| guess(&picture, options, budget, diagnostics), Ok)?;
    let mut maze = Maze::unmarked(aisles);
    for start in starts {
        mark_start(&mut maze, start, options)?;
    }
    maze.set_start(maze.start)?;
    maze.set_goals(if options.goals.is_empty() { &goals } else { &[] })?;

    // An overlay has 24 bits a pixel, which is too many for a vast picture.
    let is_kept = [maze.width(), maze.height()] != [picture.width, picture.height]
        && picture.width * picture.height <= decode::MAX_PIXELS
        && budget.take(bytes.len() as u64, "").is_ok();
    Ok((
        maze,
        is_kept.then(|| Backdrop {
            file: bytes.into(),
            pixels: [picture.width, picture.height],
            edges,
        }),
    ))
}

/// Tests the pixels at these columns and rows, which are in order.
fn sample(
    picture: &Picture<'_>,
    [columns, rows]: &[Vec<usize>; 2],
    is_aisle: impl Fn(Rgb) -> bool,
    budget: &mut Budget,
) -> Result<Grid> {
    let mut aisles = Grid::new(columns.len() as u64, rows.len() as u64, budget)?;
    picture.rows(|line, row| {
        if let Ok(y) = rows.binary_search(&line) {
            let word = |columns: &[usize]| {
                columns.iter().rfold(0, |word, &x| word << 1 | u64::from(is_aisle(row.pixel(x))))
            };
            aisles.set_row(y, columns.chunks(64).map(word));
        }
        Ok(())
    })?;
    Ok(aisles)
}

/// Reads someone else's picture.
fn guess(
    picture: &Picture<'_>,
    options: &ReadOptions,
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Found> {
    let tones = match Tones::survey(picture, !options.no_marks, diagnostics)? {
        Some(tones) => tones,
        None if options.walls.is_some() => Tones::halves(),
        None => {
            return Err(Error::input(
                "laid over white the picture has only one tone, so walls cannot be told from aisles",
                "save it with dark walls on a light ground",
            ));
        }
    };
    let mut blocks = tones.apply(picture, 1, budget)?;
    let marks = std::mem::take(&mut blocks.marks);
    let has_ends = options.start.is_some() || marks.iter().any(|marks| !marks.is_empty());
    let (pixels, reading) = polarity::settle(blocks, has_ends, options, budget, diagnostics)?;
    let (aisles, edges) = match reading {
        Some(reading) => {
            let is_as_drawn = options.keep_margin || options.grid.is_some();
            let reading = if is_as_drawn { reading } else { reading.without_padding(budget)? };
            diagnostics.push(reading.describe());
            let Reading { aisles, edges, .. } =
                if options.keep_margin { reading.with_margin(&pixels, budget)? } else { reading };
            (aisles, edges)
        }
        None => pixel_by_pixel(pixels, options, budget, diagnostics)?,
    };
    Ok(Found { ends: spots_of(&marks, &aisles, &edges, diagnostics), aisles, edges })
}

/// The blocks under the green spots and the red ones, given their pixels.
fn spots_of(
    marks: &[Vec<Point>; 2],
    aisles: &Grid,
    edges: &Edges,
    diagnostics: &mut Vec<Diagnostic>,
) -> [Vec<Point>; 2] {
    let mut ends = [Vec::new(), Vec::new()];
    for ((ends, pixels), colour) in ends.iter_mut().zip(marks).zip(["green", "red"]) {
        match spots::blocks(pixels, edges) {
            Some(blocks) => {
                ends.extend(blocks.into_iter().map(|at| aisle_near(aisles, at).unwrap_or(at)))
            }
            None => {
                let problem =
                    format!("the {colour} line was taken for a drawn path, not for wall or a spot");
                diagnostics.push(Diagnostic::guess(problem).overruled_by(Setting::NoMarks));
            }
        }
    }
    ends
}

/// The nearest aisle within two blocks each way.
fn aisle_near(aisles: &Grid, [x, y]: Point) -> Option<Point> {
    let near = (-2..=2).flat_map(|dy| (-2..=2).map(move |dx| [x + dx, y + dy]));
    near.filter(|&at| aisles.get(at)).min_by_key(|at| (at[0] - x).abs() + (at[1] - y).abs())
}

fn pixel_by_pixel(
    pixels: Grid,
    options: &ReadOptions,
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<(Grid, Edges)> {
    let repeats = || (1..pixels.height).filter(|&y| pixels.row(y) == pixels.row(y - 1)).count();
    if options.grid.is_none() && 2 * repeats() > pixels.height.max(40) {
        let problem = "no regular grid was found, so each pixel is one block";
        diagnostics.push(Diagnostic::guess(problem).overruled_by(Setting::Grid));
    }
    let whole = [[0, 0], [pixels.width as i64 - 1, pixels.height as i64 - 1]];
    let bounds @ [min, max] =
        wall_bounds(&pixels).filter(|_| !options.keep_margin).unwrap_or(whole);
    let edges = [0, 1].map(|axis| (min[axis] as usize..max[axis] as usize + 2).collect());
    if bounds == whole {
        return Ok((pixels, edges));
    }
    let problem = format!("a margin was cropped, so block 0,0 is pixel {},{}", min[0], min[1]);
    diagnostics.push(Diagnostic::guess(problem).overruled_by(Setting::KeepMargin));
    Ok((pixels.crop(bounds, budget)?, edges))
}
