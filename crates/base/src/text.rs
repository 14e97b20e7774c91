//! Text as people save and type it, and text for messages.

use std::borrow::Cow;

use encoding_rs::UTF_8;

use crate::memory::Budget;
use crate::{Error, Result};

/// The text of a file: UTF-8, or UTF-16 with a byte order mark.
///
/// A byte of any other encoding becomes U+FFFD, so an accent in a title or a comment does no harm.
pub fn decode<'a>(bytes: &'a [u8], budget: &mut Budget) -> Result<Cow<'a, str>> {
    let (text, _, _) = UTF_8.decode(bytes);
    if let Cow::Owned(copy) = &text {
        budget.take(copy.len() as u64, "decoding it")?;
    }
    if let Some(ForeignFormat { name, .. }) = foreign_format(bytes) {
        return Err(Error::input(format!("this is {name}, not text"), "save it as plain text"));
    }
    let text = without_padding(text);
    refuse_control_characters(&text)?;
    Ok(text)
}

/// DOS editors end a file with Ctrl-Z, and some tools pad one with zeros.
fn without_padding(mut text: Cow<'_, str>) -> Cow<'_, str> {
    let length = text.trim_end_matches(['\0', '\x1A']).len();
    match &mut text {
        Cow::Borrowed(text) => *text = &text[..length],
        Cow::Owned(text) => text.truncate(length),
    }
    text
}

fn refuse_control_characters(text: &str) -> Result<()> {
    let is_control = |byte: u8| byte < 9 || (14..32).contains(&byte);
    let Some(at) = text.bytes().position(is_control) else { return Ok(()) };
    let problem = match text.as_bytes()[at] {
        0 => "this is not UTF-8 text: it holds zero bytes, as UTF-32 does, or UTF-16 without a \
              byte order mark"
            .to_string(),
        byte => format!("this is not UTF-8 text: it holds the byte {byte:#04x}"),
    };
    let line = text[..at].matches('\n').count() + 1;
    Err(Error::input(problem, "check that it is the right file, and save it as UTF-8")
        .at_line(line))
}

/// A well-known format that is not plain text.
#[derive(Clone, Copy, Debug)]
pub struct ForeignFormat {
    /// Such as "a PNG picture".
    pub name: &'static str,
    /// Whether it holds pixels.
    pub is_picture: bool,
}

/// Recognises such a format, so that an error can say what the file really is.
pub fn foreign_format(bytes: &[u8]) -> Option<ForeignFormat> {
    let document = |name| ForeignFormat { name, is_picture: false };
    let picture = |name| ForeignFormat { name, is_picture: true };
    let signatures: [(&[u8], ForeignFormat); 8] = [
        (b"PK\x03\x04", document("a zip archive or an office document")),
        (b"\xD0\xCF\x11\xE0", document("an office document")),
        (b"\x1F\x8B", document("a gzip archive")),
        (b"%PDF-", document("a PDF")),
        (b"{\\rtf", document("a rich text document")),
        (b"\x89PNG", picture("a PNG picture")),
        (b"\xFF\xD8\xFF", picture("a JPEG picture")),
        (b"GIF8", picture("a GIF picture")),
    ];
    signatures.iter().find(|(start, _)| bytes.starts_with(start)).map(|&(_, format)| format)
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
#[inline]
pub fn whole_number(text: &str) -> Option<i64> {
    text.parse().ok().or_else(|| formatted_whole_number(text))
}

fn formatted_whole_number(text: &str) -> Option<i64> {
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
    let fraction = fraction.trim_end_matches('0');
    let places = usize::from(exponent.unwrap_or(0));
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
    fn a_byte_order_mark_gives_the_encoding() {
        let text = "# é\n█.█";
        let marked = format!("\u{FEFF}{text}");
        let encodings: [Vec<u8>; 4] = [
            text.bytes().collect(),
            marked.bytes().collect(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        for bytes in encodings {
            assert_eq!(decoded(&bytes).unwrap(), text, "{bytes:?}");
        }
    }

    #[test]
    fn an_accent_saved_by_windows_spoils_only_itself() {
        assert_eq!(decoded(b"# caf\xE9\r\n1 2\x1A").unwrap(), "# caf\u{FFFD}\r\n1 2");
    }

    #[test]
    fn other_wide_encodings_are_refused_with_the_remedy() {
        let unmarked: Vec<u8> = "1 2 3".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let utf32: Vec<u8> =
            "\u{FEFF}1 2 3".chars().flat_map(|c| u32::from(c).to_le_bytes()).collect();
        for bytes in [unmarked, utf32] {
            let message = decoded(&bytes).unwrap_err().to_string();
            assert!(message.contains("UTF-32") && message.contains("save it as UTF-8"));
        }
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
