//! Solving a maze, and what comes of it.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use cellwright_base::{Control, Diagnostic, ErrorKind, Resources, Result, message};
use cellwright_maze::{Breach, Cubic, Drawing, Filling, Maze, Maze3, Route, Rules};
use cellwright_print::Sheet;
use serde_json::Value;

use super::subject::places;
use super::{Canvas, Place, Subject, solid};

#[derive(Clone, Copy, Default)]
pub struct Method {
    pub rules: Rules,
    pub iterations: Option<u64>,
    pub prune_loops: bool,
    pub all_shortest: bool,
}

impl Method {
    /// Rule 2 would keep only one of the shortest paths through a wide passage.
    fn rules(self) -> Rules {
        if self.all_shortest { Rules::DeadEnds } else { self.rules }
    }

    fn shows_survivors(self) -> bool {
        self.all_shortest || self.prune_loops
    }

    fn flat(self, maze: &Maze, resources: &Resources, control: &Control) -> Result<Maze> {
        let mut filling = Filling::new(maze, self.rules(), resources)?;
        let filled = match self.iterations {
            Some(iterations) => {
                filling.iterate(iterations, control).map(|_| filling.into_maze())?
            }
            None => filling.finish(control)?,
        };
        control.check()?;
        if self.all_shortest {
            filled.all_shortest(resources, control)
        } else if self.prune_loops {
            filled.without_loops(Some(self.rules()), resources, control)
        } else {
            Ok(filled)
        }
    }

    fn solid(self, maze: &Maze3, resources: &Resources, control: &Control) -> Result<Maze3> {
        let filled = maze.filled(self.rules(), self.iterations, resources, control)?;
        if self.all_shortest {
            filled.all_shortest(resources, control)
        } else if self.prune_loops {
            filled.without_loops(Some(self.rules()), resources, control)
        } else {
            Ok(filled)
        }
    }
}

/// Only the path and the breach for the maze's number of dimensions are used.
pub struct Solution {
    maze: Arc<Subject>,
    pub filled: Arc<Subject>,
    pub seconds: f64,
    method: Method,
    route: Option<Route>,
    breach: Option<Breach>,
    solid_path: Option<Route<Cubic>>,
    solid_breach: Option<Breach<Cubic>>,
}

impl Solution {
    /// Counts filled blocks in `control`.
    pub fn find(
        maze: Arc<Subject>,
        method: Method,
        resources: &Resources,
        control: &Control,
    ) -> Result<Self> {
        let began = Instant::now();
        let (route, solid_path, filled) = match &*maze {
            Subject::Flat(maze, _) => {
                let filled = method.flat(maze, resources, control)?;
                (filled.shortest_path(resources, control)?, None, Subject::Flat(filled, None))
            }
            Subject::Solid(maze) => {
                let filled = method.solid(maze, resources, control)?;
                (None, filled.shortest_path(resources, control)?, Subject::Solid(filled))
            }
        };
        let (filled, seconds) = (Arc::new(filled), began.elapsed().as_secs_f64());
        Ok(Self {
            maze,
            filled,
            seconds,
            method,
            route,
            breach: None,
            solid_path,
            solid_breach: None,
        })
    }

    /// If there is no path, finds what is in the way. The answer stands even without memory for that.
    pub fn explain(
        &mut self,
        resources: &Resources,
        control: &Control,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        let outcome = match &*self.maze {
            _ if self.length().is_some() => Ok(()),
            Subject::Flat(maze, _) => {
                maze.breach(resources, control).map(|found| self.breach = found)
            }
            Subject::Solid(maze) => {
                maze.breach(resources, control).map(|found| self.solid_breach = found)
            }
        };
        match outcome {
            Err(error) if error.kind() == ErrorKind::Memory => {
                let problem =
                    message!("what is in the way is not shown: ", error.problem().clone());
                warnings.push(Diagnostic::loss(problem).with_remedy(error.remedy().clone()));
                Ok(())
            }
            outcome => outcome,
        }
    }

    pub fn length(&self) -> Option<u64> {
        let solid = self.solid_path.as_ref().map(Route::length);
        self.route.as_ref().map(Route::length).or(solid)
    }

    /// The coordinates of the path's blocks, one after another.
    pub fn coordinates(&self) -> impl Iterator<Item = i64> + '_ {
        let solid = self.solid_path.iter().flat_map(Route::points).flatten();
        self.route.iter().flat_map(Route::points).flatten().chain(solid)
    }

    /// The blocks that the start can reach, and the walls that are in the way.
    pub fn blocked(&self) -> Option<(u64, Vec<Place>)> {
        let flat = self.breach.as_ref().map(|it| (it.reach_count(), places(it.walls())));
        flat.or(self.solid_breach.as_ref().map(|it| (it.reach_count(), places(it.walls()))))
    }

    pub fn json(&self) -> Value {
        let mut json = self.maze.summary_json(self.length());
        (json["aisles"], json["seconds"]) = (self.filled.aisle_count().into(), self.seconds.into());
        if let Some((reach, walls)) = self.blocked() {
            (json["reachable"], json["walls_to_remove"]) = (reach.into(), walls.into());
        }
        json
    }

    pub fn write_path(&self, out: &mut dyn Write) -> Result<()> {
        match *self.maze {
            Subject::Flat(..) => Route::write_csv(self.route.as_ref(), out),
            Subject::Solid(_) => Route::write_csv(self.solid_path.as_ref(), out),
        }
    }

    /// Writes it in the format that `name` asks for.
    pub fn write(
        &self,
        canvas: &Canvas,
        name: &Path,
        out: &mut dyn Write,
        control: &Control,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        let (route, shows_survivors) = (self.route.as_ref(), self.method.shows_survivors());
        match (&*self.maze, &*self.filled) {
            (Subject::Flat(maze, backdrop), Subject::Flat(filled, _)) => {
                // Someone who counts iterations wants to see the filling.
                let breach = self.breach.as_ref().filter(|_| self.method.iterations.is_none());
                let drawing = Drawing::new(maze)
                    .with_solution(filled, route)
                    .with_breach(breach)
                    .with_backdrop(backdrop.as_ref())
                    .with_rules(self.method.rules());
                let survivors = Some(filled).filter(|_| route.is_some() && shows_survivors);
                let sheet = Sheet::new(maze)
                    .with_route(route)
                    .with_breach(breach)
                    .with_highlight(survivors);
                canvas.write_flat(drawing, sheet, name, out, warnings)
            }
            (Subject::Solid(maze), Subject::Solid(filled)) => {
                let bright = [
                    &self.solid_path.iter().flat_map(Route::points).collect::<Vec<_>>()[..],
                    maze.start().as_slice(),
                    maze.goals(),
                    self.solid_breach.as_ref().map_or(&[], |breach| breach.walls()),
                ]
                .concat();
                let answer = Some(solid::Answer { filled, bright, shows_survivors });
                canvas.write_solid(&solid::Scene { maze, answer }, name, out, control, warnings)
            }
            _ => unreachable!("filling keeps a maze's dimensions"),
        }
    }
}
