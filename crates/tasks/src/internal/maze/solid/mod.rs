//! Files of 3D mazes, which are read and written as universes whose live cells are walls.

mod cutaway;

use std::io::Write;
use std::path::Path;

use cellwright_base::{Control, Diagnostic, Error, Resources, Result, extension, npy};
use cellwright_life::point::subtract;
use cellwright_life::{Format, Pattern, Rule, Space, Universe};
use cellwright_maze::{Maze3, Point3};
use cellwright_render::{Framing, Look, ModelFormat, Renderer};

pub fn recognise(bytes: &[u8]) -> bool {
    bytes.starts_with(b"VOX ") || npy::axes(bytes) == Some(3)
}

/// The maze fills the box that the file states, or else the smallest box round its walls.
pub fn read(
    bytes: &[u8],
    name: &str,
    are_cells_open: bool,
    resources: &Resources,
    notes: &mut Vec<Diagnostic>,
) -> Result<Maze3> {
    let walls = Pattern::read(bytes, name, resources, notes)?;
    let (size, corner) = match (walls.stated_size(), walls.bounds()) {
        (Some(size), _) => (size, [0; 3]),
        (None, Some(bounds)) => (bounds.size(), bounds.min),
        (None, None) => {
            return Err(Error::input("it has no voxels", "build the maze's walls as solid voxels"));
        }
    };
    let mut maze = Maze3::new_3d(size, resources)?;
    maze.blocks().try_for_each(|block| maze.set_aisle(block, !are_cells_open))?;
    walls.places().try_for_each(|wall| maze.set_aisle(subtract(wall, corner), are_cells_open))?;
    Ok(maze)
}

#[derive(Clone, Copy)]
pub enum Kind {
    Walls(Format),
    Picture,
    Model(ModelFormat),
}

impl Kind {
    pub fn of(path: &Path) -> Result<Self> {
        Ok(match extension(path).as_str() {
            "vox" => Self::Walls(Format::Vox),
            "npy" => Self::Walls(Format::Npy),
            "png" => Self::Picture,
            "glb" => Self::Model(ModelFormat::Glb),
            "obj" => Self::Model(ModelFormat::Obj),
            "stl" => Self::Model(ModelFormat::Stl),
            _ => {
                return Err(Error::input(
                    "this format cannot hold a 3D maze",
                    "end the name in .vox, .npy, .png, .glb, .obj or .stl",
                )
                .in_file(path));
            }
        })
    }
}

pub struct Answer<'a> {
    pub filled: &'a Maze3,
    /// The path or, if there is none, the ends and the walls that are in the way.
    pub bright: Vec<Point3>,
    /// Whether to show all that has not filled.
    pub shows_survivors: bool,
}

pub struct Scene<'a> {
    pub maze: &'a Maze3,
    pub answer: Option<Answer<'a>>,
}

fn walls_of(maze: &Maze3, resources: &Resources, control: &Control) -> Result<Universe> {
    // A torus, because every one of its cells can live.
    let mut universe = Universe::new(Rule::default(), Space::Torus(maze.size()), resources)?;
    for wall in maze.blocks().filter(|&block| !maze.is_aisle(block)) {
        control.check()?;
        universe.set_state(wall, 1)?;
    }
    Ok(universe)
}

impl Scene<'_> {
    pub fn write(
        &self,
        kind: Kind,
        pixels: [u32; 2],
        out: &mut dyn Write,
        resources: &Resources,
        control: &Control,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        let mut look = Look::default();
        let universe = match (kind, &self.answer) {
            (Kind::Walls(_), Some(answer)) => walls_of(answer.filled, resources, control)?,
            (_, Some(answer)) => cutaway::show(self.maze, answer, &mut look, resources, control)?,
            (_, None) => walls_of(self.maze, resources, control)?,
        };
        match kind {
            Kind::Walls(format) => {
                let shown = self.answer.as_ref().map_or(self.maze, |answer| answer.filled);
                warnings.extend(has_own_ends(shown)?.then(|| {
                    Diagnostic::loss("this format has no marks, so the start and goals are lost")
                }));
                universe.write(format, out, warnings)
            }
            Kind::Model(format) => Renderer::new(&look, &Framing::new(&universe), resources)?
                .write_model(&universe, None, format, out, warnings),
            Kind::Picture => {
                if self.answer.is_none() {
                    cutaway::open_corner(self.maze, &mut look);
                }
                let mut renderer = Renderer::new(&look, &Framing::new(&universe), resources)?;
                renderer.picture(&universe, None, pixels, 0.0, control)?.write_png(out)
            }
        }
    }
}

/// Whether it has ends that its doors would not give.
fn has_own_ends(maze: &Maze3) -> Result<bool> {
    if maze.start().is_none() && maze.goals().is_empty() {
        return Ok(false);
    }
    let mut bare = maze.clone();
    bare.set_start(None).and(bare.set_goals(&[]))?;
    Ok(bare.find_ends().is_err() || bare != *maze)
}
