//! Reading and writing files.

mod drawing;
mod label;
mod picture;
mod text;
mod text_rows;
mod unsupported;

use std::path::Path;
use std::str::FromStr;

use cellwright_base::internal::{Budget, decode, extension, quote, read_file};
use cellwright_base::{Error, Resources, Result};
pub use drawing::Drawing;

use crate::{Maze, Point};

/// A kind of file that a maze can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `.maz` or `.txt`: `#` for wall, `.` for aisle, `S` and `G`.
    Text,
    /// `.png`, in colour.
    Png,
    /// `.pbm`, in black and white.
    Pbm,
}

impl Format {
    /// The format that a file name's extension stands for.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self> {
        match extension(path.as_ref()).as_str() {
            "maz" | "txt" => Ok(Self::Text),
            "png" => Ok(Self::Png),
            "pbm" => Ok(Self::Pbm),
            _ => Err(Error::input(
                "the extension names no format for a maze",
                "end the name in .maz, .txt, .png or .pbm",
            )
            .in_file(path)),
        }
    }
}

/// Which of a picture's two tones is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shade {
    /// The darker.
    Dark,
    /// The lighter.
    Light,
}

impl FromStr for Shade {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "dark" | "black" => Ok(Self::Dark),
            "light" | "white" => Ok(Self::Light),
            _ => Err(Error::input(format!("{} is not a shade", quote(name)), "use dark or light")),
        }
    }
}

/// What to take on trust instead of reading it from the file or guessing it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The start, in place of any that is marked.
    pub start: Option<Point>,
    /// The goals, in place of any that are marked.
    pub goals: Vec<Point>,
    /// The shade of a picture's walls.
    pub walls: Option<Shade>,
    /// Leave a picture's margin on, as aisle.
    pub keep_margin: bool,
}

impl Maze {
    /// Reads a file in any format, which is recognised from its content.
    pub fn open(
        path: impl AsRef<Path>,
        options: &ReadOptions,
        resources: &Resources,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let bytes = read_file(path.as_ref(), resources)?;
        Self::read(&bytes, &path.as_ref().display().to_string(), options, resources, notes)
    }

    /// Reads a file's content, and adds to `notes` what it guessed. Messages call it `name`.
    ///
    /// The start and goals are those marked or given. [`find_ends`](Self::find_ends) adds doors.
    pub fn read(
        bytes: &[u8],
        name: &str,
        options: &ReadOptions,
        resources: &Resources,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let mut found = Vec::new();
        let mut read = || -> Result<Self> {
            let mut budget = Budget::new(resources);
            budget.take(bytes.len() as u64, "reading it")?;
            let mut maze = if let Some(format) = picture::format_of(bytes) {
                picture::read(bytes, format, options, &mut budget, &mut found)?
            } else {
                unsupported::check_bytes(bytes)?;
                let text = decode(bytes, &mut budget)?;
                unsupported::check_text(&text)?;
                text::read(&text, options, &mut budget, &mut found)?
            };
            maze.set_start(options.start.or(maze.start))?;
            if !options.goals.is_empty() {
                maze.set_goals(&options.goals)?;
            }
            Ok(maze)
        };
        let outcome = read().map_err(|error| error.in_file(name));
        // A guess may be what explains an error, such as a start that is off by a cropped margin.
        notes.extend(found.iter().map(|note| format!("{name}: {note}")));
        outcome
    }
}
