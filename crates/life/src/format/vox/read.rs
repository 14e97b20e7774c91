//! Reading a scene: every visible voxel is a live cell, where the scene's transforms put it.

use cellwright_base::{Budget, Diagnostic, Error, Result};

use super::scene::Scene;
use super::write::palette;
use super::{SETTINGS, to_cell};
use crate::format::life3;
use crate::point::add;
use crate::{Pattern, Point};

/// A scene may show a model many times, so a small file can describe a vast one.
const MAX_VOXELS: usize = 1 << 29;

pub(in crate::format) fn read(
    bytes: &[u8],
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Pattern> {
    budget.take(2 * bytes.len() as u64, "reading it")?;
    let scene = Scene::load(bytes)?;
    let models = scene.visible_models(diagnostics)?;
    let count =
        models.iter().fold(0, |all: usize, (model, _)| all.saturating_add(model.voxels.len()));
    if count > MAX_VOXELS {
        let problem = format!("the scene has {count} voxels, and the limit is {MAX_VOXELS}");
        return Err(Error::input(problem, "hide or remove some of its models"));
    }

    let settings = scene.root_attribute(SETTINGS);
    let (mut pattern, base) = match settings {
        Some(text) => life3::read_attached(text, budget, diagnostics)?,
        None => (Pattern::default(), [0; 3]),
    };
    let states = pattern.rule.map_or(2, |rule| rule.states());
    if settings.is_none() || !scene.is_plain() || scene.data.palette != palette(states) {
        let loss = Diagnostic::loss("a universe does not keep its colours, materials or scene");
        diagnostics.push(loss.quiet());
    }
    let mut cells: Vec<(Point, u8)> = Vec::new();
    for (model, placement) in models {
        budget.reserve(&mut cells, model.voxels.len(), "reading it")?;
        cells.extend(model.voxels.iter().map(|voxel| {
            let at = placement.place([voxel.x, voxel.y, voxel.z].map(i64::from), model);
            (add(to_cell(at), base), if states > 2 { voxel.i + 1 } else { 1 })
        }));
        // In rows, cells pack 64 to a piece.
        cells.sort_unstable_by_key(|&([x, y, z], state)| (z, y, state, x));
        cells.drain(..).try_for_each(|(at, state)| pattern.push(at, 1, state, 0, budget))?;
    }
    Ok(pattern)
}
