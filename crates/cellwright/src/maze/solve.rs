//! `cellwright maze solve`

use std::path::PathBuf;
use std::sync::Arc;

use cellwright_base::Result;
use cellwright_base::text::counted;
use cellwright_maze::Rules;
use cellwright_tasks::internal::maze::{Method, Solution, Subject};
use clap::Args;

use super::input::{Input, show_places, summary};
use super::outputs::Outputs;
use crate::files::{self, Batch};
use crate::interrupt::Interrupt;
use crate::{Shared, Status, terminal, values};

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    method: MethodFlags,
    /// Save a shortest path as CSV
    #[arg(long, value_name = "FILE")]
    path: Option<PathBuf>,
    #[command(flatten)]
    outputs: Outputs,
}

#[derive(Args)]
struct MethodFlags {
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
        subject.find_ends().map_err(|error| error.in_file(&name))?;

        interrupt.defer();
        let MethodFlags { rules, iterations, prune_loops, all_shortest } = self.method;
        let method = Method { rules, iterations, prune_loops, all_shortest };
        let (subject, control) = (Arc::new(subject), &interrupt.work);
        let mut batch = Batch::new(control);
        let mut solve = || -> Result<Solution> {
            let mut solution =
                terminal::with_progress(control, subject.aisle_count(), "blocks", || {
                    Solution::find(subject.clone(), method, resources, control)
                })?;
            terminal::noting("warning", |warnings| {
                terminal::with_spinner(None, "looking for a way through", || {
                    solution.explain(resources, control, warnings)
                })
            })?;
            targets.draw(&solution, &mut batch)?;
            path.iter().try_for_each(|path| batch.add(path, |out, _| solution.write_path(out)))?;
            Ok(solution)
        };
        let solution = solve().map_err(|error| error.in_file(&name))?;
        batch.commit()?;
        report(&subject, &solution, shared.json)
    }
}

fn report(subject: &Subject, solution: &Solution, as_json: bool) -> Result<Status> {
    let mut lines = summary(subject, solution.length());
    if let Some((reach, walls)) = solution.blocked() {
        lines.push(("reach", format!("{} from the start", counted(reach, "block"))));
        lines.push((
            "to open",
            format!("remove {}: {}", counted(walls.len() as u64, "wall"), show_places(&walls)),
        ));
    }
    lines.push((
        "aisles",
        format!("{} left of {}", solution.filled.aisle_count(), subject.aisle_count()),
    ));
    lines.push(("time", format!("{:.3} s", solution.seconds)));
    terminal::report(as_json, &solution.json(), &lines)?;
    Ok(if solution.length().is_some() { Status::Done } else { Status::No })
}
