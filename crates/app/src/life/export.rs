//! Pictures, animations and models of what is on show. They are made beside the tab, which stays free.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cellwright_base::{extension, values};
use cellwright_life::{Ages, Control, Result, Universe};
use cellwright_render::{Animation, AnimationFormat, ModelFormat, Renderer, Shot, Viewfinder};
use egui::{Slider, Ui};

use super::storing::save_cells;
use crate::context::AppContext;
use crate::files::{self, Purpose, file_name};
use crate::host;
use crate::widgets::{Field, grouped, row};
use crate::work::{Activity, Task};

const MOST_FRAMES: u64 = 100_000;

#[derive(Clone, Copy)]
pub struct Settings {
    picture_size: [u32; 2],
    film_size: [u32; 2],
    frames: u64,
    /// Generations from one frame to the next.
    every: u64,
    frames_a_second: f64,
    orbit: f64,
    fits_the_run: bool,
    is_model_cut: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            picture_size: [1280, 960],
            film_size: [640, 480],
            frames: 48,
            every: 1,
            frames_a_second: 12.5,
            orbit: 0.0,
            fits_the_run: true,
            is_model_cut: false,
        }
    }
}

fn size_field(ui: &mut Ui, size: &mut [u32; 2]) {
    let field =
        Field::new("Pixels", "The width and the height", format!("{}x{}", size[0], size[1]));
    *size = field.live().show(ui, values::pixels).unwrap_or(*size);
}

impl Settings {
    pub fn show(&mut self, ui: &mut Ui, purpose: Purpose) {
        match purpose {
            Purpose::Picture => size_field(ui, &mut self.picture_size),
            Purpose::Animation => self.show_film(ui),
            Purpose::Model => {
                drop(ui.checkbox(&mut self.is_model_cut, "Leave out what is cut away"))
            }
            _ => {}
        }
    }

    fn show_film(&mut self, ui: &mut Ui) {
        size_field(ui, &mut self.film_size);
        let frames = |text: &str| {
            let count = values::positive(text).ok().filter(|&count| count <= MOST_FRAMES);
            count.ok_or(format!("give a whole number from 1 to {MOST_FRAMES}"))
        };
        let field = Field::new(
            "Frames",
            "How many pictures, the first of the generation on show",
            self.frames,
        );
        self.frames = field.live().show(ui, frames).unwrap_or(self.frames);
        let field = Field::new(
            "Step",
            "Generations from frame to frame. With 0, only the eye moves",
            self.every,
        );
        self.every = field.live().show(ui, values::count).unwrap_or(self.every);
        let mut slider = |label: &str, tip: &str, slider: Slider<'_>| {
            row(ui, label, tip, |ui| {
                drop(ui.add(slider).accessible_name(label).on_hover_text(tip))
            });
        };
        slider(
            "Rate",
            "Frames a second",
            Slider::new(&mut self.frames_a_second, 1.0..=50.0).suffix("/s"),
        );
        slider(
            "Orbit",
            "How far the eye goes round",
            Slider::new(&mut self.orbit, -360.0..=360.0).suffix("°"),
        );
        ui.checkbox(&mut self.fits_the_run, "Stand back far enough for every frame");
    }

    pub fn start(
        self,
        purpose: Purpose,
        path: PathBuf,
        shot: Shot,
        context: &AppContext,
    ) -> Task<()> {
        let total = match purpose {
            Purpose::Picture => Some(self.picture_size[1].into()),
            Purpose::Animation => Some(self.frames * u64::from(self.film_size[1])),
            _ => None,
        };
        let activity = Activity::new(format!("Saving {}", file_name(&path)), total);
        Task::start(activity, context, move |control, context| match purpose {
            Purpose::Picture => self.save_picture(&shot, &path, control, context),
            Purpose::Animation => self.save_film(shot, &path, control, context),
            Purpose::Model => self.save_model(shot, &path, control, context),
            _ => {
                let what = format!("generation {}", grouped(shot.universe.generation()));
                save_cells(&what, &shot.universe, shot.viewpoint, &path, control, context).map(drop)
            }
        })
    }

    fn save_picture(
        &self,
        shot: &Shot,
        path: &Path,
        control: &Control,
        context: &AppContext,
    ) -> Result<()> {
        let picture =
            Viewfinder::new(&context.resources).draw(shot, self.picture_size, false, control)?;
        files::save("the picture", path, control, context, |out, _| picture.write_png(out))
            .map(drop)
    }

    fn save_model(
        &self,
        mut shot: Shot,
        path: &Path,
        control: &Control,
        context: &AppContext,
    ) -> Result<()> {
        let format = match extension(path).as_str() {
            "obj" => ModelFormat::Obj,
            "stl" => ModelFormat::Stl,
            _ => ModelFormat::Glb,
        };
        shot.look.cuts.retain(|_| self.is_model_cut);
        let renderer =
            Renderer::new(&shot.look, &shot.viewpoint.framing(&shot.universe), &context.resources)?;
        let saved = files::save("the model", path, control, context, |out, warnings| {
            renderer.write_model(&shot.universe, shot.ages.as_deref(), format, out, warnings)
        });
        saved.map(drop)
    }

    fn save_film(
        &self,
        shot: Shot,
        path: &Path,
        control: &Control,
        context: &AppContext,
    ) -> Result<()> {
        let Shot { universe: first, mut ages, mut look, mut viewpoint } = shot;
        look.orbit = self.orbit;
        // A rehearsal finds the reach of the whole run, so that the camera and colours hold still.
        let (mut framing, mut universe) = (viewpoint.framing(&first), first.snapshot());
        let run = |universe: &mut Universe, ages: &mut Option<Arc<Ages>>| {
            (0..self.every).try_for_each(|_| {
                control.check()?;
                universe.step(1)?;
                ages.iter_mut().try_for_each(|ages| Arc::make_mut(ages).update(universe))
            })
        };
        for _ in (1..self.frames).filter(|_| self.every > 0) {
            run(&mut universe, &mut None)?;
            framing.include(&universe);
        }
        if self.fits_the_run {
            viewpoint.fit_framing(&framing, &look, self.film_size.map(f64::from));
            viewpoint.apply(&mut framing);
        }

        let format =
            if extension(path) == "apng" { AnimationFormat::Apng } else { AnimationFormat::Gif };
        let mut film = Animation::new(format, host::begin_file(path)?, self.frames_a_second)?;
        let mut renderer = Renderer::new(&look, &framing, &context.resources)?;
        universe = first.snapshot();
        for frame in 0..self.frames {
            if frame > 0 {
                run(&mut universe, &mut ages)?;
            }
            let progress = frame as f64 / self.frames as f64;
            let picture =
                renderer.picture(&universe, ages.as_deref(), self.film_size, progress, control)?;
            film.push(&picture).map_err(|error| error.in_file(path))?;
        }
        host::commit_file(film.finish().map_err(|error| error.in_file(path))?, control)?;
        context.remark(format!("Saved the animation as {}", file_name(path)));
        Ok(())
    }
}
