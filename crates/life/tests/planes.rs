//! The files of 2D Life, which must evolve as they do in the plane.

mod files;

use std::collections::BTreeMap;

use cellwright_life::{Format, Setup, Space, Universe};
use files::*;

/// Cells and their states, with y down.
type Plane = BTreeMap<[i64; 2], u8>;

const SQUARE: &[[i64; 2]] = &[[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];
const CROSS: &[[i64; 2]] = &[[0, -1], [-1, 0], [1, 0], [0, 1]];
const HEXAGON: &[[i64; 2]] = &[[-1, -1], [0, -1], [-1, 0], [1, 0], [0, 1], [1, 1]];

const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";
const GOSPER_GUN: &str = "x = 36, y = 9, rule = B3/S23\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o\
    12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

/// A naive 2D automaton.
struct Flat {
    birth: &'static [u32],
    survive: &'static [u32],
    states: u8,
    neighbours: &'static [[i64; 2]],
}

const CONWAY: Flat = Flat { birth: &[3], survive: &[2, 3], states: 2, neighbours: SQUARE };

impl Flat {
    /// `place` gives the cell that a point stands for, unless it is off the grid.
    fn step(&self, plane: &Plane, place: impl Fn([i64; 2]) -> Option<[i64; 2]>) -> Plane {
        let mut counts: BTreeMap<[i64; 2], u32> = plane.keys().map(|&at| (at, 0)).collect();
        for ([x, y], _) in plane.iter().filter(|(_, state)| **state == 1) {
            for at in self.neighbours.iter().filter_map(|[a, b]| place([x + a, y + b])) {
                *counts.entry(at).or_default() += 1;
            }
        }
        let next = counts.into_iter().map(|(at, count)| match plane.get(&at) {
            None => (at, u8::from(self.birth.contains(&count))),
            Some(1) if self.survive.contains(&count) => (at, 1),
            Some(state) => (at, (state + 1) % self.states),
        });
        next.filter(|(_, state)| *state != 0).collect()
    }

    /// Checks every generation against the universe of a file.
    fn follow(&self, file: &str, generations: u64) -> Universe {
        let mut universe = load(file);
        let [width, height, _] = universe.space().size().unwrap().map(|side| side as i64);
        let wraps = matches!(universe.space(), Space::Torus(_));
        let place = |[x, y]: [i64; 2]| match wraps {
            true => Some([x.rem_euclid(width), y.rem_euclid(height)]),
            false => {
                ((1..width - 1).contains(&x) && (1..height - 1).contains(&y)).then_some([x, y])
            }
        };
        let mut plane = plane_of(&universe);
        for generation in 1..=generations {
            plane = self.step(&plane, place);
            universe.step(1).unwrap();
            assert!(plane_of(&universe) == plane, "generation {generation} of {file}");
        }
        assert!(!plane.is_empty(), "{file} died out, which proves little");
        universe
    }
}

/// The pattern that every layer holds.
fn plane_of(universe: &Universe) -> Plane {
    let room = universe.space().habitat();
    let top = room.max[1] + room.min[1];
    let plane: Plane = universe.cells().map(|it| ([it.at[0], top - it.at[1]], it.state)).collect();
    assert_eq!(universe.cells().count(), plane.len() * room.size()[2] as usize);
    plane
}

/// The cells in a file's own coordinates.
fn points(file: &str) -> Vec<[i64; 2]> {
    plane_of(&load(file)).keys().map(|at| at.map(|n| n - 500_000_000)).collect()
}

#[test]
fn a_gosper_gun_keeps_firing_in_two_layers_of_5766() {
    let mut gun = CONWAY.follow(GOSPER_GUN, 150);
    assert_eq!(gun.rule().to_string(), "3D5..7/6");
    gun.step(2850).unwrap();
    assert_eq!(gun.population(), 2 * (36 + 5 * 100));
}

#[test]
fn a_chaotic_pattern_is_exact_too() {
    CONWAY.follow("x = 3, y = 3\nb2o$2o$bo!", 200);
}

#[test]
fn other_rules_and_grids_evolve_as_they_do_in_the_plane() {
    let soup = |rule: &str| {
        format!("x = 8, y = 6, rule = {rule}\n2ob2obo$ob3o2bo$b2o2b3o$3obobo$o2b2ob2o$b4o2bo!")
    };
    let high_life = Flat { birth: &[3, 6], ..CONWAY };
    let star_wars = Flat { birth: &[2], survive: &[3, 4, 5], states: 4, ..CONWAY };
    let cross = Flat { birth: &[1, 3], survive: &[0, 4], neighbours: CROSS, ..CONWAY };
    let hexagon = Flat { birth: &[2, 4], survive: &[3, 5], neighbours: HEXAGON, ..CONWAY };
    let cases: [(&Flat, &[&str]); 5] = [
        (&CONWAY, &["B3/S23:P12,9", "B3/S23:T11,14", "b3s23:t13"]),
        (&high_life, &["B36/S23", "23/36", "HighLife", "S23/B36:T20,20"]),
        (&star_wars, &["345/2/4", "B2/S345/C4", "B2/S345/4", "g4b2s345", "345/2/4:T15,15"]),
        (&cross, &["B13/S04V", "B13/S04V:T9,10", "B13/S04V:P0,10"]),
        (&hexagon, &["B24/S35H", "B24/S35H:P14,14"]),
    ];
    for (flat, rules) in cases {
        for rule in rules {
            flat.follow(&soup(rule), 8);
        }
    }
}

#[test]
fn every_format_and_spelling_gives_the_same_glider() {
    let clean = cells(&load(GLIDER));
    assert_eq!(points(GLIDER), [[0, 2], [1, 0], [1, 2], [2, 1], [2, 2]]);
    for file in [
        "#N Glider\r\n#O R. K. Guy\r\nx=3,y=3,rule=23/3\r\nbob$2bo$\r\n3o!\r\nIt moves.",
        "#r 23/3\nx = 3, y = 3\nbo$2bo$3o!",
        "x = 0, y = 0, rule = Life\n.A$2.A$3A!",
        "x = 3, y = 3, rule = LifeHistory\nBA$D.C$2AE!",
        "x = 3, y = 3, rule = s23/b3, h = 5\nbx$2by$3o!",
        "#CXRLE Pos=-2,-1\nx = 5, y = 4, rule = B3/S23\n$3bo$4bo$2b3o!",
        "#R -2 0\nx = 5, y = 3\n3bo$4bo$2b3o!",
        "bo$2bo$3o!",
        "#Life 1.05\n#D A glider\n#N\n#P 1 0\n*\n.*\n\n#P 0 2\n***\n",
        "#Life 1.05\n#R 23/3\n#P 0 0\n.*.\n..*\n***",
        "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2\t2\n",
        "!Name: Glider\n.O\n..O\nOOO\n",
    ] {
        let universe = load(file);
        assert_eq!(
            (cells(&universe), universe.rule()),
            (clean.clone(), load(GLIDER).rule()),
            "{file}"
        );
    }
    assert_eq!(points("!Two blocks\nO\n\nO"), [[0, 0], [0, 2]]);
    assert_eq!(points("#Life 1.06\n0 0\n-3 0"), [[-3, 0], [0, 0]]);
    assert_eq!(load("#CXRLE Gen=44\nx = 1, y = 1\no!").generation(), 44);
    assert_eq!(load("#Life 1.05\n#R 23/36\n*").rule().to_string(), "3D2,3/3,6");
    assert_eq!(places(&load("#Life 1.06\n1 2 3")), [[1, 2, 3]]);
}

#[test]
fn what_cannot_be_exact_is_refused_with_the_cause() {
    for (rule, cause) in [
        ("B2-a/S12", "only counts"),
        ("B3/S23c4", "only counts"),
        ("B3/S23e", "only counts"),
        ("WireWorld", "`WireWorld`"),
        ("R5,C0,M1,S34..58,B34..45,NM", "only counts"),
        ("B5/S4V", "only counts"),
        ("B03/S23", "birth on 0"),
        ("B3/S23:K20*,20", "joined"),
        ("B3/S23:T20+1,20", "joined"),
        ("B3/S23:T0,20", "joined"),
        ("B2/S34H:T20,20", "joined"),
    ] {
        let message = refusal(format!("#C A cell\nx = 1, y = 1, rule = {rule}\no!"));
        assert!(message.starts_with("in, line 2") && message.contains(cause), "{message}");
    }
    assert!(refusal("x = 1, y = 1, rule = LifeHistory\nF!").contains("state 6"));
    assert!(refusal("x = 1, y = 1\no/o!").contains("no z"));
    assert!(refusal("#Life 1.05\n#P 0 0\n*.\n*?").contains("line 4: `?`"));
}

#[test]
fn a_plane_survives_saving_and_overrides() {
    let glider = load(format!("#O R. K. Guy\n{GLIDER}"));
    for format in [Format::Life3, Format::Rle3, Format::Vox, Format::Schem] {
        assert_eq!(
            text(&load(bytes(&glider, format)), Format::Life3),
            text(&glider, Format::Life3)
        );
    }
    assert!(text(&glider, Format::Rle3).starts_with("3D version=1 size=100 pos=49,49,49"));
    assert_eq!(load_with(GLIDER, &under_rule("B3/S23")).unwrap().0.rule(), glider.rule());

    let mut setup = Setup::default();
    setup.size = Some([9, 9, 4]);
    let (boxed, diagnostics) = load_with(GLIDER, &setup).unwrap();
    assert_eq!((boxed.bounds().unwrap().min, diagnostics), ([3, 3, 1], vec![]));
}
