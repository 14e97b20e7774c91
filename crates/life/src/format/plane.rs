//! A pattern of two dimensions, laid in a 3D universe in which it evolves exactly as it would in
//! its plane.
//!
//! Between two sterile planes nothing is born above or below the pattern, so one layer of cells
//! can follow any rule that counts neighbours. Conway's rule gets two layers and Bays' laws 5766,
//! in which its patterns are known. A cell with n neighbours in the plane then has 2n if it is
//! dead, so that 3 becomes 6, and 2n + 1 if it is live, so that 2 and 3 become 5 and 7.

use std::ops::Range;

use cellwright_base::text::quote;
use cellwright_base::{Budget, Diagnostic, Error, Result};

use super::settings::count;
use crate::space::MAX_SIDE;
use crate::{Neighbourhood, Pattern, Rule, Space};

/// The side that stands for no edge at all. With its sterile surface it is the largest there is.
const ENDLESS: u64 = MAX_SIDE - 2;

/// The rule and the grid that a 2D file states.
pub(super) struct Plane {
    /// The rule, with the counts of two dimensions.
    flat_rule: Rule,
    /// Whether odd states are live, and the others only mark places, as in Golly's LifeHistory.
    has_marks: bool,
    sides: [u64; 2],
    wraps: bool,
}

impl Plane {
    /// From a rule and the line that states it, or else Conway's.
    pub fn new(rule: Option<(usize, &str)>) -> Result<Self> {
        match rule {
            Some((line, text)) => Self::parse(text).map_err(|error| error.at_line(line)),
            None => Self::parse("B3/S23"),
        }
    }

    /// Golly puts a bounded grid after the rule, as in `B3/S23:T40,30`.
    fn parse(text: &str) -> Result<Self> {
        let (rule, grid) = text.split_once(':').unwrap_or((text, "P0"));
        let unmarked = rule.trim().strip_suffix("History");
        let flat_rule = Rule::of_flat(unmarked.unwrap_or(rule))?;
        if flat_rule.is_born(0) {
            return Err(Error::input(
                format!("the 2D rule {} has birth on 0, which would fill its plane", quote(rule)),
                "open a pattern of a rule without B0",
            ));
        }
        let is_hexagonal = flat_rule.neighbourhood() == Neighbourhood::Hexahedral;
        match parse_grid(grid.trim()) {
            Some((sides, wraps)) if !(wraps && (is_hexagonal || sides.contains(&ENDLESS))) => {
                Ok(Self { flat_rule, has_marks: unmarked.is_some(), sides, wraps })
            }
            _ => Err(Error::input(
                format!("no 3D universe is joined at its edges as the 2D {} is", quote(text)),
                "end the rule in a plane such as :P40,30, in a torus of squares such as :T40,30, \
                 or in neither",
            )),
        }
    }

    /// The number of states that its cells can have.
    pub fn states(&self) -> u32 {
        if self.has_marks { 7 } else { self.flat_rule.states() }
    }

    /// Whether it has an edge.
    pub fn is_bounded(&self) -> bool {
        self.sides != [ENDLESS; 2]
    }

    /// The 3D rule, and the layers that each hold a copy of the pattern.
    fn embedding(&self) -> Result<(Rule, Range<i64>)> {
        let flat = self.flat_rule;
        if self.wraps {
            // A torus has no sterile planes, so all of its three layers are alike. A live cell
            // counts its two copies, and among 26 neighbours each one in the plane comes thrice.
            let times = if flat.neighbourhood() == Neighbourhood::Moore { 3 } else { 1 };
            let survive = (0..=8).filter(|&n| flat.survives(n)).map(|n| times * n + 2);
            let birth = (0..=8).filter(|&n| flat.is_born(n)).map(|n| times * n);
            Ok((Rule::new(survive, birth, flat.states(), flat.neighbourhood())?, 0..3))
        } else if flat == Rule::new([2, 3], [3], 2, Neighbourhood::Moore)? {
            Ok((Rule::new(5..=7, [6], 2, Neighbourhood::Moore)?, 1..3))
        } else {
            Ok((flat, 1..2))
        }
    }

    /// Takes cells in a file's coordinates, whose 0,0 is the middle of the grid and whose y runs
    /// down, and stands them upright in the middle of the universe.
    pub fn embed(
        &self,
        mut pattern: Pattern,
        budget: &mut Budget,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Pattern> {
        if self.has_marks {
            remove_marks(&mut pattern, diagnostics)?;
        }
        let (rule, layers) = self.embedding()?;
        let surface = layers.start;
        let [width, height] = self.sides.map(|side| side as i64);
        let size = [width + 2 * surface, height + 2 * surface, layers.end + surface];
        let size = size.map(|side| side as u64);
        let space = if self.wraps { Space::Torus(size) } else { Space::Sterile(size) };

        let flat = std::mem::take(&mut pattern.pieces);
        for z in layers {
            budget.reserve(&mut pattern.pieces, flat.len(), "reading it")?;
            for mut piece in flat.iter().copied() {
                let [x, y, _] = piece.first;
                let rows_above = y + height / 2;
                piece.first = [surface + x + width / 2, surface + height - 1 - rows_above, z];
                pattern.pieces.push(piece);
            }
        }
        pattern.space = Some(space.check()?);
        pattern.rule = Some(rule);
        pattern.flat_rule = Some(self.flat_rule);
        Ok(pattern)
    }
}

/// The sides of `P40,30` or `T40`, and whether it is a torus. A side of 0 has no end.
fn parse_grid(grid: &str) -> Option<([u64; 2], bool)> {
    let sides = grid.strip_prefix(['P', 'p', 'T', 't'])?;
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    let side = |text: &str| match count(text.trim())? {
        0 => Some(ENDLESS),
        side => Some(side).filter(|&side| side <= ENDLESS),
    };
    Some(([side(width)?, side(height)?], grid.starts_with(['T', 't'])))
}

fn remove_marks(pattern: &mut Pattern, diagnostics: &mut Vec<Diagnostic>) -> Result<()> {
    if let Some(piece) = pattern.pieces.iter().find(|piece| piece.state > 5) {
        let problem = format!("state {} of a History rule has no match in 3D", piece.state);
        return Err(piece.blame(i64::MIN, Error::input(problem, "remove those cells in Golly")));
    }
    if pattern.pieces.iter().any(|piece| piece.state > 1) {
        diagnostics.push(Diagnostic::loss("a universe does not keep its marks of history").quiet());
    }
    pattern.pieces.retain(|piece| piece.state % 2 == 1);
    for piece in &mut pattern.pieces {
        piece.state = 1;
    }
    Ok(())
}
