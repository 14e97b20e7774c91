//! Snapshots and questions by region, in every store, against the naive reference.

use std::collections::{BTreeMap, HashSet};

use cellwright_base::{ErrorKind, Resources};
use proptest::prelude::*;

use super::naive::{Cells, Naive, any_rule, awkward_size, seeded};
use crate::engine::{Engine, Store};
use crate::point::add;
use crate::{Boundary, Bounds, Point, Rule, Setup, Soup, Space, Statistics, Universe};

#[derive(Clone, Copy, Debug)]
enum Held {
    Dense,
    SparseInABox,
    SparseUnbounded,
    Enclosed,
}

/// A universe beside the naive box that it should equal, once that is moved by `shift`.
struct Pair {
    universe: Universe,
    naive: Naive,
    shift: Point,
}

impl Pair {
    fn new(rule: Rule, held: Held, size: [i64; 3], wraps: bool, seed: u64) -> Self {
        let sides = size.map(|side| side as u64);
        let space = match held {
            Held::SparseUnbounded | Held::Enclosed => Space::Unbounded,
            _ if wraps => Space::Torus(sides),
            _ => Space::Sterile(sides),
        };
        let mut naive = Naive::new(size, wraps);
        let mut shift = [0; 3];
        if space == Space::Unbounded {
            // Nothing can reach the walls in the few generations of a test.
            naive = Naive::new([21; 3], false);
            naive.sprinkle(&rule, [10; 3], 4, 40, seed);
            shift = [-12, (1 << 40) - 9, -7];
        } else {
            naive.sprinkle(&rule, [0; 3], [2, 9, i64::MAX][seed as usize % 3], 30, seed);
        }

        let mut universe = Universe::new(rule, space, &Resources::default()).unwrap();
        for (at, state) in naive.cells() {
            universe.set_state(add(at, shift), state).unwrap();
        }
        let engine = Engine::make_mut(&mut universe.engine).unwrap();
        match held {
            Held::Dense => engine.become_dense(0.0, "").unwrap(),
            Held::Enclosed => {
                engine.enclose(engine.bounds_in(engine.whole).unwrap());
                assert!(matches!(engine.store, Store::Enclosed(_)));
            }
            Held::SparseInABox | Held::SparseUnbounded => {}
        }
        Self { universe, naive, shift }
    }

    fn snapshot(&self) -> Self {
        Self { universe: self.universe.snapshot(), naive: self.naive.clone(), shift: self.shift }
    }

    fn step(&mut self) {
        self.naive.step(&self.universe.rule());
        self.universe.step(1).unwrap();
    }

    /// Changes the cell in the middle of the naive box.
    fn edit(&mut self) {
        let middle = self.naive.size.map(|side| side / 2);
        let state = u8::from(self.universe.state(add(middle, self.shift)) == 0);
        self.naive.set(middle, state);
        self.universe.set_state(add(middle, self.shift), state).unwrap();
    }

    fn expected(&self) -> Cells {
        self.naive.cells().into_iter().map(|(at, state)| (add(at, self.shift), state)).collect()
    }

    fn live(&self) -> HashSet<Point> {
        self.expected().into_iter().filter(|cell| cell.1 == 1).map(|cell| cell.0).collect()
    }

    fn agrees(&self) -> bool {
        self.universe.cells().map(|cell| (cell.at, cell.state)).eq(self.expected())
    }
}

fn any_pair() -> impl Strategy<Value = (Rule, Held, [i64; 3], bool, u64)> {
    let stores = vec![Held::Dense, Held::SparseInABox, Held::SparseUnbounded, Held::Enclosed];
    (any_rule(false), prop::sample::select(stores), awkward_size(), any::<bool>(), any::<u64>())
}

fn box_round(cells: &[(Point, u8)]) -> Option<Bounds> {
    cells.iter().map(|&(at, _)| Bounds { min: at, max: at }).reduce(Bounds::union)
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn neither_side_of_a_snapshot_feels_the_other(
        (rule, held, size, wraps, seed) in any_pair(),
        moves in prop::array::uniform6((0..4usize, 0..5u8)),
    ) {
        let first = Pair::new(rule, held, size, wraps, seed);
        let mut pairs = vec![first.snapshot(), first];
        for (turn, (which, action)) in moves.into_iter().enumerate() {
            let which = which % pairs.len();
            match action {
                0 => pairs.push(pairs[which].snapshot()),
                1 => pairs[which].edit(),
                _ if turn == 5 => drop(pairs.remove(which)),
                _ => pairs[which].step(),
            }
            prop_assert!(pairs.iter().all(Pair::agrees), "after move {turn}");
        }
    }

    #[test]
    fn regions_match_naive(
        (rule, held, size, wraps, seed) in any_pair(),
        corners in prop::array::uniform5(prop::array::uniform2(prop::array::uniform3(-0.2..1.2f64))),
    ) {
        let mut pair = Pair::new(rule, held, size, wraps, seed);
        // A step leaves rubbish in a dense box's padding, and empty bricks in a sparse one.
        pair.step();
        let place = |shares: [f64; 3]| {
            add([0, 1, 2].map(|axis| (shares[axis] * pair.naive.size[axis] as f64) as i64), pair.shift)
        };
        let mut regions = vec![
            Bounds { min: [i64::MIN; 3], max: [i64::MAX; 3] },
            Bounds { min: place([0.6; 3]), max: place([0.1; 3]) },
        ];
        for corners in corners {
            regions.extend(box_round(&corners.map(|corner| (place(corner), 1))));
        }
        let all = pair.expected();
        for region in regions {
            let inside: Cells = all.iter().copied().filter(|cell| region.contains(cell.0)).collect();
            let found = pair.universe.cells_in(region).map(|cell| (cell.at, cell.state));
            prop_assert!(found.eq(inside.iter().copied()), "{region:?}");
            let live = inside.iter().filter(|cell| cell.1 == 1).count() as u64;
            prop_assert_eq!(pair.universe.population_in(region), live);
            prop_assert_eq!(pair.universe.bounds_in(region), box_round(&inside));
            let words = pair.universe.occupied_words_in(region);
            prop_assert_eq!(words.map(|(_, bits)| bits.count_ones() as usize).sum::<usize>(), inside.len());
        }

        let mut rows: BTreeMap<[i64; 2], Cells> = BTreeMap::new();
        for &(at, state) in &all {
            rows.entry([at[2], at[1]]).or_default().push((at, state));
        }
        let mut found: Vec<Bounds> = pair.universe.row_bounds().collect();
        found.sort_by_key(|row| [row.min[2], row.min[1]]);
        prop_assert!(found.into_iter().eq(rows.values().filter_map(|row| box_round(row))));
    }

    #[test]
    fn births_and_deaths_match_naive((rule, held, size, wraps, seed) in any_pair()) {
        let mut pair = Pair::new(rule, held, size, wraps, seed);
        let mut figures = Statistics::new(&pair.universe).unwrap();
        for _ in 0..3 {
            let before = pair.live();
            pair.step();
            figures.update(&pair.universe).unwrap();
            let after = pair.live();
            prop_assert_eq!(figures.births(), after.difference(&before).count() as u64);
            prop_assert_eq!(figures.deaths(), before.difference(&after).count() as u64);
        }
    }
}

/// A busy box, under a memory limit of this many times its own size.
fn busy_box(limit_in_boxes: f64) -> Universe {
    let setup = Setup {
        rule: Some("3D4..7/6..8".parse().unwrap()),
        size: Some([192; 3]),
        boundary: Some(Boundary::Torus),
        ..Setup::default()
    };
    let make = |resources| Universe::from_soup(&Soup::new(0.25, 1), &setup, &resources).unwrap();
    let bytes = make(Resources::default()).memory_used();
    make(Resources::default().with_max_memory((limit_in_boxes * bytes as f64) as u64))
}

#[test]
fn a_copy_that_does_not_fit_is_refused_and_changes_nothing() {
    let mut universe = busy_box(1.5);
    let mut snapshot = universe.snapshot();
    snapshot.set_eye(Some([1.0; 3])).unwrap();
    snapshot.step(0).unwrap();
    assert_eq!(snapshot.memory_id(), universe.memory_id());

    for error in [universe.step(1).unwrap_err(), snapshot.set_state([0; 3], 1).unwrap_err()] {
        assert_eq!(error.kind(), ErrorKind::Memory);
        assert!(error.to_string().starts_with("a copy of the universe needs"), "{error}");
    }
    assert_eq!(universe.generation(), 0);
    drop(snapshot);
    universe.step(1).unwrap();
}

#[test]
fn a_copy_leaves_room_for_its_original_while_that_lives() {
    let mut universe = busy_box(2.5);
    let alone = universe.spare_budget().left();
    let mut line = Vec::new();
    for _ in 0..4 {
        line.push(universe.snapshot());
        universe.step(1).unwrap();
        assert_eq!(universe.spare_budget().left(), alone - universe.memory_used());
    }
    line.pop();
    assert_eq!(universe.spare_budget().left(), alone);
}
