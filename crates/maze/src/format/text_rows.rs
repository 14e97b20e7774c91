//! From lines of text to rows of symbols: titles, separators, indents and blank lines.

use cellwright_base::table::Splitter;
use cellwright_base::text::{lines, quote, whole_number};
use cellwright_base::{Budget, Diagnostic, Error, Result};

use super::encoding::{UNREADABLE, has_words};
use super::text::{Symbol, unknown_symbol};

/// How a line divides into blocks.
enum Division {
    Characters,
    Words,
    Fields(Splitter),
}

/// The rows of a maze, which can be gone through more than once without being stored.
pub(super) struct Rows<'a> {
    text: &'a str,
    first_line: usize,
    division: Division,
    /// The fields at the start of each line that are not blocks.
    skipped: usize,
}

fn is_blank(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || ",;\"[]".contains(c))
}

/// Whether a line gives the maze's size, as in `11 3`, above rows that are wider than that line.
fn is_size(line: &str, next: &str) -> bool {
    let numbers = || line.split([' ', ',', ';', '\t', 'x', '#']).filter(|word| !word.is_empty());
    let blocks = next.chars().filter(|&c| c != ' ' && Symbol::of(c).is_some()).count();
    let is_number = |word: &str| word.parse::<u32>().is_ok_and(|number| number > 1);
    numbers().count() == 2 && numbers().all(is_number) && blocks > 2
}

/// If a line numbers the columns, as pandas does, how many columns of row numbers it leaves room for.
fn numbered_columns(line: &str) -> Option<usize> {
    let mut fields =
        line.split([',', ';', '\t']).map(|field| field.trim_matches([' ', '"'])).peekable();
    let index = usize::from(fields.next_if_eq(&"").is_some());
    let count =
        fields.try_fold(0, |count, field| (field.parse() == Ok(count)).then_some(count + 1))?;
    (count + index >= 4).then_some(index)
}

/// Whether a line is words, rather than a row of a maze with a word where a block should be.
fn is_title(line: &str) -> bool {
    if line.contains(UNREADABLE) {
        // Among words, what cannot be read was most likely an accent.
        return has_words(line) && is_title(&line.replace(UNREADABLE, "é"));
    }
    let is_word = |word: &str| {
        let unknown = word.chars().filter(|&c| Symbol::of(c).is_none()).count();
        let is_capitalised =
            word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase);
        unknown >= 2
            || (is_capitalised && word.chars().filter(|c| !"xwXW".contains(*c)).count() >= 3)
    };
    let letters = line.chars().filter(|c| c.is_alphabetic()).count();
    let blocks =
        line.chars().filter(|&c| c != ' ' && !c.is_alphabetic() && Symbol::of(c).is_some());
    let mut fields = line.split([',', ';', '\t']).map(str::trim);
    let is_row = blocks.count() > letters
        || fields.any(|field| ["0", "1", "#"].contains(&field) || truth(field).is_some());
    line.starts_with("sep=") || (line.split(|c: char| !c.is_alphabetic()).any(is_word) && !is_row)
}

/// A list of lists or of strings, as JSON or a program has it, with a row on each line however it
/// was laid out.
pub(super) fn unnest(text: &str, budget: &mut Budget) -> Result<Option<String>> {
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
    pub fn new(text: &'a str, diagnostics: &mut Vec<Diagnostic>) -> Result<Self> {
        let mut filled = lines(text).filter(|(_, line)| !is_blank(line));
        let Some((top, top_line)) = filled.clone().next() else {
            return Err(Error::input(
                "the file is empty",
                "draw rows of # for wall and . for aisle",
            ));
        };
        let second = filled.clone().nth(1).map_or("", |(_, line)| line);
        let skipped = numbered_columns(top_line).filter(|_| !second.is_empty());
        let is_heading = |number: usize, line: &str| {
            is_title(line) || (number == top && (skipped.is_some() || is_size(line, second)))
        };
        let Some((first_line, first)) = filled.find(|(number, line)| !is_heading(*number, line))
        else {
            return Err(Error::input(
                format!(
                    "{} is not a row of a maze, and neither is any other line",
                    quote(top_line)
                ),
                "draw rows of # for wall and . for aisle",
            )
            .at_line(top));
        };
        if first_line > top && !top_line.starts_with("sep=") {
            let problem =
                format!("{}, above line {first_line}, was taken as a title", quote(top_line));
            diagnostics.push(Diagnostic::guess(problem));
        }
        // In a grid of numbers 0 is the aisle, which leaves spaces free to divide.
        let is_spaced =
            |line: &str| line.trim().contains(char::is_whitespace) && line.contains('0');
        let division = match Splitter::for_line(first) {
            Some(splitter) => Division::Fields(splitter),
            None if is_spaced(first) || filled.any(|(_, line)| is_spaced(line)) => Division::Words,
            None => Division::Characters,
        };
        Ok(Self { text, first_line, division, skipped: skipped.unwrap_or(0) })
    }

    /// Calls `visit` with each line's number and symbols, less the gaps at its end.
    pub fn each(&mut self, mut visit: impl FnMut(usize, &[Symbol]) -> Result<()>) -> Result<()> {
        let mut row = Vec::new();
        for (number, line) in lines(self.text).skip(self.first_line - 1) {
            row.clear();
            if !is_blank(line) {
                self.divide(line, &mut row).map_err(|error| error.at_line(number))?;
            }
            let length =
                row.iter().rposition(|&symbol| symbol != Symbol::Gap).map_or(0, |at| at + 1);
            visit(number, &row[..length]).map_err(|error| error.at_line(number))?;
        }
        Ok(())
    }

    fn divide(&mut self, line: &str, row: &mut Vec<Symbol>) -> Result<()> {
        match &mut self.division {
            Division::Characters => {
                let body = line.trim_start_matches('\t');
                row.resize(8 * (line.len() - body.len()), Symbol::Gap);
                for c in body.trim_end().chars() {
                    let column = row.len() + 1;
                    row.push(Symbol::of(c).ok_or_else(|| unknown_symbol(&c.to_string(), column))?);
                }
                Ok(())
            }
            Division::Words => {
                let words = line.split(|c: char| c.is_whitespace() || c == '[' || c == ']');
                words.filter(|word| !word.is_empty()).try_for_each(|word| push_field(word, row))
            }
            Division::Fields(splitter) => {
                let mut fields = 0;
                splitter.split(line, |field| {
                    fields += 1;
                    if fields > self.skipped { push_field(field, row) } else { Ok(()) }
                })
            }
        }
    }
}

/// As NumPy and spreadsheets save a table of booleans.
fn truth(field: &str) -> Option<i64> {
    (0..)
        .zip(["false", "true"])
        .find(|(_, word)| field.eq_ignore_ascii_case(word))
        .map(|(number, _)| number)
}

fn push_field(field: &str, row: &mut Vec<Symbol>) -> Result<()> {
    let field = field.trim_matches(|c: char| c.is_whitespace() || "[]{}\"'".contains(c));
    let mut characters = field.chars();
    let symbol = match (characters.next(), characters.next()) {
        (None, _) => Some(Symbol::Gap),
        (Some(only), None) => Symbol::of(only),
        _ => truth(field)
            .or(whole_number(field))
            .and_then(|number| char::from_digit(number.try_into().ok()?, 10))
            .and_then(Symbol::of),
    };
    row.push(symbol.ok_or_else(|| unknown_symbol(field, row.len() + 1))?);
    Ok(())
}
