//! The one place that chooses a reader by a file's content, for everything but pictures.

use cellwright_base::text::decode;
use cellwright_base::{Budget, Diagnostic, Error, Resources, Result, npy};

use super::cells::UsualEnds;
use super::{
    ReadOptions, array, blocks, encoding, json, micromouse, moving_ai, posts, pyamaze, ros, svg,
    underscores, wall_bits,
};
use crate::Maze;

/// What a reader has made of a file.
pub(super) struct Parsed {
    /// The layers of a 3D maze lie one below another in it.
    pub maze: Maze,
    pub layers: u64,
    pub usual_ends: Option<UsualEnds>,
}

impl Parsed {
    pub fn flat(maze: Maze) -> Self {
        Self { maze, layers: 1, usual_ends: None }
    }

    pub fn with_custom(maze: Maze, usual_ends: UsualEnds) -> Self {
        Self { usual_ends: Some(usual_ends), ..Self::flat(maze) }
    }
}

pub(super) fn read(
    bytes: &[u8],
    options: &ReadOptions,
    resources: &Resources,
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Parsed> {
    if micromouse::is_binary(bytes) {
        let maze = micromouse::read_binary(bytes, budget)?;
        return Ok(Parsed::with_custom(maze, UsualEnds::Micromouse));
    } else if bytes.starts_with(b"%PDF-") {
        return Err(Error::input(
            "a maze cannot be read from a PDF",
            "export its page as PNG, and give that",
        ));
    } else if bytes.starts_with(npy::MAGIC) {
        return array::read(bytes, options, budget, diagnostics).map(Parsed::flat);
    }
    let text = &*decode(bytes, budget)?;
    let parsed = if svg::recognise(text) {
        svg::blocks(text).and_then(|rows| blocks::read_native(rows, options, budget))
    } else if ros::recognise(text) {
        ros::read(text, options, resources, budget, diagnostics).map(Parsed::flat)
    } else if json::recognise(text) {
        json::read(text, options, budget, diagnostics)
    } else if moving_ai::recognise(text) {
        moving_ai::read(text, options, budget).map(Parsed::flat)
    } else if pyamaze::recognise(text) {
        pyamaze::read(text, budget).map(|maze| Parsed::with_custom(maze, UsualEnds::Pyamaze))
    } else if micromouse::is_list(text) {
        let maze = micromouse::read_list(text, budget);
        maze.map(|maze| Parsed::with_custom(maze, UsualEnds::Micromouse))
    } else {
        read_rows(text, options, budget, diagnostics)
    };
    parsed.map_err(|error| encoding::explain(error, text))
}

/// The dialects that show a maze row by row, which JSON can hold too. Block text takes what no
/// other claims.
pub(super) fn read_rows(
    text: &str,
    options: &ReadOptions,
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Parsed> {
    let unnested = blocks::unnest(text, budget)?;
    let text = unnested.as_deref().unwrap_or(text);
    if posts::recognise(text) {
        posts::read(text, options, budget, diagnostics)
    } else if underscores::recognise(text) {
        underscores::read(text, options, budget, diagnostics)
    } else if wall_bits::recognise(text) {
        wall_bits::read(text, options, budget, diagnostics)
    } else {
        blocks::read(text, options, budget, diagnostics)
    }
}
