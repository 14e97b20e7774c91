//! PNG and PBM at a whole number of pixels a block, streamed from the maze's bits.

use std::io::{self, Write};

use super::Colours;
use crate::format::label::{KEYWORD, Label, View};
use crate::grid::Grid;

pub(super) fn write_pbm(aisles: &Grid, label: &Label, out: &mut dyn Write) -> io::Result<()> {
    let [width, height] = label.size.map(|side| side * label.scale);
    write!(out, "P4\n# {KEYWORD} {label}\n{width} {height}\n")?;
    write_rows(label, 1, out, |y| aisles.row(y).iter().map(|aisles| [!aisles, 0]).collect())
}

pub(super) fn write_png(
    colours: &Colours<'_>,
    label: &Label,
    out: &mut dyn Write,
) -> io::Result<()> {
    let [width, height] = label.size.map(|side| side * label.scale);
    let is_plain = label.view == View::Marked
        && *colours.open == *colours.aisles
        && colours.special.count() == 0;
    let (bits, depth) = if is_plain { (1, png::BitDepth::One) } else { (2, png::BitDepth::Two) };
    let mut encoder = png::Encoder::new(out, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette(colours.palette[..1 << bits].as_flattened());
    // A maze is close to noise, so harder compression costs much and gains little.
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(if label.scale > 1 { png::Filter::Up } else { png::Filter::NoFilter });
    encoder.add_text_chunk(KEYWORD.into(), label.to_string())?;
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    write_rows(label, bits, &mut stream, |y| colours.row(y))?;
    stream.finish()?;
    Ok(writer.finish()?)
}

/// Packs rows of 1 or 2 bits a pixel. `colours` gives a row's low and high bits, word by word.
fn write_rows(
    label: &Label,
    bits: usize,
    out: &mut dyn Write,
    colours: impl Fn(usize) -> Vec<[u64; 2]>,
) -> io::Result<()> {
    let width = (label.size[0] * label.scale) as usize;
    let scale = label.scale as usize;
    let mut bytes = Vec::new();
    for y in 0..label.size[1] as usize {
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
        for _ in 0..scale {
            out.write_all(&bytes)?;
        }
    }
    Ok(())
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
