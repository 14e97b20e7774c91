//! A pattern that recurs, in the one phase and orientation that stand for all.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use cellwright_base::Budget;
use cellwright_base::text::quote;

use super::cells::{bounds, cycle, normalise, order, population};
use super::code;
use super::orientation::Orientation;
use crate::{Cell, Error, Pattern, Point, Resources, Result, Rule};

/// The way in which an object recurs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Kind {
    /// It never changes.
    Still,
    /// It comes back in the same place.
    Oscillator,
    /// It comes back in another place.
    Spaceship,
}

/// A still life, an oscillator or a spaceship. Copies share their cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object(Arc<Facts>);

#[derive(Debug, PartialEq, Eq)]
struct Facts {
    code: String,
    rule: Rule,
    period: u64,
    displacement: Point,
    cells: Vec<Cell>,
}

/// Picks, from the phases that it is shown, the form that stands for the object: the fewest cells,
/// then the smallest box, then the flattest way up, then the first list of cells.
pub(super) struct Chooser {
    turns: &'static [Orientation],
    best: Option<(Rank, Vec<Cell>, Orientation)>,
}

type Rank = (usize, u128, [u64; 3]);

impl Kind {
    pub(super) fn of(period: u64, displacement: Point) -> Self {
        match (period, displacement) {
            (1, [0, 0, 0]) => Self::Still,
            (_, [0, 0, 0]) => Self::Oscillator,
            _ => Self::Spaceship,
        }
    }
}

/// `still`, `oscillator` or `spaceship`.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Still => "still",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
        })
    }
}

pub(super) fn turned(cells: &[Cell], turn: Orientation) -> Vec<Cell> {
    let mut turned: Vec<Cell> =
        cells.iter().map(|cell| Cell { at: turn.apply(cell.at), ..*cell }).collect();
    normalise(&mut turned);
    turned.sort_unstable_by_key(|cell| order(cell.at));
    turned
}

impl Chooser {
    pub fn new(rule: &Rule) -> Self {
        Self { turns: Orientation::all_for(rule.neighbourhood()), best: None }
    }

    pub fn consider(&mut self, phase: &[Cell]) {
        let Some(size) = bounds(phase).map(|bounds| bounds.size()) else { return };
        let volume = size.iter().fold(1u128, |volume, &side| volume.saturating_mul(side.into()));
        let rank =
            |turn: &Orientation| (phase.len(), volume, [2, 1, 0].map(|axis| size[turn.from[axis]]));
        let least = self.turns.iter().map(rank).chain(self.best.as_ref().map(|best| best.0)).min();
        for &turn in self.turns.iter().filter(|turn| Some(rank(turn)) == least) {
            let (rank, cells) = (rank(&turn), turned(phase, turn));
            let key = |cell: &Cell| (order(cell.at), cell.state);
            let against = |best: &(Rank, Vec<Cell>, _)| {
                rank.cmp(&best.0).then(cells.iter().map(key).cmp(best.1.iter().map(key)))
            };
            if self.best.as_ref().is_none_or(|best| against(best) == Ordering::Less) {
                self.best = Some((rank, cells, turn));
            }
        }
    }

    /// `displacement` is that of the phases as they were shown.
    pub fn object(self, rule: Rule, period: u64, displacement: Point) -> Object {
        let (cells, turn) =
            self.best.map_or((Vec::new(), Orientation::SAME), |(_, cells, turn)| (cells, turn));
        Object::new(rule, period, turn.apply(displacement), cells)
    }
}

impl Object {
    pub(crate) fn new(rule: Rule, period: u64, displacement: Point, cells: Vec<Cell>) -> Self {
        let code = code::encode(Kind::of(period, displacement), period, &cells);
        Self(Arc::new(Facts { code, rule, period, displacement, cells }))
    }

    /// The object that these cells are a phase of, if they recur within so many generations.
    pub(crate) fn of_cells(cells: &[Cell], rule: Rule, most: u64) -> Option<Self> {
        let ((phases, displacement), mut chooser) =
            (cycle(cells, &rule, most)?, Chooser::new(&rule));
        phases.iter().for_each(|phase| chooser.consider(phase));
        Some(chooser.object(rule, phases.len() as u64, displacement))
    }

    /// A name that is the same in every phase, place, rotation and reflection, and that holds the
    /// cells. [`Pattern::named`] reads it.
    pub fn code(&self) -> &str {
        &self.0.code
    }

    /// The code and the rule as one word, `CODE@RULE`, which is all that is needed to run it.
    pub fn name(&self) -> String {
        format!("{}@{}", self.0.code, self.0.rule)
    }

    /// The rule that it was found under.
    pub fn rule(&self) -> Rule {
        self.0.rule
    }

    /// Whether it stays, blinks or moves.
    pub fn kind(&self) -> Kind {
        Kind::of(self.0.period, self.0.displacement)
    }

    /// The generations after which it recurs.
    pub fn period(&self) -> u64 {
        self.0.period
    }

    /// How far [`cells`](Self::cells) move in a period.
    pub fn displacement(&self) -> Point {
        self.0.displacement
    }

    /// Its smallest phase, with the lowest corner at 0,0,0.
    pub fn cells(&self) -> &[Cell] {
        &self.0.cells
    }

    /// The live cells of its smallest phase.
    pub fn population(&self) -> u64 {
        population(&self.0.cells)
    }

    /// A spaceship's speed and heading, such as `c/4 diagonal`, where c is a cell a generation.
    pub fn speed(&self) -> Option<String> {
        let mut moves = self.0.displacement.map(i64::unsigned_abs);
        moves.sort_unstable();
        let divisor = moves.into_iter().fold(self.0.period, greatest_common_divisor);
        let ([least, middle, most], period) = (moves.map(|n| n / divisor), self.0.period / divisor);
        let over = if period > 1 { format!("/{period}") } else { String::new() };
        let heading = match (least, middle) {
            _ if most == 0 => return None,
            (0, 0) => "orthogonal",
            (0, _) if middle == most => "diagonal",
            _ if least == most => "space-diagonal",
            _ => return Some(format!("({most},{middle},{least})c{over} oblique")),
        };
        Some(format!(
            "{}c{over} {heading}",
            if most > 1 { most.to_string() } else { String::new() }
        ))
    }

    /// A few words for a list, such as `c/4 diagonal spaceship, period 4`.
    pub fn summary(&self) -> String {
        match self.speed() {
            Some(speed) => format!("{speed} spaceship, period {}", self.0.period),
            None if self.0.period == 1 => "still life".into(),
            None => format!("oscillator, period {}", self.0.period),
        }
    }

    /// Its cells and its rule, ready to run.
    pub fn pattern(&self) -> Result<Pattern> {
        Pattern::of_cells(&self.0.cells, Some(self.0.rule), &self.0.code)
    }
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

impl Pattern {
    pub(crate) fn of_cells(cells: &[Cell], rule: Option<Rule>, name: &str) -> Result<Self> {
        let (mut pattern, mut budget) = (
            Self { name: name.into(), rule, ..Self::default() },
            Budget::new(&Resources::default()),
        );
        cells.iter().try_for_each(|cell| pattern.push(cell.at, 1, cell.state, 0, &mut budget))?;
        Ok(pattern)
    }

    /// From `CODE` or `CODE@RULE`, if the text is meant for one of those.
    pub(crate) fn of_code(text: &str) -> Option<Result<Self>> {
        let (code, rule) =
            text.split_once('@').map_or((text, None), |(code, rule)| (code, Some(rule)));
        let code = Some(code.trim().to_ascii_lowercase()).filter(|code| code::is_meant(code))?;
        let spoilt = || {
            Error::input(
                format!("{} is not a whole code", quote(&code)),
                "copy it again, to its last letter",
            )
        };
        let read = || {
            Self::of_cells(
                &code::decode(&code).ok_or_else(spoilt)?.2,
                rule.map(str::parse).transpose()?,
                &code,
            )
        };
        Some(read())
    }
}
