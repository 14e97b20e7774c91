//! Running a pattern in unbounded space until it is sure to have settled.
//!
//! The cells are held as islands, each in a box that fits it. An island parts where a gap opens,
//! and two join before they could affect each other, so this is exact however far a spaceship
//! goes. Each island watches for its own recurrence. The pattern has settled when all recur and
//! no two can ever meet.

use cellwright_base::{Backend, Control};

use super::Object;
use super::split::Sorter;
use crate::engine::{MAX_PATCH_SIDE, Patch, PatchStepper};
use crate::point::subtract;
use crate::{Bounds, Cell, Point, Rule};

/// An island parts at a gap of so many empty layers. Two is enough to be exact, but pieces that
/// near mostly join again.
const FIRST_GAP: usize = 4;
const LEAST_GAP: usize = 2;
/// The population is counted once in so many generations.
const COUNT_EVERY: u64 = 8;

/// Where a run is given up.
#[derive(Clone, Copy)]
pub struct Limits {
    pub generations: u64,
    pub population: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// By this generation. If nothing is left, it is the first with no cells.
    Settled(u64),
    Grew,
    Restless,
}

#[derive(Clone, Copy)]
struct Cycle {
    period: u64,
    displacement: Point,
}

struct Island {
    patch: Patch,
    /// An earlier phase and its generation, which are renewed less and less often.
    earlier: Patch,
    since: u64,
    formed: u64,
    /// All the room that it has taken since then, or once it recurs, in that one period.
    room: Bounds,
    cycle: Option<Cycle>,
    /// It widens at each joining, so that an oscillator whose pieces part and meet ends up whole.
    gap: usize,
}

pub struct World {
    stepper: PatchStepper,
    sorter: Sorter,
    islands: Vec<Island>,
    generation: u64,
}

fn can_meet(first: Bounds, second: Bounds) -> bool {
    (0..3).all(|axis| {
        first.min[axis] <= second.max[axis] + 2 && second.min[axis] <= first.max[axis] + 2
    })
}

impl Island {
    fn new(patch: Patch, generation: u64, gap: usize) -> Self {
        Self {
            earlier: patch.clone(),
            room: patch.bounds(),
            patch,
            since: generation,
            formed: generation,
            cycle: None,
            gap,
        }
    }

    #[inline]
    fn watch(&mut self, generation: u64) {
        self.room = self.room.union(self.patch.bounds());
        let period = generation - self.since;
        if self.patch.is_like(&self.earlier) {
            self.cycle = Some(Cycle {
                period,
                displacement: subtract(self.patch.bounds().min, self.earlier.bounds().min),
            });
        } else if period >= 4 && 3 * period >= generation - self.formed {
            self.earlier.copy_from(&self.patch);
            (self.since, self.room) = (generation, self.patch.bounds());
        }
    }

    /// Along an axis: the lowest and highest that a recurring island can be now, each times its
    /// period. From now on both limits move at its speed.
    fn limits(&self, cycle: Cycle, axis: usize, generation: u64) -> [i128; 2] {
        let (period, moves) = (i128::from(cycle.period), i128::from(cycle.displacement[axis]));
        let drift = moves * i128::from(generation - self.since);
        let ends = [
            i128::from(self.room.min[axis]) - moves.max(0),
            i128::from(self.room.max[axis]) - moves.min(0),
        ];
        ends.map(|end| end * period + drift)
    }

    /// Whether along some axis the other lies beyond it, out of reach, and is no slower.
    fn trails(&self, own: Cycle, other: &Self, theirs: Cycle, generation: u64) -> bool {
        let (period, their_period) = (i128::from(own.period), i128::from(theirs.period));
        (0..3).any(|axis| {
            let (high, low) =
                (self.limits(own, axis, generation)[1], other.limits(theirs, axis, generation)[0]);
            low * period - high * their_period > 2 * period * their_period
                && i128::from(theirs.displacement[axis]) * period
                    >= i128::from(own.displacement[axis]) * their_period
        })
    }
}

impl World {
    pub fn new(rule: Rule, backend: Backend) -> Self {
        Self {
            stepper: PatchStepper::new(&rule, backend),
            sorter: Sorter::new(rule),
            islands: Vec::new(),
            generation: 0,
        }
    }

    pub fn layers(&self) -> usize {
        self.stepper.layers()
    }

    /// Runs these cells, and adds to `found` the objects that they leave. A run that is cancelled
    /// ends as restless.
    pub fn run(
        &mut self,
        start: impl IntoIterator<Item = Patch>,
        limits: Limits,
        control: &Control,
        found: &mut Vec<Object>,
    ) -> End {
        self.generation = 0;
        self.islands.clear();
        self.islands.extend(
            start
                .into_iter()
                .filter(|patch| !patch.is_empty())
                .map(|patch| Island::new(patch, 0, FIRST_GAP)),
        );
        loop {
            match self.rearrange() {
                None => return End::Grew,
                Some(true) => break,
                Some(false) if self.generation >= limits.generations || control.is_cancelled() => {
                    return End::Restless;
                }
                Some(false) => self.step(),
            }
            let population =
                || self.islands.iter().map(|island| island.patch.population()).sum::<u64>();
            if self.generation.is_multiple_of(COUNT_EVERY) && population() > limits.population {
                return End::Grew;
            }
        }
        for island in &mut self.islands {
            let (cells, period): (Vec<Cell>, _) =
                (island.patch.cells().collect(), island.cycle.map_or(1, |cycle| cycle.period));
            let haunts = || {
                let mut all: Vec<Cell> = island.patch.cells().collect();
                for _ in (0..period).filter(|_| {
                    period > 1 || island.cycle.is_some_and(|it| it.displacement != [0; 3])
                }) {
                    self.stepper.step(&mut island.patch);
                    all.extend(island.patch.cells());
                }
                all
            };
            self.sorter.sort(cells, period, haunts, found);
        }
        End::Settled(self.generation)
    }

    fn step(&mut self) {
        self.generation += 1;
        self.islands.retain_mut(|island| {
            self.stepper.step(&mut island.patch);
            if island.cycle.is_none() && !island.patch.is_empty() {
                island.watch(self.generation);
            }
            !island.patch.is_empty()
        });
    }

    /// Parts and joins islands so that each can be stepped alone. Returns whether the pattern has
    /// settled, or nothing if an island has grown too large.
    fn rearrange(&mut self) -> Option<bool> {
        let mut nth = 0;
        while let Some(island) = self.islands.get(nth) {
            let gap = if island.patch.longest_side() > MAX_PATCH_SIDE - 2 {
                LEAST_GAP
            } else {
                island.gap
            };
            match island.cycle.is_none().then(|| island.patch.split(gap)).flatten() {
                Some(sides) => {
                    let [first, second] =
                        sides.map(|side| Island::new(side, self.generation, island.gap));
                    self.islands[nth] = first;
                    self.islands.push(second);
                }
                None => nth += 1,
            }
        }
        while let Some(pair) =
            self.find_pair(|first, second| can_meet(first.patch.bounds(), second.patch.bounds()))
        {
            self.join(pair)?;
        }
        if self.islands.iter().all(|island| island.cycle.is_some()) {
            let Some(pair) = self.find_pair(|first, second| self.may_yet_meet(first, second))
            else {
                return Some(true);
            };
            // Two that keep pace and stay close will never be told apart by their room.
            if let [Some(first), Some(second)] = pair.map(|nth| self.islands[nth].cycle)
                && first.displacement.map(|n| n * second.period as i64)
                    == second.displacement.map(|n| n * first.period as i64)
            {
                self.join(pair)?;
            }
        }
        self.islands
            .iter()
            .all(|island| island.patch.longest_side() <= MAX_PATCH_SIDE)
            .then_some(false)
    }

    fn may_yet_meet(&self, first: &Island, second: &Island) -> bool {
        let (Some(own), Some(theirs)) = (first.cycle, second.cycle) else { return true };
        !first.trails(own, second, theirs, self.generation)
            && !second.trails(theirs, first, own, self.generation)
    }

    fn find_pair(&self, holds: impl Fn(&Island, &Island) -> bool) -> Option<[usize; 2]> {
        let mut pairs = (1..self.islands.len())
            .flat_map(|second| (0..second).map(move |first| [first, second]));
        pairs.find(|&[first, second]| holds(&self.islands[first], &self.islands[second]))
    }

    fn join(&mut self, [first, second]: [usize; 2]) -> Option<()> {
        let (gone, kept) = (self.islands.swap_remove(second), &mut self.islands[first]);
        let joined = Patch::gather(
            kept.patch.bounds().union(gone.patch.bounds()),
            &[&kept.patch, &gone.patch],
        )?;
        *kept = Island::new(joined, self.generation, kept.gap.max(gone.gap) + 1);
        Some(())
    }
}
