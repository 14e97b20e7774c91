//! A rule as logic on the five bits of a count, and the ageing of dying cells.
//!
//! Any function of bits is an exclusive-or of products of them. By Horner's scheme that is one
//! `a ^ (b & bit)` for each coefficient, which is a single three-input operation. A coefficient
//! depends on the cell, so it is one of four vectors: none, dead, live or all. Picking it is a
//! load, and so the rule is data and needs no compiler.

use super::Logic;
use super::count::Count;
use super::isa::Isa;
use crate::{Neighbourhood, Rule};

/// Counts run from 0 to 27.
const COUNTS: usize = 28;

/// Bit 0 is for a dead cell, and bit 1 for a live one.
type Outcome = u8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Verdict {
    /// One for each product of a count's bits: the first 8 if there is a window.
    coefficients: [Outcome; COUNTS],
    /// Most rules care only for counts in two groups of four, one with the fours bit clear and one
    /// with it set. Then the low three bits decide, and the top two need only be checked.
    has_window: bool,
    /// For the eights and the sixteens: the bit in the first group, and how the second differs.
    tops: [[u64; 2]; 2],
    /// The age of a cell in the last dying state. Live and dead cells have age 0.
    last_age: u32,
}

impl Verdict {
    pub fn new(rule: &Rule) -> Self {
        let own = u32::from(rule.neighbourhood() == Neighbourhood::Moore);
        let mut outcomes: [Outcome; COUNTS] = std::array::from_fn(|count| {
            let count = count as u32;
            let survives = count.checked_sub(own).is_some_and(|others| rule.survives(others));
            u8::from(rule.is_born(count)) | u8::from(survives) << 1
        });
        let only_group = |parity: usize| {
            let mut used = (parity..7).step_by(2).filter(|n| outcomes[4 * n..][..4] != [0; 4]);
            Some(used.next().unwrap_or(parity)).filter(|_| used.next().is_none())
        };
        let tops = only_group(0).zip(only_group(1)).map(|(even, odd)| {
            let group = |n: usize| outcomes[4 * n..][..4].to_vec();
            let low = [group(even), group(odd)].concat();
            outcomes[..8].copy_from_slice(&low);
            let mask = |bit: usize| (bit as u64 & 1).wrapping_neg();
            [1, 2].map(|bit| [mask(even >> bit), mask((even ^ odd) >> bit)])
        });
        // The coefficient of a product is the sum of the outcomes of all counts within its bits.
        let coefficients = std::array::from_fn(|product| {
            let within = (0..=product).filter(|count| count & !product == 0);
            within.fold(0, |sum, count| sum ^ outcomes[count])
        });
        let (has_window, tops) = (tops.is_some(), tops.unwrap_or_default());
        Self { coefficients, has_window, tops, last_age: rule.states() - 2 }
    }

    pub fn is_usual(&self) -> bool {
        self.has_window && self.last_age == 0
    }

    #[inline(always)]
    pub fn dying_layers(&self) -> usize {
        (u32::BITS - self.last_age.leading_zeros()) as usize
    }
}

impl<I: Isa, const MOORE: bool, const USUAL: bool> Logic<'_, I, MOORE, USUAL> {
    /// Which cells are live in the next generation. Their ages, if the rule has any, start at `at`
    /// in `ages` with `stride` words from layer to layer, and are moved on too.
    #[inline(always)]
    pub fn next(
        &self,
        live: I::Vector,
        count: Count<I>,
        (ages, at, stride): (&mut [u64], usize, usize),
    ) -> I::Vector {
        let next = self.decide(live, count);
        if USUAL || self.verdict.last_age == 0 {
            return next;
        }
        let ages = &mut ages[at..];
        match self.verdict.dying_layers() {
            1 => self.age::<1>(live, next, ages, stride),
            2 => self.age::<2>(live, next, ages, stride),
            3 => self.age::<3>(live, next, ages, stride),
            4 => self.age::<4>(live, next, ages, stride),
            _ => self.age::<8>(live, next, ages, stride),
        }
    }

    #[inline(always)]
    fn decide(&self, live: I::Vector, count: Count<I>) -> I::Vector {
        let (isa, [ones, twos, fours, eights, sixteens]) = (self.isa, count);
        self.choices[1].set(!live);
        self.choices[2].set(live);
        // The polynomial in the low 1, 2 or 3 bits whose coefficients start at `$first`.
        macro_rules! horner {
            ($first:expr) => {
                self.choices[usize::from(self.verdict.coefficients[$first] & 3)].get()
            };
            ($first:expr, $bit:ident $worth:literal $(, $lower:ident $less:literal)*) => {
                horner!($first $(, $lower $less)*)
                    ^ ($bit & horner!($first + $worth $(, $lower $less)*))
            };
        }
        let low = horner!(0, fours 4, twos 2, ones 1);
        if USUAL || self.verdict.has_window {
            let [eight, sixteen] = self.verdict.tops;
            let wanted_eights = isa.splat(eight[0]) ^ (fours & isa.splat(eight[1]));
            let wanted_sixteens = isa.splat(sixteen[0]) ^ (fours & isa.splat(sixteen[1]));
            return low & !(eights ^ wanted_eights) & !(sixteens ^ wanted_sixteens);
        }
        let high = horner!(16, fours 4, twos 2, ones 1) ^ (eights & horner!(24, twos 2, ones 1));
        low ^ (eights & horner!(8, fours 4, twos 2, ones 1)) ^ (sixteens & high)
    }

    /// Ages the dying cells, starts those that have just failed to survive, and returns `next`
    /// without the births that a dying cell blocks. Up to 4, `MOST` is the number of layers.
    #[inline(always)]
    fn age<const MOST: usize>(
        &self,
        live: I::Vector,
        next: I::Vector,
        ages: &mut [u64],
        stride: usize,
    ) -> I::Vector {
        let (isa, last_age) = (self.isa, self.verdict.last_age);
        let layers = if MOST <= 4 { MOST } else { self.verdict.dying_layers().min(MOST) };
        let (mut dying, mut stays) = (isa.splat(0), isa.splat(0));
        let mut bits = [isa.splat(0); MOST];
        for (layer, bit) in bits[..layers].iter_mut().enumerate() {
            *bit = isa.load(ages, layer * stride);
            dying = dying | *bit;
            stays = stays | (*bit ^ isa.splat(u64::from(last_age >> layer & 1).wrapping_neg()));
        }
        let mut carry = dying | (live & !next);
        for (layer, &bit) in bits[..layers].iter().enumerate() {
            isa.store(ages, layer * stride, (bit ^ carry) & stays);
            carry = carry & bit;
        }
        next & !dying
    }
}
