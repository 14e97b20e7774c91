//! The settings for a new maze, and making it.

use cellwright_base::input::read_file;
use cellwright_base::{Control, ErrorKind, Resources, Result, values};
use cellwright_maze::{Algorithm, Mask, Maze, Recipe};
use egui::Ui;

use super::MazeTab;
use crate::context::AppContext;
use crate::files::FileInfo;
use crate::host::path_field;
use crate::widgets::{Field, choice, optional};

const GENERATORS: [(Algorithm, &str); 8] = [
    (Algorithm::Filled, "All wall"),
    (Algorithm::Backtracker, "Backtracker: long passages"),
    (Algorithm::Wilson, "Wilson: without bias"),
    (Algorithm::Kruskal, "Kruskal: short dead ends"),
    (Algorithm::Prim, "Prim: many dead ends"),
    (Algorithm::Division, "Division: straight walls"),
    (Algorithm::Cave, "Cave"),
    (Algorithm::Random, "Random blocks"),
];

#[derive(Clone)]
pub struct Making {
    size: [u64; 2],
    algorithm: Algorithm,
    seed: Option<u64>,
    braid: f64,
    aisle: u64,
    density: Option<f64>,
    mask: String,
}

impl Default for Making {
    /// CA Maze's New.
    fn default() -> Self {
        Self {
            size: [41, 31],
            algorithm: Algorithm::Filled,
            seed: None,
            braid: 0.0,
            aisle: 1,
            density: None,
            mask: String::new(),
        }
    }
}

/// Refuses sides that no amount of memory would allow.
fn size(text: &str) -> Result<[u64; 2], String> {
    let size @ [width, height] = values::rectangle(text)?;
    match Maze::new(width, height, &Resources::default().with_max_memory(0)) {
        Err(error) if error.kind() == ErrorKind::Input => Err(crate::vocabulary::worded(error)),
        _ => Ok(size),
    }
}

fn shown(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

impl Making {
    pub fn show(&mut self, ui: &mut Ui, takes_focus: bool) {
        let field = Field::new(
            "Width x height",
            "In blocks. N cells take 2N + 1",
            format!("{}x{}", self.size[0], self.size[1]),
        );
        self.size = field.live().focus(takes_focus).show(ui, size).unwrap_or(self.size);
        choice(ui, "Generator", "How the maze is made", &mut self.algorithm, &GENERATORS);
        if self.algorithm == Algorithm::Filled {
            return;
        } else if self.algorithm.has_cells() {
            let field = Field::new(
                "Braid",
                "The chance that each dead end is opened into a loop",
                self.braid,
            );
            self.braid = field.live().show(ui, values::density).unwrap_or(self.braid);
            let field = Field::new("Aisle", "The width of the passages, in blocks", self.aisle);
            self.aisle = field.live().show(ui, values::positive).unwrap_or(self.aisle);
        } else {
            let field = Field::new(
                "Density",
                "The share of aisle in the noise that it starts from",
                shown(self.density),
            );
            self.density = field
                .hint("the usual")
                .live()
                .show(ui, optional(values::density))
                .unwrap_or(self.density);
        }
        path_field(ui, "Mask", "A picture, whose shape the maze keeps within", &mut self.mask);
        let field = Field::new("Seed", "The same seed gives the same maze", shown(self.seed));
        self.seed = field.hint("any").live().show(ui, optional(values::count)).unwrap_or(self.seed);
    }

    /// Settings that are not on show have no effect.
    pub fn make(&self, control: &Control, context: &AppContext) -> Result<MazeTab> {
        let (resources, mut recipe, mut notes) =
            (&context.resources, Recipe::new(self.algorithm, 0), Vec::new());
        let title = if self.algorithm == Algorithm::Filled {
            context.fresh_title("Maze")
        } else {
            recipe.seed = self.seed.unwrap_or_else(|| context.fresh_seed());
            match self.algorithm.has_cells() {
                true => (recipe.braid, recipe.aisle) = (self.braid, self.aisle),
                false => recipe.density = self.density,
            }
            if !self.mask.is_empty() {
                recipe.mask = Some(Mask::read(
                    &read_file(self.mask.as_ref(), resources)?,
                    &self.mask,
                    resources,
                )?);
            }
            format!(
                "{} {}",
                Algorithm::ALL.iter().find(|it| it.1 == self.algorithm).map_or("", |it| it.0),
                recipe.seed
            )
        };
        let maze = recipe.make(self.size, resources, control, &mut notes)?;
        notes.into_iter().for_each(|note| context.warn(note));
        MazeTab::new(maze.into(), FileInfo::untouched(&title), context)
    }
}
