//! `cellwright maze generate`

use std::path::PathBuf;

use cellwright_base::{Resources, Result};
use cellwright_maze::{Algorithm, Mask, Recipe};
use cellwright_tasks::internal::maze::{Sides, Subject, sides};
use clap::Args;

use super::{Outputs, size_line};
use crate::interrupt::Interrupt;
use crate::{Shared, Status, files, terminal, values};

#[derive(Args)]
pub struct Generate {
    /// In blocks, walls included. N cells take 2N + 1
    #[arg(long, value_name = "WxH[xD]", value_parser = sides, allow_hyphen_values = true)]
    size: Sides,
    #[command(flatten)]
    making: Making,
    /// Leave out the two doors, as a micromouse's maze does
    #[arg(long)]
    closed: bool,
    #[command(flatten)]
    outputs: Outputs,
}

/// The flags of a recipe.
#[derive(Args)]
pub struct Making {
    /// backtracker, wilson, kruskal, prim, division, cave, random or filled
    #[arg(long, value_name = "NAME", default_value = "backtracker")]
    algorithm: Algorithm,
    /// The chance that each dead end is opened into a loop
    #[arg(long, value_name = "P", default_value = "0", value_parser = values::density, allow_negative_numbers = true)]
    braid: f64,
    /// The width of the passages, in blocks
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::positive, allow_negative_numbers = true)]
    aisle: u64,
    /// The share of aisle in the noise of random and cave [default: 0.68 and 0.55]
    #[arg(long, value_name = "P", value_parser = values::density, allow_negative_numbers = true)]
    density: Option<f64>,
    /// Keep the maze within the shape that a picture shows
    #[arg(long, value_name = "PICTURE")]
    mask: Option<PathBuf>,
}

impl Making {
    pub fn recipe(&self, seed: u64, resources: &Resources) -> Result<Recipe> {
        let mut recipe = Recipe::new(self.algorithm, seed);
        (recipe.braid, recipe.aisle, recipe.density) = (self.braid, self.aisle, self.density);
        if let Some(path) = &self.mask {
            let (bytes, name) = files::read(path, resources)?;
            recipe.mask = Some(Mask::read(&bytes, &name, resources)?);
        }
        Ok(recipe)
    }
}

impl Generate {
    pub fn run(self, shared: &Shared) -> Result<Status> {
        let (resources, interrupt) = (&shared.resources()?, Interrupt::install());
        let (targets, mut recipe) =
            (self.outputs.prepare(resources)?, self.making.recipe(shared.seed(), resources)?);
        recipe.is_closed = self.closed;
        interrupt.defer();
        let control = &interrupt.work;
        let subject = terminal::noting("note", |notes| {
            let make = || Subject::make(&recipe, self.size, resources, control, notes);
            terminal::with_spinner(None, "making it", make)
        })?;
        targets.save_unsolved(&subject, control)?;
        let mut json = subject.size_json();
        json["seed"] = recipe.seed.into();
        terminal::report(
            shared.json,
            &json,
            &[size_line(&subject), ("seed", recipe.seed.to_string())],
        )?;
        Ok(Status::Done)
    }
}
