//! Counting what many soups leave.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use cellwright_base::{Budget, Setting, ThreadPool, message};
use rustc_hash::FxHashMap;
use web_time::Instant;

use super::world::{End, Limits, World};
use super::{Object, Soups};
use crate::{Cell, Control, Error, Resources, Result};

/// A soup counts as growing once it has this many cells, or twice those it began with.
const CROWD: u64 = 1000;
/// Threads are given soups in rounds of about this long, after each of which the count is whole.
const ROUND: Duration = Duration::from_millis(100);
/// So that programs which read JSON numbers as doubles still get a soup's number exactly.
const LAST_SOUP: u64 = 1 << 53;

/// An object, and how often it was left.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The object.
    pub object: Object,
    /// How many there were.
    pub count: u64,
    /// The lowest number of a soup that left one.
    pub first_soup: u64,
}

/// What some of a list of [`Soups`] have left. It does not depend on threads, or on how the soups
/// were shared out and merged.
///
/// ```
/// use cellwright_life::{Census, Control, Resources, Soups};
///
/// let mut census = Census::new(Soups::new("5766".parse()?, 1))?;
/// census.run(0..2000, &Resources::default(), &Control::new(), |_| Ok(()))?;
/// assert_eq!(census.objects()[0].object.population(), 8);
/// # Ok::<(), cellwright_life::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Census {
    pub(super) soups: Soups,
    /// In order, and apart.
    pub(super) ranges: Vec<Range<u64>>,
    pub(super) counts: Counts,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Counts {
    pub died: u64,
    pub unsettled: u64,
    pub tallies: FxHashMap<String, Tally>,
}

struct Searcher {
    world: World,
    counts: Counts,
    rows: Vec<u64>,
    found: Vec<Object>,
}

impl Counts {
    pub fn add(&mut self, tally: Tally) {
        match self.tallies.get_mut(tally.object.code()) {
            Some(known) => {
                (known.count, known.first_soup) = (
                    known.count.saturating_add(tally.count),
                    known.first_soup.min(tally.first_soup),
                )
            }
            None => drop(self.tallies.insert(tally.object.code().into(), tally)),
        }
    }

    fn absorb(&mut self, other: Self) {
        (self.died, self.unsettled) = (self.died + other.died, self.unsettled + other.unsettled);
        other.tallies.into_values().for_each(|tally| self.add(tally));
    }
}

impl Searcher {
    fn search(&mut self, soups: &Soups, number: u64, control: &Control) {
        let soup = soups.patch(number, self.world.layers(), &mut self.rows);
        let limits = Limits {
            generations: soups.max_generations,
            population: CROWD.max(2 * soup.population()),
        };
        match self.world.run([soup], limits, control, &mut self.found) {
            End::Settled(_) => self.counts.died += u64::from(self.found.is_empty()),
            End::Grew | End::Restless => self.counts.unsettled += 1,
        }
        self.found
            .drain(..)
            .for_each(|object| self.counts.add(Tally { object, count: 1, first_soup: number }));
    }
}

impl Census {
    /// A census of no soups yet. Fails if the soups cannot be made.
    pub fn new(soups: Soups) -> Result<Self> {
        soups.check().map(|()| Self { soups, ranges: Vec::new(), counts: Counts::default() })
    }

    /// The list that its soups are from.
    pub fn source(&self) -> &Soups {
        &self.soups
    }

    /// The numbers of the soups that it has counted, in order.
    pub fn ranges(&self) -> &[Range<u64>] {
        &self.ranges
    }

    /// How many soups it has counted.
    pub fn soups(&self) -> u64 {
        self.ranges.iter().map(|range| range.end - range.start).sum()
    }

    /// How many of them left nothing.
    pub fn died(&self) -> u64 {
        self.counts.died
    }

    /// How many of them grew, or never came to rest. Nothing in those is counted.
    pub fn unsettled(&self) -> u64 {
        self.counts.unsettled
    }

    /// Each different object, the most frequent first.
    pub fn objects(&self) -> Vec<&Tally> {
        let mut tallies: Vec<&Tally> = self.counts.tallies.values().collect();
        tallies.sort_unstable_by_key(|tally| {
            (std::cmp::Reverse(tally.count), tally.first_soup, tally.object.code())
        });
        tallies
    }

    /// Counts those of these soups that it has not counted yet, and counts them in `control` too.
    ///
    /// `watch` is shown the census so far about ten times a second. If `control` is cancelled this
    /// returns early, and the census holds the soups that [`ranges`](Self::ranges) says.
    pub fn run(
        &mut self,
        numbers: Range<u64>,
        resources: &Resources,
        control: &Control,
        mut watch: impl FnMut(&Self) -> Result<()>,
    ) -> Result<()> {
        if numbers.end > LAST_SOUP {
            return Err(Error::input(
                format!("soups are numbered only up to {LAST_SOUP}"),
                message!(
                    "lower ",
                    Setting::First,
                    " or ",
                    Setting::Soups,
                    ", or take another ",
                    Setting::Seed
                ),
            ));
        }
        let searcher = |_| Searcher {
            world: World::new(self.soups.rule, resources.backend()),
            counts: Counts::default(),
            rows: Vec::new(),
            found: Vec::new(),
        };
        let mut searchers: Vec<Searcher> = (0..(resources.threads() as u64)
            .min(numbers.end.saturating_sub(numbers.start)))
            .map(searcher)
            .collect();
        let (mut pool, mut size) =
            (ThreadPool::new(resources.threads()), 16 * resources.threads() as u64);
        while let Some(gap) = self.first_gap(&numbers) {
            let (round, began) = (gap.start..gap.end.min(gap.start + size), Instant::now());
            let (next, batch) =
                (AtomicU64::new(round.start), (size / (32 * searchers.len() as u64)).max(1));
            pool.each(&mut searchers, |searcher| {
                let batches = std::iter::repeat_with(|| next.fetch_add(batch, Relaxed))
                    .take_while(|&first| first < round.end);
                let numbers = batches.flat_map(|first| first..round.end.min(first + batch));
                numbers
                    .take_while(|_| !control.is_cancelled())
                    .for_each(|number| searcher.search(&self.soups, number, control));
            });
            if control.is_cancelled() {
                break;
            }
            size = if began.elapsed() < ROUND { 2 * size } else { size - size / 4 };
            searchers
                .iter_mut()
                .for_each(|searcher| self.counts.absorb(std::mem::take(&mut searcher.counts)));
            control.advance(round.end - round.start);
            self.cover(round)?;
            self.check_memory(resources)?;
            watch(self)?;
        }
        Ok(())
    }

    fn first_gap(&self, within: &Range<u64>) -> Option<Range<u64>> {
        let start = self
            .ranges
            .iter()
            .find(|range| range.contains(&within.start))
            .map_or(within.start, |range| range.end);
        let end = self
            .ranges
            .iter()
            .map(|range| range.start)
            .find(|&next| next > start)
            .map_or(within.end, |next| next.min(within.end));
        (start < end).then_some(start..end)
    }

    fn check_memory(&self, resources: &Resources) -> Result<()> {
        // An object of typical size, in the census and again in its report.
        const BYTES: u64 = 4 * 40 * size_of::<Cell>() as u64;
        let count = self.counts.tallies.len() as u64;
        Budget::new(resources)
            .take(count * BYTES, &format!("a census of {count} different objects"))
    }

    /// Notes that these soups are counted, unless any already is.
    pub(super) fn cover(&mut self, new: Range<u64>) -> Result<()> {
        if let Some(old) = self.ranges.iter().find(|old| old.start < new.end && new.start < old.end)
        {
            let problem = format!(
                "soups {} to {} would be counted twice",
                old.start.max(new.start),
                old.end.min(new.end) - 1
            );
            return Err(Error::input(
                problem,
                message!("give each shard its own ", Setting::First),
            ));
        }
        self.ranges.insert(self.ranges.partition_point(|old| old.start < new.start), new);
        self.ranges.dedup_by(|later, earlier| {
            let is_joined = earlier.end == later.start;
            earlier.end = if is_joined { later.end } else { earlier.end };
            is_joined
        });
        Ok(())
    }

    /// Adds another shard. It fails, and changes nothing, if the two are of different soups or
    /// have counted any of the same.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        if let Some((setting, ours, theirs)) = self.soups.difference(&other.soups) {
            return Err(Error::input(
                message!("its ", setting, " is {theirs}, not {ours}"),
                message!(
                    "merge only shards that differ in nothing but ",
                    Setting::First,
                    " and ",
                    Setting::Soups
                ),
            ));
        }
        let mut covered =
            Self { soups: self.soups, ranges: self.ranges.clone(), counts: Counts::default() };
        other.ranges.iter().try_for_each(|range| covered.cover(range.clone()))?;
        self.ranges = covered.ranges;
        self.counts.absorb(other.counts.clone());
        Ok(())
    }
}
