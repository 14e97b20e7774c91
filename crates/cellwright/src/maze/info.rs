//! `cellwright maze info`

use cellwright_base::{Control, ErrorKind, Resources, Result};
use cellwright_maze::Survey;
use serde_json::json;

use super::{Input, Subject};
use crate::interrupt::Interrupt;
use crate::{Shared, Status, terminal};

fn measure(subject: &Subject, resources: &Resources) -> Result<(Survey, Option<u64>)> {
    let control = &Control::new();
    Ok(match subject {
        Subject::Flat(maze, _) => (
            maze.survey(resources, control)?,
            maze.shortest_path(resources, control)?.map(|route| route.length()),
        ),
        Subject::Solid(maze) => (
            maze.survey(resources, control)?,
            maze.shortest_path(resources, control)?.map(|path| path.len() as u64 - 1),
        ),
    })
}

pub fn run(input: &Input, shared: &Shared) -> Result<Status> {
    let (resources, _interrupt) = (shared.resources()?, Interrupt::install());
    let (mut subject, name) = input.open(&resources)?;
    // A maze with no start or goal still has the rest.
    let ends = subject
        .find_ends(&resources)
        .or_else(|error| if error.kind() == ErrorKind::Input { Ok(()) } else { Err(error) });
    let measured = ends
        .and_then(|()| terminal::with_spinner(None, "counting", || measure(&subject, &resources)));
    let (survey, length) = measured.map_err(|error| error.in_file(&name))?;
    let (mut json, mut lines) = subject.summary(length);
    for (key, label, value) in [
        ("aisles", "aisles", json!(subject.aisle_count())),
        ("doors", "doors", json!(survey.doors)),
        ("dead_ends", "dead ends", json!(survey.dead_ends)),
        ("junctions", "junctions", json!(survey.junctions)),
        ("loops", "loops", json!(survey.loops)),
        ("regions", "regions", json!(survey.regions)),
        ("perfect", "perfect", json!(survey.is_perfect)),
    ] {
        let shown = match value.as_bool() {
            Some(is_so) => if is_so { "yes" } else { "no" }.into(),
            None if value.is_null() => "not counted among wide 3D passages".into(),
            None => value.to_string(),
        };
        lines.push((label, shown));
        json.insert(key.into(), value);
    }
    terminal::report(shared.json, &json.into(), &lines)?;
    Ok(Status::Done)
}
