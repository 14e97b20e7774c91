//! `cellwright life census`

use std::ops::Range;
use std::path::PathBuf;
use std::time::Instant;

use cellwright_base::random::seed_from_clock;
use cellwright_base::text::{counted, grouped};
use cellwright_life::{Census, Error, Kind, Resources, Result, Rule, Size, Soups, Symmetry, Tally};
use cellwright_render::Report;
use cellwright_tasks::internal::checkpoint::{is_unfinished, resume_census};
use cellwright_tasks::internal::life::{census_json, soups};
use clap::Args;
use serde_json::Value;

use super::reports::{ReportFlags, Reports};
use crate::interrupt::Interrupt;
use crate::{Shared, Status, files, terminal, values};

#[derive(Args)]
#[command(after_help = symmetries())]
pub struct CensusCommand {
    /// Such as 4555, 3D4..7/6..8 or B5/S45
    #[arg(long, required_unless_present = "merge")]
    rule: Option<String>,
    /// How many soups to run
    #[arg(long, value_name = "N", value_parser = values::count, allow_negative_numbers = true, required_unless_present = "merge")]
    soups: Option<u64>,
    /// The number of the first soup, to make shards [default: 0]
    #[arg(long, value_name = "K", value_parser = values::count, allow_negative_numbers = true)]
    first: Option<u64>,
    /// The box that each soup fills, as N or XxYxZ [default: 10]
    #[arg(long, value_name = "SIZE", value_parser = values::size, allow_hyphen_values = true)]
    region: Option<Size>,
    /// The chance that a cell is live [default: 0.25]
    #[arg(long, value_name = "P", value_parser = values::density, allow_negative_numbers = true)]
    density: Option<f64>,
    /// One of those listed below; mixed finds the most spaceships [default: none]
    #[arg(long, value_name = "NAME")]
    symmetry: Option<Symmetry>,
    /// Count a soup as unsettled after this many generations [default: 1000]
    #[arg(long, value_name = "N", value_parser = values::positive, allow_negative_numbers = true)]
    max_generations: Option<u64>,
    /// Add up shards, from the .json files that they wrote
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["rule", "soups", "first", "region", "density", "symmetry", "max_generations"])]
    merge: Vec<PathBuf>,
    /// How many still lifes and oscillators the table shows; it shows every spaceship
    #[arg(long, value_name = "N", default_value = "15", value_parser = values::count, allow_negative_numbers = true)]
    top: u64,
    #[command(flatten)]
    reports: ReportFlags,
}

fn symmetries() -> String {
    let lines = Symmetry::all().map(|symmetry| format!("  {symmetry:<17}{}\n", symmetry.summary()));
    format!(
        "Symmetries (an odd side puts a mirror through cells, an even one between them):\n{}",
        lines.collect::<String>()
    )
}

impl CensusCommand {
    pub fn run(self, shared: &Shared) -> Result<Status> {
        let (resources, interrupt) = (shared.resources()?, Interrupt::install());
        let plan = self.rule.as_deref().map(|rule| self.plan(rule, shared.seed)).transpose()?;
        let mut reports = self.reports.prepare(None)?;
        let (census, is_complete, pace) = match plan {
            Some((soups, numbers)) => {
                search(soups, numbers, shared.seed.is_some(), &mut reports, &resources, &interrupt)?
            }
            None => match reports.earlier(&resources)?.filter(|earlier| earlier.is_unfinished) {
                Some(earlier) => return Err(earlier.clash("merging would replace it")),
                None => (merge(&self.merge, shared.seed, &resources)?, true, None),
            },
        };
        interrupt.defer();
        let (json, advice) = (census_json(&census, is_complete), reports.advice());
        if !reports.finish(&json, Report::of_census(&census), &resources, &interrupt.writing)? {
            return Ok(Status::Interrupted);
        } else if !is_complete {
            terminal::say(format!("interrupted after {} soups{advice}", grouped(census.soups())));
        }
        report(shared.json, &json, &census, self.top, pace)?;
        Ok(if is_complete { Status::Done } else { Status::Interrupted })
    }

    fn plan(&self, rule: &str, seed: Option<u64>) -> Result<(Soups, Range<u64>)> {
        terminal::noting("warning", |warnings| {
            let (rule, seed) = (Rule::parse(rule, warnings)?, seed.unwrap_or_else(seed_from_clock));
            let mut soups = soups(rule, seed, self.region, self.density, self.symmetry, warnings);
            soups.max_generations = self.max_generations.unwrap_or(soups.max_generations);
            let first = self.first.unwrap_or(0);
            Ok((soups, first..first.saturating_add(self.soups.unwrap_or(0))))
        })
    }
}

/// Returns the census, whether it is complete, and the soups that it ran a second.
fn search(
    soups: Soups,
    numbers: Range<u64>,
    is_seed_given: bool,
    reports: &mut Reports,
    resources: &Resources,
    interrupt: &Interrupt,
) -> Result<(Census, bool, Option<f64>)> {
    let mut census = Census::new(soups)?;
    if let Some(earlier) = reports.earlier(resources)? {
        match resume_census(&earlier.bytes, soups, &numbers, is_seed_given, resources) {
            Ok(so_far) if earlier.is_unfinished || is_seed_given => {
                terminal::say(format!(
                    "resuming from {}, which has {} soups",
                    earlier.name,
                    grouped(so_far.soups())
                ));
                census = so_far;
            }
            Err(problem) if earlier.is_unfinished => return Err(earlier.clash(problem)),
            _ if Census::read(&earlier.bytes, "", resources).is_ok() => terminal::say(format!(
                "warning: the census in {} will be replaced; to extend one, give its flags, its --seed and more --soups",
                earlier.name
            )),
            _ => {}
        }
    }
    interrupt.defer();
    let (control, total, began) = (&interrupt.work, numbers.end - numbers.start, Instant::now());
    terminal::with_progress(control, total - census.soups(), "soups", || {
        census
            .run(numbers, resources, control, |so_far| reports.keep(|| census_json(so_far, false)))
    })?;
    let (is_complete, pace) =
        (census.soups() == total, control.done() as f64 / began.elapsed().as_secs_f64());
    Ok((census, is_complete, (control.done() > 0).then_some(pace)))
}

fn merge(paths: &[PathBuf], seed: Option<u64>, resources: &Resources) -> Result<Census> {
    let mut all: Option<Census> = None;
    for path in paths {
        let (bytes, name) = files::read(path, resources)?;
        let shard = Census::read(&bytes, &name, resources)?;
        if let Some(seed) = seed.filter(|&seed| seed != shard.source().seed) {
            let problem = format!("its --seed is {}, not {seed}", shard.source().seed);
            return Err(Error::input(problem, "leave out --seed").in_file(name));
        } else if is_unfinished(&bytes) {
            terminal::say(format!(
                "warning: {name} is unfinished, and has only {} soups",
                grouped(shard.soups())
            ));
        }
        match &mut all {
            Some(all) => all.merge(&shard).map_err(|error| error.in_file(&name))?,
            None => all = Some(shard),
        }
    }
    all.ok_or_else(|| Error::input("there is nothing to merge", "give --merge some files"))
}

fn report(as_json: bool, json: &Value, census: &Census, top: u64, pace: Option<f64>) -> Result<()> {
    let (ships, others): (Vec<&Tally>, Vec<&Tally>) =
        census.objects().into_iter().partition(|tally| tally.object.kind() == Kind::Spaceship);
    let mut lines = vec![
        ("rule", census.source().rule.to_string()),
        ("seed", census.source().seed.to_string()),
        ("soups", grouped(census.soups())),
        ("died", grouped(census.died())),
        ("unsettled", grouped(census.unsettled())),
        (
            "objects",
            format!(
                "{} different, with {} among them",
                grouped((ships.len() + others.len()) as u64),
                counted(ships.len() as u64, "spaceship")
            ),
        ),
    ];
    if 2 * census.unsettled() > census.soups() {
        lines.push((
            "note",
            "most soups grow or never settle under this rule, and those are not counted".into(),
        ));
    }
    lines.extend(pace.map(|pace| ("speed", format!("{} soups a second", grouped(pace as u64)))));
    let row = |Tally { object, count, first_soup, .. }: &Tally| {
        [
            grouped(*count),
            object.summary(),
            object.population().to_string(),
            first_soup.to_string(),
            object.code().into(),
        ]
    };
    let shown = others.iter().take(usize::try_from(top).unwrap_or(usize::MAX)).chain(&ships);
    let mut table = terminal::table(
        ["count", "object", "cells", "first soup", "code"],
        shown.map(|tally| row(tally)),
    );
    if let Some(Tally { object, first_soup, .. }) = ships.last() {
        let flags = cellwright_render::soup_flags(census.source());
        table += &format!(
            "\nTo watch the last:  cellwright life run --pattern {} --steps 40 -o ship.gif\n\
             And its soup:       cellwright life run {flags} --soup {first_soup} --steps 60 -o soup.gif\n",
            object.name()
        );
    }
    terminal::report_with(as_json, json, &lines, &table)
}
