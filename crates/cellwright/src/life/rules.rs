//! `cellwright life rules`

use cellwright_base::Result;
use cellwright_tasks::search::list_rules;

use crate::{Shared, Status, terminal};

pub fn list(shared: &Shared) -> Result<Status> {
    let list = list_rules();
    let mut lines: Vec<(&str, String)> = Vec::new();
    for named in &list.rules {
        lines.push((named.name, named.summary.into()));
        lines.push(("", named.rule.clone()));
    }
    terminal::report(shared.json, &list, &lines)?;
    if !shared.json {
        terminal::say("\nTo watch one: cellwright life run --rule pyroclastic -o pyroclastic.gif");
    }
    Ok(Status::Done)
}
