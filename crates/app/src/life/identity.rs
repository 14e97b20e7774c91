//! Identify: what the cells on show are, in a window over the view.

use std::task::Poll;

use cellwright_life::{Identity, Object, Space, Universe};
use egui::{Align2, Grid, Label, ScrollArea, Ui, Window};

use super::{LifeTab, link};
use crate::command::Command;
use crate::context::AppContext;
use crate::host::publish_link;
use crate::page::Requests;
use crate::widgets::{THUMBNAIL, Thumbnails, counted, grouped};
use crate::work::{Activity, Task};

const MAX_PERIOD: u64 = 1000;

#[derive(Default)]
pub struct Inquiry {
    /// What was asked about, in words.
    subject: String,
    task: Option<Task<Identity>>,
    answer: Option<Identity>,
    thumbnails: Thumbnails,
}

impl Inquiry {
    pub fn activity(&self) -> Option<&Activity> {
        self.task.as_ref().map(|task| &task.activity)
    }

    pub fn poll(&mut self) {
        if let Some(Poll::Ready(answer)) = self.task.as_ref().map(Task::poll) {
            (self.task, self.answer) = (None, answer);
        }
    }
}

fn show_sharing(ui: &mut Ui, object: &Object, context: &AppContext) {
    let tip = "The code and the rule as one word, which Patterns and --pattern take";
    if ui.button("Copy its name").on_hover_text(tip).clicked() {
        ui.ctx().copy_text(object.name());
    }
    let tip = "A short address that opens this object, by its code and its rule";
    if Command::CopyLink.is_available() && ui.button("Copy its link").on_hover_text(tip).clicked() {
        context.report(link::to_object(object).map(|fragment| publish_link(&fragment, context)));
    }
}

impl LifeTab {
    /// What Identify last found, while that is on show.
    pub fn identity(&self) -> Option<&Identity> {
        self.identity.answer.as_ref()
    }

    pub(super) fn identify(&mut self) {
        let (shown, selected) = (self.now().shown.clone(), self.selected());
        let inquiry = &mut self.identity;
        inquiry.activity().into_iter().for_each(|earlier| earlier.control.cancel());
        let which = if selected.is_some() { "The selection in generation" } else { "Generation" };
        inquiry.subject = format!(
            "{which} {}, in unbounded space under {}",
            grouped(shown.generation()),
            shown.rule()
        );
        inquiry.answer = None;
        inquiry.task = Some(Task::start(
            Activity::new("Identifying"),
            &self.context,
            move |control, context| {
                let Some(bounds) = selected else { return shown.identify(MAX_PERIOD, control) };
                let mut part = Universe::new(shown.rule(), Space::Unbounded, &context.resources)?;
                shown
                    .cells()
                    .filter(|cell| bounds.contains(cell.at))
                    .try_for_each(|cell| part.set_state(cell.at, cell.state))?;
                part.identify(MAX_PERIOD, control)
            },
        ));
    }

    pub(super) fn show_identity(&mut self, ui: &Ui, requests: &mut Requests) {
        let Inquiry { subject, answer: Some(identity), thumbnails, .. } = &mut self.identity else {
            return;
        };
        let lines = identity.describe();
        let objects = identity.objects();
        let mut is_open = true;
        let corner = ui.available_rect_before_wrap().right_top() + [-10.0, 10.0].into();
        let window = Window::new("Identity")
            .id(ui.make_persistent_id("identity"))
            .collapsible(false)
            .resizable(false);
        window.pivot(Align2::RIGHT_TOP).default_pos(corner).open(&mut is_open).show(
            ui.ctx(),
            |ui| {
                ui.set_width(360.0);
                ui.weak(&*subject);
                Grid::new("facts").num_columns(2).min_row_height(16.0).show(ui, |ui| {
                    for (label, value) in lines.iter().filter(|(label, _)| *label != "name") {
                        ui.weak(*label);
                        let text = Label::new(value).selectable(true);
                        ui.add(if *label == "code" { text.truncate() } else { text.wrap() });
                        ui.end_row();
                    }
                });
                if let Identity::Recurs(it) = &*identity {
                    ui.horizontal(|ui| show_sharing(ui, &it.object, &self.context));
                }
                ScrollArea::vertical().max_height(240.0).show_rows(
                    ui,
                    THUMBNAIL,
                    objects.len(),
                    |ui, rows| {
                        for (object, count) in &objects[rows] {
                            let about = format!(
                                "{} x {}, {}",
                                grouped(*count),
                                object.summary(),
                                counted(object.population(), "cell")
                            );
                            if thumbnails.row(
                                ui,
                                object.into(),
                                [object.code(), &about],
                                &self.context,
                            ) {
                                requests.patterns.push((object.code().into(), object.pattern()));
                            }
                        }
                    },
                );
                thumbnails.fetch();
            },
        );
        self.identity.answer.take_if(|_| !is_open);
    }
}
