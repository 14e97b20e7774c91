//! What a web page needs to know of the workbench, whose canvas it cannot read.

use super::{Workbench, closing};
use crate::context::AppContext;

impl Workbench {
    pub(crate) fn context(&self) -> &AppContext {
        &self.context
    }

    pub(crate) fn title(&self) -> &str {
        &self.title
    }

    /// The left of the status bar.
    pub(crate) fn status(&self) -> String {
        self.page().map(|page| page.summary()).unwrap_or_default()
    }

    /// The alerts, and the right of the status bar, a line each.
    pub(crate) fn messages(&self) -> String {
        let alerts = self.alerts.iter().map(|alert| alert.text.clone());
        let last = self.shown_activity().map_or(self.remark.clone(), |it| format!("{}…", it.label));
        alerts.chain([last]).collect::<Vec<_>>().join("\n")
    }

    /// Whether leaving now would lose anything.
    pub(crate) fn has_unsaved_work(&self) -> bool {
        self.tabs.iter().any(closing::has_unsaved_work) || !self.exporting.is_empty()
    }
}
