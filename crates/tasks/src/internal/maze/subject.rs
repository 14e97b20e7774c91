//! A maze that may be flat or 3D.

use cellwright_base::{Control, Diagnostic, Error, ErrorKind, Resources, Result, values};
use cellwright_maze::{Backdrop, Maze, Maze3, ReadOptions};
use serde_json::{Value, json};

use super::solid;

/// Two coordinates or three.
pub type Place = Vec<i64>;

/// A start and goals.
type Ends<const N: usize> = (Option<[i64; N]>, Vec<[i64; N]>);

pub fn place(text: &str) -> values::Parsed<Place> {
    let either = values::block(text).map(Vec::from).or(values::point(text).map(Vec::from));
    either.map_err(|_| "give whole numbers as x,y, such as 1,0, or in a 3D maze as x,y,z")
}

pub fn places<const N: usize>(points: &[[i64; N]]) -> Vec<Place> {
    points.iter().map(|at| at.to_vec()).collect()
}

fn fixed_ends<const N: usize>(start: Option<&Place>, goals: &[Place]) -> Result<Ends<N>> {
    let fixed = |place: &Place| {
        place[..].try_into().map_err(|_| {
            let shown = place.iter().map(i64::to_string).collect::<Vec<_>>().join(",");
            Error::input(
                format!(
                    "the point {shown} has {} numbers, and the maze has {N} dimensions",
                    place.len()
                ),
                format!("give it as {}", ["x", "y", "z"][..N].join(",")),
            )
        })
    };
    Ok((start.map(fixed).transpose()?, goals.iter().map(fixed).collect::<Result<_>>()?))
}

/// What a reader is told. The start and goals stand in for those of `options`.
#[derive(Default)]
pub struct Reading {
    pub start: Option<Place>,
    pub goals: Vec<Place>,
    pub options: ReadOptions,
}

#[derive(Clone)]
pub enum Subject {
    Flat(Maze, Option<Backdrop>),
    Solid(Maze3),
}

impl Subject {
    pub fn read(
        bytes: &[u8],
        name: &str,
        reading: &Reading,
        resources: &Resources,
        notes: &mut Vec<Diagnostic>,
    ) -> Result<Self> {
        let (start, goals, mut options) =
            (reading.start.as_ref(), &reading.goals, reading.options.clone());
        let mut read = || {
            if solid::recognise(bytes) {
                let mut subject =
                    Self::Solid(solid::read(bytes, name, options.ones_open, resources, notes)?);
                return subject.mark(start, goals).map(|()| subject);
            }
            (options.start, options.goals) = fixed_ends(start, goals)?;
            Maze::read_with_backdrop(bytes, name, &options, resources, notes)
                .map(|(maze, backdrop)| Self::Flat(maze, backdrop))
        };
        read().map_err(|error| error.in_file(name))
    }

    /// Replaces the start if one is given, and the goals if any are.
    pub fn mark(&mut self, start: Option<&Place>, goals: &[Place]) -> Result<()> {
        match self {
            Self::Flat(maze, _) => {
                let (start, goals) = fixed_ends(start, goals)?;
                maze.set_start(start.or(maze.start()))?;
                if goals.is_empty() { Ok(()) } else { maze.set_goals(&goals) }
            }
            Self::Solid(maze) => {
                let (start, goals) = fixed_ends(start, goals)?;
                maze.set_start(start.or(maze.start()))?;
                if goals.is_empty() { Ok(()) } else { maze.set_goals(&goals) }
            }
        }
    }

    pub fn find_ends(&mut self) -> Result<()> {
        match self {
            Self::Flat(maze, _) => maze.find_ends(),
            Self::Solid(maze) => maze.find_ends(),
        }
    }

    pub fn ends(&self) -> (Option<Place>, Vec<Place>) {
        match self {
            Self::Flat(maze, _) => (maze.start().map(Place::from), places(maze.goals())),
            Self::Solid(maze) => (maze.start().map(Place::from), places(maze.goals())),
        }
    }

    pub fn aisle_count(&self) -> u64 {
        match self {
            Self::Flat(maze, _) => maze.aisle_count(),
            Self::Solid(maze) => maze.aisle_count(),
        }
    }

    pub fn sides(&self) -> Vec<u64> {
        match self {
            Self::Flat(maze, _) => vec![maze.width(), maze.height()],
            Self::Solid(maze) => maze.size().into(),
        }
    }

    pub fn size_json(&self) -> Value {
        ["width", "height", "depth"].into_iter().zip(self.sides()).collect()
    }

    /// Its size, its ends and its length.
    pub(super) fn summary_json(&self, length: Option<u64>) -> Value {
        let ((start, goals), mut json) = (self.ends(), self.size_json());
        (json["start"], json["goals"]) = (json!(start), json!(goals));
        json["solvable"] =
            json!((start.is_some() && !goals.is_empty()).then_some(length.is_some()));
        json["length"] = json!(length);
        json
    }

    /// Takes any missing ends from the doors, and gives the JSON of `maze info`.
    pub fn survey(&mut self, resources: &Resources, control: &Control) -> Result<Value> {
        // A maze with no start or goal still has the rest.
        self.find_ends()
            .or_else(|error| if error.kind() == ErrorKind::Input { Ok(()) } else { Err(error) })?;
        let (survey, length) = match &*self {
            Self::Flat(maze, _) => (
                maze.survey(resources, control)?,
                maze.shortest_path(resources, control)?.map(|route| route.length()),
            ),
            Self::Solid(maze) => (
                maze.survey(resources, control)?,
                maze.shortest_path(resources, control)?.map(|route| route.length()),
            ),
        };
        let mut json = self.summary_json(length);
        (json["aisles"], json["doors"]) = (self.aisle_count().into(), survey.doors.into());
        (json["dead_ends"], json["junctions"]) = (survey.dead_ends.into(), survey.junctions.into());
        (json["loops"], json["regions"]) = (survey.loops.into(), survey.regions.into());
        json["perfect"] = survey.is_perfect.into();
        Ok(json)
    }
}
