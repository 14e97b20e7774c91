//! `cellwright maze solve`

use std::path::PathBuf;
use std::time::Instant;

use cellwright_maze::{Control, Drawing, Filling, Maze, Resources, Result, Route, Rules};
use clap::Args;
use serde_json::json;

use super::{Files, Opened};
use crate::files::{self, Batch};
use crate::interrupt::Interrupt;
use crate::terminal::{self, point};
use crate::{Shared, Status, values};

/// More goals than this are counted rather than listed.
const GOALS_SHOWN: usize = 6;

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    files: Files,
    /// both, or dead-ends to leave wide passages wide
    #[arg(long, default_value = "both")]
    rules: Rules,
    /// Stop filling after this many iterations [default: when nothing changes]
    #[arg(long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    iterations: Option<u64>,
    /// Save a shortest path as CSV
    #[arg(long, value_name = "FILE")]
    path: Option<PathBuf>,
}

impl Solve {
    pub fn run(self, shared: &Shared) -> Result<Status> {
        let (resources, interrupt) = (shared.resources()?, Interrupt::install());
        let path_output = self
            .path
            .as_deref()
            .map(|path| {
                files::side_output(path, "--path", Some(&self.files.file), &self.files.output)
            })
            .transpose()?;
        let mut opened = self.files.open(&resources)?;
        opened.maze.find_ends().map_err(|error| error.in_file(&opened.name))?;

        interrupt.defer();
        let (maze, control) = (&opened.maze, &interrupt.work);
        let began = Instant::now();
        let solved = terminal::with_progress(control, maze.aisle_count(), "blocks", || {
            solve(maze, self.rules, self.iterations, &resources, control)
        });
        let seconds = began.elapsed().as_secs_f64();
        let (filled, route) = solved.map_err(|error| error.in_file(&opened.name))?;

        let mut batch = Batch::new(control);
        opened.draw(
            Drawing::new(maze).with_solution(&filled, route.as_ref()),
            &mut batch,
            &resources,
        )?;
        if let Some(output) = &path_output {
            batch.add(output, |out, _| Route::write_csv(route.as_ref(), out))?;
        }
        batch.commit()?;
        report(shared.json, &opened, &filled, route.as_ref(), seconds)?;
        Ok(if route.is_some() { Status::Done } else { Status::No })
    }
}

fn solve(
    maze: &Maze,
    rules: Rules,
    iterations: Option<u64>,
    resources: &Resources,
    control: &Control,
) -> Result<(Maze, Option<Route>)> {
    let mut filling = Filling::new(maze, rules, resources)?;
    let filled = match iterations {
        Some(iterations) => filling.iterate(iterations, control).map(|_| filling.into_maze())?,
        None => filling.finish(control)?,
    };
    control.check()?;
    let route = filled.shortest_path(resources, control)?;
    Ok((filled, route))
}

fn report(
    as_json: bool,
    opened: &Opened,
    filled: &Maze,
    route: Option<&Route>,
    seconds: f64,
) -> Result<()> {
    let (maze, aisles) = (&opened.maze, filled.aisle_count());
    let json = json!({
        "width": maze.width(),
        "height": maze.height(),
        "start": maze.start(),
        "goals": maze.goals(),
        "solvable": route.is_some(),
        "length": route.map(Route::length),
        "aisles": aisles,
        "seconds": seconds,
    });
    let mut goals: Vec<String> =
        maze.goals().iter().take(GOALS_SHOWN).map(|at| point(at)).collect();
    if maze.goals().len() > GOALS_SHOWN {
        goals.push(format!("and {} more", maze.goals().len() - GOALS_SHOWN));
    }
    let answer = match route {
        Some(route) => ("length", route.length().to_string()),
        None => ("answer", "no solution: no path joins the start to a goal".into()),
    };
    let lines = [
        opened.size(),
        ("start", maze.start().map(|at| point(&at)).unwrap_or_default()),
        (if goals.len() == 1 { "goal" } else { "goals" }, goals.join(" ")),
        answer,
        ("aisles", format!("{aisles} left of {}", maze.aisle_count())),
        ("time", format!("{seconds:.3} s")),
    ];
    terminal::report(as_json, &json, &lines)
}
