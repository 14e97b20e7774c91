//! Block text and grids of numbers: one symbol for each block.
//!
//! ```text
//! #######      1,1,1,1,1
//! #S..#G#      2,0,0,0,1
//! ###...#      1,1,1,0,3
//! ```
//!
//! `rows` turns lines into symbols, `contents` counts them, and `legend` says what each means in
//! this file. `layers` tells what its blank lines are.

mod contents;
mod heading;
mod layers;
mod legend;
mod rows;
mod symbol;
mod trail;

use cellwright_base::{Budget, Diagnostic, Error, Result};
use contents::Contents;
use heading::Heading;
pub(super) use heading::is_title;
use layers::Blanks;
pub(super) use layers::unstack;
use legend::{Legend, Role};
use rows::Rows;
pub(super) use rows::unnest;
pub(super) use symbol::Symbol;

use super::cells::UsualEnds;
use super::dialect::Parsed;
use super::marks::{Marks, has_ends};
use super::{ReadOptions, Shade, captions, inverted, outline};
use crate::Maze;
use crate::grid::Grid;

/// The rows of a file, and all that is needed to draw them.
struct Sheet<'a> {
    rows: Rows<'a>,
    contents: Contents,
    blanks: Blanks,
}

impl<'a> Sheet<'a> {
    fn new(mut rows: Rows<'a>) -> Result<Self> {
        let contents = Contents::of(&mut rows)?;
        let blanks = Blanks::of(&contents)?;
        Ok(Self { rows, contents, blanks })
    }

    /// The same rows, with so many characters to a block.
    fn narrowed(&self, pitch: usize) -> Result<Self> {
        let mut rows = self.rows.with_pitch(self.contents.indent, pitch);
        let mut contents = Contents::of(&mut rows)?;
        contents.is_spaced_out = self.contents.is_spaced_out;
        let blanks = Blanks::of(&contents)?;
        Ok(Self { rows, contents, blanks })
    }

    fn draw(&mut self, options: &ReadOptions, budget: &mut Budget) -> Result<Maze> {
        let Self { rows, contents, blanks } = self;
        let legend = Legend::of(contents, options)?;
        let keeps_blanks = *blanks == Blanks::Aisles;
        let width = contents.width();
        let height = contents.rows + if keeps_blanks { contents.blanks } else { 0 };
        let mut maze = Maze::unmarked(Grid::new(width as u64, height as u64, budget)?);
        let mut doubts = Vec::new();
        for symbol in legend.doubtful() {
            doubts.push((symbol, maze.aisles.blank(budget)?));
        }
        let mut marks = Marks::default();
        let mut words = vec![0; width.div_ceil(64)];
        let mut y = 0;
        rows.each(|row| {
            if y == height || (row.is_empty() && !keeps_blanks) {
                return Ok(());
            }
            let row = row.get(contents.indent..).unwrap_or_default();
            contents.check_length(row)?;
            words.fill(!0);
            for (x, &symbol) in row.iter().enumerate() {
                let role = legend.role(symbol);
                words[x / 64] ^= u64::from(role == Role::Wall) << (x % 64);
                let block = [x as i64, y as i64];
                if let Role::Mark(mark) = role {
                    marks.add(mark, block, &mut maze, options, budget)?;
                } else if role == Role::Doubtful
                    && let Some((_, places)) = doubts.iter_mut().find(|it| it.0 == symbol)
                {
                    places.set(block, true);
                }
            }
            maze.aisles.set_row(y, words.iter().copied());
            y += 1;
            Ok(())
        })?;
        if !marks.settle(&mut maze, options) {
            return Err(rows.unknown_symbol());
        }
        trail::settle(&mut maze, &doubts, budget)?;
        Ok(maze)
    }

    /// Draws a block for every two or three characters, if that is how the file has them.
    fn draw_narrowest(&mut self, options: &ReadOptions, budget: &mut Budget) -> Result<Maze> {
        if let Some(pitch) = self.contents.pitch() {
            let mut narrow = self.narrowed(pitch)?;
            let maze = narrow.draw(options, budget)?;
            // Our own text and numbers are one to a block, and their walls may pair up by chance.
            let may_be_ours = self.contents.may_be_ours();
            let is_plain = self.contents.is_spaced_out || self.contents.has_top();
            let is_of_cells =
                outline::is_of_cells(&maze.aisles) || outline::is_half_walled(&maze.aisles);
            if is_of_cells || (is_plain && !may_be_ours) {
                *self = narrow;
                return Ok(maze);
            }
        }
        self.draw(options, budget)
    }

    /// Draws a grid of numbers with the other number for wall. A drawn path stays open.
    fn draw_swapped(&mut self, options: &ReadOptions, budget: &mut Budget) -> Result<Maze> {
        let walls = if self.contents.has(Symbol::White) { Shade::Light } else { Shade::Dark };
        self.draw(&ReadOptions { walls: Some(walls), ..options.clone() }, budget)
    }

    /// Whether a maze that is walled on three sides stops without a fourth.
    fn is_cut_short(&self, maze: &Maze) -> bool {
        let [north, east, south, west] = outline::openings(&maze.aisles);
        let width = maze.aisles.width;
        let is_walled = width >= 7 && maze.height() >= 4 && north.max(east).max(west) <= 2;
        let is_open = 2 * south > width && south < width;
        let has_goal = !maze.goals.is_empty() && self.contents.last_width == width;
        outline::lacks_bottom_wall(&maze.aisles)
            || (is_walled && is_open && !has_goal && !self.contents.draws_aisles())
    }
}

/// Text that only we write, which is taken just as it stands.
pub(super) fn read_native(
    text: &str,
    options: &ReadOptions,
    budget: &mut Budget,
) -> Result<Parsed> {
    let rows = Rows::new(text, &Heading::of(text)?);
    Sheet::new(rows)?.draw(options, budget).map(Parsed::flat)
}

pub(super) fn read(
    text: &str,
    options: &ReadOptions,
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Parsed> {
    let plain = rows::with_plain_walls(text, budget)?;
    let text = plain.as_deref().unwrap_or(text);
    let heading = Heading::of(text)?;
    let mut sheet = Sheet::new(Rows::new(text, &heading))?;
    let characters = sheet.contents.width() as u64;
    let mut maze = sheet.draw_narrowest(options, budget)?;
    let layers = if sheet.blanks == Blanks::Layers { sheet.contents.runs.len() as u64 } else { 1 };
    heading.check_size(&maze, characters, layers, options)?;
    if sheet.contents.is_numbers() {
        let swap = |_: &Maze, budget: &mut Budget| sheet.draw_swapped(options, budget);
        inverted::settle(&mut maze, layers, swap, options, budget, diagnostics)?;
    } else if sheet.contents.has(Symbol::Zero) && !sheet.contents.has(Symbol::Wall) {
        // A drawn path may have covered every 1, and been taken for the wall.
        inverted::settle(&mut maze, layers, inverted::swap, options, budget, diagnostics)?;
    }
    captions::skip(&heading.titles, &maze, options, diagnostics)?;
    if layers > 1 {
        return layers::read(maze, &sheet.contents, budget);
    }
    let may_move = options.start.is_none() && options.goals.is_empty();
    if Symbol::ARROWS.iter().any(|&arrow| sheet.contents.has(arrow)) {
        outline::step_inside(&mut maze, may_move, budget)?;
    }
    let has_last_row = sheet.contents.last_width == sheet.contents.width();
    let has_bottom_added = has_last_row && outline::add_bottom_wall(&mut maze, budget)?;
    let has_ends = has_ends(&maze, options);
    if sheet.is_cut_short(&maze) {
        return Err(outline::cut_short().at_line(sheet.rows.last_line()));
    } else if !sheet.contents.may_be_ours() && heading.sizes.is_empty() {
        outline::check_bottom_doors(&maze, has_ends, *budget)?;
    }
    if has_bottom_added || (!has_ends && outline::complete(&mut maze, may_move, budget)?) {
        let problem = "the outer wall that the file leaves out was added";
        diagnostics.push(Diagnostic::information(problem));
        return Ok(Parsed::with_custom(maze, UsualEnds::Corners));
    }
    Ok(Parsed::flat(maze))
}

fn ambiguous(symbol: Symbol, could_be: &str) -> Error {
    Error::input(
        format!("`{}` could be {could_be}", symbol.sign()),
        "replace it with # for wall, . for aisle, S for the start or G for a goal",
    )
}
