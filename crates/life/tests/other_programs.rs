//! The 3D files of NDCell, xlockmore, binvox and Minecraft.

mod files;
mod naive;

use std::io::{Read, Write};

use cellwright_life::{ErrorKind, Format, Setup, Signature, Space};
use files::*;
use flate2::Compression;
use proptest::prelude::*;

#[test]
fn ndcell_gives_the_position_and_the_generation() {
    let universe = load("#CXRLE Pos=-7,2,30 Gen=12\nx = 2, y = 2, z = 2\no$bo/o!");
    assert_eq!(places(&universe), [[-7, 2, 30], [-6, 3, 30], [-7, 2, 31]]);
    assert_eq!((universe.generation(), universe.space()), (12, Space::Unbounded));
    assert_eq!(places(&load("#CXRLE Pos=4\nx = 1, y = 1, z = 2\n/o!")), [[4, 0, 1]]);
    assert_eq!(places(&load("#CXRLE Pos=1,2,3\nx = 1, y = 1\no!")), [[1, 2, 3]]);
    assert!(refusal("x = 1, y = 1, z = 1, w = 2\no%Wo!").contains("three dimensions"));
}

#[test]
fn ndcell_writes_states_as_letters() {
    let states = |runs: &str| -> Vec<u8> {
        let file = format!("x = 9, y = 1, z = 1, rule = MyRule\n{runs}!");
        let universe = load_with(file, &under_rule("4/4/256/M")).unwrap().0;
        universe.cells().map(|cell| cell.state).collect()
    };
    assert_eq!(states("A.2BOXpAyO"), [1, 2, 2, 15, 24, 25, 255]);
    assert_eq!(states(".2B"), [2, 2]);
    assert!(refusal("x = 2, y = 1, z = 1\nAB!").contains("state 2"));
    assert!(refusal("x = 1, y = 1, z = 1\nyP!").contains("is not RLE"));
    let unknown = refusal("x = 1, y = 1, z = 1, rule = MyRule\nA!");
    assert!(unknown.contains("line 1") && unknown.contains("give `rule`"), "{unknown}");
}

#[test]
fn xlockmore_draws_plane_after_plane() {
    let file = "#ship.3dlife\r\n#P -2 5 -1 S45/B5\r\n\r\n.*\r\nO\r\n\r\n\r\n..\r\n.0\r\n";
    let universe = load(file);
    assert_eq!(places(&universe), [[-1, 5, -1], [-2, 6, -1], [-1, 6, 1]]);
    assert_eq!(universe.comments(), "#ship.3dlife\n");
    assert_eq!(load("#P 0 0 0 B6/S567\n*").rule().to_string(), "3D5..7/6");
    assert_eq!(load("#P 0 0 0 a c/4 ship\n*").comments(), "# a c/4 ship\n");
    assert!(refusal("#P 0 0 0\n* .\n\n * .").contains("square grid"));
    assert_eq!(places(&load("#P 5 5 5\n0 0 0\n")), [[0, 0, 0]]);
}

fn binvox(header: &str, runs: &[u8]) -> Vec<u8> {
    [format!("#binvox {header}\ntranslate -0.5 0 1\nscale 2\ndata\n").as_bytes(), runs].concat()
}

#[test]
fn binvox_runs_along_y_then_z_then_x() {
    let file = binvox("1\ndim 2 2 2", &[0, 1, 1, 2, 0, 0, 0, 1, 1, 1, 0, 3]);
    assert_eq!(places(&load(&file)), [[1, 0, 0], [0, 1, 0], [0, 0, 1]]);
    assert!(!is_read_whole(&file));
    // 70 along x, 2 along z and 3 along y. The voxels set are numbers 5 and 418.
    let long = binvox("2\n# Merged\ndim 70 2 3", &[0, 5, 7, 1, 0, 255, 0, 157, 9, 1, 0, 1, 10]);
    assert_eq!(places(&load(long)), [[69, 1, 1], [0, 2, 1]]);
    assert!(refusal(binvox("1\ndim 2 2 2", &[1, 7])).contains("7 voxels"));
    assert!(refusal(binvox("1\ndim 99999999 99999999 99999999", &[1, 8])).contains("8 voxels"));
    assert!(refusal(binvox("3\ndim 2 2 2", &[1, 8])).contains("version `3`"));
}

fn tag(kind: u8, name: &str, content: &[u8]) -> Vec<u8> {
    [&[kind][..], &(name.len() as u16).to_be_bytes(), name.as_bytes(), content].concat()
}

fn int(name: &str, value: i32) -> Vec<u8> {
    tag(3, name, &value.to_be_bytes())
}

fn byte_array(name: &str, bytes: &[u8]) -> Vec<u8> {
    tag(7, name, &[&(bytes.len() as i32).to_be_bytes(), bytes].concat())
}

fn compound(name: &str, tags: &[Vec<u8>]) -> Vec<u8> {
    tag(10, name, &[tags.concat(), vec![0]].concat())
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(bytes).unwrap();
    packed.finish().unwrap()
}

/// The NBT of a box that is 2 wide, 2 high and 3 long, with any further tags.
fn schematic(version: i32, data: &[u8], more: &[Vec<u8>]) -> Vec<u8> {
    let kinds = [("minecraft:air", 5), ("cave_air", 0), ("minecraft:oak_stairs[half=top]", 300)];
    let palette = compound("Palette", &kinds.map(|(name, index)| int(name, index)));
    let sides = [("Width", 2), ("Height", 2), ("Length", 3)].map(|(it, n)| tag(2, it, &[0, n]));
    let mut tags = [&[int("Version", version)], &sides[..], more].concat();
    if version < 3 {
        tags.extend([palette, byte_array("BlockData", data)]);
        return compound("Schematic", &tags);
    }
    tags.push(compound("Blocks", &[palette, byte_array("Data", data)]));
    compound("", &[compound("Schematic", &tags)])
}

/// Blocks 1 and 10 are number 300, which takes two bytes.
const BLOCKS: [u8; 14] = [5, 0xAC, 2, 0, 0, 5, 5, 5, 5, 5, 0, 0xAC, 2, 5];

#[test]
fn a_schematic_of_any_version_gives_all_but_its_air() {
    for version in 1..=3 {
        let plain = schematic(version, &BLOCKS, &[]);
        assert_eq!(places(&load(&plain)), [[1, 0, 0], [0, 1, 2]]);
        assert!(!is_read_whole(gzip(&plain)));
        let offset = tag(11, "Offset", [3, -4, 60, 7].map(i32::to_be_bytes).as_flattened());
        let entities = tag(9, "Entities", &[&[10, 0, 0, 0, 1][..], &int("Age", 1), &[0]].concat());
        let moved = gzip(&schematic(version, &BLOCKS, &[offset, entities]));
        assert_eq!(places(&load(moved)), [[-3, 60, 7], [-4, 61, 9]]);
    }
}

#[test]
fn a_bad_schematic_is_refused_with_its_cause() {
    let whole = gzip(&schematic(2, &BLOCKS, &[]));
    let nested = tag(9, "Deep", &[9, 0, 0, 0, 1].repeat(100_000));
    let cases = [
        (whole[..whole.len() - 9].to_vec(), "cut short"),
        (schematic(2, &BLOCKS[..13], &[]), "11 blocks"),
        (schematic(2, &[9; 12], &[]), "no block 9"),
        (schematic(4, &BLOCKS, &[]), "version 4"),
        (schematic(2, &BLOCKS, &[nested]), "nested"),
        (schematic(2, &BLOCKS, &[tag(9, "Ends", &[0, 0, 0, 0, 1])]), "damaged"),
        (compound("Schematic", &[tag(8, "Materials", b"\0\x05Alpha")]), "MCEdit"),
        (gzip(b"1 2 3"), "gzip archive"),
    ];
    for (file, cause) in cases {
        assert!(refusal(&file).contains(cause), "{cause}: {}", refusal(&file));
    }
    let bomb = gzip(&schematic(2, &vec![0; 70 << 20], &[]));
    assert_eq!(load_with(bomb, &Setup::default()).unwrap_err().kind(), ErrorKind::Memory);
}

/// The settings are version 1 of our own. This file must open, whole, in every later release.
#[test]
fn our_schematic_is_version_2_and_keeps_everything() {
    let native = "# Mine\nversion 1\nrule 4/4/3/M\nuniverse 9 9 9 torus\ngeneration 3\n";
    let universe = load(format!("{native}5 6 7\n4 6 8 2\n"));
    let file = bytes(&universe, Format::Schem);
    let mut nbt = Vec::new();
    flate2::read::GzDecoder::new(&file[..]).read_to_end(&mut nbt).unwrap();
    let kinds = [("air", 0), ("white_concrete", 1), ("yellow_concrete", 2)];
    let expected = [
        int("Version", 2),
        int("DataVersion", 1631),
        compound("Metadata", &[byte_array("Cellwright", format!("{native}4 6 7\n").as_bytes())]),
        tag(2, "Width", &[0, 2]),
        tag(2, "Height", &[0, 1]),
        tag(2, "Length", &[0, 2]),
        tag(11, "Offset", [3, 4, 6, 7].map(i32::to_be_bytes).as_flattened()),
        int("PaletteMax", 3),
        compound("Palette", &kinds.map(|(name, index)| int(&format!("minecraft:{name}"), index))),
        byte_array("BlockData", &[0, 1, 2, 0]),
    ];
    assert_eq!(nbt, compound("Schematic", &expected));
    assert!(is_read_whole(&file));
    assert_eq!(text(&load(&file), Format::Life3), text(&universe, Format::Life3));

    for (text, cause) in [("rule 4/4/66/M", "65 states"), ("0 0 0\n70000 0 0", "70001x1x1")] {
        let error = load(text).write(Format::Schem, &mut Vec::new(), &mut Vec::new()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    for text in ["universe 5 5 5 torus", "0 0 0\n40000 0 0"] {
        assert_eq!(cells(&load(bytes(&load(text), Format::Schem))), cells(&load(text)));
    }
}

#[test]
fn a_header_is_a_signature_but_bare_lists_and_mazes_have_none() {
    assert_eq!(Signature::of(b"x,y\n1,0\n0,1"), Some(Signature::Table));
    for text in ["1 2 3", "0,1,0\n1,1,0", "#####\n#P..#\n#####", "x = 3, y = 1\n#.#", "*.*\n..."] {
        assert_eq!(Signature::of(text.as_bytes()), None, "{text}");
    }
}

proptest! {
    #![proptest_config(naive::seeded(4000))]

    #[test]
    fn damaged_files_are_read_or_refused_by_name(
        which in 0..6usize, at: prop::sample::Index, byte in prop_oneof![any::<u8>(), 32..127u8],
    ) {
        let mut file = match which {
            0 => schematic(3, &BLOCKS, &[]),
            1 => binvox("1\ndim 2 2 2", &[0, 3, 1, 5]),
            2 => b"#P -1 0 0 B6/S567\n.*\n\n*.\n".to_vec(),
            3 => b"#Life 1.05\n#R 23/3\n#P -1 0\n.*\n4 5\n".to_vec(),
            4 => b"#CXRLE Pos=-1,2 Gen=3\nx = 2, y = 2, rule = B2/S/C4:T9,8\nAB$.C!".to_vec(),
            _ => bytes(&load("# c\neye 1 2 3\n-5 0 0"), Format::Rle3),
        };
        *at.get_mut(&mut file) = byte;
        if let Err(error) = load_with(&file, &Setup::default()) {
            prop_assert!(error.to_string().starts_with("in"), "{error}");
        }
    }
}
