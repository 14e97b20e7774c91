//! Saving a census or a scan as it runs, and going on from what was saved.

use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use cellwright_base::{Message, Output, Resources, Result, Setting, message};
use cellwright_life::{Census, Scan, Soups};
use serde_json::Value;

/// The least time between checkpoints. Large ones wait longer, so that they cost little.
const PAUSE: Duration = Duration::from_secs(1);

pub struct Checkpoint {
    output: Output,
    due: Instant,
}

impl Checkpoint {
    pub fn new(output: Output) -> Self {
        Self { output, due: Instant::now() + PAUSE }
    }

    pub fn path(&self) -> &Path {
        self.output.path()
    }

    /// Has the next `keep` save, however soon it comes.
    pub fn make_due(&mut self) {
        self.due = Instant::now();
    }

    /// Saves the work so far, if it is time to.
    pub fn keep(&mut self, json: impl FnOnce() -> Value) -> Result<()> {
        let began = Instant::now();
        // A pipe takes one report, not every checkpoint.
        if began >= self.due && (self.path().is_file() || !self.path().exists()) {
            self.output.save(|out| write_json(&json(), out))?;
            self.due = Instant::now() + PAUSE.max(30 * began.elapsed());
        }
        Ok(())
    }
}

pub fn write_json(value: &Value, out: &mut dyn std::io::Write) -> Result<()> {
    writeln!(out, "{value}").map_err(|cause| cellwright_base::Error::io("write", &cause))
}

pub fn scan_json(scan: &Scan) -> Value {
    serde_json::json!(scan)
}

/// Whether a file holds a search that was stopped part-way.
pub fn is_unfinished(bytes: &[u8]) -> bool {
    serde_json::from_slice::<Value>(bytes)
        .is_ok_and(|value| value["complete"] == false && value["format"].is_string())
}

/// The earlier census if it is a part of this one, or else why it is not.
pub fn resume_census(
    earlier: &[u8],
    mut soups: Soups,
    numbers: &Range<u64>,
    is_seed_given: bool,
    resources: &Resources,
) -> Result<Census, Message> {
    let census =
        Census::read(earlier, "", resources).map_err(|_| "it is not a census that can be read")?;
    soups.seed = if is_seed_given { soups.seed } else { census.source().seed };
    if let Some((flag, ours, theirs)) = soups.difference(census.source()) {
        return Err(message!("its ", flag, " is {theirs}, not {ours}"));
    }
    match census
        .ranges()
        .iter()
        .find(|range| range.start < numbers.start || range.end > numbers.end)
    {
        Some(range) => Err(message!(
            format!("its soups {} to {} are not all within ", range.start, range.end - 1),
            Setting::First,
            " and ",
            Setting::Soups
        )),
        None => Ok(census),
    }
}

/// Likewise for a scan. `plan` gives the one that is asked for, from the seed of the earlier one.
pub fn resume_scan(
    earlier: &[u8],
    plan: impl Fn(u64) -> Scan,
    resources: &Resources,
) -> Result<Scan, Message> {
    let so_far =
        Scan::read(earlier, "", resources).map_err(|_| "it is not a scan that can be read")?;
    let asked = plan(so_far.seed());
    for (flag, ours, theirs) in [
        (Setting::Seed, asked.seed(), so_far.seed()),
        (Setting::Soups, asked.soups(), so_far.soups()),
    ] {
        if ours != theirs {
            return Err(message!("its ", flag, " is {theirs}, not {ours}"));
        }
    }
    if asked.rules() != so_far.rules() {
        return Err("its list of rules is another".into());
    }
    Ok(so_far)
}
