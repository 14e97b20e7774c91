//! The built-in patterns and named rules, each a click from a tab.

use cellwright_life::{NamedRule, Pattern};
use egui::{Align2, ScrollArea, TextEdit, Ui, Window};

use super::Workbench;
use crate::life::LifeTab;

#[derive(Default)]
pub struct Browser {
    is_open: bool,
    search: String,
}

impl Browser {
    pub fn toggle(&mut self) {
        self.is_open ^= true;
    }

    fn finds(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        self.search.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }

    /// Returns whether it was clicked.
    fn entry(&self, ui: &mut Ui, name: &str, about: &str) -> bool {
        self.finds(&format!("{name} {about}"))
            && ui
                .horizontal(|ui| {
                    let is_clicked =
                        ui.button(name).on_hover_text("Open it in a new tab").clicked();
                    ui.add(egui::Label::new(egui::RichText::new(about).weak()).truncate());
                    is_clicked
                })
                .inner
    }
}

impl Workbench {
    pub(super) fn show_browser(&mut self) {
        let (ctx, mut is_open) = (self.desk.ctx.clone(), self.browser.is_open);
        let window = Window::new("Patterns and named rules")
            .open(&mut is_open)
            .collapsible(false)
            .default_size([480.0, 440.0]);
        window
            .pivot(Align2::RIGHT_TOP)
            .default_pos(ctx.content_rect().right_top() + [-16.0, 110.0].into())
            .show(&ctx, |ui| {
                ui.add(
                    TextEdit::singleline(&mut self.browser.search)
                        .hint_text("Search")
                        .desired_width(f32::INFINITY),
                )
                .accessible_name("Search");
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    for name in Pattern::names() {
                        if self.browser.entry(ui, name, "Carter Bays' glider") {
                            self.make_tabs("Opening", move |_, desk| {
                                Ok(vec![LifeTab::of_pattern(name, desk)?.into()])
                            });
                        }
                    }
                    for rule in NamedRule::all() {
                        if self.browser.entry(ui, rule.name(), rule.summary()) {
                            self.make_tabs("Opening", move |_, desk| {
                                Ok(vec![LifeTab::of_rule(rule, desk)?.into()])
                            });
                        }
                    }
                });
            });
        self.browser.is_open = is_open;
    }
}
