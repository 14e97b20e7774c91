//! The maze that a command reads, which may be flat or 3D.

use std::path::PathBuf;

use cellwright_base::{Error, Resources, Result};
use cellwright_maze::{Backdrop, Maze, Maze3, PictureGrid, ReadOptions, Shade};
use clap::Args;
use serde_json::{Map, Value, json};

use super::solid;
use crate::terminal::point;
use crate::{files, terminal, values};

/// More points than this are counted rather than listed.
const POINTS_SHOWN: usize = 6;

/// Two coordinates or three.
pub type Place = Vec<i64>;

/// A start and goals.
type Ends<const N: usize> = (Option<[i64; N]>, Vec<[i64; N]>);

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

fn place(text: &str) -> values::Parsed<Place> {
    let either = values::block(text).map(Vec::from).or(values::point(text).map(Vec::from));
    either.map_err(|_| "give whole numbers as x,y, such as 1,0, or in a 3D maze as x,y,z")
}

pub enum Subject {
    Flat(Maze, Option<Backdrop>),
    Solid(Maze3),
}

impl Input {
    /// The maze, and its name for messages.
    pub fn open(&self, resources: &Resources) -> Result<(Subject, String)> {
        let (bytes, name) = files::read(&self.file, resources)?;
        let subject = terminal::noting("note", |notes| {
            if solid::recognise(&bytes) {
                let ((start, goals), mut maze) =
                    (self.ends()?, solid::read(&bytes, &name, self.ones_open, resources, notes)?);
                return maze
                    .set_start(start)
                    .and_then(|()| maze.set_goals(&goals))
                    .map(|()| Subject::Solid(maze));
            }
            let mut options = ReadOptions::default().beside(&self.file);
            (options.start, options.goals) = self.ends()?;
            (options.walls, options.grid, options.ones_open) =
                (self.walls, self.grid, self.ones_open);
            (options.keep_margin, options.no_marks) = (self.keep_margin, self.no_marks);
            Maze::read_with_backdrop(&bytes, &name, &options, resources, notes)
                .map(|(maze, backdrop)| Subject::Flat(maze, backdrop))
        });
        Ok((subject.map_err(|error| error.in_file(&name))?, name))
    }

    fn ends<const N: usize>(&self) -> Result<Ends<N>> {
        let fixed = |place: &Place| {
            let problem = format!(
                "the point {} has {} numbers, and the maze has {N} dimensions",
                point(place),
                place.len()
            );
            place[..].try_into().map_err(|_| {
                Error::input(problem, format!("give it as {}", ["x", "y", "z"][..N].join(",")))
            })
        };
        Ok((
            self.start.as_ref().map(fixed).transpose()?,
            self.goal.iter().map(fixed).collect::<Result<_>>()?,
        ))
    }
}

pub fn places<const N: usize>(points: &[[i64; N]]) -> Vec<Place> {
    points.iter().map(|at| at.to_vec()).collect()
}

pub fn show_places(places: &[Place]) -> String {
    let shown = places.iter().take(POINTS_SHOWN).map(|at| point(at));
    let more =
        (places.len() > POINTS_SHOWN).then(|| format!("and {} more", places.len() - POINTS_SHOWN));
    shown.chain(more).collect::<Vec<_>>().join(" ")
}

impl Subject {
    pub fn find_ends(&mut self, resources: &Resources) -> Result<()> {
        match self {
            Self::Flat(maze, _) => maze.find_ends(),
            Self::Solid(maze) => maze.find_ends(resources),
        }
    }

    pub fn aisle_count(&self) -> u64 {
        match self {
            Self::Flat(maze, _) => maze.aisle_count(),
            Self::Solid(maze) => maze.aisle_count(),
        }
    }

    fn sides(&self) -> Vec<u64> {
        match self {
            Self::Flat(maze, _) => vec![maze.width(), maze.height()],
            Self::Solid(maze) => maze.size().into(),
        }
    }

    pub fn size_json(&self) -> Map<String, Value> {
        ["width", "height", "depth"]
            .into_iter()
            .zip(self.sides())
            .map(|(key, side)| (key.into(), side.into()))
            .collect()
    }

    pub fn size_line(&self) -> (&'static str, String) {
        (
            "maze",
            format!(
                "{} blocks",
                self.sides().iter().map(u64::to_string).collect::<Vec<_>>().join("x")
            ),
        )
    }

    /// Its size, its ends and its length, for a report.
    pub fn summary(
        &self,
        length: Option<u64>,
    ) -> (Map<String, Value>, Vec<(&'static str, String)>) {
        let (start, goals) = match self {
            Self::Flat(maze, _) => (maze.start().map(Place::from), places(maze.goals())),
            Self::Solid(maze) => (maze.start().map(Place::from), places(maze.goals())),
        };
        let has_ends = start.is_some() && !goals.is_empty();
        let mut lines = vec![self.size_line()];
        lines.extend(start.as_ref().map(|start| ("start", point(start))));
        lines.extend(
            (!goals.is_empty())
                .then(|| (if goals.len() == 1 { "goal" } else { "goals" }, show_places(&goals))),
        );
        lines.push(match length {
            Some(length) => ("length", length.to_string()),
            None if has_ends => ("answer", "no solution: no path joins the start to a goal".into()),
            None => {
                ("answer", "unknown without a start and a goal; give --start and --goal".into())
            }
        });
        let mut json = self.size_json();
        let keys = [
            ("start", json!(start)),
            ("goals", json!(goals)),
            ("solvable", json!(has_ends.then_some(length.is_some()))),
            ("length", json!(length)),
        ];
        json.extend(keys.map(|(key, value)| (key.into(), value)));
        (json, lines)
    }
}
