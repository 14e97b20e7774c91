//! `cellwright life run`

use std::path::PathBuf;
use std::time::Instant;

use cellwright_life::{Format, Resources, Result, Universe};
use clap::Args;
use serde_json::json;

use super::start::Start;
use crate::files::{self, Batch};
use crate::interrupt::Interrupt;
use crate::terminal::{self, point};
use crate::{Shared, Status, values};

#[derive(Args)]
pub struct Run {
    /// The generations to run; 0 only converts
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::count, allow_negative_numbers = true)]
    steps: u64,
    /// Save the result as .life3, .csv or .rle3; may be repeated
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    #[command(flatten)]
    start: Start,
}

impl Run {
    pub fn run(self, shared: &Shared) -> Result<Status> {
        let (resources, interrupt) = (shared.resources()?, Interrupt::install());
        let prepare = |path: &PathBuf| Ok((Format::from_path(path)?, files::output(path)?));
        let outputs: Vec<_> = self.output.iter().map(prepare).collect::<Result<_>>()?;
        let (mut universe, seed) = self.start.load(shared.seed, &resources)?;
        for (format, output) in &outputs {
            format.check(&universe).map_err(|error| error.in_file(output.path()))?;
        }

        interrupt.defer();
        let control = &interrupt.work;
        let (outcome, seconds) =
            terminal::with_progress(control, self.steps, "generations", || {
                let began = Instant::now();
                (universe.run(self.steps, control), began.elapsed().as_secs_f64())
            });
        outcome.map_err(|error| match seed.filter(|_| shared.seed.is_none()) {
            Some(seed) => error.within(format!("with --seed {seed}")),
            None => error,
        })?;

        let mut batch = Batch::new(&interrupt.writing);
        for (format, output) in &outputs {
            batch.add(output, |out, warnings| universe.write(*format, out, warnings))?;
        }
        batch.commit()?;

        let interrupted = control.is_cancelled();
        if interrupted {
            let saved = if outputs.is_empty() { "" } else { ", which the outputs now hold" };
            terminal::say(format!("interrupted at generation {}{saved}", universe.generation()));
        }
        report(shared.json, &universe, &resources, seed, seconds, interrupted)?;
        Ok(if interrupted { Status::Interrupted } else { Status::Done })
    }
}

fn report(
    as_json: bool,
    universe: &Universe,
    resources: &Resources,
    seed: Option<u64>,
    seconds: f64,
    interrupted: bool,
) -> Result<()> {
    let (population, bounds) = (universe.population(), universe.bounds());
    let json = json!({
        "rule": universe.rule().to_string(),
        "size": universe.space().size(),
        "boundary": universe.space().boundary().to_string(),
        "generation": universe.generation(),
        "population": population,
        "bounds": bounds.map(|bounds| json!({"min": bounds.min, "max": bounds.max})),
        "seed": seed,
        "backend": resources.backend().name(),
        "threads": resources.threads(),
        "seconds": seconds,
        "interrupted": interrupted,
    });
    let mut lines = vec![
        ("rule", universe.rule().to_string()),
        ("universe", universe.space().to_string()),
        ("generation", universe.generation().to_string()),
        ("population", population.to_string()),
    ];
    lines.extend(bounds.map(|it| ("bounds", format!("{} to {}", point(&it.min), point(&it.max)))));
    lines.extend(seed.map(|seed| ("seed", seed.to_string())));
    lines.push(("time", format!("{seconds:.3} s on {}", resources.backend())));
    terminal::report(as_json, &json, &lines)
}
