//! A way through a maze.

use std::io::{self, BufWriter, Write};

use cellwright_base::{Error, Result};

use crate::{Lattice, Square};

/// A way from the start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route<L: Lattice = Square> {
    pub(crate) lattice: L,
    pub(crate) start: L::Point,
    /// The way that each step takes, which is far smaller than its point.
    pub(crate) ways: Vec<u8>,
}

impl<L: Lattice> Route<L> {
    /// The number of steps, which is one less than the number of blocks.
    pub fn length(&self) -> u64 {
        self.ways.len() as u64
    }

    /// The blocks from the start to the goal.
    pub fn points(&self) -> impl Iterator<Item = L::Point> + '_ {
        let rest = self.ways.iter().scan(self.start, |at, &way| {
            *at = self.lattice.step(*at, way.into());
            Some(*at)
        });
        std::iter::once(self.start).chain(rest)
    }

    /// Writes a route's blocks as CSV under the header `x,y` or `x,y,z`. No route gives the header
    /// alone.
    pub fn write_csv(route: Option<&Self>, out: &mut dyn Write) -> Result<()> {
        let mut out = BufWriter::new(out);
        let mut write = || -> io::Result<()> {
            writeln!(out, "{}", L::AXES)?;
            for point in route.into_iter().flat_map(Self::points) {
                let mut divider = "";
                for coordinate in point.as_ref() {
                    write!(out, "{divider}{coordinate}")?;
                    divider = ",";
                }
                out.write_all(b"\n")?;
            }
            out.flush()
        };
        write().map_err(|cause| Error::io("write", &cause))
    }
}
