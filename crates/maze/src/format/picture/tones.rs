//! Sorting pixels into dark, light, green and red.

use cellwright_base::Result;
use cellwright_base::internal::Budget;

use super::decode::{Picture, Rgb, Row};
use crate::Point;
use crate::grid::Grid;

/// Tones closer than this are one tone with noise on it.
const MIN_CONTRAST: u8 = 40;
/// More pixels of one colour than this are not spots, and are not listed.
const MAX_SPOT_PIXELS: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hue {
    Green,
    Red,
}

fn hue(pixel: Rgb) -> Option<Hue> {
    let [r, g, b] = pixel.map(i16::from);
    if g > r.max(b) + 50 {
        Some(Hue::Green)
    } else {
        (r > g.max(b) + 80 && (g - b).abs() < 80).then_some(Hue::Red)
    }
}

fn lightness(pixel: Rgb) -> u8 {
    let [r, g, b] = pixel.map(u32::from);
    ((77 * r + 150 * g + 29 * b) >> 8) as u8
}

/// How to tell the pixels of one picture apart.
pub(super) struct Tones {
    /// The least lightness that is light.
    threshold: u8,
    /// For green and red: whether it is drawn on the maze, rather than being one of its two tones.
    is_mark: [bool; 2],
    /// For green and red: whether to list where it is.
    is_listed: [bool; 2],
}

/// A picture as blocks.
pub(super) struct Blocks {
    /// Green and red marks count as light.
    pub light: Grid,
    /// The green blocks and the red ones, in reading order.
    pub marks: [Vec<Point>; 2],
}

impl Tones {
    /// For Cellwright's own pictures, in which only walls are nearly black.
    pub fn own(is_marked: bool) -> Self {
        Self { threshold: 64, is_mark: [true; 2], is_listed: [is_marked; 2] }
    }

    pub fn survey(picture: &Picture<'_>) -> Result<Self> {
        // For green, red and the rest: the count, and the least and greatest lightness.
        let mut groups = [(0u64, u8::MAX, u8::MIN); 3];
        let mut add = |group: usize, pixel: Rgb| {
            let ((count, least, most), level) = (groups[group], lightness(pixel));
            groups[group] = (count + 1, least.min(level), most.max(level));
        };
        match picture.two_colours()? {
            Some(colours) => colours.into_iter().for_each(|colour| add(2, colour)),
            None => picture.rows(|_, row| {
                let Row::Pixels(pixels) = row else { return Ok(()) };
                pixels.iter().for_each(|&pixel| add(hue(pixel).map_or(2, |it| it as usize), pixel));
                Ok(())
            })?,
        }
        let (_, mut least, mut most) = groups[2];
        let mut is_mark = [true; 2];
        // With only one other tone, plenty of green or red can only be the second.
        let commoner = usize::from(groups[1].0 > groups[0].0);
        let (count, darkest, lightest) = groups[commoner];
        if most.saturating_sub(least) < MIN_CONTRAST && count > 1 && 10 * count > groups[2].0 {
            (least, most, is_mark[commoner]) = (least.min(darkest), most.max(lightest), false);
        }
        let has_contrast = most.saturating_sub(least) >= MIN_CONTRAST;
        let threshold = if has_contrast { least.midpoint(most) + 1 } else { 128 };
        let is_listed = [0, 1].map(|group| groups[group].0 <= MAX_SPOT_PIXELS);
        Ok(Self { threshold, is_mark, is_listed })
    }

    /// Reads one pixel of each block, which is `scale` pixels square.
    pub fn apply(&self, picture: &Picture<'_>, scale: u64, budget: &mut Budget) -> Result<Blocks> {
        let mut light = Grid::new(picture.width / scale, picture.height / scale, budget)?;
        let (mut marks, scale, width) = ([Vec::new(), Vec::new()], scale as usize, light.width);
        let mut words = vec![0; width.div_ceil(64)];
        picture.rows(|line, row| {
            if line % scale != scale / 2 {
                return Ok(());
            }
            let y = line / scale;
            if let (Row::Bits(bytes, colours), 1) = (&row, scale) {
                let [zeros, ones] =
                    colours.map(|it| if lightness(it) >= self.threshold { !0 } else { 0 });
                let words = bytes.chunks(8).map(|chunk| {
                    let mut eight = [0; 8];
                    eight[..chunk.len()].copy_from_slice(chunk);
                    let bits = u64::from_be_bytes(eight).reverse_bits();
                    (bits & ones) | (!bits & zeros)
                });
                light.set_row(y, words);
                return Ok(());
            }
            words.fill(0);
            for x in 0..width {
                let at = x * scale + scale / 2;
                let pixel = match row {
                    Row::Bits(bytes, colours) => {
                        colours[usize::from(bytes[at / 8] >> (7 - at % 8) & 1)]
                    }
                    Row::Pixels(pixels) => pixels[at],
                };
                let mark = hue(pixel).map(|hue| hue as usize).filter(|&hue| self.is_mark[hue]);
                if let Some(hue) = mark.filter(|&hue| self.is_listed[hue]) {
                    budget.push(&mut marks[hue], [x as i64, y as i64], "its marks")?;
                }
                let is_light = mark.is_some() || lightness(pixel) >= self.threshold;
                words[x / 64] |= u64::from(is_light) << (x % 64);
            }
            light.set_row(y, words.iter().copied());
            Ok(())
        })?;
        Ok(Blocks { light, marks })
    }
}
