//! Pictures, animations and models of what is on show. They are made beside the tab, which stays free.

use std::path::PathBuf;

use cellwright_base::values;
use cellwright_render::{Look, Shot};
use cellwright_tasks::Device;
use cellwright_tasks::life::{
    self, ANIMATION_SIZE, FilmPlan, Fit, MAX_FRAMES, PICTURE_SIZE, RunPlan, SavePlan, Started,
    ViewPlan,
};
use egui::{Slider, Ui};

use super::storing::save_cells;
use crate::context::AppContext;
use crate::files::{Purpose, file_name};
use crate::widgets::{Field, grouped, row};
use crate::work::{Activity, Task};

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
        let film = FilmPlan::default();
        Self {
            picture_size: PICTURE_SIZE,
            film_size: ANIMATION_SIZE,
            frames: 48,
            every: film.every,
            frames_a_second: film.frames_a_second,
            orbit: 0.0,
            fits_the_run: false,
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
            let count = values::positive(text).ok().filter(|&count| count <= MAX_FRAMES);
            count.ok_or(format!("give a whole number from 1 to {MAX_FRAMES}"))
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
        ui.checkbox(&mut self.fits_the_run, "Stand back far enough for every frame").on_hover_text(
            "Fit the camera and the colours to the whole run, in place of the view's",
        );
    }

    pub fn start(
        self,
        purpose: Purpose,
        path: PathBuf,
        shot: Shot,
        device: Device,
        context: &AppContext,
    ) -> Task<()> {
        let activity = Activity::new(format!("Saving {}", file_name(&path)));
        Task::start(activity, context, move |control, context| {
            let what = match purpose {
                Purpose::Picture => "the picture",
                Purpose::Animation => "the animation",
                Purpose::Model => "the model",
                _ => {
                    let what = format!("generation {}", grouped(shot.universe.generation()));
                    return save_cells(
                        &what,
                        &shot.universe,
                        shot.viewpoint,
                        &path,
                        control,
                        context,
                    )
                    .map(drop);
                }
            };
            let mut plan = self.plan(purpose, &shot.look);
            plan.save.outputs = vec![path.clone()];
            plan.save.view.viewpoint = Some(shot.viewpoint);
            if purpose == Purpose::Animation {
                plan.device = device;
            }
            let mut started = Started::new(shot.universe.snapshot());
            started.ages = shot.ages.as_deref().cloned();
            started.look = shot.look;
            context.save(what, &path, control, |job| life::run_from(started, &plan, job)).map(drop)
        })
    }

    fn plan(&self, purpose: Purpose, look: &Look) -> RunPlan {
        let mut view = ViewPlan::default();
        let mut film = FilmPlan::default();
        let mut steps = 0;
        match purpose {
            Purpose::Animation => {
                view.image_size = Some(self.film_size);
                film.frames_a_second = self.frames_a_second;
                film.orbit = Some(self.orbit);
                film.fit = if self.fits_the_run { Fit::Run } else { Fit::Frame };
                if self.every == 0 {
                    film.hold = Some(self.frames);
                } else {
                    film.hold = Some(1);
                    film.every = self.every;
                    steps = (self.frames - 1).saturating_mul(self.every);
                }
            }
            Purpose::Model if self.is_model_cut => view.cuts = Some(look.cuts.clone()),
            _ => view.image_size = Some(self.picture_size),
        }
        let save = SavePlan { force: true, view, ..SavePlan::default() };
        RunPlan { steps: Some(steps), save, film, ..RunPlan::default() }
    }
}
