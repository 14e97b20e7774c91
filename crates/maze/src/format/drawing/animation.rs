//! A GIF of a maze as it fills.
//!
//! Frames are paced by the blocks that fill, so the first iterations get one each, and a million
//! that creep along one corridor share a few.

use std::borrow::Cow;
use std::io::{self, Write};

use cellwright_base::{Budget, Control, Error, Resources, Result};

use super::{BLOCKED, Colours, Drawing, MARKED, SOLVED, colour_at, failure};
use crate::format::label::View;
use crate::{Filling, Maze};

pub(super) const MAX_PIXELS: u64 = 1 << 26;
/// Between the first frame and the last. A large picture gets fewer, to bound the time.
const MOST_STEPS: u64 = 58;
const PIXELS_IN_ALL: u64 = 1 << 29;

// The palette is `SOLVED`, then the last two of `BLOCKED` and of `MARKED`, then transparent.
const START: u8 = 6;
const GOAL: u8 = 7;
const UNCHANGED: u8 = 8;

struct Film<'a, W: Write> {
    encoder: gif::Encoder<W>,
    maze: &'a Maze,
    scale: usize,
    /// The colour of each block, as it was last drawn and as it is to be.
    drawn: Vec<u8>,
    next: Vec<u8>,
    pixels: Vec<u8>,
}

fn gif_failure(cause: gif::EncodingError) -> Error {
    match cause {
        gif::EncodingError::Io(cause) => failure(cause),
        other => failure(io::Error::other(other)),
    }
}

impl<W: Write> Film<'_, W> {
    /// `delay` is in hundredths of a second.
    fn push(&mut self, colours: &Colours<'_>, delay: u16) -> Result<()> {
        let width = self.maze.aisles.width;
        let scale = self.scale;
        let upper = match colours.view {
            View::Blocked => 2,
            View::Marked => 4,
            _ => 0,
        };
        for (y, blocks) in self.next.chunks_mut(width).enumerate() {
            let row = colours.row(y);
            for (x, block) in blocks.iter_mut().enumerate() {
                *block = [0, 1, 2 + upper, 3 + upper][usize::from(colour_at(&row, x))];
            }
        }
        let ends = self
            .maze
            .goals
            .iter()
            .map(|&goal| (goal, GOAL))
            .chain(self.maze.start.map(|start| (start, START)));
        for ([x, y], colour) in ends {
            self.next[y as usize * width + x as usize] = colour;
        }

        let rows = self.next.chunks(width).zip(self.drawn.chunks(width));
        for ((next, drawn), band) in rows.zip(self.pixels.chunks_mut(width * scale * scale)) {
            for ((next, drawn), pixels) in next.iter().zip(drawn).zip(band.chunks_mut(scale)) {
                pixels.fill(if next == drawn { UNCHANGED } else { *next });
            }
            for line in 1..scale {
                band.copy_within(..width * scale, line * width * scale);
            }
        }
        std::mem::swap(&mut self.drawn, &mut self.next);
        let frame = gif::Frame {
            width: (width * scale) as u16,
            height: (self.maze.aisles.height * scale) as u16,
            delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: Cow::Borrowed(&self.pixels),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(gif_failure)
    }
}

pub(super) fn write(
    drawing: &Drawing<'_>,
    scale: usize,
    out: &mut dyn Write,
    resources: &Resources,
) -> Result<()> {
    let maze = drawing.maze;
    let mut budget = Budget::new(resources);
    let [width, height] = drawing.size();
    let last = drawing.colours(&mut budget)?;
    let area = width * height * (scale * scale) as u64;
    let [drawn, next, pixels] = [width * height, width * height, area]
        .map(|count| budget.zeroed::<u8>(count, "the animation"));
    let palette = [&SOLVED[..], &BLOCKED[2..], &MARKED[2..], &[[0; 3]]].concat();
    let [wide, high] = [width, height].map(|side| side as u16 * scale as u16);
    let encoder =
        gif::Encoder::new(out, wide, high, palette.as_flattened()).map_err(gif_failure)?;
    let mut film = Film { encoder, maze, scale, drawn: drawn?, next: next?, pixels: pixels? };
    film.drawn.fill(UNCHANGED);

    if let Some((filled, _)) = drawing.solution {
        film.encoder.set_repeat(gif::Repeat::Infinite).map_err(gif_failure)?;
        let mut filling = Filling::new(maze, drawing.rules, resources)?;
        let count = Control::new();
        let total = maze.aisle_count().saturating_sub(filled.aisle_count());
        let share = total.div_ceil((PIXELS_IN_ALL / area).min(MOST_STEPS));
        let mut colours = Colours {
            palette: &SOLVED,
            view: View::Plain,
            aisles: &maze.aisles,
            open: Cow::Owned(maze.aisles.copy(&mut budget)?),
            special: maze.aisles.blank(&mut budget)?,
        };
        film.push(&colours, 100)?;
        loop {
            let before = count.done();
            while count.done() < total.min(before + share) && filling.iterate(1, &count)? > 0 {}
            if count.done() == before {
                break;
            }
            colours.open.to_mut().words.copy_from_slice(&filling.maze().aisles.words);
            film.push(&colours, 10)?;
        }
    }
    film.push(&last, 300)?;
    film.encoder.into_inner().map(drop).map_err(gif_failure)
}
