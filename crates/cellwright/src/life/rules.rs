//! `cellwright life rules`

use cellwright_life::{NamedRule, Result};
use serde_json::{Value, json};

use crate::{Shared, Status, terminal};

pub fn list(shared: &Shared) -> Result<Status> {
    let rules = NamedRule::all();
    let entry = |named: &NamedRule| json!({"name": named.name(), "rule": named.rule().to_string(), "steps": named.steps(), "summary": named.summary()});
    let json = json!({"rules": rules.iter().map(entry).collect::<Vec<Value>>()});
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
