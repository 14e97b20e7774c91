//! What a first pass over the rows finds.

use cellwright_base::{Error, Result};

use super::rows::Rows;
use super::symbol::Symbol;
use crate::format::cells::gcd;
use crate::grid::Grid;

/// Rows with no blank line between them.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub height: usize,
    pub width: usize,
    /// Whether its first row, and its last, is a wall with a door or so.
    pub has_top: bool,
    pub has_bottom: bool,
}

#[derive(Default)]
pub(super) struct Contents {
    /// Gaps count only between other symbols.
    counts: [u64; Symbol::COUNT],
    /// The same, for the first and last row and the ends of every row.
    on_border: [u64; Symbol::COUNT],
    pub rows: usize,
    /// The blank lines between rows.
    pub blanks: usize,
    pub runs: Vec<Run>,
    pub indent: usize,
    /// The column after the longest row.
    end: usize,
    pub last_width: usize,
    /// Whether a space follows every symbol, as in `# # . #`.
    pub is_spaced_out: bool,
    /// The greatest number that divides every length of wall, and every gap between two.
    stride: usize,
    /// Whether the second row is the first again, as in a maze that is enlarged both ways.
    is_top_doubled: bool,
    /// Whether the first row is mostly `▒` or `O`, which are wall where nothing else is.
    has_ring_top: bool,
}

fn is_wall(row: &[Symbol]) -> bool {
    let open = row.iter().filter(|symbol| !symbol.may_be_wall()).count();
    row.len() >= 3 && open <= (row.len() / 4).max(1)
}

impl Contents {
    pub fn of(rows: &mut Rows<'_>) -> Result<Self> {
        let mut contents = Self { indent: usize::MAX, ..Self::default() };
        let mut blanks = 0;
        let mut parities = [false; 2];
        let mut first = Vec::new();
        let mut last = Vec::new();
        // The first wall's symbol and column.
        let mut wall = None;
        rows.each(|row| {
            let Some(indent) = row.iter().position(|&symbol| symbol != Symbol::Gap) else {
                blanks += 1;
                return Ok(());
            };
            let drawn = &row[indent..];
            if contents.rows == 0 {
                first.extend(drawn);
                let rings = drawn.iter().filter(|&&symbol| symbol == Symbol::Ring).count();
                contents.has_ring_top =
                    4 * rings >= 3 * drawn.len() && !drawn.iter().any(|it| it.may_be_wall());
                let is_wall = |symbol: Symbol| {
                    symbol.may_be_wall() || (contents.has_ring_top && symbol == Symbol::Ring)
                };
                wall = (indent..).zip(drawn.iter().copied()).find(|it| is_wall(it.1));
            }
            contents.is_top_doubled |= contents.rows == 1 && drawn == first;
            if contents.rows == 0 || blanks > 0 {
                contents.end_run(&last);
                let run = Run { height: 0, width: 0, has_top: is_wall(drawn), has_bottom: false };
                contents.runs.push(run);
            }
            contents.blanks += std::mem::take(&mut blanks);
            contents.add(row, indent);
            if let Some(wall) = wall.filter(|_| contents.stride != 1) {
                contents.measure_walls(row, wall);
            }
            if parities != [true; 2] {
                for (column, &symbol) in row.iter().enumerate() {
                    parities[column % 2] |= symbol != Symbol::Gap;
                }
            }
            drawn.clone_into(&mut last);
            Grid::check_size(contents.width() as u64, contents.rows as u64)
        })?;
        contents.end_run(&last);
        for &symbol in first.iter().chain(&last) {
            contents.on_border[symbol as usize] += 1;
        }
        let first_walls = first.iter().filter(|symbol| symbol.may_be_wall()).count();
        let is_walled = contents.rows >= 3 && first_walls >= 3;
        contents.is_spaced_out = parities != [true; 2]
            && contents.has(Symbol::Gap)
            && (contents.has(Symbol::Dot) || is_walled);
        Ok(contents)
    }

    fn add(&mut self, row: &[Symbol], indent: usize) {
        self.rows += 1;
        self.indent = self.indent.min(indent);
        self.end = self.end.max(row.len());
        self.last_width = row.len() - self.indent;
        if let Some(run) = self.runs.last_mut() {
            run.height += 1;
            run.width = run.width.max(row.len());
        }
        for &symbol in &row[indent..] {
            self.counts[symbol as usize] += 1;
        }
        self.on_border[row[indent] as usize] += 1;
        self.on_border[row[row.len() - 1] as usize] += 1;
    }

    fn end_run(&mut self, last: &[Symbol]) {
        if let Some(run) = self.runs.last_mut() {
            run.has_bottom = is_wall(last);
        }
    }

    fn measure_walls(&mut self, row: &[Symbol], (origin, wall): (usize, Symbol)) {
        let mut was_wall = false;
        for (column, &symbol) in row.iter().chain(&[Symbol::Gap]).enumerate() {
            if (symbol == wall) != was_wall {
                self.stride = gcd(self.stride, column.abs_diff(origin));
            }
            was_wall = symbol == wall;
        }
    }

    pub fn width(&self) -> usize {
        self.end.saturating_sub(self.indent)
    }

    pub fn count(&self, symbol: Symbol) -> u64 {
        self.counts[symbol as usize]
    }

    pub fn has(&self, symbol: Symbol) -> bool {
        self.count(symbol) > 0
    }

    /// Whether a symbol makes up most of the border.
    pub fn surrounds(&self, symbol: Symbol) -> bool {
        2 * self.on_border[symbol as usize] > self.on_border.iter().sum::<u64>()
    }

    fn has_only(&self, symbols: &[Symbol]) -> bool {
        symbols.iter().map(|&symbol| self.count(symbol)).sum::<u64>()
            == self.counts.iter().sum::<u64>()
    }

    /// Whether we could have written it.
    pub fn may_be_ours(&self) -> bool {
        self.has(Symbol::Zero)
            || self.has_only(&[Symbol::Wall, Symbol::Dot, Symbol::Start, Symbol::G])
    }

    /// Whether the first row is a wall with a door or so.
    pub fn has_top(&self) -> bool {
        let has_ring_top = self.has_ring_top && !self.has(Symbol::Wall) && self.has(Symbol::Gap);
        has_ring_top || self.runs.first().is_some_and(|run| run.has_top)
    }

    pub fn is_numbers(&self) -> bool {
        self.has(Symbol::Zero)
            && (self.has(Symbol::One) || self.has(Symbol::White))
            && !self.has(Symbol::Wall)
    }

    pub fn is_binary(&self) -> bool {
        self.has_only(&[Symbol::Zero, Symbol::One])
    }

    pub fn has_start(&self) -> bool {
        self.has(Symbol::Start) || self.has(Symbol::P) || self.count(Symbol::A) == 1
    }

    pub fn has_goal(&self) -> bool {
        [Symbol::G, Symbol::E, Symbol::F, Symbol::Three].iter().any(|&goal| self.has(goal))
    }

    /// In Pac-Man layouts the dots are goals, and G is a ghost.
    pub fn is_pac_man(&self) -> bool {
        let is_layout = self.has(Symbol::Percent) && self.has(Symbol::P) && self.has(Symbol::Dot);
        is_layout && (self.has(Symbol::Gap) || !self.has_goal())
    }

    /// Whether aisles have a symbol of their own, so that an editor cannot have stripped any.
    pub fn draws_aisles(&self) -> bool {
        let has_dots = self.has(Symbol::Dot) && !self.is_pac_man();
        let has_aisles = has_dots || self.has(Symbol::Dash) || self.count(Symbol::A) > 1;
        self.has(Symbol::Zero) || (has_aisles && !self.has(Symbol::Gap))
    }

    /// The characters to a block, if they may be more than one.
    pub fn pitch(&self) -> Option<usize> {
        let is_widened = (2..=4).contains(&self.stride)
            && self.rows >= 3
            && self.width() >= 3 * self.stride
            && (self.has_top() || self.runs.last().is_some_and(|run| run.has_bottom))
            && !self.is_top_doubled;
        if self.is_spaced_out { Some(2) } else { is_widened.then_some(self.stride) }
    }

    /// Refuses a short row, unless it may have ended in spaces.
    pub fn check_length(&self, row: &[Symbol]) -> Result<()> {
        let width = self.width();
        let has_holes = self.has(Symbol::Zero) && row.contains(&Symbol::Gap);
        if !has_holes && (row.len() == width || !self.draws_aisles()) {
            return Ok(());
        }
        let count = row.iter().filter(|&&symbol| symbol != Symbol::Gap).count();
        let unit = if self.has(Symbol::Zero) { "numbers" } else { "blocks" };
        Err(Error::input(
            format!("this row has {count} {unit}, and the longest has {width}"),
            "make the rows equally long, or get the whole file if it was cut short",
        ))
    }
}
