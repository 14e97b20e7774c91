//! A small picture of an object, as a `data:` address.

use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use cellwright_base::{Control, Resources, Result};
use cellwright_life::{Object, Setup, Universe};

use crate::{Animation, AnimationFormat, Colouring, Framing, Look, Renderer};

pub const SIDE: u32 = 128;
/// A longer period is shown in part.
const MOST_FRAMES: u64 = 24;

pub fn draw(
    object: &Object,
    is_moving: bool,
    resources: &Resources,
    control: &Control,
) -> Result<String> {
    control.check()?;
    let start = || {
        Universe::from_pattern(&object.pattern()?, &Setup::default(), resources, &mut Vec::new())
    };
    let mut universe = start()?;
    let frames = if is_moving { object.period().min(MOST_FRAMES) } else { 1 };
    let mut framing = Framing::new(&universe);
    for _ in 1..frames {
        universe.step(1)?;
        framing.include(&universe);
    }
    let colouring = (object.rule().states() == 2).then_some(Colouring::Position);
    let mut renderer = Renderer::new(&Look { colouring, ..Look::default() }, &framing, resources)?;
    let mut picture =
        |universe: &Universe| renderer.picture(universe, None, [SIDE; 2], 0.0, control);
    let mut bytes = Vec::new();
    universe = start()?;
    if frames == 1 {
        picture(&universe)?.write_png(&mut bytes)?;
    } else {
        let mut film = Animation::new(AnimationFormat::Gif, Cursor::new(&mut bytes), 3.0)?;
        for _ in 0..frames {
            film.push(&picture(&universe)?)?;
            universe.step(1)?;
        }
        film.finish()?;
    }
    Ok(format!(
        "data:image/{};base64,{}",
        if frames == 1 { "png" } else { "gif" },
        STANDARD.encode(bytes)
    ))
}
