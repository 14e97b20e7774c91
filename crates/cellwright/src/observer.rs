//! Following a job on standard error: a progress bar for each stage, and its diagnostics.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::Duration;

use cellwright_base::{Diagnostic, DiagnosticKind};
use cellwright_tasks::{CommandLine, Observer, Progress, Stage};
use indicatif::{ProgressBar, ProgressStyle};

use crate::interrupt::Interrupt;
use crate::terminal::say;

/// A stage that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);
/// Further diagnostics about one file are only counted.
const MOST_DIAGNOSTICS: usize = 10;

pub struct Terminal {
    interrupt: Interrupt,
    /// The thread that draws the bar, which ends when the sender is dropped.
    bar: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
    diagnostics_by_file: BTreeMap<Option<String>, usize>,
}

impl Terminal {
    pub fn new(interrupt: Interrupt) -> Self {
        Self { interrupt, bar: None, diagnostics_by_file: BTreeMap::new() }
    }

    /// Says how many diagnostics were left out.
    pub fn finish(self) {
        for (file, count) in self.diagnostics_by_file {
            if count > MOST_DIAGNOSTICS {
                let place = file.map_or(String::new(), |file| format!("{file}: "));
                say(format!("note: {place}and {} more", count - MOST_DIAGNOSTICS));
            }
        }
    }
}

impl Observer for Terminal {
    fn stage_began(&mut self, progress: &Progress) {
        // From here on the job heeds its cancellation, and may have work or temporary files.
        self.interrupt.defer();
        if !io::stderr().is_terminal() {
            return;
        }
        let (running, ended) = mpsc::channel();
        let progress = progress.clone();
        let thread = std::thread::Builder::new().spawn(move || draw_bar(&progress, &ended));
        // Without a thread there is no bar, which is no reason to stop.
        self.bar = thread.ok().map(|thread| (running, thread));
    }

    fn stage_ended(&mut self) {
        if let Some((running, thread)) = self.bar.take() {
            drop(running);
            let _ = thread.join();
        }
    }

    fn resumed(&mut self, path: &Path, holds: &str) -> ControlFlow<()> {
        say(format!("resuming from {}, which has {holds}", path.display()));
        ControlFlow::Continue(())
    }

    fn diagnostic(&mut self, diagnostic: Diagnostic) {
        let count = self.diagnostics_by_file.entry(diagnostic.place.file.clone()).or_default();
        *count += 1;
        if *count <= MOST_DIAGNOSTICS {
            let heading = match diagnostic.kind {
                DiagnosticKind::Loss => "warning",
                DiagnosticKind::Guess | DiagnosticKind::Information => "note",
            };
            say(format!("{heading}: {}", diagnostic.worded(&CommandLine)));
        }
    }
}

fn draw_bar(progress: &Progress, ended: &mpsc::Receiver<()>) {
    let is_running_after = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    if !is_running_after(PATIENCE) {
        return;
    }
    let Stage { doing, unit, total } = progress.stage;
    let template = match (unit, total) {
        (Some(unit), Some(_)) => {
            format!("{doing} {{bar:30}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left")
        }
        (Some(unit), None) => format!("{{spinner}} {doing}: {{human_pos}} {unit}"),
        (None, _) => format!("{{spinner}} {doing}"),
    };
    let style = ProgressStyle::with_template(&template).unwrap_or(ProgressStyle::default_bar());
    let bar = ProgressBar::new(total.unwrap_or(0)).with_style(style);
    bar.set_position(progress.done());
    bar.reset_eta();
    while is_running_after(REDRAW) {
        bar.set_position(progress.done());
        bar.tick();
    }
    bar.finish_and_clear();
}
