//! Telling one object from several that lie or fly close together.
//!
//! A pattern is several objects if, in some phase, its cells fall into parts that do not touch,
//! each of which recurs alone just as it does among the others, and which together make every
//! cell of every phase once. Otherwise it is one, however many pieces it has.
//!
//! For example, two cubes under 5766 with one empty layer between them are two objects, since each
//! is stable alone. Two rows that are stable only because each overcrowds the other's births are one.
//!
//! A *piece* is a set of cells that must stay together, and a *part* is a set of pieces. Parts are
//! tried by running them alone, the smallest first, until some of them cover the whole exactly.

use rustc_hash::FxHashMap;

use super::Object;
use super::cells::{
    Cycle, DisjointSets, clusters, cycle, displacement, find, normalise, sort, step,
};
use crate::point::{add, subtract};
use crate::{Cell, Point, Rule};

/// The sets of pieces that are tried in one phase: all of them, for up to 12 pieces.
const MOST_TRIALS: usize = 4096;
/// The caches are emptied at this size, so that they do not grow with the number of soups.
const MOST_CACHED: usize = 1 << 15;

/// Separates settled patterns into objects, and remembers the answers.
pub struct Separator {
    rule: Rule,
    by_cells: FxHashMap<Vec<Cell>, Vec<Object>>,
    by_code: FxHashMap<String, Vec<Object>>,
    cached_bytes: u64,
    max_cached_bytes: u64,
}

impl Separator {
    pub fn new(rule: Rule, max_cached_bytes: u64) -> Self {
        Self {
            rule,
            by_cells: FxHashMap::default(),
            by_code: FxHashMap::default(),
            cached_bytes: 0,
            max_cached_bytes,
        }
    }

    /// Adds to `found` the objects of a pattern that recurs with this period. `envelope` gives the
    /// cells of all its phases.
    pub fn separate(
        &mut self,
        cells: Vec<Cell>,
        period: u64,
        envelope: impl FnOnce() -> Vec<Cell>,
        found: &mut Vec<Object>,
    ) {
        let mut whole = cells.clone();
        normalise(&mut whole);
        if let Some(objects) = self.by_cells.get(&whole) {
            found.extend_from_slice(objects);
            return;
        }
        let found_before = found.len();
        for cluster in clusters(&cells, envelope()) {
            let Some(objects) = self.objects_of(cluster, period) else {
                // The clusters change places with one another, so only the whole recurs.
                found.truncate(found_before);
                found.extend(self.objects_of(whole, period).unwrap_or_default());
                return;
            };
            found.extend(objects);
        }
    }

    /// The objects of one cluster, if it recurs alone.
    fn objects_of(&mut self, mut cells: Vec<Cell>, period: u64) -> Option<Vec<Object>> {
        normalise(&mut cells);
        if let Some(objects) = self.by_cells.get(&cells) {
            return Some(objects.clone());
        }
        let whole = Object::of_cells(&cells, self.rule, period)?;
        if self.by_cells.len() >= MOST_CACHED || self.cached_bytes > self.max_cached_bytes {
            self.by_cells.clear();
            self.by_code.clear();
            self.cached_bytes = 0;
        }
        // The cells are kept as the key, and again in the objects.
        self.cached_bytes += 2 * whole.bytes();
        // Separating the canonical form gives one answer, whichever form was met first.
        let objects =
            self.by_code.entry(whole.code().into()).or_insert_with(|| true_objects(whole));
        self.by_cells.insert(cells, objects.clone());
        Some(objects.clone())
    }
}

fn true_objects(whole: Object) -> Vec<Object> {
    match parts_of(&whole) {
        Some(parts) => parts.into_iter().flat_map(true_objects).collect(),
        None => vec![whole],
    }
}

/// Two or more parts that do not need each other, if it has them. They may have parts in turn.
fn parts_of(whole: &Object) -> Option<Vec<Object>> {
    let rule = whole.rule();
    let cycle = cycle(whole.cells(), &rule, whole.period(), usize::MAX)?;
    let parts = Spacetime::new(cycle, rule).parts()?;
    parts.iter().map(|part| Object::of_cells(part, rule, whole.period())).collect()
}

/// Every cell of every phase, each with a number.
struct Spacetime {
    phases: Vec<Vec<Cell>>,
    /// The number of each phase's first cell, and at the end the count of them all.
    first_numbers: Vec<usize>,
    displacement: Point,
    rule: Rule,
}

/// Some of a phase's pieces, which recur alone.
struct Part {
    /// A bit for each piece that it has.
    pieces: u64,
    /// The numbers of the cells that it makes in a period.
    cells: Vec<usize>,
}

impl Spacetime {
    fn new(Cycle { phases, displacement }: Cycle, rule: Rule) -> Self {
        let mut first_numbers = vec![0];
        let mut count = 0;
        for phase in &phases {
            count += phase.len();
            first_numbers.push(count);
        }
        Self { phases, first_numbers, displacement, rule }
    }

    fn cell_count(&self) -> usize {
        self.first_numbers[self.phases.len()]
    }

    /// The cells of a phase, each with its number.
    fn numbered(&self, phase: usize) -> impl Iterator<Item = (usize, Cell)> {
        (self.first_numbers[phase]..).zip(self.phases[phase].iter().copied())
    }

    /// The number and the state of the cell at a place, at a time within two periods.
    fn at(&self, time: usize, place: Point) -> Option<(usize, u8)> {
        let (phase, place) = match time.checked_sub(self.phases.len()) {
            Some(phase) => (phase, subtract(place, self.displacement)),
            None => (time, place),
        };
        let index = find(&self.phases[phase], place)?;
        Some((self.first_numbers[phase] + index, self.phases[phase][index].state))
    }

    /// The numbers of the live neighbours of a place.
    fn live_neighbours(&self, time: usize, place: Point) -> impl Iterator<Item = usize> {
        let offsets = self.rule.neighbourhood().offsets();
        let cells = offsets.filter_map(move |offset| self.at(time, add(place, offset)));
        cells.filter(|&(_, state)| state == 1).map(|(number, _)| number)
    }

    /// Joins the cells that cannot be in different parts: a cell and its past, and a cell and its
    /// neighbours where one fewer would never have done.
    fn dependencies(&self) -> DisjointSets {
        let period = self.phases.len();
        let fewest_for_birth = (0..=26).position(|count| self.rule.is_born(count));
        let fewest_to_survive = (0..=26).position(|count| self.rule.survives(count));
        let mut sets = DisjointSets::new(self.cell_count());
        for time in 0..period {
            let next = (time + 1) % period;
            let moved = if next == 0 { self.displacement } else { [0; 3] };
            for (number, cell) in self.numbered(next) {
                let place = add(cell.at, moved);
                let mut fewest = fewest_for_birth;
                if let Some((past, _)) = self.at(time, place) {
                    sets.join(number, past);
                    fewest = fewest_to_survive;
                }
                let neighbours: Vec<usize> = self.live_neighbours(time, place).collect();
                if cell.state == 1 && Some(neighbours.len()) == fewest {
                    for neighbour in neighbours {
                        sets.join(number, neighbour);
                    }
                }
            }
        }
        sets
    }

    /// The cells of two or more parts, if it has them.
    fn parts(&self) -> Option<Vec<Vec<Cell>>> {
        let dependencies = self.dependencies();
        let mut tried: Vec<Vec<usize>> = Vec::new();
        for time in 0..self.phases.len() {
            let mut sets = dependencies.clone();
            for (number, cell) in self.numbered(time).filter(|(_, cell)| cell.state == 1) {
                for neighbour in self.live_neighbours(time, cell.at) {
                    sets.join(number, neighbour);
                }
            }
            let pieces = sets.group(self.numbered(time));
            if !(2..64).contains(&pieces.len()) {
                continue;
            }
            // Phases that divide all the cells in the same way have the same answer.
            let roots = (0..self.cell_count()).map(|number| sets.root(number)).collect();
            if tried.contains(&roots) {
                continue;
            }
            tried.push(roots);
            if let Some(parts) = self.partition(time, &pieces) {
                return Some(parts.into_iter().map(|part| cells_of(&pieces, part)).collect());
            }
        }
        None
    }

    /// Sets of pieces that recur alone and together make the whole. The smallest are tried first.
    fn partition(&self, time: usize, pieces: &[Vec<Cell>]) -> Option<Vec<u64>> {
        let all = (1u64 << pieces.len()) - 1;
        let mut parts: Vec<Part> = Vec::new();
        let mut trials_left = MOST_TRIALS;
        for size in 1..=pieces.len() / 2 {
            let parts_before = parts.len();
            let mut chosen = (1 << size) - 1;
            while chosen < all && trials_left > 0 {
                trials_left -= 1;
                if let Some(part) = self.run_alone(time, pieces, chosen) {
                    parts.push(part);
                    if let Some(rest) = self.run_alone(time, pieces, all ^ chosen) {
                        parts.push(rest);
                    }
                }
                chosen = next_with_as_many_bits(chosen);
            }
            if parts.len() == parts_before {
                continue;
            }
            parts.sort_by_key(|part| part.pieces.count_ones());
            let mut cover = ExactCover {
                parts: &parts,
                cell_count: self.cell_count(),
                picked: Vec::new(),
                trials_left: MOST_TRIALS,
            };
            if cover.search(all) {
                return Some(cover.picked.iter().map(|part| part.pieces).collect());
            }
        }
        None
    }

    /// The chosen pieces as a part, if they recur alone and make no cell that the whole lacks.
    fn run_alone(&self, start: usize, pieces: &[Vec<Cell>], chosen: u64) -> Option<Part> {
        let first = cells_of(pieces, chosen);
        let mut cells = first.clone();
        let mut numbers = Vec::new();
        for time in start..start + self.phases.len() {
            for cell in &cells {
                let (number, state) = self.at(time, cell.at)?;
                if state != cell.state {
                    return None;
                }
                numbers.push(number);
            }
            cells = step(&cells, &self.rule, |_, _| {});
        }
        if displacement(&first, &cells)? != self.displacement {
            return None;
        }
        Some(Part { pieces: chosen, cells: numbers })
    }
}

/// A search by backtracking for parts that have every piece once and make every cell once.
struct ExactCover<'a> {
    parts: &'a [Part],
    cell_count: usize,
    picked: Vec<&'a Part>,
    trials_left: usize,
}

impl ExactCover<'_> {
    /// Picks parts for the pieces that are `left`, and says whether it could.
    fn search(&mut self, left: u64) -> bool {
        if left == 0 {
            let mut made: Vec<usize> =
                self.picked.iter().flat_map(|part| &part.cells).copied().collect();
            made.sort_unstable();
            return made.into_iter().eq(0..self.cell_count);
        }
        let lowest_piece = 1 << left.trailing_zeros();
        for part in self.parts {
            if part.pieces & !left != 0 || part.pieces & lowest_piece == 0 {
                continue;
            }
            if self.trials_left == 0 {
                return false;
            }
            self.trials_left -= 1;
            self.picked.push(part);
            if self.search(left ^ part.pieces) {
                return true;
            }
            self.picked.pop();
        }
        false
    }
}

/// Gosper's hack. From 0b01110 it gives 0b10011: the top one of the lowest run moves up, and the
/// rest of that run drops to the bottom.
fn next_with_as_many_bits(bits: u64) -> u64 {
    let carried = bits + (1 << bits.trailing_zeros());
    carried | (bits ^ carried).unbounded_shr(bits.trailing_zeros() + 2)
}

/// The sorted cells of the pieces whose bits are set.
fn cells_of(pieces: &[Vec<Cell>], chosen: u64) -> Vec<Cell> {
    let mut cells = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        if chosen >> index & 1 == 1 {
            cells.extend_from_slice(piece);
        }
    }
    sort(&mut cells);
    cells
}
