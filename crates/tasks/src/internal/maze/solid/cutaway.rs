//! A 3D maze with the walls that hide its answer taken away.

use cellwright_base::{Control, Resources, Result};
use cellwright_life::{Space, Universe};
use cellwright_maze::Maze3;
use cellwright_render::{Colouring, Look, Palette};

use super::Answer;

/// Any rule with this many states will do. They run from the palette's bright end to its dark one.
const RULE: &str = "4/4/4/M";
const BRIGHT: u8 = 1;
const SURVIVOR: u8 = 2;
const WALL: u8 = 3;

/// From the left, because most mazes run from the lowest corner to the highest, and from the usual
/// side their paths would come straight at the eye. The length is in diagonals of the maze.
const TOWARD_EYE: [f64; 3] = [-1.15, 1.05, 1.5];
const DEGREES: f64 = 28.0;

/// Each block of the answer cuts out the corner between itself and the eye, which leaves terraces.
pub fn show(
    maze: &Maze3,
    answer: &Answer<'_>,
    look: &mut Look,
    resources: &Resources,
    control: &Control,
) -> Result<Universe> {
    let survivors =
        maze.blocks().filter(|&block| answer.shows_survivors && answer.filled.is_aisle(block));
    let shown = survivors
        .map(|block| (block, SURVIVOR))
        .chain(answer.bright.iter().map(|&block| (block, BRIGHT)));
    let (mut universe, size) =
        (Universe::new(RULE.parse()?, Space::Unbounded, resources)?, maze.size());
    // For each z and x, the lowest y that is cut away.
    let mut floors = vec![vec![i64::MAX; size[0] as usize + 1]; size[2] as usize];
    for (block @ [x, y, z], state) in shown {
        control.check()?;
        universe.set_state(block, state)?;
        let floor = &mut floors[z as usize][x as usize];
        *floor = y.min(*floor);
    }
    for (z, x) in
        (0..size[2] as usize).flat_map(|z| (0..size[0] as usize).rev().map(move |x| (z, x)))
    {
        floors[z][x] = floors[z][x].min(floors[z][x + 1]).min(floors[z.saturating_sub(1)][x]);
    }
    for wall in maze
        .blocks()
        .filter(|&block @ [x, y, z]| !maze.is_aisle(block) && y < floors[z as usize][x as usize])
    {
        control.check()?;
        universe.set_state(wall, WALL)?;
    }

    let (middle, diagonal) = (
        size.map(|side| side as i64 / 2),
        size.iter().map(|&side| (side as f64 + 1.0).powi(2)).sum::<f64>().sqrt(),
    );
    universe.set_origin(Some(middle))?;
    universe
        .set_eye(Some([0, 1, 2].map(|axis| middle[axis] as f64 + diagonal * TOWARD_EYE[axis])))?;
    (look.field_of_view, look.colouring, look.palette) =
        (Some(DEGREES), Some(Colouring::State), Palette::Cividis);
    Ok(universe)
}

/// Cuts the near corner out, through layers of cells so that passages show.
pub fn open_corner(maze: &Maze3, look: &mut Look) {
    look.cuts = (0..3)
        .map(|axis| cellwright_render::Cut::at(axis, (maze.size()[axis] / 3) as i64 | 1))
        .collect();
    look.colouring = Some(Colouring::Position);
}
