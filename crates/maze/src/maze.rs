//! Walls, aisles, the start and the goals, on any lattice.

use cellwright_base::{Control, Error, Message, Resources, Result, Setting, message};
use rustc_hash::FxHashSet;

use crate::grid::Grid;
use crate::topology::Topology;
use crate::{Lattice, Rules, Square};

/// How many steps from a wall to look for an aisle that the user may have meant.
const NEARBY: usize = 3;

/// Walls and aisles, perhaps with a start and goals. Outside it is wall.
///
/// `Maze` alone is flat, and [`Maze3`](crate::Maze3) is a box.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze<L: Lattice = Square> {
    pub(crate) lattice: L,
    pub(crate) aisles: Grid,
    pub(crate) start: Option<L::Point>,
    pub(crate) goals: Vec<L::Point>,
}

/// Numbers with a divider between them, such as `3,4` or `21x21`.
pub(crate) fn joined(numbers: &[impl ToString], divider: &str) -> String {
    numbers.iter().map(ToString::to_string).collect::<Vec<_>>().join(divider)
}

impl<L: Lattice> Maze<L> {
    pub(crate) fn on(lattice: L, aisles: Grid) -> Self {
        Self { lattice, aisles, start: None, goals: Vec::new() }
    }

    /// Other blocks, with the same start and goals.
    pub(crate) fn with_aisles(&self, aisles: Grid) -> Self {
        Self { lattice: self.lattice.clone(), aisles, start: self.start, goals: self.goals.clone() }
    }

    /// The blocks along each axis.
    pub fn sides(&self) -> &[u64] {
        self.lattice.sides()
    }

    /// The point with these coordinates, which must be as many as the maze has axes.
    pub fn point(coordinates: &[i64]) -> Result<L::Point> {
        coordinates.try_into().map_err(|_| {
            let problem = format!(
                "the point {} has {} numbers, and the maze has {} dimensions",
                joined(coordinates, ","),
                coordinates.len(),
                L::AXES.split(',').count()
            );
            Error::input(problem, format!("give it as {}", L::AXES))
        })
    }

    /// Whether a block is open.
    #[inline]
    pub fn is_aisle(&self, block: L::Point) -> bool {
        self.lattice.contains(block) && self.aisles.bit(self.lattice.position(block))
    }

    /// Opens or closes a block. Closing the start or a goal removes that mark.
    pub fn set_aisle(&mut self, block: L::Point, is_aisle: bool) -> Result<()> {
        if !self.lattice.contains(block) {
            return Err(self.outside(block, "block", "use a point".into()));
        }
        self.aisles.set_bit(self.lattice.position(block), is_aisle);
        if !is_aisle {
            self.start.take_if(|start| *start == block);
            self.goals.retain(|&goal| goal != block);
        }
        Ok(())
    }

    /// The number of open blocks.
    pub fn aisle_count(&self) -> u64 {
        self.aisles.count()
    }

    /// The bytes that its blocks take.
    pub fn memory_used(&self) -> u64 {
        self.aisles.bytes()
    }

    /// The start, if there is one.
    pub fn start(&self) -> Option<L::Point> {
        self.start
    }

    /// Sets or clears the start, which must be an aisle.
    pub fn set_start(&mut self, start: Option<L::Point>) -> Result<()> {
        if let Some(start) = start {
            self.check_open(start, Setting::Start)?;
        }
        self.start = start;
        Ok(())
    }

    /// The goals. Reaching any one of them solves the maze.
    pub fn goals(&self) -> &[L::Point] {
        &self.goals
    }

    /// Replaces the goals, which must be aisles. Repeats are dropped.
    pub fn set_goals(&mut self, goals: &[L::Point]) -> Result<()> {
        for &goal in goals {
            self.check_open(goal, Setting::Goal)?;
        }
        let mut seen = FxHashSet::default();
        self.goals = goals.iter().copied().filter(|&goal| seen.insert(goal)).collect();
        Ok(())
    }

    /// The start, and then the goals.
    pub fn ends(&self) -> impl Iterator<Item = L::Point> + '_ {
        self.start.into_iter().chain(self.goals.iter().copied())
    }

    /// The maze after so many iterations of the rules, or with `None` once nothing changes.
    ///
    /// The start and goals never fill. Counts filled blocks in `control`.
    pub fn filled(
        &self,
        rules: Rules,
        iterations: Option<u64>,
        resources: &Resources,
        control: &Control,
    ) -> Result<Self> {
        L::fill(self, rules, iterations, resources, control)
    }

    fn outside(&self, block: L::Point, role: &str, remedy: Message) -> Error {
        let point = joined(block.as_ref(), ",");
        let size = joined(self.sides(), "x");
        let first = joined(&vec![0; self.sides().len()], ",");
        let last = joined(&self.sides().iter().map(|side| side - 1).collect::<Vec<_>>(), ",");
        Error::input(
            format!("the {role} {point} is outside the {size} maze"),
            remedy.and(format!(" from {first} to {last}")),
        )
    }

    /// The nearest aisle within a few steps, through walls.
    fn aisle_near(&self, block: L::Point) -> Option<L::Point> {
        let mut reached = vec![block];
        for _ in 0..NEARBY {
            let neighbours = |&from: &L::Point| {
                (0..L::Topology::WAYS).map(move |way| self.lattice.step(from, way))
            };
            reached = reached.iter().flat_map(neighbours).collect();
            reached.retain(|&block| self.lattice.contains(block));
            let aisles = reached.iter().copied().filter(|&block| self.is_aisle(block));
            if let Some(first) = aisles.min_by_key(|&block| self.lattice.position(block)) {
                return Some(first);
            }
        }
        None
    }

    fn check_open(&self, block: L::Point, setting: Setting) -> Result<()> {
        if self.is_aisle(block) {
            return Ok(());
        }
        let role = setting.name();
        if !self.lattice.contains(block) {
            return Err(self.outside(block, role, message!("give ", setting, " a point")));
        }
        let example = match self.aisle_near(block) {
            Some(aisle) => format!(", such as {}", joined(aisle.as_ref(), ",")),
            None => String::new(),
        };
        let axes = if self.sides().len() == 2 { " (x runs right and y down, from 0)" } else { "" };
        Err(Error::input(
            format!("the {role} {} is in a wall", joined(block.as_ref(), ",")),
            message!("give ", setting, " an aisle{example}{axes}"),
        ))
    }
}
