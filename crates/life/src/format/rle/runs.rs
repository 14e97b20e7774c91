//! The runs of RLE, such as `2o$b3o/o!`.

use cellwright_base::text::quote;
use cellwright_base::{Budget, Error, Result};

use super::header::too_many_dimensions;
use crate::space::MAX_SIDE;
use crate::{Pattern, Point};

/// `A` to `X` are the states 1 to 24. Each letter from `p` to `y` before one adds a further 24.
const LETTERS: u32 = 24;

pub(super) struct Cursor {
    corner: Point,
    at: Point,
    count: Option<u64>,
    /// Whether `B` and `O` are only the capitals of `b` and `o`, and not the states 2 and 15.
    ignores_case: bool,
    is_flat: bool,
}

enum Symbol {
    Cell(u8),
    /// A move to the start of a later row or plane, along this axis.
    Next(usize),
}

/// Whether some runs look like `b` and `o` typed in capitals. A program that writes states as
/// letters never writes `o`, and all but surely writes some other letter than `B` and `O`.
pub(super) fn is_in_capitals<'a>(mut lines: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_state = |c: char| c.is_ascii_uppercase() && c != 'B' && c != 'O';
    lines.clone().any(|line| line.contains(['o', 'O']))
        && !lines.any(|line| line.contains(is_state))
}

impl Cursor {
    pub fn new(corner: Point, ignores_case: bool, is_flat: bool) -> Self {
        Self { corner, at: corner, count: None, ignores_case, is_flat }
    }

    /// Reads a line of runs, without any closing `!`.
    pub fn read(
        &mut self,
        data: &str,
        line: usize,
        to: &mut Pattern,
        budget: &mut Budget,
    ) -> Result<()> {
        let mut symbols = data.chars().filter(|symbol| !symbol.is_whitespace()).peekable();
        while let Some(symbol) = symbols.next() {
            if let Some(digit) = symbol.to_digit(10) {
                let count = 10 * self.count.unwrap_or(0) + u64::from(digit);
                if count > MAX_SIDE {
                    let problem = format!("the count that starts {count} is too large");
                    return Err(Error::input(problem, format!("keep counts up to {MAX_SIDE}")));
                }
                self.count = Some(count);
                continue;
            }
            let count = self.count.take().unwrap_or(1);
            if count == 0 {
                return Err(Error::input("a count is 0", "remove it"));
            }
            let letter = symbols.next_if(|next| matches!((symbol, next), ('p'..='y', 'A'..='X')));
            let axis = match self.meaning(symbol, letter) {
                Some(Symbol::Cell(0)) => 0,
                Some(Symbol::Cell(state)) => {
                    to.push(self.at, count, state, line, budget)?;
                    0
                }
                Some(Symbol::Next(axis)) => axis,
                None => return Err(unknown(symbol, data)),
            };
            self.at[axis] = self.at[axis].saturating_add_unsigned(count);
            self.at[..axis].copy_from_slice(&self.corner[..axis]);
        }
        Ok(())
    }

    fn meaning(&self, symbol: char, letter: Option<char>) -> Option<Symbol> {
        let place = |letter: char, first: char| u32::from(letter) - u32::from(first) + 1;
        if let Some(letter) = letter {
            let state = LETTERS * place(symbol, 'p') + place(letter, 'A');
            return u8::try_from(state).ok().map(Symbol::Cell);
        }
        Some(match symbol {
            'b' | '.' => Symbol::Cell(0),
            'o' => Symbol::Cell(1),
            'B' if self.ignores_case => Symbol::Cell(0),
            'O' if self.ignores_case => Symbol::Cell(1),
            'A'..='X' => Symbol::Cell(place(symbol, 'A') as u8),
            // Some collections of 2D patterns pick out live cells with other letters.
            'p'..='z' if self.is_flat => Symbol::Cell(1),
            '$' => Symbol::Next(1),
            '/' if !self.is_flat => Symbol::Next(2),
            _ => return None,
        })
    }
}

fn unknown(symbol: char, data: &str) -> Error {
    match symbol {
        '%' => too_many_dimensions(),
        '/' => Error::input(
            "`/` starts another plane, but the header states no z",
            "begin the file with a line like `x=4 y=3 z=2 rule=3D4,5/5`",
        ),
        _ => Error::input(
            format!("{} in {} is not RLE", quote(&symbol.to_string()), quote(data)),
            "use only counts, b, o, $, / and !, or the letters of states",
        ),
    }
}
