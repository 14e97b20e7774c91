//! Taking the start and the goals from openings in the border.

use cellwright_base::{Error, Result, Setting, message};
use rustc_hash::FxHashSet;

use crate::{Lattice, Maze};

/// An unbroken opening in a maze's border.
pub struct Door<P> {
    pub blocks: Vec<P>,
    /// The block that stands for it, as the start or a goal.
    pub middle: P,
}

impl<L: Lattice> Maze<L> {
    /// Takes a missing start or missing goals from the doors, or says that it cannot.
    ///
    /// A door is an unbroken run or patch of aisle on the border, and stands for its middle block.
    /// Doors that hold the start or a goal are left out. Of the rest, the first in reading order
    /// (by z, then y, then x) is the start, and the others are goals.
    pub fn find_ends(&mut self) -> Result<()> {
        if self.start.is_some() && !self.goals.is_empty() {
            return Ok(());
        }
        let (start, goals) = self.ends_with_doors();
        if start.is_none() || goals.is_empty() {
            return Err(self.missing_ends(start, &goals));
        }
        self.start = start;
        self.goals = goals;
        Ok(())
    }

    /// The start and the goals, with those that are not marked taken from the doors.
    pub fn ends_with_doors(&self) -> (Option<L::Point>, Vec<L::Point>) {
        let marked: FxHashSet<L::Point> = self.ends().collect();
        let mut doors = self.doors();
        doors.retain(|door| !door.blocks.iter().any(|block| marked.contains(block)));
        doors.sort_by_key(|door| self.lattice.position(door.middle));
        let mut middles = doors.into_iter().map(|door| door.middle);
        let start = self.start.or_else(|| middles.next());
        let goals = if self.goals.is_empty() { middles.collect() } else { self.goals.clone() };
        (start, goals)
    }

    pub(crate) fn doors(&self) -> Vec<Door<L::Point>> {
        L::doors(self)
    }

    /// Says what is missing from the ends that marks and doors have given.
    fn missing_ends(&self, start: Option<L::Point>, goals: &[L::Point]) -> Error {
        let (missing, marks, settings) = if start.is_some() {
            ("goal", L::MARKS.map(|marks| marks.goal), Setting::Goal.into())
        } else if !goals.is_empty() {
            ("start", L::MARKS.map(|marks| marks.start), Setting::Start.into())
        } else {
            let settings = message!(Setting::Start, " and ", Setting::Goal);
            ("start or goal", L::MARKS.map(|marks| marks.both), settings)
        };
        let doors = match self.doors().len() {
            0 => "no door".to_string(),
            count => format!("no door to spare ({count} in all)"),
        };
        let cause = match marks {
            Some(marks) => format!("there is no mark ({marks}), and the border has {doors}"),
            None => format!("the surface has {doors}"),
        };
        let axes = L::AXES;
        let mut remedy = message!("give ", settings, ", as {axes}");
        if start != self.start {
            remedy = message!(remedy, " (and ", Setting::Start, ", unless that is the door)");
        }
        Error::input(format!("found no {missing}: {cause}"), remedy)
    }
}
