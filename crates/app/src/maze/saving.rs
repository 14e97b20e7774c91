//! Saving the drawing, the filled maze and the path.

use std::path::PathBuf;

use cellwright_base::values;
use cellwright_maze::{Drawing, Format, Route};
use egui::Ui;

use super::MazeTab;
use crate::files::{self, FileInfo, Purpose, file_name};
use crate::widgets::Field;
use crate::work::{Activity, Task};

impl MazeTab {
    pub(super) fn show_picture_scale(&mut self, ui: &mut Ui, extension: &str) {
        if matches!(extension, "png" | "pbm" | "gif") {
            let field = Field::new("Scale", "Pixels a block", self.picture_scale);
            self.picture_scale =
                field.live().show(ui, values::positive).unwrap_or(self.picture_scale);
        }
    }

    pub(super) fn save(&mut self, path: PathBuf) {
        let (format, scale) =
            (Format::from_path(&path).unwrap_or(Format::Text), self.picture_scale);
        self.worker.send("Saving", move |it, control, context| {
            let drawing = Drawing::new(&it.now.drawn).with_scale(scale);
            let is_whole = files::save("the maze", &path, control, context, |out, warnings| {
                drawing.write(format, out, &context.resources, warnings)
            })?;
            // These formats have no marks at all, so the work is not yet safe.
            if is_whole
                || !matches!(format, Format::MovingAi | Format::MouseBinary | Format::MouseNum)
            {
                it.file(FileInfo::of(&path, true, it.now.revision));
            }
            Ok(())
        });
    }

    pub(super) fn export(&self, purpose: Purpose, path: PathBuf) -> Task<()> {
        let (format, scale) =
            (Format::from_path(&path).unwrap_or(Format::Text), self.picture_scale);
        let (now, rules, printing) =
            (self.now().clone(), self.worker.state.rules, self.printing.clone());
        let activity = Activity::new(format!("Saving {}", file_name(&path)));
        Task::start(activity, &self.context, move |control, context| {
            let saved = match purpose {
                Purpose::Print => printing.save(&now, &path, control, context),
                Purpose::Path => files::save("the path", &path, control, context, |out, _| {
                    Route::write_csv(now.route(), out)
                }),
                _ => {
                    let (marked, remains) = (now.marked()?, now.remains()?);
                    let drawing = Drawing::new(&marked)
                        .with_solution(&remains, now.route())
                        .with_scale(scale)
                        .with_rules(rules);
                    files::save("the filled maze", &path, control, context, |out, warnings| {
                        drawing.write(format, out, &context.resources, warnings)
                    })
                }
            };
            saved.map(drop)
        })
    }
}
