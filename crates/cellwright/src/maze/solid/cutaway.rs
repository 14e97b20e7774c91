//! A 3D maze with the walls that hide its answer taken away.

use std::collections::HashMap;

use cellwright_base::{Control, Resources, Result};
use cellwright_life::{Space, Universe};
use cellwright_maze::{Maze3, Point3};
use cellwright_render::internal::{THREE_QUARTERS, cut};
use cellwright_render::{Colouring, Look, Palette};

use super::Answer;

/// Any rule with this many states will do. They run from the palette's bright end to its dark one.
const RULE: &str = "4/4/4/M";
const BRIGHT: u8 = 1;
const SURVIVOR: u8 = 2;
const WALL: u8 = 3;

/// The screen is divided into this many squares to a block.
const FINENESS: f64 = 2.0;
/// Walls are cleared this many squares round the line of sight to a block.
const CLEARANCE: i64 = 3;

/// A block's square on the screen, and its nearness to the eye.
fn project(block: Point3) -> ([i64; 2], f64) {
    let ([x, y, z], [eye_x, eye_y, eye_z]) = (block.map(|place| place as f64), THREE_QUARTERS);
    let (level, length) = (eye_x.hypot(eye_z), eye_x.hypot(eye_z).hypot(eye_y));
    let (right, forward) = ((x * eye_z - z * eye_x) / level, (x * eye_x + z * eye_z) / level);
    let (up, nearness) =
        ((y * level - forward * eye_y) / length, (y * eye_y + forward * level) / length);
    ([right, up].map(|place| (FINENESS * place).round() as i64), nearness)
}

pub fn show(
    maze: &Maze3,
    answer: &Answer<'_>,
    look: &mut Look,
    resources: &Resources,
    control: &Control,
) -> Result<Universe> {
    // With parallel rays, what hides a block is exactly what `project` says.
    (look.orthographic, look.colouring, look.palette) =
        (true, Some(Colouring::State), Palette::Cividis);
    let survivors =
        maze.blocks().filter(|&block| answer.shows_survivors && answer.filled.is_aisle(block));
    let shown = survivors
        .map(|block| (block, SURVIVOR))
        .chain(answer.bright.iter().map(|&block| (block, BRIGHT)));
    let mut universe = Universe::new(RULE.parse()?, Space::Unbounded, resources)?;
    let mut farthest: HashMap<[i64; 2], f64> = HashMap::new();
    for (block, state) in shown {
        control.check()?;
        universe.set_state(block, state)?;
        let (([x, y], nearness), near) = (project(block), -CLEARANCE..=CLEARANCE);
        for [dx, dy] in near
            .clone()
            .flat_map(|dx| near.clone().map(move |dy| [dx, dy]))
            .filter(|[dx, dy]| dx * dx + dy * dy <= CLEARANCE.pow(2))
        {
            farthest
                .entry([x + dx, y + dy])
                .and_modify(|least| *least = least.min(nearness))
                .or_insert(nearness);
        }
    }
    for wall in maze.blocks().filter(|&block| !maze.is_aisle(block)) {
        control.check()?;
        let (square, nearness) = project(wall);
        if farthest.get(&square).is_none_or(|&least| nearness < least) && universe.state(wall) == 0
        {
            universe.set_state(wall, WALL)?;
        }
    }
    Ok(universe)
}

/// Cuts the near corner out, through layers of cells so that passages show.
pub fn open_corner(maze: &Maze3, look: &mut Look) {
    look.cuts = (0..3).map(|axis| cut(axis, (maze.size()[axis] / 3) as i64 | 1)).collect();
    look.colouring = Some(Colouring::Position);
}
