//! Writing a maze, with or without its solution.

use std::io::{self, Write};

use cellwright_base::internal::Budget;
use cellwright_base::{Error, Resources, Result};

use super::Format;
use super::label::{KEYWORD, Label};
use crate::grid::Grid;
use crate::{Maze, Route};

const WALL: [u8; 3] = [0x14, 0x18, 0x24];
const AISLE: [u8; 3] = [0xFF; 3];
/// Wall, what survives, what has filled, and the path. They differ in lightness as well as in hue,
/// so they stay apart under every kind of colour blindness, and in grey.
const SOLVED: [[u8; 3]; 4] = [WALL, AISLE, [0x93, 0xB4, 0xD8], [0xD5, 0x3E, 0x00]];
/// Wall, aisle, the start and the goals.
const MARKED: [[u8; 3]; 4] = [[0; 3], AISLE, [0x00, 0xC0, 0x00], [0xFF, 0x00, 0x00]];

/// A maze as it is to be written.
#[derive(Clone, Copy, Debug)]
pub struct Drawing<'a> {
    maze: &'a Maze,
    solution: Option<(&'a Maze, Option<&'a Route>)>,
    scale: u64,
}

impl<'a> Drawing<'a> {
    /// The maze alone, at one pixel a block.
    pub fn new(maze: &'a Maze) -> Self {
        Self { maze, solution: None, scale: 1 }
    }

    /// Adds what filling the maze left, and a path. PNG shows all three; the other formats hold
    /// the filled maze.
    #[must_use]
    pub fn with_solution(self, filled: &'a Maze, route: Option<&'a Route>) -> Self {
        Self { solution: Some((filled, route)), ..self }
    }

    /// Draws pictures at this many pixels a block.
    #[must_use]
    pub fn with_scale(self, scale: u64) -> Self {
        Self { scale, ..self }
    }

    fn pixels(&self) -> [u64; 2] {
        [self.maze.width(), self.maze.height()].map(|side| side.saturating_mul(self.scale))
    }

    /// Fails if the drawing cannot be written in this format.
    pub fn check(&self, format: Format) -> Result<()> {
        let [width, height] = self.pixels();
        if format != Format::Text && Grid::check_size(width, height).is_err() {
            return Err(Error::input(
                format!("at {} pixels a block the picture would be {width}x{height}", self.scale),
                "give a --scale from 1 up that keeps it within the limits for a maze",
            ));
        }
        let size = |maze: &Maze| (maze.width(), maze.height());
        if let Some((filled, route)) = self.solution
            && (size(filled) != size(self.maze)
                || route.is_some_and(|route| route.points().any(|at| !filled.is_aisle(at))))
        {
            return Err(Error::input("the solution is not this maze's", "solve it again"));
        }
        Ok(())
    }

    /// Writes the drawing, and adds to `warnings` what the format loses.
    pub fn write(
        &self,
        format: Format,
        out: &mut dyn Write,
        resources: &Resources,
        warnings: &mut Vec<String>,
    ) -> Result<()> {
        self.check(format)?;
        let shown = self.solution.map_or(self.maze, |(filled, _)| filled);
        let is_marked = format == Format::Png && self.solution.is_none();
        if (is_marked || format == Format::Text)
            && shown.goals.iter().any(|&it| Some(it) == shown.start)
        {
            warnings.push("a goal is on the start, and only the start is marked there".into());
        }
        let mut label = Label {
            size: [shown.width(), shown.height()],
            scale: self.scale,
            is_marked,
            ..Label::default()
        };
        if !is_marked {
            (label.start, label.goals) = (shown.start, shown.goals.clone());
        }
        let written = match format {
            Format::Text => write_text(shown, out),
            Format::Pbm => self.write_pbm(shown, &label, out),
            Format::Png => {
                let mut budget = Budget::new(resources);
                budget.take(2 * shown.aisles.bytes(), "the picture")?;
                let mut special = shown.aisles.blank(&mut budget)?;
                match self.solution {
                    Some((_, route)) => route
                        .into_iter()
                        .flat_map(Route::points)
                        .for_each(|at| special.set(at, true)),
                    None => shown.ends().for_each(|at| special.set(at, true)),
                }
                self.write_png(shown, &special, &label, out)
            }
        };
        written.map_err(|cause| Error::io("write", &cause))
    }

    fn write_pbm(&self, shown: &Maze, label: &Label, out: &mut dyn Write) -> io::Result<()> {
        let [width, height] = self.pixels();
        write!(out, "P4\n# {KEYWORD} {label}\n{width} {height}\n")?;
        self.write_rows(1, out, |y| shown.aisles.row(y).iter().map(|aisles| [!aisles, 0]).collect())
    }

    /// `special` has the blocks of the path or, without a solution, the start and goals.
    fn write_png(
        &self,
        shown: &Maze,
        special: &Grid,
        label: &Label,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let [width, height] = self.pixels();
        let is_plain = self.solution.is_none() && shown.ends().next().is_none();
        let (bits, depth) =
            if is_plain { (1, png::BitDepth::One) } else { (2, png::BitDepth::Two) };
        let palette = if self.solution.is_some() { &SOLVED } else { &MARKED };
        let mut encoder = png::Encoder::new(out, width as u32, height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(depth);
        encoder.set_palette(palette[..1 << bits].as_flattened());
        // A maze is close to noise, so harder compression costs much and gains little.
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_filter(if self.scale > 1 { png::Filter::Up } else { png::Filter::NoFilter });
        encoder.add_text_chunk(KEYWORD.into(), label.to_string())?;
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(1 << 16)?;
        self.write_rows(bits, &mut stream, |y| {
            let rows = self.maze.aisles.row(y).iter().zip(shown.aisles.row(y)).zip(special.row(y));
            let colour = |((before, after), special): ((&u64, &u64), &u64)| {
                [*after, before & !after | special]
            };
            let mut row: Vec<[u64; 2]> = rows.map(colour).collect();
            if let Some([x, _]) = shown.start.filter(|at| label.is_marked && at[1] == y as i64) {
                row[x as usize / 64][0] &= !(1 << (x % 64));
            }
            row
        })?;
        stream.finish()?;
        Ok(writer.finish()?)
    }

    /// Packs rows of 1 or 2 bits a pixel. `colours` gives a row's low and high bits, word by word.
    fn write_rows(
        &self,
        bits: usize,
        out: &mut dyn Write,
        colours: impl Fn(usize) -> Vec<[u64; 2]>,
    ) -> io::Result<()> {
        let (width, scale) = (self.pixels()[0] as usize, self.scale as usize);
        let mut bytes = Vec::new();
        for y in 0..self.maze.aisles.height {
            let mut row = colours(y);
            if scale > 1 {
                row = stretch(&row, width, scale);
            }
            bytes.clear();
            for [low, high] in row.into_iter().map(|word| word.map(u64::reverse_bits)) {
                match bits {
                    1 => bytes.extend(low.to_be_bytes()),
                    _ => bytes.extend((space_out(low) | space_out(high) << 1).to_be_bytes()),
                }
            }
            bytes.truncate((width * bits).div_ceil(8));
            (0..scale).try_for_each(|_| out.write_all(&bytes))?;
        }
        Ok(())
    }
}

fn stretch(row: &[[u64; 2]], width: usize, scale: usize) -> Vec<[u64; 2]> {
    let mut wide = vec![[0; 2]; width.div_ceil(64)];
    for (pixel, block) in (0..width).map(|pixel| (pixel, pixel / scale)) {
        for (to, from) in wide[pixel / 64].iter_mut().zip(row[block / 64]) {
            *to |= (from >> (block % 64) & 1) << (pixel % 64);
        }
    }
    wide
}

/// Moves bit n to bit 2n.
fn space_out(word: u64) -> u128 {
    let spread = |bits: u128, shift: u32| (bits | bits << shift) & (u128::MAX / ((1 << shift) + 1));
    [32, 16, 8, 4, 2, 1].into_iter().fold(word.into(), spread)
}

fn write_text(maze: &Maze, out: &mut dyn Write) -> io::Result<()> {
    let goals = maze.goals.iter().map(|&goal| (goal, b'G'));
    let mut marks: Vec<_> = goals.chain(maze.start.map(|start| (start, b'S'))).collect();
    marks.sort_by_key(|&([_, y], _)| y);
    let mut marks = marks.into_iter().peekable();
    let mut line = vec![b'\n'; maze.aisles.width + 1];
    for y in 0..maze.aisles.height {
        for (blocks, word) in line[..maze.aisles.width].chunks_mut(64).zip(maze.aisles.row(y)) {
            for (bit, block) in blocks.iter_mut().enumerate() {
                *block = if word >> bit & 1 == 1 { b'.' } else { b'#' };
            }
        }
        while let Some(([x, _], mark)) = marks.next_if(|(at, _)| at[1] == y as i64) {
            line[x as usize] = mark;
        }
        out.write_all(&line)?;
    }
    Ok(())
}
