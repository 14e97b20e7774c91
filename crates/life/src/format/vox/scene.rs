//! The scene of a `.vox` file: which models are shown, and where.

use cellwright_base::text::quote;
use cellwright_base::{Diagnostic, Error, Result};
use dot_vox::{Dict, DotVoxData, Model, SceneNode};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Point;
use crate::point::{add, subtract};

/// A scene may use a node more than once, so a small file can describe a vast one, or a loop.
const MAX_NODES: usize = 1 << 20;

const ANIMATED: &str = "it is animated, and only the first frame was read";

pub(super) fn damaged(what: impl std::fmt::Display) -> Error {
    Error::input(
        format!("the .vox file is damaged or cut short ({what})"),
        "get the whole file, or save it again",
    )
}

/// A turn, whose rows each have one 1 or -1, and then a move.
#[derive(Clone, Copy)]
pub(super) struct Placement {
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
            child.turn = value.trim().parse().ok().and_then(turn).ok_or_else(|| bad(value))?;
        }
        let columns = [0, 1, 2].map(|column| self.turned(child.turn.map(|row| row[column])));
        Ok(Self {
            turn: [0, 1, 2].map(|row| columns.map(|column| column[row])),
            shift: add(self.shift, self.turned(child.shift)),
        })
    }

    /// A model turns about a corner between voxels, so it is voxels' centres that are turned.
    pub fn place(&self, voxel: Point, model: &Model) -> Point {
        let middle = [model.size.x, model.size.y, model.size.z].map(|side| i64::from(side / 2));
        let doubled = self.turned(subtract(voxel, middle).map(|n| 2 * n + 1));
        add(doubled.map(|n| n.div_euclid(2)), self.shift)
    }
}

/// The turn that a byte stands for. Two bits each give the column of the 1 in the first row and in
/// the second, and three more give the sign of each row.
fn turn(byte: u8) -> Option<[Point; 3]> {
    let first = usize::from(byte & 3);
    let second = usize::from(byte >> 2 & 3);
    if first == 3 || second == 3 || first == second {
        return None;
    }
    let mut turn = [[0; 3]; 3];
    for (row, column) in [first, second, 3 - first - second].into_iter().enumerate() {
        turn[row][column] = if byte >> (4 + row) & 1 == 1 { -1 } else { 1 };
    }
    Some(turn)
}

/// A file's content, with the ids that `dot_vox` drops.
pub(super) struct Scene {
    pub data: DotVoxData,
    /// For each node's id, its place in `data.scenes`.
    nodes: FxHashMap<u32, usize>,
    hidden_layers: FxHashSet<u32>,
}

/// The name of each chunk, and the number that its content begins with, which for a node or a
/// layer is its id. `dot_vox` would recurse into nested chunks without limit, so they are refused.
fn list_chunks(bytes: &[u8]) -> Option<Vec<(&[u8], u32)>> {
    let number =
        |bytes: &[u8], at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let content = number(bytes, 12).filter(|_| &bytes[8..12] == b"MAIN")?;
    let children = number(bytes, 16)?;
    let mut rest = bytes.get(20..)?.get(content as usize..)?.get(..children as usize)?;
    let mut chunks = Vec::new();
    while !rest.is_empty() {
        let length = number(rest, 4).filter(|_| number(rest, 8) == Some(0))?;
        let (content, after) = rest.get(12..)?.split_at_checked(length as usize)?;
        chunks.push((&rest[..4], number(content, 0).unwrap_or(0)));
        rest = after;
    }
    Some(chunks)
}

fn attributes(node: &SceneNode) -> &Dict {
    match node {
        SceneNode::Transform { attributes, .. }
        | SceneNode::Group { attributes, .. }
        | SceneNode::Shape { attributes, .. } => attributes,
    }
}

fn children(node: &SceneNode) -> &[u32] {
    match node {
        SceneNode::Transform { child, .. } => std::slice::from_ref(child),
        SceneNode::Group { children, .. } => children,
        SceneNode::Shape { .. } => &[],
    }
}

/// The frame of an animation that some attributes are for.
fn frame_number(attributes: &Dict) -> u32 {
    attributes.get("_f").and_then(|number| number.trim().parse().ok()).unwrap_or(0)
}

impl Scene {
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let chunks = list_chunks(bytes).ok_or_else(|| damaged("its chunks do not add up"))?;
        let ids = |names: &[&[u8]]| -> Vec<u32> {
            chunks.iter().filter(|(name, _)| names.contains(name)).map(|&(_, id)| id).collect()
        };
        let node_ids = ids(&[b"nTRN", b"nGRP", b"nSHP"]);
        let layer_ids = ids(&[b"LAYR"]);
        let data = dot_vox::load_bytes(bytes).map_err(damaged)?;
        // `dot_vox` drops the chunks that it cannot read, and keeps the others in order.
        let counts = [ids(&[b"XYZI"]).len(), node_ids.len(), layer_ids.len()];
        if counts != [data.models.len(), data.scenes.len(), data.layers.len()] || counts[0] == 0 {
            return Err(damaged("a model, a node or a layer is missing or unreadable"));
        }
        let nodes: FxHashMap<u32, usize> = node_ids.into_iter().zip(0..).collect();
        if nodes.len() < data.scenes.len() {
            return Err(damaged("two nodes have one id"));
        }
        let layers = layer_ids.into_iter().zip(&data.layers);
        let hidden_layers = layers.filter(|(_, layer)| layer.hidden()).map(|(id, _)| id).collect();
        Ok(Self { data, nodes, hidden_layers })
    }

    fn node(&self, id: u32) -> Result<&SceneNode> {
        let place = self.nodes.get(&id).ok_or_else(|| damaged(format!("it has no node {id}")))?;
        Ok(&self.data.scenes[*place])
    }

    /// The id of the node that no other holds. MagicaVoxel's own is 0.
    fn root(&self) -> Result<u32> {
        let held: FxHashSet<u32> = self.data.scenes.iter().flat_map(children).copied().collect();
        let free: Vec<u32> = self.nodes.keys().copied().filter(|id| !held.contains(id)).collect();
        match free[..] {
            [only] => Ok(only),
            _ if free.is_empty() || free.contains(&0) => Ok(0),
            _ => Err(damaged("its scene has several roots")),
        }
    }

    /// An attribute of the root node.
    pub fn root_attribute(&self, key: &str) -> Option<&str> {
        attributes(self.node(self.root().ok()?).ok()?).get(key).map(String::as_str)
    }

    /// Whether it has no names, materials or layers, which only an editor adds.
    pub fn is_plain(&self) -> bool {
        let DotVoxData { scenes, materials, layers, .. } = &self.data;
        let count: usize = scenes.iter().map(|node| attributes(node).len()).sum();
        count <= 1 && materials.is_empty() && layers.iter().all(|it| it.attributes.is_empty())
    }

    fn is_hidden(&self, node: &SceneNode) -> bool {
        let is_on_hidden_layer = matches!(node, SceneNode::Transform { layer_id, .. }
            if self.hidden_layers.contains(layer_id));
        is_on_hidden_layer || attributes(node).get("_hidden").is_some_and(|it| it == "1")
    }

    pub fn visible_models(
        &self,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Vec<(&Model, Placement)>> {
        let models = &self.data.models;
        // Without a scene, the models are the frames of an animation.
        if self.data.scenes.is_empty() {
            diagnostics.extend((models.len() > 1).then(|| Diagnostic::loss(ANIMATED)));
            let size = models[0].size;
            let middle = [size.x, size.y, size.z].map(|side| i64::from(side / 2));
            let shift = subtract(middle, [0, size.y.into(), 0]);
            return Ok(vec![(&models[0], Placement { shift, ..Placement::NONE })]);
        }
        let mut found = Vec::new();
        let mut shown = FxHashSet::default();
        let mut has_hidden = false;
        let mut is_animated = false;
        let mut pending = vec![(self.root()?, Placement::NONE)];
        let mut seen = 0;
        while let Some((id, mut placement)) = pending.pop() {
            let node = self.node(id)?;
            if self.is_hidden(node) {
                has_hidden = true;
                continue;
            }
            if let SceneNode::Transform { frames, .. } = node {
                seen += frames.len().saturating_sub(1);
                is_animated |= frames.len() > 1;
                if let Some(first) = frames.iter().min_by_key(|it| frame_number(&it.attributes)) {
                    placement = placement.then(&first.attributes)?;
                }
            } else if let SceneNode::Shape { models: frames, .. } = node {
                seen += frames.len().saturating_sub(1);
                is_animated |= frames.len() > 1;
                let first = frames.iter().min_by_key(|it| frame_number(&it.attributes));
                let index = first.map_or(usize::MAX, |first| first.model_id as usize);
                let model = models.get(index).ok_or_else(|| damaged("a shape has no model"))?;
                found.push((model, placement));
                shown.insert(index);
            }
            pending.extend(children(node).iter().map(|&child| (child, placement)));
            seen += children(node).len();
            if seen > MAX_NODES {
                return Err(damaged(format!("its scene loops, or has over {MAX_NODES} nodes")));
            }
        }
        diagnostics.extend(has_hidden.then(|| Diagnostic::loss("hidden models were left out")));
        diagnostics.extend(is_animated.then(|| Diagnostic::loss(ANIMATED)));
        if shown.len() < models.len() && !has_hidden && !is_animated {
            diagnostics.push(Diagnostic::loss("models that are not in its scene were left out"));
        }
        Ok(found)
    }
}
