//! `cellwright life run`

use std::path::PathBuf;
use std::time::Instant;

use cellwright_base::Output;
use cellwright_life::{Ages, Control, Resources, Result, Universe};
use cellwright_render::{Framing, Look, Renderer};
use clap::Args;
use serde_json::json;

use super::filming::Filming;
use super::start::Start;
use super::stats::StatsFile;
use super::targets::{Still, Targets};
use super::view::{View, warn_if_unseen};
use crate::backend::Runner;
use crate::files::{self, Batch};
use crate::interrupt::Interrupt;
use crate::terminal::{self, point};
use crate::{Shared, Status, values};

#[derive(Args)]
pub struct Run {
    /// The generations to run; 0 only converts [default: 1, or what suits a named rule's own start]
    #[arg(long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    steps: Option<u64>,
    /// Save cells (.life3 .csv .rle3 .vox .npy), a picture (.png), an animation (.gif .apng
    /// frame%04d.png) or a model (.glb .obj .stl); may be repeated
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// Save each generation's population, births, deaths and bounds as CSV
    #[arg(long, value_name = "FILE")]
    stats: Option<PathBuf>,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    view: View,
}

/// All that looks at generations as they pass.
struct Watchers {
    stats: Option<StatsFile>,
    ages: Option<Ages>,
    filming: Option<Filming>,
}

/// How a run went.
struct Outcome {
    seed: Option<u64>,
    backend: &'static str,
    seconds: f64,
    frames: Option<u64>,
    interrupted: bool,
}

impl Run {
    pub fn run(mut self, shared: &Shared) -> Result<Status> {
        let (resources, interrupt) = (shared.resources_beside_gpu()?, Interrupt::install());
        let targets = Targets::new(&self.output)?;
        let stats = self
            .stats
            .as_deref()
            .map(|path| {
                files::side_output(path, "--stats", self.start.file.as_deref(), &self.output)
            })
            .transpose()?;
        let showcase = self.start.showcase();
        let steps = self.steps.or(showcase.map(|named| named.steps())).unwrap_or(1);
        self.view.defaults = showcase.map(Look::suiting).unwrap_or_default();
        let (mut universe, seed) = self.start.load(shared.seed, &resources)?;
        self.check(&targets, &universe, &resources)?;
        let mut runner = Runner::new(shared.backend, &universe)?;

        interrupt.defer();
        let (control, mut batch) = (&interrupt.work, Batch::new(&interrupt.writing));
        let needs_ages = self.view.needs_ages() && targets.need_a_look();
        let film = |films| Filming::new(films, &self.view, &universe, steps, &resources, control);
        let mut watchers = Watchers {
            stats: stats.map(StatsFile::new).transpose()?,
            ages: needs_ages.then(|| Ages::new(&universe)).transpose()?,
            filming: Some(targets.films).filter(|films| !films.is_empty()).map(film).transpose()?,
        };
        let stepped = terminal::with_progress(control, steps, "generations", || {
            watchers.follow(&mut runner, &mut universe, steps, control, &mut batch)
        });
        let seconds = stepped.map_err(|error| match seed.filter(|_| shared.seed.is_none()) {
            Some(seed) => error.within(format!("with --seed {seed}")),
            None => error,
        })?;

        let frames =
            watchers.filming.map(|filming| filming.finish(&universe, &mut batch)).transpose()?;
        watchers.stats.map(|stats| batch.adopt(stats.draft)).transpose()?;
        self.write_stills(
            &targets.stills,
            &universe,
            watchers.ages.as_ref(),
            &resources,
            &mut batch,
        )?;
        batch.commit()?;

        let interrupted = control.is_cancelled();
        if interrupted {
            let saved = if self.output.is_empty() { "" } else { ", which the outputs now hold" };
            terminal::say(format!("interrupted at generation {}{saved}", universe.generation()));
        }
        let backend = runner.name(resources.backend());
        report(
            shared.json,
            &universe,
            &resources,
            Outcome { seed, backend, seconds, frames, interrupted },
        )?;
        Ok(if interrupted { Status::Interrupted } else { Status::Done })
    }

    /// Finds before the run what would stop an output after it.
    fn check(&self, targets: &Targets, universe: &Universe, resources: &Resources) -> Result<()> {
        for (kind, output) in &targets.stills {
            if let Still::Data(format) = kind {
                format.check(universe).map_err(|error| error.in_file(output.path()))?;
            }
        }
        if targets.need_a_look() {
            let has_picture = targets.stills.iter().any(|(kind, _)| *kind == Still::Picture);
            let films = targets.films.iter().map(|film| self.view.size_of(film));
            let sizes: Vec<_> = films.chain(has_picture.then(|| self.view.still_size())).collect();
            Renderer::check(&self.view.moving_look(), universe, &sizes, resources)?;
        }
        if self.view.orbit.is_some() && targets.films.is_empty() {
            terminal::say("warning: --orbit does nothing without a .gif, .apng or numbered .png");
        }
        Ok(())
    }

    fn write_stills(
        &self,
        stills: &[(Still, Output)],
        universe: &Universe,
        ages: Option<&Ages>,
        resources: &Resources,
        batch: &mut Batch<'_>,
    ) -> Result<()> {
        let renderer = |look: Look| Renderer::new(&look, &Framing::new(universe), resources);
        let (control, size) = (batch.control(), self.view.still_size());
        stills.iter().try_for_each(|(kind, output)| match *kind {
            Still::Data(format) => {
                batch.add(output, |out, warnings| universe.write(format, out, warnings))
            }
            Still::Model(format) => batch.add(output, |out, warnings| {
                renderer(self.view.solid_look())?.write_model(universe, ages, format, out, warnings)
            }),
            Still::Picture => {
                let mut renderer = renderer(self.view.look())?;
                let draw = || renderer.picture(universe, ages, size, 0.0, control);
                let picture = terminal::with_progress(control, size[1].into(), "rows", draw)?;
                warn_if_unseen(&renderer, size, picture.shows_cells(), universe);
                batch.add(output, |out, _| picture.write_png(out))
            }
        })
    }
}

impl Watchers {
    /// Runs the universe, pausing where any of them must look. Returns the seconds spent stepping.
    fn follow(
        &mut self,
        runner: &mut Runner,
        universe: &mut Universe,
        steps: u64,
        control: &Control,
        batch: &mut Batch<'_>,
    ) -> Result<f64> {
        let every = self.filming.as_ref().map_or(u64::MAX, |filming| filming.every);
        let stride = if self.stats.is_some() || self.ages.is_some() { 1 } else { every };
        let (first, mut done, mut seconds) = (universe.generation(), 0, 0.0);
        loop {
            self.stats.as_mut().map(|stats| stats.record(universe)).transpose()?;
            if let Some(filming) = self.filming.as_mut().filter(|_| done % every == 0) {
                filming.draw(universe, self.ages.as_ref(), control, batch)?;
            }
            let began = Instant::now();
            runner.run(universe, stride.min(steps - done), control)?;
            seconds += began.elapsed().as_secs_f64();
            if universe.generation() - first == done {
                return Ok(seconds);
            }
            done = universe.generation() - first;
            self.ages.as_mut().map(|ages| ages.update(universe)).transpose()?;
        }
    }
}

fn report(
    as_json: bool,
    universe: &Universe,
    resources: &Resources,
    outcome: Outcome,
) -> Result<()> {
    let Outcome { seed, backend, seconds, frames, interrupted } = outcome;
    let (population, bounds) = (universe.population(), universe.bounds());
    let json = json!({
        "rule": universe.rule().to_string(),
        "size": universe.space().size(),
        "boundary": universe.space().boundary().to_string(),
        "generation": universe.generation(),
        "population": population,
        "bounds": bounds.map(|bounds| json!({"min": bounds.min, "max": bounds.max})),
        "seed": seed,
        "backend": backend,
        "threads": resources.threads(),
        "seconds": seconds,
        "frames": frames,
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
    lines.extend(frames.map(|frames| ("frames", frames.to_string())));
    lines.push(("time", format!("{seconds:.3} s on {backend}")));
    terminal::report(as_json, &json, &lines)
}
