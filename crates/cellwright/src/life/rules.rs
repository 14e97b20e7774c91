//! `cellwright life rules`

use cellwright_life::{NamedRule, Result};
use cellwright_tasks::internal::life::rules_json;
use serde_json::json;

use crate::{Shared, Status, terminal};

pub fn list(shared: &Shared) -> Result<Status> {
    let rules = NamedRule::all();
    let json = json!({"rules": rules_json()});
    let mut lines: Vec<(&str, String)> = Vec::new();
    for named in rules {
        lines.extend([(named.name(), named.summary().to_string()), ("", named.rule().to_string())]);
    }
    terminal::report(shared.json, &json, &lines)?;
    if !shared.json {
        terminal::say("\nTo watch one: cellwright life run --rule pyroclastic -o pyroclastic.gif");
    }
    Ok(Status::Done)
}
