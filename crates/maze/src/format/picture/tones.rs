//! Sorting pixels into dark, light, green and red.

use cellwright_base::Result;
use cellwright_base::internal::Budget;

use super::decode::{Picture, Rgb, Row};
use crate::Point;
use crate::grid::Grid;

/// More pixels of one colour than this are not spots, and are not listed.
const MAX_SPOT_PIXELS: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hue {
    Green,
    Red,
}

/// The hue of a pixel that has even a tinge of one, and whether it is strong enough for a mark.
fn tinge(pixel: Rgb) -> Option<(Hue, bool)> {
    let [r, g, b] = pixel.map(i16::from);
    if g > r.max(b) + 20 {
        Some((Hue::Green, g > r.max(b) + 50 && g >= 100))
    } else {
        let is_strong = r > g.max(b) + 80 && r >= 120;
        (r > g.max(b) + 30 && (g - b).abs() < 80).then_some((Hue::Red, is_strong))
    }
}

fn hue(pixel: Rgb) -> Option<Hue> {
    tinge(pixel).filter(|&(_, is_strong)| is_strong).map(|(hue, _)| hue)
}

/// Pixels counted by lightness.
type Histogram = [u64; 256];

/// The least level of the lighter of two groups, by Otsu's method, unless there is only one level.
fn split(histogram: &Histogram) -> Option<usize> {
    let moments = |levels: std::ops::Range<usize>| {
        levels.fold((0.0, 0.0), |(count, sum), level| {
            (count + histogram[level] as f64, sum + (level as u64 * histogram[level]) as f64)
        })
    };
    let scored = (1..256).filter_map(|level| {
        let ((dark, dark_sum), (light, light_sum)) = (moments(0..level), moments(level..256));
        let [low, high] = [dark_sum / dark, light_sum / light];
        (dark > 0.0 && light > 0.0)
            .then(|| (dark * light * (high - low).powi(2), low.midpoint(high)))
    });
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, middle)| middle as usize + 1)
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

    pub fn survey(picture: &Picture<'_>, notes: &mut Vec<String>) -> Result<Self> {
        let (mut all, mut tinged, mut strong) = ([0; 256], [[0; 256]; 2], [[0; 256]; 2]);
        match picture.two_colours()? {
            Some(colours) => {
                colours.into_iter().for_each(|it| all[usize::from(lightness(it))] += 1)
            }
            None => picture.rows(|_, row| {
                let Row::Pixels(pixels) = row else { return Ok(()) };
                for (&pixel, level) in pixels.iter().map(|it| (it, usize::from(lightness(*it)))) {
                    all[level] += 1;
                    if let Some((hue, is_strong)) = tinge(pixel) {
                        tinged[hue as usize][level] += 1;
                        strong[hue as usize][level] += u64::from(is_strong);
                    }
                }
                Ok(())
            })?,
        }
        // A hue is a tone if most dark or most light pixels have it, and they are too many to be marks.
        let (middle, total) = (split(&all).unwrap_or(0), all.iter().sum::<u64>());
        let is_mark = tinged.map(|tinged: Histogram| {
            [0..middle, middle..256].into_iter().all(|levels| {
                let count: u64 = tinged[levels.clone()].iter().sum();
                2 * count <= all[levels].iter().sum() || 10 * count < total
            })
        });
        for (marks, _) in strong.iter().zip(is_mark).filter(|&(_, is_mark)| is_mark) {
            all.iter_mut().zip(marks).for_each(|(count, marked)| *count -= marked);
        }
        let threshold = split(&all).unwrap_or_else(|| {
            notes.push("the picture has only one tone, so walls cannot be told from aisles".into());
            128
        });
        let is_listed = strong.map(|marks| marks.iter().sum::<u64>() <= MAX_SPOT_PIXELS);
        Ok(Self { threshold: threshold as u8, is_mark, is_listed })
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
