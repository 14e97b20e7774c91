//! The scan job: a census under each of many rules, of which the spaceships are kept.

use cellwright_base::{Result, text};
use cellwright_life::{Rule, Scan, SearchKind, read_rules, rule_family, sample_rules};
use cellwright_render::SearchResults;

use super::{Ending, ReportPlan, SearchFiles};
use crate::{Context, Source, Stage};

/// Where the rules of a scan come from.
#[derive(Clone, Debug)]
pub enum RuleSource {
    /// Text with one rule on each line.
    File(Source),
    /// Ranges, as [`rule_family`] reads them.
    Family(String),
    /// Rules that are at hand.
    List(Vec<Rule>),
}

/// The plan of the scan job.
#[derive(Clone, Debug)]
pub struct ScanPlan {
    /// The rules.
    pub rules: RuleSource,
    /// Takes only so many of them, picked by the seed.
    pub sample: Option<u64>,
    /// The soups for each rule that does not grow.
    pub soups: u64,
    /// Without one, it is that of a checkpoint, or else from the clock.
    pub seed: Option<u64>,
    /// The files to write.
    pub report: ReportPlan,
}

impl ScanPlan {
    /// The soups for each rule, unless the user says otherwise.
    pub const SOUPS: u64 = 1000;
}

impl RuleSource {
    fn read(&self, context: &mut Context<'_>) -> Result<Vec<Rule>> {
        match self {
            Self::File(source) => {
                let resources = context.resources;
                let bytes = source.read(&resources)?;
                context.reporting(|found| read_rules(&bytes, &source.name(), &resources, found))
            }
            Self::Family(ranges) => rule_family(ranges),
            Self::List(rules) => Ok(rules.clone()),
        }
    }
}

/// Scans rules, going on from whatever part of the scan the plan's files already hold.
pub fn scan(plan: &ScanPlan, context: &mut Context<'_>) -> Result<(Scan, Ending)> {
    let (mut scan, mut files) = begin_scan(plan, context)?;
    let stage = Stage::counting("scanning", scan.rules().len() as u64, "rules");
    context.stage(stage, |context, control| {
        control.advance(scan.surveys().len() as u64);
        let resources = context.resources;
        scan.run(&resources, control, |so_far| files.save_if_due(so_far.into(), context))
    })?;
    let ending = files.finish((&scan).into(), context)?;
    Ok((scan, ending))
}

/// The first step of [`scan`], for a caller that has the soups run elsewhere, as on a cluster.
pub fn begin_scan(plan: &ScanPlan, context: &mut Context<'_>) -> Result<(Scan, SearchFiles)> {
    let input = match &plan.rules {
        RuleSource::File(source) => Some(source),
        RuleSource::Family(_) | RuleSource::List(_) => None,
    };
    let mut files = SearchFiles::open(&plan.report, input, context)?;
    let seed = files.choose_seed(plan.seed, SearchKind::Scan);
    let mut rules = plan.rules.read(context)?;
    if let Some(count) = plan.sample {
        rules = sample_rules(rules, count, seed);
    }
    let mut scan = Scan::new(rules, plan.soups, seed);

    let mut resumed_from = None;
    for (path, earlier) in files.earlier_results() {
        if let SearchResults::Scan(part) = earlier
            && scan.resume(part)
        {
            resumed_from = Some(path.to_path_buf());
        }
    }
    files.begin((&scan).into(), resumed_from.is_some(), context)?;
    if let Some(path) = resumed_from {
        let done = text::counted(scan.surveys().len() as u64, "finished rule");
        context.notify(|observer| observer.resumed(&path, &done));
    }
    Ok((scan, files))
}
