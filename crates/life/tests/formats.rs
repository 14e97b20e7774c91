//! Files as they are written, and as people type and save them.

mod files;
mod naive;

use cellwright_base::Diagnostic;
use cellwright_life::{Boundary, Format, Resources, Setup, Space, Universe};
use files::*;
use naive::Naive;
use proptest::prelude::*;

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
    let cases: [(String, &[(usize, bool)]); 11] = [
        (VERSION_1.into(), &[]),
        ("x,y,z\n1,2,3\n".into(), &[]),
        ("rule 4555\n# By A. Finder\n1 2 3 # the first\n".into(), &[(3, true)]),
        ("x,y,z,mass\n1,2,3,4\n".into(), &[(1, false)]),
        (",x,y,z\n0,1,2,3\n".into(), &[(1, true)]),
        ("My best cells\nx,y,z\n1,2,3\n".into(), &[]),
        ("sep=;\nx;y;z\n1;2;3\n".into(), &[]),
        (format!("{RLE3}2o!\n\n"), &[]),
        (format!("{RLE3}# By A. Finder\n2o!\n"), &[]),
        (format!("{RLE3}2o!\n\nFound in 1987\n"), &[]),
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
    let commented = strict.replace("gen=3\n", "gen=3\n# mine\n# note\n# the end\n");
    assert_eq!(save(&load(kind), Format::Rle3), (commented, vec![]));
    assert_eq!(load("3D size=9\no!").rule().to_string(), "3D5..7/6");
    assert_eq!(cells(&load(strict))[..2], [([19, 18, 18], 1), ([22, 18, 18], 1)]);
    assert_eq!(load("3D version=1\nx=1 y=1 z=1 rule=3D/1\no!").space(), Space::Torus([100; 3]));
}

#[test]
fn rle3_carries_what_golly_lacks_in_a_comment() {
    for settings in [
        "universe 9 9 9 sterile\n1 2 3",
        "universe 9 8 7 torus\ngeneration 5\n8 7 6",
        "universe 9 torus\norigin 1 2 3\neye 4 5.5 -60\n0 0 0",
        "universe 500 400 300 sterile\n498 1 250",
        "universe 101 torus\n100 0 0",
        "0 0 0\n2 1 0",
        "-5000000000 0 7\n-4999999800 0 7",
        "universe none",
    ] {
        let universe = load(settings);
        let (file, said) = save(&universe, Format::Rle3);
        assert!(is_read_whole(&file) && !said.iter().any(Diagnostic::is_loss), "{file}");
        assert_eq!(text(&load(&file), Format::Life3), text(&universe, Format::Life3));
    }
}

/// This file must open, whole, in every later release.
const CENTRED: &str = "3D version=1 size=100 pos=49,50,50 gen=0\n\
    #Cellwright size=100 pos=49,50,50 gen=0; universe none; corner 0 0 0\n\
    x=3 y=1 z=1 rule=3D4,5/5\nobo!\n";

#[test]
fn an_unbounded_pattern_is_centred_for_golly() {
    assert_eq!(text(&load("0 0 0\n2 0 0"), Format::Rle3), CENTRED);
    assert_eq!(places(&load(CENTRED)), [[0, 0, 0], [2, 0, 0]]);
    // Golly keeps the comment when it has stepped the cells on its torus.
    let stepped = load(CENTRED.replacen("gen=0", "gen=8", 1));
    assert_eq!((stepped.space(), places(&stepped)[0]), (Space::Torus([100; 3]), [49, 50, 50]));
    assert_eq!(stepped.comments(), "");
}

#[test]
fn rle3_refuses_what_golly_cannot_hold() {
    for (text, fault) in [
        ("rule 4/4/5/M", "dying"),
        ("rule 3D4/0\nuniverse 5 torus", "birth on 0"),
        ("0 0 0\n0 0 3000000000", "across"),
    ] {
        let error = load(text).write(Format::Rle3, &mut Vec::new(), &mut Vec::new()).unwrap_err();
        assert!(error.to_string().contains(fault), "{error}");
    }
}

#[test]
fn comments_last_through_stepping_and_every_format_that_holds_text() {
    let file = "3D size=9 pos=1,2,3\n#O Zoë\n#N/A\n# z,y,x\n#P 1 2 3\nx=1 y=1 z=1 rule=3D0/9\no!";
    let mut universe = load(file).snapshot();
    universe.step(3).unwrap();
    for format in [Format::Life3, Format::Rle3, Format::Vox, Format::Schem] {
        let saved = bytes(&universe, format);
        assert!(is_read_whole(&saved), "{format:?}");
        universe = load(saved);
        assert_eq!(universe.comments(), "#O Zoë\n# #N/A\n# z,y,x\n#P 1 2 3\n");
        assert_eq!(places(&universe), [[1, 2, 3]]);
    }
    assert!(!is_read_whole(b"# Zo\xEB\n1 2 3"));
    assert!(refusal("#####\n#S.G#\n#####").contains("maze"));
}

#[test]
fn a_header_in_a_comment_names_the_columns() {
    for text in [
        "# z,y,x\n3,2,1\n",
        "# z, y, x\n# Made on Monday\n3.000000e+00 2.000000e+00 1.000000e+00\n",
        "# columns: y\tz\tx\n2\t3\t1\n",
        "rule 4555\n#z y x\n3 2 1\n",
        "\"# z\",\"y\",\"x\"\n3,2,1\n",
        "sep=,\nMy cells,,\n# z,y,x\n3,2,1\n",
        "9\n# z y x\n3 2 1\n",
        "# id,x,y,z\n9,1,2,3\n",
        "# x y z alive\n1 2 3 1\n4 5 6 0\n",
        "# x y z\n1 2 3 1\n",
        "# z,y,x\nx,y,z\n1,2,3\n",
    ] {
        assert_eq!(places(&load(text)), [[1, 2, 3]], "{text:?}");
    }
}

#[test]
fn a_column_may_say_which_cells_are_live() {
    for (name, live, dead) in [
        ("alive", "1", "0"),
        ("Is Alive?", "TRUE", "FALSE"),
        ("live", "yes", "no"),
        ("value", "1.0", "0.0"),
        ("state", "alive", "dead"),
        ("dead", "0", "1"),
    ] {
        let text = format!("x,{name},y,z\n1,{live},2,3\n4,{dead},5,6\n");
        assert_eq!(cells(&load(&text)), [([1, 2, 3], 1)], "{text:?}");
        assert!(is_read_whole(&text));
    }
}

#[test]
fn a_comment_that_names_the_axes_among_other_words_is_never_passed_over() {
    for header in ["z,y,x (from argwhere)", "z y x order", "z [mm], y [mm], x [mm]", "iz,iy,ix"] {
        assert_eq!(places(&load(format!("# {header}\n3,2,1\n"))), [[1, 2, 3]], "{header}");
    }
    for remark in ["Cells in z,y,x order", "indices (z, y, x)"] {
        assert!(refusal(format!("# {remark}\n3,2,1\n")).contains("in the order z,y,x"), "{remark}");
        assert_eq!(places(&load(format!("# {remark}\nx,y,z\n3,2,1\n"))), [[3, 2, 1]]);
    }
    assert_eq!(places(&load("# Cells in x,y,z order\n3,2,1\n")), [[3, 2, 1]]);
}

#[test]
fn no_column_about_life_is_read_backwards_or_overruled() {
    for name in ["Is Dead", "dead?"] {
        assert_eq!(places(&load(format!("x,y,z,{name}\n0,0,0,1\n5,0,0,0\n"))), [[5, 0, 0]]);
    }
    assert_eq!(places(&load("x,y,z,state,dead\n0,0,0,1,no\n1,0,0,0,yes\n")), [[0, 0, 0]]);
    assert!(refusal("x,y,z,state,alive\n0,0,0,1,1\n1,0,0,1,0\n").contains("`alive` disagrees"));
    assert!(refusal("x,y,z,keep\n0,0,0,1\n1,0,0,0\n").contains("`keep`"));
}

#[test]
fn a_box_may_be_given_by_its_size_or_a_bare_side() {
    for (text, space) in [
        ("size: 12\ncells:\n1 2 3\n4 5 6", Space::Sterile([12; 3])),
        ("Size = 8x9x10\nBoundary: torus\nCells: 2\n1,2,3\n4,5,6", Space::Torus([8, 9, 10])),
        ("size: [9, 9, 9]\ncells:\n  - [1, 2, 3]\n  - [4, 5, 6]", Space::Sterile([9; 3])),
        ("cells: [[1, 2, 3], [4, 5, 6]]", Space::Unbounded),
        ("20\n1 2 3\n4 5 6", Space::Sterile([20; 3])),
        // A cell on the surface rules out a sterile box, and a count of cells is no side.
        ("7\n1 2 3\n4 5 6", Space::Torus([7; 3])),
        ("2\n1 2 3\n4 5 6", Space::Unbounded),
    ] {
        let universe = load(text);
        assert_eq!((universe.space(), places(&universe)), (space, vec![[1, 2, 3], [4, 5, 6]]));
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
        ("3D size=9\nx=1 y=1\no!", 2, "lacks z"),
        ("x,y\n1,2", 1, "no column called z"),
        ("My cells\nid,x,z,alive\n1,2,3,1", 2, "no column called y"),
        ("row;col;layer\n1;2;3", 1, "no column called x or y or z"),
        ("# x,y,state\n1,2,1", 1, "no column called z"),
        ("x,y,z,alive\n1,2,3,1\n2,2,3,", 3, "alive is empty"),
        ("x,y,z,value\n1,2,3,0.4", 2, "`0.4`"),
        ("x,y,z,lebt\n1,2,3,1\n2,2,3,0\n3,2,3,1", 1, "`lebt`"),
        ("step,x,y,z\n0,1,2,3\n1,1,2,4", 3, "several generations"),
        ("lwas 5766\nx,y,z\n1,2,3", 1, "`lwas`"),
        ("Rule 5766 glider\nx,y,z\n1,2,3", 1, "3D5..7/6"),
        ("cells: 3\n1 2 3\n4 5 6", 1, "2 are listed"),
        ("size 9\n1 2 30", 2, "1,2,30"),
        ("universe 9 torus\nsize 8", 2, "contradicts"),
        ("boundary torus\n1 2 3", 1, "no size"),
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
