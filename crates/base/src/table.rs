//! One line of a table, as spreadsheets save it.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::Result;

/// Splits lines at one delimiter, minding quotes.
pub struct Splitter {
    delimiter: char,
    reader: Box<Reader>,
}

impl Splitter {
    /// A splitter for the delimiter that this line uses most, if it has one.
    pub fn for_line(line: &str) -> Option<Self> {
        let unquoted = || line.trim().split('"').step_by(2);
        let uses = |c: &char| unquoted().map(|part| part.matches(*c).count()).sum::<usize>();
        // The last wins a tie, and a comma may be a decimal point.
        let delimiter =
            ['|', ',', '\t', ';'].into_iter().max_by_key(uses).filter(|c| uses(c) > 0)?;
        let reader = ReaderBuilder::new().delimiter(delimiter as u8).build();
        Some(Self { delimiter, reader: Box::new(reader) })
    }

    /// Calls `visit` with each field, without its quotes.
    pub fn split(&mut self, line: &str, mut visit: impl FnMut(&str) -> Result<()>) -> Result<()> {
        if !line.contains('"') {
            return line.split(self.delimiter).try_for_each(visit);
        }
        self.reader.reset();
        let (mut input, mut field, mut filled) = (line.as_bytes(), vec![0; line.len() + 1], 0);
        loop {
            let (result, read, written) = self.reader.read_field(input, &mut field[filled..]);
            (input, filled) = (&input[read..], filled + written);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { .. } => {
                    visit(&String::from_utf8_lossy(&field[..std::mem::take(&mut filled)]))?;
                }
                ReadFieldResult::OutputFull | ReadFieldResult::End => return Ok(()),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Splitter;

    fn fields(line: &str) -> Vec<String> {
        let mut fields = Vec::new();
        let keep = |field: &str| {
            fields.push(field.to_string());
            Ok(())
        };
        Splitter::for_line(line).unwrap().split(line, keep).unwrap();
        fields
    }

    #[test]
    fn quotes_hide_delimiters() {
        assert_eq!(fields(r#""a,b,c";"say ""hi""";3"#), ["a,b,c", r#"say "hi""#, "3"]);
        assert_eq!(fields("1,,3"), ["1", "", "3"]);
        assert!(Splitter::for_line("1 2 3\t").is_none());
    }
}
