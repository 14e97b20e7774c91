//! Recovering the blocks of a picture that draws them at several pixels each.
//!
//! Each ruling that the profiles suggest is read off, and is believed if its blocks are each of one
//! tone. A few flaws, such as letters and arrows leave, are borne.

use std::borrow::Cow;

use cellwright_base::internal::{Budget, counted};
use cellwright_base::{Error, Result};

use super::frame::{Frame, wall_bounds};
use super::profile::{Profile, typical};
use super::ruling::Ruling;
use super::{Edges, middle};
use crate::Point;
use crate::format::PictureGrid;
use crate::grid::Grid;

/// Walls are thin lines from this ratio on.
const THIN: f64 = 1.4;
/// One block in this many may be of both tones.
const TOLERANCE: u64 = 30;

pub(super) struct Reading {
    pub aisles: Grid,
    pub edges: Edges,
    /// The width of an aisle over that of a wall.
    pub ratio: f64,
    pub has_margin: bool,
    /// The blocks that are not of one tone.
    unclear: u64,
    /// Whether it accounts for about as much wall as there is, and has passages.
    is_credible: bool,
}

/// The part of a picture that may be the maze.
struct Part<'a> {
    pixels: Cow<'a, Grid>,
    corner: Point,
    has_margin: bool,
}

impl<'a> Part<'a> {
    fn of(pixels: &'a Grid, bounds @ [min, max]: [Point; 2], budget: &mut Budget) -> Result<Self> {
        let has_margin =
            min != [0, 0] || max != [pixels.width as i64 - 1, pixels.height as i64 - 1];
        let pixels = if has_margin {
            Cow::Owned(pixels.crop(bounds, budget)?)
        } else {
            Cow::Borrowed(pixels)
        };
        Ok(Self { pixels, corner: min, has_margin })
    }

    /// The share of wall along the middle of a block, leaving out its ends, which may be blurred.
    /// A thin line may be up to `reach` pixels to either side.
    fn share(&self, spans: [[usize; 2]; 2], axis: usize, reach: i64) -> f64 {
        let ([from, to], centre) =
            (spans[axis], spans.map(|[from, to]| middle(from, to) as i64)[1 - axis]);
        let trim = (to - from) / 8 + usize::from(to - from > 2);
        let is_wall = |&along: &usize| {
            let place =
                |aside: i64| if axis == 0 { [along as i64, aside] } else { [aside, along as i64] };
            (centre - reach..=centre + reach)
                .map(place)
                .any(|at| self.pixels.contains(at) && !self.pixels.get(at))
        };
        (from + trim..to - trim).filter(is_wall).count() as f64 / (to - from - 2 * trim) as f64
    }

    fn read(&self, ruling: Ruling, mut budget: Budget) -> Result<Reading> {
        let ([width, height], has_thin_walls) = (ruling.size(), ruling.ratio >= THIN);
        let mut aisles = Grid::new(width, height, &mut budget)?;
        let (mut unclear, mut wall_area, mut passages) = (0, 0, 0);
        for (y, &rows) in (0..).zip(ruling.edges[1].array_windows()) {
            for (x, &columns) in (0..).zip(ruling.edges[0].array_windows()) {
                let along = |axis: usize, reach: i64| self.share([columns, rows], axis, reach);
                let reach = |[from, to]: [usize; 2]| i64::from(to - from > 3);
                let share = match (has_thin_walls, x % 2, y % 2) {
                    (false, ..) => along(0, 0).midpoint(along(1, 0)),
                    // Every post is wall, and a letter or a dot does not close a cell.
                    (_, 0, 0) => 1.0,
                    (_, 1, 1) => along(0, 0).min(along(1, 0)).floor(),
                    (_, 1, _) => along(0, reach(columns)),
                    _ => along(1, reach(rows)),
                };
                unclear += u64::from(share.fract() > 0.0);
                if share >= 0.5 {
                    wall_area += (columns[1] - columns[0]) * (rows[1] - rows[0]);
                } else {
                    aisles.set([x, y], true);
                    passages += u64::from((x + y) % 2 == 1);
                }
            }
        }
        let walls = (self.pixels.width * self.pixels.height) as u64 - self.pixels.count();
        let is_credible = passages > 0 && (0.6..1.7).contains(&(wall_area as f64 / walls as f64));
        let edges = [0, 1].map(|axis| {
            ruling.edges[axis].iter().map(|edge| edge + self.corner[axis] as usize).collect()
        });
        Ok(Reading {
            aisles,
            edges,
            ratio: ruling.ratio,
            has_margin: self.has_margin,
            unclear,
            is_credible,
        })
    }

    /// The coarsest reading that is tolerable, unless it has flaws and a finer one is exact.
    fn best(
        &self,
        profiles: &[Profile; 2],
        size: Option<[u64; 2]>,
        budget: Budget,
    ) -> Result<Option<Reading>> {
        let mut tolerable = None;
        for ruling in Ruling::guesses(profiles)
            .into_iter()
            .filter(|it| size.is_none_or(|size| size == it.size()))
        {
            let ([width, height], is_exact) = (ruling.size(), ruling.is_exact(profiles));
            let reading = self.read(ruling, budget)?;
            if reading.is_credible && reading.unclear == 0 && (is_exact || tolerable.is_none()) {
                return Ok(Some(reading));
            } else if reading.is_credible && TOLERANCE * reading.unclear <= width * height {
                tolerable.get_or_insert(reading);
            }
        }
        Ok(tolerable)
    }

    /// What is inside an outer wall that stands clear of a caption or arrows round it.
    fn without_captions(
        &self,
        [across, down]: &[Profile; 2],
        budget: &mut Budget,
    ) -> Result<Option<Part<'_>>> {
        let Some(([left, right], [top, bottom])) = across.solid_span().zip(down.solid_span())
        else {
            return Ok(None);
        };
        let mut inner = Part::of(&self.pixels, [[left, top], [right, bottom]], budget)?;
        let beyond = (left..=right)
            .flat_map(|x| [[x, top - 2], [x, bottom + 2]])
            .chain((top..=bottom).flat_map(|y| [[left - 2, y], [right + 2, y]]));
        let touching =
            beyond.filter(|&at| self.pixels.contains(at) && !self.pixels.get(at)).count() as i64;
        let is_clear = 20 * touching < right - left + bottom - top
            && inner.has_margin
            && Frame::of(&inner.pixels).is_some_and(|frame| frame.is_mostly_wall());
        inner.corner = [left + self.corner[0], top + self.corner[1]];
        Ok(is_clear.then_some(inner))
    }

    /// Unless nearly every row differs from the last, as it does at one pixel a block.
    fn profiles(&self) -> Option<[Profile; 2]> {
        let down = Profile::down(&self.pixels);
        let changes = down.changes();
        let least = 0.2 * typical(&changes);
        (10 * changes.iter().filter(|&&count| count as f64 > least).count() < 9 * changes.len())
            .then(|| [Profile::across(&self.pixels), down])
    }
}

pub(super) fn recover(
    pixels: &Grid,
    grid: Option<PictureGrid>,
    budget: &mut Budget,
) -> Result<Option<Reading>> {
    let size = match grid {
        Some(PictureGrid::Pixels) => return Ok(None),
        Some(PictureGrid::Blocks(size)) => Some(size),
        None => None,
    };
    let Some(bounds) = wall_bounds(pixels) else { return Ok(None) };
    // What is tried and dropped does not count against what follows.
    let mut spare = *budget;
    let whole = Part::of(pixels, bounds, &mut spare)?;
    let mut best = None;
    if let Some(profiles) = whole.profiles() {
        best = whole.best(&profiles, size, spare)?;
        if let Some(inner) = whole.without_captions(&profiles, &mut spare)?
            && let Some(profiles) = inner.profiles()
            && let Some(reading) = inner.best(&profiles, size, spare)?
            // A maze and its caption together may happen to fit a much finer grid.
            && best.as_ref().is_none_or(|all| all.unclear > 0 || (all.ratio < THIN && reading.ratio >= THIN))
        {
            best = Some(reading);
        }
    }
    if let (None, Some(size @ [width, height])) = (&best, size) {
        let (wide, high) = (whole.pixels.width as u64, whole.pixels.height as u64);
        if !(1..=wide).contains(&width) || !(1..=high).contains(&height) {
            let problem =
                format!("{width}x{height} blocks cannot be drawn in {wide}x{high} pixels");
            return Err(Error::input(
                problem,
                "give --grid the blocks across and down, counting each thin wall as one",
            ));
        }
        let profiles = [Profile::across(&whole.pixels), Profile::down(&whole.pixels)];
        let readings = Ruling::stated(&profiles, size).map(|ruling| whole.read(ruling, spare));
        best = readings
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .min_by_key(|reading| (!reading.is_credible, reading.unclear));
    }
    best.iter().try_for_each(|reading| budget.take(reading.aisles.bytes(), "reading it"))?;
    Ok(best)
}

impl Reading {
    pub fn describe(&self) -> String {
        let ([left, top], Grid { width, height, .. }) =
            (self.edges.each_ref().map(|edges| edges[0]), &self.aisles);
        let kind = if self.ratio >= THIN {
            format!(", which are {}x{} cells with thin walls", width / 2, height / 2)
        } else {
            String::new()
        };
        let unclear = if self.unclear > 0 {
            format!(", with {} unclear", counted(self.unclear, "block"))
        } else {
            String::new()
        };
        format!(
            "it was read as {width}x{height} blocks from pixel {left},{top}{kind}{unclear} (--grid overrules that)"
        )
    }

    /// Adds a block of aisle on each side that has a margin.
    pub fn with_margin(mut self, pixels: &Grid, budget: &mut Budget) -> Result<Self> {
        let [left, top] = self.edges.each_ref().map(|edges| i64::from(edges[0] > 0));
        for (edges, length) in self.edges.iter_mut().zip([pixels.width, pixels.height]) {
            edges.insert(0, 0);
            edges.push(length);
            edges.dedup();
        }
        let [width, height] = self.edges.each_ref().map(|edges| edges.len() as u64 - 1);
        let mut aisles = Grid::new(width, height, budget)?;
        for [x, y] in (0..height as i64).flat_map(|y| (0..width as i64).map(move |x| [x, y])) {
            aisles.set(
                [x, y],
                !self.aisles.contains([x - left, y - top]) || self.aisles.get([x - left, y - top]),
            );
        }
        Ok(Self { aisles, ..self })
    }
}
