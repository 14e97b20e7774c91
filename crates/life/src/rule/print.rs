//! The canonical notation: Golly's, or Softology's for more than two states.

use std::fmt;

use super::{Neighbourhood, Rule};

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (golly, softology) = match self.neighbourhood {
            Neighbourhood::Moore => ("", "M"),
            Neighbourhood::Faces => ("F", "N"),
            Neighbourhood::Edges => ("E", "E"),
            Neighbourhood::Corners => ("C", "C"),
            Neighbourhood::Hexahedral => ("H", "H"),
        };
        if self.states == 2 {
            let [survive, birth] = [self.survive, self.birth].map(|mask| list(mask, ",", ".."));
            write!(f, "3D{survive}/{birth}{golly}")
        } else {
            let [survive, birth] = [self.survive, self.birth].map(|mask| list(mask, "-", "-"));
            write!(f, "{survive}/{birth}/{}/{softology}", self.states)
        }
    }
}

/// The counts in `mask`, with `pair` inside a run of two and `range` inside a longer one.
fn list(mut mask: u32, pair: &str, range: &str) -> String {
    let mut runs = Vec::new();
    while mask != 0 {
        let first = mask.trailing_zeros();
        let last = first + (mask >> first).trailing_ones() - 1;
        runs.push(match last - first {
            0 => first.to_string(),
            1 => format!("{first}{pair}{last}"),
            _ => format!("{first}{range}{last}"),
        });
        mask &= !0 << (last + 1);
    }
    runs.join(",")
}
