//! The picture of a robot's map, in which each pixel is free, occupied or unknown.

use std::cell::Cell;

use cellwright_base::text::counted;
use cellwright_base::{Budget, Diagnostic, Result, Setting, message};

use super::decode::{Picture, Rgb};
use super::sample;
use crate::format::{ReadOptions, UnknownSpace};
use crate::grid::Grid;

// The three greys that ROS's map saver writes.
const OCCUPIED: u8 = 0;
const UNKNOWN: u8 = 205;
const FREE: u8 = 254;

/// How a pixel's darkness, from 0 to 1, tells its state. Between the two thresholds it is unknown.
pub(in crate::format) struct Thresholds {
    pub free: f64,
    pub occupied: f64,
    /// Whether lightness stands for darkness.
    pub is_negated: bool,
}

/// Whether a picture came from the map saver, and so is a map even without its YAML. Other
/// programs save free space as pure white, which counts if it `may_be_white`.
pub(super) fn is_saved_map(picture: &mut Picture<'_>, may_be_white: bool) -> Result<bool> {
    if picture.two_colours()?.is_some() {
        return Ok(false);
    }
    // Unknown space may be transparent.
    picture.transparent = Some([UNKNOWN; 3]);
    let is_saved = has_saved_greys(picture, false);
    picture.transparent = None;
    Ok(is_saved || (may_be_white && has_saved_greys(picture, true)))
}

fn has_saved_greys(picture: &Picture<'_>, may_be_white: bool) -> bool {
    let mut seen = [false; 256];
    let is_saved = |pixel: Rgb| [OCCUPIED, UNKNOWN, FREE].iter().any(|&grey| pixel == [grey; 3]);
    let has_no_other = picture.all_pixels(|_, pixel| {
        let pixel = if may_be_white && pixel == [u8::MAX; 3] { [FREE; 3] } else { pixel };
        seen[usize::from(pixel[0])] = true;
        is_saved(pixel)
    });
    has_no_other && [OCCUPIED, UNKNOWN, FREE].iter().all(|&grey| seen[usize::from(grey)])
}

impl Thresholds {
    /// Those that the map saver writes.
    pub const SAVED: Self = Self { free: 0.196, occupied: 0.65, is_negated: false };

    /// One block for each pixel.
    pub fn apply(
        &self,
        mut picture: Picture<'_>,
        options: &ReadOptions,
        budget: &mut Budget,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Grid> {
        let unknown = [if self.is_negated { !UNKNOWN } else { UNKNOWN }; 3];
        picture.transparent = Some(unknown);
        let closed = Cell::new(0);
        let is_aisle = |pixel: Rgb| {
            let grey = pixel.map(f64::from).iter().sum::<f64>() / 3.0;
            let darkness = (if self.is_negated { grey } else { 255.0 - grey }) / 255.0;
            // Newer maps have a threshold of 0.25, under which the saver's own grey would be free.
            let is_unknown = pixel == unknown || (self.free..self.occupied).contains(&darkness);
            if is_unknown && options.unknown == UnknownSpace::Closed {
                closed.set(closed.get() + 1);
                return false;
            }
            is_unknown || darkness < self.free
        };
        let all = [picture.width, picture.height].map(|side| (0..side as usize).collect());
        let aisles = sample(&picture, &all, is_aisle, budget)?;
        if closed.get() > 0 {
            let problem = format!("unknown space is closed ({})", counted(closed.get(), "block"));
            let remedy = message!(Setting::Unknown.set_to("free"), " opens it");
            diagnostics.push(Diagnostic::information(problem).with_remedy(remedy));
        }
        Ok(aisles)
    }
}
