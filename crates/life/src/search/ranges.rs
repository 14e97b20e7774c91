//! Sets of soups' numbers.

use std::ops::Range;

/// A set of numbers, as ranges that are in order, are not empty and do not touch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RangeSet(Vec<Range<u64>>);

impl RangeSet {
    pub fn ranges(&self) -> &[Range<u64>] {
        &self.0
    }

    /// How many numbers it has.
    pub fn count(&self) -> u64 {
        self.0.iter().map(|range| range.end - range.start).sum()
    }

    pub fn insert(&mut self, mut new: Range<u64>) {
        if new.is_empty() {
            return;
        }
        // The ranges that touch the new one become part of it.
        let first = self.0.partition_point(|old| old.end < new.start);
        let end = self.0.partition_point(|old| old.start <= new.end);
        if first < end {
            new.start = new.start.min(self.0[first].start);
            new.end = new.end.max(self.0[end - 1].end);
        }
        self.0.splice(first..end, [new]);
    }

    pub fn insert_all(&mut self, other: &Self) {
        for range in &other.0 {
            self.insert(range.clone());
        }
    }

    /// Its ranges from the first that reaches beyond `number`.
    fn beyond(&self, number: u64) -> &[Range<u64>] {
        &self.0[self.0.partition_point(|range| range.end <= number)..]
    }

    /// The first run of these numbers that it has.
    pub fn first_overlap(&self, numbers: &Range<u64>) -> Option<Range<u64>> {
        let own = self.beyond(numbers.start).first()?;
        let overlap = own.start.max(numbers.start)..own.end.min(numbers.end);
        if overlap.is_empty() { None } else { Some(overlap) }
    }

    /// The runs of these numbers that it lacks, in order.
    pub fn gaps(&self, numbers: &Range<u64>) -> Vec<Range<u64>> {
        let mut gaps = Vec::new();
        let mut start = numbers.start;
        for own in self.beyond(numbers.start).iter().take_while(|own| own.start < numbers.end) {
            if start < own.start {
                gaps.push(start..own.start);
            }
            start = own.end;
        }
        if start < numbers.end {
            gaps.push(start..numbers.end);
        }
        gaps
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use cellwright_base::random::SplitMix;

    use super::*;

    #[test]
    fn it_agrees_with_a_set_of_single_numbers() {
        let mut random = SplitMix::new(1);
        let mut any_range = || {
            let start = random.word() % 40;
            start..start + random.word() % 8
        };
        for _ in 0..300 {
            let mut set = RangeSet::default();
            let mut plain = BTreeSet::new();
            for _ in 0..8 {
                let range = any_range();
                let (held, lacked): (Vec<u64>, Vec<u64>) =
                    range.clone().partition(|number| plain.contains(number));
                assert!(set.gaps(&range).into_iter().flatten().eq(lacked));
                assert_eq!(set.first_overlap(&range).map(|it| it.start), held.first().copied());

                set.insert(range.clone());
                plain.extend(range);
                assert!(set.ranges().iter().cloned().flatten().eq(plain.iter().copied()));
                assert!(set.ranges().windows(2).all(|pair| pair[0].end < pair[1].start));
                assert_eq!(set.count(), plain.len() as u64);
            }
        }
    }
}
