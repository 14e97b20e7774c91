//! 3D Life straight from its definition: a byte a cell, and every neighbour looked up.

#![allow(dead_code, reason = "each test binary uses a part")]

use cellwright_life::{Neighbourhood, Rule};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub type Cells = Vec<([i64; 3], u8)>;

/// A box that wraps, or whose surface is never live.
#[derive(Clone, Debug)]
pub struct Naive {
    pub size: [i64; 3],
    pub wraps: bool,
    states: Vec<u8>,
}

fn offsets(neighbourhood: Neighbourhood) -> Vec<[i64; 3]> {
    let all = (0..27).map(|n| [n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1]);
    all.filter(|offset: &[i64; 3]| {
        let moved = offset.iter().filter(|&&step| step != 0).count();
        match neighbourhood {
            Neighbourhood::Moore => moved > 0,
            Neighbourhood::Faces => moved == 1,
            Neighbourhood::Edges => moved == 2,
            Neighbourhood::Corners => moved == 3,
            _ => moved == 1 || (moved == 2 && offset.iter().sum::<i64>() == 0),
        }
    })
    .collect()
}

impl Naive {
    pub fn new(size: [i64; 3], wraps: bool) -> Self {
        Self { size, wraps, states: vec![0; size.iter().product::<i64>() as usize] }
    }

    fn index(&self, at: [i64; 3]) -> usize {
        let [x, y, z] = [0, 1, 2].map(|axis| match at[axis] {
            -1 => self.size[axis] - 1,
            beyond if beyond == self.size[axis] => 0,
            inside => inside,
        });
        ((z * self.size[1] + y) * self.size[0] + x) as usize
    }

    /// Where cells can live, by z, then y, then x.
    pub fn places(&self) -> impl Iterator<Item = [i64; 3]> + use<> {
        let size = self.size;
        let wall = i64::from(!self.wraps);
        let along = move |axis: usize| wall..size[axis] - wall;
        along(2).flat_map(move |z| along(1).flat_map(move |y| along(0).map(move |x| [x, y, z])))
    }

    pub fn set(&mut self, at: [i64; 3], state: u8) {
        let index = self.index(at);
        self.states[index] = state;
    }

    /// Gives random states to `percent` of the places within `reach` of `centre`, round the torus.
    pub fn sprinkle(&mut self, rule: &Rule, centre: [i64; 3], reach: i64, percent: u64, seed: u64) {
        let mut state = seed;
        let mut below = |limit: u64| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (state >> 33) % limit
        };
        for at in self.places() {
            let gap = |axis: usize| (at[axis] - centre[axis]).rem_euclid(self.size[axis]);
            let is_near = (0..3).all(|axis| gap(axis).min(self.size[axis] - gap(axis)) <= reach);
            if is_near && below(100) < percent {
                let any = 1 + below(u64::from(rule.states()) - 1) as u8;
                self.set(at, if below(4) == 0 { any } else { 1 });
            }
        }
    }

    pub fn step(&mut self, rule: &Rule) {
        let offsets = offsets(rule.neighbourhood());
        let old = self.clone();
        for [x, y, z] in self.places() {
            let is_live =
                |d: &&[i64; 3]| old.states[old.index([x + d[0], y + d[1], z + d[2]])] == 1;
            let count = offsets.iter().filter(is_live).count() as u32;
            let next = match u32::from(old.states[old.index([x, y, z])]) {
                0 => u32::from(rule.is_born(count)),
                1 if rule.survives(count) => 1,
                state => (state + 1) % rule.states(),
            };
            self.set([x, y, z], next as u8);
        }
    }

    pub fn cells(&self) -> Cells {
        let all = self.places().map(|at| (at, self.states[self.index(at)]));
        all.filter(|&(_, state)| state != 0).collect()
    }
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1987);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Irregular rules and ranges, in every neighbourhood, with and without dying states.
pub fn any_rule(birth_on_zero: bool) -> impl Strategy<Value = Rule> {
    use Neighbourhood::*;
    let shape = prop::sample::select(vec![Moore, Moore, Moore, Faces, Edges, Corners, Hexahedral]);
    let states = prop::sample::select(vec![2, 2, 2, 2, 2, 3, 4, 5, 6, 10, 129, 256]);
    let range = (0..10u32, 1..5u32).prop_map(|(first, length)| ((1 << length) - 1) << first);
    let mask = prop_oneof![any::<u32>(), range];
    (shape, states, mask.clone(), mask).prop_map(move |(shape, states, survive, birth)| {
        let counts = |mask: u32| (0..=shape.size()).filter(move |n| mask >> n & 1 == 1);
        let birth = counts(birth).filter(|&n| n > 0 || birth_on_zero);
        Rule::new(counts(survive), birth, states, shape).unwrap()
    })
}

/// Sides on either side of a word and of a vector, in boxes small enough for `Naive`.
pub fn awkward_size() -> impl Strategy<Value = [i64; 3]> {
    let long = prop::sample::select(vec![3, 4, 63, 64, 65, 66, 67, 128, 130, 131, 513, 1100]);
    let middling = prop::sample::select(vec![3, 5, 8, 9, 10, 11, 17, 63, 64, 65]);
    let short = prop::sample::select(vec![3, 4, 7, 8, 9, 10, 19]);
    let sides = (long, middling, short).prop_map(|(a, b, c)| [a, b, c.min(3.max(60_000 / a / b))]);
    sides.prop_shuffle()
}
