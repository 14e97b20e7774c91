//! From lines of text to rows of symbols: lists, separators, indents and wide blocks.

use cellwright_base::table::Splitter;
use cellwright_base::text::{lines, quote, whole_number};
use cellwright_base::{Budget, Error, Result};

use super::heading::{Heading, numbers};
use super::symbol::Symbol;
use crate::format::captions::Line;
use crate::format::marks::Mark;

/// How a line divides into symbols.
#[derive(Clone, Copy)]
enum Division<'a> {
    Characters,
    Words,
    /// At the separator that this line uses.
    Fields(&'a str),
}

/// The rows of a maze, which can be gone through more than once without being stored.
#[derive(Clone)]
pub(super) struct Rows<'a> {
    text: &'a str,
    /// The numbers of the lines that have the first row and the last.
    first_line: usize,
    last_line: usize,
    division: Division<'a>,
    /// The fields at the start of each line that are not blocks.
    skipped: usize,
    /// The columns before the first block, and the characters to each block.
    indent: usize,
    pitch: usize,
    unknown: Unknown,
}

/// The signs that are not symbols. A start and a goal may each be one.
#[derive(Clone, Default)]
struct Unknown {
    /// Each sign, with its line and column.
    signs: Vec<(String, usize, usize)>,
}

impl Unknown {
    fn add(&mut self, sign: &str, line: usize, column: usize) -> Result<Symbol> {
        let is_repeated = self.signs.iter().any(|it| it.0 == sign);
        let could_be_mark = sign.chars().count() == 1 && sign.chars().all(Mark::could_be);
        // Two strange digits are more likely costs or kinds of ground.
        let is_second_digit = !self.signs.is_empty() && sign.contains(char::is_numeric);
        self.signs.push((sign.into(), line, column));
        if !could_be_mark {
            self.signs.rotate_right(1);
        }
        if !could_be_mark || is_repeated || is_second_digit || self.signs.len() > 2 {
            return Err(self.refusal());
        }
        Ok(Symbol::Unknown)
    }

    fn refusal(&self) -> Error {
        let (sign, line, column) = self.signs.first().cloned().unwrap_or_default();
        let (name, remedy) = match sign.as_str() {
            "\t" => ("a tab".into(), "replace the tabs with spaces"),
            _ => (
                quote(&sign),
                "use # or 1 for wall, . or 0 for aisle, S for the start and G for a goal",
            ),
        };
        Error::input(format!("{name} in column {column} is not part of a maze"), remedy)
            .at_line(line)
    }
}

pub(super) fn is_blank(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || ",;\"[]".contains(c))
}

/// Whether a line is like `Level 2:`, which parts layers as a blank line does.
fn is_layer_heading(line: &str) -> bool {
    let name = || line.trim_matches(|c: char| c.is_ascii_digit() || " \t#:=-".contains(c));
    line.len() < 40
        && line.contains(char::is_numeric)
        && ["level", "layer", "floor", "z"].iter().any(|word| word.eq_ignore_ascii_case(name()))
}

/// The text with `#` for its walls, if it draws them as `[]` or `|`, which elsewhere divide a row.
pub(super) fn with_plain_walls(text: &str, budget: &mut Budget) -> Result<Option<String>> {
    let head = &text[..text.floor_char_boundary(500)];
    let (wall, plain) = if head.contains("[][][]") {
        ("[]", "##")
    } else if head.contains("|||") && !text.contains(['#', '0', '1', '_', '-']) {
        ("|", "#")
    } else {
        return Ok(None);
    };
    budget.take(text.len() as u64, "reading it")?;
    Ok(Some(text.replace(wall, plain)))
}

/// A list of lists or of strings, as JSON or a program has it, with a row on each line however it
/// was laid out.
pub(in crate::format) fn unnest(text: &str, budget: &mut Budget) -> Result<Option<String>> {
    let head = &text[..text.floor_char_boundary(200)];
    let is_list = |&(at, _): &(usize, &str)| {
        let before = head[..at].trim_end();
        (before.is_empty() || before.ends_with(['=', '(']))
            && text[at + 1..].trim_start().starts_with(['[', '{', '"', '\''])
    };
    let Some((first, _)) = head.match_indices(['[', '{']).find(is_list) else { return Ok(None) };
    budget.take(2 * text.len() as u64, "reading it")?;
    let list = &text[first + 1..];
    let list = list[..list.rfind([']', '}']).unwrap_or(list.len())].trim_start();
    let mut rows = String::with_capacity(text.len() + 1);
    if let Some(mark) = list.chars().next().filter(|c| ['"', '\''].contains(c)) {
        let strings = list.split(mark).skip(1).step_by(2);
        // Strings of one character are blocks, in a list for each row.
        return Ok(strings
            .clone()
            .all(|row| row.chars().count() > 1)
            .then(|| strings.flat_map(|row| [row, "\n"]).collect()));
    }
    for row in list.split([']', '}']) {
        let row = row.trim_start_matches(|c: char| c.is_whitespace() || ",[{".contains(c));
        rows.extend(row.chars().map(|c| if c.is_whitespace() { ' ' } else { c }).chain(['\n']));
    }
    Ok(Some(rows))
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, heading: &Heading<'_>) -> Self {
        let below = lines(text).skip(heading.first_line - 1).filter(|(_, line)| !is_blank(line));
        let (first_line, first) = below.clone().next().unwrap_or_default();
        // The input of a programming contest ends with a size of zeros.
        let size = heading.sizes.first().and_then(|(_, line)| numbers(line));
        let is_end = |line: &str| {
            !first.contains(['0', '1'])
                && size.as_ref().is_some_and(|size| numbers(line) == Some(vec![0; size.len()]))
        };
        let rows = below.take_while(|(_, line)| !is_end(line));
        // In a grid of numbers 0 is the aisle, which leaves spaces free to divide.
        let is_spaced = |(_, line): Line<'_>| {
            line.contains('0')
                && line.trim().contains(char::is_whitespace)
                && !is_layer_heading(line)
        };
        let mut last_line = first_line;
        let mut has_words = false;
        for row in rows {
            last_line = row.0;
            has_words = has_words || is_spaced(row);
        }
        let division = match Splitter::for_line(first) {
            Some(_) => Division::Fields(first),
            None if has_words => Division::Words,
            None => Division::Characters,
        };
        let skipped = heading.skipped;
        let unknown = Unknown::default();
        Self { text, first_line, last_line, division, skipped, indent: 0, pitch: 1, unknown }
    }

    pub fn with_pitch(&self, indent: usize, pitch: usize) -> Self {
        Self { indent, pitch, ..self.clone() }
    }

    pub fn last_line(&self) -> usize {
        self.last_line
    }

    /// The refusal of the first unknown sign.
    pub fn unknown_symbol(&self) -> Error {
        self.unknown.refusal()
    }

    /// Calls `visit` with each line's symbols, less the gaps at its end.
    pub fn each(&mut self, mut visit: impl FnMut(&[Symbol]) -> Result<()>) -> Result<()> {
        self.unknown = Unknown::default();
        let mut splitter = match self.division {
            Division::Fields(first) => Splitter::for_line(first),
            _ => None,
        };
        let mut row = Vec::new();
        for (number, line) in lines(self.text).take(self.last_line).skip(self.first_line - 1) {
            row.clear();
            if !is_blank(line) && !is_layer_heading(line) {
                let divided = self.divide((number, line), splitter.as_mut(), &mut row);
                divided.map_err(|error| error.at_line(number))?;
            }
            if self.pitch > 1 {
                row = row
                    .get(self.indent..)
                    .unwrap_or_default()
                    .chunks(self.pitch)
                    .map(join)
                    .collect();
            }
            let length =
                row.iter().rposition(|&symbol| symbol != Symbol::Gap).map_or(0, |at| at + 1);
            visit(&row[..length]).map_err(|error| error.at_line(number))?;
        }
        Ok(())
    }

    fn divide(
        &mut self,
        (number, line): Line<'_>,
        splitter: Option<&mut Splitter>,
        row: &mut Vec<Symbol>,
    ) -> Result<()> {
        if let Some(splitter) = splitter {
            let mut fields = 0;
            return splitter.split(line, |field| {
                fields += 1;
                if fields > self.skipped { self.push_field(field, number, row) } else { Ok(()) }
            });
        } else if matches!(self.division, Division::Words) {
            let words = line.split(|c: char| c.is_whitespace() || c == '[' || c == ']');
            let mut words = words.filter(|word| !word.is_empty());
            return words.try_for_each(|word| self.push_field(word, number, row));
        }
        let body = line.trim_start_matches('\t');
        row.resize(8 * (line.len() - body.len()), Symbol::Gap);
        for c in body.trim_end().chars() {
            match Symbol::of(c) {
                Some(symbol) => row.push(symbol),
                // This only asks for the character before it to be drawn as an emoji.
                None if c == '\u{FE0F}' => {}
                None => row.push(self.unknown.add(&c.to_string(), number, row.len() + 1)?),
            }
        }
        Ok(())
    }

    fn push_field(&mut self, field: &str, line: usize, row: &mut Vec<Symbol>) -> Result<()> {
        let field = field.trim_matches(|c: char| c.is_whitespace() || "[]{}\"'".contains(c));
        let mut characters = field.chars();
        let symbol = match (characters.next(), characters.next()) {
            (None, _) => Some(Symbol::Gap),
            (Some(only), None) => Symbol::of(only),
            // NumPy prints a float as `1.`, which this reads too.
            _ => match truth(field).or(whole_number(field)) {
                Some(255) => Some(Symbol::White),
                Some(digit @ 0..10) => Symbol::of(char::from(b'0' + digit as u8)),
                _ => None,
            },
        };
        row.push(symbol.map_or_else(|| self.unknown.add(field, line, row.len() + 1), Ok)?);
        Ok(())
    }
}

/// The symbol of a block that is several characters wide, such as `##`, `S ` or `.G`.
fn join(block: &[Symbol]) -> Symbol {
    let marked = block.iter().find(|symbol| ![Symbol::Gap, Symbol::Dot].contains(symbol));
    let drawn = block.iter().find(|&&symbol| symbol != Symbol::Gap);
    marked.or(drawn).copied().unwrap_or(Symbol::Gap)
}

/// As NumPy and spreadsheets save a table of booleans.
pub(super) fn truth(field: &str) -> Option<i64> {
    (0..)
        .zip(["false", "true"])
        .find(|(_, word)| field.eq_ignore_ascii_case(word))
        .map(|(number, _)| number)
}
