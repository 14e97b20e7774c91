//! The outputs of a census or a scan, and the checkpoint from which it resumes.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use cellwright_base::internal::read_file;
use cellwright_base::{Control, Error, Output, Resources, Result};
use cellwright_life::internal::write_json;
use cellwright_render::{Report, ReportFormat};
use clap::Args;
use serde_json::Value;

use crate::files::{self, Batch};

/// The least time between checkpoints. Large ones wait longer, so that they cost little.
const PAUSE: Duration = Duration::from_secs(1);

#[derive(Args)]
pub struct ReportFlags {
    /// Save as .json, .html or .csv; may be repeated. If it is stopped, the same command resumes
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// A heading for the .html page
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
}

pub struct Reports {
    outputs: Vec<(ReportFormat, Output)>,
    title: Option<String>,
    /// The first .json output or, without one, a file beside the first output.
    checkpoint: Option<Output>,
    due: Instant,
}

/// What the checkpoint's file held when the command began.
pub struct Earlier {
    pub bytes: Vec<u8>,
    pub name: String,
    pub is_unfinished: bool,
}

impl Earlier {
    pub fn is_unfinished(bytes: &[u8]) -> bool {
        serde_json::from_slice::<Value>(bytes)
            .is_ok_and(|value| value["complete"] == false && value["format"].is_string())
    }

    /// The refusal to write over unfinished work.
    pub fn clash(&self, problem: impl std::fmt::Display) -> Error {
        let remedy = "repeat its command to finish it, or delete it, or name another output";
        Error::input(format!("it holds an unfinished search, and {problem}"), remedy)
            .in_file(&self.name)
    }
}

impl ReportFlags {
    pub fn prepare(self, input: Option<&Path>) -> Result<Reports> {
        let prepare = |path: &PathBuf| {
            Ok((ReportFormat::from_path(path)?, files::side_output(path, "-o", input, &[])?))
        };
        let outputs: Vec<_> = self.output.iter().map(prepare).collect::<Result<_>>()?;
        let checkpoint = match outputs.iter().find(|(format, _)| *format == ReportFormat::Json) {
            Some((_, output)) => Some(output.clone()),
            None => self
                .output
                .first()
                .map(|path| files::output(&path.with_added_extension("checkpoint")))
                .transpose()?,
        };
        Ok(Reports { outputs, title: self.title, checkpoint, due: Instant::now() + PAUSE })
    }
}

impl Reports {
    pub fn earlier(&self, resources: &Resources) -> Result<Option<Earlier>> {
        let Some(path) = self.checkpoint.as_ref().map(Output::path).filter(|path| path.is_file())
        else {
            return Ok(None);
        };
        let bytes = read_file(path, resources)?;
        let is_unfinished = Earlier::is_unfinished(&bytes);
        Ok(Some(Earlier { bytes, name: path.display().to_string(), is_unfinished }))
    }

    /// Saves the work so far, if it is time to.
    pub fn keep(&mut self, json: impl FnOnce() -> Value) -> Result<()> {
        let began = Instant::now();
        if let Some(checkpoint) = self
            .checkpoint
            .as_ref()
            .filter(|checkpoint| began >= self.due && !is_stream(checkpoint))
        {
            checkpoint.save(|out| write_json(&json(), out))?;
            self.due = Instant::now() + PAUSE.max(30 * began.elapsed());
        }
        Ok(())
    }

    pub fn finish(
        mut self,
        json: &Value,
        report: Report<'_>,
        resources: &Resources,
        control: &Control,
    ) -> Result<()> {
        // Drawing a page takes time, in which the search must not be lost.
        self.due = Instant::now();
        self.keep(|| json.clone())?;
        let (mut batch, report) = (Batch::new(control), report.with_title(self.title.as_deref()));
        for (format, output) in &self.outputs {
            batch.add(output, |out, _| match format {
                ReportFormat::Json => write_json(json, out),
                _ => report.write(*format, out, resources, control),
            })?;
        }
        batch.commit()?;
        let is_spare = json["complete"] == true
            && self.outputs.iter().all(|(format, _)| *format != ReportFormat::Json);
        let spare = self.checkpoint.filter(|_| is_spare);
        spare.map_or(Ok(()), |it| {
            std::fs::remove_file(it.path())
                .map_err(|cause| Error::io("remove", &cause).in_file(it.path()))
        })
    }

    /// What to tell the user after Ctrl-C.
    pub fn advice(&self) -> &'static str {
        if self.checkpoint.is_some() { "; the same command goes on from there" } else { "" }
    }
}

/// A pipe takes one report, not every checkpoint.
fn is_stream(output: &Output) -> bool {
    output.path().exists() && !output.path().is_file()
}
