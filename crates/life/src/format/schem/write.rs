//! Writing a schematic of version 2, which programs for version 3 read too.

use std::collections::BTreeMap;
use std::io::{self, Write};

use cellwright_base::{Error, Result};
use fastnbt::{ByteArray, IntArray, SerOpts};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

use super::{SETTINGS, blocks};
use crate::format::life3;
use crate::point::{show_size, subtract};
use crate::{Bounds, Universe};

/// Minecraft 1.13.2, the first to name its blocks as these are named. Later ones convert the file.
const DATA_VERSION: i32 = 1631;
const WHAT: &str = "the schematic";

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct Schematic {
    version: i32,
    data_version: i32,
    metadata: BTreeMap<&'static str, ByteArray>,
    width: i16,
    height: i16,
    length: i16,
    offset: IntArray,
    palette_max: i32,
    palette: BTreeMap<String, i32>,
    block_data: ByteArray,
}

pub(in crate::format) fn check(universe: &Universe) -> Result<()> {
    let rule = universe.rule();
    let most = blocks().count();
    if rule.states() as usize <= most {
        return Ok(());
    }
    Err(Error::input(
        format!("a schematic has blocks for {most} states, and the rule {rule} has more"),
        "write .life3 or .vox instead",
    ))
}

pub(in crate::format) fn write(universe: &Universe, out: &mut dyn Write) -> Result<()> {
    let bounds = universe.bounds().unwrap_or(Bounds { min: [0; 3], max: [0; 3] });
    let size @ [width, height, length] = bounds.size();
    if size.iter().any(|&side| side > u16::MAX.into()) || width * height * length > i32::MAX as u64
    {
        return Err(Error::input(
            format!("a schematic cannot hold a pattern that measures {}", show_size(size)),
            "write .life3 or .vox instead",
        ));
    }
    let volume = width * height * length;
    let mut budget = universe.spare_budget();
    // The NBT is a second copy, which grows as it is encoded.
    budget.take(2 * volume, WHAT)?;
    let mut states: Vec<i8> = budget.zeroed(volume, WHAT)?;
    for cell in universe.cells() {
        let [x, y, z] = subtract(cell.at, bounds.min).map(|n| n as u64);
        // Below 128, a number is its own varint.
        states[(x + width * (z + length * y)) as usize] = cell.state as i8;
    }

    let settings = life3::attached(universe, bounds.min);
    let settings = ByteArray::new(settings.bytes().map(|byte| byte as i8).collect());
    let kinds = universe.rule().states() as i32;
    let schematic = Schematic {
        version: 2,
        data_version: DATA_VERSION,
        metadata: BTreeMap::from([(SETTINGS, settings)]),
        width: width as i16,
        height: height as i16,
        length: length as i16,
        offset: IntArray::new(bounds.min.map(|n| i32::try_from(n).unwrap_or(0)).to_vec()),
        palette_max: kinds,
        palette: blocks().zip(0..kinds).collect(),
        block_data: ByteArray::new(states),
    };
    encode(&schematic, out).map_err(|cause| Error::io("write", &cause))
}

fn encode(schematic: &Schematic, out: &mut dyn Write) -> io::Result<()> {
    let options = SerOpts::new().root_name("Schematic");
    let nbt = fastnbt::to_bytes_with_opts(schematic, options).map_err(io::Error::other)?;
    let mut packed = GzEncoder::new(out, Compression::default());
    packed.write_all(&nbt)?;
    packed.finish().map(drop)
}
