//! The shape of a universe, and places in it.

use std::fmt;
use std::str::FromStr;

use crate::point::{add, show_point, show_size};
use cellwright_base::text::quote;
use cellwright_base::{Error, Message, Result, Setting, message};

/// A place, as x (right), y (up) and z (toward the viewer).
pub type Point = [i64; 3];

/// The sides of a box along x, y and z.
pub type Size = [u64; 3];

/// Below 2^53, so that programs which read JSON numbers as doubles still get them exactly.
pub(crate) const MAX_COORDINATE: i64 = 1_000_000_000_000_000;
pub(crate) const MAX_SIDE: u64 = 1_000_000_000;
const MIN_SIDE: u64 = 3;

/// What lies at the edge of a universe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Boundary {
    /// A surface that is never live.
    Sterile,
    /// The opposite face.
    Torus,
    /// There is no edge.
    None,
}

/// The shape of a universe. A box has sides from 3 to 10^9, and its lowest corner is 0,0,0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Space {
    /// A box whose surface is never live.
    Sterile(Size),
    /// A box whose opposite faces join.
    Torus(Size),
    /// Space without walls, out to ±10^15.
    Unbounded,
}

/// A box of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: Point,
    /// The highest corner.
    pub max: Point,
}

impl Space {
    /// The sides, if it is a box.
    pub fn size(&self) -> Option<Size> {
        match *self {
            Self::Sterile(size) | Self::Torus(size) => Some(size),
            Self::Unbounded => None,
        }
    }

    /// What lies at its edge.
    pub fn boundary(&self) -> Boundary {
        match self {
            Self::Sterile(_) => Boundary::Sterile,
            Self::Torus(_) => Boundary::Torus,
            Self::Unbounded => Boundary::None,
        }
    }

    /// Half of each side, rounded down, or 0,0,0 in unbounded space.
    pub fn centre(&self) -> Point {
        self.size().map_or([0; 3], |size| size.map(|side| (side / 2) as i64))
    }

    pub(crate) fn check(self) -> Result<Self> {
        match self.size() {
            Some(size) if size.iter().any(|side| !(MIN_SIDE..=MAX_SIDE).contains(side)) => {
                Err(Error::input(
                    format!("a universe cannot measure {}", show_size(size)),
                    format!("make each side from {MIN_SIDE} to {MAX_SIDE}"),
                ))
            }
            _ => Ok(self),
        }
    }

    /// Where cells can live.
    pub fn habitat(&self) -> Bounds {
        match *self {
            Self::Sterile(size) => Bounds { min: [1; 3], max: size.map(|side| side as i64 - 2) },
            Self::Torus(size) => Bounds { min: [0; 3], max: size.map(|side| side as i64 - 1) },
            Self::Unbounded => Bounds { min: [-MAX_COORDINATE; 3], max: [MAX_COORDINATE; 3] },
        }
    }

    /// On a torus, the place inside that `point` stands for. Elsewhere, `point`.
    pub(crate) fn wrap(&self, point: Point) -> Point {
        let Self::Torus(size) = self else { return point };
        [0, 1, 2].map(|axis| point[axis].rem_euclid(size[axis] as i64))
    }

    /// The refusal of a cell outside the habitat.
    pub(crate) fn uninhabitable(&self, cell: Point) -> Error {
        let place = match self {
            Self::Sterile(_) => "on or outside the surface of",
            _ => "outside",
        };
        let Bounds { min, max } = self.habitat();
        let mut remedy =
            Message::from(format!("keep cells within {} to {}", show_point(min), show_point(max)));
        if self.size().is_some() {
            remedy = message!(remedy, ", or give a larger ", Setting::Size);
        }
        Error::input(format!("the cell {} is {place} the {self}", show_point(cell)), remedy)
    }
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Sterile(size) => write!(f, "{} sterile box", show_size(size)),
            Self::Torus(size) => write!(f, "{} torus", show_size(size)),
            Self::Unbounded => f.write_str("unbounded space"),
        }
    }
}

impl fmt::Display for Boundary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Sterile => "sterile",
            Self::Torus => "torus",
            Self::None => "none",
        })
    }
}

impl FromStr for Boundary {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "sterile" => Ok(Self::Sterile),
            "torus" => Ok(Self::Torus),
            "none" | "unbounded" => Ok(Self::None),
            _ => Err(Error::input(
                format!("{} is not a boundary", quote(name)),
                "use sterile, torus or none",
            )),
        }
    }
}

impl Bounds {
    /// The number of cells along each axis.
    pub fn size(&self) -> Size {
        [0, 1, 2].map(|axis| self.max[axis].abs_diff(self.min[axis]).saturating_add(1))
    }

    /// Whether the box holds this place.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        (0..3).all(|axis| (self.min[axis]..=self.max[axis]).contains(&point[axis]))
    }

    /// Whether the box holds the whole of another.
    pub fn encloses(&self, other: Self) -> bool {
        self.contains(other.min) && self.contains(other.max)
    }

    /// The same box in another place.
    #[must_use]
    #[inline]
    pub fn shifted(self, by: Point) -> Self {
        Self { min: add(self.min, by), max: add(self.max, by) }
    }

    /// Which of the 64 cells along x from `first` it holds, with bit 0 for `first`.
    ///
    /// ```
    /// let bounds = cellwright_life::Bounds { min: [2, 0, 0], max: [4, 0, 0] };
    /// assert_eq!(bounds.bits_from([0, 0, 0]), 0b11100);
    /// assert_eq!(bounds.bits_from([0, 1, 0]), 0);
    /// ```
    #[inline]
    pub fn bits_from(&self, [x, y, z]: Point) -> u64 {
        if !self.contains([self.min[0], y, z]) {
            return 0;
        }
        let from = |at: i64| u64::MAX.unbounded_shl(at.saturating_sub(x).clamp(0, 64) as u32);
        from(self.min[0]) & !from(self.max[0].saturating_add(1))
    }

    /// A side s centred on c covers c - s/2 to c - s/2 + s - 1.
    pub fn centred(size: Size, centre: Point) -> Self {
        let min = [0, 1, 2].map(|axis| centre[axis] - (size[axis] / 2) as i64);
        Self { min, max: [0, 1, 2].map(|axis| min[axis] + size[axis] as i64 - 1) }
    }

    /// The smallest box that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: [0, 1, 2].map(|axis| self.min[axis].min(other.min[axis])),
            max: [0, 1, 2].map(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    /// The places that are in both boxes.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let min = [0, 1, 2].map(|axis| self.min[axis].max(other.min[axis]));
        let max = [0, 1, 2].map(|axis| self.max[axis].min(other.max[axis]));
        (0..3).all(|axis| min[axis] <= max[axis]).then_some(Self { min, max })
    }

    /// The box round the set bits of a word whose bit 0 is at `first`.
    pub(crate) fn of_bits([x, y, z]: Point, bits: u64) -> Self {
        let low = i64::from(bits.trailing_zeros());
        let high = 63 - i64::from(bits.leading_zeros());
        Self { min: [x + low, y, z], max: [x + high, y, z] }
    }
}

pub(crate) fn check_point(point: Point) -> Result<Point> {
    if Space::Unbounded.habitat().contains(point) {
        return Ok(point);
    }
    Err(Error::input(
        format!("the point {} is too far out", show_point(point)),
        format!("keep coordinates within ±{MAX_COORDINATE}"),
    ))
}
