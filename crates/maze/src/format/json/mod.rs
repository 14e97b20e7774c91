//! Mazes in JSON, which has no standard for them. A grid of blocks or of cells stands under some
//! key, perhaps with the start and the goal beside it:
//!
//! ```json
//! {"maze": [[1, 0, 1], [1, 0, 0]], "start": {"row": 0, "col": 1}, "end": {"row": 1, "col": 2}}
//! ```

mod cells;
mod ends;

use cellwright_base::text::{lines, quote};
use cellwright_base::{Budget, Diagnostic, Error, Result};
use ends::Ends;
use serde_json::Value;

use super::ReadOptions;
use super::dialect::{Parsed, read_rows};
use crate::Maze;
use crate::grid::Grid;

/// The keys that a maze stands under, with the likeliest first.
const GRIDS: [&str; 14] = [
    "maze",
    "grid",
    "cells",
    "map",
    "layout",
    "matrix",
    "board",
    "tiles",
    "labyrinth",
    "layers",
    "level",
    "data",
    "rows",
    "walls",
];
const WIDTHS: [&str; 5] = ["width", "cols", "columns", "numcols", "w"];
const HEIGHTS: [&str; 4] = ["height", "rows", "numrows", "h"];
/// The memory that a parsed value takes for each byte of text, at worst.
const EXPANSION: u64 = 48;

/// The lines, with those that are comments left empty.
fn without_comments(text: &str) -> impl Iterator<Item = &str> {
    lines(text).map(|(_, line)| if line.trim_start().starts_with("//") { "" } else { line })
}

/// A plain list of rows is block text, which needs no parsing.
pub(super) fn recognise(text: &str) -> bool {
    let mut signs = without_comments(text).flat_map(str::chars).filter(|c| !c.is_whitespace());
    let mut lists = 0;
    loop {
        match signs.next() {
            Some('[') if lists == 2 => return true,
            Some('[') => lists += 1,
            Some('{') => return signs.next() == Some('"'),
            _ => return false,
        }
    }
}

/// A key in lower case, without what divides its words.
fn plain(key: &str) -> String {
    key.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The values under these keys, in their order, however the keys are spelt.
fn fields<'a>(object: &'a Value, keys: &[&str]) -> impl Iterator<Item = &'a Value> {
    let is_spelt = |given: &str, key: &str| {
        given
            .chars()
            .filter(|c| c.is_alphanumeric())
            .map(|c| c.to_ascii_lowercase())
            .eq(key.chars())
    };
    keys.iter()
        .filter_map(move |key| Some(object.as_object()?.iter().find(|it| is_spelt(it.0, key))?.1))
}

fn field<'a>(object: &'a Value, keys: &[&str]) -> Option<&'a Value> {
    fields(object, keys).next()
}

fn whole(value: &Value) -> Option<i64> {
    let number = value.as_f64().or_else(|| value.as_str()?.parse().ok());
    let number = number.filter(|number| number.fract() == 0.0 && number.abs() < 1e9);
    number.map(|number| number as i64)
}

/// A grid, and the objects that may say more about it, with the nearest first.
struct Document<'a> {
    grid: &'a Value,
    objects: Vec<&'a Value>,
}

impl<'a> Document<'a> {
    fn find(value: &'a Value) -> Result<Option<Self>> {
        let is_grid = |value: &Value| match value {
            Value::Array(rows) => rows.len() > 1,
            Value::String(text) => text.trim().contains('\n'),
            _ => false,
        };
        let holds_maze =
            |value: &Value| fields(value, &GRIDS).any(|it| is_grid(it) || it.is_object());
        if let Value::Array(items) = value {
            let is_maze = |item: &Value| fields(item, &GRIDS[..6]).any(is_grid);
            return match &items[..] {
                [only] if only.is_object() => Self::find(only),
                [first, ..] if is_maze(first) => Err(Error::input(
                    format!("it holds {} mazes", items.len()),
                    "keep one maze in a file",
                )),
                _ => Ok(Some(Self { grid: value, objects: Vec::new() })),
            };
        }
        let Value::Object(object) = value else {
            return Ok(is_grid(value).then(|| Self { grid: value, objects: Vec::new() }));
        };
        let is_named_so = |key: &str| ["maze", "grid"].iter().any(|word| plain(key).contains(word));
        let is_answer = |key: &str| ["sol", "path"].iter().any(|word| plain(key).contains(word));
        let others = object.iter().filter(|(key, value)| {
            let is_wide = value.get(0).and_then(Value::as_array).is_some_and(|row| row.len() > 4);
            !is_answer(key)
                && (is_named_so(key) || is_wide || holds_maze(value) || object.len() == 1)
        });
        for candidate in fields(value, &GRIDS).chain(others.map(|(_, value)| value)) {
            let is_size = candidate
                .as_array()
                .is_some_and(|it| it.len() <= 3 && it.iter().all(Value::is_number));
            if let Some(mut document) = Self::find(candidate)?.filter(|_| !is_size) {
                document.objects.push(value);
                document.objects.extend(object.values().filter(|value| value.is_object()));
                return Ok(Some(document));
            }
        }
        Ok(None)
    }

    fn side(&self, keys: &[&str]) -> Option<usize> {
        let sides = self
            .objects
            .iter()
            .flat_map(|object| fields(object, keys).chain(field(object, &["size"])));
        sides.filter_map(whole).find(|&side| side > 0).map(|side| side as usize)
    }

    /// The grid as lists of equal length. A single list is cut up by the width beside it.
    fn rows(&self) -> Result<Vec<&'a [Value]>> {
        let items = self.grid.as_array().map_or(&[][..], Vec::as_slice);
        let rows: Option<Vec<&[Value]>> =
            items.iter().map(|row| Some(&row.as_array()?[..])).collect();
        let rows = match (rows, self.side(&WIDTHS)) {
            (Some(rows), _) => rows,
            (None, Some(width)) => items.chunks(width).collect(),
            (None, None) => {
                return Err(Error::input(
                    "its list of cells is not divided into rows",
                    "make it a list of rows, or put `width` beside it",
                ));
            }
        };
        let width = rows.first().map_or(0, |row| row.len());
        Grid::check_size(width as u64, rows.len() as u64)?;
        if let Some(y) = rows.iter().position(|row| row.len() != width) {
            let problem = format!("row {y} has {} items, and row 0 has {width}", rows[y].len());
            return Err(Error::input(problem, "make the rows equally long"));
        }
        Ok(rows)
    }

    /// The grid as block text, or as a drawing.
    fn text(&self) -> Result<String> {
        if let Value::String(text) = self.grid {
            return Ok(text.clone());
        }
        let items = self.grid.as_array().map_or(&[][..], Vec::as_slice);
        let is_row = |item: &Value| {
            item.as_str().is_some_and(|row| row.chars().count() > 1 && word(row).is_none())
        };
        let mut text = String::new();
        if items.iter().all(is_row) {
            text.extend(items.iter().filter_map(Value::as_str).flat_map(|row| [row, "\n"]));
        } else if items
            .first()
            .and_then(|layer| layer.get(0))
            .is_some_and(|row| row.is_array() || is_row(row))
        {
            for layer in items {
                text += &Self { grid: layer, objects: Vec::new() }.text()?;
                text.push('\n');
            }
        } else {
            for row in self.rows()? {
                text += &row.iter().map(symbol).collect::<Result<Vec<_>>>()?.join(",");
                text.push('\n');
            }
        }
        Ok(text)
    }

    /// The grid, if it is a list of the blocks that are wall, with a size beside it.
    fn listed_walls(&self, budget: &mut Budget) -> Result<Option<Maze>> {
        let is_named = self
            .objects
            .iter()
            .flat_map(|it| field(it, &["walls"]))
            .any(|it| std::ptr::eq(it, self.grid));
        let Some(walls) = self.grid.as_array().filter(|_| is_named).and_then(|it| ends::places(it))
        else {
            return Ok(None);
        };
        let (Some(width), Some(height)) = (self.side(&WIDTHS), self.side(&HEIGHTS)) else {
            let problem = "it lists its walls, but does not give its size";
            return Err(Error::input(problem, "put `width` and `height` beside them"));
        };
        let mut aisles = Grid::new(width as u64, height as u64, budget)?.inverse(budget)?;
        let is_swapped = !walls.iter().all(|&wall| aisles.contains(wall));
        for [x, y] in walls {
            let wall = if is_swapped { [y, x] } else { [x, y] };
            if !aisles.contains(wall) {
                let problem = format!("the wall {y},{x} is outside the {width}x{height} maze");
                return Err(Error::input(problem, "count rows and columns from 0"));
            }
            aisles.set(wall, false);
        }
        Ok(Some(Maze::unmarked(aisles)))
    }
}

/// The symbol for a block that is named in a word.
fn word(name: &str) -> Option<&'static str> {
    match plain(name).as_str() {
        "wall" | "blocked" | "obstacle" => Some("#"),
        "path" | "empty" | "open" | "floor" | "passage" | "free" => Some("."),
        "start" | "entrance" | "entry" => Some("S"),
        "goal" | "end" | "exit" | "finish" => Some("G"),
        _ => None,
    }
}

/// A block as a field of block text.
fn symbol(block: &Value) -> Result<String> {
    let is_wall = field(block, &["iswall", "wall", "blocked", "isblocked"]);
    let kind = field(block, &["type", "kind", "value", "state"]);
    match (block, cells::mark(block), is_wall.or(kind)) {
        (Value::Number(_) | Value::Bool(_), ..) => Ok(block.to_string()),
        (Value::String(sign), ..) if sign.trim().is_empty() => Ok(".".into()),
        (Value::String(sign), ..) if !sign.contains([',', '\n', '\r']) => {
            Ok(word(sign).unwrap_or(sign).into())
        }
        (_, Some(end), _) => Ok(["S", "G"][end].into()),
        (_, _, Some(Value::Bool(is_wall))) => Ok(if *is_wall { "#" } else { "." }.into()),
        (_, _, Some(kind)) => symbol(kind),
        _ => Err(Error::input(
            format!("{} is neither a block nor a cell with walls", quote(&block.to_string())),
            "use 1 for wall and 0 for aisle, or give each cell north, east, south and west",
        )),
    }
}

fn parse(text: &str, budget: &mut Budget) -> Result<Value> {
    budget.take(EXPANSION * text.len() as u64, "reading it")?;
    let bare: String = without_comments(text).flat_map(|line| [line, "\n"]).collect();
    serde_json::from_str(&bare.replace('\u{A0}', " ")).map_err(|error| {
        let problem = match error.is_eof() {
            true => "this JSON is cut short".into(),
            false => format!("this is not valid JSON at column {}", error.column()),
        };
        Error::input(problem, "mend it, or get the whole file").at_line(error.line())
    })
}

pub(super) fn read(
    text: &str,
    options: &ReadOptions,
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Parsed> {
    let root = parse(text, budget)?;
    let document = Document::find(&root)?.ok_or_else(|| {
        Error::input("this JSON has no grid of blocks or cells", "put a list of rows under `maze`")
    })?;
    let ends = Ends::of(&document);
    if let Some(parsed) = cells::read(&document, &ends, options, budget)? {
        return Ok(parsed);
    }
    let mut parsed = match document.listed_walls(budget)? {
        Some(maze) => Parsed::flat(maze),
        None => {
            // The lines of this text are not the file's, so an error names the row instead.
            let in_grid = |error: Error| match error.line() {
                Some(line) => {
                    Error::new(error.kind(), error.problem().clone(), error.remedy().clone())
                        .within(format!("row {line} of the grid"))
                }
                None => error,
            };
            let text = document.text()?;
            let mut read = |options: &ReadOptions| {
                read_rows(&text, options, budget, diagnostics).map_err(in_grid)
            };
            let parsed = read(options)?;
            match text.contains('1') && ends.are_all_on_inner_walls(&parsed) {
                true => read(&ReadOptions { ones_open: true, ..options.clone() })?,
                false => parsed,
            }
        }
    };
    ends.mark_blocks(&mut parsed, options)?;
    Ok(parsed)
}
