//! The notations for a rule of two dimensions, as the files of 2D Life state it.

use cellwright_base::text::quote;
use cellwright_base::{Error, Result};

use super::{Neighbourhood, Rule};

const NAMES: [(&str, &str); 11] = [
    ("LIFE", "B3/S23"),
    ("CONWAY", "B3/S23"),
    ("CONWAYLIFE", "B3/S23"),
    ("CONWAYSLIFE", "B3/S23"),
    ("CONWAYSGAMEOFLIFE", "B3/S23"),
    ("HIGHLIFE", "B36/S23"),
    ("SEEDS", "B2/S"),
    ("DAYANDNIGHT", "B3678/S34678"),
    ("DAY&NIGHT", "B3678/S34678"),
    ("BRIANSBRAIN", "B2/S/C3"),
    ("STARWARS", "B2/S345/C4"),
];

impl Rule {
    /// The 3D rule with the same counts as a 2D one. In a single layer of cells the two agree,
    /// because the part of each 3D neighbourhood that lies in the layer is the 2D neighbourhood.
    pub(crate) fn of_flat(text: &str) -> Result<Self> {
        let is_padding = |c: char| c.is_whitespace() || ",\"'’".contains(c);
        let tidy = text.replace(is_padding, "").to_ascii_uppercase();
        let tidy = NAMES.iter().find(|(name, _)| *name == tidy).map_or(&*tidy, |named| named.1);
        let (lists, neighbourhood, most) = if let Some(lists) = tidy.strip_suffix('V') {
            (lists, Neighbourhood::Faces, 4)
        } else if let Some(lists) = tidy.strip_suffix('H') {
            (lists, Neighbourhood::Hexahedral, 6)
        } else {
            (tidy, Neighbourhood::Moore, 8)
        };
        let counts = |list: &str| -> Option<Vec<u32>> {
            list.chars().map(|c| c.to_digit(10).filter(|&count| count <= most)).collect()
        };
        let read = || {
            let [survive, birth, states] = parts(lists)?;
            Some((counts(survive)?, counts(birth)?, states.parse().ok()?))
        };
        let (survive, birth, states) = read().ok_or_else(|| {
            Error::input(
                format!(
                    "the 2D rule {} is not one that only counts the nearest neighbours, so no 3D \
                     rule can stand for it",
                    quote(text)
                ),
                "open a pattern of a rule such as B3/S23, 23/36, B2/S34H or B2/S/C3",
            )
        })?;
        Self::new(survive, birth, states, neighbourhood)
    }
}

/// The survive list, the birth list and the states of `23/3`, `345/2/4`, `B3/S23`, `B2/S345/C4`
/// or `G4B2S345`.
fn parts(text: &str) -> Option<[&str; 3]> {
    let Some((birth_at, survive_at)) = text.find('B').zip(text.find('S')) else {
        return match text.split('/').collect::<Vec<_>>()[..] {
            [survive, birth] => Some([survive, birth, "2"]),
            [survive, birth, states] => Some([survive, birth, states]),
            _ => None,
        };
    };
    let is_divider = |c: char| c == '/' || c == '_';
    let first_at = birth_at.min(survive_at);
    let second_at = birth_at.max(survive_at);
    let before = text[..first_at].trim_end_matches(is_divider);
    let first = text[first_at + 1..second_at].trim_end_matches(is_divider);
    let rest = &text[second_at + 1..];
    // Without the divider, a `c` is a letter for a shape of neighbours, as in `S23c4`.
    let (second, after) = rest.split_once(is_divider).unwrap_or((rest, ""));
    let states = match (before, after) {
        ("", "") => "2",
        ("", after) => after.trim_start_matches(['C', 'G']),
        (before, "") => before.strip_prefix(['C', 'G'])?,
        _ => return None,
    };
    Some(if birth_at < survive_at { [second, first, states] } else { [first, second, states] })
}
