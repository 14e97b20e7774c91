//! Running the jobs of `cellwright_tasks` from the window.

use std::ops::ControlFlow;
use std::path::Path;

use cellwright_base::{Control, Diagnostic, Result};
use cellwright_life::Census;
use cellwright_tasks::{Cancellation, Context, Observer, Progress};

use crate::context::AppContext;
use crate::files::file_name;
use crate::host;
use crate::work::lock;

/// Shows a job's progress in the status bar, and its diagnostics as warnings.
struct Listener<'a> {
    app: &'a AppContext,
    on_census: &'a mut dyn FnMut(&Census) -> ControlFlow<()>,
}

impl Observer for Listener<'_> {
    fn stage_began(&mut self, progress: &Progress) {
        *lock(&self.app.progress) = Some(progress.clone());
    }

    fn diagnostic(&mut self, diagnostic: Diagnostic) {
        self.app.warn(diagnostic);
    }

    fn census(&mut self, so_far: &Census) -> ControlFlow<()> {
        (self.on_census)(so_far)
    }
}

impl AppContext {
    /// Runs a job on this thread, which must not be the one that draws. Cancelling `control`
    /// abandons it.
    pub fn run_job<T>(
        &self,
        control: &Control,
        job: impl FnOnce(&mut Context<'_>) -> Result<T>,
    ) -> Result<T> {
        self.run_search(control, &mut |_| ControlFlow::Continue(()), job)
    }

    /// Like [`run_job`](Self::run_job), and shows `on_census` what has been counted so far.
    pub fn run_search<T>(
        &self,
        control: &Control,
        on_census: &mut dyn FnMut(&Census) -> ControlFlow<()>,
        job: impl FnOnce(&mut Context<'_>) -> Result<T>,
    ) -> Result<T> {
        host::with_storage(|storage| {
            let mut listener = Listener { app: self, on_census };
            let mut context = Context::new(self.resources, storage, &mut listener)
                .with_cancellation(Cancellation::all_at_once(control));
            job(&mut context)
        })
    }

    /// Runs a job that saves `what`, such as "the picture", and tells the user when it is done.
    ///
    /// Its plan should force the output, as the file dialog has asked about replacing it.
    pub fn save<T>(
        &self,
        what: &str,
        path: &Path,
        control: &Control,
        job: impl FnOnce(&mut Context<'_>) -> Result<T>,
    ) -> Result<T> {
        let outcome = self.run_job(control, job)?;
        self.remark(format!("Saved {what} as {}", file_name(path)));
        Ok(outcome)
    }
}
