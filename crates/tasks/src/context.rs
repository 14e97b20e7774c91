//! What every job's driver is given, and how it reports to its front end.

use std::ops::ControlFlow;

use cellwright_base::{Control, Diagnostic, Resources};

use crate::{Observer, Progress, Stage, Storage};

/// The two ways in which a job can be cut short, from any thread.
#[derive(Clone, Debug, Default)]
pub struct Cancellation {
    /// Ends the work early. A job that has something whole to show still writes its outputs.
    pub stop: Control,
    /// Gives up on the outputs too, and leaves every file as it was.
    pub abandon: Control,
}

impl Cancellation {
    /// For a front end with one Cancel button, after which nothing is written.
    pub fn all_at_once(control: &Control) -> Self {
        Self { stop: control.clone(), abandon: control.clone() }
    }
}

/// All that a job needs from its front end, other than its plan.
pub struct Context<'a> {
    /// What the work may use.
    pub resources: Resources,
    /// Where outputs go.
    pub storage: &'a dyn Storage,
    /// How the front end cuts the job short.
    pub cancellation: Cancellation,
    observer: &'a mut dyn Observer,
    is_in_stage: bool,
}

impl<'a> Context<'a> {
    /// A context whose job runs to its end unless the observer breaks.
    pub fn new(
        resources: Resources,
        storage: &'a dyn Storage,
        observer: &'a mut dyn Observer,
    ) -> Self {
        let cancellation = Cancellation::default();
        Self { resources, storage, cancellation, observer, is_in_stage: false }
    }

    /// The same, cut short by `cancellation`.
    #[must_use]
    pub fn with_cancellation(self, cancellation: Cancellation) -> Self {
        Self { cancellation, ..self }
    }

    /// A context for a part of the job whose outputs go elsewhere.
    pub fn with_storage<'b>(&'b mut self, storage: &'b dyn Storage) -> Context<'b> {
        Context {
            resources: self.resources,
            storage,
            cancellation: self.cancellation.clone(),
            observer: self.observer,
            is_in_stage: self.is_in_stage,
        }
    }

    /// Does one stage of the work. `work` counts its units in the control, and must heed it: it is
    /// cancelled when the job is stopped.
    pub fn stage<T>(&mut self, stage: Stage, work: impl FnOnce(&mut Self, &Control) -> T) -> T {
        let control = self.cancellation.stop.sharing_cancellation();
        self.announce(stage, &control, work)
    }

    /// Like [`stage`](Self::stage), for making outputs, which goes on until the job is abandoned.
    pub fn output_stage<T>(
        &mut self,
        stage: Stage,
        work: impl FnOnce(&mut Self, &Control) -> T,
    ) -> T {
        let control = self.cancellation.abandon.sharing_cancellation();
        self.announce(stage, &control, work)
    }

    /// A stage within another, such as writing one frame of a run, is not announced.
    fn announce<T>(
        &mut self,
        stage: Stage,
        control: &Control,
        work: impl FnOnce(&mut Self, &Control) -> T,
    ) -> T {
        if self.is_in_stage {
            return work(self, control);
        }
        self.is_in_stage = true;
        self.observer.stage_began(&Progress::new(stage, control));
        let outcome = work(self, control);
        self.observer.stage_ended();
        self.is_in_stage = false;
        outcome
    }

    /// Tells the user of a guess, a loss or a piece of information, unless it is a quiet one.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        if !diagnostic.is_quiet {
            self.observer.diagnostic(diagnostic);
        }
    }

    /// Gives `work` a list for a library's diagnostics, and reports them even if it fails: a guess
    /// may be what explains the error.
    pub fn reporting<T>(&mut self, work: impl FnOnce(&mut Vec<Diagnostic>) -> T) -> T {
        let mut diagnostics = Vec::new();
        let outcome = work(&mut diagnostics);
        for diagnostic in diagnostics {
            self.report(diagnostic);
        }
        outcome
    }

    /// Shows the observer something, and stops the job if it breaks.
    pub fn notify(&mut self, event: impl FnOnce(&mut dyn Observer) -> ControlFlow<()>) {
        if event(self.observer).is_break() {
            self.cancellation.stop.cancel();
        }
    }
}
