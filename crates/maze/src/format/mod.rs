//! Reading and writing files.

mod array;
mod cells;
mod drawing;
mod encoding;
mod label;
mod micromouse;
mod moving_ai;
mod options;
mod picture;
mod posts;
mod pyamaze;
mod ros;
mod svg;
mod text;
mod text_rows;

use std::path::Path;
use std::str::FromStr;

use cells::UsualEnds;
use cellwright_base::input::read_file;
use cellwright_base::text::{choose, decode};
use cellwright_base::{Budget, Diagnostic, Error, Resources, Result, npy};
pub use drawing::Drawing;
pub use options::{PictureGrid, ReadOptions, Shade, UnknownSpace};
pub use picture::{Backdrop, Mask};
pub use ros::map_picture;

use crate::Maze;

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
    /// `.gif`, which animates the filling if there is a solution.
    Gif,
    /// `.csv`: 1 for wall, 0 for aisle, 2 for the start and 3 for a goal.
    Csv,
    /// `.npy`: the same numbers as a NumPy array, indexed `[y, x]`.
    Npy,
    /// `.map`: a Moving AI map.
    MovingAi,
    /// `.plus`: a `+--+` drawing.
    Plus,
    /// `.mouse`: a micromouse's `o---o` drawing.
    MouseText,
    /// `.bin`: a micromouse's byte for each cell.
    MouseBinary,
    /// `.num`: a micromouse's line for each cell.
    MouseNum,
}

/// Each format, after its name.
const NAMES: [(&str, Format); 12] = [
    ("native", Format::Text),
    ("text", Format::Text),
    ("png", Format::Png),
    ("pbm", Format::Pbm),
    ("gif", Format::Gif),
    ("csv", Format::Csv),
    ("npy", Format::Npy),
    ("moving-ai", Format::MovingAi),
    ("plus", Format::Plus),
    ("micromouse-text", Format::MouseText),
    ("micromouse-binary", Format::MouseBinary),
    ("micromouse-num", Format::MouseNum),
];

impl Format {
    /// Whether it has pixels, and so a scale.
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Png | Self::Pbm | Self::Gif)
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choose(name, "a format for a maze", &NAMES)
    }
}

impl Maze {
    /// Reads a file in any format, which is recognised from its content.
    pub fn open(
        path: impl AsRef<Path>,
        options: &ReadOptions,
        resources: &Resources,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Self> {
        let path = path.as_ref();
        let bytes = read_file(path, resources)?;
        Self::read(
            &bytes,
            &path.display().to_string(),
            &options.beside(path),
            resources,
            diagnostics,
        )
    }

    /// Reads a file's content, and adds to `diagnostics` what it guessed. Messages call it `name`.
    ///
    /// The start and goals are those given, marked, or customary in the format.
    /// [`find_ends`](Self::find_ends) adds doors.
    pub fn read(
        bytes: &[u8],
        name: &str,
        options: &ReadOptions,
        resources: &Resources,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Self> {
        Self::read_with_backdrop(bytes, name, options, resources, diagnostics).map(|(maze, _)| maze)
    }

    /// Like [`read`](Self::read). It also keeps a picture whose pixels are not simply the blocks.
    pub fn read_with_backdrop(
        bytes: &[u8],
        name: &str,
        options: &ReadOptions,
        resources: &Resources,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<(Self, Option<Backdrop>)> {
        let mut found = Vec::new();
        let mut read = || {
            let mut budget = Budget::new(resources);
            budget.take(bytes.len() as u64, "reading it")?;
            let ((mut maze, backdrop), usual_ends) = match picture::format_of(bytes) {
                Some(format) => {
                    (picture::read(bytes, format, options, &mut budget, &mut found)?, None)
                }
                None => read_other(bytes, options, resources, &mut budget, &mut found)
                    .map(|(maze, usual_ends)| ((maze, None), usual_ends))?,
            };
            maze.set_start(options.start.or(maze.start))?;
            if !options.goals.is_empty() {
                maze.set_goals(&options.goals)?;
            }
            if let Some(usual_ends) = usual_ends {
                usual_ends.complete(&mut maze);
            }
            Ok((maze, backdrop))
        };
        let outcome = read().map_err(|error: Error| error.in_file(name));
        // A guess may be what explains an error, such as a start that is off by a cropped margin.
        diagnostics.extend(found.into_iter().map(|diagnostic| diagnostic.in_file(name)));
        outcome
    }
}

/// Whether a file's content is a picture, in any format that is known.
pub fn is_picture(bytes: &[u8]) -> bool {
    picture::format_of(bytes).is_some()
}

/// Any format but a picture. Block text takes what no other claims.
fn read_other(
    bytes: &[u8],
    options: &ReadOptions,
    resources: &Resources,
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<(Maze, Option<UsualEnds>)> {
    if micromouse::is_binary(bytes) {
        return Ok((micromouse::read_binary(bytes, budget)?, Some(UsualEnds::Micromouse)));
    } else if bytes.starts_with(b"%PDF-") {
        return Err(Error::input(
            "a maze cannot be read from a PDF",
            "export its page as PNG, and give that",
        ));
    } else if bytes.starts_with(npy::MAGIC) {
        return Ok((array::read(bytes, options, budget)?, None));
    }
    let text = decode(bytes, budget)?;
    read_text(&text, options, resources, budget, diagnostics)
        .map_err(|error| encoding::explain(error, &text))
}

fn read_text(
    text: &str,
    options: &ReadOptions,
    resources: &Resources,
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<(Maze, Option<UsualEnds>)> {
    Ok(if svg::recognise(text) {
        (text::read(svg::blocks(text)?, options, budget, diagnostics)?, None)
    } else if ros::recognise(text) {
        (ros::read(text, options, resources, budget, diagnostics)?, None)
    } else if moving_ai::recognise(text) {
        (moving_ai::read(text, budget)?, None)
    } else if pyamaze::recognise(text) {
        (pyamaze::read(text, budget)?, Some(UsualEnds::Pyamaze))
    } else if posts::recognise(text) {
        posts::read(text, options, budget, diagnostics)?
    } else if micromouse::is_list(text) {
        (micromouse::read_list(text, budget)?, Some(UsualEnds::Micromouse))
    } else {
        (text::read(text, options, budget, diagnostics)?, None)
    })
}

/// The lines that may be a file's heading, trimmed. A format is known by these.
fn opening_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    // Rows of block text can be very long, and looking through them would slow every read.
    let head = &text[..text.floor_char_boundary(1 << 16)];
    filled_lines(head).take(60)
}

fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let trimmed = cellwright_base::text::lines(text).map(|(number, line)| (number, line.trim()));
    trimmed.filter(|(_, line)| !line.chars().all(|c| c.is_whitespace() || ",;".contains(c)))
}
