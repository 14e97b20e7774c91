//! NumPy's array file, indexed `[x, y, z]`.
//!
//! The header is read here because the crates for it bring a parser of Python, and C code that
//! does not build for the web, to read three keys.

use cellwright_base::internal::{Budget, format_bytes, quote};
use cellwright_base::{Error, Result};

use super::Text;
use crate::engine::Word;
use crate::space::{show_point, show_size};
use crate::{Bounds, Pattern, Size, Universe};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";

/// An array takes a byte for every cell, however few are live.
const MAX_BYTES: f64 = (1u64 << 34) as f64;

struct Header {
    kind: char,
    width: usize,
    is_big_endian: bool,
    is_fortran: bool,
    shape: Size,
}

fn damaged(what: impl std::fmt::Display) -> Error {
    Error::input(
        format!("the array is damaged or cut short ({what})"),
        "save it again with numpy.save",
    )
}

fn split(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let (length, rest) = match bytes.get(MAGIC.len()..)? {
        [1, _, a, b, rest @ ..] => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
        [2 | 3, _, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
        _ => return None,
    };
    let (header, data) = rest.split_at_checked(length as usize)?;
    Some((std::str::from_utf8(header).ok()?, data))
}

fn parse_header(text: &str) -> Result<Header> {
    let text = text.replace(['\'', '"', ' '], "");
    let value = |key: &str, end: &[char]| {
        let rest = text.split_once(&format!("{key}:")).map(|(_, rest)| rest);
        rest.and_then(|rest| rest.split(end).next())
            .ok_or_else(|| damaged(format!("it has no {key}")))
    };
    let descr = value("descr", &[',', '}'])?;
    let (kind, width) = match descr.trim_start_matches(['<', '>', '|', '=']).as_bytes() {
        [b'b', b'1'] => ('u', 1),
        &[kind @ (b'i' | b'u'), width @ (b'1' | b'2' | b'4' | b'8')]
        | &[kind @ b'f', width @ (b'2' | b'4' | b'8')] => (kind.into(), (width - b'0').into()),
        _ => {
            let problem =
                format!("the array's type is {}, which is not a plain number", quote(descr));
            return Err(Error::input(problem, "save array.astype('uint8')"));
        }
    };
    let shape = value("shape", &[')'])?.trim_start_matches('(');
    let sides = shape.split_terminator(',').map(|side| side.trim_end_matches('L').parse().ok());
    let sides: Vec<u64> =
        sides.collect::<Option<_>>().ok_or_else(|| damaged("its shape is unreadable"))?;
    let shape = Size::try_from(&sides[..]).map_err(|_| {
        Error::input(
            format!("the array has {} axes, with the shape {}", sides.len(), quote(shape)),
            "save one with three, indexed [x, y, z]",
        )
    })?;
    let is_fortran = value("fortran_order", &[',', '}'])? == "True";
    Ok(Header { kind, width, is_big_endian: descr.starts_with('>'), is_fortran, shape })
}

impl Header {
    fn number(&self, bytes: &[u8]) -> f64 {
        let push = |all: u64, &byte: &u8| all << 8 | u64::from(byte);
        let bits = match self.is_big_endian {
            true => bytes.iter().fold(0, push),
            false => bytes.iter().rfold(0, push),
        };
        let spare = 64 - 8 * self.width;
        match (self.kind, self.width) {
            ('f', 8) => f64::from_bits(bits),
            ('f', 4) => f32::from_bits(bits as u32).into(),
            // A half's fields, put where a single has them, need only their exponent's bias mended.
            ('f', _) => {
                let single =
                    f32::from_bits((bits as u32 & 0x8000) << 16 | (bits as u32 & 0x7FFF) << 13);
                f64::from(single) * 2f64.powi(112)
            }
            ('i', _) => ((bits as i64) << spare >> spare) as f64,
            _ => bits as f64,
        }
    }
}

pub(super) fn read(bytes: &[u8], budget: &mut Budget) -> Result<Pattern> {
    let (header, data) = split(bytes).ok_or_else(|| damaged("its header is unreadable"))?;
    let header = parse_header(header)?;
    let needed =
        header.shape.iter().fold(header.width as u64, |all, &side| all.saturating_mul(side));
    if needed > data.len() as u64 {
        return Err(damaged(format!(
            "{} bytes cannot hold {}",
            data.len(),
            show_size(header.shape)
        )));
    }
    let mut pattern = Pattern { shape: Some(header.shape), ..Pattern::default() };
    let [width, height, depth] =
        if needed == 0 { [0; 3] } else { header.shape.map(|n| n as usize) };
    let strides =
        if header.is_fortran { [1, width, width * height] } else { [height * depth, depth, 1] };
    for (y, z) in (0..height).flat_map(|y| (0..depth).map(move |z| (y, z))) {
        for x in 0..width {
            let at = (x * strides[0] + y * strides[1] + z * strides[2]) * header.width;
            let (value, cell) =
                (header.number(&data[at..at + header.width]), [x, y, z].map(|n| n as i64));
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
        pattern.pieces.iter_mut().for_each(|piece| piece.state = 1);
    }
    Ok(pattern)
}

pub(super) fn check(shape: Size) -> Result<()> {
    let bytes: f64 = shape.iter().map(|&side| side as f64).product();
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    let (needed, limit) = (format_bytes(bytes), format_bytes(MAX_BYTES));
    Err(Error::input(
        format!("an array of {} would take {needed}, and the limit is {limit}", show_size(shape)),
        "write .csv or .life3, which list only the cells that are there",
    ))
}

pub(super) fn write(
    universe: &Universe,
    text: &mut Text<'_>,
    warnings: &mut Vec<String>,
) -> Result<()> {
    let (shape, corner) = match (universe.space().size(), universe.bounds()) {
        (Some(size), _) => (size, [0; 3]),
        (None, Some(bounds @ Bounds { min, .. })) => (bounds.size(), min),
        (None, None) => ([0; 3], [0; 3]),
    };
    check(shape)?;
    if corner != [0; 3] {
        warnings.push(format!("the array's [0, 0, 0] is the cell {}", show_point(corner)));
    }
    let [width, height, depth] = shape;
    let header = format!(
        "{{'descr': '|u1', 'fortran_order': False, 'shape': ({width}, {height}, {depth}), }}"
    );
    // The data starts on a multiple of 64 bytes, after 10 bytes of preamble and a newline.
    let header = format!("{header:<0$}\n", (header.len() + 11).next_multiple_of(64) - 11);
    text.push(&[MAGIC, &[1, 0], &(header.len() as u16).to_le_bytes(), header.as_bytes()].concat())?;

    // Words run along x, which is the array's slowest axis, so take a slab of them at a time.
    let (mut budget, mut slab) = (universe.spare_budget(), Vec::<(usize, Word)>::new());
    let mut plane: Vec<u8> = budget.zeroed(height * depth, "the array")?;
    let (mut x, end) = (corner[0], corner[0] + width as i64);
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
            slab.iter().for_each(|(index, word)| plane[*index] = word.state(bit));
            plane.chunks(1 << 16).try_for_each(|chunk| text.push(chunk))?;
        }
        x = first + 64;
    }
    Ok(())
}
