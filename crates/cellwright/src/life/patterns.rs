//! `cellwright life patterns`

use cellwright_life::{Entry, Result};
use cellwright_tasks::internal::life::entry_json;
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
        let json = json!({"patterns": entries.iter().map(|entry| entry_json(entry)).collect::<Result<Value>>()?});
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
