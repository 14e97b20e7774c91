//! LIFE3's random numbers. What these give for a seed is part of the product, and must never change.

use cellwright_base::random::SplitMix;

/// The generator that LIFE3 took from BYTE, March 1987.
pub(crate) struct WichmannHill([u32; 3]);

impl WichmannHill {
    const MULTIPLIERS: [u32; 3] = [171, 172, 170];
    const MODULI: [u32; 3] = [30269, 30307, 30323];

    pub fn new(seed: u64) -> Self {
        let mut mix = SplitMix::new(seed);
        Self(Self::MODULI.map(|modulus| 1 + (mix.word() % u64::from(modulus - 1)) as u32))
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
}
