//! Run-length text: Golly's RLE3, NDCell's RLE, and the RLE of 2D Life.
//!
//! RLE3 is written for Golly's strict reader. All three are read more kindly.

mod header;
mod read;
mod runs;
mod write;

use cellwright_base::text::lines;
pub(super) use read::read;
pub(super) use write::{check, write};

use crate::Point;
use crate::point::show_point;

/// Golly's largest side, which is also the default.
const GOLLY_SIDE: u64 = 100;

/// Begins the comment that holds what RLE3 lacks, as settings of a `.life3` file:
///
/// ```text
/// #Cellwright size=100 pos=49,49,49 gen=0; universe none; corner -5 0 0
/// ```
///
/// Golly keeps a file's comments when it saves other cells over it. So this one repeats the
/// [`Frame`], and counts only while the first line agrees.
const NOTE: &str = "#Cellwright ";

/// What the first line of RLE3 states.
#[derive(Clone, Copy)]
struct Frame {
    side: u64,
    /// The pattern's lowest corner.
    corner: Point,
    generation: u64,
}

impl std::fmt::Display for Frame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "size={} pos={} gen={}", self.side, show_point(self.corner), self.generation)
    }
}

/// The lines that are neither blank nor comments.
fn content(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let trimmed = lines(text).map(|(number, line)| (number, line.trim()));
    trimmed.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

fn is_first_line(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("3D"))
}

fn is_extent_line(line: &str) -> bool {
    line.strip_prefix(['x', 'X']).is_some_and(|rest| rest.trim_start().starts_with('='))
}

/// Whether the text begins as Golly's RLE3 does.
pub(super) fn is_rle3(text: &str) -> bool {
    let mut lines = content(text).map(|(_, line)| line);
    let first = lines.next().unwrap_or_default();
    let second = lines.next().unwrap_or_default();
    // A table's title may start with 3D too.
    is_first_line(first) && (first.len() == 2 || first.contains('=') || is_extent_line(second))
}

/// Whether the text begins as other RLE does. People often paste the runs with no header.
pub(super) fn is_rle(text: &str) -> bool {
    let (_, first) = content(text).next().unwrap_or_default();
    let is_runs = first.bytes().all(|byte| byte.is_ascii_digit() || b"bo$!".contains(&byte));
    is_extent_line(first) || (is_runs && first.contains('o') && first.contains(['$', '!']))
}
