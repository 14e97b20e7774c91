//! Pictures that carry our label. An editor keeps the label when it changes the pixels, so the
//! label is believed only as far as the pixels bear it out.

use cellwright_base::{Budget, Diagnostic, Error, Result, Setting, message};

use super::decode::{Picture, Rgb};
use super::frame::Frame;
use super::tones::{Blocks, Tones, lightness};
use super::{Edges, Found, middle, sample, spots_of};
use crate::Point;
use crate::format::drawing::{BLOCKED, MARKED, SOLVED};
use crate::format::label::{Label, View};
use crate::format::{ReadOptions, outline};
use crate::grid::Grid;

/// The colours that we draw over an overlay's blocks: the path, and the walls in the way.
const INKS: [Rgb; 2] = [SOLVED[3], BLOCKED[3]];

/// The maze, unless the picture no longer has the label's blocks.
pub(super) fn read(
    picture: &Picture<'_>,
    mut label: Label,
    options: &ReadOptions,
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Option<Found>> {
    let edges = match label.view {
        View::Overlay => std::mem::take(&mut label.edges),
        _ => {
            label.size.map(|side| (0..=side).map(|block| (block * label.scale) as usize).collect())
        }
    };
    let middles: Edges = edges
        .each_ref()
        .map(|edges| edges.array_windows().map(|&[from, to]| middle(from, to)).collect());
    let mut spots = None;
    let aisles = match as_written(picture, &label, budget)? {
        Some(blocks) => {
            spots = Some(blocks.marks);
            blocks.light
        }
        None => {
            let Some(tones) = Tones::survey(picture, !options.no_marks, &mut Vec::new())? else {
                return Ok(None);
            };
            let pixels = tones.apply(picture, 1, budget)?;
            let Some(aisles) = as_seen(picture, &pixels, &label, [&edges, &middles], budget)?
            else {
                return Ok(None);
            };
            if label.view == View::Marked {
                spots = Some(spots_of(&pixels.marks, &aisles, &edges, diagnostics));
            }
            aisles
        }
    };
    let mut ends = [Vec::from_iter(label.start), label.goals];
    if label.view == View::Marked {
        ends = spots.unwrap_or_default();
    } else if !are_ends_in_place(picture, &ends, &aisles, &middles, budget)? {
        let problem = "the picture was edited, and its label's start and goals no longer fit it";
        diagnostics.push(Diagnostic::information(problem));
        ends = Default::default();
    }
    Ok(Some(Found { aisles, ends, edges }))
}

/// The blocks of a picture that has only our colours, and one of them in each block.
fn as_written(picture: &Picture<'_>, label: &Label, budget: &mut Budget) -> Result<Option<Blocks>> {
    let palette = match label.view {
        View::Overlay => return Ok(None),
        View::Plain => SOLVED,
        View::Blocked => BLOCKED,
        View::Marked => MARKED,
    };
    // Grey keeps walls and aisles apart, but it cannot tell the start from a goal.
    let greys = palette.map(lightness).map(|grey| (label.view != View::Marked).then_some(grey));
    let is_ours = |pixel: Rgb| {
        let is_grey = |grey: &u8| pixel.iter().all(|level| level.abs_diff(*grey) <= 3);
        palette.contains(&pixel) || pixel == [0; 3] || greys.iter().flatten().any(is_grey)
    };
    let scale = label.scale as usize;
    let is_uniform = match picture.two_colours()? {
        Some(colours) if scale == 1 => colours.into_iter().all(is_ours),
        _ => {
            // The colours of the blocks in this row, from their first pixels.
            let mut firsts = vec![[0; 3]; label.size[0] as usize];
            picture.all_pixels(|[x, y], pixel| {
                if scale > 1 && (x % scale != 0 || y % scale != 0) {
                    return firsts[x / scale] == pixel;
                }
                firsts[x / scale] = pixel;
                is_ours(pixel)
            })
        }
    };
    if !is_uniform {
        return Ok(None);
    }
    let blocks = Tones::own(label.view).apply(picture, label.scale, budget)?;
    // The negative of black and white has our colours too, but an editor saves it in its own way.
    let may_be_negative = blocks.drawn.is_none() && !picture.is_stored_like_ours();
    let is_negative = may_be_negative && {
        let frame = Frame::of(&blocks.light.inverse(budget)?);
        frame.is_some_and(|frame| frame.is_whole && frame.has_doors())
    };
    Ok((!is_negative).then_some(blocks))
}

/// How the blocks look in a picture whose pixels are `open` or not.
struct Looks {
    /// Most of the block is open.
    aisles: Grid,
    /// Enough of it is of the other tone to make a wall, or a gap in one.
    unclear: Grid,
}

impl Looks {
    /// Someone else's picture may have rough edges, so in an overlay only a quarter is enough.
    fn of(open: &Grid, [columns, rows]: &Edges, view: View, budget: &mut Budget) -> Result<Self> {
        let mut aisles = Grid::new(columns.len() as u64 - 1, rows.len() as u64 - 1, budget)?;
        let mut unclear = aisles.blank(budget)?;
        for (y, &[top, bottom]) in (0..).zip(rows.array_windows()) {
            for (x, &[left, right]) in (0..).zip(columns.array_windows()) {
                let pixels =
                    (top..bottom).flat_map(|y| (left..right).map(move |x| [x as i64, y as i64]));
                let count = pixels.filter(|&at| open.get(at)).count();
                let area = (right - left) * (bottom - top);
                let enough = if view == View::Overlay { area.div_ceil(4) } else { right - left };
                aisles.set([x, y], 2 * count > area);
                unclear.set([x, y], count.min(area - count) >= enough);
            }
        }
        Ok(Self { aisles, unclear })
    }
}

/// The blocks as the picture's tones show them on the label's grid.
fn as_seen(
    picture: &Picture<'_>,
    pixels: &Blocks,
    label: &Label,
    [edges, middles]: [&Edges; 2],
    budget: &mut Budget,
) -> Result<Option<Grid>> {
    let mut dark = pixels.light.inverse(budget)?;
    if let Some(drawn) = &pixels.drawn {
        dark.combine(drawn, |dark, drawn| dark | drawn);
    }
    let mut light = pixels.light.copy(budget)?;
    if let Some(path) = faded_path(picture, label, middles, budget)? {
        light.combine(&path, |light, path| light | path);
        dark.combine(&path, |dark, path| dark | path);
    }
    let mut both = [
        Looks::of(&light, edges, label.view, budget)?,
        Looks::of(&dark, edges, label.view, budget)?,
    ];
    if label.view == View::Overlay {
        let written = sample(picture, middles, |[.., blue]| blue % 2 == 1, budget)?;
        // A negative has every record reversed, and looks it. Only its ends give it away.
        let has_ends = label.start.iter().chain(&label.goals).all(|&end| written.get(end));
        if has_ends && is_borne_out(picture, &written, &both, middles, budget)? {
            return Ok(Some(written));
        }
    }
    // Of the two tones, the one that makes the better outer wall is wall.
    both.sort_by_key(|looks| outline::openings(&looks.aisles).iter().sum::<usize>());
    let [Looks { mut aisles, unclear }, _] = both;
    if label.view == View::Blocked {
        let is_in_the_way = |[r, g, b]: Rgb| r.min(b) > g.saturating_add(100);
        aisles.combine(&sample(picture, middles, is_in_the_way, budget)?, |aisles, walls| {
            aisles & !walls
        });
    }
    if 10 * unclear.count() > (aisles.width * aisles.height) as u64 {
        return Ok(None);
    }
    match unclear.positions().next().map(|position| unclear.point(position)) {
        Some([x, y]) if label.view != View::Overlay => Err(Error::input(
            format!("the picture was edited, and block {x},{y} is now part wall and part aisle"),
            message!(
                "paint whole blocks, or read it by pixels with ",
                Setting::Grid.set_to("none")
            ),
        )),
        _ => Ok(Some(aisles)),
    }
}

/// The pixels that have the colour of the label's ends, if that is not the colour of the border.
/// Our path is darker than mid-grey, so it would pass for wall once it has lost its hue.
fn faded_path(
    picture: &Picture<'_>,
    label: &Label,
    [columns, rows]: &Edges,
    budget: &mut Budget,
) -> Result<Option<Grid>> {
    let mut border = Vec::new();
    let mut start = None;
    let mut goals = Vec::new();
    let mut places = label.goals.clone();
    places.sort_unstable_by_key(|&[_, y]| y);
    let mut places = places.into_iter().peekable();
    picture.rows(|line, row| {
        let Ok(y) = rows.binary_search(&line) else { return Ok(()) };
        let colour = |[x, _]: Point| Some(row.pixel(*columns.get(usize::try_from(x).ok()?)?));
        border.extend([0, columns.len() - 1].map(|x| row.pixel(columns[x])));
        start = start.or(label.start.filter(|at| at[1] == y as i64).and_then(colour));
        while let Some(goal) = places.next_if(|at| at[1] <= y as i64) {
            goals.extend(colour(goal));
        }
        Ok(())
    })?;
    border.sort_unstable_by_key(|&colour| lightness(colour));
    let (Some(path), Some(&wall)) = (start, border.get(border.len() / 2)) else { return Ok(None) };
    let distance = |colour: Rgb| (0..3).map(|n| colour[n].abs_diff(path[n])).max().unwrap_or(0);
    let is_path = |colour: Rgb| distance(colour) < distance(wall) / 3;
    if distance(wall) < 30 || !goals.into_iter().any(is_path) {
        return Ok(None);
    }
    let all = [picture.width, picture.height].map(|side| (0..side as usize).collect());
    sample(picture, &all, is_path, budget).map(Some)
}

/// Whether the blocks that an overlay records are those that it shows, in either tone of wall.
fn is_borne_out(
    picture: &Picture<'_>,
    written: &Grid,
    both: &[Looks; 2],
    middles: &Edges,
    budget: &mut Budget,
) -> Result<bool> {
    let is_ink = |pixel: Rgb| pixel == [INKS[0][0], INKS[0][1], INKS[0][2] | 1] || pixel == INKS[1];
    let inked = sample(picture, middles, is_ink, budget)?;
    let is_coloured = |[r, g, b]: Rgb| r.max(g).max(b) - r.min(g).min(b) > 60;
    let coloured = sample(picture, middles, is_coloured, budget)?;
    let width = written.width as i64;
    let height = written.height as i64;
    Ok(both.iter().any(|looks| {
        let blocks = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
        let differ = blocks.filter(|&at| looks.aisles.get(at) != written.get(at));
        let mut excused = 0;
        for at @ [x, y] in differ.filter(|&at| !inked.get(at) && !looks.unclear.get(at)) {
            // A post may be wall without being drawn, and a tinted spot may be as dark as a wall.
            let is_explained = if written.get(at) { coloured.get(at) } else { (x | y) & 1 == 0 };
            if !is_explained {
                return false;
            }
            excused += i64::from(written.get(at));
        }
        10 * excused <= width * height
    }))
}

/// Whether the label's ends are still aisles, with the start on the path if one is drawn. They are
/// not after a picture has been mirrored or turned.
fn are_ends_in_place(
    picture: &Picture<'_>,
    ends: &[Vec<Point>; 2],
    aisles: &Grid,
    middles: &Edges,
    budget: &mut Budget,
) -> Result<bool> {
    if !ends.iter().flatten().all(|&end| aisles.get(end)) {
        return Ok(false);
    } else if ends[0].is_empty() || picture.two_colours()?.is_some() {
        return Ok(true);
    }
    let path = sample(picture, middles, |[r, g, b]| [r, g, b & !1] == INKS[0], budget)?;
    Ok(path.count() == 0 || path.get(ends[0][0]))
}
