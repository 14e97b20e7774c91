//! Bit-sliced neighbour counts. A count is five vectors, ones first.

use super::isa::Isa;
use super::verdict::{Terms, Verdict};
use super::{Columns, MAX_LANES, Spread, Target};
use crate::Neighbourhood;

/// Words summed along z before they are summed along y: few enough to stay in the first cache.
const BATCH: usize = 256;

/// The live cells of 3 x 1 x 3 slabs, 0 to 9, as four bits.
#[repr(align(64))]
pub(in crate::engine) struct Sums([[u64; BATCH + MAX_LANES]; 4]);

impl Default for Sums {
    fn default() -> Self {
        Self([[0; BATCH + MAX_LANES]; 4])
    }
}

/// Runs `$body` at the start of each vector in `0..$len`, in a form that lets the compiler drop
/// the bounds checks on slices of that length.
macro_rules! each_vector {
    ($isa:ty, $at:ident in $len:expr, $body:block) => {
        if $len >= <$isa>::LANES {
            let mut $at = 0;
            while $at <= $len - <$isa>::LANES {
                $body
                $at += <$isa>::LANES;
            }
        }
    };
}

#[inline(always)]
pub(super) fn spread<I: Isa>(
    isa: I,
    sum: bool,
    from: Columns<'_>,
    len: usize,
    to: [&mut [u64]; 3],
) {
    // Literal arguments give the usual case a loop of its own, without the shifts by zero.
    match (sum, from.west_width, from.width) {
        (true, 64, 64) => {
            spread_words(isa, true, Columns { west_width: 64, width: 64, ..from }, len, to)
        }
        (true, ..) => spread_words(isa, true, from, len, to),
        (false, ..) => spread_words(isa, false, from, len, to),
    }
}

#[inline(always)]
fn spread_words<I: Isa>(isa: I, sum: bool, from: Columns<'_>, len: usize, to: [&mut [u64]; 3]) {
    let len = len.next_multiple_of(I::LANES);
    let (wests, centres, easts) = (&from.west[..len], &from.centre[..len], &from.east[..len]);
    let [first, second, third] = to;
    let (first, second) = (&mut first[..len], &mut second[..len]);
    let (west_gap, gap) = (64 - from.west_width, 64 - from.width);
    let cells = isa.splat(!0 >> gap);
    each_vector!(I, at in len, {
        let centre = isa.load(centres, at) & cells;
        let west = (centre << 1) | (isa.load(wests, at) << west_gap >> 63);
        let east = (centre >> 1) | (isa.load(easts, at) << 63 >> gap);
        if sum {
            let [ones, twos] = isa.add3(west, centre, east);
            isa.store(first, at, ones);
            isa.store(second, at, twos);
        } else {
            isa.store(first, at, west);
            isa.store(second, at, centre);
            isa.store(third, at, east);
        }
    });
}

#[inline(always)]
pub(super) fn advance<I: Isa>(
    isa: I,
    neighbourhood: Neighbourhood,
    verdict: &Verdict,
    planes: [Spread<'_>; 3],
    target: Target<'_>,
    sums: &mut Sums,
) {
    let terms = verdict.terms();
    if neighbourhood != Neighbourhood::Moore {
        return advance_few(isa, neighbourhood, verdict, planes, target);
    }
    // Most rules have one or two terms. With the number known, the loop over them unrolls.
    match (terms, verdict.dying_layers()) {
        (&[only], 0) => advance_moore(isa, &[only], None, planes, target, sums),
        (&[first, second], 0) => advance_moore(isa, &[first, second], None, planes, target, sums),
        _ => advance_moore(isa, terms, Some(verdict), planes, target, sums),
    }
}

/// All 27 cells, the cell itself included.
#[inline(always)]
fn advance_moore<I: Isa>(
    isa: I,
    terms: &Terms,
    ageing: Option<&Verdict>,
    planes: [Spread<'_>; 3],
    target: Target<'_>,
    sums: &mut Sums,
) {
    for start in (0..target.len).step_by(BATCH) {
        let len = (target.len - start).next_multiple_of(I::LANES).min(BATCH);
        sum_along_z(isa, planes, start, len + I::LANES, sums);
        let words = &mut target.words[start..];
        each_vector!(I, at in len, {
            let count = sum_along_y(isa, sums, at);
            let live = isa.load(words, at);
            let mut next = super::verdict::decide(isa, terms, live, count);
            if let Some(verdict) = ageing {
                next = verdict.age(isa, live, next, &mut words[at..], target.stride);
            }
            isa.store(words, at, next);
        });
    }
}

#[inline(always)]
fn sum_along_z<I: Isa>(isa: I, planes: [Spread<'_>; 3], start: usize, len: usize, sums: &mut Sums) {
    let [below, level, above] = planes;
    let ones = [&below[0][start..][..len], &level[0][start..][..len], &above[0][start..][..len]];
    let twos = [&below[1][start..][..len], &level[1][start..][..len], &above[1][start..][..len]];
    each_vector!(I, at in len, {
        let [one, carry] =
            isa.add3(isa.load(ones[0], at), isa.load(ones[1], at), isa.load(ones[2], at));
        let [two, four] =
            isa.add3(isa.load(twos[0], at), isa.load(twos[1], at), isa.load(twos[2], at));
        isa.store(&mut sums.0[0], at, one);
        isa.store(&mut sums.0[1], at, two ^ carry);
        isa.store(&mut sums.0[2], at, four ^ (two & carry));
        isa.store(&mut sums.0[3], at, four & two & carry);
    });
}

#[inline(always)]
fn sum_along_y<I: Isa>(isa: I, sums: &Sums, at: usize) -> [I::Vector; 5] {
    let [ones, twos_a] = three_rows(isa, &sums.0[0], at);
    let [twos_b, fours_a] = three_rows(isa, &sums.0[1], at);
    let [fours_b, eights_a] = three_rows(isa, &sums.0[2], at);
    let [eights_b, sixteens_a] = three_rows(isa, &sums.0[3], at);
    let [fours, eights_c] = isa.add3(fours_a, fours_b, twos_a & twos_b);
    let [eights, sixteens_b] = isa.add3(eights_a, eights_b, eights_c);
    [ones, twos_a ^ twos_b, fours, eights, sixteens_a | sixteens_b]
}

#[inline(always)]
fn three_rows<I: Isa>(isa: I, bit: &[u64], at: usize) -> [I::Vector; 2] {
    isa.add3(isa.load(bit, at), isa.load(bit, at + 1), isa.load(bit, at + 2))
}

/// The neighbourhoods of 12 or fewer, which are cheapest added up cell by cell.
#[inline(always)]
fn advance_few<I: Isa>(
    isa: I,
    neighbourhood: Neighbourhood,
    verdict: &Verdict,
    planes: [Spread<'_>; 3],
    target: Target<'_>,
) {
    let zero = isa.splat(0);
    let len = target.len.next_multiple_of(I::LANES);
    each_vector!(I, at in len, {
        macro_rules! cells {
            ($(($x:literal, $y:literal, $z:literal)),+) => {
                [$(isa.load(planes[(1 + $z) as usize][(1 + $x) as usize], at + (1 + $y) as usize)),+]
            };
        }
        let faces = cells![(-1, 0, 0), (1, 0, 0), (0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1)];
        let against = cells![(1, -1, 0), (-1, 1, 0), (1, 0, -1), (-1, 0, 1), (0, 1, -1), (0, -1, 1)];
        let count = match neighbourhood {
            Neighbourhood::Hexahedral => add_twelve(isa, faces, against),
            Neighbourhood::Edges => {
                let along =
                    cells![(1, 1, 0), (-1, -1, 0), (1, 0, 1), (-1, 0, -1), (0, 1, 1), (0, -1, -1)];
                add_twelve(isa, along, against)
            }
            Neighbourhood::Corners => {
                let [a, b, c, d] = cells![(-1, -1, -1), (1, -1, -1), (-1, 1, -1), (1, 1, -1)];
                let [e, f, g, h] = cells![(-1, -1, 1), (1, -1, 1), (-1, 1, 1), (1, 1, 1)];
                add_twelve(isa, [a, b, c, d, e, f], [g, h, zero, zero, zero, zero])
            }
            _ => add_twelve(isa, faces, [zero; 6]),
        };
        let live = isa.load(target.words, at);
        let next = super::verdict::decide(isa, verdict.terms(), live, count);
        let next = verdict.age(isa, live, next, &mut target.words[at..], target.stride);
        isa.store(target.words, at, next);
    });
}

#[inline(always)]
fn add_twelve<I: Isa>(isa: I, first: [I::Vector; 6], second: [I::Vector; 6]) -> [I::Vector; 5] {
    let (a, b) = (add_six(isa, first), add_six(isa, second));
    let [twos, carry] = isa.add3(a[1], b[1], a[0] & b[0]);
    let [fours, eights] = isa.add3(a[2], b[2], carry);
    [a[0] ^ b[0], twos, fours, eights, isa.splat(0)]
}

#[inline(always)]
fn add_six<I: Isa>(isa: I, [a, b, c, d, e, f]: [I::Vector; 6]) -> [I::Vector; 3] {
    let (left, right) = (isa.add3(a, b, c), isa.add3(d, e, f));
    let [twos, fours] = isa.add3(left[1], right[1], left[0] & right[0]);
    [left[0] ^ right[0], twos, fours]
}
