//! A slow, plain census in unbounded space: a map of cells, and every way to part them tried.

#![allow(dead_code, reason = "each test binary uses a part")]

use std::collections::BTreeMap;

use cellwright_life::{Object, Point, Rule};

use crate::naive::Naive;

pub type Cells = BTreeMap<Point, u8>;

pub fn cells_of(object: &Object) -> Cells {
    object.cells().iter().map(|cell| (cell.at, cell.state)).collect()
}

fn moved(cells: &Cells, by: Point) -> Cells {
    cells.iter().map(|(at, &state)| ([0, 1, 2].map(|axis| at[axis] + by[axis]), state)).collect()
}

/// Groups of cells, in which each is near another.
pub fn groups(cells: &Cells, is_near: impl Fn(Point) -> bool) -> Vec<Cells> {
    let mut left = cells.clone();
    let mut groups = Vec::new();
    while let Some(first) = left.pop_first() {
        let mut group = vec![first];
        let mut done = 0;
        while let Some(&(at, _)) = group.get(done) {
            group.extend(
                left.extract_if(.., |other, _| {
                    is_near([0, 1, 2].map(|axis| other[axis] - at[axis]))
                }),
            );
            done += 1;
        }
        groups.push(group.into_iter().collect());
    }
    groups
}

fn within(reach: i64) -> impl Fn(Point) -> bool {
    move |gap| gap.iter().all(|n| n.abs() <= reach)
}

/// By the naive reference, in a box round each group of cells that share neighbours.
pub fn step(cells: &Cells, rule: &Rule) -> Cells {
    let step_group = |group: Cells| {
        let ends = |pick: fn(i64, i64) -> i64| {
            [0, 1, 2].map(|axis| group.keys().map(|at| at[axis]).reduce(pick).unwrap())
        };
        let low = ends(i64::min);
        let high = ends(i64::max);
        let mut naive = Naive::new([0, 1, 2].map(|axis| high[axis] - low[axis] + 5), false);
        moved(&group, low.map(|n| 2 - n)).into_iter().for_each(|(at, state)| naive.set(at, state));
        naive.step(rule);
        moved(&naive.cells().into_iter().collect(), low.map(|n| n - 2))
    };
    groups(cells, within(2)).into_iter().flat_map(step_group).collect()
}

/// Its phases and its displacement, if it recurs within so many generations.
pub fn cycle(cells: &Cells, rule: &Rule, most: u64) -> Option<(Vec<Cells>, Point)> {
    let mut phases = vec![cells.clone()];
    for _ in 0..most {
        let next = step(phases.last().unwrap(), rule);
        let by = [0, 1, 2]
            .map(|axis| Some(next.first_key_value()?.0[axis] - cells.first_key_value()?.0[axis]));
        let by = [by[0]?, by[1]?, by[2]?];
        if moved(cells, by) == next {
            return Some((phases, by));
        }
        phases.push(next);
    }
    None
}

/// Two parts that do not touch in some phase, and that evolve apart as they do together. Pieces
/// beyond the first `most` are always in the second part.
pub fn halves(phases: &[Cells], rule: &Rule, most: usize) -> Option<[Cells; 2]> {
    let offsets: Vec<Point> = rule.neighbourhood().offsets().collect();
    phases.iter().find_map(|phase| {
        let pieces = groups(phase, |gap| offsets.contains(&gap));
        (1..1usize << (pieces.len() - 1).min(most)).find_map(|mask| {
            let part = |side: usize| -> Cells {
                pieces
                    .iter()
                    .enumerate()
                    .filter(|(nth, _)| mask.unbounded_shr(*nth as u32) & 1 == side)
                    .flat_map(|(_, it)| it.clone())
                    .collect()
            };
            let mut whole = phase.clone();
            let mut parts = [part(1), part(0)];
            let are_apart = (0..phases.len()).all(|_| {
                parts = parts.each_ref().map(|part| step(part, rule));
                whole = step(&whole, rule);
                parts.iter().flatten().all(|(at, state)| whole.get(at) == Some(state))
                    && whole.keys().all(|at| parts[0].contains_key(at) != parts[1].contains_key(at))
            });
            Some([part(1), part(0)]).filter(|parts| {
                are_apart
                    && parts.iter().all(|part| cycle(part, rule, phases.len() as u64).is_some())
            })
        })
    })
}

/// A later generation, unless it grows too large on the way.
pub fn run(start: &Cells, rule: &Rule, generations: u64) -> Option<Cells> {
    let mut cells = start.clone();
    for _ in 0..generations {
        cells = step(&cells, rule);
        if cells.len() >= 400 {
            return None;
        }
    }
    Some(cells)
}

/// The true objects that a soup has become after so many generations, if it has settled by then.
pub fn objects(soup: &Cells, rule: &Rule, generations: u64) -> Option<Vec<Cells>> {
    let mut waiting = groups(&run(soup, rule, generations)?, within(6));
    let mut found = Vec::new();
    while let Some(group) = waiting.pop() {
        let (phases, _) = cycle(&group, rule, 60)?;
        match halves(&phases, rule, 10) {
            Some(halves) => waiting.extend(halves),
            None => found.push(group),
        }
    }
    Some(found)
}
