//! Drawings of thin walls that have no posts. A cell's floor is in its last line, or below it:
//!
//! ```text
//!  _____        __ __ __
//! |  _| |      |  .  |  |
//! |_____|       .. __ ..
//!              | S.  .G |
//!               __ __ __
//! ```

use cellwright_base::text::{lines, quote};
use cellwright_base::{Budget, Diagnostic, Error, Result};

use super::captions::{self, Line};
use super::cells::{UsualEnds, block, columns, gcd, unwalled};
use super::dialect::Parsed;
use super::marks::{Mark, Marks, has_ends};
use super::{ReadOptions, encoding, opening_lines, outline};
use crate::Maze;

const REDRAW: &str = "line the walls up in a font of fixed width";

fn is_floor(c: char) -> bool {
    c == '_' || c == '-'
}

/// Dots stand for posts, for walls that are not there, and for a drawn path.
fn is_open(c: char) -> bool {
    c.is_whitespace() || ".,+·•*xXoO".contains(c)
}

fn is_top_wall(line: &str) -> bool {
    line.chars().filter(|&c| is_floor(c)).count() >= 2
        && line.chars().all(|c| is_floor(c) || is_open(c) || Mark::of(c).is_some())
}

fn is_row(line: &str) -> bool {
    line.contains('|') && !line.contains(['#', '█'])
}

pub(super) fn recognise(text: &str) -> bool {
    let lines: Vec<&str> = opening_lines(text).map(|(_, line)| line).collect();
    lines.array_windows().any(|[top, row]| is_top_wall(top) && is_row(row))
}

/// The lines of a drawing, and the grid that they lie on.
struct Layout<'a> {
    lines: Vec<Line<'a>>,
    captions: Vec<Line<'a>>,
    /// The columns of the outer walls, and the characters and lines from one cell to the next.
    left: usize,
    right: usize,
    pitch: usize,
    tall: usize,
    /// Whether floors have lines to themselves.
    are_floors_apart: bool,
    /// Whether the file leaves out the right wall.
    is_right_implied: bool,
}

impl<'a> Layout<'a> {
    fn of(text: &'a str, budget: &mut Budget) -> Result<Self> {
        let mut all = Vec::new();
        for line in lines(text) {
            budget.push(&mut all, line, "reading it")?;
        }
        let has_floor = |line: &str| line.contains(is_floor);
        let first_row = all.iter().position(|line| is_row(line.1)).unwrap_or(0);
        let top = all[..first_row].iter().rposition(|line| is_top_wall(line.1)).unwrap_or(0);
        let is_drawn = |line: &Line<'_>| is_row(line.1) || is_top_wall(line.1);
        let end = all.iter().rposition(is_drawn).map_or(all.len(), |last| last + 1);
        let mut captions = [&all[..top], &all[end..]].concat();
        captions.retain(|line| !line.1.trim().is_empty());
        if let Some(line) = captions.iter().find(|line| encoding::is_unreadable_drawing(line.1)) {
            return Err(encoding::unreadable(line.0));
        }
        all.truncate(end);
        all.drain(..top);
        let are_floors_apart = !all.iter().any(|line| line.1.contains('_') && is_row(line.1));
        if !are_floors_apart {
            all.retain(|line| !line.1.trim().is_empty());
            if let Some(second) =
                all.iter().skip(1).find(|line| is_top_wall(line.1) && line.1.contains("______"))
            {
                return Err(second_maze(second.0));
            }
        }
        let floors = (0..).zip(&all).filter(|(_, line)| has_floor(line.1));
        let tall = floors.fold(0, |tall, (index, _)| gcd(tall, index));
        let pipes =
            || all.iter().flat_map(|line| columns(line.1)).filter(|it| it.1 == '|').map(|it| it.0);
        let left = pipes().min().unwrap_or(0);
        let right = pipes().max().unwrap_or(0);
        let pitch = pipes().fold(0, |pitch, column| gcd(pitch, column - left));
        let last = all.last().map_or(1, |line| line.0);
        if tall == 0 || !has_floor(all[all.len() - 1].1) {
            return Err(outline::cut_short().at_line(last));
        } else if pitch < 2 {
            return Err(Error::input(
                "the upright walls leave no room for cells between them",
                REDRAW,
            ));
        } else if are_floors_apart && tall < 2 {
            return Err(Error::input(
                "its cells differ in height",
                "make every cell as high as the rest",
            ));
        }
        // Without a right wall, the top and the bottom both run on past the last upright.
        let reach = |line: Line<'_>| {
            columns(line.1).filter(|it| is_floor(it.1)).last().map_or(0, |(column, _)| column)
        };
        let reach = reach(all[0]).min(reach(all[all.len() - 1]));
        let rows = all.iter().filter(|line| is_row(line.1)).count();
        let is_right_implied = reach > right && pipes().filter(|&it| it == right).count() < rows;
        let right =
            if is_right_implied { left + (reach - left).next_multiple_of(pitch) } else { right };
        Ok(Self {
            lines: all,
            captions,
            left,
            right,
            pitch,
            tall,
            are_floors_apart,
            is_right_implied,
        })
    }

    /// 1 if the top wall has lost its indent, as text does that is trimmed when it is pasted.
    fn lost_indent(&self) -> usize {
        let top = self.lines[0].1.trim_end();
        usize::from(top.starts_with('_') && top.contains("_ _") && top.len() + 1 == self.right)
    }

    /// Refuses a floor that has a gap in it, as the drawing then has no cells of this width.
    fn check_floors(&self, (number, line): Line<'_>) -> Result<()> {
        let place = |column: usize| column.checked_sub(self.left).map(|offset| offset % self.pitch);
        for ((column, left), (next, right)) in columns(line).zip(columns(line).skip(1)) {
            let are_in_one_cell =
                [column, next].iter().all(|&it| place(it).is_some_and(|at| at > 0));
            if are_in_one_cell
                && ((is_floor(left) && right == ' ') || (left == ' ' && is_floor(right)))
            {
                let problem = format!("the wall at column {} covers only part of a cell", next + 1);
                return Err(Error::input(problem, REDRAW).at_line(number));
            }
        }
        Ok(())
    }

    /// Draws one line. `unknown` gets the refusal of each sign that may yet be an end.
    fn draw(
        &self,
        index: usize,
        maze: &mut Maze,
        mut mark: impl FnMut(&mut Maze, Mark, [i64; 2]) -> Result<()>,
        unknown: &mut Vec<(char, Error)>,
    ) -> Result<()> {
        let (number, line) = self.lines[index];
        let is_floor_line = index.is_multiple_of(self.tall);
        let floor_y = 2 * index.div_ceil(self.tall) as i64;
        let y = if index == 0 || (is_floor_line && self.are_floors_apart) {
            floor_y
        } else {
            floor_y - 1
        };
        let shift = if index == 0 { self.lost_indent() } else { 0 };
        self.check_floors((number, line))?;
        for (column, c) in columns(line).filter(|&(_, c)| !is_open(c)) {
            let fault = |what: &str, remedy: &str| {
                let problem = format!("{} in column {} {what}", quote(&c.to_string()), column + 1);
                Error::input(problem, remedy).at_line(number)
            };
            let place = (column + shift).clamp(self.left, self.right);
            let x = block(place - self.left, self.pitch);
            let is_post = x % 2 == 0 && y % 2 == 0;
            if is_floor(c) && place != column + shift {
                return Err(fault("is beyond the outer walls", REDRAW));
            } else if is_floor(c) {
                maze.aisles.set([x, floor_y], false);
            } else if c == '|' {
                maze.aisles.set([x, y], false);
            } else if let Some(known) = Mark::of(c).filter(|_| !is_post) {
                mark(maze, known, [x, y])?;
            } else {
                let refusal = fault(
                    "is not part of a maze",
                    "use _ and | for walls, S for the start and G for a goal",
                );
                if is_post
                    || !Mark::could_be(c)
                    || unknown.len() == 2
                    || unknown.iter().any(|it| it.0 == c)
                {
                    return Err(refusal);
                }
                unknown.push((c, refusal));
                mark(maze, Mark::Unknown, [x, y])?;
            }
        }
        Ok(())
    }
}

fn second_maze(line: usize) -> Error {
    Error::input("a second maze seems to begin here", "keep one maze in a file").at_line(line)
}

pub(super) fn read(
    text: &str,
    options: &ReadOptions,
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Parsed> {
    let layout = Layout::of(text, budget)?;
    let across = (layout.right - layout.left) / layout.pitch;
    let down = (layout.lines.len() - 1) / layout.tall;
    let mut maze = Maze::unmarked(unwalled([across as u64, down as u64], budget)?);
    let mut marks = Marks::default();
    let mut unknown = Vec::new();
    for (index, line) in layout.lines.iter().enumerate() {
        let mark = |maze: &mut Maze, mark, at| marks.add(mark, at, maze, options, budget);
        layout.draw(index, &mut maze, mark, &mut unknown).map_err(|error| error.at_line(line.0))?;
    }
    if !marks.settle(&mut maze, options) {
        return Err(unknown.swap_remove(0).1);
    }
    let [right, bottom] = [2 * across as i64, 2 * down as i64];
    if layout.is_right_implied {
        (0..bottom).for_each(|y| maze.aisles.set([right, y], false));
    }
    let goals = std::mem::take(&mut maze.goals);
    maze.set_goals(&goals)?;
    // A door takes one side of the last cell. A cut in the last line takes both.
    let lacks_corner = maze.is_aisle([right, bottom - 1]) && maze.is_aisle([right - 1, bottom]);
    if lacks_corner || outline::lacks_bottom_wall(&maze.aisles) {
        return Err(outline::cut_short().at_line(layout.lines[layout.lines.len() - 1].0));
    }
    outline::check_bottom_doors(&maze, has_ends(&maze, options), *budget)?;
    captions::skip(&layout.captions, &maze, options, diagnostics)?;
    let is_mouse = layout.are_floors_apart && maze.doors().is_empty();
    Ok(Parsed::with_custom(maze, if is_mouse { UsualEnds::Micromouse } else { UsualEnds::Corners }))
}
