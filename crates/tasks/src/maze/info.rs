//! The info job: counting a maze's features.

use cellwright_base::{Control, ErrorKind, Resources, Result};
use cellwright_maze::{Lattice, Maze, Survey};
use serde::Serialize;

use super::{AnyMaze, Summary, limits};
use crate::{Context, Stage};

/// The JSON of `maze info`. [`Survey`] defines its counts.
#[derive(Clone, Debug, Serialize)]
pub struct InfoReport {
    /// The maze and its length.
    #[serde(flatten)]
    pub summary: Summary,
    /// The open blocks.
    pub aisles: u64,
    /// The openings in the border.
    pub doors: u64,
    /// The aisles with one open side.
    pub dead_ends: u64,
    /// The aisles with three or more.
    pub junctions: u64,
    /// The independent ways round walls.
    pub loops: Option<u64>,
    /// The parts with no way between them.
    pub regions: u64,
    /// Whether exactly one path joins any two aisles.
    pub perfect: bool,
}

/// Describes a maze. Ends that it lacks are taken from its doors, if it has those.
pub fn info(mut maze: AnyMaze, context: &mut Context<'_>) -> Result<InfoReport> {
    limits::beside(&maze, context)?;
    match maze.find_ends() {
        Err(error) if error.kind() != ErrorKind::Input => return Err(error),
        // A maze with no start or goal still has the rest.
        _ => {}
    }
    let context = &mut limits::beside(&maze, context)?;
    let (survey, length) =
        context.stage(Stage::uncounted("counting"), |job, control| match &maze {
            AnyMaze::Flat(maze, _) => measure(maze, &job.resources, control),
            AnyMaze::Solid(maze) => measure(maze, &job.resources, control),
        })?;
    Ok(InfoReport {
        summary: Summary::of(&maze, length),
        aisles: maze.aisle_count(),
        doors: survey.doors,
        dead_ends: survey.dead_ends,
        junctions: survey.junctions,
        loops: survey.loops,
        regions: survey.regions,
        perfect: survey.is_perfect,
    })
}

fn measure<L: Lattice>(
    maze: &Maze<L>,
    resources: &Resources,
    control: &Control,
) -> Result<(Survey, Option<u64>)> {
    let survey = maze.survey(resources, control)?;
    let route = maze.shortest_path(resources, control)?;
    Ok((survey, route.map(|route| route.length())))
}
