//! Telling one object from several that lie or fly close together.
//!
//! A pattern is several objects if, in some phase, its cells fall into parts that do not touch,
//! each of which recurs alone just as it does among the others, and which together make every
//! cell of every phase once. Otherwise it is one, however many pieces it has.

use rustc_hash::FxHashMap;

use super::Object;
use super::cells::{Sets, clusters, cycle, displacement, find, normalise, order, step};
use crate::point::{add, subtract};
use crate::{Cell, Point, Rule};

/// The sets of pieces that are tried in one phase: all of them, for up to 12 pieces.
const MOST_TRIALS: usize = 4096;
/// Both memories are emptied at this size, so that they do not grow with the number of soups.
const MOST_REMEMBERED: usize = 1 << 15;

/// Parts settled patterns into objects, and remembers the answers.
pub struct Sorter {
    rule: Rule,
    by_cells: FxHashMap<Vec<Cell>, Vec<Object>>,
    by_code: FxHashMap<String, Vec<Object>>,
}

impl Sorter {
    pub fn new(rule: Rule) -> Self {
        Self { rule, by_cells: FxHashMap::default(), by_code: FxHashMap::default() }
    }

    /// Adds to `found` the objects of a pattern that recurs with this period. `haunts` gives the
    /// cells of all its phases.
    pub fn sort(
        &mut self,
        cells: Vec<Cell>,
        period: u64,
        haunts: impl FnOnce() -> Vec<Cell>,
        found: &mut Vec<Object>,
    ) {
        let mut whole = cells.clone();
        normalise(&mut whole);
        if let Some(known) = self.by_cells.get(&whole) {
            return found.extend_from_slice(known);
        }
        let start = found.len();
        if !clusters(&cells, haunts())
            .into_iter()
            .all(|cluster| self.sort_cluster(cluster, period, found))
        {
            // The clusters change places with one another, so only the whole recurs.
            found.truncate(start);
            self.sort_cluster(whole, period, found);
        }
    }

    /// Returns whether it recurs.
    fn sort_cluster(&mut self, mut cells: Vec<Cell>, period: u64, found: &mut Vec<Object>) -> bool {
        normalise(&mut cells);
        if let Some(known) = self.by_cells.get(&cells) {
            found.extend_from_slice(known);
            return true;
        }
        let Some(object) = Object::of_cells(&cells, self.rule, period) else { return false };
        if self.by_cells.len() >= MOST_REMEMBERED {
            self.by_cells.clear();
            self.by_code.clear();
        }
        // Parting the canonical form gives one answer, whichever form was met first.
        let objects =
            self.by_code.entry(object.code().into()).or_insert_with(|| true_objects(object));
        found.extend_from_slice(objects);
        self.by_cells.insert(cells, objects.clone());
        true
    }
}

fn true_objects(object: Object) -> Vec<Object> {
    let rule = object.rule();
    let parts = cycle(object.cells(), &rule, object.period())
        .and_then(|(phases, by)| Spacetime::new(phases, by, rule).parts());
    let parts = parts.and_then(|parts| {
        parts
            .iter()
            .map(|part| Object::of_cells(part, rule, object.period()))
            .collect::<Option<Vec<_>>>()
    });
    parts.map_or(vec![object], |parts| parts.into_iter().flat_map(true_objects).collect())
}

/// Every cell of every phase, each with a number.
struct Spacetime {
    phases: Vec<Vec<Cell>>,
    /// The number of each phase's first cell, and at the end the count of them all.
    firsts: Vec<usize>,
    displacement: Point,
    rule: Rule,
}

/// Some of a phase's pieces, as a bit for each, and the numbers of the cells that they make alone.
type Part = (u64, Vec<usize>);

impl Spacetime {
    fn new(phases: Vec<Vec<Cell>>, displacement: Point, rule: Rule) -> Self {
        let ends = phases.iter().scan(0, |count, phase| {
            *count += phase.len();
            Some(*count)
        });
        Self { firsts: [0].into_iter().chain(ends).collect(), phases, displacement, rule }
    }

    /// The number and the state of the cell at a place, at a time within two periods.
    fn at(&self, time: usize, place: Point) -> Option<(usize, u8)> {
        let (phase, place) = match time.checked_sub(self.phases.len()) {
            Some(phase) => (phase, subtract(place, self.displacement)),
            None => (time, place),
        };
        find(&self.phases[phase], place)
            .map(|nth| (self.firsts[phase] + nth, self.phases[phase][nth].state))
    }

    fn live_neighbours(&self, time: usize, place: Point) -> impl Iterator<Item = usize> {
        let cells = self
            .rule
            .neighbourhood()
            .offsets()
            .filter_map(move |offset| self.at(time, add(place, offset)));
        cells.filter(|&(_, state)| state == 1).map(|(number, _)| number)
    }

    /// Joins the cells that cannot be in different parts: a cell and its past, and a cell and its
    /// neighbours where one fewer would never have done.
    fn bonds(&self) -> Sets {
        let period = self.phases.len();
        let mut sets = Sets::new(self.firsts[period]);
        let least = [Rule::is_born, Rule::survives]
            .map(|holds| (0..=26).position(|count| holds(&self.rule, count)));
        for time in 0..period {
            let (next, moved) =
                if time + 1 < period { (time + 1, [0; 3]) } else { (0, self.displacement) };
            for (number, cell) in (self.firsts[next]..).zip(&self.phases[next]) {
                let place = add(cell.at, moved);
                let past = self.at(time, place).map(|(number, _)| number);
                let mut parents: Vec<usize> = self.live_neighbours(time, place).collect();
                if cell.state != 1 || Some(parents.len()) != least[usize::from(past.is_some())] {
                    parents.clear();
                }
                parents.into_iter().chain(past).for_each(|parent| sets.join(number, parent));
            }
        }
        sets
    }

    /// The cells of two or more parts, if it has them.
    fn parts(&self) -> Option<Vec<Vec<Cell>>> {
        let bonds = self.bonds();
        let mut tried = Vec::new();
        (0..self.phases.len()).find_map(|time| {
            let (mut sets, numbered) =
                (bonds.clone(), || (self.firsts[time]..).zip(self.phases[time].iter().copied()));
            for (number, cell) in numbered().filter(|(_, cell)| cell.state == 1) {
                self.live_neighbours(time, cell.at).for_each(|beside| sets.join(number, beside));
            }
            let pieces =
                Some(sets.group(numbered())).filter(|pieces| (2..64).contains(&pieces.len()))?;
            let heads: Vec<usize> =
                (0..self.firsts[self.phases.len()]).map(|number| sets.head(number)).collect();
            if tried.contains(&heads) {
                return None;
            }
            tried.push(heads);
            let masks = self.cover(time, &pieces)?;
            Some(masks.into_iter().map(|mask| chosen(&pieces, mask)).collect())
        })
    }

    /// Sets of pieces that stand alone and together make the whole. The smallest are tried first.
    fn cover(&self, time: usize, pieces: &[Vec<Cell>]) -> Option<Vec<u64>> {
        let (all, mut parts, mut trials) =
            ((1u64 << pieces.len()) - 1, Vec::<Part>::new(), MOST_TRIALS);
        let standing = |mask: u64| Some((mask, self.made_by(time, &chosen(pieces, mask))?));
        for size in 1..=pieces.len() / 2 {
            let before = parts.len();
            // Gosper's way to the next larger number with as many bits.
            let next = |&mask: &u64| {
                let carried = mask + (mask & mask.wrapping_neg());
                Some(carried | (mask ^ carried) >> (mask.trailing_zeros() + 2))
                    .filter(|&mask| mask < all)
            };
            for mask in std::iter::successors(Some((1 << size) - 1), next).take(trials) {
                trials -= 1;
                parts.extend(
                    standing(mask)
                        .into_iter()
                        .flat_map(|part| [Some(part), standing(all ^ mask)])
                        .flatten(),
                );
            }
            parts.sort_by_key(|(mask, _)| mask.count_ones());
            let mut picked = Vec::new();
            if parts.len() > before && self.complete(all, &parts, &mut picked, &mut { MOST_TRIALS })
            {
                return Some(picked.iter().map(|(mask, _)| *mask).collect());
            }
        }
        None
    }

    /// Picks parts that take up just the pieces that are `left`, so that every cell is made once.
    fn complete<'a>(
        &self,
        left: u64,
        parts: &'a [Part],
        picked: &mut Vec<&'a Part>,
        trials: &mut usize,
    ) -> bool {
        if left == 0 {
            let mut made: Vec<usize> = picked.iter().flat_map(|(_, made)| made).copied().collect();
            made.sort_unstable();
            return made.into_iter().eq(0..self.firsts[self.phases.len()]);
        }
        for part in parts
            .iter()
            .filter(|(mask, _)| mask & !left == 0 && mask >> left.trailing_zeros() & 1 == 1)
        {
            let Some(fewer) = trials.checked_sub(1) else { return false };
            *trials = fewer;
            picked.push(part);
            if self.complete(left ^ part.0, parts, picked, trials) {
                return true;
            }
            picked.pop();
        }
        false
    }

    /// The numbers of the cells that a part makes alone, if it recurs and makes no others.
    fn made_by(&self, start: usize, part: &[Cell]) -> Option<Vec<usize>> {
        let (mut cells, mut made) = (part.to_vec(), Vec::new());
        for time in start..start + self.phases.len() {
            for cell in &cells {
                made.push(self.at(time, cell.at).filter(|&(_, state)| state == cell.state)?.0);
            }
            cells = step(&cells, &self.rule, |_, _| {});
        }
        (displacement(part, &cells)? == self.displacement).then_some(made)
    }
}

fn chosen(pieces: &[Vec<Cell>], mask: u64) -> Vec<Cell> {
    let picked = pieces.iter().enumerate().filter(|(nth, _)| mask >> nth & 1 == 1);
    let mut cells: Vec<Cell> = picked.flat_map(|(_, piece)| piece).copied().collect();
    cells.sort_unstable_by_key(|cell| order(cell.at));
    cells
}
