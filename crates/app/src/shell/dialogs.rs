//! Questions that must be answered before anything else: a file, a new maze's size, and help.

use cellwright_base::internal::values;
use cellwright_maze::Shade;
use egui::{Grid, Id, Key, Modal, ScrollArea, Ui};

use super::Workbench;
use super::browser::Browser;
use crate::files::{Answer, FileDialog, Purpose};
use crate::maze::MazeTab;
use crate::widgets::{Field, choice, has_bad_field};

pub enum Dialog {
    /// With the id of the tab that the file is for.
    File(Box<FileDialog>, Option<u64>),
    NewMaze {
        size: [u64; 2],
        is_new: bool,
    },
    Patterns(Browser),
    Help,
}

impl Dialog {
    pub fn new_maze() -> Self {
        Self::NewMaze { size: [41, 31], is_new: true }
    }
}

impl Workbench {
    pub(super) fn ask_for_file(&mut self, purpose: Purpose) {
        let tab = self.tabs.get(self.current);
        let filing = tab.map(|tab| tab.page.filing());
        let folder = filing
            .and_then(|filing| filing.folder())
            .filter(|folder| purpose != Purpose::Open && folder.is_dir());
        let stem = filing.map(|filing| filing.stem()).unwrap_or_default();
        let dialog =
            FileDialog::new(purpose, folder.unwrap_or(&self.folder).into(), &stem, &self.desk);
        self.dialog = self
            .desk
            .report(dialog)
            .map(|dialog| Dialog::File(dialog.into(), tab.map(|tab| tab.id)));
    }

    /// Returns the dialog if it stays open.
    pub(super) fn show_dialog(&mut self, mut dialog: Dialog) -> Option<Dialog> {
        let is_over = match &mut dialog {
            Dialog::File(dialog, tab) => self.show_file_dialog(dialog, *tab),
            Dialog::NewMaze { size, is_new } => self.show_new_maze(size, is_new),
            Dialog::Patterns(browser) => self.show_browser(browser),
            Dialog::Help => self.show_help(),
        };
        if is_over {
            self.desk.ctx.request_repaint();
        }
        (!is_over).then_some(dialog)
    }

    fn show_file_dialog(&mut self, dialog: &mut FileDialog, tab: Option<u64>) -> bool {
        let (purpose, options) = (dialog.purpose, &mut self.read_options);
        let mut tab =
            self.tabs.iter_mut().find(|it| Some(it.id) == tab).filter(|_| purpose != Purpose::Open);
        let answer = dialog.show(&self.desk, |ui, format| match &mut tab {
            Some(tab) => tab.page.file_settings(ui, purpose, format),
            None => {
                let shades =
                    [(None, "Guess"), (Some(Shade::Dark), "Dark"), (Some(Shade::Light), "Light")];
                ui.collapsing("For a picture of a maze", |ui| {
                    choice(
                        ui,
                        "Walls",
                        "Which tone of the picture is wall",
                        &mut options.walls,
                        &shades,
                    );
                    ui.checkbox(&mut options.keep_margin, "Keep the margin")
                        .on_hover_text("Do not crop the picture to its walls");
                });
            }
        });
        match answer {
            Some(Answer::Chosen(path)) => {
                self.folder = path.parent().unwrap_or(&self.folder).into();
                match tab {
                    Some(tab) => self.exporting.extend(tab.page.write(purpose, path)),
                    None => self.open_files(vec![path]),
                }
            }
            Some(Answer::Cancelled) => self.stop_closing(),
            None => return false,
        }
        // They were for one picture, and would misread the next.
        self.read_options = Default::default();
        true
    }

    fn show_new_maze(&mut self, size: &mut [u64; 2], is_new: &mut bool) -> bool {
        let ctx = self.desk.ctx.clone();
        let modal = Modal::new(Id::unique("new maze")).show(&ctx, |ui| {
            ui.set_width(320.0);
            ui.heading("A new maze, all wall");
            let field =
                Field::new("Width x height", "In blocks", format!("{}x{}", size[0], size[1]));
            let field = field.live().focus(!ui.is_sizing_pass() && std::mem::take(is_new));
            *size = field
                .show(ui, |text| MazeTab::check_size(values::rectangle(text)?))
                .unwrap_or(*size);
            ui.separator();
            let [creates, cancels] = ui
                .horizontal(|ui| ["Create", "Cancel"].map(|label| ui.button(label).clicked()))
                .inner;
            let creates = (creates || ui.input(|input| input.key_pressed(Key::Enter)))
                && !cancels
                && !has_bad_field(ui);
            if creates {
                let size = *size;
                self.make_tabs("Making a maze", move |_, desk| {
                    Ok(vec![MazeTab::filled(size, desk)?.into()])
                });
            }
            creates || cancels
        });
        modal.should_close() || modal.inner
    }

    fn show_help(&self) -> bool {
        let table = |ui: &mut Ui, rows: Vec<[String; 2]>| {
            Grid::new(rows.len()).min_row_height(18.0).spacing([16.0, 2.0]).show(ui, |ui| {
                for [how, what] in rows {
                    ui.strong(how);
                    ui.label(what);
                    ui.end_row();
                }
            });
        };
        let ctx = &self.desk.ctx;
        let modal = Modal::new(Id::unique("help")).show(ctx, |ui| {
            ui.set_width(520.0);
            ui.heading(concat!("Cellwright ", env!("CARGO_PKG_VERSION")));
            ScrollArea::vertical()
                .max_height(ctx.content_rect().height() - 160.0)
                .auto_shrink([false, true])
                .show(ui, |ui| {
                    let gestures = self.page().into_iter().flat_map(|page| page.gestures());
                    let gestures =
                        gestures.chain(&[["Escape", "Cancel long work, or dismiss a message"]]);
                    let keys = self.commands().map(|command| command.spec());
                    let keys =
                        keys.map(|spec| [ctx.format_shortcut(&spec.shortcut), spec.label.into()]);
                    table(ui, gestures.map(|row| row.map(String::from)).chain(keys).collect());
                });
            ui.separator();
            ui.button("Close").clicked()
        });
        modal.should_close() || modal.inner
    }
}
