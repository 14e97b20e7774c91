//! Cells as an array in memory, a byte each, indexed `[x, y, z]`.

use cellwright_base::Budget;

use crate::engine::set_bits;
use crate::pattern::Piece;
use crate::{Control, Pattern, Point, Resources, Result, Size, Universe};

const WHAT: &str = "the array";
/// Words run along x. Where z is the fastest axis, this many are turned round at a time.
const RUN: usize = 512;

/// How an array lies in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// With z fastest.
    C,
    /// With x fastest.
    Fortran,
}

/// The pattern of an array whose length is the product of its sides.
pub fn from_array(
    states: &[u8],
    shape: Size,
    order: Order,
    resources: &Resources,
    control: &Control,
) -> Result<Pattern> {
    let mut pattern = Pattern { name: WHAT.into(), shape: Some(shape), ..Pattern::default() };
    let layers =
        (u8::BITS - states.iter().fold(0, |all, state| all | state).leading_zeros()) as usize;
    if layers == 0 {
        return Ok(pattern);
    }
    let mut budget = Budget::new(resources);
    // `word` has the states of 64 cells in binary, a layer for each bit.
    let mut push = |first: [usize; 3], word: &[u64]| {
        let mut left = word.iter().fold(0, |all, layer| all | layer);
        while let Some(bit) = set_bits(left).next() {
            let state = word.iter().rfold(0, |state, layer| state << 1 | (layer >> bit & 1) as u8);
            let alike = word
                .iter()
                .fold(left, |all, &layer| all & if layer >> bit & 1 == 1 { layer } else { !layer });
            budget.push(
                &mut pattern.pieces,
                Piece::of_bits(first.map(|n| n as i64), alike, state),
                WHAT,
            )?;
            left &= !alike;
        }
        control.check()
    };
    let [width, height, depth] = shape.map(|side| side as usize);
    if order == Order::Fortran {
        for (index, row) in states.chunks(width).enumerate() {
            for (x, cells) in (0..).step_by(64).zip(row.chunks(64)) {
                let word: [u64; 8] =
                    std::array::from_fn(
                        |layer| if layer < layers { gather(cells, layer) } else { 0 },
                    );
                push([x, index % height, index / height], &word[..layers])?;
            }
        }
        return Ok(pattern);
    }
    let plane = height * depth;
    let mut words = vec![[0u64; RUN]; layers];
    for (x, slab) in (0..).step_by(64).zip(states.chunks(64 * plane)) {
        for start in (0..plane).step_by(RUN) {
            let run = start..plane.min(start + RUN);
            for (layer, words) in words.iter_mut().enumerate() {
                words.fill(0);
                for (bit, cells) in slab.chunks(plane).enumerate() {
                    for (word, state) in words.iter_mut().zip(&cells[run.clone()]) {
                        *word |= u64::from(state >> layer & 1) << bit;
                    }
                }
            }
            for at in run {
                let word: [u64; 8] = std::array::from_fn(|layer| {
                    words.get(layer).map_or(0, |words| words[at - start])
                });
                push([x, at / depth, at % depth], &word[..layers])?;
            }
        }
    }
    Ok(pattern)
}

/// One bit of each of up to 64 bytes.
fn gather(bytes: &[u8], layer: usize) -> u64 {
    let (eights, rest) = bytes.as_chunks::<8>();
    let last = rest.iter().rfold(0, |bits, byte| bits << 1 | u64::from(byte >> layer & 1));
    eights.iter().rfold(last, |bits, &eight| {
        // The product brings the lowest bit of each byte into the top byte.
        let lowest = u64::from_le_bytes(eight) >> layer & 0x0101_0101_0101_0101;
        bits << 8 | lowest.wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}

/// The lowest corner and the sides of a universe's box or, in unbounded space, of its cells.
pub fn array_bounds(universe: &Universe) -> (Point, Size) {
    match universe.space().size() {
        Some(size) => ([0; 3], size),
        None => universe.bounds().map_or(([0; 3], [0; 3]), |bounds| (bounds.min, bounds.size())),
    }
}

/// The states in a box of any place and size.
pub fn to_array(
    universe: &Universe,
    (corner, shape): (Point, Size),
    order: Order,
    control: &Control,
) -> Result<Vec<u8>> {
    let volume = shape.iter().fold(1u64, |all, &side| all.saturating_mul(side));
    let mut states: Vec<u8> = universe.spare_budget().zeroed(volume, WHAT)?;
    let [width, height, depth] = shape.map(|side| side as usize);
    let plane = height * depth;
    let end = corner[0] + width as i64;
    let strides = match order {
        Order::C => [plane, depth, 1],
        Order::Fortran => [1, width, width * height],
    };
    let mut live = [0u64; RUN];
    let is_simple = universe.rule().states() == 2;
    for first in (universe.word_start(corner[0])..end).step_by(64) {
        let bits = (corner[0] - first).max(0) as usize..(end - first).min(64) as usize;
        let x = |bit: usize| (first + bit as i64 - corner[0]) as usize;
        for start in (0..plane).step_by(RUN) {
            control.check()?;
            let run = start..plane.min(start + RUN);
            for (live, at) in live.iter_mut().zip(run.clone()) {
                let [y, z] = if order == Order::C {
                    [at / depth, at % depth]
                } else {
                    [at % height, at / height]
                };
                let word = universe.word([first, corner[1] + y as i64, corner[2] + z as i64]);
                *live = word.live();
                if order == Order::Fortran || !is_simple {
                    for bit in
                        set_bits(word.occupied()).filter(|&bit| bits.contains(&(bit as usize)))
                    {
                        states[x(bit as usize) * strides[0] + y * strides[1] + z * strides[2]] =
                            if is_simple { 1 } else { word.state(bit) };
                    }
                }
            }
            // Pages that are never written cost no memory.
            if order == Order::C && is_simple && live.iter().any(|&word| word != 0) {
                for bit in bits.clone() {
                    for (state, word) in states[x(bit) * plane..][run.clone()].iter_mut().zip(&live)
                    {
                        *state = (word >> bit & 1) as u8;
                    }
                }
            }
        }
    }
    Ok(states)
}
