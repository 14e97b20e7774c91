//! Telling walls from aisles by the outer wall, which is solid but for a few doors.

use crate::Point;
use crate::grid::Grid;

/// The edge of the smallest rectangle round the walls.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// Whether that rectangle is the whole picture.
    pub is_whole: bool,
    pub gaps: usize,
    /// The share of the edge that is wall, and of the rectangle.
    solidity: f64,
    density: f64,
}

impl Frame {
    pub fn of(aisles: &Grid) -> Option<Self> {
        let [[left, top], [right, bottom]] = wall_bounds(aisles)?;
        let ring = (left..right).map(|x| [x, top]).chain((top..bottom).map(|y| [right, y]));
        let ring = ring.chain((left..=right).rev().map(|x| [x, bottom]));
        let open: Vec<bool> =
            ring.chain((top..bottom).rev().map(|y| [left, y])).map(|at| aisles.get(at)).collect();
        let whole = aisles.width as f64 * aisles.height as f64;
        let area = ((right - left + 1) * (bottom - top + 1)) as f64;
        Some(Self {
            is_whole: area == whole,
            gaps: open.windows(2).filter(|pair| !pair[0] && pair[1]).count(),
            solidity: open.iter().filter(|&&is_open| !is_open).count() as f64 / open.len() as f64,
            density: (whole - aisles.count() as f64) / area,
        })
    }

    /// Whether it could be a maze's outer wall.
    pub fn is_wall(&self) -> bool {
        self.gaps <= 4 && self.solidity >= 0.85
    }

    /// The edge of a smoothed wall can be ragged.
    pub fn is_mostly_wall(&self) -> bool {
        self.solidity >= 0.7
    }

    pub fn has_doors(&self) -> bool {
        self.gaps > 0 && self.is_wall()
    }
}

/// Weighs the frame that dark walls would make against the one that light walls would. Dark wins
/// unless light makes a far better maze. `has_ends` is whether a start is marked or given.
pub(super) fn has_light_walls(dark: Option<Frame>, light: Option<Frame>, has_ends: bool) -> bool {
    let (Some(dark), Some(light)) = (dark, light) else { return false };
    let is_plausible = light.density < 0.75;
    match (light.is_whole, light.gaps) {
        // Either a closed light wall, or a margin round dark walls.
        (true, 0) => is_plausible && has_ends && dark.gaps > 2 && dark.density > 0.3,
        (true, _) => is_plausible && light.has_doors() && light.solidity > dark.solidity,
        // Either a dark margin, or a closed dark wall, which needs ends to be a maze at all.
        (false, _) => is_plausible && light.has_doors() && dark.gaps == 0 && !has_ends,
    }
}

/// The corners of the smallest rectangle round the blocks that are not set.
pub(super) fn wall_bounds(aisles: &Grid) -> Option<[Point; 2]> {
    let mut columns = vec![0; aisles.stride - 1];
    let last_mask = !0 >> (aisles.width.wrapping_neg() % 64);
    let mut rows = None;
    for y in 0..aisles.height {
        let (last, words) = aisles.row(y).split_last()?;
        let mut any = !last & last_mask;
        columns[words.len()] |= any;
        for (column, word) in columns.iter_mut().zip(words) {
            *column |= !word;
            any |= !word;
        }
        if any != 0 {
            rows = Some((rows.map_or(y, |(top, _)| top), y));
        }
    }
    let has_wall = |x: &usize| columns[x / 64] >> (x % 64) & 1 == 1;
    let left = (0..aisles.width).find(has_wall)?;
    let right = (0..aisles.width).rfind(has_wall)?;
    rows.map(|(top, bottom)| [[left as i64, top as i64], [right as i64, bottom as i64]])
}
