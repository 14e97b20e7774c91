//! A ROS occupancy map: YAML that names a picture and says which of its greys are free.
//!
//! ```text
//! image: floor.pgm
//! negate: 0
//! occupied_thresh: 0.65
//! free_thresh: 0.25
//! ```

use std::path::{Path, PathBuf};

use cellwright_base::input::{is_file, read_file};
use cellwright_base::text::{decode, quote};
use cellwright_base::{Budget, Diagnostic, Error, Resources, Result};
use yaml_rust2::parser::{Event, Parser};

use super::picture::{Picture, Thresholds};
use super::{ReadOptions, opening_lines};
use crate::Maze;

/// A top-level key, its value and its line.
type Setting = (String, String, usize);

pub(super) fn recognise(text: &str) -> bool {
    let is_key = |line: &str| {
        line.split_once(':').is_some_and(|(key, _)| {
            ["image", "free_thresh"].contains(&key.trim_matches(['{', ' ', '"', '\'']))
        })
    };
    // A maze in JSON may name a picture of itself.
    let is_json = text.trim_start().starts_with('{');
    opening_lines(text).any(|(_, line)| is_key(line)) && (!is_json || text.contains("free_thresh"))
}

/// Reading events, rather than a document, leaves aliases and deep nesting harmless.
fn settings(text: &str) -> Result<Vec<Setting>> {
    let plain: String =
        cellwright_base::text::lines(text).flat_map(|(_, line)| [line, "\n"]).collect();
    // YAML takes neither for the space after a colon, but people who type them mean one.
    let plain = plain.replace(['\t', '\u{A0}'], " ");
    let mut parser = Parser::new_from_str(&plain);
    let mut settings = Vec::new();
    let mut depth = 0;
    let mut key = None;
    loop {
        let (event, place) = parser.next_token().map_err(|error| {
            Error::input(
                format!("this is not YAML ({})", error.info()),
                "write each setting as `key: value`",
            )
            .at_line(error.marker().line())
        })?;
        match event {
            Event::StreamEnd => return Ok(settings),
            Event::MappingStart(..) | Event::SequenceStart(..) => {
                depth += 1;
                key = None;
            }
            Event::MappingEnd | Event::SequenceEnd => depth -= 1,
            Event::Scalar(text, ..) if depth == 1 => match key.take() {
                Some(key) => settings.push((key, text, place.line())),
                None => key = Some(text),
            },
            _ => key = None,
        }
    }
}

fn value<T>(
    settings: &[Setting],
    key: &str,
    wanted: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>> {
    let Some((_, text, line)) = settings.iter().rfind(|setting| setting.0 == key) else {
        return Ok(None);
    };
    let refusal = || {
        Error::input(format!("`{key}` cannot be {}", quote(text)), format!("give {wanted}"))
            .at_line(*line)
    };
    parse(text).map(Some).ok_or_else(refusal)
}

/// A map saver records the path on the robot, which seldom survives a copy.
fn find_picture(folder: &Path, image: &str) -> Option<PathBuf> {
    let name = image.rsplit(['/', '\\']).next().unwrap_or_default();
    [folder.join(image), folder.join(name)].into_iter().find(|path| is_file(path))
}

/// The picture that reading this file would open too, if it is a ROS map.
pub fn map_picture(bytes: &[u8], options: &ReadOptions, resources: &Resources) -> Option<PathBuf> {
    // A map is a few lines, and a large file is not worth decoding twice.
    let head = &bytes[..bytes.len().min(1 << 15)];
    let text = decode(head, &mut Budget::new(resources)).ok().filter(|text| recognise(text))?;
    let (_, image, _) = settings(&text).ok()?.into_iter().rfind(|setting| setting.0 == "image")?;
    find_picture(options.folder.as_deref()?, &image)
}

pub(super) fn read(
    text: &str,
    options: &ReadOptions,
    resources: &Resources,
    budget: &mut Budget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Maze> {
    budget.take(8 * text.len() as u64, "reading it")?;
    let settings = settings(text)?;
    let missing = |key: &str, example: &str| {
        Error::input(
            format!("this ROS map has no `{key}`"),
            format!("add a line such as `{key}: {example}`"),
        )
    };
    let image = value(&settings, "image", "a picture's name", |name| {
        (!name.is_empty()).then(|| name.to_string())
    })?;
    let image = image.ok_or_else(|| missing("image", "map.pgm"))?;
    let share = |text: &str| {
        text.replace(',', ".").parse().ok().filter(|share| (0.0..=1.0).contains(share))
    };
    let free: f64 = value(&settings, "free_thresh", "a number from 0 to 1", share)?
        .ok_or_else(|| missing("free_thresh", "0.196"))?;
    let occupied = value(&settings, "occupied_thresh", "a number from 0 to 1", share)?;
    let is_negated = value(&settings, "negate", "0, 1, true or false", |text| {
        match text.to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" => Some(true),
            "false" | "no" | "off" => Some(false),
            number => number
                .parse::<f64>()
                .ok()
                .filter(|number| number.is_finite())
                .map(|number| number != 0.0),
        }
    })?;
    let is_scaled = value(&settings, "mode", "trinary or scale", |mode| {
        match mode.to_ascii_lowercase().as_str() {
            "trinary" => Some(false),
            "scale" => Some(true),
            _ => None,
        }
    })?;
    let thresholds = Thresholds {
        free,
        // In the scale mode, the greys between the thresholds are partly occupied, and not unknown.
        occupied: match is_scaled {
            Some(true) => free,
            _ => occupied.unwrap_or(Thresholds::SAVED.occupied),
        },
        is_negated: is_negated.unwrap_or(false),
    };

    let Some(folder) = &options.folder else {
        return Err(Error::input(
            format!("this ROS map's blocks are in {}", quote(&image)),
            "open the map by its path",
        ));
    };
    let Some(path) = find_picture(folder, &image) else {
        return Err(Error::input(
            format!("its picture {} is not there", quote(&image)),
            "put it beside the map and, in a web page, choose both; or mend `image`",
        ));
    };
    if path != folder.join(&image) {
        let problem = format!(
            "{} is not there, so the picture of that name beside the map was read",
            quote(&image)
        );
        diagnostics.push(Diagnostic::information(problem));
    }
    let mut read_picture = || {
        let bytes = read_file(&path, resources)?;
        budget.take(bytes.len() as u64, "reading it")?;
        thresholds.apply(Picture::expect(&bytes, budget)?, options, budget, diagnostics)
    };
    read_picture().map(Maze::unmarked).map_err(|error| error.in_file(&path))
}
