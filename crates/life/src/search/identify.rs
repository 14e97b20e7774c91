//! What one pattern is: an object, or something that dies, settles or grows.

use super::cells::{clusters, displacement, population, step};
use super::census::Counts;
use super::object::{Chooser, turned};
use super::orientation::{self, Orientation};
use super::split::Sorter;
use super::world::{End, Limits, World};
use super::{Object, Tally, check_rule, code};
use crate::engine::Patch;

use crate::point::{add, subtract};
use crate::{Cell, Control, Error, Point, Result, Rule, Space, Universe};

/// A pattern counts as growing once it has this many cells, or eight times those it began with.
const CROWD: u64 = 100_000;
/// Beyond this many cells in all its phases, or this many islands, a pattern is not parted.
const MOST_TO_PART: u64 = 200_000;
const MOST_ISLANDS: usize = 2000;
/// Beyond this many cells, a list of them is too slow and too large to study.
const MOST_TO_STUDY: u64 = 2_000_000;

/// What a pattern turns out to be in unbounded space.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Identity {
    /// Its first generation comes back.
    Recurs(Recurrence),
    /// No cell is left after so many generations.
    Dies(u64),
    /// It lives on, but not as it began.
    Other(Outcome),
}

/// What becomes of a pattern that neither recurs nor dies.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// By this generation it has become these objects, each with its count, the most frequent first.
    Settles(u64, Vec<(Object, u64)>),
    /// By this generation it has grown too large to follow.
    Grows(u64),
    /// It is still changing at this generation, or is too widely spread to tell.
    Unknown(u64),
}

/// How a pattern recurs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recurrence {
    /// The whole of it, in its canonical form.
    pub object: Object,
    /// How far the pattern, as it was given, moves in a period.
    pub displacement: Point,
    /// The live cells of each phase, from the one that was given.
    pub populations: Vec<u64>,
    /// Schoenflies' name for the turns and mirrors that leave each phase as it is, such as `C2v`.
    pub symmetry: &'static str,
    /// That name in plain words.
    pub symmetry_summary: &'static str,
    /// It behaves the same under just the rules with all the counts of this one.
    pub least_rule: Rule,
    /// And with no count that this one lacks.
    pub greatest_rule: Rule,
    /// If it is several objects that do not need each other: those, each with its count.
    pub parts: Vec<(Object, u64)>,
}

fn counted(objects: Vec<Object>) -> Vec<(Object, u64)> {
    let mut counts = Counts::default();
    objects.into_iter().for_each(|object| counts.add(Tally { object, count: 1, first_soup: 0 }));
    let mut counted: Vec<(Object, u64)> =
        counts.tallies.into_values().map(|tally| (tally.object, tally.count)).collect();
    counted.sort_by(|(first, many), (second, more)| {
        more.cmp(many).then(first.code().cmp(second.code()))
    });
    counted
}

impl Universe {
    /// Runs a copy in unbounded space for up to `max_period` generations, to see if it recurs.
    /// Counts those generations in `control`.
    pub fn identify(&self, max_period: u64, control: &Control) -> Result<Identity> {
        check_rule(self.rule())?;
        let free = || self.recast(self.rule(), Space::Unbounded, [0; 3], control);
        let (mut universe, first) = (free()?, free()?);
        universe.generation = 0;
        let (live, Some(bounds)) = (first.population(), first.bounds()) else {
            return Ok(Identity::Dies(0));
        };
        while universe.generation < max_period {
            universe.run(1, control)?;
            control.check()?;
            let (now, Some(reach)) = (universe.population(), universe.bounds()) else {
                return Ok(Identity::Dies(universe.generation));
            };
            let moved = subtract(reach.min, bounds.min);
            let shifted = || first.cells().map(|cell| Cell { at: add(cell.at, moved), ..cell });
            if now == live && reach.size() == bounds.size() && shifted().eq(universe.cells()) {
                return recurrence(&first, universe.generation, control).map(Identity::Recurs);
            } else if now > CROWD.max(8 * live) {
                return Ok(Identity::Other(Outcome::Grows(universe.generation)));
            }
        }
        // From the start, the time that it settles is told closely. A large start may be in
        // islands only later.
        let fate = fate(&first, 0, max_period, control)
            .or_else(|| fate(&universe, max_period, max_period, control));
        control.check()?;
        Ok(fate.unwrap_or(Identity::Other(Outcome::Unknown(max_period))))
    }
}

/// What a generation settles into within so many more, if it does so in islands of a modest size.
fn fate(universe: &Universe, generation: u64, more: u64, control: &Control) -> Option<Identity> {
    let cells: Vec<Cell> =
        Some(universe).filter(|it| it.population() <= MOST_TO_PART)?.cells().collect();
    let (mut world, mut found) =
        (World::new(universe.rule(), universe.resources.backend()), Vec::new());
    let groups =
        Some(clusters(&cells, cells.clone())).filter(|groups| groups.len() <= MOST_ISLANDS)?;
    let islands = groups
        .iter()
        .map(|group| Patch::of_cells(group, world.layers()))
        .collect::<Option<Vec<_>>>()?;
    let limits =
        Limits { generations: more.max(1000), population: 10_000.max(2 * cells.len() as u64) };
    let End::Settled(after) = world.run(islands, limits, control, &mut found) else { return None };
    Some(match found.is_empty() {
        true => Identity::Dies(generation + after),
        false => Identity::Other(Outcome::Settles(generation + after, counted(found))),
    })
}

fn recurrence(universe: &Universe, period: u64, control: &Control) -> Result<Recurrence> {
    let is_wide = universe
        .bounds()
        .is_some_and(|bounds| bounds.size().iter().any(|&side| side > code::MAX_SIDE / 2));
    if is_wide || universe.population() > MOST_TO_STUDY {
        let problem = format!("it recurs with period {period}, but is too large to name");
        return Err(Error::input(
            problem,
            format!("keep it within {MOST_TO_STUDY} cells, and {} a side", code::MAX_SIDE / 2),
        ));
    }
    let (rule, first): (_, Vec<Cell>) = (universe.rule(), universe.cells().collect());
    let (mut cells, mut chooser, mut populations, mut haunts) =
        (first.clone(), Chooser::new(&rule), Vec::new(), Some(Vec::new()));
    // For dead cells and for live ones, a bit for each count that was met.
    let mut met = [1u32, 0];
    for _ in 0..period {
        control.check()?;
        chooser.consider(&cells);
        populations.push(population(&cells));
        let next = step(&cells, &rule, |state, count| met[usize::from(state)] |= 1 << count);
        haunts.iter_mut().for_each(|haunts| haunts.extend_from_slice(&cells));
        haunts.take_if(|haunts| haunts.len() as u64 > MOST_TO_PART);
        cells = next;
    }
    let displacement = displacement(&first, &cells).unwrap_or_default();
    let ruling = |unmet: bool| {
        let counts = |state: usize, holds: fn(&Rule, u32) -> bool| {
            (0..=rule.neighbourhood().size()).filter(move |&count| {
                if met[state] >> count & 1 == 1 { holds(&rule, count) } else { unmet }
            })
        };
        Rule::new(
            counts(1, Rule::survives),
            counts(0, Rule::is_born),
            rule.states(),
            rule.neighbourhood(),
        )
    };
    let (least_rule, greatest_rule) = (ruling(false)?, ruling(true)?);

    let upright = turned(&first, Orientation::SAME);
    let turns = Orientation::all_for(rule.neighbourhood()).iter().copied();
    let (symmetry, symmetry_summary) = orientation::name(
        &turns.filter(|&turn| turned(&first, turn) == upright).collect::<Vec<_>>(),
    );
    let mut parts = Vec::new();
    if let Some(haunts) = haunts {
        Sorter::new(rule).sort(first, period, || [haunts, cells].concat(), &mut parts);
    }
    let parts = if parts.len() > 1 { counted(parts) } else { Vec::new() };
    let object = chooser.object(rule, period, displacement);
    Ok(Recurrence {
        object,
        displacement,
        populations,
        symmetry,
        symmetry_summary,
        least_rule,
        greatest_rule,
        parts,
    })
}
