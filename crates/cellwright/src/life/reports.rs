//! The outputs of a census or a scan, and the checkpoint from which it resumes.

use std::path::{Path, PathBuf};

use cellwright_base::input::read_file;
use cellwright_base::{
    Control, Error, ErrorKind, Message, Output, Resources, Result, extension, message,
};
use cellwright_render::{Report, ReportFormat};
use cellwright_tasks::internal::checkpoint::{Checkpoint, is_unfinished, write_json};
use clap::Args;
use serde_json::Value;

use crate::files::{self, Batch};
use crate::terminal;

/// The extension of a checkpoint that is not itself an output.
const SPARE: &str = "checkpoint";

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
    checkpoint: Option<Checkpoint>,
    /// Where unfinished work was found.
    resumed: Option<PathBuf>,
}

/// What the checkpoint's file held when the command began.
pub struct Earlier {
    pub bytes: Vec<u8>,
    pub name: String,
    pub is_unfinished: bool,
}

impl Earlier {
    /// The refusal to write over unfinished work.
    pub fn clash(&self, problem: impl Into<Message>) -> Error {
        let remedy = "repeat its command to finish it, or delete it, or name another output";
        Error::input(message!("it holds an unfinished search, and ", problem), remedy)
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
            None => self.output.first().map(|path| files::output(&beside(path))).transpose()?,
        };
        Ok(Reports {
            outputs,
            title: self.title,
            checkpoint: checkpoint.map(Checkpoint::new),
            resumed: None,
        })
    }
}

impl Reports {
    /// Unfinished work at or beside any output, or else what the checkpoint's file holds.
    pub fn earlier(&mut self, resources: &Resources) -> Result<Option<Earlier>> {
        let first = self.checkpoint.iter().map(|it| it.path().to_path_buf());
        let others = self.outputs.iter().map(|(format, output)| match format {
            ReportFormat::Json => output.path().into(),
            _ => beside(output.path()),
        });
        let mut finished = None;
        for (nth, path) in first.chain(others).enumerate().filter(|(_, path)| path.is_file()) {
            let bytes = read_file(&path, resources)?;
            let (name, is_unfinished) = (path.display().to_string(), is_unfinished(&bytes));
            let earlier = Some(Earlier { bytes, name, is_unfinished });
            if is_unfinished {
                self.resumed = Some(path);
                return Ok(earlier);
            } else if nth == 0 {
                finished = earlier;
            }
        }
        Ok(finished)
    }

    /// Saves the work so far, if it is time to.
    pub fn keep(&mut self, json: impl FnOnce() -> Value) -> Result<()> {
        self.checkpoint.as_mut().map_or(Ok(()), |checkpoint| checkpoint.keep(json))
    }

    /// Writes the outputs. Returns false if a signal abandoned them, and only the checkpoint is kept.
    pub fn finish(
        mut self,
        json: &Value,
        report: Report<'_>,
        resources: &Resources,
        control: &Control,
    ) -> Result<bool> {
        // Drawing a page takes time, and until it is drawn the same command must go on from here.
        self.checkpoint.iter_mut().for_each(Checkpoint::make_due);
        self.keep(|| {
            let mut unfinished = json.clone();
            unfinished["complete"] = false.into();
            unfinished
        })?;
        let (mut batch, report) = (Batch::new(control), report.with_title(self.title.as_deref()));
        let written = self.outputs.iter().try_for_each(|(format, output)| {
            batch.add(output, |out, _| match format {
                ReportFormat::Json => write_json(json, out),
                _ => report.write(*format, out, resources, control),
            })
        });
        match (written.and_then(|()| batch.commit()), &self.checkpoint) {
            (Err(error), Some(kept)) if error.kind() == ErrorKind::Cancelled => {
                terminal::say(format!(
                    "stopped; the search is kept in {}{}",
                    kept.path().display(),
                    self.advice()
                ));
                return Ok(false);
            }
            (outcome, _) => outcome?,
        }
        let spare = self.checkpoint.iter().map(Checkpoint::path).chain(self.resumed.as_deref());
        for path in spare
            .filter(|path| json["complete"] == true && extension(path) == SPARE && path.exists())
        {
            std::fs::remove_file(path)
                .map_err(|cause| Error::io("remove", &cause).in_file(path))?;
        }
        Ok(true)
    }

    /// What to tell the user after Ctrl-C.
    pub fn advice(&self) -> &'static str {
        if self.checkpoint.is_some() { "; the same command goes on from there" } else { "" }
    }
}

fn beside(output: &Path) -> PathBuf {
    output.with_added_extension(SPARE)
}
