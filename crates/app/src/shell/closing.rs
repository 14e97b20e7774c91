//! Closing a tab or the window, once nothing would be lost.

use std::time::Duration;

use egui::{Id, Key, Modal, Ui, ViewportCommand};

use super::Workbench;
use super::tabs::Tab;
use crate::page::Requests;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Closing {
    /// With the tab's id.
    Tab(u64),
    Window,
    /// Nothing is left to ask.
    Agreed,
}

impl Closing {
    fn covers(self, tab: &Tab) -> bool {
        self == Self::Window || self == Self::Tab(tab.id)
    }
}

/// A command that is still queued may yet change the work.
pub fn is_at_risk(tab: &Tab) -> bool {
    tab.page.activity().is_some() || (tab.page.unsaved().is_some() && !tab.is_abandoned)
}

impl Workbench {
    pub(super) fn go_on_closing(&mut self) {
        let ctx = self.context.ctx.clone();
        if ctx.input(|input| input.viewport().close_requested())
            && self.closing != Some(Closing::Agreed)
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            if self.tabs.iter().any(is_at_risk) {
                ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            }
            self.closing = Some(Closing::Window);
        }
        let Some(closing) = self.closing.filter(|&closing| closing != Closing::Agreed) else {
            return;
        };
        let covered = || self.tabs.iter().filter(|tab| closing.covers(tab));
        if covered().any(is_at_risk) || (closing == Closing::Window && !self.exporting.is_empty()) {
            return;
        } else if covered().any(Tab::is_copying) {
            return ctx.request_repaint_after(Duration::from_millis(10));
        }
        if closing == Closing::Window {
            self.closing = Some(Closing::Agreed);
            ctx.send_viewport_cmd(ViewportCommand::Close);
        } else {
            let before = self.tabs[..self.current].iter().filter(|tab| closing.covers(tab)).count();
            self.tabs.retain(|tab| !closing.covers(tab));
            self.switch_to((self.current - before).min(self.tabs.len().saturating_sub(1)));
            self.closing = None;
        }
    }

    pub(super) fn stop_closing(&mut self) {
        self.closing = None;
        self.tabs.iter_mut().for_each(|tab| tab.is_abandoned = false);
    }

    pub(super) fn ask_before_closing(&mut self, requests: &mut Requests) {
        let Some(closing) = self.closing else { return };
        let at_risk = self.tabs.iter().position(|tab| closing.covers(tab) && is_at_risk(tab));
        if at_risk.is_none() && (closing != Closing::Window || self.exporting.is_empty()) {
            return;
        }
        self.switch_to(at_risk.unwrap_or(self.current));
        let unsaved = self.tabs.iter().filter(|tab| closing.covers(tab) && is_at_risk(tab)).count();
        let (ctx, all) = (self.context.ctx.clone(), format!("Discard all {unsaved}"));
        Modal::new(Id::unique("closing")).show(&ctx, |ui| {
            ui.set_width(440.0);
            match at_risk.map(|index| &mut self.tabs[index]) {
                Some(tab) if tab.page.activity().is_none() => {
                    ui.heading("Save before closing?");
                    ui.label(format!(
                        "{} has changes that are not saved.",
                        tab.page.file_info().title
                    ));
                    let labels = ["Save changes", "Discard changes", &all];
                    match choose(ui, &labels[..if unsaved > 1 { 3 } else { 2 }]) {
                        Some(0) => requests.commands.push(tab.page.save_command()),
                        Some(1) => tab.is_abandoned = true,
                        Some(2) if unsaved > 1 => {
                            self.tabs.iter_mut().for_each(|tab| tab.is_abandoned = true)
                        }
                        Some(_) => self.stop_closing(),
                        None => {}
                    }
                }
                _ => {
                    let Some(activity) = self.activities().next().cloned() else { return };
                    ui.heading("Still working");
                    ui.label(format!("{}… Closing goes on when that is done.", activity.label));
                    match choose(ui, &["Stop the work"]) {
                        Some(0) => activity.control.cancel(),
                        Some(_) => self.stop_closing(),
                        None => {}
                    }
                }
            }
        });
    }
}

/// Buttons, and after them one to stay open. Returns which was pressed.
fn choose(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    ui.separator();
    let row = ui.horizontal(|ui| {
        labels
            .iter()
            .chain(&["Keep it open"])
            .map(|label| ui.button(*label).clicked())
            .collect::<Vec<_>>()
    });
    let pressed = row.inner.iter().position(|&is_clicked| is_clicked);
    let pressed =
        pressed.or(ui.input(|input| input.key_pressed(Key::Escape)).then_some(labels.len()));
    if pressed.is_some() {
        ui.ctx().request_repaint();
    }
    pressed
}
