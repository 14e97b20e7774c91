//! An object's name, from which its cells can be read back: `q4_4x3_ik6c1`.
//!
//! It is `s` and the population for a still life, or `p` or `q` and the period for an oscillator
//! or a spaceship. Then come the box's width and height, and its cells by z, y and x, five bits
//! to a digit with the first bit lowest. `z12z` is twelve zero digits, and those at the end are
//! left out. With dying cells, `w3` after the height says that each cell has three bits.

use std::fmt::Write;

use super::Kind;
use super::cells::bounds;
use crate::Cell;

const DIGITS: &[u8; 32] = b"0123456789abcdefghijklmnopqrstuv";
/// A run of zeros is written as a count from this length on.
const LONG_RUN: u128 = 4;
/// So that the place of any bit fits in 128 bits.
pub const MAX_SIDE: u64 = 1_000_000_000;

/// The cells are sorted, with their lowest corner at 0,0,0.
pub fn encode(kind: Kind, period: u64, cells: &[Cell]) -> String {
    let [width, height, _] = bounds(cells).map_or([1; 3], |bounds| bounds.size());
    let bits = cells.iter().map(|cell| u8::BITS - cell.state.leading_zeros()).max().unwrap_or(1);
    let mut code = match kind {
        Kind::Still => format!("s{}_{width}x{height}", cells.len()),
        Kind::Oscillator => format!("p{period}_{width}x{height}"),
        Kind::Spaceship => format!("q{period}_{width}x{height}"),
    };
    code += &if bits > 1 { format!("w{bits}_") } else { "_".into() };
    let mut digits: Vec<(u128, u8)> = Vec::new();
    for cell in cells {
        let [x, y, z] = cell.at.map(|n| n as u128);
        let first = ((z * u128::from(height) + y) * u128::from(width) + x) * u128::from(bits);
        for place in
            (0..bits).filter(|bit| cell.state >> bit & 1 == 1).map(|bit| first + u128::from(bit))
        {
            match digits.last_mut() {
                Some((nth, digit)) if *nth == place / 5 => *digit |= 1 << (place % 5),
                _ => digits.push((place / 5, 1 << (place % 5))),
            }
        }
    }
    let mut next = 0;
    for (nth, digit) in digits {
        match nth - next {
            zeros @ ..LONG_RUN => code.extend((0..zeros).map(|_| '0')),
            zeros => drop(write!(code, "z{zeros}z")),
        }
        code.push(DIGITS[usize::from(digit)].into());
        next = nth + 1;
    }
    code
}

/// Whether text is meant for a code, be it a good one or not.
pub fn is_meant(text: &str) -> bool {
    let head = text.split_once('_').and_then(|(head, _)| head.strip_prefix(['s', 'p', 'q']));
    head.is_some_and(|number| number.parse::<u64>().is_ok())
}

/// The kind, the period and the cells, if the code is just as `encode` writes it.
pub fn decode(code: &str) -> Option<(Kind, u64, Vec<Cell>)> {
    let [head, shape, body] = code.split('_').collect::<Vec<_>>()[..] else { return None };
    let (kind, period) = match (head.get(..1)?, head.get(1..)?.parse().ok()?) {
        ("s", _) => (Kind::Still, 1),
        ("p", period @ 2..) => (Kind::Oscillator, period),
        ("q", period @ 1..) => (Kind::Spaceship, period),
        _ => return None,
    };
    let (shape, bits) = shape.split_once('w').unwrap_or((shape, "1"));
    let number = |text: &str, most: u64| {
        text.parse().ok().filter(|number| (1..=most).contains(number)).map(u128::from)
    };
    let (width, height) = shape.split_once('x')?;
    let (width, height, bits) =
        (number(width, MAX_SIDE)?, number(height, MAX_SIDE)?, number(bits, 8)?);

    let (mut cells, mut nth) = (Vec::<Cell>::new(), 0u128);
    for (part, text) in body.split('z').enumerate() {
        if part % 2 == 1 {
            nth = nth.checked_add(text.parse().ok()?).filter(|&nth| nth < 1 << 100)?;
            continue;
        }
        for letter in text.bytes() {
            let digit = DIGITS.iter().position(|&known| known == letter)?;
            for place in (0..5).filter(|bit| digit >> bit & 1 == 1).map(|bit| 5 * nth + bit) {
                let (index, state) = (place / bits, 1 << (place % bits));
                let depth = Some(index / width / height).filter(|&z| z < MAX_SIDE.into())?;
                let at = [index % width, index / width % height, depth].map(|n| n as i64);
                match cells.last_mut() {
                    Some(cell) if cell.at == at => cell.state |= state,
                    _ => cells.push(Cell { at, state }),
                }
            }
            nth += 1;
        }
    }
    (bounds(&cells)?.min == [0; 3] && encode(kind, period, &cells) == code)
        .then_some((kind, period, cells))
}
