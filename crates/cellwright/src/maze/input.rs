//! The maze that a command reads, which may be flat or 3D.

use std::path::PathBuf;

use cellwright_base::{Resources, Result};
use cellwright_maze::{PictureGrid, ReadOptions, Shade};
use cellwright_tasks::internal::maze::{Place, Reading, Subject, place};
use clap::Args;

use crate::terminal::point;
use crate::{files, terminal};

/// More points than this are counted rather than listed.
const POINTS_SHOWN: usize = 6;

#[derive(Args)]
pub struct Input {
    /// A maze as text, a table, a map, a picture, .vox or .npy; or - for standard input
    pub file: PathBuf,
    /// The start, with x running right and y down from 0 [default: a mark, or the first door]
    #[arg(long, value_name = "X,Y[,Z]", value_parser = place, allow_hyphen_values = true)]
    start: Option<Place>,
    /// A goal; may be repeated [default: marks, or the other doors]
    #[arg(long, value_name = "X,Y[,Z]", value_parser = place, allow_hyphen_values = true)]
    goal: Vec<Place>,
    /// In a grid of numbers or an array, take 1 for aisle and 0 for wall
    #[arg(long)]
    ones_open: bool,
    /// Whether the walls are dark or light [default: a guess]
    #[arg(long, value_name = "SHADE", help_heading = "Reading a picture")]
    walls: Option<Shade>,
    /// Its blocks across and down, counting thin walls; or none, for a block a pixel [default: a guess]
    #[arg(long, value_name = "WxH", help_heading = "Reading a picture")]
    grid: Option<PictureGrid>,
    /// Do not crop it to its walls
    #[arg(long, help_heading = "Reading a picture")]
    keep_margin: bool,
    /// Take its colours as merely dark or light, never as spots or a drawn path
    #[arg(long, help_heading = "Reading a picture")]
    no_marks: bool,
}

impl Input {
    /// The maze, and its name for messages.
    pub fn open(&self, resources: &Resources) -> Result<(Subject, String)> {
        let (bytes, name) = files::read(&self.file, resources)?;
        let mut options = ReadOptions::default().beside(&self.file);
        (options.walls, options.grid, options.ones_open) = (self.walls, self.grid, self.ones_open);
        (options.keep_margin, options.no_marks) = (self.keep_margin, self.no_marks);
        let reading = Reading { start: self.start.clone(), goals: self.goal.clone(), options };
        let read = |notes: &mut _| Subject::read(&bytes, &name, &reading, resources, notes);
        Ok((terminal::noting("note", read)?, name))
    }
}

pub fn show_places(places: &[Place]) -> String {
    let shown = places.iter().take(POINTS_SHOWN).map(|at| point(at));
    let more =
        (places.len() > POINTS_SHOWN).then(|| format!("and {} more", places.len() - POINTS_SHOWN));
    shown.chain(more).collect::<Vec<_>>().join(" ")
}

pub fn size_line(subject: &Subject) -> (&'static str, String) {
    let sides: Vec<String> = subject.sides().iter().map(u64::to_string).collect();
    ("maze", format!("{} blocks", sides.join("x")))
}

/// A maze's size, its ends and its length, for a report.
pub fn summary(subject: &Subject, length: Option<u64>) -> Vec<(&'static str, String)> {
    let (start, goals) = subject.ends();
    let mut lines = vec![size_line(subject)];
    lines.extend(start.as_ref().map(|start| ("start", point(start))));
    lines.extend(
        (!goals.is_empty())
            .then(|| (if goals.len() == 1 { "goal" } else { "goals" }, show_places(&goals))),
    );
    lines.push(match length {
        Some(length) => ("length", length.to_string()),
        None if start.is_some() && !goals.is_empty() => {
            ("answer", "no solution: no path joins the start to a goal".into())
        }
        None => ("answer", "unknown without a start and a goal; give --start and --goal".into()),
    });
    lines
}
