//! Minecraft's schematics, in the format of the Sponge project: NBT inside gzip.
//!
//! Minecraft's axes are ours. The blocks come with x fastest, then z, then y.

mod nbt;
mod read;
mod write;

use std::io::Read;

use flate2::bufread::GzDecoder;
pub(super) use read::read;
pub(super) use write::{check, write};

const GZIP_MAGIC: &[u8] = b"\x1F\x8B";

/// The key of `Metadata` under which our own files hold their settings, as UTF-8 bytes. Their one
/// cell is the cell of the first block.
const SETTINGS: &str = "Cellwright";

const AIR: &str = "minecraft:air";

/// From light to dark, so that a dying cell fades.
#[rustfmt::skip]
const COLOURS: [&str; 16] = [
    "white", "yellow", "orange", "red", "pink", "magenta", "purple", "lime",
    "green", "light_blue", "cyan", "blue", "light_gray", "gray", "brown", "black",
];
const MATERIALS: [&str; 4] = ["concrete", "wool", "terracotta", "stained_glass"];

/// The block that stands for each state, from 0.
fn blocks() -> impl Iterator<Item = String> {
    let in_colours = |material| COLOURS.map(|colour| format!("minecraft:{colour}_{material}"));
    std::iter::once(AIR.into()).chain(MATERIALS.into_iter().flat_map(in_colours))
}

/// Whether the bytes are NBT in gzip, or a schematic that has been unpacked.
pub(super) fn recognise(bytes: &[u8]) -> bool {
    if bytes.starts_with(GZIP_MAGIC) {
        // NBT opens with the tag of a compound and the length of its name, which is short.
        let mut opening = [0; 2];
        return GzDecoder::new(bytes).read_exact(&mut opening).is_ok() && opening == [10, 0];
    }
    // Version 3 wraps the compound in one without a name.
    bytes.strip_prefix(b"\x0A\0\0").unwrap_or(bytes).starts_with(b"\x0A\0\x09Schematic")
}
