//! Golly's run-length format. It is written for Golly's strict reader, and read more kindly.

use std::cmp::Ordering;

use cellwright_base::text::{lines, quote, whole_number};
use cellwright_base::{Budget, Diagnostic, Error, Result, Setting};

use super::settings::count;
use super::{Text, check_length, not_kept};
use crate::point::{show_size, subtract};
use crate::space::{MAX_SIDE, check_point};
use crate::{Bounds, Pattern, Point, Rule, Space, Universe};

/// Golly's largest side, which is also the default.
const GOLLY_SIDE: u64 = 100;
const LINE_LENGTH: usize = 70;
const FIRST_LINE_KEYS: [&str; 4] = ["version", "size", "pos", "gen"];

fn content(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let trimmed = lines(text).map(|(number, line)| (number, line.trim()));
    trimmed.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

fn is_first_line(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("3D"))
}

fn is_extent_line(line: &str) -> bool {
    line.strip_prefix(['x', 'X']).is_some_and(|rest| rest.trim_start().starts_with('='))
}

pub(super) fn recognise(text: &str) -> bool {
    let mut lines = content(text).map(|(_, line)| line);
    let first = lines.next().unwrap_or_default();
    let second = lines.next().unwrap_or_default();
    // A table's title may start with 3D too.
    let is_keyed = first.len() == 2 || first.contains('=') || is_extent_line(second);
    is_extent_line(first) || (is_first_line(first) && is_keyed)
}

/// The `key=value` pairs of a line. A value runs to the next key, so it may hold spaces.
fn pairs(line: &str) -> Vec<(String, &str)> {
    let is_padding = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let parts: Vec<&str> = line.split('=').map(str::trim).collect();
    let key_start = |part: &str| part.trim_end_matches(|c: char| !is_padding(c)).len();
    let pair = |index: usize| {
        let before = parts[index - 1];
        let after = parts[index];
        let value = if index + 1 < parts.len() { &after[..key_start(after)] } else { after };
        (before[key_start(before)..].to_ascii_lowercase(), value.trim_matches(is_padding))
    };
    (1..parts.len()).map(pair).collect()
}

fn malformed(key: &str, value: &str, example: &str) -> Error {
    Error::input(
        format!("{} is not a value for {key}", quote(value)),
        format!("write it like {key}={example}"),
    )
}

/// Returns the pattern's lowest corner.
fn read_first_line(line: &str, pattern: &mut Pattern) -> Result<Point> {
    let mut side = GOLLY_SIDE;
    let mut corner = [0; 3];
    let pairs = pairs(line);
    for word in line.to_ascii_lowercase().split(|c: char| !c.is_alphabetic()) {
        if ["size", "pos", "gen"].contains(&word) && pairs.iter().all(|(key, _)| key != word) {
            return Err(Error::input(
                format!("{word} has no `=`"),
                "write it like `3D size=40 pos=19,18,18 gen=0`",
            ));
        }
    }
    for (key, whole) in pairs {
        // Words without a value are unknown keys too.
        let value = whole.split_whitespace().next().unwrap_or_default();
        match key.as_str() {
            "version" if whole_number(value) != Some(1) => {
                return Err(Error::input(
                    format!("this RLE3 file is version {}, and this program reads 1", quote(value)),
                    "save it as version 1, or open it with a newer Cellwright",
                ));
            }
            "size" => side = count(value).ok_or_else(|| malformed("size", value, "40"))?,
            "gen" => {
                pattern.generation = Some(count(value).ok_or_else(|| malformed("gen", value, "0"))?)
            }
            "pos" => {
                let numbers = whole.split(',').map(|n| whole_number(n.split_whitespace().next()?));
                let point = numbers.collect::<Option<Vec<_>>>().and_then(|all| all.try_into().ok());
                corner = check_point(point.ok_or_else(|| malformed("pos", whole, "19,18,18"))?)?;
            }
            _ => {}
        }
    }
    pattern.space = Some(Space::Torus([side; 3]).check()?);
    Ok(corner)
}

/// Returns the extent that the line states.
fn read_extent_line(
    line: &str,
    to: &mut Pattern,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<[u64; 3]> {
    let mut extent = [None; 3];
    for (key, value) in pairs(line) {
        if let Some(axis) = ["x", "y", "z"].iter().position(|&name| name == key) {
            extent[axis] = Some(count(value).ok_or_else(|| malformed(&key, value, "4"))?);
        } else if key == "rule" {
            to.rule = Some(Rule::parse(value, diagnostics)?);
        } else {
            let problem = format!("{} is not a key of this line", quote(&key));
            return Err(Error::input(problem, "write it like `x=4 y=3 z=2 rule=3D4,5/5`"));
        }
    }
    let [Some(x), Some(y), Some(z)] = extent else {
        return Err(Error::input(
            format!("{} lacks y or z, so this may be a 2D pattern", quote(line)),
            "write it like `x=4 y=3 z=2 rule=3D4,5/5`",
        ));
    };
    Ok([x, y, z])
}

pub(super) fn read(
    text: &str,
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Pattern> {
    let mut pattern = Pattern::default();
    let mut lines = content(text).peekable();
    let mut corner = [0; 3];
    let mut extent = None;
    let mut last_line = 1;
    if let Some((number, line)) = lines.next_if(|(_, line)| is_first_line(line)) {
        check_length(number, line)?;
        corner = read_first_line(line, &mut pattern).map_err(|error| error.at_line(number))?;
        last_line = number;
        if pairs(line).iter().any(|(key, _)| !FIRST_LINE_KEYS.contains(&key.as_str())) {
            diagnostics.push(not_kept("the unknown keys of this line", number));
        }
    }
    let mut said = Vec::new();
    if let Some((number, line)) = lines.next_if(|(_, line)| is_extent_line(line)) {
        check_length(number, line)?;
        let read = read_extent_line(line, &mut pattern, &mut said);
        extent = Some(read.map_err(|error| error.at_line(number))?);
        pattern.rule_line = Some(number);
        last_line = number;
    }
    if pattern.rule.is_none() {
        let guess = Diagnostic::guess("no rule is stated, so it is 4555");
        said.push(guess.overruled_by(Setting::Rule));
    }
    let header_line = last_line;

    let mut cursor = Cursor { corner, at: corner, count: None };
    for (number, line) in lines {
        last_line = number;
        let data = line.split('#').next().unwrap_or_default();
        let ended = cursor.read(data, number, &mut pattern, budget);
        if ended.map_err(|error| error.at_line(number))? {
            if let Some((extent, bounds)) = extent.zip(pattern.bounds())
                && (0..3).any(|axis| bounds.max[axis].abs_diff(corner[axis]) >= extent[axis])
            {
                let problem = format!("the cells reach past the stated {}", show_size(extent));
                said.push(Diagnostic::information(problem));
            }
            diagnostics.extend(said.into_iter().map(|diagnostic| diagnostic.at_line(header_line)));
            if let Some(number) = first_comment(text, number) {
                diagnostics.push(not_kept("its comments", number));
            }
            return Ok(pattern);
        }
    }
    let problem = "the data ends without a `!`, so the file may have been cut short";
    Err(Error::input(problem, "get the whole file, or add the `!`").at_line(last_line))
}

/// The first line with a comment. All after the `!` on the `last_data` line is one.
fn first_comment(text: &str, last_data: usize) -> Option<usize> {
    let has_comment = |&(number, line): &(usize, &str)| {
        let after_end = match number.cmp(&last_data) {
            Ordering::Less => "",
            Ordering::Equal => line.split_once('!').map_or("", |(_, rest)| rest),
            Ordering::Greater => line,
        };
        line.contains('#') || !after_end.trim().is_empty()
    };
    lines(text).find(has_comment).map(|(number, _)| number)
}

struct Cursor {
    corner: Point,
    at: Point,
    count: Option<u64>,
}

impl Cursor {
    /// Reads a line of data, and says whether it held the closing `!`.
    fn read(
        &mut self,
        data: &str,
        line: usize,
        to: &mut Pattern,
        budget: &mut Budget,
    ) -> Result<bool> {
        for symbol in data.chars().filter(|symbol| !symbol.is_whitespace()) {
            if let Some(digit) = symbol.to_digit(10) {
                let count = 10 * self.count.unwrap_or(0) + u64::from(digit);
                if count > MAX_SIDE {
                    let problem = format!("the count that starts {count} is too large");
                    return Err(Error::input(problem, format!("keep counts up to {MAX_SIDE}")));
                }
                self.count = Some(count);
                continue;
            }
            let count = self.count.take().unwrap_or(1);
            let axis = match symbol {
                '!' => return Ok(true),
                _ if count == 0 => return Err(Error::input("a count is 0", "remove it")),
                'o' | 'O' => to.push(self.at, count, 1, line, budget).map(|()| 0)?,
                'b' | 'B' | '.' => 0,
                '$' => 1,
                '/' => 2,
                _ => {
                    return Err(Error::input(
                        format!("{} in {} is not RLE3", quote(&symbol.to_string()), quote(data)),
                        "use only counts and b, o, $, / and !",
                    ));
                }
            };
            self.at[axis] = self.at[axis].saturating_add_unsigned(count);
            self.at[..axis].copy_from_slice(&self.corner[..axis]);
        }
        Ok(false)
    }
}

pub(super) fn check(universe: &Universe) -> Result<()> {
    let rule = universe.rule();
    if rule.states() == 2 {
        return Ok(());
    }
    Err(Error::input(
        format!("RLE3 cannot hold the dying states of the rule {rule}"),
        "write .life3 or .csv instead",
    ))
}

/// The side of the torus to state, and where in it the cells start.
fn frame(space: Space, bounds: Bounds, diagnostics: &mut Vec<Diagnostic>) -> Result<(u64, Point)> {
    let longest = space.size().unwrap_or(bounds.size()).into_iter().fold(0, u64::max);
    let (side, corner) = match space {
        // Two cells of margin keep the pattern from touching itself across the faces.
        Space::Unbounded if longest + 2 > MAX_SIDE => {
            return Err(Error::input(
                format!("RLE3 cannot hold a pattern that is {longest} cells across"),
                "write .life3 or .csv instead",
            ));
        }
        Space::Unbounded => {
            let torus = Space::Torus([GOLLY_SIDE.max(longest + 2); 3]);
            let is_inside = [bounds.min, bounds.max].iter().all(|&at| torus.habitat().contains(at));
            let centred = Bounds::centred(bounds.size(), torus.centre());
            if !is_inside {
                diagnostics
                    .push(Diagnostic::loss("the cells were moved to the centre of the torus"));
            }
            (GOLLY_SIDE.max(longest + 2), if is_inside { bounds.min } else { centred.min })
        }
        _ => (longest, bounds.min),
    };
    if space != Space::Torus([side; 3]) {
        let problem =
            format!("RLE3 holds only a cubic torus, so the {space} became a torus of side {side}");
        diagnostics.push(Diagnostic::loss(problem).with_remedy(".life3 keeps it as it is"));
    }
    if side > GOLLY_SIDE {
        let problem =
            format!("a side of {side} is too large for Golly, whose limit is {GOLLY_SIDE}");
        diagnostics.push(Diagnostic::information(problem));
    }
    Ok((side, corner))
}

pub(super) fn write(
    universe: &Universe,
    text: &mut Text<'_>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<()> {
    let found = universe.bounds();
    let bounds = found.unwrap_or(Bounds { min: [0; 3], max: [0; 3] });
    let (side, [left, bottom, back]) = frame(universe.space(), bounds, diagnostics)?;
    let [x, y, z] = found.map_or([0; 3], |bounds| bounds.size());
    let generation = universe.generation();
    let rule = universe.rule();
    let head = format!(
        "3D version=1 size={side} pos={left},{bottom},{back} gen={generation}\n\
         x={x} y={y} z={z} rule={rule}\n"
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
