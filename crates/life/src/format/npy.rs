//! NumPy's array file, indexed `[x, y, z]`.

pub(super) use cellwright_base::npy::MAGIC;
use cellwright_base::npy::{Array, byte_header};
use cellwright_base::{Budget, Diagnostic, Error, Result, format_bytes};

use super::Text;
use crate::engine::Word;
use crate::point::{show_point, show_size};
use crate::{Bounds, Pattern, Size, Universe};

/// An array takes a byte for every cell, however few are live.
const MAX_BYTES: f64 = (1u64 << 34) as f64;

pub(super) fn read(
    bytes: &[u8],
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Pattern> {
    let array = Array::<3>::read(bytes, "save one with three, indexed [x, y, z]")?;
    if array.is_followed {
        diagnostics.push(Diagnostic::loss("only the first array in the file was read"));
    }
    let mut pattern = Pattern { shape: Some(array.shape), ..Pattern::default() };
    let [width, height, depth] =
        if array.shape.contains(&0) { [0; 3] } else { array.shape.map(|n| n as usize) };
    for (y, z) in (0..height).flat_map(|y| (0..depth).map(move |z| (y, z))) {
        for x in 0..width {
            let value = array.get([x, y, z]);
            let cell = [x, y, z].map(|n| n as i64);
            if f64::from(value as u8) != value {
                return Err(Error::input(
                    format!("the value at [{}] is {value}, which is not a state", show_point(cell)),
                    "use whole numbers from 0 to 255, or save a mask such as array > 0.5",
                ));
            }
            if value != 0.0 {
                pattern.push(cell, 1, value as u8, 0, budget)?;
            }
        }
    }
    // Image tools save a mask as 0 and 255.
    if pattern.pieces.iter().all(|piece| piece.state == 255) {
        for piece in &mut pattern.pieces {
            piece.state = 1;
        }
    }
    Ok(pattern)
}

pub(super) fn check(shape: Size) -> Result<()> {
    let bytes: f64 = shape.iter().map(|&side| side as f64).product();
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    let needed = format_bytes(bytes);
    let limit = format_bytes(MAX_BYTES);
    Err(Error::input(
        format!("an array of {} would take {needed}, and the limit is {limit}", show_size(shape)),
        "write .csv or .life3, which list only the cells that are there",
    ))
}

pub(super) fn write(
    universe: &Universe,
    text: &mut Text<'_>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<()> {
    let (shape, corner) = match (universe.space().size(), universe.bounds()) {
        (Some(size), _) => (size, [0; 3]),
        (None, Some(bounds @ Bounds { min, .. })) => (bounds.size(), min),
        (None, None) => ([0; 3], [0; 3]),
    };
    check(shape)?;
    if corner != [0; 3] {
        let problem = format!("the array's [0, 0, 0] is the cell {}", show_point(corner));
        diagnostics.push(Diagnostic::loss(problem));
    }
    let [width, height, depth] = shape;
    text.push(&byte_header(&shape))?;

    // Words run along x, which is the array's slowest axis, so take a slab of them at a time.
    let mut budget = universe.spare_budget();
    let mut slab = Vec::<(usize, Word)>::new();
    let mut plane: Vec<u8> = budget.zeroed(height * depth, "the array")?;
    let mut x = corner[0];
    let end = corner[0] + width as i64;
    while x < end {
        let first = universe.word_start(x);
        slab.clear();
        for index in 0..plane.len() {
            let [y, z] = [index as u64 / depth, index as u64 % depth].map(|n| n as i64);
            let word = universe.word([first, corner[1] + y, corner[2] + z]);
            if word.occupied() != 0 {
                budget.push(&mut slab, (index, word), "the array")?;
            }
        }
        for bit in (x - first) as u32..(end - first).min(64) as u32 {
            plane.fill(0);
            for (index, word) in &slab {
                plane[*index] = word.state(bit);
            }
            plane.chunks(1 << 16).try_for_each(|chunk| text.push(chunk))?;
        }
        x = first + 64;
    }
    Ok(())
}
