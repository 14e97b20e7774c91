//! Copies of unsaved work, from which it comes back after a kill or a crash.
//!
//! Each unsaved tab has a locked folder with its work as `work.life3`, `work.pbm` or `work.json`,
//! and `about.json`. A folder whose lock is free has lost its window.

use std::path::{Path, PathBuf};
use std::time::Duration;

use cellwright_base::input::read_file;
use cellwright_base::{Control, Error, ErrorKind, Result, message};
use cellwright_maze::{Drawing, ReadOptions};
use serde_json::{Value, json};
use web_time::Instant;

use super::opening::{read_census, read_maze, read_universe};
use super::{Content, FileInfo, save_quietly};
use crate::context::AppContext;
use crate::host::{IS_BROWSER, LockedFolder};
use crate::work::Latest;

const VERSION: u64 = 1;
const UNIVERSE: &str = "work.life3";
const MAZE: &str = "work.pbm";
const CENSUS: &str = "work.json";
const WORKS: [&str; 3] = [UNIVERSE, MAZE, CENSUS];
const ABOUT: &str = "about.json";

/// The least time between two copies. Large work waits longer, so that copying stays a small share.
const PAUSE: Duration = Duration::from_millis(500);

/// One tab's folder, while its lock is held.
pub struct RecoveryFolder(LockedFolder);

impl RecoveryFolder {
    fn remove(self) {
        self.0.remove(&WORKS);
    }

    fn write(
        &self,
        content: &Content,
        file_info: &FileInfo,
        control: &Control,
        context: &AppContext,
    ) -> Result<()> {
        let path = file_info.path.as_deref().and_then(Path::to_str);
        let about = json!({"version": VERSION, "title": file_info.title, "path": path});
        save_quietly(&self.0.path().join(ABOUT), control, |out, _| {
            writeln!(out, "{about}").map_err(|cause| Error::io("write", &cause))
        })?;
        let name = match content {
            Content::Universe(_) => UNIVERSE,
            Content::Maze(_) => MAZE,
            Content::Census(_) => CENSUS,
        };
        let saved =
            save_quietly(&self.0.path().join(name), control, |out, warnings| match content {
                Content::Universe(universe) => {
                    universe.write(cellwright_life::Format::Life3, out, warnings)
                }
                Content::Census(census) => census.write(out),
                Content::Maze(maze) => Drawing::new(maze).write(
                    cellwright_maze::Format::Pbm,
                    out,
                    &context.resources,
                    warnings,
                ),
            });
        saved.map(drop)
    }

    fn read(&self, context: &AppContext) -> Result<Option<(Content, FileInfo)>> {
        let about = read_file(&self.0.path().join(ABOUT), &context.resources).unwrap_or_default();
        let about: Value = serde_json::from_slice(&about).unwrap_or_default();
        if about["version"].as_u64().is_some_and(|version| version > VERSION) {
            return Err(Error::input(
                "a later version of Cellwright wrote it",
                "start that version",
            ));
        }
        let Some(name) = WORKS.into_iter().find(|name| self.0.has(name)) else {
            return Ok(None);
        };
        let bytes = read_file(&self.0.path().join(name), &context.resources)?;
        let (content, _) = match name {
            MAZE => read_maze(&bytes, name, &ReadOptions::default(), &context.resources),
            CENSUS => read_census(&bytes, name, &context.resources),
            _ => read_universe(&bytes, name, &context.resources),
        }?;
        let title = about["title"].as_str().unwrap_or("recovered").into();
        // The file may have changed since, so saving over it asks first.
        let path = about["path"].as_str().map(PathBuf::from);
        Ok(Some((content, FileInfo { title, path, is_ours: false, saved: None, stamp: None })))
    }
}

/// The work of windows that are gone.
pub fn recover(root: &Path, context: &AppContext) -> Vec<(Content, FileInfo, RecoveryFolder)> {
    let mut found = Vec::new();
    for recovery in LockedFolder::abandoned(root).into_iter().map(RecoveryFolder) {
        match recovery.read(context) {
            Ok(Some((content, file_info))) => found.push((content, file_info, recovery)),
            Ok(None) => recovery.remove(),
            Err(error) if IS_BROWSER => context.warn(message!("Unsaved work could not be recovered, and stays in the browser until you clear this site's data. ", error)),
            Err(error) => context.warn(message!("Unsaved work in ", recovery.0.path().display().to_string(), " could not be recovered, and stays there until you delete that folder. ", error)),
        }
    }
    found
}

/// Keeps one tab's copy in step with it.
pub struct Autosave {
    writer: Latest<Option<(Content, FileInfo, Control)>, ()>,
    kept: Option<u64>,
    /// Cancelled when the copy is no longer wanted. A newer revision lets the older one finish.
    wanted: Control,
}

impl Autosave {
    /// `recovery` is the folder that the tab was recovered from, at revision 0.
    pub fn new(
        root: PathBuf,
        mut recovery: Option<RecoveryFolder>,
        context: &AppContext,
    ) -> Result<Self> {
        let kept = recovery.as_ref().map(|_| 0);
        let (own_context, mut next, mut has_warned) = (context.clone(), Instant::now(), false);
        let writer =
            Latest::new(&context.ctx, move |work: Option<(Content, FileInfo, Control)>, reply| {
                let Some((content, file_info, wanted)) = work else {
                    recovery.take().into_iter().for_each(RecoveryFolder::remove);
                    return;
                };
                if Instant::now() < next {
                    return reply.postpone(Some((content, file_info, wanted)), next);
                }
                let began = Instant::now();
                let held = recovery
                    .take()
                    .map_or_else(|| LockedFolder::create(&root).map(RecoveryFolder), Ok);
                let held = held.map_err(|cause| Error::io("write", &cause).in_file(&root));
                let written = held.and_then(|held| {
                    recovery.insert(held).write(&content, &file_info, &wanted, &own_context)
                });
                next = Instant::now() + PAUSE.max(5 * began.elapsed());
                if let Some(error) = written
                    .err()
                    .filter(|error| error.kind() != ErrorKind::Cancelled && !has_warned)
                {
                    own_context.warn(message!(
                        "Unsaved work in ",
                        file_info.title.as_str(),
                        " could not be copied for recovery. ",
                        error
                    ));
                    has_warned = true;
                }
            })?;
        Ok(Self { writer, kept, wanted: Control::new() })
    }

    pub fn follow(&mut self, unsaved: Option<(Content, u64)>, file_info: &FileInfo) {
        let revision = unsaved.as_ref().map(|&(_, revision)| revision);
        if std::mem::replace(&mut self.kept, revision) == revision {
            return;
        }
        if revision.is_none() {
            std::mem::take(&mut self.wanted).cancel();
        }
        self.writer
            .ask(unsaved.map(|(content, _)| (content, file_info.clone(), self.wanted.clone())));
    }

    pub fn is_busy(&self) -> bool {
        self.writer.is_busy()
    }
}
