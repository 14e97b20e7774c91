//! The shortest path, by a breadth-first search that keeps two bits a block.

use std::io::{BufWriter, Write};

use cellwright_base::internal::Budget;
use cellwright_base::{Control, Error, Resources, Result};

use crate::{Maze, Point};

const WHAT: &str = "the search for a path";

/// North, east, south and west, as in `Grid::moves`.
const STEPS: [Point; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];

/// A way from the start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    start: Point,
    steps: Vec<u8>,
}

impl Route {
    /// The number of steps, which is one less than the number of blocks.
    pub fn length(&self) -> u64 {
        self.steps.len() as u64
    }

    /// The blocks from the start to the goal.
    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        let rest = self.steps.iter().scan(self.start, |at, &step| {
            let [dx, dy] = STEPS[usize::from(step)];
            *at = [at[0] + dx, at[1] + dy];
            Some(*at)
        });
        [self.start].into_iter().chain(rest)
    }

    /// Writes a route's blocks as CSV under the header `x,y`. No route gives the header alone.
    pub fn write_csv(route: Option<&Self>, out: &mut dyn Write) -> Result<()> {
        let mut out = BufWriter::new(out);
        let mut points = route.into_iter().flat_map(Self::points);
        writeln!(out, "x,y")
            .and_then(|()| points.try_for_each(|[x, y]| writeln!(out, "{x},{y}")))
            .and_then(|()| out.flush())
            .map_err(|cause| Error::io("write", &cause))
    }
}

/// For each position: 0 if it is unreached, or else 1 + its distance modulo 3. Neighbours'
/// distances differ by at most one, so that is enough to tell which way is nearer.
struct Distances(Vec<u64>);

impl Distances {
    #[inline]
    fn get(&self, position: usize) -> u64 {
        self.0[position / 32] >> (position % 32 * 2) & 3
    }

    #[inline]
    fn reach(&mut self, position: usize, distance: usize) {
        self.0[position / 32] |= Self::code(distance) << (position % 32 * 2);
    }

    #[inline]
    fn code(distance: usize) -> u64 {
        1 + (distance % 3) as u64
    }
}

impl Maze {
    /// A shortest path from the start to the nearest goal, if there is one.
    ///
    /// It is far quicker on a maze that has been filled, and just as short.
    pub fn shortest_path(&self, resources: &Resources, control: &Control) -> Result<Option<Route>> {
        let Some(start) = self.start else { return Ok(None) };
        let (grid, moves) = (&self.aisles, self.aisles.moves());
        let mut budget = Budget::new(resources);
        budget.take(grid.bytes(), WHAT)?;
        let mut distances = Distances(budget.zeroed(2 * grid.words.len() as u64, WHAT)?);

        // Searching from the goals lets the path be read off forwards.
        let mut frontier: Vec<usize> = self.goals.iter().map(|&goal| grid.position(goal)).collect();
        frontier.iter().for_each(|&goal| distances.reach(goal, 0));
        let (mut at, mut next, mut length) = (grid.position(start), Vec::new(), 0);
        while distances.get(at) == 0 {
            if frontier.is_empty() {
                return Ok(None);
            }
            control.check()?;
            length += 1;
            for block in frontier.drain(..) {
                for beside in moves.map(|step| block.wrapping_add(step)) {
                    if grid.bit(beside) && distances.get(beside) == 0 {
                        distances.reach(beside, length);
                        budget.push(&mut next, beside, WHAT)?;
                    }
                }
            }
            std::mem::swap(&mut frontier, &mut next);
        }

        let mut steps: Vec<u8> = budget.zeroed(length as u64, WHAT)?;
        for (step, left) in steps.iter_mut().zip((0..length).rev()) {
            let is_nearer =
                |&way: &usize| distances.get(at.wrapping_add(way)) == Distances::code(left);
            // If none of the first three ways is nearer, the fourth is.
            let way = moves[..3].iter().position(is_nearer).unwrap_or(3);
            (*step, at) = (way as u8, at.wrapping_add(moves[way]));
        }
        Ok(Some(Route { start, steps }))
    }
}
