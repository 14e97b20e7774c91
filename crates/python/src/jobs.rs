//! Running a job from Python: the GIL, Ctrl-C, progress, warnings, and where its files go.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use cellwright_base::{Control, Diagnostic, Resources, Result};
use cellwright_tasks::life::StatisticsRow;
use cellwright_tasks::{Cancellation, Context, Disk, Memory, Observer, Progress};
use pyo3::prelude::*;

use crate::calls::{exception, warn};

/// How often a call looks for Ctrl-C and reports its progress.
pub const POLL: Duration = Duration::from_millis(50);

/// One call of a job's driver. The work goes to a thread of its own, without the GIL, because only
/// the main thread hears signals.
pub struct Call<'py> {
    py: Python<'py>,
    resources: Resources,
    progress: Option<Py<PyAny>>,
}

/// What a job told its observer.
#[derive(Default)]
pub struct Record {
    pub diagnostics: Vec<Diagnostic>,
    pub statistics: Vec<StatisticsRow>,
}

/// An output: a file, or else memory, with a name whose extension gives the format.
#[derive(FromPyObject)]
pub struct Target(pub PathBuf, bool);

struct Recorder<'a> {
    record: Record,
    /// The latest stage that counts towards a total.
    stage: &'a Mutex<Option<Progress>>,
}

impl Observer for Recorder<'_> {
    fn stage_began(&mut self, progress: &Progress) {
        if progress.stage.total.is_some() {
            *lock(self.stage) = Some(progress.clone());
        }
    }

    fn diagnostic(&mut self, diagnostic: Diagnostic) {
        self.record.diagnostics.push(diagnostic);
    }

    fn statistics(&mut self, row: &StatisticsRow) -> ControlFlow<()> {
        self.record.statistics.push(*row);
        ControlFlow::Continue(())
    }
}

/// What these mutexes guard is whole between any two statements, so poisoning means nothing.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'py> Call<'py> {
    pub fn new(py: Python<'py>, resources: Resources) -> Self {
        Self { py, resources, progress: None }
    }

    /// Has a function called now and then, and at the end, with the work done and the work in all.
    pub fn with_progress(self, progress: Option<Py<PyAny>>) -> Self {
        Self { progress, ..self }
    }

    /// Runs the job, and turns its diagnostics into Python's warnings.
    pub fn run<T: Send>(
        self,
        job: impl FnOnce(&mut Context<'_>) -> Result<T> + Send,
    ) -> PyResult<T> {
        let py = self.py;
        let (outcome, record) = self.record(job)?;
        warn(py, record.diagnostics).map(|()| outcome)
    }

    /// Runs a job that writes `target`. Returns the bytes, unless they went to a file.
    pub fn write<T>(
        self,
        target: &Target,
        job: impl FnOnce(&mut Context<'_>) -> Result<T> + Send,
    ) -> PyResult<Vec<u8>> {
        self.run(|context| {
            let Target(_, is_file) = *target;
            if is_file {
                return job(context).map(|_| Vec::new());
            }
            let memory = Memory::new(context.resources.max_memory());
            job(&mut context.with_storage(&memory))?;
            Ok(memory.take_files().pop().map(|(_, bytes)| bytes).unwrap_or_default())
        })
    }

    /// Runs the job, and leaves what it reported to the caller.
    pub fn record<T: Send>(
        self,
        job: impl FnOnce(&mut Context<'_>) -> Result<T> + Send,
    ) -> PyResult<(T, Record)> {
        let Self { py, resources, progress } = self;
        let control = Control::new();
        let stage = Mutex::new(None);
        let work = || -> Result<(T, Record)> {
            let mut recorder = Recorder { record: Record::default(), stage: &stage };
            let mut context = Context::new(resources, &Disk, &mut recorder)
                .with_cancellation(Cancellation::all_at_once(&control));
            let outcome = job(&mut context)?;
            Ok((outcome, recorder.record))
        };
        let report_progress = |py: Python<'_>| -> PyResult<()> {
            let current = lock(&stage).clone();
            if let (Some(progress), Some(current)) = (&progress, current) {
                progress.call1(py, (current.done(), current.stage.total))?;
            }
            Ok(())
        };
        let poll = |py: Python<'_>| py.check_signals().and_then(|()| report_progress(py));

        let outcome = py.detach(|| {
            std::thread::scope(|scope| {
                let (running, ended) = mpsc::channel::<()>();
                let worker = std::thread::Builder::new().spawn_scoped(scope, || {
                    let _running = running;
                    work()
                })?;
                while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                    Python::attach(poll).inspect_err(|_| control.cancel())?;
                }
                let outcome =
                    worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                outcome.map_err(exception)
            })
        })?;
        report_progress(py)?;
        Ok(outcome)
    }
}
