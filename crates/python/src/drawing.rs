//! Writing a universe as cells, a picture, a model or an animation.

use std::io::Cursor;

use cellwright_base::{Diagnostic, values};
use cellwright_life::{Ages, Control, Error, Result, Universe};
use cellwright_render::{Animation, AnimationFormat, Colouring, Framing, Look, Renderer};
use cellwright_tasks::internal::film::{ANIMATION_SIZE, STILL_SIZE, Timing, frame};
use cellwright_tasks::internal::life::{Still, Target};

use crate::calls::Destination;
use crate::flags::Flags;

fn look(defaults: &Look, flags: &Flags) -> Result<Look> {
    let mut look = defaults.clone();
    look.colouring = flags.choice("colour")?.or(look.colouring);
    look.palette = flags.choice("palette")?.unwrap_or(look.palette);
    look.background = flags.choice("background")?.unwrap_or(look.background);
    (look.outline, look.axes) = (flags.is_set("outline"), flags.is_set("axes"));
    (look.orthographic, look.field_of_view) = (flags.is_set("orthographic"), flags.number("fov")?);
    if let Some(cuts) = flags.text("cut") {
        look.cuts =
            cuts.split(',').filter(|&cut| cut != "none").map(str::parse).collect::<Result<_>>()?;
    }
    Ok(look)
}

pub fn write(
    subject: &crate::universe::Universe,
    to: &Destination,
    flags: &Flags,
    control: &Control,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<u8>> {
    let (target, mut look) = (Target::of(to.name())?, look(&subject.look, flags)?);
    let (eye, origin) =
        (flags.value("eye", values::position)?, flags.value("origin", values::point)?);
    let moved;
    let mut universe = &subject.cells;
    if eye.is_some() || origin.is_some() {
        let mut seen = universe.snapshot();
        seen.set_eye(eye.or(seen.eye()))?;
        seen.set_origin(origin.or(seen.origin()))?;
        moved = seen;
        universe = &moved;
    }
    let size = flags.value("image_size", values::pixels)?;
    let renderer =
        |look: &Look| Renderer::new(look, &Framing::new(universe), &universe.resources());
    match target {
        Target::Animation(format) => animate(
            universe.snapshot(),
            look,
            (format, size.unwrap_or(ANIMATION_SIZE)),
            to,
            flags,
            control,
        ),
        Target::Still(_) if flags.is_set("steps") => Err(Error::input(
            "only an animation has steps",
            "end the name in .gif or .apng, or step the universe first",
        )),
        Target::Still(Still::Data(format)) => {
            to.write(control, |out| universe.write(format, out, warnings))
        }
        Target::Still(Still::Model(format)) => {
            // A model is whole unless it is asked to be cut.
            look.cuts.retain(|_| flags.is_set("cut"));
            to.write(control, |out| {
                renderer(&look)?.write_model(universe, None, format, out, warnings)
            })
        }
        Target::Still(Still::Picture) => to.write(control, |out| {
            renderer(&look)?
                .picture(universe, None, size.unwrap_or(STILL_SIZE), 0.0, control)?
                .write_png(out)
        }),
    }
}

fn animate(
    mut universe: Universe,
    mut look: Look,
    (format, size): (AnimationFormat, [u32; 2]),
    to: &Destination,
    flags: &Flags,
    control: &Control,
) -> Result<Vec<u8>> {
    let (steps, orbit) =
        (flags.value("steps", values::count)?.unwrap_or(0), flags.number("orbit")?);
    let every = flags.value("every", values::positive)?.unwrap_or(1);
    let timing =
        Timing::new(steps, every, flags.value("hold", values::positive)?, orbit.is_some())?;
    look.orbit = orbit.unwrap_or(0.0);
    let mut renderer =
        Renderer::new(&look, &frame(&universe, steps, every, control)?, &universe.resources())?;
    let mut ages =
        (look.colouring == Some(Colouring::Age)).then(|| Ages::new(&universe)).transpose()?;
    let mut bytes = Cursor::new(Vec::new());
    let mut animation = Animation::new(format, &mut bytes, flags.number("fps")?.unwrap_or(12.5))?;
    for drawn in 0..timing.frames {
        if drawn > 0 && drawn % timing.hold == 0 {
            match &mut ages {
                Some(ages) => (0..every).try_for_each(|_| {
                    control.check()?;
                    universe.step(1)?;
                    ages.update(&universe)
                })?,
                None => universe.run(every, control)?,
            }
        }
        let progress = drawn as f64 / timing.frames as f64;
        animation.push(&renderer.picture(&universe, ages.as_ref(), size, progress, control)?)?;
    }
    animation.finish()?;
    to.write(control, |out| {
        out.write_all(bytes.get_ref()).map_err(|cause| Error::io("write", &cause))
    })
}
