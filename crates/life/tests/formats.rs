//! Files as they are written, and as people type and save them.

mod naive;

use cellwright_base::Diagnostic;
use cellwright_life::{Boundary, Format, Pattern, Resources, Result, Setup, Space, Universe};
use naive::{Cells, Naive};
use proptest::prelude::*;

fn load_with(text: &str, setup: &Setup) -> Result<(Universe, Vec<Diagnostic>)> {
    let resources = Resources::default().with_max_memory(1 << 26);
    let mut warnings = Vec::new();
    let pattern = Pattern::read(text.as_bytes(), "in", &resources, &mut warnings)?;
    Ok((Universe::from_pattern(&pattern, setup, &resources, &mut warnings)?, warnings))
}

fn load(text: &str) -> Universe {
    load_with(text, &Setup::default()).unwrap_or_else(|error| panic!("{text:?}: {error}")).0
}

fn cells(universe: &Universe) -> Cells {
    universe.cells().map(|cell| (cell.at, cell.state)).collect()
}

fn save(universe: &Universe, format: Format) -> (String, Vec<Diagnostic>) {
    let mut bytes = Vec::new();
    let mut warnings = Vec::new();
    universe.write(format, &mut bytes, &mut warnings).unwrap();
    (String::from_utf8(bytes).unwrap(), warnings)
}

/// Version 1 of the native file. This text must open, whole, in every later release.
const VERSION_1: &str = "version 1\nrule 4-5/5/4/M\nuniverse 32 20 9 sterile\ngeneration 7\n\
    origin 16 10 4\neye 40 -30.5 70\n15 15 5\n1 2 6 3\n";

#[test]
fn a_reader_reports_a_loss_for_all_that_it_drops() {
    const RLE3: &str = "3D version=1 size=9 pos=1,1,1\nx=2 y=1 z=1 rule=3D4,5/5\n";
    // Each loss as its line, and whether it is quiet.
    let cases: [(String, &[(usize, bool)]); 12] = [
        (VERSION_1.into(), &[]),
        ("x,y,z\n1,2,3\n".into(), &[]),
        ("rule 4555\n# By A. Finder\n1 2 3 # the first\n".into(), &[(2, true)]),
        ("x,y,z,mass\n1,2,3,4\n".into(), &[(1, false)]),
        (",x,y,z\n0,1,2,3\n".into(), &[(1, true)]),
        ("My best cells\nx,y,z\n1,2,3\n".into(), &[(1, true)]),
        ("sep=;\nx;y;z\n1;2;3\n".into(), &[]),
        (format!("{RLE3}2o!\n\n"), &[]),
        (format!("{RLE3}# By A. Finder\n2o!\n"), &[(3, true)]),
        (format!("{RLE3}2o! Found in 1987\n"), &[(3, true)]),
        (format!("{RLE3}2o!\n\nFound in 1987\n"), &[(5, true)]),
        (format!("{}2o!\n", RLE3.replace("size", "author=me size")), &[(1, true)]),
    ];
    for (text, expected) in cases {
        let (_, diagnostics) = load_with(&text, &Setup::default()).unwrap();
        let losses = diagnostics.iter().filter(|it| it.is_loss());
        let found: Vec<_> = losses.map(|it| (it.place.line.unwrap(), it.is_quiet)).collect();
        assert_eq!(found, expected, "{text:?}");
    }
}

#[test]
fn the_native_file_keeps_everything() {
    let universe = load(VERSION_1);
    assert_eq!(universe.space(), Space::Sterile([32, 20, 9]));
    assert_eq!((universe.generation(), universe.origin()), (7, Some([16, 10, 4])));
    assert_eq!(universe.eye(), Some([40.0, -30.5, 70.0]));
    assert_eq!(cells(&universe), [([15, 15, 5], 1), ([1, 2, 6], 3)]);
    assert_eq!(save(&universe, Format::Life3).0, VERSION_1);
    assert_eq!(save(&universe, Format::Csv).0, "x,y,z,state\n15,15,5,1\n1,2,6,3\n");
}

#[test]
fn settings_are_read_as_people_type_them() {
    let clean =
        save(&load("laws 5 7 6 6\nuniverse 9 9 9 torus\norigin 1 2 3\n1 2 3"), Format::Life3);
    for text in [
        "LAWS: 5,7,6,6\r\nUniverse = 9x9x9 Torus\r\nOrigin (1, 2, 3)\r\n(1,2,3) # one\r\n",
        "\u{FEFF}1\t2\t3\norigin\t[1;2;3]\nrule=B6/S567\nuniverse 9 torus\n1 2 3\n",
        "rule,\"3D5..7/6\",,,\nuniverse,9,9,9,torus\norigin,1,2,3,\n,,,,\n1,2,3,,\n",
        "rule 5766\nuniverse 9 9 9 torus\norigin 1 2 3\nx y z\n1 2 3\n",
    ] {
        assert_eq!(save(&load(text), Format::Life3), clean, "{text:?}");
    }
}

#[test]
fn tables_are_read_as_spreadsheets_save_them() {
    for text in [
        "x,y,z\n1,-2,3\n4,5,6\n",
        "\"X\",\"Y\",\"Z\"\n\"1\",\"-2\",\"3\"\n\"4\",\"5\",\"6\"",
        "Origin of my glider,,\n,,\nz,x,y\n3.0,1.0,-2.0\n,,\n6,4,5\n",
        "sep=;\nx;y;z\n1,0;−2,0;3,0\n4;5;6\n",
        ",x,y,z,note\n0,1,-2,3,\"a, b\"\n1,4,5,6,\n",
        "x,y,z,note\n1,-2,3,\"no. #1\"\n4,5,6,\"two\nlines\"\n",
        "#,x,y,z\n1,1,-2,3\n2,4,5,6\n",
        "x\ty\tz\tstate\n1\t-2\t3\t1\n7\t7\t7\t0\nx\ty\tz\n4\t5\t6\n",
        "1.000000000000000000e+00 -2.0e+00 3e0\n4\u{A0}5\u{A0}6",
        "(1,-2,3) (4,5,6)",
        "3D Life glider,,\nRule 4555 glider\nx,y,z\n1.000,-2.000,3.000\n4,5,6",
    ] {
        assert_eq!(cells(&load(text)), [([1, -2, 3], 1), ([4, 5, 6], 1)], "{text:?}");
    }
}

#[test]
fn rle3_is_read_kindly_and_written_strictly() {
    let strict = "3D version=1 size=40 pos=19,18,18 gen=3\nx=4 y=3 z=2 rule=3D4,5/5\n\
        obbo$obbo$boo/boo$boo!\n";
    let kind = "# mine\n3d  Version = 1 colour=red pos = 19, 18, 18 size=40 gen=3\r\n\r\n\
        x = 4, y = 3, z = 2, rule = 4, 5/5\r\no 2b o$o2\nbo$b2o/\n# note\nB2O$.oo3$! the end";
    assert_eq!(save(&load(kind), Format::Rle3), (strict.to_string(), vec![]));
    assert_eq!(cells(&load(strict))[..2], [([19, 18, 18], 1), ([22, 18, 18], 1)]);
    assert_eq!(load("3D version=1\nx=1 y=1 z=1 rule=3D/1\no!").space(), Space::Torus([100; 3]));
}

#[test]
fn rle3_says_what_it_loses() {
    let warnings = |text: &str| {
        save(&load(text), Format::Rle3)
            .1
            .iter()
            .map(ToString::to_string)
            .collect::<Vec<_>>()
            .join("\n")
    };
    assert!(warnings("universe 9 9 9 sterile").contains("sterile"));
    assert!(warnings("universe 9 8 7 torus").contains("side 9"));
    assert!(warnings("universe 101 torus").contains("too large for Golly"));
    assert!(warnings("-5 0 0").contains("moved"));
    for (text, fault) in [("rule 4/4/5/M", "dying"), ("0 0 0\n0 0 3000000000", "across")] {
        let error = load(text).write(Format::Rle3, &mut Vec::new(), &mut Vec::new()).unwrap_err();
        assert!(error.to_string().contains(fault), "{error}");
    }
}

#[test]
fn errors_give_the_line_and_the_value() {
    let cases = [
        ("1 1 1\nlwas 4555", 2, "`lwas`"),
        ("version 2", 1, "version 2"),
        ("\n\nrule 3D4/99", 3, "99"),
        ("rule 4555\nrule 5766", 2, "contradicts"),
        ("universe 2 9 9", 1, "2x9x9"),
        ("universe 9 9 9 donut", 1, "`donut`"),
        ("universe 99999999999 torus", 1, "99999999999"),
        ("eye 1 nan 3", 1, "NaN"),
        ("generation -1", 1, "`-1`"),
        ("1 2", 1, "2 values"),
        ("1,,3,1", 1, "y is missing"),
        ("1 2 3.5", 1, "`3.5`"),
        ("1 2 9223372036854775807", 1, "too far"),
        ("x,y,z\n1,2,3\nten,2,3", 3, "`ten`"),
        ("x,y,z\n1,000,2,3", 2, "more values"),
        ("x,y,z\n1,(2),3", 2, "`(2)`"),
        ("rule Life 45555\nx,y,z", 1, "5 laws"),
        ("2024 10 12\nx,y,z", 1, "above the header"),
        ("3D version=1 size:10\nx=1 y=1 z=1\no!", 1, "size has no"),
        (&"1 ".repeat(60_000), 1, "120000 characters"),
        ("1,(2),3", 1, "(2)"),
        ("x,y,z\n#N/A,2,3", 2, "`#N/A`"),
        ("x;y;z\n1.000;2;3", 2, "`1.000`"),
        ("universe 9 9 9 torsu\nx y z\n1 1 1", 1, "`torsu`"),
        ("universe 9 9 9\n5 1 1\n6 1 1\n7 1 1\n8 1 1", 5, "8,1,1"),
        ("universe 9 9 9 torus\n0 0 0\n9 0 0", 3, "9,0,0"),
        ("1 1 1\n1 1 2 2", 2, "state 2"),
        ("rule 4/4/5/M\n1 1 1 2\n1 1 1 3", 3, "two states"),
        ("# B0\nlaws 1 4 0 2", 2, "birth on 0"),
        ("3D size=ten\nx=1 y=1 z=1\no!", 1, "`ten`"),
        ("3D version=2\nx=1 y=1 z=1\no!", 1, "version `2`"),
        ("3D size=9\nx=1 y=1 z=1\no$\noq!", 4, "`q`"),
        ("3D size=9\nx=1 y=1 z=1\no$o", 3, "cut short"),
        ("3D size=9\nx=1 y=1 z=1\n999999999o!", 3, "9,0,0"),
        ("3D size=9\nx=1 y=1 z=1\n99999999999999999999999o!", 3, "too large"),
        ("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!", 1, "2D"),
    ];
    for (text, line, value) in cases {
        let error = load_with(text, &Setup::default()).expect_err(text).to_string();
        assert!(error.starts_with(&format!("in, line {line}: ")), "{text:?}: {error}");
        assert!(error.contains(value) && error.contains("; "), "{text:?}: {error}");
    }
}

#[test]
fn a_short_file_cannot_ask_for_unlimited_memory() {
    let error = load_with("x=1 y=1 z=1 rule=4555\n999999999o!", &Setup::default()).unwrap_err();
    assert_eq!(error.kind(), cellwright_life::ErrorKind::Memory);
}

#[test]
fn a_start_without_a_box_is_centred_in_the_one_it_is_given() {
    let mut setup = Setup::default();
    setup.size = Some([5, 6, 7]);
    let (universe, _) = load_with("origin 101 0 0\n100 0 0\n102 3 0", &setup).unwrap();
    assert_eq!(universe.space(), Space::Sterile([5, 6, 7]));
    assert_eq!(cells(&universe), [([1, 1, 3], 1), ([3, 4, 3], 1)]);
    assert_eq!(universe.origin(), Some([2, 1, 3]));
    let error = load_with("0 0 0\n3 0 0", &setup).unwrap_err().to_string();
    assert!(error.contains("`size` 6x3x3"), "{error}");
}

#[test]
fn overrides_keep_what_they_do_not_name() {
    let text = "universe 9 9 9 torus\n7 1 1\n8 1 1";
    let mut setup = Setup::default();
    setup.size = Some([8; 3]);
    let (universe, warnings) = load_with(text, &setup).unwrap();
    assert_eq!(universe.space(), Space::Torus([8; 3]));
    assert_eq!(cells(&universe), [([0, 1, 1], 1), ([7, 1, 1], 1)]);
    assert!(warnings[0].to_string().contains("wrapped"));

    setup.boundary = Some(Boundary::None);
    assert!(load_with(text, &setup).is_err());
    setup.size = None;
    assert_eq!(cells(&load_with(text, &setup).unwrap().0), [([7, 1, 1], 1), ([8, 1, 1], 1)]);
}

proptest! {
    #![proptest_config(naive::seeded(60))]

    #[test]
    fn every_format_round_trips(
        rule in naive::any_rule(false), side in prop::sample::select(vec![3, 20, 65, 140]),
        reach in 0..70i64, percent in prop::sample::select(vec![0, 5, 50, 99, 100]), seed: u64,
    ) {
        let mut naive = Naive::new([side, 3, 3], true);
        naive.sprinkle(&rule, [1; 3], reach, percent, seed);
        let space = Space::Torus([side as u64; 3]);
        let mut universe = Universe::new(rule, space, &Resources::default()).unwrap();
        for (at, state) in naive.cells() {
            universe.set_state(at, state).unwrap();
        }

        for format in [Format::Life3, Format::Csv, Format::Rle3] {
            if format.check(&universe).is_ok() {
                let mut setup = Setup::default();
                setup.rule = (format == Format::Csv).then_some(rule);
                let (text, _) = save(&universe, format);
                let (back, warnings) = load_with(&text, &setup).unwrap();
                prop_assert_eq!((cells(&back), back.rule(), warnings), (naive.cells(), rule, vec![]));
                prop_assert!(format == Format::Csv || back.space() == space);
                prop_assert!(format != Format::Rle3 || text.lines().skip(2).all(|l| l.len() <= 70));
            }
        }
    }
}

proptest! {
    #![proptest_config(naive::seeded(5000))]

    #[test]
    fn damaged_files_are_read_or_refused_by_name(
        which in 0..3usize, at: prop::sample::Index, cut in 0..4usize,
        junk in "[-0-9 ,;=\"#()\n!$/obxyzé]{0,4}|9{9,20}",
    ) {
        let samples = [VERSION_1, "t\nx,y,z,\"n\"\n1,2,3,\"a\"\n", "3D size=9 pos=1,1,1\nx=2 y=2 z=2 rule=3D4/5\n2o$bo/o!"];
        let mut text = samples[which].to_string();
        let at = at.index(text.len());
        text.replace_range(at..(at + cut).min(text.len()), &junk);
        if let Err(error) = load_with(&text, &Setup::default()) {
            prop_assert!(error.to_string().starts_with("in"), "{error}");
        }
    }
}
