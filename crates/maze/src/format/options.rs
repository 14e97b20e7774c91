//! What a reader can be told, so that it need not guess.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use cellwright_base::text::{choose, quote};
use cellwright_base::{Error, Result, values};

use crate::Point;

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

/// How a picture divides into blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureGrid {
    /// One pixel is one block.
    Pixels,
    /// It draws so many blocks across and down. Thin walls count as blocks.
    Blocks([u64; 2]),
}

impl FromStr for PictureGrid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim().eq_ignore_ascii_case("none") {
            return Ok(Self::Pixels);
        }
        values::rectangle(text).map(Self::Blocks).map_err(|_| {
            Error::input(
                format!("{} is not a grid", quote(text)),
                "give the blocks across and down, such as 41x41, or none",
            )
        })
    }
}

/// What to make of the places that a robot has not seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum UnknownSpace {
    /// They are wall, so that a route is known to be clear.
    #[default]
    Closed,
    /// They are aisle.
    Free,
}

impl FromStr for UnknownSpace {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choose(
            name,
            "a way to read unknown space",
            &[("closed", Self::Closed), ("free", Self::Free)],
        )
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
    /// The blocks of a picture.
    pub grid: Option<PictureGrid>,
    /// Take a picture's colours as merely dark or light, and never as spots or a drawn path.
    pub no_marks: bool,
    /// In a grid of numbers or a flat array, take 1 for aisle and 0 for wall.
    pub ones_open: bool,
    /// The unknown space of a ROS map, and the walls that a micromouse has not seen.
    pub unknown: UnknownSpace,
    /// Where a ROS map's picture is looked for. Without it, no other file is opened.
    pub folder: Option<PathBuf>,
}

impl ReadOptions {
    /// The same, with the folder of this file unless they have one.
    #[must_use]
    pub fn beside(&self, file: &Path) -> Self {
        Self { folder: self.folder.clone().or(file.parent().map(Into::into)), ..self.clone() }
    }
}
