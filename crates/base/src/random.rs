//! Random numbers. What these give for a seed is part of the product, and must never change.

use web_time::{SystemTime, UNIX_EPOCH};

/// Steele, Lea and Flood's SplitMix64.
pub struct SplitMix(u64);

impl SplitMix {
    /// The stream that a seed picks.
    pub fn new(seed: u64) -> Self {
        // Scrambled first, so that no simple step between seeds gives the same stream shifted.
        Self(Self(seed).word())
    }

    /// Sixty-four random bits.
    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    /// A number from 0 up to but not including `bound`. Its bias is under `bound` / 2^64.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.word()) * bound as u128) >> 64) as usize
    }

    /// True with this probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        ((self.word() >> 11) as f64) < probability * (1u64 << 53) as f64
    }

    /// Sixty-four bits, each set with the probability `chance` / 2^64.
    ///
    /// Each bit compares a random fraction with the chance, one binary place at a time. Half of
    /// those still undecided settle at each place, so this takes about eight draws.
    #[inline]
    pub fn bits(&mut self, mut chance: u64) -> u64 {
        let mut set = 0;
        let mut undecided = !0;
        while chance != 0 && undecided != 0 {
            let settled = undecided & self.word();
            if chance >> 63 == 1 {
                set |= settled;
            }
            undecided &= !settled;
            chance <<= 1;
        }
        set
    }

    /// The failures before the first success, in trials that succeed with `probability`.
    pub fn gap(&mut self, probability: f64) -> u128 {
        let uniform = ((self.word() >> 11) + 1) as f64 / (1u64 << 53) as f64;
        // `libm` rounds alike on every platform, which the system's logarithm does not.
        (libm::log(uniform) / libm::log1p(-probability)) as u128
    }
}

/// A seed that is short enough to type again.
pub fn seed_from_clock() -> u64 {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    (now.as_micros() % 1_000_000_000_000) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splitmix_gives_the_published_numbers() {
        let mut generator = SplitMix(0);
        assert_eq!([generator.word(), generator.word()], [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]);
    }
}
