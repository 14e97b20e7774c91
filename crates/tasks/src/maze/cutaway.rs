//! A 3D maze with the walls that hide its answer taken away.

use cellwright_base::{Control, Resources, Result};
use cellwright_life::{Space, Universe};
use cellwright_maze::{Cubic, Maze3, Route};
use cellwright_render::{Colouring, Cut, Look, Palette};

use super::Solution;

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
    solution: &Solution<Cubic>,
    look: &mut Look,
    resources: &Resources,
    control: &Control,
) -> Result<Universe> {
    let Solution { maze, filled, route, breach, method, .. } = solution;
    let survivors =
        maze.blocks().filter(|&block| method.shows_survivors() && filled.is_aisle(block));
    let path = route.as_deref().into_iter().flat_map(Route::points);
    let in_the_way = breach.iter().flat_map(|breach| breach.walls()).copied();
    let bright = path.chain(maze.ends()).chain(in_the_way);
    let shown = survivors.map(|block| (block, SURVIVOR)).chain(bright.map(|block| (block, BRIGHT)));

    let mut universe = Universe::new(RULE.parse()?, Space::Unbounded, resources)?;
    let [width, _, depth] = maze.size().map(|side| side as usize);
    // For each z and x, the lowest y that is cut away.
    let mut floors = vec![vec![i64::MAX; width + 1]; depth];
    for (block @ [x, y, z], state) in shown {
        control.check()?;
        universe.set_state(block, state)?;
        let floor = &mut floors[z as usize][x as usize];
        *floor = y.min(*floor);
    }
    for z in 0..depth {
        for x in (0..width).rev() {
            floors[z][x] = floors[z][x].min(floors[z][x + 1]).min(floors[z.saturating_sub(1)][x]);
        }
    }
    for block @ [x, y, z] in maze.blocks() {
        if !maze.is_aisle(block) && y < floors[z as usize][x as usize] {
            control.check()?;
            universe.set_state(block, WALL)?;
        }
    }

    let middle = maze.size().map(|side| side as i64 / 2);
    let diagonal = maze.size().iter().map(|&side| (side as f64 + 1.0).powi(2)).sum::<f64>().sqrt();
    let eye = [0, 1, 2].map(|axis| middle[axis] as f64 + diagonal * TOWARD_EYE[axis]);
    universe.set_origin(Some(middle))?;
    universe.set_eye(Some(eye))?;
    look.field_of_view = Some(DEGREES);
    look.colouring = Some(Colouring::State);
    look.palette = Palette::Cividis;
    Ok(universe)
}

/// Cuts the near corner out, through layers of cells so that passages show.
pub fn open_corner(maze: &Maze3, look: &mut Look) {
    look.cuts = (0..3).map(|axis| Cut::at(axis, (maze.size()[axis] / 3) as i64 | 1)).collect();
    look.colouring = Some(Colouring::Position);
}
