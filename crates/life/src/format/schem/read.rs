//! Reading a schematic of version 1, 2 or 3: every block but air is a live cell.

use std::borrow::Cow;

use cellwright_base::host::giving_way;
use cellwright_base::input::read_stream;
use cellwright_base::text::{decode, quote};
use cellwright_base::{Budget, Diagnostic, Error, ErrorKind, Resources, Result};
use flate2::bufread::GzDecoder;
use rustc_hash::FxHashMap;

use super::nbt::Tag;
use super::{GZIP_MAGIC, SETTINGS, blocks};
use crate::format::life3;
use crate::point::{add, show_size};
use crate::{Pattern, Point, Size};

const EMPTY_BLOCKS: [&str; 4] = ["air", "cave_air", "void_air", "structure_void"];
/// How many tags the schematic has in our own files.
const OWN_TAGS: usize = 10;

fn damaged(what: impl std::fmt::Display) -> Error {
    Error::input(
        format!("the schematic is damaged or cut short ({what})"),
        "get the whole file, or save it again",
    )
}

fn not_sponge(what: &str) -> Error {
    Error::input(
        format!("this is {what}, not a Sponge schematic"),
        "save it as .schem, with WorldEdit or Amulet",
    )
}

fn unpack<'a>(
    bytes: &'a [u8],
    resources: &Resources,
    budget: &mut Budget,
) -> Result<Cow<'a, [u8]>> {
    if !bytes.starts_with(GZIP_MAGIC) {
        return Ok(Cow::Borrowed(bytes));
    }
    let unpacked = read_stream(GzDecoder::new(bytes), resources).map_err(|error| {
        if error.kind() == ErrorKind::Io { damaged("it cannot be unpacked") } else { error }
    })?;
    budget.take(unpacked.len() as u64, "unpacking it")?;
    Ok(Cow::Owned(unpacked))
}

pub(in crate::format) fn read(
    bytes: &[u8],
    resources: &Resources,
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Pattern> {
    let unpacked = unpack(bytes, resources, budget)?;
    let root = Tag::parse(&unpacked).map_err(|cause| damaged(quote(&cause.to_string())))?;
    let schematic = root.get("Schematic").unwrap_or(&root);
    let size = read_size(schematic)?;
    let (palette, data) = match schematic.integer("Version") {
        Some(1 | 2) => (schematic.get("Palette"), schematic.array("BlockData")),
        Some(3) => {
            let blocks = schematic.get("Blocks").unwrap_or(&Tag::Other);
            (blocks.get("Palette"), blocks.array("Data"))
        }
        Some(other) => {
            return Err(Error::input(
                format!("this schematic is version {other}, and this program reads up to 3"),
                "save it as version 2 or 3",
            ));
        }
        None => return Err(damaged("it has no Version")),
    };
    let (palette, data) = palette.zip(data).ok_or_else(|| damaged("it has no blocks"))?;

    let metadata = schematic.get("Metadata").unwrap_or(&Tag::Other);
    let settings = metadata.array(SETTINGS);
    let (mut pattern, corner) = match settings {
        Some(bytes) => life3::read_attached(&decode(bytes, budget)?, budget, diagnostics)?,
        None => {
            let corner = read_offset(schematic)?;
            let shape = Some(size).filter(|_| corner == [0; 3]);
            (Pattern { shape, ..Pattern::default() }, corner)
        }
    };
    let states = pattern.rule.map_or(2, |rule| rule.states() as usize);
    let own_blocks: Vec<String> = blocks().take(states).collect();
    let is_all_ours = settings.is_some()
        && metadata.entries().len() == 1
        && schematic.entries().len() == OWN_TAGS
        && palette.entries().iter().all(|(name, _)| own_blocks.iter().any(|own| own == name));
    if !is_all_ours {
        let loss = Diagnostic::loss("a universe does not keep its kinds of block or its entities");
        diagnostics.push(loss.quiet());
    }

    let mut state_of = FxHashMap::default();
    for (name, index) in palette.entries() {
        let Tag::Integer(index) = index else { return Err(damaged("its palette is unreadable")) };
        let state = own_blocks.iter().position(|own| own == name).map(|state| state as u8);
        state_of.insert(*index, state.unwrap_or(u8::from(!is_empty(name))));
    }
    read_blocks(data, size, corner, &state_of, &mut pattern, budget)?;
    Ok(pattern)
}

fn read_size(schematic: &Tag<'_>) -> Result<Size> {
    if schematic.get("Materials").is_some() {
        return Err(not_sponge("MCEdit's older .schematic"));
    }
    if schematic.get("Regions").is_some() {
        return Err(not_sponge("Litematica's .litematic"));
    }
    // A side is unsigned, though NBT has only signed numbers.
    let side = |key| schematic.integer(key).map(|n| if n < 0 { n & 0xFFFF } else { n } as u64);
    match ["Width", "Height", "Length"].map(side) {
        [Some(width), Some(height), Some(length)] => Ok([width, height, length]),
        _ => Err(not_sponge("some other file of Minecraft's")),
    }
}

fn read_offset(schematic: &Tag<'_>) -> Result<Point> {
    match schematic.array("Offset").map(<[u8]>::as_chunks::<4>) {
        None => Ok([0; 3]),
        Some((&[x, y, z], [])) => Ok([x, y, z].map(|bytes| i32::from_be_bytes(bytes).into())),
        Some(_) => Err(damaged("its Offset is not three numbers")),
    }
}

/// A name may lack its `minecraft:`, and may have properties after it in brackets.
fn is_empty(block: &str) -> bool {
    let name = block.split('[').next().unwrap_or_default();
    EMPTY_BLOCKS.contains(&name.strip_prefix("minecraft:").unwrap_or(name))
}

/// The next number of `data`. Each byte holds seven bits, lowest first, and whether more follow.
fn next_varint(data: &mut &[u8]) -> Option<i64> {
    let length = data.iter().take(5).position(|byte| byte & 0x80 == 0)? + 1;
    let (number, rest) = data.split_at(length);
    *data = rest;
    Some(number.iter().rfold(0, |all, byte| all << 7 | i64::from(byte & 0x7F)))
}

fn read_blocks(
    mut data: &[u8],
    size @ [width, height, length]: Size,
    corner: Point,
    state_of: &FxHashMap<i64, u8>,
    pattern: &mut Pattern,
    budget: &mut Budget,
) -> Result<()> {
    let count = data.iter().filter(|&byte| byte & 0x80 == 0).count() as u64;
    if count != width.saturating_mul(height).saturating_mul(length) {
        return Err(damaged(format!("it has {count} blocks for a box of {}", show_size(size))));
    }
    for row in (0..count.checked_div(width).unwrap_or(0)).inspect(giving_way()) {
        for x in 0..width {
            let index = next_varint(&mut data).ok_or_else(|| damaged("a block is unreadable"))?;
            let missing = || damaged(format!("its palette has no block {index}"));
            let state = *state_of.get(&index).ok_or_else(missing)?;
            if state != 0 {
                let at = [x, row / length, row % length].map(|n| n as i64);
                pattern.push(add(corner, at), 1, state, 0, budget)?;
            }
        }
    }
    Ok(())
}
