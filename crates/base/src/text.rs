//! Text as people save it: any common encoding and any line ending.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::memory::Budget;
use crate::{Error, Result};

/// Decodes UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or else Windows-1252.
pub fn decode<'a>(bytes: &'a [u8], budget: &mut Budget) -> Result<Cow<'a, str>> {
    if let Some(format) = foreign_format(bytes) {
        return Err(Error::input(format!("this is {format}, not text"), "save it as plain text"));
    }
    let plain = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    let text = match std::str::from_utf8(plain) {
        Ok(text) if !text.contains('\0') => Cow::Borrowed(text),
        _ => {
            budget.take(3 * bytes.len() as u64, "decoding it")?;
            transcode(plain)
        }
    };
    // DOS editors end a file with Ctrl-Z, and some tools pad one with zeros.
    let length = text.trim_end_matches(['\0', '\x1A']).len();
    let is_binary = |byte: u8| byte < 9 || (14..32).contains(&byte);
    if let Some(at) = text[..length].bytes().position(is_binary) {
        let problem = format!("this is not text: it holds the byte {:#04x}", text.as_bytes()[at]);
        let line = lines(&text[..=at]).count();
        return Err(Error::input(problem, "check that it is the right file").at_line(line));
    }
    Ok(match text {
        Cow::Borrowed(text) => Cow::Borrowed(&text[..length]),
        Cow::Owned(mut text) => {
            text.truncate(length);
            Cow::Owned(text)
        }
    })
}

fn transcode(bytes: &[u8]) -> Cow<'_, str> {
    let utf32 = |unit: fn([u8; 4]) -> u32| -> Cow<'_, str> {
        let units = bytes.as_chunks().0.iter().map(|&four| char::from_u32(unit(four)));
        units.map(|c| c.unwrap_or('\u{FFFD}')).skip_while(|&c| c == '\u{FEFF}').collect()
    };
    let encoding: &'static Encoding = match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [1..=0x7F, 0, 0, 0, ..] => return utf32(u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, ..] | [0, 0, 0, 1..=0x7F, ..] => return utf32(u32::from_be_bytes),
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] | [0x88, 0x25, ..] => UTF_16LE,
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] | [0x25, 0x88, ..] => UTF_16BE,
        _ => return std::str::from_utf8(bytes).map_or(WINDOWS_1252.decode(bytes).0, Cow::Borrowed),
    };
    encoding.decode(bytes).0
}

/// Names a well-known binary format, so that an error can say what the file really is.
pub fn foreign_format(bytes: &[u8]) -> Option<&'static str> {
    let signatures: [(&[u8], &str); 8] = [
        (b"PK\x03\x04", "a zip archive or an office document"),
        (b"\xD0\xCF\x11\xE0", "an office document"),
        (b"\x1F\x8B", "a gzip archive"),
        (b"%PDF-", "a PDF"),
        (b"{\\rtf", "a rich text document"),
        (b"\x89PNG", "a PNG picture"),
        (b"\xFF\xD8\xFF", "a JPEG picture"),
        (b"GIF8", "a GIF picture"),
    ];
    signatures.iter().find(|(start, _)| bytes.starts_with(start)).map(|&(_, name)| name)
}

/// The lines with their numbers from 1. They may end in LF, CRLF, CR, or the CR CR LF that
/// Python's `csv` module leaves on Windows.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let pieces = text.split_terminator('\n').flat_map(|l| l.trim_end_matches('\r').split('\r'));
    // Files that were joined end to end keep their byte-order marks.
    let bare = pieces.map(|line| line.trim_start_matches('\u{FEFF}'));
    // Text that is pasted from a web page may keep its Markdown fences.
    (1..)
        .zip(bare.map(|line| if line.starts_with("```") { "" } else { line }))
        .inspect(crate::host::giving_way())
}

/// A user's text made fit for a message: short, on one line, and free of terminal codes.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut quoted = String::from("`");
    for c in text.chars().take(LONGEST) {
        match c {
            '\t' => quoted.push(' '),
            '\\' | '"' | '\'' => quoted.push(c),
            _ => quoted.extend(c.escape_debug()),
        }
    }
    quoted.push_str(if text.chars().nth(LONGEST).is_some() { "...`" } else { "`" });
    quoted
}

/// A user's text made safe for HTML and SVG.
pub fn escape_markup(text: &str) -> String {
    let replacements =
        [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    replacements
        .into_iter()
        .fold(text.into(), |text: String, (sign, entity)| text.replace(sign, entity))
}

/// The choice that `text` names, in any letter case. `what` is such as "a palette".
pub fn choose<T: Copy>(text: &str, what: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
    found.map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        Error::input(
            format!("{} is not {what}", quote(text)),
            format!("use one of {}", names.join(", ")),
        )
    })
}

/// An integer as people and spreadsheets write one: `3`, `+3`, `−3`, `3.0`, `3,00` or `3e0`.
///
/// `1.000` and `1,000` are refused, because they mean one in some places and a thousand in others.
pub fn whole_number(text: &str) -> Option<i64> {
    if let Ok(number) = text.parse() {
        return Some(number);
    }
    let text = text.replace(['−', '–'], "-").replace(',', ".");
    let (mantissa, exponent) = match text.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, Some(exponent.parse::<u8>().ok()?)),
        None => (text.as_str(), None),
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = whole.trim_start_matches(['+', '-']);
    let may_be_thousands = fraction.len() == 3 && digits.len() <= 3 && digits != "0";
    if digits.is_empty() || (may_be_thousands && exponent.is_none()) {
        return None;
    }
    let (fraction, places) = (fraction.trim_end_matches('0'), usize::from(exponent.unwrap_or(0)));
    (fraction.len() <= places).then(|| format!("{whole}{fraction:0<places$}").parse().ok())?
}

/// A count with its thousands apart.
pub fn grouped(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// Such as "1 cell" or "1,200 cells".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decoded(bytes: &[u8]) -> Result<String> {
        decode(bytes, &mut Budget::new(&crate::Resources::default())).map(Cow::into_owned)
    }

    #[test]
    fn every_encoding_gives_the_same_text() {
        for text in ["# é\n1 2", "█ █\n█.█"] {
            for marked in [text.to_string(), format!("\u{FEFF}{text}")] {
                let encodings: [Vec<u8>; 5] = [
                    marked.bytes().collect(),
                    marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                    marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                    marked.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(),
                    marked.chars().flat_map(|c| u32::from(c).to_be_bytes()).collect(),
                ];
                let count = if marked.starts_with('█') { 3 } else { 5 };
                for bytes in &encodings[..count] {
                    assert_eq!(decoded(bytes).unwrap(), text, "{bytes:?}");
                }
            }
        }
        assert_eq!(decoded(b"# \xE9\r\n\x1A").unwrap(), "# é\r\n");
    }

    #[test]
    fn binary_files_are_named() {
        assert!(decoded(b"PK\x03\x04...").unwrap_err().to_string().contains("zip"));
        assert_eq!(decoded(b"ab\n\x01").unwrap_err().line(), Some(2));
    }

    #[test]
    fn any_line_ending_ends_one_line() {
        let found: Vec<_> = lines("a\r\nb\rc\r\r\n\nd").collect();
        assert_eq!(found, [(1, "a"), (2, "b"), (3, "c"), (4, ""), (5, "d")]);
        assert!(lines("```csv\na\n```").eq([(1, ""), (2, "a"), (3, "")]));
    }

    #[test]
    fn whole_numbers_are_exact_or_refused() {
        let good = [("+3", 3), ("−3", -3), ("3.0", 3), ("3,00", 3), ("0.000", 0), ("1e6", 1000000)];
        for (text, value) in good {
            assert_eq!(whole_number(text), Some(value), "{text}");
        }
        assert_eq!(whole_number("-1.500000000000000000e+01"), Some(-15));
        for bad in ["", "-", "3.5", "1.000", "1,000", "1e-1", "e3", "1e99", "nan", "1.2.3", "--1"] {
            assert_eq!(whole_number(bad), None, "{bad}");
        }
    }

    #[test]
    fn quoting_hides_terminal_codes_and_length() {
        assert_eq!(quote("a\x1b[2J"), "`a\\u{1b}[2J`");
        assert_eq!(quote(&"x".repeat(1000)).len(), 65);
    }
}
