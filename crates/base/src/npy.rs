//! NumPy's array file.
//!
//! The crate `npyz` does not fit: it writes a header that differs from NumPy's, and it builds a
//! parser generator and C code in order to read three keys.

use crate::text::quote;
use crate::{Error, Result};

/// How the file begins.
pub const MAGIC: &[u8] = b"\x93NUMPY";

/// An array of numbers with `N` axes.
pub struct Array<'a, const N: usize> {
    /// Its sides.
    pub shape: [u64; N],
    /// Whether another array comes after it in the file.
    pub is_followed: bool,
    header: Header,
    strides: [usize; N],
    data: &'a [u8],
}

struct Header {
    kind: char,
    width: usize,
    is_big_endian: bool,
    is_fortran: bool,
    sides: Vec<u64>,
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
    let is_fortran = value("fortran_order", &[',', '}'])? == "True";
    Ok(Header { kind, width, is_big_endian: descr.starts_with('>'), is_fortran, sides })
}

impl Header {
    fn number(&self, bytes: &[u8]) -> f64 {
        let push = |all: u64, &byte: &u8| all << 8 | u64::from(byte);
        let bits = if self.is_big_endian {
            bytes.iter().fold(0, push)
        } else {
            bytes.iter().rfold(0, push)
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

/// How many axes a file's array has, if it is a readable array.
pub fn axes(bytes: &[u8]) -> Option<usize> {
    let (header, _) = split(bytes).filter(|_| bytes.starts_with(MAGIC))?;
    parse_header(header).ok().map(|header| header.sides.len())
}

impl<'a, const N: usize> Array<'a, N> {
    /// `remedy` is for an array with some other number of axes.
    pub fn read(bytes: &'a [u8], remedy: &str) -> Result<Self> {
        let (header, data) = split(bytes).ok_or_else(|| damaged("its header is unreadable"))?;
        let header = parse_header(header)?;
        let shown = header.sides.iter().map(u64::to_string).collect::<Vec<_>>().join("x");
        let shape = <[u64; N]>::try_from(&header.sides[..]).map_err(|_| {
            Error::input(
                format!(
                    "the array has {} axes, with the shape {}",
                    header.sides.len(),
                    quote(&shown)
                ),
                remedy,
            )
        })?;
        let length = shape.iter().fold(header.width as u64, |all, &side| all.saturating_mul(side));
        if length > data.len() as u64 {
            return Err(damaged(format!("{} bytes cannot hold {shown}", data.len())));
        }
        let strides = std::array::from_fn(|axis| {
            let faster = if header.is_fortran { &shape[..axis] } else { &shape[axis + 1..] };
            faster.iter().fold(header.width, |all, &side| all.saturating_mul(side as usize))
        });
        let is_followed = data[length as usize..].starts_with(MAGIC);
        Ok(Self { shape, is_followed, header, strides, data })
    }

    /// The number at an index that is within the shape.
    #[inline]
    pub fn get(&self, index: [usize; N]) -> f64 {
        let at: usize = index.iter().zip(self.strides).map(|(place, stride)| place * stride).sum();
        self.header.number(&self.data[at..at + self.header.width])
    }
}

/// All that comes before the data of an array of bytes with two or more axes.
pub fn byte_header(shape: &[u64]) -> Vec<u8> {
    let sides = shape.iter().map(u64::to_string).collect::<Vec<_>>().join(", ");
    let header = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({sides}), }}");
    // The data starts on a multiple of 64 bytes, after 10 bytes of preamble and a newline.
    let header = format!("{header:<0$}\n", (header.len() + 11).next_multiple_of(64) - 11);
    [MAGIC, &[1, 0], &(header.len() as u16).to_le_bytes(), header.as_bytes()].concat()
}
