//! The pointer on a canvas, event by event.
//!
//! egui sums up the pointer once a frame, which would cut the corners of a fast stroke.

use egui::{Event, Modifiers, Order, PointerButton, Pos2, Response, Sense, Ui, WidgetInfo};

use crate::page::Requests;

/// A press that goes further than this is a drag.
const DRAG_THRESHOLD: f32 = 4.0;
/// The grips that resize the panels reach this far into a canvas.
const GRIP: f32 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Press,
    Move,
    Release,
}

#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub phase: Phase,
    pub button: PointerButton,
    /// As they were at the press.
    pub modifiers: Modifiers,
    pub start: Pos2,
    pub from: Pos2,
    pub to: Pos2,
    pub is_drag: bool,
}

impl Motion {
    pub fn is_click(&self) -> bool {
        self.phase == Phase::Release && !self.is_drag
    }
}

#[derive(Default)]
pub struct PointerTracker {
    held: Option<Motion>,
}

/// Spots the second half of a double click on a dialog's button, however slow, when the first half
/// has closed the dialog.
#[derive(Default)]
pub struct DoubleClickGuard {
    /// Where a dialog, a menu or a message was pressed, while the pointer has stayed there.
    first_press: Option<Pos2>,
}

impl DoubleClickGuard {
    /// The place of such a press in this frame.
    pub fn stray_press(&mut self, ctx: &egui::Context) -> Option<Pos2> {
        let mut stray = None;
        for event in ctx.input(|input| input.events.clone()) {
            let (Event::PointerMoved(at) | Event::PointerButton { pos: at, .. }) = event else {
                continue;
            };
            self.first_press.take_if(|first| first.distance(at) > 2.0 * DRAG_THRESHOLD);
            if matches!(event, Event::PointerButton { pressed: true, .. }) {
                if ctx.layer_id_at(at).is_some_and(|layer| layer.order != Order::Background) {
                    self.first_press = Some(at);
                } else if self.first_press.take().is_some() {
                    stray = Some(at);
                }
            }
        }
        stray
    }
}

/// Takes all the room that is left, under a name for screen readers.
pub fn canvas(ui: &mut Ui, name: &str) -> Response {
    let response =
        ui.allocate_response(ui.available_size().max([16.0; 2].into()), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, name));
    response
}

/// The factor by which the wheel or a pinch asks to zoom in.
pub fn zoom_asked(canvas: &Response) -> Option<f64> {
    let factor = canvas
        .ctx
        .input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 300.0).exp());
    (canvas.contains_pointer() && factor != 1.0).then_some(factor.into())
}

impl PointerTracker {
    pub fn is_down(&self) -> bool {
        self.held.is_some()
    }

    /// What has happened since the last frame to a press that began on the canvas.
    pub fn follow(&mut self, canvas: &Response, requests: &Requests) -> Vec<Motion> {
        let (events, pointer) =
            canvas.ctx.input(|input| (input.events.clone(), input.pointer.clone()));
        let is_ours = |at: Pos2| {
            !requests.is_covered
                && requests.stray_press != Some(at)
                && canvas.rect.shrink(GRIP).contains(at)
                && canvas.ctx.layer_id_at(at).is_none_or(|layer| layer == canvas.layer_id)
        };
        let mut motions = Vec::new();
        for event in events {
            match (event, self.held) {
                (Event::PointerButton { pos, button, pressed: true, modifiers }, None)
                    if is_ours(pos) =>
                {
                    let press = Motion {
                        phase: Phase::Press,
                        button,
                        modifiers,
                        start: pos,
                        from: pos,
                        to: pos,
                        is_drag: false,
                    };
                    self.held = Some(press);
                    motions.push(press);
                }
                (Event::PointerMoved(to), _) => self.move_to(to, &mut motions),
                (Event::PointerButton { pos, button, pressed: false, .. }, Some(held))
                    if button == held.button =>
                {
                    self.move_to(pos, &mut motions);
                    self.release(&mut motions);
                }
                _ => {}
            }
        }
        // The release went elsewhere, as when the tab was changed during a drag. That is no click.
        if let Some(held) = &mut self.held
            && !pointer.button_down(held.button)
        {
            held.is_drag = true;
            self.release(&mut motions);
        }
        motions
    }

    fn move_to(&mut self, to: Pos2, motions: &mut Vec<Motion>) {
        let Some(held) = &mut self.held else { return };
        if held.to == to {
            return;
        }
        held.phase = Phase::Move;
        held.from = held.to;
        held.to = to;
        held.is_drag |= to.distance(held.start) > DRAG_THRESHOLD;
        motions.push(*held);
    }

    fn release(&mut self, motions: &mut Vec<Motion>) {
        if let Some(held) = self.held.take() {
            motions.push(Motion { phase: Phase::Release, from: held.to, ..held });
        }
    }
}
