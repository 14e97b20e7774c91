//! The symmetries that a soup can be given. A rule keeps them, so a symmetric spaceship needs only
//! a fraction of its cells to fall right.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use cellwright_base::text::quote;

use super::orientation::Orientation;
use crate::{Error, Result};

/// A symmetry of a soup, about the middle of its region. Where a side is odd, a mirror or an axis
/// runs through cells, and where it is even, between them. It parses from its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry(usize);

const fn turn(from: [usize; 3], signs: [i64; 3]) -> Orientation {
    Orientation { from, signs }
}

const MIRROR_X: Orientation = turn([0, 1, 2], [-1, 1, 1]);
const MIRROR_Y: Orientation = turn([0, 1, 2], [1, -1, 1]);
const MIRROR_Z: Orientation = turn([0, 1, 2], [1, 1, -1]);
const DIAGONAL: Orientation = turn([1, 0, 2], [1; 3]);
const HALF_TURN: Orientation = turn([0, 1, 2], [-1, -1, 1]);
const QUARTER_TURN: Orientation = turn([1, 0, 2], [-1, 1, 1]);
const THIRD_TURN: Orientation = turn([1, 2, 0], [1; 3]);

/// The name, the meaning, what generates it, and its weight in a mixed search.
/// What a seed gives depends on the order and the weights, so they must never change.
const SYMMETRIES: [(&str, &str, &[Orientation], u64); 17] = [
    ("none", "no symmetry", &[], 1),
    ("mirror", "a mirror across x", &[MIRROR_X], 4),
    ("mirror-2", "mirrors across x and y", &[MIRROR_X, MIRROR_Y], 10),
    ("mirror-3", "mirrors across x, y and z", &[MIRROR_X, MIRROR_Y, MIRROR_Z], 5),
    ("diagonal", "a mirror that swaps x and y", &[DIAGONAL], 1),
    ("diagonal-2", "both diagonal mirrors along z", &[DIAGONAL, HALF_TURN], 1),
    ("diagonal-mirror", "a diagonal mirror and one across z", &[DIAGONAL, MIRROR_Z], 4),
    ("turn-2", "a half turn about z", &[HALF_TURN], 2),
    ("turn-3", "a third of a turn about the long diagonal", &[THIRD_TURN], 1),
    ("turn-4", "a quarter turn about z", &[QUARTER_TURN], 8),
    (
        "diagonal-turn",
        "a half turn about the diagonal of x and y",
        &[turn([1, 0, 2], [1, 1, -1])],
        1,
    ),
    ("triangle", "three mirrors along the long diagonal", &[THIRD_TURN, DIAGONAL], 1),
    ("square", "four mirrors along z", &[QUARTER_TURN, DIAGONAL], 5),
    ("prism", "four mirrors along z and one across it", &[QUARTER_TURN, DIAGONAL, MIRROR_Z], 2),
    ("cube", "all 48 of a cube", &[QUARTER_TURN, THIRD_TURN, MIRROR_X], 1),
    ("centre", "inversion through the middle", &[turn([0, 1, 2], [-1; 3])], 0),
    ("mixed", "another symmetry, size and density for each soup", &[], 0),
];

impl Symmetry {
    /// No symmetry.
    pub const NONE: Self = Self(0);
    /// Each soup has a symmetry, a size and a density of its own. This finds the most spaceships.
    pub const MIXED: Self = Self(SYMMETRIES.len() - 1);

    /// Every choice.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SYMMETRIES.len()).map(Self)
    }

    /// The name by which users choose it.
    pub fn name(self) -> &'static str {
        SYMMETRIES[self.0].0
    }

    /// What it is, in a few words.
    pub fn summary(self) -> &'static str {
        SYMMETRIES[self.0].1
    }

    /// The one that a random number picks in a mixed search.
    pub(super) fn pick(random: u64) -> Self {
        let mut left = random % SYMMETRIES.iter().map(|entry| entry.3).sum::<u64>();
        let is_reached = |entry: &(_, _, _, u64)| {
            let weight = entry.3;
            left.checked_sub(weight).inspect(|&rest| left = rest).is_none()
        };
        Self(SYMMETRIES.iter().position(is_reached).unwrap_or(0))
    }

    /// All of its turns and mirrors, with the one that changes nothing first.
    pub(super) fn group(self) -> &'static [Orientation] {
        static GROUPS: LazyLock<Vec<Vec<Orientation>>> =
            LazyLock::new(|| SYMMETRIES.iter().map(|entry| generate(entry.2)).collect());
        &GROUPS[self.0]
    }

    /// The sides made equal where it turns one axis into another.
    pub(super) fn squared<T: Copy>(self, sides: [T; 3]) -> [T; 3] {
        [0, 1, 2].map(|axis| {
            sides[self.group().iter().map(|turn| turn.from[axis]).fold(axis, usize::min)]
        })
    }
}

fn generate(generators: &[Orientation]) -> Vec<Orientation> {
    let (mut group, mut done) = (vec![Orientation::SAME], 0);
    while let Some(&known) = group.get(done) {
        for product in generators.iter().map(|&next| known.then(next)) {
            group.extend((!group.contains(&product)).then_some(product));
        }
        done += 1;
    }
    group
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let wanted =
            name.trim().to_ascii_lowercase().replace([' ', '_'], "-").replace("center", "centre");
        Self::all().find(|symmetry| symmetry.name() == wanted).ok_or_else(|| {
            let names: Vec<&str> = Self::all().map(Self::name).collect();
            Error::input(
                format!("{} is not a symmetry", quote(name)),
                format!("use one of {}", names.join(", ")),
            )
        })
    }
}
