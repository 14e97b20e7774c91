//! Telling spots of colour, which mark the ends, from a line, which is someone's solution.

use rustc_hash::FxHashSet;

use super::Edges;
use crate::Point;

/// A patch with less than this fraction of the largest one's pixels is a speck of noise. So is
/// one that is tiny beside a block.
const SPECK: usize = 12;

/// Touching pixels.
struct Patch {
    count: usize,
    longest: usize,
    middle: Point,
}

fn patches(pixels: &[Point]) -> Vec<Patch> {
    let mut unvisited: FxHashSet<Point> = pixels.iter().copied().collect();
    let mut patches = Vec::new();
    for first in pixels {
        let mut patch: Vec<Point> = unvisited.take(first).into_iter().collect();
        let mut min = *first;
        let mut max = *first;
        let mut done = 0;
        while let Some(&[x, y]) = patch.get(done) {
            min = [min[0].min(x), min[1].min(y)];
            max = [max[0].max(x), max[1].max(y)];
            patch.extend((0..9).filter_map(|n| unvisited.take(&[x + n % 3 - 1, y + n / 3 - 1])));
            done += 1;
        }
        let longest = (max[0] - min[0]).max(max[1] - min[1]) as usize + 1;
        let off_centre =
            |at: &Point| [0, 1].map(|i| (2 * at[i] - min[i] - max[i]).pow(2)).iter().sum::<i64>();
        let middle = patch.iter().copied().min_by_key(|at| (off_centre(at), at[1], at[0]));
        patches.extend(middle.map(|middle| Patch { count: patch.len(), longest, middle }));
    }
    patches
}

/// The block under each spot, unless there is a line. A spot in the margin stands for the block
/// that it is next to.
pub(super) fn blocks(pixels: &[Point], edges: &Edges) -> Option<Vec<Point>> {
    let mut patches = patches(pixels);
    let largest = patches.iter().map(|patch| patch.count).max().unwrap_or(0);
    // The pixels of two blocks. A letter or an arrow that is no longer than that is a spot too.
    let cell = 2 * (edges[0][edges[0].len() - 1] - edges[0][0]) / (edges[0].len() - 1);
    patches.retain(|patch| {
        cell == 2 || (SPECK * patch.count >= largest && 12 * patch.count >= cell.min(12).pow(2))
    });
    let is_spot = |patch: &Patch| 2 * patch.count >= patch.longest.pow(2) || patch.longest <= cell;
    let block = |edges: &[usize], pixel: i64| {
        edges.partition_point(|&edge| edge as i64 <= pixel).clamp(1, edges.len() - 1) as i64 - 1
    };
    let spots: Vec<Point> = patches
        .iter()
        .map(|patch| {
            is_spot(patch).then(|| [0, 1].map(|axis| block(&edges[axis], patch.middle[axis])))
        })
        .collect::<Option<_>>()?;
    (cell == 2 || !is_dotted_line(&spots)).then_some(spots)
}

/// More spots than a micromouse's four goals, nearly all within a cell of another.
fn is_dotted_line(spots: &[Point]) -> bool {
    let all: FxHashSet<&Point> = spots.iter().collect();
    let has_neighbour = |&&&[x, y]: &&&Point| {
        (0..25).any(|n| n != 12 && all.contains(&[x + n % 5 - 2, y + n / 5 - 2]))
    };
    all.len() > 4 && 4 * all.iter().filter(has_neighbour).count() > 3 * all.len()
}
