use std::fmt;
use std::str::FromStr;

use crate::text::quote;
use crate::{Error, Result, Setting, message};

/// An instruction set that the engines can run on. Every one gives the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// Plain Rust, for any processor.
    Portable,
    /// 256-bit vectors on x86-64.
    Avx2,
    /// 512-bit vectors on x86-64, from Ice Lake and Zen 4 on.
    Avx512,
    /// 128-bit vectors on 64-bit ARM.
    Neon,
}

impl Backend {
    /// The back ends that this machine has, slowest first.
    pub fn available() -> Vec<Self> {
        #[allow(unused_mut, reason = "other processors have nothing to add")]
        let mut found = vec![Self::Portable];
        #[cfg(target_arch = "x86_64")]
        {
            let level = fearless_simd::Level::new();
            found.extend(level.as_avx2().map(|_| Self::Avx2));
            found.extend(level.as_avx512().map(|_| Self::Avx512));
        }
        #[cfg(target_arch = "aarch64")]
        found.extend(fearless_simd::Level::new().as_neon().map(|_| Self::Neon));
        found
    }

    /// The fastest back end that this machine has.
    pub fn best() -> Self {
        Self::available().pop().unwrap_or(Self::Portable)
    }

    /// The name by which users choose it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
        }
    }

    pub(crate) fn refusal(problem: String) -> Error {
        let names: Vec<&str> = Self::available().into_iter().map(Self::name).collect();
        Error::input(
            problem,
            message!("give ", Setting::Backend, " one of auto, ", names.join(", ")),
        )
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Reads a back end's name, or `auto` for the best one.
impl FromStr for Backend {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "auto" => Ok(Self::best()),
            "portable" => Ok(Self::Portable),
            "avx2" => Ok(Self::Avx2),
            "avx512" => Ok(Self::Avx512),
            "neon" => Ok(Self::Neon),
            "gpu" => Err(Self::refusal("there is no gpu back end here".into())),
            _ => Err(Self::refusal(format!("{} is not a back end", quote(name)))),
        }
    }
}
