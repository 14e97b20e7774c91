//! Speed and memory of the real binary, as ratios taken in one run.
//!
//! `cargo bench -p cellwright --bench speed -- [FOLDER] [--targets | --others]`. The folder holds
//! the yardsticks `life.c`, `maze.c`, `golly.sh` and `soups.py`, and is relative to the repository.
//! Without it, those comparisons are left out. `PYTHON` names a Python that has NumPy and SciPy,
//! if `python3` does not. A flag prints only the first table or only the second.

#![allow(clippy::print_stdout, reason = "the table is the output")]

mod life;
mod mazes;
mod measure;
mod others;

use std::path::Path;

/// A row of the first table. `against` is what the figure is compared with, and the ratio if that
/// could be measured.
fn target_row(work: &str, figure: &str, (against, ratio): (&str, Option<f64>), least: &str) {
    let digits = |ratio: f64| if ratio < 100.0 { 2 } else { 0 };
    let ratio = ratio.map_or(String::new(), |ratio| format!("{ratio:.*}", digits(ratio)));
    println!("| {work} | {figure} | {against} | {ratio} | {least} |");
}

fn main() {
    let scratch = tempfile::tempdir().expect("there is a place for temporary files");
    let has_flag = |flag: &str| std::env::args().any(|word| word == flag);
    let yardsticks = std::env::args().skip(1).find(|word| !word.starts_with("--"));
    let yardsticks =
        yardsticks.map(|folder| Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(folder));
    let (yardsticks, scratch) = (yardsticks.as_deref(), scratch.path());
    if !has_flag("--others") {
        println!("| Work | Figure | Against | Ratio | Aim |\n|---|---|---|---|---|");
        life::print(yardsticks, scratch);
        mazes::print(yardsticks, scratch);
        println!();
    }
    if !has_flag("--targets") {
        others::print(yardsticks, scratch);
    }
}
