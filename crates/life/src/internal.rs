//! For the other Cellwright crates. This may change in any release.

use cellwright_base::Resources;
use cellwright_base::internal::Budget;

pub use crate::array::{Order, array_bounds, from_array, to_array};
use crate::engine::set_bits;
pub use crate::search::describe::describe;
pub use crate::search::json::{census_json, object_json, scan_json, write_json};
pub use crate::search::scan::{record_survey, run_trials, set_current, unfinished_census};
pub use crate::space::{add, show_point, show_size, subtract};
use crate::{Bounds, Control, Pattern, Point, Result, Rule, Size, Soup, Soups, Space, Universe};

/// Each word's live and dying cells along x, with the place of its bit 0, by z, y and x.
pub fn occupied(universe: &Universe) -> impl Iterator<Item = (Point, u64)> + '_ {
    universe.strips().map(|(at, word)| (at, word.occupied()))
}

/// Where cells can live.
pub fn habitat(space: Space) -> Bounds {
    space.habitat()
}

/// A side s centred on c covers c - s/2 to c - s/2 + s - 1.
pub fn centred(size: Size, centre: Point) -> Bounds {
    Bounds::centred(size, centre)
}

/// The places that are in both boxes.
pub fn intersection(first: Bounds, second: Bounds) -> Option<Bounds> {
    first.intersection(second)
}

/// The memory that a universe's cells take.
pub fn bytes(universe: &Universe) -> u64 {
    universe.engine.bytes()
}

/// A copy with a memory limit of its own, so that copies of copies do not run out.
pub fn copy(universe: &Universe) -> Result<Universe> {
    let mut copy = Universe::new(universe.rule(), universe.space(), &universe.resources)?;
    copy.engine.copy_from(&universe.engine)?;
    copy.generation = universe.generation;
    copy.set_origin(universe.origin())?;
    copy.set_eye(universe.eye())?;
    Ok(copy)
}

/// What is left of a universe's memory for work beside its cells.
pub fn spare_budget(universe: &Universe) -> Budget {
    universe.spare_budget()
}

/// What a universe may use.
pub fn resources(universe: &Universe) -> Resources {
    universe.resources
}

/// Whether a box is busy enough that every cell of it is being stepped.
pub fn is_dense(universe: &Universe) -> bool {
    universe.engine.is_dense()
}

/// Fails if these generations would pass the last that can be numbered.
pub fn check_room_to_run(universe: &Universe, generations: u64) -> Result<()> {
    universe.check_room_to_run(generations)
}

/// Replaces a universe with the one `generations` later, or fails and leaves it as it was. `fill`
/// is given a way to make the cells along x from a place live, one for each bit.
pub fn rebuild(
    universe: &mut Universe,
    generations: u64,
    fill: impl FnOnce(&mut dyn FnMut(Point, u64) -> Result<()>) -> Result<()>,
) -> Result<()> {
    let (rule, space) = (universe.rule(), universe.space());
    let mut later =
        Universe::with_budget(rule, space, &universe.resources, universe.spare_budget())?;
    fill(&mut |first, bits| later.set_bits(first, bits, 1).map(drop))?;
    later.engine.set_budget(universe.engine.budget());
    universe.engine = later.engine;
    universe.generation += generations;
    Ok(())
}

/// Calls the generation that a universe holds 0.
pub fn restart_count(universe: &mut Universe) {
    universe.generation = 0;
}

/// Fills an empty universe.
pub fn fill(universe: &mut Universe, soup: &Soup, control: &Control) -> Result<()> {
    soup.fill(universe, control)
}

/// The same generation under another rule and in another space, moved by `shift`. Cells outside
/// that space, or in states that the rule lacks, are left out.
pub fn recast(
    universe: &Universe,
    rule: Rule,
    space: Space,
    shift: Point,
    control: &Control,
) -> Result<Universe> {
    let mut recast = Universe::new(rule, space, &universe.resources)?;
    recast.generation = universe.generation;
    let habitat = space.habitat();
    for (first, word) in universe.strips() {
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

/// The flags that give a list of soups, as they are typed.
pub fn soup_flags(soups: &Soups) -> String {
    let usual = Soups::new(soups.rule, soups.seed).flags();
    let stated = soups
        .flags()
        .into_iter()
        .enumerate()
        .filter(|(nth, flag)| *nth < 2 || !usual.contains(flag));
    let flags = stated
        .filter(|(_, (flag, _))| *flag != "--max-generations")
        .map(|(_, (flag, value))| format!("{flag} {value}"));
    flags.collect::<Vec<_>>().join(" ")
}

/// The first flag in which two lists of soups differ, and its value in each.
pub fn soup_difference(first: &Soups, second: &Soups) -> Option<(&'static str, String, String)> {
    first.difference(second)
}

/// The box that a file states, or the shape of its array.
pub fn stated_size(pattern: &Pattern) -> Option<Size> {
    pattern.shape.or(pattern.space.and_then(|space| space.size()))
}

/// A pattern's cells, whatever their states. Some may come twice.
pub fn places(pattern: &Pattern) -> impl Iterator<Item = Point> + '_ {
    pattern.pieces.iter().flat_map(|piece| {
        let [_, y, z] = piece.first;
        piece
            .words()
            .flat_map(move |(x, bits)| set_bits(bits).map(move |bit| [x + i64::from(bit), y, z]))
    })
}
