//! Opening a file in a tab.

use std::path::Path;
use std::sync::Arc;

use cellwright_base::{Control, Result};
use cellwright_maze::ReadOptions;
use cellwright_tasks::{Document, OpenPlan, Source};

use super::{Content, FileInfo};
use crate::context::AppContext;

pub fn open(
    path: &Path,
    options: &ReadOptions,
    context: &AppContext,
) -> Result<(Content, FileInfo)> {
    let plan = OpenPlan { maze: options.clone(), ..OpenPlan::new(Source::from_argument(path)) };
    let opened = context.run_job(&Control::new(), |job| cellwright_tasks::open(&plan, job))?;
    let file_info = match plan.source.path() {
        Some(path) => FileInfo::of(path, opened.is_native, 0),
        None => FileInfo::untouched(&plan.source.name()),
    };
    Ok((opened.document.into(), file_info))
}

impl From<Document> for Content {
    fn from(document: Document) -> Self {
        match document {
            Document::Universe(started) => Self::Universe(Arc::new(started.universe)),
            Document::Maze(maze) => Self::Maze(Arc::new(maze)),
            Document::Census(census) => Self::Census(census.into()),
        }
    }
}
