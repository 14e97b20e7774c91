//! What is in a folder. It is read on another thread, as a disk may be slow or far away.

use std::path::{Path, PathBuf};

use cellwright_base::Result;
use egui::{Button, RichText, ScrollArea, Ui};

use crate::files::file_name;
use crate::work::Latest;

const HEIGHT: f32 = 190.0;

pub struct Entry {
    pub path: PathBuf,
    pub is_folder: bool,
}

type Entries = std::io::Result<Vec<Entry>>;

pub struct Listing {
    reader: Latest<PathBuf, (PathBuf, Entries)>,
    folder: PathBuf,
    entries: Option<Entries>,
}

fn read(folder: &Path) -> Entries {
    let paths = std::fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let shown = paths.filter(|path| !file_name(path).starts_with('.'));
    let mut entries: Vec<Entry> =
        shown.map(|path| Entry { is_folder: path.is_dir(), path }).collect();
    entries.sort_by_cached_key(|entry| (!entry.is_folder, file_name(&entry.path).to_lowercase()));
    Ok(entries)
}

impl Listing {
    pub fn new(ctx: &egui::Context, folder: PathBuf) -> Result<Self> {
        let reader = Latest::new(ctx, |folder: PathBuf, reply| {
            let entries = read(&folder);
            reply.send((folder, entries));
        })?;
        reader.ask(folder.clone());
        Ok(Self { reader, folder, entries: None })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn go_to(&mut self, folder: PathBuf) {
        self.reader.ask(folder.clone());
        self.folder = folder;
        self.entries = None;
    }

    pub fn is_busy(&self) -> bool {
        self.reader.is_busy()
    }

    /// Returns a file that was clicked, and whether twice.
    pub fn show(&mut self, ui: &mut Ui, chosen: &str) -> Option<(PathBuf, bool)> {
        if let Some((_, entries)) = self.reader.take().filter(|(folder, _)| *folder == self.folder)
        {
            self.entries = Some(entries);
        }
        let mut entered = None;
        let mut clicked = None;
        ui.horizontal(|ui| {
            let parent = self.folder.parent();
            if ui
                .add_enabled(parent.is_some(), Button::new("Up"))
                .on_hover_text("The folder above")
                .clicked()
            {
                entered = parent.map(Path::to_path_buf);
            }
            ui.add(egui::Label::new(self.folder.to_string_lossy()).truncate());
        });
        let frame =
            egui::Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(4).inner_margin(4);
        frame.show(ui, |ui| {
            let height = HEIGHT.min(ui.ctx().content_rect().height() - 420.0).max(48.0);
            ui.set_min_size([ui.available_width(), height].into());
            let entries = match &self.entries {
                Some(Ok(entries)) => entries,
                Some(Err(cause)) => {
                    ui.label(format!("This folder cannot be read: {cause}"));
                    return;
                }
                None => return,
            };
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = ScrollArea::vertical()
                .id_salt(&self.folder)
                .max_height(height)
                .min_scrolled_height(height)
                .auto_shrink(false);
            area.show_rows(ui, ui.spacing().interact_size.y, entries.len(), |ui, rows| {
                for Entry { path, is_folder } in &entries[rows] {
                    let name = file_name(path);
                    let text = if *is_folder {
                        RichText::new(format!("{name}/")).strong()
                    } else {
                        name.as_str().into()
                    };
                    let response = ui.add(Button::selectable(name == chosen, text).truncate());
                    if response.clicked() && *is_folder {
                        entered = Some(path.clone());
                    } else if response.clicked() {
                        clicked = Some((path.clone(), response.double_clicked()));
                    }
                }
            });
        });
        if let Some(folder) = entered {
            self.go_to(folder);
        }
        clicked
    }
}
