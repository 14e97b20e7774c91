//! Which of a tab's fields are red, so that nothing runs on what such a field held before.

use std::collections::BTreeMap;

use cellwright_base::text::quote;
use cellwright_base::{Error, Result};
use egui::{Context, Id, Order, Ui};

/// The text of each red field, by its tab and its label. It lasts while a field is folded away.
#[derive(Clone, Default)]
struct Rejected {
    current_tab: u64,
    texts: BTreeMap<(u64, String), String>,
}

fn with_rejected<T>(ctx: &Context, work: impl FnOnce(&mut Rejected) -> T) -> T {
    ctx.data_mut(|data| work(data.get_temp_mut_or_default(Id::unique("rejected fields"))))
}

/// Says whose fields are shown and checked from here on.
pub fn enter_tab(ctx: &Context, tab: u64) {
    with_rejected(ctx, |rejected| rejected.current_tab = tab);
}

/// Notes the text that a field has rejected, or that it has none. A dialog checks its own fields.
pub(super) fn record(ui: &Ui, label: &str, text: Option<&str>) {
    if ui.layer_id().order != Order::Background {
        return;
    }
    with_rejected(ui.ctx(), |rejected| {
        let key = (rejected.current_tab, label.to_string());
        match text {
            Some(text) => rejected.texts.insert(key, text.into()),
            None => rejected.texts.remove(&key),
        }
    });
}

/// Fails if one of the current tab's fields with these labels is red.
pub fn check_fields(ctx: &Context, labels: &[&str]) -> Result<()> {
    with_rejected(ctx, |rejected| {
        for &label in labels {
            if let Some(text) = rejected.texts.get(&(rejected.current_tab, label.to_string())) {
                let problem = format!("{label} cannot be {}, so nothing was done", quote(text));
                return Err(Error::input(problem, "correct it, or press Escape in it"));
            }
        }
        Ok(())
    })
}
