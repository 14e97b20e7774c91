//! The headers of PBM, PGM and PPM files, in which a comment may stand anywhere:
//!
//! ```text
//! P1 # a bitmap
//! 3# wide
//! 2
//! 1 0 1
//! 1 0 1 # the plain kinds have comments among their pixels too
//! ```
//!
//! The `image` crate drops a comment's line end with it, which joins the numbers on either side. So
//! it is given the file without comments.

use crate::format::label::KEYWORD;

pub(super) struct Pnm<'a> {
    /// From 1 to 6, as in `P4`.
    kind: u8,
    pub width: u64,
    pub height: u64,
    /// The level of white.
    peak: u64,
    /// The rest of Cellwright's comment.
    pub label: Option<String>,
    pub pixels: &'a [u8],
}

fn is_line_end(byte: &u8) -> bool {
    b"\r\n".contains(byte)
}

/// The comment at the start of `bytes`, and what follows it from its line end on.
fn split_comment(bytes: &[u8]) -> (&[u8], &[u8]) {
    bytes.split_at(bytes.iter().position(is_line_end).unwrap_or(bytes.len()))
}

impl<'a> Pnm<'a> {
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let [b'P', kind @ b'1'..=b'6', rest @ ..] = bytes else { return None };
        rest.first().filter(|&&byte| byte.is_ascii_whitespace() || byte == b'#')?;
        let kind = kind - b'0';
        let mut rest = rest;
        let mut label = None;
        let mut numbers = [1; 3];
        for number in &mut numbers[..if kind % 3 == 1 { 2 } else { 3 }] {
            rest = rest.trim_ascii_start();
            while rest.starts_with(b"#") {
                let (comment, after) = split_comment(rest);
                let comment = String::from_utf8_lossy(&comment[1..]);
                label = label.or(comment.trim().strip_prefix(KEYWORD).map(String::from));
                rest = after.trim_ascii_start();
            }
            let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
            *number = std::str::from_utf8(&rest[..digits]).ok()?.parse::<u32>().ok()?.into();
            rest = &rest[digits..];
        }
        let [width, height, peak] = numbers;
        let mut pnm = Self { kind, width, height, peak, label, pixels: rest };
        pnm.skip_to_pixels();
        Some(pnm)
    }

    /// One byte of white space ends the header. Some writers leave a CR LF or a comment there
    /// instead, and only the file's length tells those from pixels.
    fn skip_to_pixels(&mut self) {
        if self.kind <= 3 {
            return;
        }
        let surplus = (self.pixels.len() as u64).saturating_sub(self.least_bytes()) as usize;
        let ends_header = match &self.pixels[..surplus] {
            b"\r\n" => true,
            gap => gap.trim_ascii_start().starts_with(b"#") && gap.last().is_some_and(is_line_end),
        };
        let comment =
            if self.pixels.starts_with(b"#") { split_comment(self.pixels).0 } else { &[] };
        let skipped = if ends_header { surplus } else { comment.len() + 1 };
        self.pixels = self.pixels.get(skipped..).unwrap_or_default();
    }

    /// Whether it has eight pixels to a byte.
    pub fn is_packed(&self) -> bool {
        self.kind == 4
    }

    /// The fewest bytes that could hold its pixels.
    pub fn least_bytes(&self) -> u64 {
        let row = match self.kind {
            4 => self.width.div_ceil(8),
            3 | 6 => 3 * self.width,
            _ => self.width,
        };
        let sample = if self.kind > 4 && self.peak > 255 { 2 } else { 1 };
        self.height.saturating_mul(row * sample)
    }

    pub fn without_comments(&self) -> Vec<u8> {
        let Self { kind, width, height, peak, .. } = self;
        let peak = if kind % 3 == 1 { String::new() } else { format!(" {peak}") };
        let mut file = format!("P{kind} {width} {height}{peak}\n").into_bytes();
        if *kind > 3 {
            file.extend(self.pixels);
            return file;
        }
        for line in self.pixels.split(is_line_end) {
            file.extend(line.iter().take_while(|&&byte| byte != b'#'));
            file.push(b'\n');
        }
        file
    }
}
