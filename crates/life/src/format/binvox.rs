//! The file of binvox, which turns meshes into voxels: a few lines of text, and then runs.
//!
//! A run is a byte for its value and a byte for its length. Along the runs y changes fastest, then
//! z, then x, and `dim` gives the sides from slowest to fastest.

use cellwright_base::host::giving_way;
use cellwright_base::text::quote;
use cellwright_base::{Budget, Diagnostic, Error, Result};

use super::check_length;
use super::settings::count;
use crate::pattern::Piece;
use crate::point::show_size;
use crate::{Pattern, Size};

pub(super) const MAGIC: &[u8] = b"#binvox";

const WHAT: &str = "reading it";

fn damaged(what: impl std::fmt::Display) -> Error {
    Error::input(
        format!("the binvox file is damaged or cut short ({what})"),
        "get the whole file, or save it again",
    )
}

/// Returns the sides along x, y and z, and the bytes after the header.
fn read_header<'a>(
    bytes: &'a [u8],
    pattern: &mut Pattern,
    budget: &mut Budget,
) -> Result<(Size, &'a [u8])> {
    let mut size = None;
    let mut rest = bytes;
    for (number, raw) in (1..).zip(bytes.split_inclusive(|&byte| byte == b'\n')) {
        rest = &rest[raw.len()..];
        let line = String::from_utf8_lossy(raw);
        let line = line.trim();
        check_length(number, line)?;
        let unreadable = || damaged(format!("{} is no line of its header", quote(line)));
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["#binvox", "1" | "2"] | ["translate" | "scale", ..] | [] => {}
            ["#binvox", version] => {
                return Err(Error::input(
                    format!("this is binvox version {}, and this program reads 2", quote(version)),
                    "save it as version 1 or 2",
                ));
            }
            ["dim", x, z, y] => {
                let [Some(x), Some(y), Some(z)] = [x, y, z].map(count) else {
                    return Err(unreadable());
                };
                size = Some([x, y, z]);
            }
            ["data"] => return Ok((size.ok_or_else(|| damaged("it has no `dim` line"))?, rest)),
            _ if line.starts_with('#') && !line.contains(char::is_control) => {
                pattern.keep_comment(line, budget)?;
            }
            _ => return Err(unreadable()),
        }
    }
    Err(damaged("it has no `data` line"))
}

pub(super) fn read(
    bytes: &[u8],
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Pattern> {
    let mut pattern = Pattern::default();
    let (size @ [width, height, depth], data) = read_header(bytes, &mut pattern, budget)?;
    // An odd byte is a newline that some writers end with.
    let (runs, _) = data.as_chunks::<2>();
    let voxels: u64 = runs.iter().map(|&[_, length]| u64::from(length)).sum();
    let area = height.saturating_mul(depth);
    if voxels == 0 || voxels != area.saturating_mul(width) {
        return Err(damaged(format!("it has {voxels} voxels for a box of {}", show_size(size))));
    }
    pattern.shape = Some(size);

    // A word runs along x, which is the slowest axis here, so gather 64 planes at a time.
    let mut slab: Vec<u64> = budget.zeroed(area, WHAT)?;
    let mut x = 0;
    let mut index = 0;
    for &[value, length] in runs.iter().inspect(giving_way()) {
        let mut left = usize::from(length);
        while left > 0 {
            let taken = left.min(slab.len() - index);
            if value != 0 {
                slab[index..index + taken].iter_mut().for_each(|word| *word |= 1 << (x % 64));
            }
            left -= taken;
            index += taken;
            if index < slab.len() {
                continue;
            }
            if x % 64 == 63 || x + 1 == width {
                take_slab(&mut slab, x - x % 64, height, &mut pattern, budget)?;
            }
            index = 0;
            x += 1;
        }
    }
    let loss = Diagnostic::loss("a universe does not keep the scale or the values of its voxels");
    diagnostics.push(loss.quiet());
    Ok(pattern)
}

/// Moves the words of the planes from `x` on into the pattern.
fn take_slab(
    slab: &mut [u64],
    x: u64,
    height: u64,
    pattern: &mut Pattern,
    budget: &mut Budget,
) -> Result<()> {
    for (index, word) in (0..).zip(slab).filter(|(_, word)| **word != 0) {
        let first = [x, index % height, index / height].map(|n| n as i64);
        budget.push(&mut pattern.pieces, Piece::of_bits(first, std::mem::take(word), 1), WHAT)?;
    }
    Ok(())
}
