//! The colour of each cell, and the conversions between sRGB and linear light.

use std::sync::LazyLock;

use cellwright_base::{Error, Result};
use cellwright_life::{Ages, Point, Universe};
use glam::{DVec3, Vec3};

use crate::framing::offset;
use crate::{Colouring, Framing, Look, Palette};

pub(crate) fn to_linear(srgb: [u8; 3]) -> Vec3 {
    Vec3::from(srgb.map(|level| match f32::from(level) / 255.0 {
        low if low <= 0.04045 => low / 12.92,
        high => ((high + 0.055) / 1.055).powf(2.4),
    }))
}

#[inline]
pub(crate) fn to_srgb(linear: Vec3) -> [u8; 3] {
    const LAST: usize = 8191;
    static LEVELS: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let encode = |step: usize| match step as f32 / LAST as f32 {
            low if low <= 0.003_130_8 => 12.92 * low,
            high => 1.055 * high.powf(1.0 / 2.4) - 0.055,
        };
        (0..=LAST).map(|step| (255.0 * encode(step)).round() as u8).collect()
    });
    linear.to_array().map(|level| LEVELS[((level * LAST as f32 + 0.5) as usize).min(LAST)])
}

/// Gives cells their colours, on a scale that is fixed by the framing.
pub(crate) struct Painter<'a> {
    universe: &'a Universe,
    framing: &'a Framing,
    colouring: Colouring,
    ages: Option<&'a Ages>,
    /// The neighbour counts at the two ends of the palette.
    counts: [f64; 2],
    colours: Vec<Vec3>,
}

impl<'a> Painter<'a> {
    pub fn new(
        universe: &'a Universe,
        ages: Option<&'a Ages>,
        look: &Look,
        framing: &'a Framing,
    ) -> Result<Self> {
        let rule = universe.rule();
        let usual = if rule.states() > 2 { Colouring::State } else { Colouring::Distance };
        let colouring = look.colouring.unwrap_or(usual);
        if colouring == Colouring::Age && ages.is_none() {
            return Err(Error::input("colouring by age needs the cells' ages", "pass an `Ages`"));
        }
        // The ends are trimmed: in shadow the darkest colours go black, and lemon goes olive.
        let (gradient, low, high) = match look.palette {
            Palette::Plasma => (colorous::PLASMA, 0.27, 0.88),
            Palette::Viridis => (colorous::VIRIDIS, 0.25, 0.97),
            Palette::Magma => (colorous::MAGMA, 0.32, 0.94),
            Palette::Inferno => (colorous::INFERNO, 0.32, 0.88),
            Palette::Cividis => (colorous::CIVIDIS, 0.22, 0.97),
        };
        let colour =
            |step: u8| gradient.eval_continuous(low + (high - low) * f64::from(step) / 255.0);
        let colours = (0..=255).map(|step| to_linear(colour(step).as_array())).collect();
        // Most cells have about as many neighbours as the rule favours.
        let size = rule.neighbourhood().size();
        let favoured = || (0..=size).filter(|&count| rule.survives(count) || rule.is_born(count));
        let least = favoured().next().unwrap_or(0).saturating_sub(3);
        let most = (favoured().next_back().unwrap_or(size) + 4).min(size);
        Ok(Self {
            universe,
            framing,
            colouring,
            ages,
            counts: [least.into(), most.into()],
            colours,
        })
    }

    /// In linear light.
    pub fn colour(&self, cell: Point) -> Vec3 {
        let between = |value: f64, [low, high]: [f64; 2]| {
            if high > low { (value - low) / (high - low) } else { 0.65 }
        };
        let along = match self.colouring {
            Colouring::Position => {
                // Up, and to the right in the three-quarter view.
                let slope = DVec3::new(0.25, 1.0, -0.15);
                let bounds = self.framing.bounds();
                let ends = offset(bounds.min, bounds.max) * slope;
                let range =
                    [ends.min(DVec3::ZERO).element_sum(), ends.max(DVec3::ZERO).element_sum()];
                between(offset(bounds.min, cell).dot(slope), range)
            }
            Colouring::Distance => {
                // The cells nearest the middle are mostly hidden, so they get less of the palette.
                let distance = offset(self.framing.origin(), cell).length();
                between(distance, self.framing.distances).max(0.0).powf(1.3)
            }
            Colouring::Age => {
                let (age, oldest) =
                    self.ages.map_or((1, 1), |ages| (ages.get(cell), ages.oldest()));
                let span =
                    (self.framing.generations[1] - self.framing.generations[0]).clamp(1, 254) + 1;
                1.0 - between(
                    f64::from(age.max(1)).ln(),
                    [0.0, (span.max(oldest.into()) as f64).ln()],
                )
            }
            Colouring::State => {
                let last = f64::from(self.universe.rule().states() - 1);
                between(last - f64::from(self.universe.state(cell)), [0.0, last - 1.0])
            }
            Colouring::Neighbours => {
                between(self.universe.live_neighbours(cell).into(), self.counts)
            }
        };
        self.colours[usize::from((255.0 * along + 0.5) as u8)]
    }
}
