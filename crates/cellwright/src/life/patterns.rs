//! `cellwright life patterns`

use cellwright_life::internal::object_json;
use cellwright_life::{Control, Entry, Identity, Pattern, Resources, Result, Setup, Universe};
use clap::Args;
use serde_json::{Value, json};

use crate::{Shared, Status, terminal};

#[derive(Args)]
pub struct Patterns {
    /// List only those that fit every word: a rule, or words such as spaceship c/4 diagonal
    #[arg(value_name = "WORD")]
    words: Vec<String>,
}

impl Patterns {
    pub fn run(self, shared: &Shared) -> Result<Status> {
        let entries: Vec<&Entry> = Entry::search(&self.words.join(" ")).collect();
        let json = json!({"patterns": entries.iter().map(|entry| to_json(entry)).collect::<Result<Value>>()?});
        let row = |entry: &&Entry| {
            let (object, known) =
                (entry.object(), if entry.credit().is_some() { "yes" } else { "" });
            [object.summary(), object.population().to_string(), known.into(), entry.name().into()]
        };
        let table = terminal::table(["object", "cells", "known", "name"], entries.iter().map(row));
        terminal::report_with(
            shared.json,
            &json,
            &[("patterns", entries.len().to_string())],
            &table,
        )?;
        Ok(Status::Done)
    }
}

fn to_json(entry: &Entry) -> Result<Value> {
    let mut value = json!({"name": entry.name(), "rule": entry.object().rule().to_string(), "credit": entry.credit()});
    if let (Value::Object(keys), Value::Object(more)) = (&mut value, object_json(entry.object())) {
        keys.extend(more);
    }
    // The cells and their heading are those that --pattern gives.
    if entry.name() != entry.object().name() {
        let universe = Universe::from_pattern(
            &Pattern::named(entry.name())?,
            &Setup::default(),
            &Resources::default(),
            &mut Vec::new(),
        )?;
        if let Identity::Recurs(it) = universe.identify(entry.object().period(), &Control::new())? {
            value["displacement"] = json!(it.displacement);
            value["cells"] = universe.cells().map(|cell| json!(cell.at)).collect();
        }
    }
    Ok(value)
}
