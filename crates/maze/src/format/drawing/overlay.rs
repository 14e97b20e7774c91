//! An answer drawn over the picture that its maze was read from.

use std::cmp::Ordering;
use std::io::Write;

use cellwright_base::{Budget, Result};

use super::{Colours, colour_at, failure};
use crate::format::Backdrop;
use crate::format::label::{KEYWORD, Label, View};
use crate::format::picture::{Picture, Rgb, middle};

/// Where a pixel lies, along one axis.
#[derive(Clone, Copy)]
struct Place {
    block: usize,
    /// Before, in or after the band that the path's line takes.
    side: Ordering,
    is_middle: bool,
}

fn places(edges: &[usize], pixels: u64) -> Vec<Option<Place>> {
    let mut widths: Vec<usize> = edges.array_windows().map(|[from, to]| to - from).collect();
    widths.sort_unstable();
    // Thin walls are half of the blocks, so this is the width of an aisle.
    let reach = widths[2 * widths.len() / 3] * 2 / 5;
    let mut places = vec![None; pixels as usize];
    for (block, &[from, to]) in edges.array_windows().enumerate() {
        for (pixel, place) in places.iter_mut().enumerate().take(to).skip(from) {
            let offset = (2 * pixel + 1) as i64 - (from + to) as i64;
            let side =
                if offset.abs() <= reach.max(1) as i64 { Ordering::Equal } else { offset.cmp(&0) };
            *place = Some(Place { block, side, is_middle: pixel == middle(from, to) });
        }
    }
    places
}

/// Calls `visit` with each row of the picture, from the top, with the answer drawn over it.
pub(super) fn rows(
    picture: &Picture<'_>,
    backdrop: &Backdrop,
    colours: &Colours<'_>,
    mut visit: impl FnMut(&[Rgb]) -> Result<()>,
) -> Result<()> {
    let columns = places(&backdrop.edges[0], picture.width);
    let rows = places(&backdrop.edges[1], picture.height);
    let is_on_line = |across: Place, down: Place| {
        let toward = [across, down].map(|place| place.block as i64 + place.side as i64);
        (across.side.is_eq() || down.side.is_eq()) && colours.special.get(toward)
    };
    let mut line = Vec::new();
    picture.rows(|y, row| {
        line.clear();
        line.extend((0..columns.len()).map(|x| row.pixel(x)));
        let Some(down) = rows[y] else { return visit(&line) };
        let blocks = colours.row(down.block);
        for (pixel, across) in line.iter_mut().zip(&columns) {
            let Some(across) = *across else { continue };
            match colour_at(&blocks, across.block) {
                2 => *pixel = [0, 1, 2].map(|n| pixel[n].midpoint(colours.palette[2][n])),
                3 if colours.view == View::Blocked || is_on_line(across, down) => {
                    *pixel = colours.palette[3];
                }
                _ => {}
            }
            // The lowest bit of blue holds the block, so that the overlay reads back exactly.
            if across.is_middle && down.is_middle {
                let is_aisle = colours.aisles.get([across.block as i64, down.block as i64]);
                pixel[2] = pixel[2] & !1 | u8::from(is_aisle);
            }
        }
        visit(&line)
    })
}

pub(super) fn write(
    backdrop: &Backdrop,
    colours: &Colours<'_>,
    label: Label,
    out: &mut dyn Write,
    budget: &mut Budget,
) -> Result<()> {
    let picture = backdrop.open(budget)?;
    let label = Label { size: backdrop.pixels(), edges: backdrop.edges.clone(), ..label };
    let mut encoder = png::Encoder::new(out, picture.width as u32, picture.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    encoder.add_text_chunk(KEYWORD.into(), label.to_string()).map_err(failure)?;
    let mut writer = encoder.write_header().map_err(failure)?;
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(failure)?;
    rows(&picture, backdrop, colours, |row| stream.write_all(row.as_flattened()).map_err(failure))?;
    stream.finish().map_err(failure)?;
    writer.finish().map_err(failure)
}
