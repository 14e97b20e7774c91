//! Identifying a pattern that lies in a box or on a torus.
//!
//! It is first identified in unbounded space. That answer stands if the pattern does the same in
//! its own space for as long as the answer took. Otherwise it is followed where it is.

use std::collections::BTreeSet;

use cellwright_base::Budget;

use super::identify::{has_grown, identify_unbounded};
use super::object::speed;
use super::{Identity, Kind, Object, Outcome};
use crate::point::{add, subtract};
use crate::{Control, Point, Result, Space, Universe};

/// How a pattern recurs with the help of its walls or its wrap. It has no code, since the same
/// cells do something else in unbounded space.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoxRecurrence {
    /// The generations after which it recurs.
    pub period: u64,
    /// How far it moves in a period. Round a torus, that is by the shortest way.
    pub displacement: Point,
    /// The live cells of each phase.
    pub populations: Vec<u64>,
}

impl BoxRecurrence {
    /// Whether it stays, blinks or moves.
    pub fn kind(&self) -> Kind {
        Kind::of(self.period, self.displacement)
    }

    /// Its speed and heading if it moves, as [`Object::speed`](super::Object::speed) gives them.
    pub fn speed(&self) -> Option<String> {
        speed(self.period, self.displacement)
    }
}

/// A copy to step, at generation 0.
fn working_copy(
    universe: &Universe,
    space: Space,
    budget: Budget,
    control: &Control,
) -> Result<Universe> {
    let mut copy = universe.recast_within(budget, universe.rule(), space, [0; 3], control)?;
    copy.restart_count();
    Ok(copy)
}

pub(super) fn identify(first: &Universe, max_period: u64, control: &Control) -> Result<Identity> {
    if let Some(identity) = as_if_unbounded(first, max_period, control)? {
        return Ok(identity);
    }
    let first_population = first.population();
    let mut universe = working_copy(first, first.space(), first.spare_budget(), control)?;
    let mut populations = vec![first_population];
    // The snapshot is renewed at each power of two, as in Brent's method of finding cycles.
    let mut snapshot = universe.snapshot();
    let mut snapshot_generation = 0;
    for generation in 1..=max_period {
        universe.run(1, control)?;
        control.check()?;
        if universe.bounds().is_none() && !universe.rule().is_born(0) {
            return Ok(Identity::Dies(generation));
        }
        let recurrence_since = |earlier: u64, displacement: Point| BoxRecurrence {
            period: generation - earlier,
            displacement,
            populations: populations[earlier as usize..].to_vec(),
        };
        if let Some(displacement) = translation(first, &universe, generation) {
            return Ok(Identity::RecursInBox(recurrence_since(0, displacement)));
        }
        if let Some(displacement) = translation(&snapshot, &universe, max_period) {
            let recurrence = recurrence_since(snapshot_generation, displacement);
            return settled(&universe, snapshot_generation, recurrence, control);
        }
        if has_grown(&universe, first_population) {
            return Ok(Identity::Other(Outcome::Grows(generation)));
        }
        populations.push(universe.population());
        if generation.is_power_of_two() {
            snapshot = universe.snapshot();
            snapshot_generation = generation;
        }
    }
    Ok(Identity::Other(Outcome::Unknown(max_period)))
}

/// What a pattern has settled into by some generation: objects, unless it needs its box.
fn settled(
    universe: &Universe,
    generation: u64,
    recurrence: BoxRecurrence,
    control: &Control,
) -> Result<Identity> {
    let outcome = match as_if_unbounded(universe, recurrence.period, control)? {
        Some(Identity::Recurs(it)) if it.parts.is_empty() => {
            Outcome::Settles(generation, vec![(it.object, 1)])
        }
        Some(Identity::Recurs(it)) => Outcome::Settles(generation, it.parts),
        _ => Outcome::SettlesInBox(generation, recurrence),
    };
    Ok(Identity::Other(outcome))
}

/// What the pattern is in unbounded space, if its walls or its wrap make no difference to that.
fn as_if_unbounded(
    first: &Universe,
    max_period: u64,
    control: &Control,
) -> Result<Option<Identity>> {
    if first.rule().is_born(0) {
        return Ok(None);
    }
    // Only the generations in the box are counted as progress.
    let control = &control.sharing_cancellation();
    let spare = first.spare_budget();
    let half = spare.less(spare.left() / 2);
    let mut free = unwrapped(first, half, control)?;
    let identity = identify_unbounded(&free, max_period, control)?;
    let generations = match &identity {
        Identity::Recurs(it) => it.object.period(),
        Identity::Other(Outcome::Settles(generation, objects))
            if may_collide(objects, first.space()) =>
        {
            max_period.max(*generation)
        }
        other => other.generation().unwrap_or(max_period),
    };
    let mut boxed = working_copy(first, first.space(), half, control)?;
    for _ in 0..generations {
        free.run(1, control)?;
        boxed.run(1, control)?;
        control.check()?;
        if free.population() != boxed.population() {
            return Ok(None);
        }
    }
    if is_moved_by(&free, &boxed, [0; 3]) { Ok(Some(identity)) } else { Ok(None) }
}

/// Whether a spaceship will reach a wall, or come round a torus to something that it has left.
fn may_collide(objects: &[(Object, u64)], space: Space) -> bool {
    let is_alone = objects.iter().map(|(_, count)| count).sum::<u64>() == 1;
    !(is_alone && matches!(space, Space::Torus(_)))
        && objects.iter().any(|(object, _)| object.kind() == Kind::Spaceship)
}

/// The same cells in unbounded space. A torus is cut open where it is emptiest, so that a pattern
/// which lies across the seam comes out whole.
fn unwrapped(universe: &Universe, budget: Budget, control: &Control) -> Result<Universe> {
    let Space::Torus(size) = universe.space() else {
        return working_copy(universe, Space::Unbounded, budget, control);
    };
    let cuts = [0, 1, 2].map(|axis| end_of_widest_gap(universe, axis, size[axis] as i64));
    let mut free =
        Universe::with_budget(universe.rule(), Space::Unbounded, &universe.resources(), budget)?;
    for cell in universe.cells() {
        let mut at = cell.at;
        for axis in 0..3 {
            if at[axis] < cuts[axis] {
                at[axis] += size[axis] as i64;
            }
        }
        free.set_state(at, cell.state)?;
        control.check()?;
    }
    Ok(free)
}

/// The first layer that has a cell after the widest run of empty layers round a torus.
///
/// With a side of 8 and cells in layers 0, 1 and 7, that is 7. Layers 0 and 1 then become 8 and 9.
fn end_of_widest_gap(universe: &Universe, axis: usize, side: i64) -> i64 {
    let mut layers = BTreeSet::new();
    for cell in universe.cells() {
        layers.insert(cell.at[axis]);
    }
    let mut previous = layers.last().map_or(0, |last| last - side);
    let mut widest = 0;
    let mut end = 0;
    for layer in layers {
        if layer - previous > widest {
            widest = layer - previous;
            end = layer;
        }
        previous = layer;
    }
    end
}

/// Whether `after` has just the cells of `before`, moved. On a torus they wrap.
fn is_moved_by(before: &Universe, after: &Universe, moved: Point) -> bool {
    before.cells().all(|cell| after.state(after.space().wrap(add(cell.at, moved))) == cell.state)
        && before.cells().count() == after.cells().count()
}

/// The move that takes one generation to a later one, if they differ only by that.
fn translation(before: &Universe, after: &Universe, clearance: u64) -> Option<Point> {
    if before.population() != after.population() {
        return None;
    }
    if is_moved_by(before, after, [0; 3]) {
        return Some([0; 3]);
    }
    let Space::Torus(size) = before.space() else {
        return translation_along_walls(before, after, clearance);
    };
    let shortest = |moved: Point| {
        [0, 1, 2].map(|axis| {
            let side = size[axis] as i64;
            (moved[axis] + side / 2).rem_euclid(side) - side / 2
        })
    };
    // The first cell must have gone to one of the later ones.
    let first = before.cells().next()?;
    let length = |moved: Point| moved.iter().map(|cells| cells.abs()).sum::<i64>();
    let mut best: Option<Point> = None;
    for moved in after.cells().map(|cell| shortest(subtract(cell.at, first.at))) {
        let is_shorter = best.is_none_or(|best| length(moved) < length(best));
        if is_shorter && is_moved_by(before, after, moved) {
            best = Some(moved);
        }
    }
    best
}

/// The move of a spaceship that needs some walls and travels along them, as one of 2D Life does
/// between two sterile planes. The walls ahead and behind must be `clearance` cells away, and so
/// have no effect for that many generations.
fn translation_along_walls(before: &Universe, after: &Universe, clearance: u64) -> Option<Point> {
    let cells = before.bounds()?;
    let moved = subtract(after.bounds()?.min, cells.min);
    let room = before.space().habitat();
    let is_clear = |axis: usize| {
        let gap = (cells.min[axis] - room.min[axis]).min(room.max[axis] - cells.max[axis]);
        moved[axis] == 0 || gap as u64 >= clearance
    };
    ((0..3).all(is_clear) && is_moved_by(before, after, moved)).then_some(moved)
}
