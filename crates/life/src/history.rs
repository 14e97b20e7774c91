//! What only a run of generations shows: births, deaths and ages.

use cellwright_base::{Budget, Result};

use crate::{Bounds, Point, Universe};

const WHAT: &str = "following the cells from one generation to the next";

/// A value for each word that has cells, in the universe's order.
#[derive(Clone, Debug)]
struct Ledger<T> {
    entries: Vec<(Point, T)>,
    spare: Vec<(Point, T)>,
    budget: Budget,
}

fn order([x, y, z]: Point) -> Point {
    [z, y, x]
}

impl<T: Copy + Default> Ledger<T> {
    fn new(universe: &Universe) -> Self {
        Self { entries: Vec::new(), spare: Vec::new(), budget: universe.spare_budget() }
    }

    /// Replaces each value with `next(place, old value, live cells, live and dying cells)`.
    fn update(
        &mut self,
        universe: &Universe,
        mut next: impl FnMut(Point, T, u64, u64) -> T,
    ) -> Result<()> {
        self.spare.clear();
        let mut old = self.entries.iter().peekable();
        for (at, word) in universe.strips() {
            while old.next_if(|(place, _)| order(*place) < order(at)).is_some() {}
            let before = old.next_if(|(place, _)| *place == at).map_or(T::default(), |it| it.1);
            self.budget.push(
                &mut self.spare,
                (at, next(at, before, word.live(), word.occupied())),
                WHAT,
            )?;
        }
        std::mem::swap(&mut self.entries, &mut self.spare);
        Ok(())
    }
}

/// The figures of one generation, against the one that was shown before it.
#[derive(Clone, Debug)]
pub struct Statistics {
    live: Ledger<u64>,
    population: u64,
    births: u64,
    deaths: u64,
    bounds: Option<Bounds>,
}

impl Statistics {
    /// The figures of a first generation, which has no births or deaths.
    pub fn new(universe: &Universe) -> Result<Self> {
        let mut first =
            Self { live: Ledger::new(universe), population: 0, births: 0, deaths: 0, bounds: None };
        first.update(universe)?;
        Ok(Self { births: 0, ..first })
    }

    /// Moves on to the generation that the same universe now holds.
    pub fn update(&mut self, universe: &Universe) -> Result<()> {
        let (mut population, mut births, mut bounds) = (0, 0, None::<Bounds>);
        self.live.update(universe, |at, before, live, occupied| {
            population += u64::from(live.count_ones());
            births += u64::from((live & !before).count_ones());
            let here = Bounds::of_bits(at, occupied);
            bounds = Some(bounds.map_or(here, |bounds| bounds.union(here)));
            live
        })?;
        self.deaths = self.population + births - population;
        (self.population, self.births, self.bounds) = (population, births, bounds);
        Ok(())
    }

    /// The live cells.
    pub fn population(&self) -> u64 {
        self.population
    }

    /// The cells that have come alive.
    pub fn births(&self) -> u64 {
        self.births
    }

    /// The cells that were live and are now dead or dying.
    pub fn deaths(&self) -> u64 {
        self.deaths
    }

    /// The smallest box round the live and dying cells.
    pub fn bounds(&self) -> Option<Bounds> {
        self.bounds
    }
}

/// For how many generations running each cell has been live or dying, up to 255.
#[derive(Clone, Debug)]
pub struct Ages {
    /// Each cell's age in binary, a word for each bit.
    bits: Ledger<[u64; 8]>,
    oldest: u8,
}

impl Ages {
    /// Ages that start now, at 1.
    pub fn new(universe: &Universe) -> Result<Self> {
        let mut ages = Self { bits: Ledger::new(universe), oldest: 0 };
        ages.update(universe)?;
        Ok(ages)
    }

    /// Takes in the next generation of the same universe.
    pub fn update(&mut self, universe: &Universe) -> Result<()> {
        self.oldest = self.oldest.saturating_add(1);
        self.bits.update(universe, |_, before, _, occupied| {
            let mut carry = !before.iter().fold(!0, |all, bit| all & bit);
            before.map(|bit| {
                let sum = bit ^ carry;
                carry &= bit;
                sum & occupied
            })
        })
    }

    /// The age of a cell, or 0 if it is dead.
    pub fn get(&self, at: Point) -> u8 {
        let after = self.bits.entries.partition_point(|(first, _)| order(*first) <= order(at));
        match self.bits.entries[..after].last() {
            Some((first, bits)) if first[1..] == at[1..] && at[0].abs_diff(first[0]) < 64 => {
                bits.iter().rfold(0, |age, bit| age << 1 | (bit >> (at[0] - first[0]) & 1) as u8)
            }
            _ => 0,
        }
    }

    /// The age of a cell that has been there from the start.
    pub fn oldest(&self) -> u8 {
        self.oldest
    }
}
