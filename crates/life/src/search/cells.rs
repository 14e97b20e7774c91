//! Cells as a sorted list, for the close study of one object.

use rustc_hash::FxHashMap;

use crate::point::{add, subtract};
use crate::{Bounds, Cell, Point, Rule};

/// Lists are kept in this order, as a universe gives them.
pub fn order([x, y, z]: Point) -> Point {
    [z, y, x]
}

pub fn find(cells: &[Cell], at: Point) -> Option<usize> {
    cells.binary_search_by_key(&order(at), |cell| order(cell.at)).ok()
}

pub fn bounds(cells: &[Cell]) -> Option<Bounds> {
    cells.iter().map(|cell| Bounds { min: cell.at, max: cell.at }).reduce(Bounds::union)
}

pub fn population(cells: &[Cell]) -> u64 {
    cells.iter().filter(|cell| cell.state == 1).count() as u64
}

/// Moves the lowest corner to 0,0,0.
pub fn normalise(cells: &mut [Cell]) {
    let corner = bounds(cells).map_or([0; 3], |bounds| bounds.min);
    cells.iter_mut().for_each(|cell| cell.at = subtract(cell.at, corner));
}

/// The move that takes `before` to `after`, if they differ only by that.
pub fn displacement(before: &[Cell], after: &[Cell]) -> Option<Point> {
    let by = subtract(after.first()?.at, before.first()?.at);
    let is_moved = |(old, new): (&Cell, &Cell)| add(old.at, by) == new.at && old.state == new.state;
    (before.len() == after.len() && before.iter().zip(after).all(is_moved)).then_some(by)
}

/// The next generation. `witness` is told the state and the live neighbours of every cell whose
/// fate the rule decides, bar the dead ones with none.
pub fn step(cells: &[Cell], rule: &Rule, mut witness: impl FnMut(u8, u32)) -> Vec<Cell> {
    let offsets: Vec<Point> = rule.neighbourhood().offsets().collect();
    let mut near: FxHashMap<Point, (u8, u32)> = FxHashMap::default();
    near.reserve(12 * cells.len());
    for cell in cells {
        near.entry(cell.at).or_default().0 = cell.state;
        for &offset in offsets.iter().filter(|_| cell.state == 1) {
            near.entry(add(cell.at, offset)).or_default().1 += 1;
        }
    }
    let next = near.into_iter().filter_map(|(at, (state, count))| {
        if state < 2 {
            witness(state, count);
        }
        let state = match state {
            0 => u32::from(rule.is_born(count)),
            1 if rule.survives(count) => 1,
            _ => (u32::from(state) + 1) % rule.states(),
        };
        (state != 0).then_some(Cell { at, state: state as u8 })
    });
    let mut next: Vec<Cell> = next.collect();
    next.sort_unstable_by_key(|cell| order(cell.at));
    next
}

/// The phases of a pattern and its displacement, if it recurs within so many generations.
pub fn cycle(cells: &[Cell], rule: &Rule, most: u64) -> Option<(Vec<Vec<Cell>>, Point)> {
    let mut phases = vec![cells.to_vec()];
    for _ in 0..most {
        let next = step(&phases[phases.len() - 1], rule, |_, _| {});
        match displacement(cells, &next) {
            Some(by) => return Some((phases, by)),
            None => phases.push(next),
        }
    }
    None
}

/// Sets that can be joined, each known by one of its members.
#[derive(Clone)]
pub struct Sets(Vec<usize>);

impl Sets {
    pub fn new(members: usize) -> Self {
        Self((0..members).collect())
    }

    pub fn head(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    pub fn join(&mut self, first: usize, second: usize) {
        let (first, second) = (self.head(first), self.head(second));
        self.0[first.max(second)] = first.min(second);
    }

    /// Cells, each given with its member, in a list for each set.
    pub fn group(&mut self, cells: impl Iterator<Item = (usize, Cell)>) -> Vec<Vec<Cell>> {
        let (mut groups, mut places) = (Vec::<Vec<Cell>>::new(), FxHashMap::default());
        for (member, cell) in cells {
            let place = *places.entry(self.head(member)).or_insert(groups.len());
            groups.resize_with(groups.len().max(place + 1), Vec::new);
            groups[place].push(cell);
        }
        groups
    }
}

/// Parts `cells` into groups that cannot meet while they keep to the places of `haunts`, which
/// include their own. Cells three apart share no neighbour.
pub fn clusters(cells: &[Cell], mut haunts: Vec<Cell>) -> Vec<Vec<Cell>> {
    haunts.sort_unstable_by_key(|cell| order(cell.at));
    haunts.dedup_by_key(|cell| cell.at);
    let mut sets = Sets::new(haunts.len());
    for (first, &Cell { at: [x, y, z], .. }) in haunts.iter().enumerate() {
        let later =
            (first + 1..).zip(&haunts[first + 1..]).take_while(|(_, cell)| cell.at[2] <= z + 2);
        for (second, _) in
            later.filter(|(_, cell)| cell.at[0].abs_diff(x) <= 2 && cell.at[1].abs_diff(y) <= 2)
        {
            sets.join(first, second);
        }
    }
    sets.group(cells.iter().filter_map(|&cell| Some((find(&haunts, cell.at)?, cell))))
}
