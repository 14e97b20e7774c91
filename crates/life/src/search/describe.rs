//! An identity in words, for the terminal and the window.

use cellwright_base::text::{counted, grouped};

use super::{Identity, Object, Outcome};
use crate::point::show_point;

/// A longer list of populations is given by its range.
const MOST_POPULATIONS: usize = 24;

/// A label and what goes with it.
type Line = (&'static str, String);

impl Identity {
    /// Its lines, and then the objects that it is made of or settles into.
    pub fn describe(&self) -> (Vec<Line>, &[(Object, u64)]) {
        let total = |objects: &[(Object, u64)]| {
            counted(objects.iter().map(|(_, count)| count).sum(), "object")
        };
        let (kind, objects): (String, &[_]) = match self {
            Self::Recurs(it) if it.parts.is_empty() => (it.object.summary(), &[]),
            Self::Recurs(it) => (
                format!(
                    "{}, made of {} that do not need each other",
                    it.object.summary(),
                    total(&it.parts)
                ),
                &it.parts,
            ),
            Self::Dies(0) => ("it has no cells".into(), &[]),
            Self::Dies(generation) => {
                (format!("it dies after {}", counted(*generation, "generation")), &[])
            }
            Self::Other(Outcome::Settles(generation, objects)) => (
                format!(
                    "within {} it settles into {}",
                    counted(*generation, "generation"),
                    total(objects)
                ),
                objects,
            ),
            Self::Other(Outcome::Grows(generation)) => (
                format!("it grows, and was given up after {}", counted(*generation, "generation")),
                &[],
            ),
            Self::Other(Outcome::Unknown(generation)) => (
                format!(
                    "it has not recurred or settled after {}",
                    counted(*generation, "generation")
                ),
                &[],
            ),
        };
        let mut lines = vec![("kind", kind)];
        if let Self::Recurs(it) = self {
            let populations = match (it.populations.iter().min(), it.populations.iter().max()) {
                (Some(&least), Some(&most)) if it.populations.len() > MOST_POPULATIONS => {
                    format!("{} to {}", grouped(least), grouped(most))
                }
                _ => it.populations.iter().map(u64::to_string).collect::<Vec<_>>().join(" "),
            };
            lines.extend(
                (it.displacement != [0; 3]).then(|| ("displacement", show_point(it.displacement))),
            );
            lines.extend([
                ("populations", populations),
                ("symmetry", format!("{} ({})", it.symmetry_summary, it.symmetry)),
                ("least rule", it.least_rule.to_string()),
                ("greatest rule", it.greatest_rule.to_string()),
                ("code", it.object.code().into()),
                ("name", it.object.name()),
            ]);
        }
        (lines, objects)
    }
}
