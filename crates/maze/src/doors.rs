//! Taking the start and the goals from openings in the border.

use cellwright_base::{Error, Result, Setting, message};
use rustc_hash::FxHashSet;

use crate::{Maze, Point};

fn reading_order(&[x, y]: &Point) -> Point {
    [y, x]
}

impl Maze {
    /// Takes a missing start or missing goals from the doors, or says that it cannot.
    ///
    /// A door is an unbroken run of aisle along the border, and stands for its middle block.
    /// Doors that hold the start or a goal are left out. Of the rest, the first in reading order
    /// is the start, and the others are goals.
    pub fn find_ends(&mut self) -> Result<()> {
        let (start, goals) = self.ends_with_doors(self.start, &self.goals);
        let (missing, marks, settings) = match (start, goals.is_empty()) {
            (Some(_), false) => {
                (self.start, self.goals) = (start, goals);
                return Ok(());
            }
            (None, true) => (
                "start or goal",
                "S and G, or green and red spots",
                message!(Setting::Start, " and ", Setting::Goal),
            ),
            (None, false) => {
                ("start", "S, ^, P, a lone A, 2 or a green spot", Setting::Start.into())
            }
            (Some(_), true) => ("goal", "G, E, F, 3 or a red spot", Setting::Goal.into()),
        };
        let border = match self.doors().len() {
            0 => "no door".to_string(),
            count => format!("no door to spare ({count} in all)"),
        };
        let mut remedy = message!("give ", settings, ", as x,y");
        if start != self.start {
            remedy = message!(remedy, " (and ", Setting::Start, ", unless that is the door)");
        }
        Err(Error::input(
            format!("found no {missing}: there is no mark ({marks}), and the border has {border}"),
            remedy,
        ))
    }

    /// The start and the goals, with those that are not given taken from the doors.
    pub(crate) fn ends_with_doors(
        &self,
        start: Option<Point>,
        goals: &[Point],
    ) -> (Option<Point>, Vec<Point>) {
        let taken: FxHashSet<&Point> = start.iter().chain(goals).collect();
        let all = self.doors();
        let free = all.iter().filter(|door| !door.iter().any(|block| taken.contains(block)));
        let middle = |door: &Vec<Point>| {
            std::cmp::min_by_key(door[(door.len() - 1) / 2], door[door.len() / 2], reading_order)
        };
        let mut doors: Vec<Point> = free.map(middle).collect();
        doors.sort_by_key(reading_order);
        let mut doors = doors.into_iter();
        (
            start.or_else(|| doors.next()),
            if goals.is_empty() { doors.collect() } else { goals.to_vec() },
        )
    }

    pub(crate) fn doors(&self) -> Vec<Vec<Point>> {
        let (right, bottom) = (self.width() as i64 - 1, self.height() as i64 - 1);
        let mut border: Vec<Point> = (0..=right).map(|x| [x, 0]).collect();
        border.extend((1..=bottom).map(|y| [right, y]));
        // A maze one block thick is a line, not a ring.
        if right > 0 && bottom > 0 {
            border.extend((0..right).rev().map(|x| [x, bottom]));
            border.extend((1..bottom).rev().map(|y| [0, y]));
            let first_wall = border.iter().position(|&block| !self.is_aisle(block));
            border.rotate_left(first_wall.unwrap_or(0));
        }
        let runs = border.split(|&block| !self.is_aisle(block));
        runs.filter(|run| !run.is_empty()).map(<[Point]>::to_vec).collect()
    }
}
