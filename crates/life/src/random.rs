//! Random numbers. What these give for a seed is part of the product, and must never change.

/// Steele, Lea and Flood's SplitMix64.
pub(crate) struct SplitMix(u64);

impl SplitMix {
    pub fn new(seed: u64) -> Self {
        // Scrambled first, so that no simple step between seeds gives the same stream shifted.
        Self(Self(seed).next())
    }

    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    /// Sixty-four bits, each set with the probability `chance` / 2^64.
    ///
    /// Each bit compares a random fraction with the chance, one binary place at a time. Half of
    /// those still undecided settle at each place, so this takes about eight draws.
    pub fn bits(&mut self, mut chance: u64) -> u64 {
        let (mut set, mut undecided) = (0, !0);
        while chance != 0 && undecided != 0 {
            let settled = undecided & self.next();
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
        let uniform = ((self.next() >> 11) + 1) as f64 / (1u64 << 53) as f64;
        // `libm` rounds alike on every platform, which the system's logarithm does not.
        (libm::log(uniform) / libm::log1p(-probability)) as u128
    }
}

/// The generator that LIFE3 took from BYTE, March 1987.
pub(crate) struct WichmannHill([u32; 3]);

impl WichmannHill {
    const MULTIPLIERS: [u32; 3] = [171, 172, 170];
    const MODULI: [u32; 3] = [30269, 30307, 30323];

    pub fn new(seed: u64) -> Self {
        let mut mix = SplitMix::new(seed);
        Self(Self::MODULI.map(|modulus| 1 + (mix.next() % u64::from(modulus - 1)) as u32))
    }

    /// A fraction from 0 up to 1.
    pub fn next(&mut self) -> f64 {
        let mut sum = 0.0;
        for (index, part) in self.0.iter_mut().enumerate() {
            *part = *part * Self::MULTIPLIERS[index] % Self::MODULI[index];
            sum += f64::from(*part) / f64::from(Self::MODULI[index]);
        }
        sum.fract()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wichmann_hill_gives_the_published_numbers() {
        let mut generator = WichmannHill([1, 2, 3]);
        for expected in [0.033818774, 0.777541888, 0.052735246] {
            assert!((generator.next() - expected).abs() < 1e-9);
        }
    }

    #[test]
    fn splitmix_gives_the_published_numbers() {
        let mut generator = SplitMix(0);
        assert_eq!([generator.next(), generator.next()], [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]);
    }
}
