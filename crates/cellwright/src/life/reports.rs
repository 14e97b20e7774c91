//! The flags for the outputs of a census or a scan, and what to say when one is cut short.

use std::path::PathBuf;

use cellwright_tasks::formats::{Content, list_extensions};
use cellwright_tasks::search::{Ending, ReportPlan};
use clap::Args;

use crate::{Shared, terminal};

const ADVICE: &str = "the same command goes on from there";

#[derive(Args)]
pub struct ReportFlags {
    #[arg(short, long, value_name = "FILE", help = output_help())]
    output: Vec<PathBuf>,
    /// A heading for the .html page
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
}

fn output_help() -> String {
    let extensions = list_extensions(Content::Search.formats());
    format!("Save as {extensions}; may be repeated. If it is stopped, the same command resumes")
}

impl ReportFlags {
    pub fn plan(&self, shared: &Shared) -> ReportPlan {
        ReportPlan {
            outputs: self.output.clone(),
            checkpoint: None,
            title: self.title.clone(),
            force: shared.force,
        }
    }
}

/// For a search that stopped after `done`, and whose outputs hold that much.
pub fn say_interrupted(done: &str, ending: &Ending) {
    match ending.checkpoint {
        Some(_) => terminal::say(format!("interrupted after {done}; {ADVICE}")),
        None => terminal::say(format!("interrupted after {done}")),
    }
}

/// For a search that was stopped before it had written all of its outputs.
pub fn say_unwritten(ending: &Ending) {
    let checkpoint = ending.checkpoint.as_ref();
    let mut parts = vec!["interrupted".to_string()];
    for path in ending.unwritten.iter().filter(|&path| Some(path) != checkpoint) {
        parts.push(format!("{} was not written", path.display()));
    }
    if let Some(path) = checkpoint {
        parts.push(format!("the search is kept in {}, and {ADVICE}", path.display()));
    }
    terminal::say(parts.join("; "));
}
