//! How a front end follows a job.

use std::ops::ControlFlow;
use std::path::Path;

use cellwright_base::{Control, Diagnostic};
use cellwright_life::Census;
use cellwright_render::Picture;

use crate::life::StatisticsRow;

/// Whoever follows a job. Its methods are called on the job's own thread, and by default do nothing.
///
/// Returning [`ControlFlow::Break`] stops the job as the first Ctrl-C does: a run or a search ends
/// at its next whole state, and its outputs hold that state.
pub trait Observer {
    /// A stage has begun. Keep a clone of `progress` to read it from another thread.
    fn stage_began(&mut self, _progress: &Progress) {}

    /// The stage has ended, whether or not it succeeded. Stages never overlap.
    fn stage_ended(&mut self) {}

    /// The job has made a guess, lost something, or has information.
    fn diagnostic(&mut self, _diagnostic: Diagnostic) {}

    /// The figures of a generation, from a run whose plan asks for them.
    fn statistics(&mut self, _row: &StatisticsRow) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// A frame of an animation has been drawn. They are numbered from 0.
    fn frame(&mut self, _number: u64, _picture: &Picture) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// What a census has counted so far, about ten times a second.
    fn census(&mut self, _so_far: &Census) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// A search goes on from this file, which holds so much, such as "1,000 soups".
    fn resumed(&mut self, _path: &Path, _holds: &str) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// A search has saved itself in this file, from which it can go on.
    fn checkpoint(&mut self, _path: &Path) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

/// The simplest observer only keeps the diagnostics.
impl Observer for Vec<Diagnostic> {
    fn diagnostic(&mut self, diagnostic: Diagnostic) {
        self.push(diagnostic);
    }
}

/// One part of a job, as a progress bar shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    /// What is being done, such as "stepping".
    pub doing: &'static str,
    /// What is counted, in the plural, if anything is.
    pub unit: Option<&'static str>,
    /// How many there will be, if that is known.
    pub total: Option<u64>,
}

impl Stage {
    /// Counts the bytes of a file.
    pub const WRITING: Self = Self { doing: "writing", unit: Some("bytes"), total: None };

    /// A stage that counts up to `total` of `unit`.
    pub fn counting(doing: &'static str, total: u64, unit: &'static str) -> Self {
        Self { doing, unit: Some(unit), total: Some(total) }
    }

    /// A stage that cannot tell how far it has got.
    pub fn uncounted(doing: &'static str) -> Self {
        Self { doing, unit: None, total: None }
    }
}

/// How far a stage has got. A clone follows the same stage.
#[derive(Clone, Debug)]
pub struct Progress {
    /// The stage.
    pub stage: Stage,
    control: Control,
}

impl Progress {
    pub(crate) fn new(stage: Stage, control: &Control) -> Self {
        Self { stage, control: control.clone() }
    }

    /// The units that are done.
    pub fn done(&self) -> u64 {
        self.control.done()
    }
}
