//! What every part of the window shares, on any thread: resources, seeds, and a way to the user.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use cellwright_base::internal::seed_from_clock;
use cellwright_base::{Error, ErrorKind, Resources, Result};

use crate::host::IS_BROWSER;
use crate::work::lock;

/// A tab holds a seed, a running copy, the copies on show and a volume to draw, so each piece of
/// work gets this fraction of the memory.
const MEMORY_SHARES: u64 = 6;

/// The command line's flags, and what the window calls them.
const CONTROLS: [(&str, &str); 25] = [
    ("--paper", "Paper"),
    ("--margin", "Margin"),
    ("--font", "Font"),
    ("--braid", "Braid"),
    ("--aisle", "Aisle"),
    ("--mask", "Mask"),
    ("--algorithm", "Generator"),
    ("--grid", "Grid"),
    ("--density", "Density"),
    ("--size", "Size"),
    ("--boundary", "Boundary"),
    ("--region", "Region"),
    ("--random", "Density"),
    ("--origin", "Origin"),
    ("--eye", "View"),
    ("--rule", "Laws"),
    ("--steps", "Generations"),
    ("--image-size", "Pixels"),
    ("--scale", "scale"),
    ("see `cellwright life rules`", "pick one under Named"),
    ("--symmetry", "Symmetry"),
    ("give --pattern", "name"),
    ("a name from `cellwright life patterns`", "one from Patterns"),
    (
        "raise --max-memory",
        if IS_BROWSER {
            "use the desktop program"
        } else {
            "raise --max-memory when starting cellwright"
        },
    ),
    (
        "keep --max-memory within what the machine has",
        if IS_BROWSER {
            "close some tabs"
        } else {
            "keep --max-memory when starting cellwright within what the machine has"
        },
    ),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// For the status bar.
    Remark,
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub level: Level,
    pub text: String,
}

#[derive(Clone)]
pub struct Desk {
    pub ctx: egui::Context,
    pub resources: Resources,
    notices: Arc<Mutex<Vec<Notice>>>,
    seed: Arc<AtomicU64>,
    titles: Arc<Mutex<HashMap<&'static str, u64>>>,
}

impl Desk {
    pub fn new(ctx: &egui::Context, resources: Resources, seed: Option<u64>) -> Self {
        Self {
            ctx: ctx.clone(),
            resources: resources.with_max_memory(resources.max_memory() / MEMORY_SHARES),
            notices: Arc::default(),
            titles: Arc::default(),
            seed: Arc::new(seed.unwrap_or_else(|| seed_from_clock() % 1_000_000).into()),
        }
    }

    pub fn fresh_seed(&self) -> u64 {
        self.seed.fetch_add(1, Relaxed)
    }

    /// A title for a new tab, with a number from the second on.
    pub fn fresh_title(&self, kind: &'static str) -> String {
        match *lock(&self.titles).entry(kind).and_modify(|count| *count += 1).or_insert(1) {
            1 => kind.into(),
            count => format!("{kind} {count}"),
        }
    }

    fn post(&self, level: Level, text: String) {
        lock(&self.notices).push(Notice { level, text });
        self.ctx.request_repaint();
    }

    pub fn remark(&self, text: impl Into<String>) {
        self.post(Level::Remark, text.into());
    }

    pub fn warn(&self, text: impl AsRef<str>) {
        self.post(Level::Warning, without_flags(text.as_ref()));
    }

    /// Tells the user of a failure, if this is one.
    pub fn report<T>(&self, outcome: Result<T>) -> Option<T> {
        let tell = |error: Error| match error.kind() {
            ErrorKind::Cancelled => self.remark("Cancelled"),
            _ => self.post(Level::Error, without_flags(&error.to_string())),
        };
        outcome.map_err(tell).ok()
    }

    pub fn take_notices(&self) -> Vec<Notice> {
        std::mem::take(&mut lock(&self.notices))
    }
}

/// The libraries' remedies name flags. Only the remedy is reworded, as the rest may quote the user.
pub fn without_flags(message: &str) -> String {
    if let Some((guess, _)) =
        message.rsplit_once(" (--").filter(|_| message.ends_with("overrules that)"))
    {
        return format!("{guess} (the Open dialog can overrule that)");
    }
    let Some((problem, remedy)) = message.rsplit_once("; ") else { return message.into() };
    let remedy =
        CONTROLS.iter().fold(remedy.to_string(), |text, (flag, name)| text.replace(flag, name));
    format!("{problem}; {remedy}")
}
