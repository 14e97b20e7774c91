//! What Cellwright records in its own pictures, so that they are read back without guessing:
//! `maze version=1 size=41x41 scale=1 view=plain start=1,0 goal=39,40`.

use std::fmt;

use cellwright_base::internal::quote;
use cellwright_base::{Error, Result};

use crate::Point;

/// The keyword of the PNG text chunk, and the first word of the PBM comment.
pub(super) const KEYWORD: &str = "Cellwright";

#[derive(Debug, Default)]
pub(super) struct Label {
    pub size: [u64; 2],
    pub scale: u64,
    /// Whether the start and goals are green and red blocks, rather than listed here.
    pub is_marked: bool,
    pub start: Option<Point>,
    pub goals: Vec<Point>,
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([width, height], scale) = (self.size, self.scale);
        let view = if self.is_marked { "marked" } else { "plain" };
        write!(f, "maze version=1 size={width}x{height} scale={scale} view={view}")?;
        self.start.iter().try_for_each(|[x, y]| write!(f, " start={x},{y}"))?;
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
        if let Some(version) = words.next().filter(|&version| version != "1") {
            return Err(Error::input(
                format!("this picture is version {}, and this program reads 1", quote(version)),
                "open it with a newer Cellwright, or give --walls to read it as any other picture",
            ));
        }
        let label = words.try_fold(Self::default(), |mut label, word| {
            match word.split_once('=')? {
                ("size", value) => label.size = pair(value, 'x')?,
                ("scale", value) => label.scale = value.parse().ok()?,
                ("view", value) => label.is_marked = value == "marked",
                ("start", value) => label.start = Some(pair(value, ',')?),
                ("goal", value) => label.goals.push(pair(value, ',')?),
                _ => {}
            }
            Some(label)
        });
        Ok(label.filter(|label| label.size.map(|side| side.saturating_mul(label.scale)) == pixels))
    }
}
