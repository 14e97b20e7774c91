//! Asking for a file's name. It works on any desktop, and can hand over to the system's dialog.

use std::path::{Path, PathBuf};
use std::task::Poll;
use std::time::Duration;

use cellwright_base::{Output, Result};
use directories::BaseDirs;
use egui::{Button, Id, Key, Modal, TextEdit, Ui};

use super::listing::Listing;
use super::{Purpose, file_name};
use crate::desk::Desk;
use crate::widgets::{choice, has_bad_field, row, select_all};
use crate::work::{Activity, Task};

/// A system dialog that ends sooner than this was never shown.
const TOO_SOON: Duration = Duration::from_millis(500);

pub enum Answer {
    Chosen(PathBuf),
    Cancelled,
}

pub struct FileDialog {
    pub purpose: Purpose,
    listing: Listing,
    name: String,
    format: &'static str,
    problem: Option<String>,
    /// A file that exists, while the user is asked whether to replace it.
    to_replace: Option<PathBuf>,
    system: Option<Task<Option<PathBuf>>>,
    wants_focus: bool,
}

/// A path as people paste it: perhaps in quotes, as a `file://` address, or from `~`.
fn typed_path(folder: &Path, typed: &str) -> PathBuf {
    if folder.join(typed).exists() {
        return folder.join(typed);
    }
    let typed = typed.trim().trim_matches(['"', '\'']);
    let typed = typed.strip_prefix("file://").unwrap_or(typed);
    match (Path::new(typed).strip_prefix("~"), BaseDirs::new()) {
        (Ok(rest), Some(folders)) => folders.home_dir().join(rest),
        _ => folder.join(typed),
    }
}

impl FileDialog {
    pub fn new(purpose: Purpose, folder: PathBuf, stem: &str, desk: &Desk) -> Result<Self> {
        let format = purpose.formats().first().map_or("", |&(name, _)| name);
        let name = if format.is_empty() {
            String::new()
        } else {
            format!("{stem}{}.{format}", purpose.suffix())
        };
        let listing = Listing::new(&desk.ctx, folder)?;
        Ok(Self {
            purpose,
            listing,
            name,
            format,
            problem: None,
            to_replace: None,
            system: None,
            wants_focus: true,
        })
    }

    pub fn is_busy(&self) -> bool {
        self.listing.is_busy()
    }

    pub fn show(&mut self, desk: &Desk, settings: impl FnOnce(&mut Ui, &str)) -> Option<Answer> {
        let modal = Modal::new(Id::unique("file dialog")).show(&desk.ctx, |ui| {
            ui.set_width(520.0);
            ui.heading(self.purpose.title());
            ui.add_space(4.0);
            if let Some(path) = self.to_replace.clone() {
                return self.ask_to_replace(ui, path);
            }
            let mut chosen = self.pick(ui);
            let was_typing = ui.ctx().text_edit_focused();
            settings(ui, self.format);
            let is_entered = was_typing
                && !ui.ctx().text_edit_focused()
                && ui.input(|input| input.key_pressed(Key::Enter));
            if let Some(problem) = &self.problem {
                ui.colored_label(ui.visuals().error_fg_color, problem);
            }
            ui.separator();
            let mut answer = None;
            ui.horizontal(|ui| {
                let verb = if self.purpose == Purpose::Open { "Open file" } else { "Save file" };
                if ui.add_enabled(!self.name.trim().is_empty(), Button::new(verb)).clicked()
                    || is_entered
                {
                    chosen = Some(typed_path(self.listing.folder(), &self.name));
                }
                if ui.button("Cancel").clicked() {
                    answer = Some(Answer::Cancelled);
                }
                ui.add_space(24.0);
                if ui
                    .add_enabled(self.system.is_none(), Button::new("Use the system's dialog…"))
                    .clicked()
                {
                    self.ask_the_system(desk);
                }
            });
            let chosen =
                chosen.map(|path| (path, false)).or(self.system_choice().map(|path| (path, true)));
            let chosen = chosen.filter(|_| !has_bad_field(ui));
            answer.or(chosen.and_then(|(path, is_confirmed)| self.accept(path, is_confirmed)))
        });
        let is_escaped =
            !modal.any_popup_open && desk.ctx.input(|input| input.key_pressed(Key::Escape));
        modal.inner.or(is_escaped.then_some(Answer::Cancelled))
    }

    /// The folder, the name and the format. Returns a path on Enter or a double click.
    fn pick(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let clicked = self.listing.show(ui, &self.name);
        if let Some((path, _)) = &clicked {
            self.name = file_name(path);
        }
        let tip = "A name in this folder, or a whole path";
        let edit = TextEdit::singleline(&mut self.name).desired_width(f32::INFINITY).hint_text(tip);
        let response = row(ui, "File name", tip, |ui| ui.add(edit).accessible_name("File name"));
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            response.request_focus();
            select_all(ui, response.id, &self.name);
        }
        if response.changed() || clicked.is_some() {
            self.problem = None;
            self.format = self.purpose.format_of(self.name.trim().as_ref()).unwrap_or(self.format);
        }
        let formats = self.purpose.formats();
        if formats.len() > 1 && choice(ui, "Format", "The kind of file", &mut self.format, formats)
        {
            let name = Path::new(self.name.trim());
            let stem = if self.purpose.format_of(name).is_some() {
                name.with_extension("")
            } else {
                name.into()
            };
            self.name = stem.with_added_extension(self.format).to_string_lossy().into();
        }
        if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            self.wants_focus = true;
            return Some(typed_path(self.listing.folder(), &self.name));
        }
        clicked.and_then(|(path, is_double)| is_double.then_some(path))
    }

    /// `is_confirmed` if the user has agreed to replace a file of just this name.
    fn accept(&mut self, path: PathBuf, is_confirmed: bool) -> Option<Answer> {
        if path.is_dir() {
            self.listing.go_to(path.canonicalize().unwrap_or(path));
            self.name.clear();
            return None;
        }
        let checked = match self.purpose {
            Purpose::Open if path.exists() => return Some(Answer::Chosen(path)),
            Purpose::Open => {
                Err(format!("There is no file {}. Check the name and the folder.", path.display()))
            }
            purpose => purpose.complete(&path, self.format).and_then(|whole| {
                Output::new(&whole).map(|_| whole).map_err(|error| error.to_string())
            }),
        };
        match checked {
            Ok(whole) if whole.exists() && !(is_confirmed && whole == path) => {
                self.to_replace = Some(whole)
            }
            Ok(whole) => return Some(Answer::Chosen(whole)),
            Err(problem) => self.problem = Some(problem),
        }
        None
    }

    fn ask_to_replace(&mut self, ui: &mut Ui, path: PathBuf) -> Option<Answer> {
        ui.label(format!("{} exists already.", path.display()));
        ui.separator();
        let buttons = ui.horizontal(|ui| {
            ["Replace it", "Choose another name"].map(|label| ui.button(label).clicked())
        });
        let [replaces, goes_back] = buttons.inner;
        if goes_back {
            self.to_replace = None;
        }
        replaces.then_some(Answer::Chosen(path))
    }

    fn ask_the_system(&mut self, desk: &Desk) {
        let dialog = rfd::AsyncFileDialog::new()
            .set_title(self.purpose.title())
            .set_directory(self.listing.folder());
        // macOS wants the dialog made on this thread, though another may wait for it.
        let choice: std::pin::Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> =
            match self.purpose {
                Purpose::Open => Box::pin(dialog.pick_file()),
                _ => Box::pin(dialog.set_file_name(file_name(self.name.as_ref())).save_file()),
            };
        let wait = move |_: &_, _: &_| {
            Ok(pollster::block_on(choice).map(|file| file.path().to_path_buf()))
        };
        self.system = Some(Task::start(Activity::new("Choosing a file", None), desk, wait));
    }

    fn system_choice(&mut self) -> Option<PathBuf> {
        let Poll::Ready(outcome) = self.system.as_ref()?.poll() else { return None };
        let (path, task) = (outcome.flatten(), self.system.take()?);
        if path.is_none() && task.activity.began.elapsed() < TOO_SOON {
            self.problem = Some(
                "This desktop offers no dialog of its own. Pick a file above, or type its path."
                    .into(),
            );
        }
        path
    }
}
