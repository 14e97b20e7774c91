//! What stands above the rows of block text: titles, numbered columns, or the maze's size.
//!
//! ```text
//! Garden maze
//! 5 3
//! #####
//! S...G
//! #####
//! ```

use cellwright_base::text::{lines, quote};
use cellwright_base::{Error, Result};

use super::rows::{is_blank, truth};
use super::symbol::Symbol;
use crate::Maze;
use crate::format::ReadOptions;
use crate::format::captions::{Line, unread_ends};
use crate::format::encoding::{UNREADABLE, has_words};
use crate::format::marks::has_ends;

/// The most lines of numbers above a maze: its two sides, a start and a goal.
const SIZE_LINES: usize = 4;
/// More titles than this are skipped without a look.
const MOST_TITLES: usize = 100;

#[derive(Default)]
pub(super) struct Heading<'a> {
    /// The number of the line that has the first row.
    pub first_line: usize,
    /// The fields at the start of each row that only number it.
    pub skipped: usize,
    pub titles: Vec<Line<'a>>,
    /// The lines that have only a few numbers.
    pub sizes: Vec<Line<'a>>,
}

/// The numbers of a line such as `21`, `11 3` or `11x3`, which is too short for most rows.
pub(super) fn numbers(line: &str) -> Option<Vec<u64>> {
    let words =
        line.split([' ', ',', ';', '\t', 'x', '×', '"', '(', ')']).filter(|it| !it.is_empty());
    let number = |word: &str| {
        let is_plain =
            word == "0" || word.starts_with(['1', '2', '3', '4', '5', '6', '7', '8', '9']);
        word.parse().ok().filter(|&number| is_plain && number <= 1_000_000)
    };
    let numbers: Vec<u64> = words.take(7).map(number).collect::<Option<_>>()?;
    (1..=6).contains(&numbers.len()).then_some(numbers)
}

/// Whether a line of numbers is unlike a row of the maze.
fn is_size(line: &str, row: &str) -> bool {
    let blocks = |line: &str| line.chars().filter(|c| !" ,;\t\"".contains(*c)).count();
    let words = |line: &str| line.split([' ', ',', ';', '\t']).filter(|it| !it.is_empty()).count();
    let is_shorter =
        if words(row) > 1 { words(line) < words(row) } else { blocks(line) < blocks(row) };
    let is_unlike = !row.contains(['0', '1', '2', '3']) || (words(line) > 1 && words(row) == 1);
    let is_aligned = row.contains('1') && line.trim().len() == row.trim().len();
    numbers(line).is_some() && (is_shorter || is_unlike) && !is_aligned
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
pub(in crate::format) fn is_title(line: &str) -> bool {
    if line.contains(UNREADABLE) {
        // Among words, what cannot be read was most likely an accent.
        return has_words(line) && is_title(&line.replace(UNREADABLE, "é"));
    }
    let is_word = |word: &str| {
        let unknown = word.chars().filter(|&c| Symbol::of(c).is_none()).count();
        let is_capitalised =
            word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase);
        unknown >= 2
            || word.eq_ignore_ascii_case("rows")
            || (is_capitalised && word.chars().filter(|c| !"xwXW".contains(*c)).count() >= 3)
    };
    let letters = line.chars().filter(|c| c.is_alphabetic()).count();
    let is_block = |c: char| !" -_".contains(c) && !c.is_alphabetic() && Symbol::of(c).is_some();
    let mut fields = line.split([',', ';', '\t']).map(str::trim);
    let is_row = line.chars().filter(|&c| is_block(c)).count() > letters
        || fields.any(|field| ["0", "1", "#"].contains(&field) || truth(field).is_some());
    let has_word = line.split(|c: char| !c.is_alphabetic()).any(is_word);
    let is_setting = line.contains([':', '=']);
    let is_size_in_comment = line
        .strip_prefix("# ")
        .and_then(numbers)
        .is_some_and(|numbers| numbers.len() == 2 && numbers.iter().all(|&number| number > 1));
    (has_word && (is_setting || !is_row)) || is_size_in_comment || line.starts_with("sep=")
}

impl<'a> Heading<'a> {
    pub fn of(text: &'a str) -> Result<Self> {
        let mut filled = lines(text).filter(|(_, line)| !is_blank(line));
        let Some((top, top_line)) = filled.clone().next() else {
            let remedy = "draw rows of # for wall and . for aisle";
            return Err(Error::input("the file is empty", remedy));
        };
        let mut heading = Self::default();
        while let Some((number, line)) = filled.next() {
            // Further on than any other line of numbers, unless the maze is tiny.
            let row = || filled.clone().take(SIZE_LINES).last().map(|(_, row)| row);
            let is_rule =
                line.trim().chars().all(|c| "-=".contains(c)) && !heading.titles.is_empty();
            if let Some(skipped) = numbered_columns(line).filter(|_| row().is_some()) {
                heading.skipped = skipped;
            } else if heading.sizes.len() < SIZE_LINES
                && row().is_some_and(|row| is_size(line, row))
            {
                heading.sizes.push((number, line));
            } else if is_title(line) || is_rule {
                if heading.titles.len() < MOST_TITLES && !line.starts_with("sep=") {
                    heading.titles.push((number, line));
                }
            } else {
                // Only 0 and 1 are more likely a short row, which is refused as that.
                let is_row = heading.numbers().iter().all(|&number| number < 2);
                let short_row = heading.sizes.first().filter(|_| is_row).map(|line| line.0);
                heading.first_line = short_row.unwrap_or(number);
                heading.sizes.retain(|_| !is_row);
                return Ok(heading);
            }
        }
        Err(Error::input(
            format!("{} is not a row of a maze, and neither is any other line", quote(top_line)),
            "draw rows of # for wall and . for aisle",
        )
        .at_line(top))
    }

    fn numbers(&self) -> Vec<u64> {
        self.sizes.iter().flat_map(|(_, line)| numbers(line)).flatten().collect()
    }

    /// Holds the maze to the size that is stated, which may be in blocks, in cells or in
    /// `characters`, with or without the outer wall, and in either order.
    pub fn check_size(
        &self,
        maze: &Maze,
        characters: u64,
        layers: u64,
        options: &ReadOptions,
    ) -> Result<()> {
        let (Some(&(number, line)), Some(&last)) = (self.sizes.first(), self.sizes.last()) else {
            return Ok(());
        };
        let stated = self.numbers();
        let size @ [width, height] = [maze.width(), maze.height() / layers];
        let times = |side: u64| stated.iter().filter(|&&number| number == side).count();
        let is_stated = |[across, down]: [u64; 2]| match stated.iter().filter(|&&n| n > 1).count() {
            1 => times(down) == 1 || (times(across) == 1 && down > across),
            _ => times(across) > usize::from(across == down) && times(down) > 0,
        };
        let inside = size.map(|side| side.saturating_sub(2));
        let sizes = [size, [characters, height], size.map(|side| side / 2), inside];
        if !sizes.into_iter().any(is_stated)
            || (layers > 1 && stated.len() == 3 && times(layers) == 0)
        {
            let depth = if layers > 1 { format!("x{layers}") } else { String::new() };
            return Err(Error::input(
                format!(
                    "{} is not the size of the {width}x{height}{depth} blocks below",
                    quote(line)
                ),
                "mend or remove that line, or get the whole file if it was cut short",
            )
            .at_line(number));
        } else if stated.len() >= 4 && !has_ends(maze, options) {
            return Err(unread_ends(last));
        }
        Ok(())
    }
}
