//! A rule as logic on the five bits of a count, and the ageing of dying cells.
//!
//! Counts are taken in groups of four, which share their top three bits. Each group in which
//! anything lives is one [`Term`], so a rule costs by how many groups it touches: one for 4555,
//! two for 5766, and never more than seven.

use super::isa::Isa;
use crate::{Neighbourhood, Rule};

pub(super) type Terms = [Term];

#[derive(Clone, Copy, Debug)]
pub(super) struct Term {
    /// For the fours, eights and sixteens: all ones where this group has that bit clear.
    flips: [u64; 3],
    /// The outcome is `a ^ (b & ones) ^ (c & twos) ^ (d & ones & twos)`. Each coefficient is a
    /// function of the cell: bit 0 is its value for a dead cell and bit 1 for a live one.
    coefficients: [u8; 4],
}

#[derive(Clone, Debug)]
pub(super) struct Verdict {
    terms: Vec<Term>,
    /// The age of a cell in the last dying state. Live and dead cells have age 0.
    last_age: u32,
}

impl Verdict {
    pub fn new(rule: &Rule) -> Self {
        let own = u32::from(rule.neighbourhood() == Neighbourhood::Moore);
        let outcome = |count: u32| {
            let survives = count.checked_sub(own).is_some_and(|others| rule.survives(others));
            u8::from(rule.is_born(count)) | u8::from(survives) << 1
        };
        let terms = (0..7).filter_map(|group| {
            let [a, b, c, d] = [0, 1, 2, 3].map(|low| outcome(4 * group + low));
            (a | b | c | d != 0).then(|| Term {
                flips: [0, 1, 2].map(|bit| if group >> bit & 1 == 0 { !0 } else { 0 }),
                coefficients: [a, a ^ b, a ^ c, a ^ b ^ c ^ d],
            })
        });
        Self { terms: terms.collect(), last_age: rule.states() - 2 }
    }

    #[inline(always)]
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    #[inline(always)]
    pub fn dying_layers(&self) -> usize {
        (u32::BITS - self.last_age.leading_zeros()) as usize
    }

    /// Ages the dying cells, whose layers follow the live one in `words`, starts those that have
    /// just failed to survive, and returns `next` without the births that a dying cell blocks.
    #[inline(always)]
    pub fn age<I: Isa>(
        &self,
        isa: I,
        live: I::Vector,
        next: I::Vector,
        words: &mut [u64],
        stride: usize,
    ) -> I::Vector {
        let (mut dying, mut stays) = (isa.splat(0), isa.splat(0));
        for layer in 0..self.dying_layers() {
            let bit = isa.load(words, (layer + 1) * stride);
            dying = dying | bit;
            stays = stays | (bit ^ isa.splat(u64::from(self.last_age >> layer & 1).wrapping_neg()));
        }
        let mut carry = dying | (live & !next);
        for layer in 0..self.dying_layers() {
            let bit = isa.load(words, (layer + 1) * stride);
            isa.store(words, (layer + 1) * stride, (bit ^ carry) & stays);
            carry = carry & bit;
        }
        next & !dying
    }
}

/// Which cells the rule makes live, dying states aside.
#[inline(always)]
pub(super) fn decide<I: Isa>(
    isa: I,
    terms: &Terms,
    live: I::Vector,
    [ones, twos, fours, eights, sixteens]: [I::Vector; 5],
) -> I::Vector {
    let functions = [isa.splat(0), !live, live, isa.splat(!0)];
    let mut next = isa.splat(0);
    for Term { flips, coefficients } in terms {
        let in_group = (fours ^ isa.splat(flips[0]))
            & (eights ^ isa.splat(flips[1]))
            & (sixteens ^ isa.splat(flips[2]));
        let a = functions[usize::from(coefficients[0] & 3)];
        let b = functions[usize::from(coefficients[1] & 3)];
        let c = functions[usize::from(coefficients[2] & 3)];
        let d = functions[usize::from(coefficients[3] & 3)];
        next = next | (in_group & (a ^ (b & ones) ^ (twos & (c ^ (d & ones)))));
    }
    next
}
