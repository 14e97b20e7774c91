//! Planning the pictures of a run.

use cellwright_base::{Setting, message};
use cellwright_life::{Control, Error, Result, Universe};
use cellwright_render::Framing;

pub const STILL_SIZE: [u32; 2] = [1280, 960];
pub const ANIMATION_SIZE: [u32; 2] = [640, 480];

const MAX_FRAMES: u64 = 100_000;
/// The frames of an orbit round a universe that hardly runs.
const TURNTABLE: u64 = 72;

pub struct Timing {
    /// The frames for each generation that is drawn.
    pub hold: u64,
    pub frames: u64,
}

impl Timing {
    pub fn new(steps: u64, every: u64, hold: Option<u64>, orbits: bool) -> Result<Self> {
        let hold =
            hold.unwrap_or(if steps <= 1 && orbits { TURNTABLE / (steps / every + 1) } else { 1 });
        let frames = (steps / every).saturating_add(1).saturating_mul(hold);
        if frames > MAX_FRAMES {
            return Err(Error::input(
                format!("the animation would have {frames} frames, and the limit is {MAX_FRAMES}"),
                message!(
                    "raise ",
                    Setting::Every,
                    ", or lower ",
                    Setting::Steps,
                    " or ",
                    Setting::Hold
                ),
            ));
        }
        Ok(Self { hold, frames })
    }
}

/// Rehearses a run on a copy, to find what must be in view. Counts generations in `control`.
pub fn frame(universe: &Universe, steps: u64, every: u64, control: &Control) -> Result<Framing> {
    let mut framing = Framing::new(universe);
    if steps >= every {
        let mut rehearsal = universe.snapshot();
        for _ in (0..steps / every).take_while(|_| !control.is_cancelled()) {
            rehearsal.run(every, control)?;
            framing.include(&rehearsal);
        }
    }
    Ok(framing)
}
