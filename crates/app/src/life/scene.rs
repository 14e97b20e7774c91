//! The picture of a universe, drawn on another thread by the same ray caster as every export.
//!
//! While anything moves it draws drafts, as large as it can finish in time. At rest it draws the
//! whole picture, and gives that up as soon as something moves again.

use std::time::Duration;

use cellwright_life::{Control, Result};
use cellwright_render::{Picture, Projection, Shot, Surface, Viewfinder};
use egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions};
use web_time::Instant;

use crate::context::AppContext;
use crate::work::{Latest, Reply};

/// The time for a draft while the eye moves, and while only the cells change.
const HASTY: Duration = Duration::from_millis(30);
const PATIENT: Duration = Duration::from_millis(90);
/// The stillness after which the whole picture is begun.
const REST: Duration = Duration::from_millis(70);
/// Drafts come in this many sizes, so that they do not shimmer with every change in their cost.
const SIZES: f64 = 10.0;

#[derive(Clone, PartialEq)]
struct Request {
    shot: Shot,
    pixels: [u32; 2],
    is_running: bool,
}

struct Frame {
    shot: Shot,
    surface: Surface,
    pixels: [u32; 2],
    has_missed_cells: bool,
    image: ColorImage,
}

/// The picture on the screen.
pub struct ShownPicture {
    pub surface: Surface,
    /// In points from `rect`'s corner.
    pub projection: Projection,
    pub rect: Rect,
}

pub struct Scene {
    renderer: Latest<Request, Frame>,
    asked: Option<Request>,
    /// Whether the picture shows none of the cells that there are.
    pub has_missed_cells: bool,
    shown: Option<(Shot, Surface, [u32; 2], TextureHandle)>,
}

struct SceneRenderer {
    finder: Viewfinder,
    seconds_a_pixel: f64,
    last: Option<Request>,
}

fn image_of(picture: &Picture) -> ColorImage {
    ColorImage::from_rgba_unmultiplied(
        picture.size().map(|side| side as usize),
        picture.pixels().as_flattened(),
    )
}

impl SceneRenderer {
    fn draw(&mut self, request: Request, reply: &Reply<'_, Request, Frame>) -> Result<()> {
        let Request { shot, pixels, is_running } = &request;
        let last = self.last.replace(request.clone()).filter(|last| last.pixels == *pixels);
        let surface = self.finder.prepare(shot)?;
        let send = |picture: Picture| {
            reply.send(Frame {
                shot: shot.clone(),
                surface: surface.clone(),
                pixels: *pixels,
                has_missed_cells: !picture.shows_cells() && shot.universe.bounds().is_some(),
                image: image_of(&picture),
            });
        };
        if last.as_ref().is_none_or(|last| last.shot != *shot) {
            let is_eye_still = last.is_some_and(|last| last.shot.viewpoint == shot.viewpoint);
            send(self.draft(&request, if is_eye_still { PATIENT } else { HASTY })?);
        }
        if reply.is_resumed {
            let drawn = self.finder.draw(shot, *pixels, false, &reply.superseded);
            if !reply.superseded.is_cancelled() {
                send(drawn?);
            }
        } else if !is_running {
            reply.postpone(request, Instant::now() + REST);
        }
        Ok(())
    }

    fn draft(&mut self, request: &Request, time: Duration) -> Result<Picture> {
        let area = |[width, height]: [u32; 2]| f64::from(width) * f64::from(height);
        let share = (time.as_secs_f64() / (self.seconds_a_pixel * area(request.pixels))).sqrt();
        let share = (share * SIZES).round().clamp(2.0, SIZES) / SIZES;
        let size = request.pixels.map(|side| (share * f64::from(side)).ceil() as u32);
        let began = Instant::now();
        // A draft is always finished, or a view that never stops would never be seen.
        let picture = self.finder.draw(&request.shot, size, true, &Control::new())?;
        self.seconds_a_pixel =
            self.seconds_a_pixel.midpoint(began.elapsed().as_secs_f64() / area(size));
        Ok(picture)
    }
}

impl Scene {
    pub fn new(context: &AppContext) -> Result<Self> {
        let mut renderer = SceneRenderer {
            finder: Viewfinder::new(&context.resources),
            seconds_a_pixel: 1e-7,
            last: None,
        };
        let own_context = context.clone();
        let renderer = Latest::new(&context.ctx, move |request, reply| {
            own_context.report(renderer.draw(request, reply));
        })?;
        Ok(Self { renderer, asked: None, has_missed_cells: false, shown: None })
    }

    /// Asks for a picture, and paints the latest that there is.
    pub fn show(
        &mut self,
        painter: &Painter,
        shot: Shot,
        is_running: bool,
    ) -> Option<ShownPicture> {
        let ctx = painter.ctx();
        let view = painter.clip_rect();
        let most = ctx.input(|input| input.max_texture_side).min(8192) as f32;
        let density = ctx.pixels_per_point().min(most / view.size().max_elem());
        let pixels = [view.width(), view.height()]
            .map(|side| (side * density).round().clamp(1.0, most) as u32);
        let request = Request { shot, pixels, is_running };
        if self.asked.as_ref() != Some(&request) {
            self.renderer.ask(self.asked.insert(request).clone());
        }
        if let Some(Frame { shot, surface, pixels, has_missed_cells, image }) = self.renderer.take()
        {
            self.has_missed_cells = has_missed_cells;
            self.shown = Some((
                shot,
                surface,
                pixels,
                ctx.load_texture("scene", image, TextureOptions::LINEAR),
            ));
        }
        let (shot, surface, made_for, texture) = self.shown.as_ref()?;
        // While the view changes size, the old picture keeps its shape.
        let shape = egui::vec2(made_for[0] as f32, made_for[1] as f32);
        let resized = Rect::from_center_size(
            view.center(),
            shape * view.size().min_elem() / shape.min_elem(),
        );
        let rect = if *made_for == pixels { view } else { resized };
        painter.image(
            texture.id(),
            rect,
            Rect::from_min_max([0.0; 2].into(), [1.0; 2].into()),
            Color32::WHITE,
        );
        let projection =
            shot.viewpoint.project(&shot.look, [rect.width().into(), rect.height().into()]);
        Some(ShownPicture { surface: surface.clone(), projection, rect })
    }

    pub fn is_busy(&self) -> bool {
        self.renderer.is_busy()
    }
}
