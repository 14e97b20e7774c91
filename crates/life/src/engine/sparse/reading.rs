//! Questions about the cells in bricks. Only the bricks that a region touches are read.

use cellwright_base::host::giving_way;

use super::Sparse;
use super::brick_stepper::Layer;
use super::grid::{VOID, key_of};
use crate::engine::word::{PlacedWord, Word};
use crate::point::add;
use crate::{Bounds, Point};

impl Sparse {
    fn word(&self, id: u32, y: usize, z: usize) -> Word {
        let mut word = Word::default();
        for (bits, layer) in word.0.iter_mut().zip(&self.now[self.layers_of(id)]) {
            *bits = layer[z][y];
        }
        word
    }

    fn live_layer(&self, id: u32) -> &Layer {
        &self.now[self.layers_of(id).start]
    }

    pub fn get(&self, at: Point) -> Word {
        self.word(self.grid.find(key_of(at)), at[1] as usize % 8, at[2] as usize % 8)
    }

    /// The bricks that a region touches, found by their keys if that is quicker than a search.
    fn bricks_touching(&self, region: Bounds) -> Vec<u32> {
        if super::bricks_in(region) >= self.grid.len() as f64 {
            let touches = |&id: &u32| self.grid.bounds(id).intersection(region).is_some();
            return self.grid.ids().filter(touches).collect();
        }
        let first = key_of(region.min);
        let last = key_of(region.max);
        let mut ids = Vec::new();
        for z in first[2]..=last[2] {
            for y in first[1]..=last[1] {
                let row = (first[0]..=last[0]).map(|x| self.grid.find([x, y, z]));
                ids.extend(row.filter(|&id| id != VOID));
            }
        }
        ids
    }

    /// The words that have cells in `region`, with only those cells, by z, then y, then x.
    pub fn words_in(&self, region: Bounds) -> impl Iterator<Item = PlacedWord> + '_ {
        let key = |id: u32| self.grid.bricks[id as usize].key;
        let mut ids = self.bricks_touching(region);
        ids.sort_unstable_by_key(|&id| (key(id)[2], key(id)[1], key(id)[0]));
        let split_along = move |ids: &[u32], axis: usize| -> Vec<Vec<u32>> {
            ids.chunk_by(|&a, &b| key(a)[axis] == key(b)[axis]).map(<[u32]>::to_vec).collect()
        };
        // A row of cells crosses a whole line of bricks, and a plane crosses several lines.
        let lines = split_along(&ids, 2).into_iter().flat_map(move |level| {
            (0..8).flat_map(move |z| split_along(&level, 1).into_iter().map(move |line| (line, z)))
        });
        lines.flat_map(move |(line, z)| {
            (0..8 * line.len()).filter_map(move |nth| {
                let id = line[nth % line.len()];
                let y = nth / line.len();
                let at = add(self.grid.bounds(id).min, [0, y as i64, z as i64]);
                self.word(id, y, z).within(at, region)
            })
        })
    }

    pub fn population_in(&self, region: Bounds) -> u64 {
        let mut population = 0;
        for id in self.bricks_touching(region).into_iter().inspect(giving_way()) {
            let brick = self.grid.bounds(id);
            let Some(part) = brick.intersection(region) else { continue };
            let inside = part.bits_from([brick.min[0], part.min[1], part.min[2]]);
            for plane in &self.live_layer(id)[offsets(part, 2)] {
                for row in &plane[offsets(part, 1)] {
                    population += u64::from((row & inside).count_ones());
                }
            }
        }
        population
    }

    pub fn bounds_in(&self, region: Bounds) -> Option<Bounds> {
        let mut found: Option<Bounds> = None;
        for id in self.bricks_touching(region).into_iter().inspect(giving_way()) {
            let brick = self.grid.bounds(id);
            let Some(part) = brick.intersection(region) else { continue };
            if found.is_some_and(|found| found.encloses(part)) {
                continue;
            }
            let inside = part.bits_from([brick.min[0], part.min[1], part.min[2]]);
            for layer in &self.now[self.layers_of(id)] {
                for z in offsets(part, 2) {
                    for y in offsets(part, 1).filter(|&y| layer[z][y] & inside != 0) {
                        let at = add(brick.min, [0, y as i64, z as i64]);
                        let row = Bounds::of_bits(at, layer[z][y] & inside);
                        found = Some(found.map_or(row, |found| found.union(row)));
                    }
                }
            }
        }
        found
    }

    /// The cells that are live here, and not in `earlier`.
    pub fn births_since(&self, earlier: &Self) -> u64 {
        let mut births = 0;
        for id in self.grid.ids().inspect(giving_way()) {
            let earlier_id = earlier.grid.find(self.grid.bricks[id as usize].key);
            let before = earlier.live_layer(earlier_id).as_flattened();
            for (now, before) in self.live_layer(id).as_flattened().iter().zip(before) {
                births += u64::from((now & !before).count_ones());
            }
        }
        births
    }
}

/// The rows or the planes of a brick that a part of it covers.
fn offsets(part: Bounds, axis: usize) -> std::ops::Range<usize> {
    part.min[axis] as usize % 8..part.max[axis] as usize % 8 + 1
}
