//! Reading a scene: every visible voxel is a live cell, where the scene's transforms put it.

use cellwright_base::text::quote;
use cellwright_base::{Budget, Diagnostic, Error, Result};
use dot_vox::{Dict, DotVoxData, Model, SceneNode};

use super::{SETTINGS, to_cell};
use crate::format::life3;
use crate::point::{add, subtract};
use crate::{Pattern, Point};

/// A scene may use a node more than once, so a small file can describe a vast one, or a loop.
const MAX_NODES: usize = 1 << 20;
const MAX_VOXELS: usize = 1 << 29;

fn damaged(what: impl std::fmt::Display) -> Error {
    Error::input(
        format!("the .vox file is damaged or cut short ({what})"),
        "get the whole file, or save it again",
    )
}

/// A turn, whose rows each have one 1 or -1, and then a move.
#[derive(Clone, Copy)]
struct Placement {
    turn: [Point; 3],
    shift: Point,
}

impl Placement {
    const NONE: Self = Self { turn: [[1, 0, 0], [0, 1, 0], [0, 0, 1]], shift: [0; 3] };

    fn turned(&self, point: Point) -> Point {
        self.turn.map(|row| row[0] * point[0] + row[1] * point[1] + row[2] * point[2])
    }

    /// This placement, applied after that of a child's `frame`.
    fn then(&self, frame: &Dict) -> Result<Self> {
        let bad = |value: &str| damaged(format!("{} is not a transform", quote(value)));
        let mut child = Self::NONE;
        if let Some(value) = frame.get("_t") {
            let numbers: Option<Vec<i32>> =
                value.split_whitespace().map(|n| n.parse().ok()).collect();
            let shift: [i32; 3] =
                numbers.and_then(|all| all.try_into().ok()).ok_or_else(|| bad(value))?;
            child.shift = shift.map(i64::from);
        }
        if let Some(value) = frame.get("_r") {
            // Checked here because `dot_vox` panics on a bad one.
            let is_turn =
                |byte: &u8| byte & 3 < 3 && byte >> 2 & 3 < 3 && byte & 3 != byte >> 2 & 3;
            let byte = value.trim().parse().ok().filter(is_turn).ok_or_else(|| bad(value))?;
            let columns = dot_vox::Rotation::from_byte(byte).to_cols_array_2d();
            child.turn = [0, 1, 2].map(|row| columns.map(|column| column[row] as i64));
        }
        let columns = [0, 1, 2].map(|column| self.turned(child.turn.map(|row| row[column])));
        Ok(Self {
            turn: [0, 1, 2].map(|row| columns.map(|column| column[row])),
            shift: add(self.shift, self.turned(child.shift)),
        })
    }

    /// A model turns about a corner between voxels, so it is voxels' centres that are turned.
    fn place(&self, voxel: Point, model: &Model) -> Point {
        let middle = [model.size.x, model.size.y, model.size.z].map(|side| i64::from(side / 2));
        let doubled = self.turned(subtract(voxel, middle).map(|n| 2 * n + 1));
        add(doubled.map(|n| n.div_euclid(2)), self.shift)
    }
}

/// `dot_vox` drops chunks that it cannot read, and recurses into nested ones without limit.
fn load(bytes: &[u8]) -> Result<DotVoxData> {
    let number = |bytes: &[u8], at: usize| {
        Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
    };
    let count_chunks = || -> Option<[usize; 2]> {
        let first = number(bytes, 12)?.checked_add(20).filter(|_| &bytes[8..12] == b"MAIN")?;
        let mut rest = bytes.get(first..)?.get(..number(bytes, 16)?)?;
        let mut counts = [0, 0];
        while !rest.is_empty() {
            let length = number(rest, 4).filter(|_| number(rest, 8) == Some(0))?;
            counts[0] += usize::from(rest.starts_with(b"XYZI"));
            counts[1] += usize::from(matches!(&rest[..4], b"nTRN" | b"nGRP" | b"nSHP"));
            rest = rest.get(12..)?.get(length..)?;
        }
        Some(counts)
    };
    let counts = count_chunks().ok_or_else(|| damaged("its chunks do not add up"))?;
    let data = dot_vox::load_bytes(bytes).map_err(damaged)?;
    if counts != [data.models.len(), data.scenes.len()] || data.models.is_empty() {
        return Err(damaged("a model or a node is missing or unreadable"));
    }
    Ok(data)
}

fn visible_models<'a>(
    data: &'a DotVoxData,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Vec<(&'a Model, Placement)>> {
    const ANIMATED: &str = "it is animated, and only the first frame was read";
    let mut note = |problem: &str| {
        let loss = Diagnostic::loss(problem);
        if !diagnostics.contains(&loss) {
            diagnostics.push(loss);
        }
    };
    // Without a scene, the models are the frames of an animation.
    if data.scenes.is_empty() {
        let size = data.models[0].size;
        let shift = [size.x, size.y, size.z].map(|side| i64::from(side / 2));
        if data.models.len() > 1 {
            note(ANIMATED);
        }
        let shift = subtract(shift, [0, size.y.into(), 0]);
        return Ok(vec![(&data.models[0], Placement { shift, ..Placement::NONE })]);
    }
    let mut found = Vec::new();
    let mut pending = vec![(0, Placement::NONE)];
    let mut seen = 0;
    while let Some((id, placement)) = pending.pop() {
        match data.scenes.get(id as usize).ok_or_else(|| damaged(format!("it has no node {id}")))? {
            SceneNode::Transform { attributes, frames, child, layer_id } => {
                let layer = data.layers.get(*layer_id as usize);
                if attributes.get("_hidden").is_some_and(|it| it == "1")
                    || layer.is_some_and(|it| it.hidden())
                {
                    note("hidden models were left out");
                    continue;
                }
                if frames.len() > 1 {
                    note(ANIMATED);
                }
                let first = frames.first().map(|frame| placement.then(&frame.attributes));
                pending.push((*child, first.unwrap_or(Ok(placement))?));
            }
            SceneNode::Group { children, .. } => {
                pending.extend(children.iter().map(|&id| (id, placement)))
            }
            SceneNode::Shape { models, .. } => {
                if models.len() > 1 {
                    note(ANIMATED);
                }
                let model =
                    models.first().and_then(|first| data.models.get(first.model_id as usize));
                found.push((model.ok_or_else(|| damaged("a shape has no model"))?, placement));
            }
        }
        seen += 1;
        if seen + pending.len() > MAX_NODES {
            return Err(damaged(format!("its scene loops, or has over {MAX_NODES} nodes")));
        }
    }
    Ok(found)
}

pub(in crate::format) fn read(
    bytes: &[u8],
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Pattern> {
    budget.take(2 * bytes.len() as u64, "reading it")?;
    let data = load(bytes)?;
    let models = visible_models(&data, diagnostics)?;
    let count =
        models.iter().fold(0, |all: usize, (model, _)| all.saturating_add(model.voxels.len()));
    if count > MAX_VOXELS {
        let problem = format!("the scene has {count} voxels, and the limit is {MAX_VOXELS}");
        return Err(Error::input(problem, "hide or remove some of its models"));
    }

    let mut pattern = match data.scenes.first() {
        Some(SceneNode::Transform { attributes, .. }) if attributes.contains_key(SETTINGS) => {
            life3::read(&attributes[SETTINGS], budget, diagnostics)
                .map_err(|it| it.within("in its settings"))?
        }
        _ => {
            let loss = Diagnostic::loss("a universe does not keep its colours, materials or scene");
            diagnostics.push(loss.quiet());
            Pattern::default()
        }
    };
    let base = pattern.pieces.drain(..).next().map_or([0; 3], |piece| piece.first);
    pattern.forget_lines();
    let has_states = pattern.rule.is_some_and(|rule| rule.states() > 2);
    let mut cells: Vec<(Point, u8)> = Vec::new();
    for (model, placement) in models {
        budget.reserve(&mut cells, model.voxels.len(), "reading it")?;
        cells.extend(model.voxels.iter().map(|voxel| {
            let at = placement.place([voxel.x, voxel.y, voxel.z].map(i64::from), model);
            (add(to_cell(at), base), if has_states { voxel.i + 1 } else { 1 })
        }));
        // In rows, cells pack 64 to a piece.
        cells.sort_unstable_by_key(|&([x, y, z], state)| (z, y, state, x));
        cells.drain(..).try_for_each(|(at, state)| pattern.push(at, 1, state, 0, budget))?;
    }
    Ok(pattern)
}
