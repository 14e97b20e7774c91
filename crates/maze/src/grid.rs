//! A rectangle of bits, framed by zeros so that every block has neighbours.
//!
//! Each row is a whole number of words, with one zero word between rows and a zero row above and
//! below. A block's **position** is its bit's index in all of those words.

use cellwright_base::{Budget, Error, Result};
use fearless_simd::{Level, dispatch};

use crate::topology::Offsets;
use crate::{Lattice, Point, Square};

const MAX_SIDE: u64 = 1_000_000;
/// Few enough that a word's index fits in 32 bits, and a position in a `usize`.
const MAX_BLOCKS: u64 = if usize::BITS < 64 { 1 << 31 } else { 10_000_000_000 };

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub width: usize,
    pub height: usize,
    /// The words from one row to the next.
    pub stride: usize,
    pub words: Vec<u64>,
}

impl Grid {
    pub fn check_size(width: u64, height: u64) -> Result<()> {
        let sides = 1..=MAX_SIDE;
        if sides.contains(&width) && sides.contains(&height) && width * height <= MAX_BLOCKS {
            return Ok(());
        }
        Err(Error::input(
            format!("a maze cannot measure {width}x{height}"),
            format!("keep each side from 1 to {MAX_SIDE}, and the area within {MAX_BLOCKS}"),
        ))
    }

    pub fn new(width: u64, height: u64, budget: &mut Budget) -> Result<Self> {
        Self::check_size(width, height)?;
        let stride = width.div_ceil(64) + 1;
        let words =
            budget.zeroed((height + 2) * stride + 1, &format!("a {width}x{height} maze"))?;
        Ok(Self { width: width as usize, height: height as usize, stride: stride as usize, words })
    }

    pub fn blank(&self, budget: &mut Budget) -> Result<Self> {
        Self::new(self.width as u64, self.height as u64, budget)
    }

    pub fn copy(&self, budget: &mut Budget) -> Result<Self> {
        let mut copy = self.blank(budget)?;
        copy.words.copy_from_slice(&self.words);
        Ok(copy)
    }

    /// Flips every bit inside the frame.
    pub fn inverse(&self, budget: &mut Budget) -> Result<Self> {
        let mut inverse = self.blank(budget)?;
        for y in 0..self.height {
            inverse.set_row(y, self.row(y).iter().map(|word| !word));
        }
        Ok(inverse)
    }

    /// Replaces each word with `join` of it and the same word of `other`.
    pub fn combine(&mut self, other: &Self, join: impl Fn(u64, u64) -> u64) {
        for (own, &other) in self.words.iter_mut().zip(&other.words) {
            *own = join(*own, other);
        }
    }

    /// The rectangle between two corners, which are both in it.
    pub fn crop(&self, [min, max]: [Point; 2], budget: &mut Budget) -> Result<Self> {
        let [width, height] = [0, 1].map(|axis| (max[axis] - min[axis] + 1) as u64);
        let mut cropped = Self::new(width, height, budget)?;
        for y in 0..cropped.height {
            let first = self.position([min[0], min[1] + y as i64]);
            let pairs = self.words[first / 64..].windows(2);
            let join =
                |pair: &[u64]| (u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (first % 64);
            cropped.set_row(y, pairs.map(|pair| join(pair) as u64));
        }
        Ok(cropped)
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.words[..]) as u64
    }

    /// The indices of a row's words.
    pub fn row_range(&self, y: usize) -> std::ops::Range<usize> {
        (y + 1) * self.stride + 1..(y + 2) * self.stride
    }

    pub fn row(&self, y: usize) -> &[u64] {
        &self.words[self.row_range(y)]
    }

    /// Sets a row from `words`, less any bits past its end.
    pub fn set_row(&mut self, y: usize, words: impl Iterator<Item = u64>) {
        let range = self.row_range(y);
        for (old, new) in self.words[range.clone()].iter_mut().zip(words) {
            *old = new;
        }
        self.words[range.end - 1] &= !0 >> (self.width.wrapping_neg() % 64);
    }

    pub fn contains(&self, [x, y]: Point) -> bool {
        (0..self.width as i64).contains(&x) && (0..self.height as i64).contains(&y)
    }

    pub fn position(&self, [x, y]: Point) -> usize {
        64 * self.row_range(y as usize).start + x as usize
    }

    pub fn point(&self, position: usize) -> Point {
        let row = (position - 64) / (64 * self.stride);
        let place = (position - 64) % (64 * self.stride);
        [place as i64, row as i64 - 1]
    }

    /// The positions that are set, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = usize> + '_ {
        self.words.iter().enumerate().flat_map(|(index, &word)| {
            let rest = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
            rest.take_while(|&word| word != 0)
                .map(move |word| 64 * index + word.trailing_zeros() as usize)
        })
    }

    /// What to add to a position, wrapping, to go north, east, south and west.
    pub fn moves(&self) -> [usize; 4] {
        [(64 * self.stride).wrapping_neg(), 1, 64 * self.stride, usize::MAX]
    }

    /// The neighbours of its blocks, taken as a flat maze.
    pub fn topology(&self) -> Offsets<4> {
        Square::of(self).topology()
    }

    #[inline]
    pub fn bit(&self, position: usize) -> bool {
        self.words[position / 64] >> (position % 64) & 1 == 1
    }

    pub fn get(&self, point: Point) -> bool {
        self.contains(point) && self.bit(self.position(point))
    }

    pub fn set(&mut self, point: Point, value: bool) {
        self.set_bit(self.position(point), value);
    }

    #[inline]
    pub fn set_bit(&mut self, position: usize, value: bool) {
        let word = &mut self.words[position / 64];
        *word = *word & !(1 << (position % 64)) | u64::from(value) << (position % 64);
    }

    /// For each block of the word at `index`, the block to its west.
    #[inline]
    pub fn west(&self, index: usize) -> u64 {
        self.words[index] << 1 | self.words[index - 1] >> 63
    }

    #[inline]
    pub fn east(&self, index: usize) -> u64 {
        self.words[index] >> 1 | self.words[index + 1] << 63
    }

    pub fn count(&self) -> u64 {
        // Newer processors count a word's bits in one instruction.
        dispatch!(Level::new(), _simd => count_bits(&self.words))
    }
}

#[inline(always)]
pub(crate) fn count_bits(words: &[u64]) -> u64 {
    let mut count = 0;
    for word in words {
        count += u64::from(word.count_ones());
    }
    count
}
