//! Block text and grids of numbers: one symbol for each block.

use std::io::{self, Write};

use cellwright_base::text::quote;
use cellwright_base::{Budget, Diagnostic, Error, Result, Setting, message};

use super::ReadOptions;
use super::text_rows::{Rows, unnest};
use crate::grid::Grid;
use crate::{Maze, Point};

/// The characters of a maze, grouped as finely as their meanings can differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Wall,
    /// A wall that might have been meant for a path or a mark.
    Cross,
    Percent,
    One,
    Zero,
    Gap,
    Dot,
    /// A capsule of Pac-Man's, or a step of a drawn path.
    Ring,
    A,
    B,
    P,
    Start,
    G,
    Goal,
}

impl Symbol {
    const COUNT: usize = Self::Goal as usize + 1;

    #[inline]
    pub fn of(c: char) -> Option<Self> {
        Some(match c.to_ascii_uppercase() {
            // Û is what a DOS file's full block becomes when a Windows editor saves it as UTF-8.
            '#' | 'W' | '█' | 'Û' | '⬛' => Self::Wall,
            '@' | 'X' | '*' => Self::Cross,
            'O' | '+' | '⬜' => Self::Ring,
            '%' => Self::Percent,
            '1' => Self::One,
            '0' => Self::Zero,
            ' ' | '\u{A0}' => Self::Gap,
            '.' => Self::Dot,
            'A' => Self::A,
            'B' => Self::B,
            'P' => Self::P,
            'S' | '^' | '2' => Self::Start,
            'G' => Self::G,
            'E' | 'F' | '3' => Self::Goal,
            _ => return None,
        })
    }

    fn is_wall(self) -> bool {
        matches!(self, Self::Wall | Self::Cross | Self::Percent | Self::One)
    }
}

pub(super) fn unknown_symbol(text: &str, column: usize) -> Error {
    let remedy = match text {
        "\t" => "replace the tabs with spaces",
        _ => "use # or 1 for wall, . or 0 for aisle, S for the start and G for a goal",
    };
    let name = if text == "\t" { "a tab".to_string() } else { quote(text) };
    Error::input(format!("{name} in column {column} is not part of a maze"), remedy)
}

/// What a first pass over the rows finds.
#[derive(Default)]
struct Contents {
    /// Gaps count only between other symbols.
    counts: [u64; Symbol::COUNT],
    rows: usize,
    /// Blank lines between rows, and how many runs they come in.
    blanks: usize,
    blank_runs: usize,
    indent: usize,
    width: usize,
    /// Whether any symbol stands in an even column, and in an odd one.
    parities: [bool; 2],
    first_row_walls: usize,
}

impl Contents {
    fn of(rows: &mut Rows<'_>) -> Result<Self> {
        let mut contents = Self { indent: usize::MAX, ..Self::default() };
        let mut blanks = 0;
        rows.each(|_, row| {
            let Some(indent) = row.iter().position(|&symbol| symbol != Symbol::Gap) else {
                blanks += 1;
                return Ok(());
            };
            if contents.rows == 0 {
                contents.first_row_walls = row.iter().filter(|symbol| symbol.is_wall()).count();
            }
            contents.rows += 1;
            contents.blank_runs += usize::from(blanks > 0);
            contents.blanks += std::mem::take(&mut blanks);
            contents.indent = contents.indent.min(indent);
            contents.width = contents.width.max(row.len());
            for (column, &symbol) in row.iter().enumerate().skip(indent) {
                contents.counts[symbol as usize] += 1;
                contents.parities[column % 2] |= symbol != Symbol::Gap;
            }
            Grid::check_size((contents.width - contents.indent) as u64, contents.rows as u64)
        })?;
        Ok(contents)
    }

    fn has(&self, symbol: Symbol) -> bool {
        self.counts[symbol as usize] > 0
    }

    /// Whether a space follows every symbol, as in `# # . #`.
    fn is_spaced_out(&self) -> bool {
        let is_walled = self.rows >= 3 && self.first_row_walls >= 3;
        self.parities != [true; 2] && self.has(Symbol::Gap) && (self.has(Symbol::Dot) || is_walled)
    }

    /// Whether blank lines are rows of aisle that an editor has stripped of their spaces.
    fn keeps_blanks(&self) -> bool {
        let is_double_spaced = self.rows > 3 && self.blank_runs + 1 == self.rows;
        let draws_aisles = self.has(Symbol::Dot) || self.has(Symbol::Zero);
        !(is_double_spaced || self.is_spaced_out() || (draws_aisles && !self.has(Symbol::Gap)))
    }

    /// In Pac-Man layouts the dots are goals, and G is a ghost.
    fn is_pac_man(&self) -> bool {
        let has_goal = self.has(Symbol::G) || self.has(Symbol::Goal);
        let is_layout = self.has(Symbol::Percent) && self.has(Symbol::P) && self.has(Symbol::Dot);
        is_layout && (self.has(Symbol::Gap) || !has_goal)
    }

    fn is_start(&self, symbol: Symbol) -> bool {
        match symbol {
            Symbol::Start | Symbol::P => true,
            Symbol::A => {
                self.counts[Symbol::A as usize] == 1
                    && !self.has(Symbol::Start)
                    && !self.has(Symbol::P)
            }
            _ => false,
        }
    }

    fn is_goal(&self, symbol: Symbol) -> bool {
        match symbol {
            Symbol::Goal | Symbol::B => true,
            Symbol::G => !self.is_pac_man(),
            Symbol::Dot => self.is_pac_man(),
            _ => false,
        }
    }
}

pub(super) fn read(
    text: &str,
    options: &ReadOptions,
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Maze> {
    let unnested = unnest(text, budget)?;
    let mut rows = Rows::new(unnested.as_deref().unwrap_or(text), diagnostics)?;
    let contents = Contents::of(&mut rows)?;
    if contents.has(Symbol::Ring)
        && ![Symbol::Wall, Symbol::Cross, Symbol::Percent, Symbol::One]
            .iter()
            .any(|&wall| contents.has(wall))
    {
        return Err(Error::input(
            "there is no wall here, as `o` and `+` are aisle",
            "draw the walls with #",
        ));
    } else if contents.has(Symbol::Wall) && contents.has(Symbol::Cross) {
        let guess = Diagnostic::guess("`*`, `x` and `@` were read as walls, like `#`");
        diagnostics.push(guess.with_remedy("draw a path with `+`, and the ends with S and G"));
    }
    let pitch = if contents.is_spaced_out() { 2 } else { 1 };
    let width = contents.width.saturating_sub(contents.indent).div_ceil(pitch);
    let height = contents.rows + if contents.keeps_blanks() { contents.blanks } else { 0 };
    if contents.blanks > 0 {
        let fate = if contents.keeps_blanks() { "read as rows of aisle" } else { "skipped" };
        let problem = format!("blank lines inside the maze were {fate}");
        diagnostics.push(Diagnostic::guess(problem));
    }
    let mut maze = Maze::unmarked(Grid::new(width as u64, height as u64, budget)?);

    let mut y = 0;
    let mut first_short = None;
    let mut words = vec![0; width.div_ceil(64)];
    rows.each(|line, row| {
        if y == height || (row.is_empty() && !contents.keeps_blanks()) {
            return Ok(());
        }
        let row = row.get(contents.indent..).unwrap_or_default();
        if contents.has(Symbol::Zero) && (row.len() < width || row.contains(&Symbol::Gap)) {
            let count = row.iter().filter(|&&symbol| symbol != Symbol::Gap).count();
            let problem = format!("this row has {count} numbers, and the longest has {width}");
            return Err(Error::input(problem, "give every row a 1 or a 0 for each block"));
        }
        if row.len().div_ceil(pitch) < width {
            first_short.get_or_insert(line);
        }
        words.fill(!0);
        for (x, &symbol) in row.iter().step_by(pitch).enumerate() {
            let is_wall = if options.ones_open && matches!(symbol, Symbol::Zero | Symbol::One) {
                symbol == Symbol::Zero
            } else {
                symbol.is_wall()
            };
            words[x / 64] ^= u64::from(is_wall) << (x % 64);
            let block = [x as i64, y as i64];
            if contents.is_goal(symbol) {
                budget.push(&mut maze.goals, block, "its goals")?;
            } else if contents.is_start(symbol) {
                mark_start(&mut maze, block, options)?;
            }
        }
        maze.aisles.set_row(y, words.iter().copied());
        y += 1;
        Ok(())
    })?;
    if contents.has(Symbol::One) && !options.ones_open && seems_inverted(&maze) {
        let problem = "1 was read as wall, though the border is nearly all 0";
        diagnostics.push(Diagnostic::guess(problem).overruled_by(Setting::OnesOpen));
    }
    // Where aisles are not drawn as spaces, a short row is more likely a slip.
    if let Some(line) =
        first_short.filter(|_| contents.has(Symbol::Dot) && !contents.has(Symbol::Gap))
    {
        let problem =
            format!("line {line} is shorter than the longest row, and was padded with aisle");
        diagnostics.push(Diagnostic::guess(problem));
    }
    Ok(maze)
}

/// Whether the border would be a wall with a few doors, the other way about.
fn seems_inverted(maze: &Maze) -> bool {
    let width = maze.width();
    let height = maze.height();
    let open = maze.doors().iter().map(|door| door.blocks.len() as u64).sum::<u64>();
    width.min(height) >= 5
        && open + 4 >= 2 * (width + height - 2)
        && 3 * maze.aisle_count() < 2 * width * height
}

fn two_starts([x, y]: Point, [other_x, other_y]: Point) -> Error {
    Error::input(
        format!("there are two starts, at {x},{y} and {other_x},{other_y}"),
        message!("remove one, or choose with ", Setting::Start),
    )
}

/// Takes a start that the file marks, unless one is given.
pub(super) fn mark_start(maze: &mut Maze, block: Point, options: &ReadOptions) -> Result<()> {
    if options.start.is_some() {
        return Ok(());
    }
    match maze.start.replace(block) {
        Some(first) if first != block => Err(two_starts(first, block)),
        _ => Ok(()),
    }
}

/// Calls `visit` with each row, in the symbols for wall, aisle, the start and a goal.
pub(super) fn each_row(
    maze: &Maze,
    [wall, aisle, start, goal]: [u8; 4],
    mut visit: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    let goals = maze.goals.iter().map(|&at| (at, goal));
    let mut marks: Vec<_> = goals.chain(maze.start.map(|at| (at, start))).collect();
    marks.sort_by_key(|&([_, y], _)| y);
    let mut marks = marks.into_iter().peekable();
    let mut row = vec![wall; maze.aisles.width];
    for y in 0..maze.aisles.height {
        for (blocks, word) in row.chunks_mut(64).zip(maze.aisles.row(y)) {
            for (bit, block) in blocks.iter_mut().enumerate() {
                *block = if word >> bit & 1 == 1 { aisle } else { wall };
            }
        }
        while let Some(([x, _], mark)) = marks.next_if(|(at, _)| at[1] == y as i64) {
            row[x as usize] = mark;
        }
        visit(&row)?;
    }
    Ok(())
}

pub(super) fn write(maze: &Maze, out: &mut dyn Write) -> io::Result<()> {
    each_row(maze, *b"#.SG", |row| out.write_all(row).and_then(|()| out.write_all(b"\n")))
}

pub(super) fn write_csv(maze: &Maze, out: &mut dyn Write) -> io::Result<()> {
    let mut line = vec![b','; 2 * maze.aisles.width];
    line[2 * maze.aisles.width - 1] = b'\n';
    each_row(maze, *b"1023", |row| {
        for (to, from) in line.iter_mut().step_by(2).zip(row) {
            *to = *from;
        }
        out.write_all(&line)
    })
}
