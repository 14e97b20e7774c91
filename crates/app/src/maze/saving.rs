//! Saving the drawing, the filled maze and the path.

use std::path::PathBuf;

use cellwright_base::internal::values;
use cellwright_maze::{Drawing, Format, Route};
use egui::Ui;

use super::MazeTab;
use crate::files::{self, Filing, Purpose, file_name};
use crate::widgets::Field;
use crate::work::{Activity, Task};

impl MazeTab {
    pub(super) fn show_picture_scale(&mut self, ui: &mut Ui, extension: &str) {
        if matches!(extension, "png" | "pbm") {
            let field = Field::new("Scale", "Pixels a block", self.picture_scale);
            self.picture_scale =
                field.live().show(ui, values::positive).unwrap_or(self.picture_scale);
        }
    }

    pub(super) fn save(&mut self, path: PathBuf) {
        let (format, scale) =
            (Format::from_path(&path).unwrap_or(Format::Text), self.picture_scale);
        self.worker.send("Saving", move |it, control, desk| {
            let drawing = Drawing::new(&it.now.drawn).with_scale(scale);
            files::save("the maze", &path, control, desk, |out, warnings| {
                drawing.write(format, out, &desk.resources, warnings)
            })?;
            it.file(Filing::of(&path, true, it.now.revision));
            Ok(())
        });
    }

    pub(super) fn export(&self, purpose: Purpose, path: PathBuf) -> Task<()> {
        let (format, scale) =
            (Format::from_path(&path).unwrap_or(Format::Text), self.picture_scale);
        let (now, activity) =
            (self.now().clone(), Activity::new(format!("Saving {}", file_name(&path)), None));
        Task::start(activity, &self.desk, move |control, desk| {
            if purpose == Purpose::Path {
                return files::save("the path", &path, control, desk, |out, _| {
                    Route::write_csv(now.route(), out)
                })
                .map(drop);
            }
            let remains = now.remains()?;
            let drawing =
                Drawing::new(&now.drawn).with_solution(&remains, now.route()).with_scale(scale);
            files::save("the filled maze", &path, control, desk, |out, warnings| {
                drawing.write(format, out, &desk.resources, warnings)
            })
            .map(drop)
        })
    }
}
