//! Drawing frames as a run goes.

use cellwright_base::{Control, Draft, Output, Resources, Result};
use cellwright_life::{Ages, Universe};
use cellwright_render::{Animation, Picture, Renderer};
use cellwright_tasks::internal::film::{Timing, frame};

use super::targets::{Film, Sequence};
use super::view::{View, warn_if_unseen};
use crate::files::{self, Batch};
use crate::terminal;

enum Reel {
    Animation(Box<Animation<Draft>>, Output),
    Sequence(Sequence),
}

pub struct Filming {
    renderer: Renderer,
    reels: Vec<(Reel, [u32; 2])>,
    pub every: u64,
    hold: u64,
    frames: u64,
    drawn: u64,
    shows_cells: bool,
}

impl Filming {
    /// Opens the files, and rehearses the run on a copy to find what must be in view.
    pub fn new(
        films: Vec<Film>,
        view: &View,
        universe: &Universe,
        steps: u64,
        resources: &Resources,
        control: &Control,
    ) -> Result<Self> {
        let every = view.every;
        let Timing { hold, frames } = Timing::new(steps, every, view.hold, view.orbit.is_some())?;
        let open = |film: Film| {
            let size = view.size_of(&film);
            Ok(match film {
                Film::Animation(format, output) => {
                    let animation = Animation::new(format, output.begin()?, view.fps)?;
                    (Reel::Animation(Box::new(animation), output), size)
                }
                Film::Sequence(sequence) => (Reel::Sequence(sequence), size),
            })
        };
        let reels: Vec<_> = films.into_iter().map(open).collect::<Result<_>>()?;

        let rehearse = || frame(universe, steps, every, control);
        let framing = terminal::with_progress(control, steps, "generations framed", rehearse)?;
        let renderer = Renderer::new(&view.moving_look(), &framing, resources)?;
        if frames <= 2 {
            terminal::say("warning: the animation has only one or two frames; --steps gives more");
        }
        Ok(Self { renderer, reels, every, hold, frames, drawn: 0, shows_cells: false })
    }

    /// Draws a generation's frames. After `stop` is cancelled it draws one at most.
    pub fn draw(
        &mut self,
        universe: &Universe,
        ages: Option<&Ages>,
        stop: &Control,
        batch: &mut Batch<'_>,
    ) -> Result<()> {
        for _ in 0..self.hold {
            let mut last: Option<Picture> = None;
            for (reel, size) in &mut self.reels {
                let progress = self.drawn as f64 / self.frames as f64;
                let picture = match last.take().filter(|picture| picture.size() == *size) {
                    Some(picture) => picture,
                    None => {
                        self.renderer.picture(universe, ages, *size, progress, batch.control())?
                    }
                };
                match reel {
                    Reel::Animation(animation, output) => {
                        animation.push(&picture).map_err(|error| error.in_file(output.path()))?;
                    }
                    Reel::Sequence(sequence) => {
                        batch.add(&files::output(&sequence.name(self.drawn))?, |out, _| {
                            picture.write_png(out)
                        })?;
                    }
                }
                self.shows_cells |= picture.shows_cells();
                last = Some(picture);
            }
            self.drawn += 1;
            if stop.is_cancelled() {
                break;
            }
        }
        Ok(())
    }

    /// Returns how many frames were drawn.
    pub fn finish(self, universe: &Universe, batch: &mut Batch<'_>) -> Result<u64> {
        if let Some((_, size)) = self.reels.first() {
            warn_if_unseen(&self.renderer, *size, self.shows_cells, universe);
        }
        for (reel, _) in self.reels {
            match reel {
                Reel::Animation(animation, output) => {
                    batch
                        .adopt(animation.finish().map_err(|error| error.in_file(output.path()))?)?;
                }
                Reel::Sequence(sequence) if sequence.name(self.drawn).exists() => {
                    terminal::say(format!(
                        "warning: {} is from an earlier run, and video tools will take it for the next frame",
                        sequence.name(self.drawn).display()
                    ))
                }
                Reel::Sequence(_) => {}
            }
        }
        Ok(self.drawn)
    }
}
