//! MagicaVoxel's file. Its z is up: the cell x, y, z is its voxel x, -1 - z, y, which keeps both
//! right-handed.

mod read;
mod scene;
mod write;

pub(super) use read::read;
pub(super) use write::write;

use crate::Point;

pub(super) const MAGIC: &[u8] = b"VOX ";

/// An attribute of the scene's root in our own files: the settings of a `.life3` file, and as its
/// one cell, the cell at the scene's 0,0,0. With it, colour n of a rule with dying states is state n.
const SETTINGS: &str = "_cellwright";

fn to_voxel([x, y, z]: Point) -> Point {
    [x, -1 - z, y]
}

fn to_cell([x, y, z]: Point) -> Point {
    [x, z, -1 - y]
}
