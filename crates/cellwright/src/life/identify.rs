//! `cellwright life identify`

use cellwright_life::{Identity, Object, Result};
use cellwright_tasks::internal::life::identity_json;
use clap::Args;

use super::start::Start;
use crate::interrupt::Interrupt;
use crate::{Shared, Status, terminal, values};

#[derive(Args)]
pub struct Identify {
    /// How many generations to wait for it to recur
    #[arg(long, value_name = "N", default_value = "1000", value_parser = values::positive, allow_negative_numbers = true)]
    max_period: u64,
    #[command(flatten)]
    start: Start,
}

impl Identify {
    pub fn run(self, shared: &Shared) -> Result<Status> {
        let (resources, interrupt) = (shared.resources()?, Interrupt::install());
        let (universe, seed) = self.start.load(shared.seed, &resources)?;
        let control = &interrupt.work;
        let identity = terminal::with_progress(control, self.max_period, "generations", || {
            universe.identify(self.max_period, control)
        })?;

        let (mut lines, objects) = identity.describe();
        lines.insert(0, ("rule", universe.rule().to_string()));
        lines.extend(seed.map(|seed| ("seed", seed.to_string())));
        let row = |(object, count): &(Object, u64)| {
            [
                count.to_string(),
                object.summary(),
                object.population().to_string(),
                object.code().into(),
            ]
        };
        let table = terminal::table(["count", "object", "cells", "code"], objects.iter().map(row));
        let json = identity_json(&identity, universe.rule(), seed);
        terminal::report_with(shared.json, &json, &lines, &table)?;
        Ok(if matches!(identity, Identity::Recurs(_)) { Status::Done } else { Status::No })
    }
}
