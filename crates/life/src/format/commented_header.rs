//! A table's header that stands in a comment.

use cellwright_base::table::Splitter;
use cellwright_base::text::quote;
use cellwright_base::{Error, Result};

use super::cell_list::{fields, may_be_header};
use super::columns::{AXES, Columns};
use super::life3::{TITLE_LINES, is_row};
use super::records::{comments, records};
use super::settings;

/// A header in a comment above the cells, as `numpy.savetxt` writes it, after its line's number.
pub(super) fn find(text: &str) -> Result<Option<(usize, Columns)>> {
    let mut has_settings = false;
    let mut first_row = None;
    for (number, line) in records(text).take(TITLE_LINES) {
        match settings::parse(&line, true) {
            // Our own files have no such header, whatever their comments say.
            Some(setting) if setting.is("version") => return Ok(None),
            Some(_) => has_settings = true,
            None if !is_row(&line) => {}
            None => {
                first_row = Some((number, fields(&mut Splitter::for_line(&line), &line).len()));
                break;
            }
        }
    }
    let Some((row_line, width)) = first_row else { return Ok(None) };
    let above = || {
        let above = comments(text).take_while(|comment| comment.line < row_line);
        above.filter(|it| it.is_alone && may_be_header(it.text))
    };
    let headers = above().filter_map(|comment| {
        // A label may come first, as in `# columns: z y x`.
        let names = comment.text.rsplit(':').next()?.trim_start_matches('#').trim();
        let columns = Columns::of(names);
        // Prose may mention x, y and z too, but seldom has a word for each column.
        let is_header = match (columns.axis_count(), columns.are_all_known()) {
            (3, true) => true,
            (3, false) => columns.width() == width && !has_settings,
            (2, true) => columns.width() == width,
            _ => false,
        };
        is_header.then_some((comment.line, columns))
    });
    if let Some(header) = headers.last() {
        return Ok(Some(header));
    }
    let mut header = None;
    for comment in above().filter(|_| !has_settings) {
        let columns = worded_header(comment.text, width).map_err(|it| it.at_line(comment.line))?;
        header = columns.map(|columns| (comment.line, columns)).or(header);
    }
    Ok(header)
}

/// The axis that a word names, as `z`, `iz` and `zpos` all do.
fn axis_of(word: &str) -> Option<&'static str> {
    let word = word.to_ascii_lowercase();
    let affixes = ["", "i", "pos", "idx", "index", "coord"];
    let names = |axis: &&str| {
        let rest = word.strip_prefix(axis).or(word.strip_suffix(axis));
        rest.is_some_and(|rest| affixes.contains(&rest))
    };
    AXES.into_iter().find(names)
}

/// A comment that names the axes out of order among other words. If it begins with them, as
/// `# z,y,x (from argwhere)` does, it is a header. Otherwise it may be one, which is an error.
fn worded_header(comment: &str, width: usize) -> Result<Option<Columns>> {
    // Units and remarks stand in brackets, but so may the axes themselves.
    let outside: Vec<&str> = comment.split(['(', ')', '[', ']']).step_by(2).collect();
    for text in [outside.join(" "), comment.to_string()] {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let named: Vec<Option<&str>> = words.map(axis_of).collect();
        let axes: Vec<&str> = named.iter().copied().flatten().collect();
        if axes.len() != 3 || axes == AXES || !AXES.iter().all(|axis| axes.contains(axis)) {
            continue;
        }
        let order = axes.join(",");
        if width == 3 && named[..3].iter().all(Option::is_some) {
            return Ok(Some(Columns::of(&order)));
        }
        return Err(Error::input(
            format!("{} may mean that the columns are in the order {order}", quote(comment)),
            format!("put a header such as `{order}` or `x,y,z` above the cells"),
        ));
    }
    Ok(None)
}
