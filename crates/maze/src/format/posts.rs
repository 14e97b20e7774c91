//! Drawings in text with posts and thin walls: `+--+`, a micromouse's `o---o`, and box characters.

use std::collections::BTreeMap;
use std::io::{self, Write};

use cellwright_base::text::{lines, quote};
use cellwright_base::{Budget, Diagnostic, Error, Result, Setting};

use super::cells::{UsualEnds, unwalled};
use super::{ReadOptions, encoding, opening_lines, text};
use crate::{Maze, Point};

const REDRAW: &str = "line the posts and walls up in a font of fixed width";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stroke {
    Post,
    Across,
    Down,
    Start,
    Goal,
    /// Part of a solution that someone has drawn.
    Trail,
    Other,
}

/// What an outer wall has for posts, besides `+` and box characters.
fn post_of(wall: &str) -> char {
    match wall.trim_start().chars().next() {
        Some('o' | 'O') => 'O',
        Some('.') if wall.contains("--") => '.',
        _ => '+',
    }
}

/// Nothing for a space.
fn stroke(c: char, post: char) -> Option<Stroke> {
    Some(match c.to_ascii_uppercase() {
        '-' | '=' | '−' | '–' | '—' | '─' | '━' | '═' => Stroke::Across,
        '|' | '¦' | '│' | '┃' | '║' => Stroke::Down,
        '+' | '┌'..='╋' | '╒'..='╰' | '╴'..='╿' => Stroke::Post,
        other if other == post => Stroke::Post,
        'S' | '^' | 'P' | 'A' => Stroke::Start,
        'G' | 'E' | 'F' | 'B' => Stroke::Goal,
        '.' | '*' | '·' | '•' | 'O' | 'X' => Stroke::Trail,
        _ if c.is_whitespace() => return None,
        _ => Stroke::Other,
    })
}

/// The characters of a line that are not spaces, each with its column.
fn strokes(line: &str, post: char) -> impl Iterator<Item = (usize, char, Stroke)> {
    let placed = line.chars().scan(0, |next, c| {
        let column = *next;
        *next = if c == '\t' { column / 8 * 8 + 8 } else { column + 1 };
        Some((column, c))
    });
    placed.filter_map(move |(column, c)| Some((column, c, stroke(c, post)?)))
}

fn is_outer_wall(line: &str, post: char) -> bool {
    let kinds = || strokes(line, post).map(|(.., kind)| kind);
    let is_drawn = kinds().all(|kind| kind != Stroke::Other && kind != Stroke::Down);
    is_drawn
        && kinds().next() == Some(Stroke::Post)
        && kinds().filter(|&kind| kind == Stroke::Post).count() > 1
}

pub(super) fn recognise(text: &str) -> bool {
    let has_wall = |line: &str| {
        strokes(line, post_of(line)).any(|(.., kind)| matches!(kind, Stroke::Across | Stroke::Down))
    };
    opening_lines(text)
        .skip_while(|(_, line)| !is_outer_wall(line, post_of(line)))
        .any(|(_, line)| has_wall(line))
}

/// The least of the gaps that is common enough not to be a slip.
fn usual_gap(gaps: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts = BTreeMap::new();
    for gap in gaps {
        *counts.entry(gap).or_insert(0usize) += 1;
    }
    let most = *counts.values().max()?;
    counts.into_iter().find(|&(_, count)| 8 * count >= most).map(|(gap, _)| gap)
}

/// The lines of a drawing, and the grid that they lie on.
struct Layout<'a> {
    /// Each line's number and text, and its row of blocks.
    rows: Vec<(usize, &'a str, i64)>,
    post: char,
    /// The columns of the first and the last posts, and the distance from one post to the next.
    left: usize,
    right: usize,
    pitch: usize,
}

impl<'a> Layout<'a> {
    fn of(text: &'a str, budget: &mut Budget, diagnostics: &mut Vec<Diagnostic>) -> Result<Self> {
        let mut rows = Vec::new();
        for (number, line) in lines(text).filter(|(_, line)| !line.trim().is_empty()) {
            budget.push(&mut rows, (number, line, 0), "reading it")?;
        }
        let top = rows.iter().position(|row| is_outer_wall(row.1, post_of(row.1))).unwrap_or(0);
        let post = rows.get(top).map_or('+', |row| post_of(row.1));
        let end =
            rows.iter().rposition(|row| is_outer_wall(row.1, post)).map_or(0, |bottom| bottom + 1);
        for &(number, line, _) in rows[..top].iter().chain(&rows[end..]) {
            if encoding::is_unreadable_drawing(line) {
                return Err(encoding::unreadable(number));
            }
            if strokes(line, post_of(line))
                .next()
                .is_some_and(|(.., kind)| matches!(kind, Stroke::Post | Stroke::Down))
                && line.contains(['|', '+', '│', '-'])
            {
                let problem =
                    format!("{} is not between a top wall and a bottom wall", quote(line.trim()));
                return Err(Error::input(
                    problem,
                    "draw those with posts and dashes, or get the whole file",
                )
                .at_line(number));
            }
        }
        if let Some((number, line, _)) = rows[..top].iter().chain(&rows[end..]).next() {
            let problem = format!(
                "{}, on line {number}, is outside the maze and was skipped",
                quote(line.trim())
            );
            diagnostics.push(Diagnostic::guess(problem));
        }
        rows.truncate(end);
        rows.drain(..top);

        let top_line = rows.first().map_or("", |row| row.1);
        let posts =
            |line: &'a str| strokes(line, post).filter(|it| it.2 == Stroke::Post).map(|it| it.0);
        let gaps = rows
            .iter()
            .flat_map(|row| posts(row.1).zip(posts(row.1).skip(1)).map(|(near, far)| far - near));
        let pitch = usual_gap(gaps).unwrap_or(0);
        let left = posts(top_line).next().unwrap_or(0);
        let right = posts(top_line).last().unwrap_or(0);
        if pitch < 2 || rows.len() < 2 {
            return Err(Error::input(
                "there is no room for a cell between the posts",
                "draw each cell with +--+ above and below it",
            ));
        }
        let mut layout = Self { rows, post, left, right, pitch };
        layout.number_rows().map(|()| layout)
    }

    fn number_rows(&mut self) -> Result<()> {
        let has_posts = |line: &str| {
            strokes(line, self.post).any(|(.., kind)| matches!(kind, Stroke::Post | Stroke::Across))
        };
        let walls: Vec<usize> =
            (0..self.rows.len()).filter(|&index| has_posts(self.rows[index].1)).collect();
        let pitch = usual_gap(
            walls.array_windows().map(|[above, below]| below - above).filter(|&gap| gap > 1),
        )
        .unwrap_or(2);
        for &[above, below] in walls.array_windows() {
            let [(first, upper, y), (last, lower, _)] = [self.rows[above], self.rows[below]];
            // A row of cells that is open from side to side is a blank line.
            let is_blank_row = below == above + 1 && last > first + 1;
            let is_outer = |line: &str| line.split_whitespace().count() <= 2;
            if is_blank_row
                && is_outer(upper)
                && is_outer(lower)
                && above > 0
                && below + 1 < self.rows.len()
                && self.right - self.left > 3 * self.pitch
            {
                return Err(Error::input(
                    "a second maze seems to begin here",
                    "keep one maze in a file",
                )
                .at_line(last));
            } else if is_blank_row {
                self.rows[below].2 = y + 2;
            } else if (below - above) % pitch != 0 {
                let problem = format!(
                    "this row of posts has {} lines of cells above it, and others have {}",
                    below - above - 1,
                    pitch - 1
                );
                return Err(
                    Error::input(problem, "make every cell as high as the rest").at_line(last)
                );
            } else {
                for down in 1..=below - above {
                    self.rows[above + down].2 = y + block(down, pitch);
                }
            }
        }
        Ok(())
    }

    /// Draws one line into the maze. Returns whether it has part of a trail.
    fn draw(
        &self,
        line: &str,
        y: i64,
        maze: &mut Maze,
        marks: &mut impl FnMut(&mut Maze, Point, Stroke) -> Result<()>,
    ) -> Result<bool> {
        let mut has_trail = false;
        let mut has_posts = false;
        let mut reach = None::<[usize; 2]>;
        for (column, c, kind) in strokes(line, self.post) {
            let fault = |what: &str, remedy: &str| {
                Error::input(
                    format!("{} in column {} {what}", quote(&c.to_string()), column + 1),
                    remedy,
                )
            };
            if kind == Stroke::Other {
                return Err(fault(
                    "is not part of a maze",
                    "use + for a post, - and | for walls, S for the start and G for a goal",
                ));
            } else if !(self.left..=self.right).contains(&column) {
                return Err(fault("is beyond the ends of the top wall", REDRAW));
            }
            let x = block(column - self.left, self.pitch);
            match (kind, x % 2 == 0, y % 2 == 0) {
                (Stroke::Post | Stroke::Across | Stroke::Down, true, true)
                | (Stroke::Across, false, true)
                | (Stroke::Down, true, false) => maze.aisles.set([x, y], false),
                (Stroke::Start | Stroke::Goal, false, _)
                | (Stroke::Start | Stroke::Goal, _, false) => marks(maze, [x, y], kind)?,
                (Stroke::Trail, ..) => has_trail = true,
                _ => {
                    return Err(fault(
                        &format!("is out of line with posts {} columns apart", self.pitch),
                        REDRAW,
                    ));
                }
            }
            has_posts |= kind == Stroke::Post;
            reach = Some([reach.map_or(column, |[first, _]| first), column]);
        }
        match reach.filter(|&reach| has_posts && reach != [self.left, self.right]) {
            Some([first, last]) => Err(Error::input(
                format!(
                    "this row of posts runs from column {} to {}, and the top wall from {} to {}",
                    first + 1,
                    last + 1,
                    self.left + 1,
                    self.right + 1
                ),
                REDRAW,
            )),
            None => Ok(has_trail),
        }
    }
}

/// The block that a character falls in, along one axis.
fn block(offset: usize, pitch: usize) -> i64 {
    (offset / pitch + offset.div_ceil(pitch)) as i64
}

pub(super) fn read(
    text: &str,
    options: &ReadOptions,
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<(Maze, Option<UsualEnds>)> {
    let layout = Layout::of(text, budget, diagnostics)?;
    let cells = [
        (layout.right - layout.left).div_ceil(layout.pitch) as u64,
        layout.rows.last().map_or(0, |row| row.2 as u64 / 2),
    ];
    let mut maze = Maze::unmarked(unwalled(cells, budget)?);
    let mut has_trail = false;
    let mut marks = |maze: &mut Maze, at: Point, kind: Stroke| match kind {
        Stroke::Start => text::mark_start(maze, at, options),
        _ => budget.push(&mut maze.goals, at, "its goals"),
    };
    for &(number, line, y) in &layout.rows {
        has_trail |=
            layout.draw(line, y, &mut maze, &mut marks).map_err(|error| error.at_line(number))?;
    }
    // A mark may share its place with a wall, or be drawn twice in a tall cell.
    maze.set_start(maze.start)?;
    maze.set_goals(&maze.goals.clone())?;
    if has_trail {
        let problem = "dots, stars and crosses were taken for a drawn path, and are aisle";
        diagnostics.push(Diagnostic::guess(problem));
    }
    let usual_ends =
        (layout.post != '+' || maze.doors().is_empty()).then_some(UsualEnds::Micromouse);
    if usual_ends.is_some()
        && maze.start.is_some()
        && maze.goals.is_empty()
        && options.goals.is_empty()
    {
        let problem = "no goal is marked with G, so it is the centre, or else a door";
        diagnostics.push(Diagnostic::guess(problem).overruled_by(Setting::Goal));
    }
    Ok((maze, usual_ends))
}

/// `width` is the characters between two posts.
pub(super) fn write(maze: &Maze, post: u8, width: usize, out: &mut dyn Write) -> io::Result<()> {
    let mut line = Vec::new();
    let mut has_posts = true;
    text::each_row(maze, *b"# SG", |row| {
        line.clear();
        for (x, &symbol) in row.iter().enumerate() {
            match (x % 2 == 0, has_posts, symbol) {
                (true, true, _) => line.push(post),
                (true, false, b'#') => line.push(b'|'),
                (true, false, _) => line.push(symbol),
                (false, true, b'#') => line.extend(std::iter::repeat_n(b'-', width)),
                // A cell that has filled is shut in by its walls.
                (false, false, b'#') => line.extend(std::iter::repeat_n(b' ', width)),
                (false, ..) => line
                    .extend((0..width).map(|at| if at == (width - 1) / 2 { symbol } else { b' ' })),
            }
        }
        line.push(b'\n');
        has_posts = !has_posts;
        out.write_all(&line)
    })
}
