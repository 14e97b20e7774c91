//! Saving the seed, or the generation on show.

use std::path::{Path, PathBuf};

use cellwright_life::{Control, Format, Result, Rule, Space, Universe};
use cellwright_render::Viewpoint;

use super::LifeTab;
use crate::context::AppContext;
use crate::files::{self, FileInfo, file_name};

/// Saves cells with the origin and the eye. Returns whether the file holds the laws, the space
/// and every cell in its place.
pub fn save_cells(
    what: &str,
    universe: &Universe,
    viewpoint: Viewpoint,
    path: &Path,
    control: &Control,
    context: &AppContext,
) -> Result<bool> {
    let format = Format::from_path(path).unwrap_or(Format::Life3);
    let mut seen = universe.snapshot();
    seen.set_origin(Some(viewpoint.origin()))?;
    seen.set_eye(Some(viewpoint.eye()))?;
    let has_no_warning = files::save(what, path, control, context, |out, warnings| {
        seen.write(format, out, warnings)
    })?;
    Ok(has_no_warning
        && match format {
            Format::Life3 | Format::Vox | Format::Rle3 => true,
            Format::Csv => {
                (universe.rule(), universe.space()) == (Rule::default(), Space::Unbounded)
            }
            _ => false,
        })
}

impl LifeTab {
    pub(super) fn store(&mut self, path: PathBuf) {
        let viewpoint = self.camera.viewpoint;
        self.worker.send("Storing the seed", move |it, control, context| {
            let what = if it.now.is_at_seed() { "the seed" } else { "the seed, not the generation on show," };
            if save_cells(what, &it.now.seed, viewpoint, &path, control, context)? {
                it.file_info = FileInfo::of(&path, true, it.now.revision);
            } else if it.file_info.saved != Some(it.now.revision) {
                context.warn(format!(
                    "{} has the cells, but not all of the laws and the universe. The tab counts as unsaved until it is stored as .life3.",
                    file_name(&path)
                ));
            }
            Ok(())
        });
    }
}
