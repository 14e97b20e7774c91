use cellwright_base::{Error, Result};

use crate::Point;

/// Which of the 26 cells round a cell count as its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Neighbourhood {
    /// All 26.
    Moore,
    /// The 6 that share a face (von Neumann's).
    Faces,
    /// The 12 that share only an edge.
    Edges,
    /// The 8 that share only a corner.
    Corners,
    /// The 6 faces and ±(1,-1,0), ±(1,0,-1), ±(0,1,-1): a sheared packing of spheres.
    Hexahedral,
}

impl Neighbourhood {
    /// How many neighbours a cell has.
    pub fn size(self) -> u32 {
        match self {
            Self::Moore => 26,
            Self::Faces => 6,
            Self::Edges | Self::Hexahedral => 12,
            Self::Corners => 8,
        }
    }

    /// Where a cell's neighbours are, from the cell.
    pub fn offsets(self) -> impl Iterator<Item = Point> {
        let all = (0..27).map(|n| [n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1]);
        all.filter(move |&[x, y, z]: &Point| match (self, x * x + y * y + z * z) {
            (Self::Moore, 1..) | (Self::Faces | Self::Hexahedral, 1) => true,
            (Self::Edges, 2) | (Self::Corners, 3) => true,
            (Self::Hexahedral, 2) => x + y + z == 0,
            _ => false,
        })
    }

    pub(super) fn check(self, count: u32) -> Result<u32> {
        let size = self.size();
        if count <= size {
            return Ok(count);
        }
        Err(Error::input(
            format!("a cell has {size} neighbours, so it cannot count {count}"),
            format!("use counts from 0 to {size}, with commas between them"),
        ))
    }
}
