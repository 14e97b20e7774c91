//! Saving the seed, or the generation on show.

use std::path::{Path, PathBuf};

use cellwright_life::{Control, Result, Universe};
use cellwright_render::Viewpoint;
use cellwright_tasks::formats::Content;
use cellwright_tasks::life::{self, RunPlan, SavePlan, Started};

use super::LifeTab;
use crate::context::AppContext;
use crate::files::{FileInfo, file_name};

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
    let mut seen = universe.snapshot();
    seen.set_origin(Some(viewpoint.origin()))?;
    seen.set_eye(Some(viewpoint.eye()))?;
    let save = SavePlan {
        outputs: vec![path.into()],
        fallback: Content::Universe.formats().next(),
        force: true,
        ..SavePlan::default()
    };
    let plan = RunPlan { steps: Some(0), save, ..RunPlan::default() };
    let report =
        context.save(what, path, control, |job| life::run_from(Started::new(seen), &plan, job))?;
    Ok(report.is_saved_whole)
}

impl LifeTab {
    pub(super) fn store(&mut self, path: PathBuf) {
        let viewpoint = self.camera.seed_viewpoint;
        self.worker.send("Storing the seed", move |it, control, context| {
            let what = if it.now.is_at_seed() {
                "the seed"
            } else {
                "the seed, not the generation on show,"
            };
            if save_cells(what, &it.now.seed, viewpoint, &path, control, context)? {
                it.file_info = FileInfo::of(&path, true, it.now.revision);
            } else if it.file_info.saved != Some(it.now.revision) {
                context.warn(format!(
                    "{} has the cells, but not all of the laws and the universe. \
                     The tab counts as unsaved until it is stored as .life3.",
                    file_name(&path)
                ));
            }
            Ok(())
        });
    }
}
