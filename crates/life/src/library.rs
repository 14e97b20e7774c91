//! The patterns that are built in.

use cellwright_base::internal::quote;
use cellwright_base::{Error, Resources, Result};

use crate::Pattern;

/// Carter Bays' gliders, as `.life3` text.
const PATTERNS: [(&str, &str); 2] = [
    (
        "glider-4555",
        "laws 4555\n(0,0,0) (0,0,1) (0,1,2) (0,2,2) (0,3,0) (0,3,1) (1,1,0) (1,1,1) (1,2,0) (1,2,1)",
    ),
    (
        "glider-5766",
        "laws 5766\n(1,0,0) (2,1,0) (0,2,0) (1,2,0) (2,2,0) (1,0,1) (2,1,1) (0,2,1) (1,2,1) (2,2,1)",
    ),
];

impl Pattern {
    /// The names of the built-in patterns.
    pub fn names() -> impl Iterator<Item = &'static str> {
        PATTERNS.iter().map(|&(name, _)| name)
    }

    /// A built-in pattern, with its rule. `glider` is short for `glider-4555`.
    pub fn named(name: &str) -> Result<Self> {
        let wanted = match name.trim().to_ascii_lowercase().replace([' ', '_'], "-").as_str() {
            "glider" => "glider-4555".to_string(),
            other => other.to_string(),
        };
        let Some((name, text)) = PATTERNS.iter().find(|(known, _)| *known == wanted) else {
            return Err(Error::input(
                format!("there is no built-in pattern {}", quote(name)),
                format!("give --pattern one of {}", Self::names().collect::<Vec<_>>().join(", ")),
            ));
        };
        let mut pattern =
            Self::read(text.as_bytes(), name, &Resources::default(), &mut Vec::new())?;
        pattern.forget_lines();
        Ok(pattern)
    }
}
