//! The one kernel, which both engines feed.
//!
//! A word is 64 cells along x. A **column** is the words of consecutive rows, so a vector's lanes
//! run along y, and a row's neighbours are one word before and after it in memory:
//!
//! ```text
//!  column:  [ row -1 | row 0 | row 1 | ... | row n-1 | row n ]
//!             ghost    \_______ real rows _______/     ghost
//! ```
//!
//! Columns may follow one another in a slice. The kernel neither knows nor cares where one ends:
//! it writes rubbish to the ghost rows, which the engine then mends or ignores.
//!
//! Neighbours are counted one axis at a time, by adders that work on every bit at once:
//!
//! 1. [`Kernel::spread`] brings each cell's x neighbours into its own bit. Each plane is spread
//!    once and used for three.
//! 2. [`Kernel::advance`] adds three spread planes along z, then three rows along y, and applies
//!    the rule. It reads neighbours only from the spread planes, so it can update cells in place.

mod count;
mod isa;
mod verdict;

use cellwright_base::Backend;
pub(super) use count::Sums;
use isa::Isa;
use verdict::Verdict;

use crate::{Neighbourhood, Rule};

/// The words in the widest vector. Work is rounded up to whole vectors, so slices need up to this
/// many words of slack at their ends.
pub(super) const MAX_LANES: usize = 8;

/// A plane after [`Kernel::spread`]. For the Moore neighbourhood: the ones and twos of
/// west + centre + east, and a third slice that is unused. Otherwise: west, centre and east.
pub(super) type Spread<'a> = [&'a [u64]; 3];

/// Words with their neighbours along x. Only the low `width` bits of a word are cells.
#[derive(Clone, Copy)]
pub(super) struct Columns<'a> {
    pub west: &'a [u64],
    pub centre: &'a [u64],
    pub east: &'a [u64],
    pub west_width: u32,
    pub width: u32,
}

/// The cells to update: `len` words in each layer, with layers `stride` words apart.
pub(super) struct Target<'a> {
    pub words: &'a mut [u64],
    pub len: usize,
    pub stride: usize,
}

#[derive(Clone, Copy, Debug)]
enum Instructions {
    Portable(isa::Portable),
    #[cfg(test)]
    PortableWide(isa::PortableWide),
    #[cfg(target_arch = "x86_64")]
    Avx2(isa::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(isa::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(isa::Neon),
}

/// Compiles `$work` once for each instruction set, and runs the chosen one.
macro_rules! dispatch {
    ($instructions:expr, $isa:ident => $work:expr) => {
        match $instructions {
            Instructions::Portable($isa) => dispatch!($isa => $work),
            #[cfg(test)]
            Instructions::PortableWide($isa) => dispatch!($isa => $work),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2($isa) => dispatch!($isa => $work),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512($isa) => dispatch!($isa => $work),
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon($isa) => dispatch!($isa => $work),
        }
    };
    ($isa:ident => $work:expr) => {
        $isa.enable(#[inline(always)] || $work)
    };
}

/// A rule compiled for an instruction set.
#[derive(Clone, Debug)]
pub(super) struct Kernel {
    instructions: Instructions,
    neighbourhood: Neighbourhood,
    verdict: Verdict,
}

impl Kernel {
    pub fn new(rule: &Rule, backend: Backend) -> Self {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        let level = fearless_simd::Level::new();
        let native = match backend {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => level.as_avx2().map(isa::Avx2).map(Instructions::Avx2),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => level.as_avx512().map(isa::Avx512).map(Instructions::Avx512),
            #[cfg(target_arch = "aarch64")]
            Backend::Neon => level.as_neon().map(isa::Neon).map(Instructions::Neon),
            _ => None,
        };
        let portable = Instructions::Portable(isa::Portable(fearless_simd::Fallback::new()));
        Self {
            instructions: native.unwrap_or(portable),
            neighbourhood: rule.neighbourhood(),
            verdict: Verdict::new(rule),
        }
    }

    #[cfg(test)]
    pub fn portable_wide(rule: &Rule) -> Self {
        let wide = Instructions::PortableWide(isa::PortableWide::new());
        Self { instructions: wide, ..Self::new(rule, Backend::Portable) }
    }

    /// The bits stored for each cell: one for live, and the rest to count dying states.
    pub fn layers(&self) -> usize {
        1 + self.verdict.dying_layers()
    }

    /// How many of a [`Spread`]'s slices are used.
    pub fn spread_parts(&self) -> usize {
        if self.neighbourhood == Neighbourhood::Moore { 2 } else { 3 }
    }

    /// Spreads the first `len` words of `from`.
    pub fn spread(&self, from: Columns<'_>, len: usize, to: [&mut [u64]; 3]) {
        let sum = self.neighbourhood == Neighbourhood::Moore;
        dispatch!(self.instructions, isa => count::spread(isa, sum, from, len, to));
    }

    /// Takes `target` to the next generation. Its word i is word i + 1 of the middle plane.
    pub fn advance(&self, planes: [Spread<'_>; 3], target: Target<'_>, sums: &mut Sums) {
        let (shape, verdict) = (self.neighbourhood, &self.verdict);
        dispatch!(self.instructions, isa => count::advance(isa, shape, verdict, planes, target, sums));
    }
}
