//! Naming objects, and finding them in soups.
//!
//! A soup ([`soups`]) is run until it settles ([`world`]). What is left is parted into true
//! objects ([`split`]), each of which gets its canonical form ([`object`]) and name ([`code`]).

mod cells;
mod census;
pub(crate) mod code;
mod describe;
mod family;
mod identify;
pub mod json;
mod object;
mod orientation;
pub mod scan;
mod soups;
mod split;
mod symmetry;
mod world;

pub use census::{Census, Tally};
pub use family::{read_rules, rule_family, sample_rules};
pub use identify::{Identity, Outcome, Recurrence};
pub use object::{Kind, Object};
pub use scan::{Behaviour, Scan, Survey};
pub use soups::Soups;
pub use symmetry::Symmetry;

use crate::{Error, Result, Rule};

/// A search runs in unbounded space.
fn check_rule(rule: Rule) -> Result<()> {
    if rule.is_born(0) {
        let problem =
            format!("the rule {rule} has birth on 0, which would fill all of unbounded space");
        return Err(Error::input(problem, "objects can only be found under a rule without it"));
    }
    Ok(())
}
