//! The menu bar.

use egui::{MenuBar, Ui};

use super::Workbench;
use crate::command::Command::*;
use crate::command::Entry::{Group, Item, Line};
use crate::command::{Command, Entry, Menu};
use crate::page::{CommandState, Page, Requests};
use crate::widgets::command_button;

const WITH_NO_TAB: &[Menu] = &[(
    "File",
    &[Item(NewUniverse), Item(NewMaze), Item(Open), Item(Patterns), Item(Census), Line, Item(Quit)],
)];
const ALWAYS: &[Menu] =
    &[("Tabs", &[Item(NextTab), Item(PreviousTab), Item(CloseTab)]), ("Help", &[Item(Help)])];

fn has_commands(entries: &[Entry]) -> bool {
    entries.iter().flat_map(Entry::commands).any(|command| command.is_available())
}

impl Workbench {
    pub(super) fn menus(&self) -> impl Iterator<Item = &'static Menu> + use<> {
        self.page().map_or(WITH_NO_TAB, Page::menus).iter().chain(ALWAYS)
    }

    pub(super) fn commands(&self) -> impl Iterator<Item = Command> + use<> {
        self.menus()
            .flat_map(|(_, entries)| *entries)
            .flat_map(|entry| entry.commands())
            .copied()
            .filter(|command| command.is_available())
    }

    pub(super) fn command_state(&self, command: Command) -> CommandState {
        match command {
            NextTab | PreviousTab => CommandState::when(self.tabs.len() > 1),
            CloseTab => CommandState::when(!self.tabs.is_empty()),
            _ => self.page().map(|page| page.command_state(command)).unwrap_or_default(),
        }
    }

    pub(super) fn show_menus(&self, ui: &mut Ui, requests: &mut Requests) {
        let mut items = |ui: &mut Ui, commands: &[Command]| {
            for &command in commands {
                if command.is_available() {
                    command_button(ui, command, self.command_state(command), requests);
                }
            }
        };
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 14.0;
            for (title, entries) in self.menus() {
                ui.menu_button(*title, |ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    for (nth, entry) in entries.iter().enumerate() {
                        match entry {
                            _ if !has_commands(&entries[nth..]) => {}
                            Item(_) => items(ui, entry.commands()),
                            Group(title, commands) => {
                                ui.menu_button(*title, |ui| items(ui, commands));
                            }
                            Line => {
                                ui.separator();
                            }
                        }
                    }
                });
            }
        });
    }
}
