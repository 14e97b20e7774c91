//! Reading a file that may hold a universe, a maze or a census.

use std::path::Path;
use std::sync::Arc;

use cellwright_base::input::{read_file, read_stream};
use cellwright_base::text::foreign_format;
use cellwright_base::{Diagnostic, Error, ErrorKind, Resources, Result, extension, message, npy};
use cellwright_life::{Census, Format, Pattern, Setup, Universe};
use cellwright_maze::{Maze, ReadOptions};

use super::{Content, FileInfo};
use crate::context::AppContext;

/// Content, and what the reader had to say of it.
type Read = Result<(Content, Vec<Diagnostic>)>;

pub fn open(
    path: &Path,
    options: &ReadOptions,
    context: &AppContext,
) -> Result<(Content, FileInfo)> {
    let resources = &context.resources;
    let (bytes, name) = match path == "-" {
        true => (read_stream(std::io::stdin().lock(), resources)?, "standard input".into()),
        false => (read_file(path, resources)?, path.display().to_string()),
    };
    let universe = || read_universe(&bytes, &name, resources);
    let maze = || read_maze(&bytes, &name, &options.beside(path), resources);
    let is_picture = foreign_format(&bytes).is_some_and(|kind| kind.ends_with("picture"));
    let extension = extension(path);
    // Some text can be read both ways, and then the extension breaks the tie.
    let (content, notes) = match extension.as_str() {
        _ if is_picture || npy::axes(&bytes) == Some(2) => maze(),
        _ if bytes.trim_ascii_start().starts_with(b"{") && extension != "life3" => {
            read_census(&bytes, &name, resources).or_else(|error| universe().or(Err(error)))
        }
        "maz" | "map" | "pbm" | "pgm" | "plus" | "mouse" | "num" | "yaml" | "yml" | "svg" => {
            maze().or_else(|error| universe().ok().filter(is_telling).ok_or(error))
        }
        _ => match universe() {
            Ok(read) if is_telling(&read) && extension == "life3" => Ok(read),
            Ok(read) if is_telling(&read) => Ok(maze().ok().filter(is_wide).unwrap_or(read)),
            Ok(read) => maze().or(Ok(read)),
            Err(error) if Format::from_path(path).is_ok_and(|it| it != Format::Csv) => {
                // With a line passed over as a title, most damaged universes would do for a maze.
                maze().ok().filter(|(_, notes)| notes.is_empty()).ok_or(error)
            }
            Err(error) => maze().map_err(|as_maze| neither(error, as_maze, &name)),
        },
    }?;
    notes.into_iter().for_each(|note| context.warn(note));
    let is_ours = match &content {
        Content::Census(_) => false,
        Content::Universe(_) => extension == "life3",
        Content::Maze(_) => {
            !is_picture
                && bytes.iter().all(|byte| b"#.SG\r\n".contains(byte))
                && cellwright_maze::Format::from_path(path)
                    .ok()
                    .is_none_or(|it| it == cellwright_maze::Format::Text)
        }
    };
    Ok((
        content,
        if path == "-" { FileInfo::untouched(&name) } else { FileInfo::of(path, is_ours, 0) },
    ))
}

/// A maze whose rows all begin with `#` passes for a file of comments, which tells nothing.
fn is_telling((content, _): &(Content, Vec<Diagnostic>)) -> bool {
    matches!(content, Content::Universe(it) if it.space().size().is_some() || it.bounds().is_some())
}

/// Rows of three small numbers are likelier to be cells, and longer rows a maze.
fn is_wide((content, _): &(Content, Vec<Diagnostic>)) -> bool {
    matches!(content, Content::Maze(maze) if maze.width() > 3)
}

fn neither(as_universe: Error, as_maze: Error, name: &str) -> Error {
    if as_universe == as_maze || as_universe.kind() != ErrorKind::Input {
        return as_universe;
    }
    let reason = |error: Error| {
        let line = error.line().map_or(String::new(), |line| format!("line {line}: "));
        message!("{line}", error.problem().clone(), "; ", error.remedy().clone())
    };
    let problem = message!(
        "this is neither a universe nor a maze.\nAs a universe: ",
        reason(as_universe),
        ".\nAs a maze: ",
        reason(as_maze)
    );
    Error::input(problem, "mend whichever it is meant to be").in_file(name)
}

pub(super) fn read_universe(bytes: &[u8], name: &str, resources: &Resources) -> Read {
    let mut notes = Vec::new();
    let pattern = Pattern::read(bytes, name, resources, &mut notes)?;
    let universe = Universe::from_pattern(&pattern, &Setup::default(), resources, &mut notes);
    Ok((Content::Universe(Arc::new(universe.map_err(|error| error.in_file(name))?)), notes))
}

pub(super) fn read_census(bytes: &[u8], name: &str, resources: &Resources) -> Read {
    Ok((Content::Census(Census::read(bytes, name, resources)?.into()), Vec::new()))
}

pub(super) fn read_maze(
    bytes: &[u8],
    name: &str,
    options: &ReadOptions,
    resources: &Resources,
) -> Read {
    let mut notes = Vec::new();
    let maze = Maze::read(bytes, name, options, resources, &mut notes)?;
    Ok((Content::Maze(Arc::new(maze)), notes))
}
