//! The numbered soups of a census. What a seed and a number give must never change.

use cellwright_base::random::SplitMix;
use cellwright_base::{Setting, message};

use super::{Symmetry, check_rule};
use crate::engine::{Patch, low_bits, set_bits};
use crate::point::show_size;
use crate::{Cell, Error, Pattern, Result, Rule, Size};

const MAX_SIDE: u64 = 48;

/// An endless, numbered list of soups, and how long each is followed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Soups {
    /// The rule.
    pub rule: Rule,
    /// Picks the list.
    pub seed: u64,
    /// The box that is filled, with sides up to 48. It is not used with mixed symmetry.
    pub region: Size,
    /// The chance that a cell is live. It is not used with mixed symmetry.
    pub density: f64,
    /// The symmetry of every soup.
    pub symmetry: Symmetry,
    /// A soup that has not settled by this generation is given up.
    pub max_generations: u64,
}

impl Soups {
    /// Soups of 10 x 10 x 10, a quarter full, with no symmetry, followed for 1,000 generations.
    pub fn new(rule: Rule, seed: u64) -> Self {
        Self {
            rule,
            seed,
            region: [10; 3],
            density: 0.25,
            symmetry: Symmetry::NONE,
            max_generations: 1000,
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        check_rule(self.rule)?;
        let (region, squared) = (show_size(self.region), self.symmetry.squared(self.region));
        if self.region.iter().any(|side| !(1..=MAX_SIDE).contains(side)) {
            Err(Error::input(
                format!("a soup cannot measure {region}"),
                message!("give ", Setting::Region, " sides from 1 to {MAX_SIDE}"),
            ))
        } else if squared != self.region {
            let problem = format!(
                "the symmetry {} turns one axis into another, so it does not fit {region}",
                self.symmetry
            );
            Err(Error::input(
                problem,
                message!(
                    "give ",
                    Setting::Region,
                    " equal sides there, such as ",
                    show_size(squared)
                ),
            ))
        } else if !(0.0..=1.0).contains(&self.density) {
            Err(Error::input(
                format!("a density cannot be {}", self.density),
                message!("give ", Setting::Density, " a chance from 0 to 1"),
            ))
        } else {
            Ok(())
        }
    }

    /// The first setting in which two lists differ, and its value in each.
    pub fn difference(&self, other: &Self) -> Option<(Setting, String, String)> {
        let [ours, theirs] = [self, other].map(Self::settings);
        let mut pairs = ours.into_iter().zip(theirs);
        pairs
            .find(|(ours, theirs)| ours != theirs)
            .map(|((setting, ours), (_, theirs))| (setting, ours, theirs))
    }

    /// The settings that give this list, each with its value.
    pub fn settings(&self) -> Vec<(Setting, String)> {
        let mut settings = vec![
            (Setting::Rule, self.rule.to_string()),
            (Setting::Seed, self.seed.to_string()),
            (Setting::Symmetry, self.symmetry.to_string()),
        ];
        if self.symmetry != Symmetry::MIXED {
            settings.extend([
                (Setting::Region, show_size(self.region)),
                (Setting::Density, self.density.to_string()),
            ]);
        }
        settings.push((Setting::MaxGenerations, self.max_generations.to_string()));
        settings
    }

    /// One soup, with its rule, in unbounded space.
    pub fn pattern(&self, number: u64) -> Result<Pattern> {
        self.check()?;
        let cells: Vec<Cell> = self.patch(number, 1, &mut Vec::new()).cells().collect();
        Pattern::of_cells(&cells, Some(self.rule), &format!("soup {number}"))
    }

    /// `rows` is room to work in.
    pub(super) fn patch(&self, number: u64, layers: usize, rows: &mut Vec<u64>) -> Patch {
        let mut random = SplitMix::new(SplitMix::new(self.seed).word() ^ number);
        let (symmetry, size, density) = match self.symmetry {
            Symmetry::MIXED => mix(&mut random),
            symmetry => (symmetry, self.region, self.density),
        };
        let [width, height, depth] = size.map(|side| side as usize);
        rows.clear();
        let (chance, mut bits, mut spare) = ((density * 2f64.powi(64)) as u64, 0, 0);
        for _ in 0..height * depth {
            if spare < width {
                (bits, spare) = (if density == 1.0 { !0 } else { random.bits(chance) }, 64);
            }
            rows.push(bits & low_bits(width as u32));
            (bits, spare) = (bits >> width, spare - width);
        }
        if symmetry != Symmetry::NONE {
            symmetrise(rows, size.map(|side| side as i64), symmetry);
        }
        Patch::of_rows(rows, height, layers)
    }
}

/// Small soups, and those with even sides, were found to give the most kinds of spaceship a second.
fn mix(random: &mut SplitMix) -> (Symmetry, Size, f64) {
    const ACROSS: [u64; 16] = [4, 4, 5, 5, 6, 6, 6, 6, 7, 7, 8, 8, 8, 9, 10, 12];
    const DEEP: [u64; 8] = [2, 3, 4, 4, 5, 6, 6, 8];
    let symmetry = Symmetry::pick(random.word());
    let size = [&ACROSS[..], &ACROSS, &DEEP]
        .map(|sides| sides[(random.word() % sides.len() as u64) as usize]);
    (symmetry, symmetry.squared(size), (3 + random.word() % 5) as f64 / 16.0)
}

/// Gives every cell the state of the first of its images.
fn symmetrise(rows: &mut Vec<u64>, size: [i64; 3], symmetry: Symmetry) {
    // A cell's place among the bits of the rows, and so that of an image, is linear in x, y and z.
    let strides = [1, 64, 64 * size[1]];
    let mut images = [(0, [0; 3]); 48];
    for ((start, steps), turn) in images.iter_mut().zip(symmetry.group()) {
        for axis in 0..3 {
            steps[turn.from[axis]] = turn.signs[axis] * strides[axis];
            *start += if turn.signs[axis] < 0 { (size[axis] - 1) * strides[axis] } else { 0 };
        }
    }
    let (images, count) = (&images[..symmetry.group().len()], rows.len());
    rows.resize(2 * count, 0);
    let (drawn, made) = rows.split_at_mut(count);
    for (z, plane) in (0..).zip(drawn.chunks(size[1] as usize)) {
        for (y, x) in
            (0..).zip(plane).flat_map(|(y, &row)| set_bits(row).map(move |x| (y, i64::from(x))))
        {
            let places = || {
                images
                    .iter()
                    .map(|(start, steps)| start + steps[0] * x + steps[1] * y + steps[2] * z)
            };
            if places().all(|place| place >= x + strides[1] * y + strides[2] * z) {
                places().for_each(|place| made[place as usize / 64] |= 1 << (place % 64));
            }
        }
    }
    rows.drain(..count);
}
