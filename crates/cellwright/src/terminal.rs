//! Results on standard output; progress and warnings on standard error.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use cellwright_base::{Control, Diagnostic, Error, Result};
use cellwright_tasks::CommandLine;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

/// Work that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);

/// A line on standard error. If that is closed there is nobody to tell.
pub fn say(message: impl Display) {
    // A progress bar may be on the line.
    let clear = if cfg!(unix) && io::stderr().is_terminal() { "\r\x1B[K" } else { "" };
    let _ = writeln!(io::stderr(), "{clear}{message}");
}

/// Runs `work`, and prints what it adds to the list under `heading`, even if it fails.
pub fn noting<T>(heading: &str, work: impl FnOnce(&mut Vec<Diagnostic>) -> T) -> T {
    const MOST: usize = 10;
    let mut notes = Vec::new();
    let outcome = work(&mut notes);
    notes
        .iter()
        .take(MOST)
        .for_each(|note| say(format!("{heading}: {}", note.worded(&CommandLine))));
    if notes.len() > MOST {
        say(format!("{heading}: and {} more", notes.len() - MOST));
    }
    outcome
}

/// Prints the result as JSON, or as labelled lines.
pub fn report(as_json: bool, json: &impl Serialize, lines: &[(&str, String)]) -> Result<()> {
    report_with(as_json, json, lines, "")
}

/// Like `report`, with more text after the lines.
pub fn report_with(
    as_json: bool,
    json: &impl Serialize,
    lines: &[(&str, String)],
    more: &str,
) -> Result<()> {
    let width = lines.iter().map(|(label, _)| label.len() + 2).fold(12, usize::max);
    let text = match as_json {
        true => {
            serde_json::to_string(json).map_err(|cause| Error::io("write", &cause.into()))? + "\n"
        }
        false => {
            lines
                .iter()
                .map(|(label, value)| format!("{label:<width$}{value}\n"))
                .collect::<String>()
                + more
        }
    };
    match io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::io("write", &cause).in_file("standard output"))
        }
        _ => Ok(()),
    }
}

/// Rows under a heading, in columns. The last column may be of any width.
pub fn table<const N: usize>(
    heading: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let rows: Vec<[String; N]> = [heading.map(String::from)].into_iter().chain(rows).collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        // `format!` cannot pad to more than 65,535, and a code can be longer.
        let padded =
            |(cell, width): (&String, usize)| cell.clone() + &" ".repeat(width - cell.len() + 2);
        let cells = row[..N - 1].iter().zip(widths).map(padded).chain([row[N - 1].clone()]);
        format!("{}\n", cells.collect::<String>().trim_end())
    };
    if rows.len() > 1 {
        format!("\n{}", rows.iter().map(line).collect::<String>())
    } else {
        String::new()
    }
}

/// A point as the flags take it.
pub fn point(coordinates: &[i64]) -> String {
    coordinates.iter().map(i64::to_string).collect::<Vec<_>>().join(",")
}

/// Runs `work`, with a bar for how many of `total` `units` it has counted in `control`.
pub fn with_progress<T>(control: &Control, total: u64, units: &str, work: impl FnOnce() -> T) -> T {
    let template = format!("{{bar:30}} {{human_pos}}/{{human_len}} {units}, {{eta}} left");
    showing(control, total, &template, work)
}

/// Runs `work`, whose length is unknown, showing any bytes that it counts in `control`.
pub fn with_spinner<T>(control: Option<&Control>, doing: &str, work: impl FnOnce() -> T) -> T {
    let template =
        format!("{{spinner}} {doing}{}", if control.is_some() { ": {bytes}" } else { "" });
    showing(control.unwrap_or(&Control::new()), 0, &template, work)
}

fn showing<T>(control: &Control, total: u64, template: &str, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let before = control.done();
    let (working, ended) = mpsc::channel::<()>();
    let show = move || {
        let is_still_working = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
        if !is_still_working(PATIENCE) {
            return;
        }
        let style = ProgressStyle::with_template(template);
        let bar = ProgressBar::new(total).with_style(style.unwrap_or(ProgressStyle::default_bar()));
        bar.set_position(control.done() - before);
        bar.reset_eta();
        while is_still_working(REDRAW) {
            bar.set_position(control.done() - before);
            bar.tick();
        }
        bar.finish_and_clear();
    };
    std::thread::scope(|scope| {
        // Without a thread there is no bar, which is no reason to stop.
        let _ = std::thread::Builder::new().spawn_scoped(scope, show);
        let _working = working;
        work()
    })
}
