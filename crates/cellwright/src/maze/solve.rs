//! `cellwright maze solve`

use std::path::PathBuf;
use std::time::Instant;

use cellwright_base::internal::counted;
use cellwright_base::{Control, ErrorKind, Output, Resources, Result};
use cellwright_maze::{Backdrop, Breach, Drawing, Filling, Maze, Maze3, Route, Rules};
use cellwright_print::Sheet;
use clap::Args;

use super::input::{Input, Place, Subject, places, show_places};
use super::outputs::{Outputs, Targets};
use super::solid;
use crate::files::{self, Batch};
use crate::interrupt::Interrupt;
use crate::{Shared, Status, terminal, values};

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    method: Method,
    /// Save a shortest path as CSV
    #[arg(long, value_name = "FILE")]
    path: Option<PathBuf>,
    #[command(flatten)]
    outputs: Outputs,
}

#[derive(Args)]
struct Method {
    /// both, or dead-ends to leave wide passages wide
    #[arg(long, default_value = "both")]
    rules: Rules,
    /// Stop filling after this many iterations [default: when nothing changes]
    #[arg(long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    iterations: Option<u64>,
    /// Also fill loops that lie on no simple path from the start to a goal
    #[arg(long, conflicts_with = "iterations")]
    prune_loops: bool,
    /// Leave every block that is on some shortest path, and no other
    #[arg(long, conflicts_with = "iterations")]
    all_shortest: bool,
}

/// All that solving a maze and saving it needs.
struct Job<'a> {
    method: &'a Method,
    targets: &'a Targets,
    path: Option<&'a Output>,
    resources: &'a Resources,
    control: &'a Control,
}

struct Outcome {
    length: Option<u64>,
    aisles: u64,
    seconds: f64,
    /// The blocks that the start can reach, and the walls that are in the way.
    blocked: Option<(u64, Vec<Place>)>,
}

impl Solve {
    pub fn run(self, shared: &Shared) -> Result<Status> {
        let (resources, interrupt) = (&shared.resources()?, Interrupt::install());
        let path = self
            .path
            .as_deref()
            .map(|path| {
                files::side_output(path, "--path", Some(&self.input.file), &self.outputs.output)
            })
            .transpose()?;
        let targets = &self.outputs.prepare(resources)?;
        let (mut subject, name) = self.input.open(resources)?;
        targets.check(&subject)?;
        subject.find_ends(resources).map_err(|error| error.in_file(&name))?;

        interrupt.defer();
        let job = Job {
            method: &self.method,
            targets,
            path: path.as_ref(),
            resources,
            control: &interrupt.work,
        };
        let mut batch = Batch::new(job.control);
        let outcome = match &subject {
            Subject::Flat(maze, backdrop) => job.flat(maze, backdrop.as_ref(), &mut batch),
            Subject::Solid(maze) => job.solid(maze, &mut batch),
        };
        let outcome = outcome.map_err(|error| error.in_file(&name))?;
        batch.commit()?;
        outcome.report(&subject, shared.json)
    }
}

impl Job<'_> {
    /// Rule 2 would keep only one of the shortest paths through a wide passage.
    fn rules(&self) -> Rules {
        if self.method.all_shortest { Rules::DeadEnds } else { self.method.rules }
    }

    fn timed<T>(&self, blocks: u64, work: impl FnOnce() -> Result<T>) -> Result<(T, f64)> {
        let began = Instant::now();
        let done = terminal::with_progress(self.control, blocks, "blocks", work)?;
        Ok((done, began.elapsed().as_secs_f64()))
    }

    /// The answer stands even if there is no memory to explain it.
    fn explained<P>(
        is_solved: bool,
        search: impl FnOnce() -> Result<Option<Breach<P>>>,
    ) -> Result<Option<Breach<P>>> {
        match if is_solved {
            Ok(None)
        } else {
            terminal::with_spinner(None, "looking for a way through", search)
        } {
            Err(error) if error.kind() == ErrorKind::Memory => {
                terminal::say(format!("warning: what is in the way is not shown: {error}"));
                Ok(None)
            }
            outcome => outcome,
        }
    }

    fn flat(
        &self,
        maze: &Maze,
        backdrop: Option<&Backdrop>,
        batch: &mut Batch<'_>,
    ) -> Result<Outcome> {
        let Self { method, resources, control, .. } = *self;
        let ((filled, route), seconds) = self.timed(maze.aisle_count(), || {
            let mut filling = Filling::new(maze, self.rules(), resources)?;
            let mut filled = match method.iterations {
                Some(iterations) => {
                    filling.iterate(iterations, control).map(|_| filling.into_maze())?
                }
                None => filling.finish(control)?,
            };
            control.check()?;
            if method.all_shortest {
                filled = filled.all_shortest(resources, control)?;
            } else if method.prune_loops {
                filled = filled.without_loops(Some(self.rules()), resources, control)?;
            }
            filled.shortest_path(resources, control).map(|route| (filled, route))
        })?;
        let (route, breach) =
            (route.as_ref(), Self::explained(route.is_some(), || maze.breach(resources, control))?);

        // Someone who counts iterations wants to see the filling.
        let shown = breach.as_ref().filter(|_| method.iterations.is_none());
        let drawing = Drawing::new(maze)
            .with_solution(&filled, route)
            .with_breach(shown)
            .with_backdrop(backdrop)
            .with_rules(self.rules());
        let survivors = Some(&filled)
            .filter(|_| route.is_some() && (method.all_shortest || method.prune_loops));
        let sheet = Sheet::new(maze).with_route(route).with_breach(shown).with_highlight(survivors);
        self.targets.draw(drawing, sheet, batch, resources)?;
        self.path
            .iter()
            .try_for_each(|path| batch.add(path, |out, _| Route::write_csv(route, out)))?;
        let blocked = breach.map(|breach| (breach.reach_count(), places(breach.walls())));
        Ok(Outcome {
            length: route.map(Route::length),
            aisles: filled.aisle_count(),
            seconds,
            blocked,
        })
    }

    fn solid(&self, maze: &Maze3, batch: &mut Batch<'_>) -> Result<Outcome> {
        let Self { method, resources, control, .. } = *self;
        let ((filled, path), seconds) = self.timed(maze.aisle_count(), || {
            let mut filled = maze.filled(self.rules(), method.iterations, resources, control)?;
            if method.all_shortest {
                filled = filled.all_shortest(resources, control)?;
            } else if method.prune_loops {
                filled = filled.without_loops(Some(self.rules()), resources, control)?;
            }
            filled.shortest_path(resources, control).map(|path| (filled, path))
        })?;
        let breach = Self::explained(path.is_some(), || maze.breach(resources, control))?;

        let blocks = path.as_deref().unwrap_or_default();
        let bright = [
            blocks,
            maze.start().as_slice(),
            maze.goals(),
            breach.as_ref().map_or(&[], |breach| breach.walls()),
        ]
        .concat();
        let answer = solid::Answer {
            filled: &filled,
            bright,
            shows_survivors: method.all_shortest || method.prune_loops,
        };
        self.targets.draw_solid(&solid::Scene { maze, answer: Some(answer) }, batch, resources)?;
        self.path
            .iter()
            .try_for_each(|path| batch.add(path, |out, _| Maze3::write_path(blocks, out)))?;
        let blocked = breach.map(|breach| (breach.reach_count(), places(breach.walls())));
        Ok(Outcome {
            length: path.map(|path| path.len() as u64 - 1),
            aisles: filled.aisle_count(),
            seconds,
            blocked,
        })
    }
}

impl Outcome {
    fn report(self, subject: &Subject, as_json: bool) -> Result<Status> {
        let (mut json, mut lines) = subject.summary(self.length);
        json.extend([
            ("aisles".into(), self.aisles.into()),
            ("seconds".into(), self.seconds.into()),
        ]);
        if let Some((reach, walls)) = self.blocked {
            lines.push(("reach", format!("{} from the start", counted(reach, "block"))));
            lines.push((
                "to open",
                format!("remove {}: {}", counted(walls.len() as u64, "wall"), show_places(&walls)),
            ));
            json.extend([
                ("reachable".into(), reach.into()),
                ("walls_to_remove".into(), walls.into()),
            ]);
        }
        lines.push(("aisles", format!("{} left of {}", self.aisles, subject.aisle_count())));
        lines.push(("time", format!("{:.3} s", self.seconds)));
        terminal::report(as_json, &json.into(), &lines)?;
        Ok(if self.length.is_some() { Status::Done } else { Status::No })
    }
}
