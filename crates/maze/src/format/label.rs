//! What Cellwright records in its own pictures, so that they are read back without guessing:
//! `maze version=2 size=41x41 scale=1 view=plain start=1,0 goal=39,40`.
//!
//! Version 1 is the same, but has only the views `plain` and `marked`.

use std::fmt;

use cellwright_base::text::quote;
use cellwright_base::{Error, Result, Setting, message};

use crate::Point;

/// The keyword of the PNG text chunk, and the first word of the PBM comment.
pub(super) const KEYWORD: &str = "Cellwright";

/// How the pixels show the maze.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum View {
    /// Only walls are nearly black.
    #[default]
    Plain,
    /// The same, and the start and goals are green and red blocks rather than listed.
    Marked,
    /// Walls are black or magenta.
    Blocked,
    /// Someone else's picture. In the middle of each block, an odd level of blue is aisle.
    Overlay,
}

const VIEWS: [(View, &str); 4] = [
    (View::Plain, "plain"),
    (View::Marked, "marked"),
    (View::Blocked, "blocked"),
    (View::Overlay, "overlay"),
];

#[derive(Debug, Default)]
pub(super) struct Label {
    /// In an overlay this is the picture's own size, at a scale of 1.
    pub size: [u64; 2],
    pub scale: u64,
    pub view: View,
    /// For an overlay: the pixels at which columns and rows of blocks begin, and the last ends.
    pub edges: [Vec<usize>; 2],
    pub start: Option<Point>,
    pub goals: Vec<Point>,
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = self.size;
        let scale = self.scale;
        let view = VIEWS.iter().find(|it| it.0 == self.view).map_or("", |it| it.1);
        write!(f, "maze version=2 size={width}x{height} scale={scale} view={view}")?;
        for (key, edges) in
            ["columns", "rows"].iter().zip(&self.edges).filter(|(_, edges)| !edges.is_empty())
        {
            write!(
                f,
                " {key}={}",
                edges.iter().map(usize::to_string).collect::<Vec<_>>().join(",")
            )?;
        }
        if let Some([x, y]) = self.start {
            write!(f, " start={x},{y}")?;
        }
        self.goals.iter().try_for_each(|[x, y]| write!(f, " goal={x},{y}"))
    }
}

fn pair<T: std::str::FromStr>(text: &str, divider: char) -> Option<[T; 2]> {
    let (first, second) = text.split_once(divider)?;
    Some([first.parse().ok()?, second.parse().ok()?])
}

impl Label {
    /// The label, unless it is damaged or the picture has been resized since it was written.
    pub fn parse(text: &str, pixels: [u64; 2]) -> Result<Option<Self>> {
        let Some(text) = text.trim().strip_prefix("maze version=") else { return Ok(None) };
        let mut words = text.split_whitespace();
        if let Some(version) = words.next().filter(|version| !["1", "2"].contains(version)) {
            return Err(Error::input(
                format!(
                    "this picture is version {}, and this program reads 1 and 2",
                    quote(version)
                ),
                message!(
                    "open it with a newer Cellwright, or give ",
                    Setting::Walls,
                    " to read it as any other picture"
                ),
            ));
        }
        let list =
            |value: &str| value.split(',').map(|edge| edge.parse().ok()).collect::<Option<_>>();
        let label = words.try_fold(Self::default(), |mut label, word| {
            match word.split_once('=')? {
                ("size", value) => label.size = pair(value, 'x')?,
                ("scale", value) => label.scale = value.parse().ok()?,
                ("view", value) => {
                    label.view =
                        VIEWS.iter().find(|it| it.1 == value).map_or(View::Plain, |it| it.0)
                }
                ("columns", value) => label.edges[0] = list(value)?,
                ("rows", value) => label.edges[1] = list(value)?,
                ("start", value) => label.start = Some(pair(value, ',')?),
                ("goal", value) => label.goals.push(pair(value, ',')?),
                _ => {}
            }
            Some(label)
        });
        Ok(label.filter(|label| label.fits(pixels)))
    }

    fn fits(&self, pixels: [u64; 2]) -> bool {
        let divides = |(edges, side): (&Vec<usize>, u64)| {
            edges.len() > 1
                && edges.is_sorted_by(|a, b| a < b)
                && edges[edges.len() - 1] as u64 <= side
        };
        self.size.map(|side| side.saturating_mul(self.scale)) == pixels
            && (self.view != View::Overlay || self.edges.iter().zip(pixels).all(divides))
    }
}
