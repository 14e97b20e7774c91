//! Small pictures for the rows of a list, drawn on another thread as they come into view.

use std::collections::HashMap;
use std::sync::mpsc;

use cellwright_life::{Control, NamedRule, Object, Resources, Result, Setup, Universe};
use cellwright_render::{Background, Colouring, Framing, Look, Renderer};
use egui::{
    Button, Color32, ColorImage, Label, Rect, Response, RichText, Sense, TextureHandle,
    TextureOptions, Ui,
};

use crate::context::AppContext;
use crate::work::Latest;

/// A picture's side, in points.
pub const THUMBNAIL: f32 = 52.0;
const PIXELS: u32 = 104;
const MAX_CACHED: usize = 500;

#[derive(Clone)]
pub enum Subject {
    Object(Object),
    /// Its own start, at the end of the generations that are worth watching.
    Rule(&'static NamedRule),
}

impl From<&Object> for Subject {
    fn from(object: &Object) -> Self {
        Self::Object(object.clone())
    }
}

impl From<&'static NamedRule> for Subject {
    fn from(rule: &'static NamedRule) -> Self {
        Self::Rule(rule)
    }
}

impl Subject {
    fn key(&self) -> &str {
        match self {
            Self::Object(object) => object.code(),
            Self::Rule(rule) => rule.name(),
        }
    }

    fn draw(&self, resources: &Resources) -> Result<ColorImage> {
        let (universe, mut look) = match self {
            Self::Object(object) => (
                Universe::from_pattern(
                    &object.pattern()?,
                    &Setup::default(),
                    resources,
                    &mut Vec::new(),
                )?,
                Look::default(),
            ),
            Self::Rule(rule) => {
                let mut universe = rule.start(&rule.soup(), &Setup::default(), resources)?;
                universe.step(rule.steps())?;
                (universe, Look::suiting(rule))
            }
        };
        if look.colouring == Some(Colouring::Age) {
            look.colouring = None;
        }
        look.background = Background::Transparent;
        let mut renderer = Renderer::new(&look, &Framing::new(&universe), resources)?;
        let picture = renderer.picture(&universe, None, [PIXELS; 2], 0.0, &Control::new())?;
        Ok(ColorImage::from_rgba_unmultiplied(
            [PIXELS as usize; 2],
            picture.pixels().as_flattened(),
        ))
    }
}

type Worker = Latest<Vec<Subject>, ()>;
type Drawn = (String, Option<ColorImage>);

#[derive(Default)]
pub struct Thumbnails {
    worker: Option<(Worker, mpsc::Receiver<Drawn>)>,
    /// One that could not be drawn is kept as nothing, and not tried again.
    cache: HashMap<String, Option<TextureHandle>>,
    missing: Vec<Subject>,
    asked: Vec<Subject>,
}

impl Thumbnails {
    /// A picture, a button with a name, and a line under it. Returns whether either was clicked.
    pub fn row(
        &mut self,
        ui: &mut Ui,
        subject: Subject,
        [name, about]: [&str; 2],
        context: &AppContext,
    ) -> bool {
        let row = ui.horizontal(|ui| {
            let picture = self.show(ui, subject, context);
            let text = ui.vertical(|ui| {
                let name = ui.add(Button::new(name).truncate());
                ui.add(Label::new(RichText::new(about).weak()).truncate());
                name
            });
            picture.union(text.inner).on_hover_text("Open it in a new tab").clicked()
        });
        row.inner
    }

    fn show(&mut self, ui: &mut Ui, subject: Subject, context: &AppContext) -> Response {
        if self.worker.is_none() {
            let (sender, drawn) = mpsc::channel();
            let resources = context.resources;
            let worker = Latest::new(&context.ctx, move |subjects: Vec<Subject>, reply| {
                for subject in subjects.iter().take_while(|_| !reply.superseded.is_cancelled()) {
                    // Nobody is listening once the list has closed.
                    let _ = sender.send((subject.key().into(), subject.draw(&resources).ok()));
                    reply.send(());
                }
            });
            self.worker = worker.ok().map(|worker| (worker, drawn));
        }
        for (key, image) in self.worker.iter().flat_map(|(_, drawn)| drawn.try_iter()) {
            self.cache.insert(
                key,
                image
                    .map(|image| ui.ctx().load_texture("thumbnail", image, TextureOptions::LINEAR)),
            );
        }
        let (rect, response) = ui.allocate_exact_size([THUMBNAIL; 2].into(), Sense::CLICK);
        ui.painter().rect_filled(rect, 4, ui.visuals().extreme_bg_color);
        match self.cache.get(subject.key()) {
            Some(Some(texture)) => {
                let whole = Rect::from_min_max([0.0; 2].into(), [1.0; 2].into());
                ui.painter().image(texture.id(), rect, whole, Color32::WHITE);
            }
            Some(None) => {}
            None => self.missing.push(subject),
        }
        response
    }

    /// After the rows: asks for the pictures that they lacked.
    pub fn fetch(&mut self) {
        let missing = std::mem::take(&mut self.missing);
        let is_new =
            |subject: &Subject| !self.asked.iter().any(|asked| asked.key() == subject.key());
        if let Some((worker, _)) = self.worker.as_ref().filter(|_| missing.iter().any(is_new)) {
            worker.ask(missing.clone());
            self.asked = missing;
        }
        if self.cache.len() > MAX_CACHED {
            self.cache.clear();
            self.asked.clear();
        }
    }
}
