//! Maze formats that are recognised but not read, so that none is mistaken for block text.

use cellwright_base::internal::lines;
use cellwright_base::{Error, Result};

fn refusal(format: &str) -> Error {
    Error::input(
        format!("this is {format}, which this version does not read"),
        "give block text (# for wall, . for aisle), a grid of 1 and 0, or a picture",
    )
}

pub(super) fn check_bytes(bytes: &[u8]) -> Result<()> {
    if bytes.len() == 256 && bytes.iter().all(|&walls| walls < 16) {
        return Err(refusal("a binary micromouse maze"));
    }
    Ok(())
}

pub(super) fn check_text(text: &str) -> Result<()> {
    let rows = lines(text).map(|(_, line)| line.trim()).filter(|line| !line.is_empty());
    let first = rows.clone().next().unwrap_or_default();
    let format = if first.contains(['+', 'o']) && first.contains("--") {
        "a drawing with thin walls"
    } else if first.starts_with("type octile") {
        "a Moving AI map"
    } else if rows.clone().take(20).any(|line| line.starts_with("image:")) {
        "a ROS map"
    } else if first.replace(' ', "").eq_ignore_ascii_case("cell,E,W,N,S") {
        "a pyamaze table"
    } else if is_micromouse_list(rows) {
        "a micromouse .num list"
    } else {
        return Ok(());
    };
    Err(refusal(format))
}

/// Six numbers on every line, of which the first two count through the cells of a walled maze.
fn is_micromouse_list<'a>(rows: impl Iterator<Item = &'a str>) -> bool {
    let mut cells: Vec<[u16; 6]> = Vec::new();
    for row in rows {
        let numbers = row.split_whitespace().take(7).map(|word| word.parse().ok());
        match numbers.collect::<Option<Vec<u16>>>().and_then(|all| all.try_into().ok()) {
            Some(cell) => cells.push(cell),
            None => return false,
        }
    }
    let side =
        |axis: usize| cells.iter().map(|cell| usize::from(cell[axis]) + 1).max().unwrap_or(0);
    let distinct: rustc_hash::FxHashSet<&[u16]> = cells.iter().map(|cell| &cell[..2]).collect();
    side(0).min(side(1)) > 1 && distinct.len() == cells.len() && cells.len() == side(0) * side(1)
}
