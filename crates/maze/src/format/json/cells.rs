//! Cells with thin walls in JSON. These are all the same cell:
//!
//! ```json
//! {"north": true, "east": false, "south": true, "west": true}
//! {"row": 0, "col": 0, "walls": {"top": 1, "right": 0, "bottom": 1, "left": 1}}
//! {"walls": [true, false, true, true]}
//! {"open": ["E"]}
//! ```
//!
//! Whether `true` is a wall or a way through is left to the table, whose border is closed.

use cellwright_base::text::quote;
use cellwright_base::{Budget, Error, Result};
use serde_json::Value;

use super::ends::{Ends, NAMES, place};
use super::{Document, field, fields, plain, whole};
use crate::format::ReadOptions;
use crate::format::dialect::Parsed;
use crate::format::marks::mark_start;
use crate::format::wall_table::{EAST, NORTH, SOUTH, Table, Turn, WEST, usual_ends};

const SIDE_NAMES: [(u8, &[&str]); 4] = [
    (NORTH, &["north", "n", "top", "t", "up", "u"]),
    (EAST, &["east", "e", "right", "r"]),
    (SOUTH, &["south", "s", "bottom", "b", "down", "d"]),
    (WEST, &["west", "w", "left", "l"]),
];
/// The keys under which a cell may keep its sides.
const HOLDERS: [&str; 8] =
    ["walls", "wall", "sides", "open", "openings", "passages", "connections", "doors"];

/// The sides of one cell, as bits.
#[derive(Clone, Copy, Default)]
struct Sides {
    set: u8,
    /// Those that it speaks of at all.
    stated: u8,
    /// Whether the bits are known to be `NORTH` and the rest.
    are_named: bool,
}

fn side(name: &str) -> Option<u8> {
    let name = plain(name).replace("wall", "");
    let name = name.strip_prefix("has").unwrap_or(&name);
    SIDE_NAMES.iter().find(|it| it.1.contains(&name)).map(|it| it.0)
}

fn truth(value: &Value) -> Option<bool> {
    value.as_bool().or(whole(value).filter(|number| (0..2).contains(number)).map(|it| it == 1))
}

fn sides(cell: &Value) -> Option<Sides> {
    let mut found = Sides { set: 0, stated: 15, are_named: true };
    match cell {
        Value::Array(items) if items.iter().all(Value::is_string) => {
            for name in items {
                found.set |= side(name.as_str()?)?;
            }
        }
        Value::Array(items) if items.len() == 4 => {
            found.are_named = false;
            for (bit, item) in items.iter().enumerate() {
                found.set |= u8::from(truth(item)?) << bit;
            }
        }
        Value::Object(object) => {
            let number = || {
                let bits = whole(field(cell, &["walls"])?).filter(|bits| (0..16).contains(bits))?;
                Some(Sides { set: bits as u8, stated: 15, are_named: false })
            };
            if let Some(held) = fields(cell, &HOLDERS).find_map(sides).or_else(number) {
                return Some(held);
            }
            found.stated = 0;
            // Beside `c`, the key `r` is a row.
            let has_row = object.contains_key("c");
            for (key, value) in object.iter().filter(|(key, _)| !(has_row && *key == "r")) {
                if let (Some(bit), Some(is_set)) = (side(key), truth(value)) {
                    found.stated |= bit;
                    found.set |= if is_set { bit } else { 0 };
                }
            }
        }
        _ => return None,
    }
    (found.stated.count_ones() >= 2).then_some(found)
}

/// 0 if a cell or a block says that it is the start, and 1 if it is a goal.
pub(super) fn mark(cell: &Value) -> Option<usize> {
    let flags = cell.as_object()?.iter().filter(|(_, value)| value.as_bool() == Some(true));
    flags.map(|(key, _)| plain(key)).find_map(|key| {
        NAMES.iter().position(|names| names.contains(&key.strip_prefix("is").unwrap_or(&key)))
    })
}

/// The cells of a single list, in rows of some width, if each says where it is.
fn arrange(cells: &[Value]) -> Result<Option<(Vec<&Value>, usize)>> {
    let located = |cell: &Value| place(cell).or_else(|| place(field(cell, &["pos", "position"])?));
    let placed: Option<Vec<_>> = cells.iter().map(|cell| Some((located(cell)?.0, cell))).collect();
    let Some(mut placed) = placed.filter(|placed| !placed.is_empty()) else { return Ok(None) };
    placed.sort_by_key(|&([x, y], _)| [y, x]);
    let [left, top] = placed[0].0;
    let width = placed.iter().take_while(|(at, _)| at[1] == top).count();
    let expected = |index: usize| [left + (index % width) as i64, top + (index / width) as i64];
    let is_missing =
        |&index: &usize| placed.get(index).is_none_or(|cell| cell.0 != expected(index));
    if let Some([x, y]) = (0..placed.len().next_multiple_of(width)).find(is_missing).map(expected) {
        let problem = format!("the cell {x},{y} is missing, or another is listed twice");
        return Err(Error::input(problem, "list every cell once"));
    }
    Ok(Some((placed.into_iter().map(|(_, cell)| cell).collect(), width)))
}

/// Gives cells that state only two sides the others, from their neighbours. Wrapping round to the
/// far border closes the near one.
fn complete(table: &mut Table, stated: u8) {
    let width = table.width;
    let count = table.cells.len();
    for index in 0..count {
        let row = index - index % width;
        let neighbours = [
            (NORTH, SOUTH, (index + count - width) % count),
            (EAST, WEST, row + (index + 1) % width),
            (SOUTH, NORTH, (index + width) % count),
            (WEST, EAST, row + (index + width - 1) % width),
        ];
        for (own, facing, neighbour) in neighbours {
            if stated & own == 0 && table.cells[neighbour] & facing != 0 {
                table.cells[index] |= own;
            }
        }
    }
}

/// The maze, unless the grid is not of cells.
pub(super) fn read(
    document: &Document<'_>,
    ends: &Ends<'_>,
    options: &ReadOptions,
    budget: &mut Budget,
) -> Result<Option<Parsed>> {
    let Some(items) = document.grid.as_array() else { return Ok(None) };
    let Some(first) = items.first() else { return Ok(None) };
    let first = first.get(0).unwrap_or(first);
    let Some(Sides { are_named, .. }) = sides(first) else { return Ok(None) };
    let (cells, width) = match arrange(items)? {
        Some(arranged) => arranged,
        None => {
            let rows = document.rows()?;
            (rows.iter().copied().flatten().collect(), rows[0].len())
        }
    };
    let mut table = Table { width, cells: Vec::new() };
    let mut stated = 0;
    for cell in &cells {
        let sides = sides(cell).ok_or_else(|| {
            let problem = format!("{} is not a cell with walls", quote(&cell.to_string()));
            Error::input(problem, "give it north, east, south and west, as the others have")
        })?;
        stated |= sides.stated;
        table.cells.push(sides.set);
    }
    complete(&mut table, stated);
    let code = match table.code() {
        // Bare lists of four numbers may instead be the rows of a 3D maze.
        Err(_) if first.is_array() && !are_named => return Ok(None),
        code => code?,
    };
    let turn = if are_named { code.turn() } else { Turn::default() };
    let mut maze = table.maze(code, turn, budget)?;
    for (index, cell) in cells.iter().enumerate() {
        let block = table.block(turn, [(index % width) as i64, (index / width) as i64]);
        match mark(cell) {
            Some(0) => mark_start(&mut maze, block, options)?,
            Some(_) => maze.goals.push(block),
            None => {}
        }
    }
    // Cells may be counted from 1, and then so are the ends.
    let origin = place(cells[0]).map_or([0, 0], |(at, _)| at);
    let block = |[x, y]: [i64; 2]| table.block(turn, [x - origin[0], y - origin[1]]);
    ends.mark(&mut maze, turn.has_columns, options, block)?;
    let custom = usual_ends(&maze);
    Ok(Some(Parsed::with_custom(maze, custom)))
}
