//! A universe made again: with other cells, or under another rule and in another space.

use crate::engine::set_bits;
use crate::point::add;
use crate::{Control, Point, Result, Rule, Space, Universe};

impl Universe {
    /// Replaces a universe with the one `generations` later, or fails and leaves it as it was. `fill`
    /// is given a way to make the cells along x from a place live, one for each bit.
    pub fn rebuild(
        &mut self,
        generations: u64,
        fill: impl FnOnce(&mut dyn FnMut(Point, u64) -> Result<()>) -> Result<()>,
    ) -> Result<()> {
        let (rule, space) = (self.rule(), self.space());
        let mut later = Universe::with_budget(rule, space, &self.resources, self.spare_budget())?;
        fill(&mut |first, bits| later.set_bits(first, bits, 1).map(drop))?;
        later.engine.set_budget(self.engine.budget());
        self.engine = later.engine;
        self.generation += generations;
        Ok(())
    }

    /// The same generation under another rule and in another space, moved by `shift`. Cells outside
    /// that space, or in states that the rule lacks, are left out.
    pub fn recast(
        &self,
        rule: Rule,
        space: Space,
        shift: Point,
        control: &Control,
    ) -> Result<Universe> {
        let mut recast = Universe::new(rule, space, &self.resources)?;
        recast.generation = self.generation;
        let habitat = space.habitat();
        for (first, word) in self.strips() {
            control.check()?;
            let [x, y, z] = add(first, shift);
            if !habitat.contains([habitat.min[0], y, z]) {
                continue;
            }
            let from = |at: i64| (!0u64).unbounded_shl((at - x).clamp(0, 64) as u32);
            let inside = from(habitat.min[0]) & !from(habitat.max[0] + 1);
            recast.set_bits([x, y, z], word.live() & inside, 1)?;
            for bit in set_bits(word.occupied() & !word.live() & inside) {
                if u32::from(word.state(bit)) < rule.states() {
                    recast.set_bits([x, y, z], 1 << bit, word.state(bit))?;
                }
            }
        }
        Ok(recast)
    }
}
