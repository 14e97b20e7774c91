//! Which blocks lie beside which. That is all that a search needs to know of a maze's shape.

use crate::grid::Grid;

/// The neighbours of every block.
///
/// A block is known by its **position**, the index of its bit in a [`Grid`]. Its sides are numbered
/// from 0, and each is called a **way**. Nothing says that a way goes in the same direction from
/// every block, or that all blocks have as many neighbours, so rings, hexagons and passages that
/// cross all fit.
pub trait Topology {
    /// The most ways that a block has, up to 16.
    const WAYS: usize;

    /// The position that a way leads to. A way that leads nowhere gives a position that is inside
    /// the grid and is never a block.
    fn neighbour(&self, position: usize, way: usize) -> usize;

    /// The way from that neighbour back to `position`.
    fn way_back(&self, position: usize, way: usize) -> usize;

    /// How many of a block's neighbours are aisles.
    fn open_sides(&self, aisles: &Grid, position: usize) -> usize {
        (0..Self::WAYS).filter(|&way| aisles.bit(self.neighbour(position, way))).count()
    }

    /// Counts what can be told of each aisle from its neighbours.
    fn tally(&self, aisles: &Grid) -> Tally {
        let mut tally = Tally::default();
        for position in aisles.positions() {
            let open_sides = self.open_sides(aisles, position);
            tally.open_sides += open_sides as u64;
            tally.dead_ends += u64::from(open_sides == 1);
            tally.junctions += u64::from(open_sides >= 3);
        }
        tally
    }
}

/// Sums over all the aisles of a maze.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Each passage between two aisles counts twice.
    pub open_sides: u64,
    pub dead_ends: u64,
    pub junctions: u64,
    /// Squares of 2 x 2 aisles, which are cycles that go round no wall.
    pub squares: u64,
}

/// A topology in which each way adds the same number to every position, as in a box of blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offsets<const N: usize> {
    /// These wrap, so that adding one can subtract.
    offsets: [usize; N],
    ways_back: [u8; N],
}

impl<const N: usize> Offsets<N> {
    /// Each offset is 1, -1 or a whole number of words, and its opposite is among the others.
    pub fn new(offsets: [usize; N]) -> Self {
        let ways_back = offsets.map(|offset| {
            let opposite = offsets.iter().position(|other| offset.wrapping_add(*other) == 0);
            debug_assert!(opposite.is_some());
            opposite.unwrap_or(0) as u8
        });
        Self { offsets, ways_back }
    }
}

/// For each of the 64 blocks of a word, the block at an offset from it.
#[inline]
fn shifted(grid: &Grid, index: usize, offset: usize) -> u64 {
    match offset {
        1 => grid.east(index),
        usize::MAX => grid.west(index),
        _ => grid.words[index.wrapping_add_signed(offset as isize / 64)],
    }
}

impl<const N: usize> Topology for Offsets<N> {
    const WAYS: usize = N;

    #[inline]
    fn neighbour(&self, position: usize, way: usize) -> usize {
        position.wrapping_add(self.offsets[way])
    }

    #[inline]
    fn way_back(&self, _: usize, way: usize) -> usize {
        self.ways_back[way].into()
    }

    /// Counts 64 blocks at a time.
    fn tally(&self, aisles: &Grid) -> Tally {
        let count = |word: u64| u64::from(word.count_ones());
        let pairs = |index: usize, offset| aisles.words[index] & shifted(aisles, index, offset);
        let mut forward: Vec<usize> =
            self.offsets.into_iter().filter(|&offset| offset as isize > 0).collect();
        forward.sort_unstable();

        let mut tally = Tally::default();
        for index in (0..aisles.words.len()).filter(|&index| aisles.words[index] != 0) {
            // The aisles with at least one, two and three open sides.
            let [mut one, mut two, mut three] = [0; 3];
            for offset in self.offsets {
                let open = pairs(index, offset);
                three |= two & open;
                two |= one & open;
                one |= open;
                tally.open_sides += count(open);
            }
            tally.dead_ends += count(one & !two);
            tally.junctions += count(three);
            // A square is a pair along one axis, beside another such pair along a later axis.
            for (axis, &far) in forward.iter().enumerate() {
                for &near in &forward[..axis] {
                    tally.squares += count(pairs(index, near) & pairs(index + far / 64, near));
                }
            }
        }
        tally
    }
}
