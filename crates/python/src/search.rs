//! Censuses and scans, whole or in the pieces that a cluster needs.

use std::ops::Range;
use std::path::{Path, PathBuf};

use cellwright_base::input::read_file;
use cellwright_base::{Message, Output, message, values};
use cellwright_life::{
    Entry, Error, Resources, Result, Rule, read_rules, rule_family, sample_rules,
};
use cellwright_render::{Report, ReportFormat};
use cellwright_tasks::internal::checkpoint::{
    Checkpoint, is_unfinished, resume_census, resume_scan, scan_json, write_json,
};
use cellwright_tasks::internal::life::{census_json, entry_json, rules_json, soups};
use pyo3::prelude::*;
use serde_json::Value;

use crate::calls::{Destination, Source, exception, long, long_with_progress};
use crate::flags::Flags;
use crate::universe::Universe;

/// A checkpoint, and the work that its file already holds. A file that holds anything else is
/// never written over.
fn open_checkpoint<T>(
    path: Option<&Path>,
    resources: &Resources,
    resume: impl FnOnce(&[u8]) -> Result<T, Message>,
) -> Result<(Option<Checkpoint>, Option<T>)> {
    let Some(path) = path else { return Ok((None, None)) };
    let output = Output::new(path)?;
    let bytes = if path.is_file() { read_file(path, resources)? } else { Vec::new() };
    let earlier = (!bytes.is_empty()).then(|| resume(&bytes)).transpose().map_err(|problem| {
        let remedy = "repeat its arguments to finish it, or delete it, or name another checkpoint";
        Error::input(message!("the search cannot go on from it, because ", problem), remedy)
            .in_file(path)
    })?;
    Ok((Some(Checkpoint::new(output)), earlier))
}

fn keep(
    checkpoint: &mut Option<Checkpoint>,
    is_due: bool,
    json: impl FnOnce() -> Value,
) -> Result<()> {
    let Some(checkpoint) = checkpoint else { return Ok(()) };
    if is_due {
        checkpoint.make_due();
    }
    checkpoint.keep(json)
}

fn write_report(
    py: Python<'_>,
    report: Report<'_>,
    json: impl FnOnce() -> Value + Send,
    to: &Destination,
    title: Option<&str>,
) -> PyResult<Vec<u8>> {
    long(py, |control, _| {
        let format = ReportFormat::from_path(to.name())?;
        to.write(control, |out| match format {
            ReportFormat::Json => write_json(&json(), out),
            _ => report.with_title(title).write(format, out, &Resources::default(), control),
        })
    })
}

#[pyclass(module = "cellwright._native")]
pub struct Census {
    counted: cellwright_life::Census,
    /// The soups that are asked for.
    numbers: Range<u64>,
    is_complete: bool,
    checkpoint: Option<Checkpoint>,
}

impl Census {
    fn new(counted: cellwright_life::Census, numbers: Range<u64>) -> Self {
        let is_complete = counted.soups() >= numbers.end - numbers.start;
        Self { counted, numbers, is_complete, checkpoint: None }
    }

    fn value(&self) -> Value {
        census_json(&self.counted, self.is_complete)
    }
}

#[pymethods]
impl Census {
    #[staticmethod]
    fn plan(py: Python<'_>, flags: Flags, checkpoint: Option<PathBuf>) -> PyResult<Self> {
        long(py, |_, warnings| {
            let (rule, resources) = (flags.rule(warnings)?.unwrap_or_default(), flags.resources()?);
            let (region, density) =
                (flags.value("region", values::size)?, flags.value("density", values::density)?);
            let mut soups =
                soups(rule, flags.seed()?, region, density, flags.choice("symmetry")?, warnings);
            soups.max_generations =
                flags.value("max_generations", values::positive)?.unwrap_or(soups.max_generations);
            let first = flags.value("first", values::count)?.unwrap_or(0);
            let numbers =
                first..first.saturating_add(flags.value("soups", values::count)?.unwrap_or(0));
            let mut fresh = cellwright_life::Census::new(soups)?;
            // No soup is run, but numbers past the last are refused.
            fresh.run(numbers.end..numbers.end, &resources, &Default::default(), |_| Ok(()))?;
            let resume = |bytes: &[u8]| {
                resume_census(bytes, soups, &numbers, flags.is_set("seed"), &resources)
            };
            let (checkpoint, earlier) = open_checkpoint(checkpoint.as_deref(), &resources, resume)?;
            Ok(Self { checkpoint, ..Self::new(earlier.unwrap_or(fresh), numbers) })
        })
    }

    #[staticmethod]
    fn read(py: Python<'_>, source: Source) -> PyResult<Self> {
        let resources = &Resources::default();
        long(py, |_, _| {
            source.with(resources, |bytes, name| {
                let counted = cellwright_life::Census::read(bytes, name, resources)?;
                Ok(Self { is_complete: !is_unfinished(bytes), ..Self::new(counted, 0..0) })
            })
        })
    }

    /// One of the same soups, with none counted.
    fn blank(&self) -> PyResult<Self> {
        cellwright_life::Census::new(*self.counted.source())
            .map(|counted| Self::new(counted, 0..0))
            .map_err(exception)
    }

    #[getter]
    fn soups(&self) -> u64 {
        self.counted.soups()
    }

    /// The first and the end of each run of soups that is asked for and not yet counted.
    fn gaps(&self) -> Vec<(u64, u64)> {
        let (Range { start, end }, ranges) = (self.numbers.clone(), self.counted.ranges());
        let starts = [start].into_iter().chain(ranges.iter().map(|range| range.end));
        let ends = ranges.iter().map(|range| range.start).chain([end]);
        starts.zip(ends).filter(|(start, end)| start < end).collect()
    }

    fn run(
        &mut self,
        py: Python<'_>,
        first: u64,
        end: u64,
        flags: Flags,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<()> {
        let Self { counted, checkpoint, .. } = self;
        long_with_progress(py, progress, |control, _| {
            counted.run(first..end, &flags.resources()?, control, |so_far| {
                keep(checkpoint, false, || census_json(so_far, false))
            })
        })
    }

    /// Runs the first few of a scan's `soups`, and says whether the rule is worth the rest.
    fn run_trials(&mut self, py: Python<'_>, soups: u64, flags: Flags) -> PyResult<bool> {
        long(py, |control, _| {
            Ok(self.counted.run_trial(soups, &flags.resources()?, control)?
                == cellwright_life::Trial::Passed)
        })
    }

    fn merge(&mut self, other: &Self) -> PyResult<()> {
        self.counted.merge(&other.counted).map_err(exception)
    }

    fn replace(&mut self, other: &Self) {
        self.counted.clone_from(&other.counted);
    }

    /// Saves the checkpoint, if it is time to or this is the last.
    fn keep(&mut self, py: Python<'_>, is_last: bool) -> PyResult<()> {
        self.is_complete = self.gaps().is_empty();
        let Self { counted, checkpoint, is_complete, .. } = self;
        py.detach(|| keep(checkpoint, is_last, || census_json(counted, *is_complete)))
            .map_err(exception)
    }

    fn json(&self, py: Python<'_>) -> String {
        py.detach(|| self.value().to_string())
    }

    fn soup(
        &self,
        py: Python<'_>,
        number: u64,
        keywords: crate::keywords::Keywords<'_>,
    ) -> PyResult<Universe> {
        Universe::start(py, &keywords, |_| {
            Ok(cellwright_tasks::life::Start::CensusSoup(*self.counted.source(), number))
        })
    }

    fn write(&self, py: Python<'_>, to: Destination, title: Option<&str>) -> PyResult<Vec<u8>> {
        write_report(py, Report::of_census(&self.counted), || self.value(), &to, title)
    }
}

#[pyclass(module = "cellwright._native")]
pub struct Scan {
    surveyed: cellwright_life::Scan,
    checkpoint: Option<Checkpoint>,
}

#[pymethods]
impl Scan {
    /// The rules are a list, or else those of the flag `family` or of the file `rules`.
    #[staticmethod]
    fn plan(
        py: Python<'_>,
        rules: Vec<String>,
        flags: Flags,
        checkpoint: Option<PathBuf>,
    ) -> PyResult<Self> {
        long(py, |_, warnings| {
            let resources = &flags.resources()?;
            let rules = match (flags.text("family"), flags.text("rules")) {
                (Some(family), _) => rule_family(family)?,
                (_, Some(file)) => {
                    read_rules(&read_file(file.as_ref(), resources)?, file, resources, warnings)?
                }
                _ => rules.iter().map(|text| Rule::parse(text, warnings)).collect::<Result<_>>()?,
            };
            let (sample, soups) =
                (flags.value("sample", values::positive)?, flags.value("soups", values::positive)?);
            let plan = |seed: u64| {
                let rules =
                    sample.map_or(rules.clone(), |count| sample_rules(rules.clone(), count, seed));
                cellwright_life::Scan::new(rules, soups.unwrap_or(1), seed)
            };
            let (seed, is_seed_given) = (flags.seed()?, flags.is_set("seed"));
            let resume = |bytes: &[u8]| {
                resume_scan(bytes, |its| plan(if is_seed_given { seed } else { its }), resources)
            };
            let (checkpoint, earlier) = open_checkpoint(checkpoint.as_deref(), resources, resume)?;
            Ok(Self { surveyed: earlier.unwrap_or_else(|| plan(seed)), checkpoint })
        })
    }

    #[staticmethod]
    fn read(py: Python<'_>, source: Source) -> PyResult<Self> {
        let resources = &Resources::default();
        let read = |bytes: &[u8], name: &str| cellwright_life::Scan::read(bytes, name, resources);
        long(py, |_, _| Ok(Self { surveyed: source.with(resources, read)?, checkpoint: None }))
    }

    #[getter]
    fn soups(&self) -> u64 {
        self.surveyed.soups()
    }

    #[getter]
    fn rules(&self) -> usize {
        self.surveyed.rules().len()
    }

    #[getter]
    fn finished(&self) -> usize {
        self.surveyed.surveys().len()
    }

    fn run(&mut self, py: Python<'_>, flags: Flags, progress: Option<Py<PyAny>>) -> PyResult<()> {
        let Self { surveyed, checkpoint } = self;
        long_with_progress(py, progress, |control, _| {
            surveyed.run(&flags.resources()?, control, |so_far| {
                keep(checkpoint, false, || scan_json(so_far))
            })
        })
    }

    /// What has been counted for a rule that is not finished, unless it needs no soups.
    fn census(&self, index: usize) -> PyResult<Option<Census>> {
        let counted = self.surveyed.census_so_far(index).map_err(exception)?;
        Ok(counted.map(|counted| Census::new(counted, 0..self.soups())))
    }

    /// Takes the census of the first rule that is not finished: a part of it, or the whole.
    fn record(&mut self, census: Option<&Census>, is_whole: bool) {
        let counted = census.map(|census| &census.counted);
        if is_whole {
            self.surveyed.finish_rule(counted);
        } else if let Some(counted) = counted {
            self.surveyed.keep_partial_census(counted.clone());
        }
    }

    fn keep(&mut self, py: Python<'_>, is_last: bool) -> PyResult<()> {
        py.detach(|| keep(&mut self.checkpoint, is_last, || scan_json(&self.surveyed)))
            .map_err(exception)
    }

    fn json(&self, py: Python<'_>) -> String {
        py.detach(|| scan_json(&self.surveyed).to_string())
    }

    fn write(&self, py: Python<'_>, to: Destination, title: Option<&str>) -> PyResult<Vec<u8>> {
        write_report(py, Report::of_scan(&self.surveyed), || scan_json(&self.surveyed), &to, title)
    }
}

#[pyfunction]
pub fn list_patterns(py: Python<'_>, words: &str) -> PyResult<String> {
    long(py, |_, _| {
        Ok(Entry::search(words).map(entry_json).collect::<Result<Value>>()?.to_string())
    })
}

#[pyfunction]
pub fn list_rules() -> String {
    rules_json().to_string()
}
