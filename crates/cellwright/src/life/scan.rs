//! `cellwright life scan`

use std::collections::HashSet;
use std::path::PathBuf;

use cellwright_base::text::grouped;
use cellwright_life::{
    Behaviour, Resources, Result, Rule, Scan, Survey, read_rules, rule_family, sample_rules,
};
use cellwright_render::Report;
use cellwright_tasks::internal::checkpoint::{resume_scan, scan_json};
use clap::{ArgGroup, Args};
use serde_json::Value;

use super::reports::{Earlier, ReportFlags};
use crate::interrupt::Interrupt;
use crate::{Shared, Status, files, terminal, values};

/// A longer table has only the rules that gave spaceships.
const MOST_ROWS: usize = 60;

#[derive(Args)]
#[command(group(ArgGroup::new("list").args(["rules", "family"]).required(true)))]
pub struct ScanCommand {
    /// A file with one rule a line, or - for standard input
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// All four laws within ranges, as 4..5,5..7,5,5..6, or all rules between two, as 3D4/5:3D4..7/5,6
    #[arg(long, value_name = "RANGES")]
    family: Option<String>,
    /// Take only this many of the rules, picked by the seed
    #[arg(long, value_name = "N", value_parser = values::positive, allow_negative_numbers = true)]
    sample: Option<u64>,
    /// How many soups to run under each rule that does not grow
    #[arg(long, value_name = "N", value_parser = values::positive, allow_negative_numbers = true)]
    soups: u64,
    #[command(flatten)]
    reports: ReportFlags,
}

impl ScanCommand {
    pub fn run(self, shared: &Shared) -> Result<Status> {
        let (resources, interrupt) = (shared.resources()?, Interrupt::install());
        let (rules, sample) = (self.listed(&resources)?, self.sample);
        let plan = |seed: u64| {
            Scan::new(
                sample.map_or(rules.clone(), |count| sample_rules(rules.clone(), count, seed)),
                self.soups,
                seed,
            )
        };
        let mut reports = self.reports.prepare(self.rules.as_deref())?;
        let mut scan = match reports.earlier(&resources)?.filter(|earlier| earlier.is_unfinished) {
            Some(earlier) => {
                resume(&earlier, |seed| plan(shared.seed.unwrap_or(seed)), &resources)?
            }
            None => plan(shared.seed()),
        };

        interrupt.defer();
        let (control, left) = (&interrupt.work, scan.rules().len() - scan.surveys().len());
        terminal::with_progress(control, left as u64, "rules", || {
            scan.run(&resources, control, |so_far| reports.keep(|| scan_json(so_far)))
        })?;
        let (json, advice) = (scan_json(&scan), reports.advice());
        if !reports.finish(&json, Report::of_scan(&scan), &resources, &interrupt.writing)? {
            return Ok(Status::Interrupted);
        } else if !scan.is_complete() {
            terminal::say(format!(
                "interrupted after {} of {} rules{advice}",
                scan.surveys().len(),
                scan.rules().len()
            ));
        }
        report(shared.json, &json, &scan)?;
        Ok(if scan.is_complete() { Status::Done } else { Status::Interrupted })
    }

    fn listed(&self, resources: &Resources) -> Result<Vec<Rule>> {
        let Some(path) = &self.rules else {
            return rule_family(self.family.as_deref().unwrap_or_default());
        };
        let (bytes, name) = files::read(path, resources)?;
        terminal::noting("warning", |warnings| read_rules(&bytes, &name, resources, warnings))
    }
}

/// `plan` gives the scan that is asked for, from the seed of the earlier one.
fn resume(earlier: &Earlier, plan: impl Fn(u64) -> Scan, resources: &Resources) -> Result<Scan> {
    let so_far =
        resume_scan(&earlier.bytes, plan, resources).map_err(|problem| earlier.clash(problem))?;
    terminal::say(format!(
        "resuming from {}, which has {} of the rules",
        earlier.name,
        so_far.surveys().len()
    ));
    Ok(so_far)
}

fn report(as_json: bool, json: &Value, scan: &Scan) -> Result<()> {
    let surveys = scan.surveys();
    let count = |behaviour: Behaviour| {
        format!("{} {behaviour}", surveys.iter().filter(|it| it.behaviour == behaviour).count())
    };
    let codes: HashSet<&str> =
        surveys.iter().flat_map(|it| &it.spaceships).map(|tally| tally.object.code()).collect();
    let lines = [
        ("seed", scan.seed().to_string()),
        (
            "rules",
            [Behaviour::Dying, Behaviour::Settling, Behaviour::Growing].map(count).join(", "),
        ),
        ("spaceships", format!("{} different", codes.len())),
    ];
    let rows = |survey: &Survey| {
        let mut rule = [survey.rule.to_string(), survey.behaviour.to_string()];
        let ships = survey.spaceships.iter().map(|it| {
            [it.object.speed().unwrap_or_default(), grouped(it.count), it.object.code().into()]
        });
        let ships = ships.chain(
            (survey.spaceships.is_empty() && surveys.len() <= MOST_ROWS).then(Default::default),
        );
        let row = |[speed, count, code]: [String; 3]| {
            let [rule, behaviour] = std::mem::take(&mut rule);
            [rule, behaviour, speed, count, code]
        };
        ships.map(row).collect::<Vec<_>>()
    };
    let table = terminal::table(
        ["rule", "behaviour", "spaceship", "count", "code"],
        surveys.iter().flat_map(rows),
    );
    terminal::report_with(as_json, json, &lines, &table)
}
