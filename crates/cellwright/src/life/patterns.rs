//! `cellwright life patterns`

use cellwright_base::Result;
use cellwright_tasks::search::{PatternRecord, list_patterns};
use clap::Args;

use crate::{Shared, Status, terminal};

#[derive(Args)]
pub struct Patterns {
    /// List only those that fit every word: a rule, or words such as spaceship c/4 diagonal
    #[arg(value_name = "WORD")]
    words: Vec<String>,
}

impl Patterns {
    pub fn run(self, shared: &Shared) -> Result<Status> {
        let list = list_patterns(&self.words.join(" "))?;
        let row = |pattern: &PatternRecord| {
            let object = pattern.entry.object();
            let known = if pattern.credit.is_some() { "yes" } else { "" };
            [object.summary(), object.population().to_string(), known.into(), pattern.name.into()]
        };
        let rows = list.patterns.iter().map(row);
        let table = terminal::table(["object", "cells", "known", "name"], rows);
        let lines = [("patterns", list.patterns.len().to_string())];
        terminal::report_with(shared.json, &list, &lines, &table)?;
        Ok(Status::Done)
    }
}
