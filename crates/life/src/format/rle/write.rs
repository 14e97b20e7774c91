//! Writing RLE3.

use cellwright_base::{Diagnostic, Error, Result};

use super::{Frame, GOLLY_SIDE, NOTE};
use crate::format::{Text, life3};
use crate::point::subtract;
use crate::space::MAX_SIDE;
use crate::{Bounds, Space, Universe};

const LINE_LENGTH: usize = 70;

pub(in crate::format) fn check(universe: &Universe) -> Result<()> {
    let rule = universe.rule();
    let problem = if rule.states() > 2 {
        format!("RLE3 cannot hold the dying states of the rule {rule}")
    } else if rule.is_born(0) {
        format!("RLE3 cannot hold the rule {rule}, because Golly refuses birth on 0")
    } else {
        return Ok(());
    };
    Err(Error::input(problem, "write .life3 or .vox instead"))
}

/// The torus that Golly is to show the cells in.
fn frame(universe: &Universe, bounds: Bounds) -> Result<Frame> {
    let generation = universe.generation();
    let longest = |size: [u64; 3]| size.into_iter().fold(0, u64::max);
    let box_side = universe.space().size().map(longest);
    // Two cells of margin keep the pattern from touching itself across the faces.
    let least_side = GOLLY_SIDE.max(longest(bounds.size()) + 2);
    match box_side {
        Some(side) if side <= least_side || universe.space() == Space::Torus([side; 3]) => {
            Ok(Frame { side, corner: bounds.min, generation })
        }
        _ if least_side > MAX_SIDE => Err(Error::input(
            format!("RLE3 cannot hold a pattern that is {} cells across", longest(bounds.size())),
            "write .life3 or .csv instead",
        )),
        _ => {
            let centre = Space::Torus([least_side; 3]).centre();
            let corner = Bounds::centred(bounds.size(), centre).min;
            Ok(Frame { side: least_side, corner, generation })
        }
    }
}

/// The comment that holds what the frame does not, or nothing if it needs none.
fn note(universe: &Universe, frame: Frame, bounds: Bounds) -> String {
    let mut settings = Vec::new();
    if universe.space() != Space::Torus([frame.side; 3]) {
        settings.push(life3::space_setting(universe.space()));
    }
    if frame.corner != bounds.min {
        let [x, y, z] = bounds.min;
        settings.push(format!("corner {x} {y} {z}"));
    }
    settings.extend(life3::camera_settings(universe));
    if settings.is_empty() {
        return String::new();
    }
    format!("{NOTE}{frame}; {}\n", settings.join("; "))
}

pub(in crate::format) fn write(
    universe: &Universe,
    text: &mut Text<'_>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<()> {
    let found = universe.bounds();
    let bounds = found.unwrap_or(Bounds { min: [0; 3], max: [0; 3] });
    let frame @ Frame { side, .. } = frame(universe, bounds)?;
    let space = universe.space();
    if side > GOLLY_SIDE {
        let problem =
            format!("a side of {side} is too large for Golly, whose limit is {GOLLY_SIDE}");
        diagnostics.push(Diagnostic::information(problem));
    } else if space != Space::Torus([side; 3]) {
        let problem = format!(
            "Golly will run it in a torus of side {side}, and only Cellwright in the {space}"
        );
        diagnostics.push(Diagnostic::information(problem));
    }
    let [x, y, z] = found.map_or([0; 3], |bounds| bounds.size());
    let head = format!(
        "3D version=1 {frame}\n{}{}x={x} y={y} z={z} rule={}\n",
        universe.comments(),
        note(universe, frame, bounds),
        universe.rule(),
    );
    text.push(head.as_bytes())?;

    let mut tokens = Tokens { text, column: 0 };
    // The cursor is at the end of `live` cells that are yet to be written.
    let mut cursor = [0; 3];
    let mut live = 0;
    for (first, word) in universe.words() {
        let mut bits = word.live();
        while bits != 0 {
            let start = bits.trailing_zeros();
            let length = (bits >> start).trailing_ones();
            bits &= (!0u64).unbounded_shl(start + length);
            let at = subtract([first[0] + i64::from(start), first[1], first[2]], bounds.min);
            if at != cursor {
                tokens.push(std::mem::take(&mut live), b'o')?;
                for (axis, symbol) in [(2, b'/'), (1, b'$'), (0, b'b')] {
                    if at[axis] > cursor[axis] {
                        tokens.push(at[axis] - cursor[axis], symbol)?;
                        cursor[..axis].fill(0);
                    }
                }
            }
            live += i64::from(length);
            cursor = [at[0] + i64::from(length), at[1], at[2]];
        }
    }
    tokens.push(live, b'o')?;
    tokens.push(1, b'!')?;
    tokens.text.push(b"\n")
}

struct Tokens<'a, 'b> {
    text: &'a mut Text<'b>,
    column: usize,
}

impl Tokens<'_, '_> {
    fn push(&mut self, count: i64, symbol: u8) -> Result<()> {
        let mut digits = itoa::Buffer::new();
        let before: &[u8] = match count {
            0 => return Ok(()),
            1 => &[],
            2 => &[symbol],
            _ => digits.format(count).as_bytes(),
        };
        if self.column + before.len() + 1 > LINE_LENGTH {
            self.text.push(b"\n")?;
            self.column = 0;
        }
        self.column += before.len() + 1;
        before.iter().try_for_each(|&byte| self.text.push(&[byte]))?;
        self.text.push(&[symbol])
    }
}
