//! A way through a maze.

use std::io::{BufWriter, Write};

use cellwright_base::{Control, Error, Resources, Result};

use crate::{Maze, Point};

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

impl Maze {
    /// A shortest path from the start to the nearest goal, if there is one.
    ///
    /// It is far quicker on a maze that has been filled, and just as short.
    pub fn shortest_path(&self, resources: &Resources, control: &Control) -> Result<Option<Route>> {
        let Some((start, network)) = self.start.zip(self.network()) else { return Ok(None) };
        Ok(network.shortest_steps(resources, control)?.map(|steps| Route { start, steps }))
    }
}
