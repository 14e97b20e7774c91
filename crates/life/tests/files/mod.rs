//! Opening and saving files in memory.

// Each test file uses a part of this.
#![allow(dead_code)]

use cellwright_life::{Diagnostic, Format, Pattern, Point, Resources, Result, Setup, Universe};

pub fn load_with(file: impl AsRef<[u8]>, setup: &Setup) -> Result<(Universe, Vec<Diagnostic>)> {
    let resources = Resources::default().with_max_memory(1 << 26);
    let mut diagnostics = Vec::new();
    let pattern = Pattern::read(file.as_ref(), "in", &resources, &mut diagnostics)?;
    Ok((Universe::from_pattern(&pattern, setup, &resources, &mut diagnostics)?, diagnostics))
}

pub fn load(file: impl AsRef<[u8]>) -> Universe {
    let shown = String::from_utf8_lossy(file.as_ref()).into_owned();
    load_with(file, &Setup::default()).unwrap_or_else(|error| panic!("{shown:?}: {error}")).0
}

pub fn under_rule(rule: &str) -> Setup {
    let mut setup = Setup::default();
    setup.rule = Some(rule.parse().unwrap());
    setup
}

pub fn refusal(file: impl AsRef<[u8]>) -> String {
    let shown = String::from_utf8_lossy(file.as_ref()).into_owned();
    load_with(file, &Setup::default()).expect_err(&shown).to_string()
}

pub fn is_read_whole(file: impl AsRef<[u8]>) -> bool {
    !load_with(file, &Setup::default()).unwrap().1.iter().any(Diagnostic::is_loss)
}

/// The cells with their states, by z, then y, then x.
pub fn cells(universe: &Universe) -> Vec<(Point, u8)> {
    universe.cells().map(|cell| (cell.at, cell.state)).collect()
}

pub fn places(universe: &Universe) -> Vec<Point> {
    universe.cells().map(|cell| cell.at).collect()
}

pub fn bytes(universe: &Universe, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    universe.write(format, &mut bytes, &mut Vec::new()).unwrap();
    bytes
}

pub fn text(universe: &Universe, format: Format) -> String {
    String::from_utf8(bytes(universe, format)).unwrap()
}
