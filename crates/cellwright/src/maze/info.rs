//! `cellwright maze info`

use cellwright_base::{Control, Result};
use serde_json::Value;

use super::input::{Input, summary};
use crate::interrupt::Interrupt;
use crate::{Shared, Status, terminal};

pub fn run(input: &Input, shared: &Shared) -> Result<Status> {
    let (resources, _interrupt) = (shared.resources()?, Interrupt::install());
    let (mut subject, name) = input.open(&resources)?;
    let json =
        terminal::with_spinner(None, "counting", || subject.survey(&resources, &Control::new()))
            .map_err(|error| error.in_file(&name))?;
    let mut lines = summary(&subject, json["length"].as_u64());
    for label in ["aisles", "doors", "dead ends", "junctions", "loops", "regions", "perfect"] {
        let shown = match &json[label.replace(' ', "_")] {
            Value::Bool(is_so) => if *is_so { "yes" } else { "no" }.into(),
            Value::Null => "not counted among wide 3D passages".into(),
            count => count.to_string(),
        };
        lines.push((label, shown));
    }
    terminal::report(shared.json, &json, &lines)?;
    Ok(Status::Done)
}
