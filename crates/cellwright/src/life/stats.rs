//! `--stats`: a row of CSV for each generation.

use std::io::Write;

use cellwright_base::{Draft, Error, Output, Result};
use cellwright_life::{Statistics, Universe};

use crate::terminal::point;

const HEADER: &str = "generation,population,births,deaths,min_x,min_y,min_z,max_x,max_y,max_z";

pub struct StatsFile {
    output: Output,
    pub draft: Draft,
    figures: Option<Statistics>,
}

impl StatsFile {
    pub fn new(output: Output) -> Result<Self> {
        Ok(Self { draft: output.begin()?, output, figures: None })
    }

    pub fn record(&mut self, universe: &Universe) -> Result<()> {
        let mut text = String::new();
        let figures = match &mut self.figures {
            Some(figures) => figures.update(universe).map(|()| figures)?,
            None => {
                text = format!("{HEADER}\n");
                self.figures.insert(Statistics::new(universe)?)
            }
        };
        let bounds =
            figures.bounds().map_or(",,,,,".into(), |it| point(&[it.min, it.max].concat()));
        let (population, births, deaths) =
            (figures.population(), figures.births(), figures.deaths());
        writeln!(
            self.draft,
            "{text}{},{population},{births},{deaths},{bounds}",
            universe.generation()
        )
        .map_err(|cause| Error::io("write", &cause).in_file(self.output.path()))
    }
}
