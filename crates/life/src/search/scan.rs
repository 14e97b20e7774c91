//! A mixed census of each of many rules, which keeps only the spaceships.

use std::fmt;

use web_time::Instant;

use super::{Census, Kind, Soups, Symmetry, Tally};
use crate::{Control, Resources, Result, Rule};

/// A rule is given up as growing if, after so many soups, at least so many are unsettled.
const TRIALS: [(u64, u64); 2] = [(32, 24), (512, 128)];

/// What a rule does to soups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Behaviour {
    /// More than 99 in 100 leave nothing, and none leaves a spaceship.
    Dying,
    /// Most come to rest, and some leave objects.
    Settling,
    /// A quarter or more grow, or never come to rest.
    Growing,
}

/// What a scan found under one rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survey {
    /// The rule.
    pub rule: Rule,
    /// What it does to soups.
    pub behaviour: Behaviour,
    /// How many were run, which is few for a growing rule.
    pub soups: u64,
    /// How many of them grew, or never came to rest.
    pub unsettled: u64,
    /// The most frequent first.
    pub spaceships: Vec<Tally>,
}

/// A search of many rules, which can be stopped, saved and taken up again.
#[derive(Clone, Debug, PartialEq)]
pub struct Scan {
    pub(super) rules: Vec<Rule>,
    pub(super) soups: u64,
    pub(super) seed: u64,
    pub(super) surveys: Vec<Survey>,
    /// Of the first rule that has no survey yet.
    pub(super) current: Option<Census>,
}

/// `dying`, `settling` or `growing`.
impl fmt::Display for Behaviour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dying => "dying",
            Self::Settling => "settling",
            Self::Growing => "growing",
        })
    }
}

impl Survey {
    /// Birth on 0 fills all of space, so no soup is run.
    fn of_endless(rule: Rule) -> Self {
        Self { rule, behaviour: Behaviour::Growing, soups: 0, unsettled: 0, spaceships: Vec::new() }
    }

    fn of(census: &Census) -> Self {
        let ships =
            census.objects().into_iter().filter(|tally| tally.object.kind() == Kind::Spaceship);
        let (soups, unsettled, spaceships) =
            (census.soups(), census.unsettled(), ships.cloned().collect::<Vec<_>>());
        let behaviour = if 4 * unsettled >= soups {
            Behaviour::Growing
        } else if 100 * census.died() > 99 * soups && spaceships.is_empty() {
            Behaviour::Dying
        } else {
            Behaviour::Settling
        };
        Self { rule: census.source().rule, behaviour, soups, unsettled, spaceships }
    }
}

impl Scan {
    /// A scan that has not begun, of at least one soup for each rule.
    pub fn new(rules: Vec<Rule>, soups: u64, seed: u64) -> Self {
        Self { rules, soups: soups.max(1), seed, surveys: Vec::new(), current: None }
    }

    /// The rules, in order.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The soups for each rule that does not grow.
    pub fn soups(&self) -> u64 {
        self.soups
    }

    /// Picks the soups.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The list that a rule's soups are from, with which any can be opened again.
    pub fn source(&self, rule: Rule) -> Soups {
        Soups { symmetry: Symmetry::MIXED, ..Soups::new(rule, self.seed) }
    }

    /// What it has found, for each rule that it has finished.
    pub fn surveys(&self) -> &[Survey] {
        &self.surveys
    }

    /// Whether every rule has been surveyed.
    pub fn is_complete(&self) -> bool {
        self.surveys.len() >= self.rules.len()
    }

    /// Goes on to the end, counting rules in `control`, or returns early if that is cancelled.
    /// `watch` is shown the scan so far after each rule, and every second or so within one.
    pub fn run(
        &mut self,
        resources: &Resources,
        control: &Control,
        mut watch: impl FnMut(&Self) -> Result<()>,
    ) -> Result<()> {
        while let Some(&rule) =
            self.rules.get(self.surveys.len()).filter(|_| !control.is_cancelled())
        {
            let survey = match rule.is_born(0) {
                true => Some(Survey::of_endless(rule)),
                false => self.survey(rule, resources, control, &mut watch)?,
            };
            control.advance(survey.iter().len() as u64);
            self.surveys.extend(survey);
            watch(self)?;
        }
        Ok(())
    }

    fn survey(
        &mut self,
        rule: Rule,
        resources: &Resources,
        control: &Control,
        watch: &mut impl FnMut(&Self) -> Result<()>,
    ) -> Result<Option<Survey>> {
        let mut census = self.current.take().map_or_else(|| Census::new(self.source(rule)), Ok)?;
        let (soups, mut shown) = (control.sharing_cancellation(), Instant::now());
        for (count, too_many) in TRIALS.into_iter().chain([(self.soups, u64::MAX)]) {
            census.run(0..count.min(self.soups), resources, &soups, |so_far| {
                if shown.elapsed().as_secs() > 0 {
                    self.current = Some(so_far.clone());
                    watch(self)?;
                    shown = Instant::now();
                }
                Ok(())
            })?;
            if control.is_cancelled() {
                self.current = Some(census);
                return Ok(None);
            } else if census.soups() == count && census.unsettled() >= too_many {
                break;
            }
        }
        self.current = None;
        Ok(Some(Survey::of(&census)))
    }
}

// The steps of `Scan::run` one by one, for a scan that is shared among machines.

/// What has been counted for a rule that has no survey yet. A rule with birth on 0 has no census.
pub fn unfinished_census(scan: &Scan, index: usize) -> Result<Option<Census>> {
    let current = scan.current.as_ref().filter(|_| index == scan.surveys.len());
    let rule = scan.rules.get(index).filter(|rule| !rule.is_born(0));
    rule.map(|&rule| current.cloned().map_or_else(|| Census::new(scan.source(rule)), Ok))
        .transpose()
}

/// Runs the first few of a rule's `soups`, and says whether it is worth the rest.
pub fn run_trials(
    census: &mut Census,
    soups: u64,
    resources: &Resources,
    control: &Control,
) -> Result<bool> {
    for (count, too_many) in TRIALS {
        census.run(0..count.min(soups), resources, control, |_| Ok(()))?;
        control.check()?;
        if census.soups() == count && census.unsettled() >= too_many {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Keeps a part of the census of the first rule that has no survey.
pub fn set_current(scan: &mut Scan, census: Option<Census>) {
    scan.current = census;
}

/// Surveys the first rule that has no survey, from its whole census.
pub fn record_survey(scan: &mut Scan, census: Option<&Census>) {
    let rule = scan.rules.get(scan.surveys.len());
    scan.surveys
        .extend(rule.map(|&rule| census.map_or_else(|| Survey::of_endless(rule), Survey::of)));
    scan.current = None;
}
