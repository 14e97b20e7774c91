//! `cellwright life identify`

use cellwright_life::{Identity, Object, Result};
use cellwright_tasks::Stage;
use cellwright_tasks::internal::life::identity_json;
use clap::Args;

use super::start::StartFlags;

use crate::{Shared, Status, terminal, values};

#[derive(Args)]
pub struct Identify {
    /// How many generations to wait for it to recur
    #[arg(long, value_name = "N", default_value = "1000", value_parser = values::positive, allow_negative_numbers = true)]
    max_period: u64,
    #[command(flatten)]
    start: StartFlags,
}

impl Identify {
    pub fn run(self, shared: &Shared) -> Result<Status> {
        let (universe, seed, identity) = shared.run_job(|context| {
            let started =
                cellwright_tasks::life::start(&self.start.plan(shared.seed, context)?, context)?;
            let stage = Stage::counting("identifying", self.max_period, "generations");
            let identity = context
                .stage(stage, |_, control| started.universe.identify(self.max_period, control))?;
            Ok((started.universe, started.seed, identity))
        })?;

        let mut lines = identity.describe();
        let objects = identity.objects();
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
