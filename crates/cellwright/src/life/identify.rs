//! `cellwright life identify`

use cellwright_life::internal::{describe, object_json};
use cellwright_life::{Identity, Object, Outcome, Result};
use clap::Args;
use serde_json::{Value, json};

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

        let (mut lines, objects) = describe(&identity);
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
        let mut json = to_json(&identity, objects);
        (json["rule"], json["seed"]) = (universe.rule().to_string().into(), seed.into());
        terminal::report_with(shared.json, &json, &lines, &table)?;
        Ok(if matches!(identity, Identity::Recurs(_)) { Status::Done } else { Status::No })
    }
}

/// Every key is there whatever the kind, as null if it does not apply.
fn to_json(identity: &Identity, objects: &[(Object, u64)]) -> Value {
    let it = if let Identity::Recurs(it) = identity { Some(it) } else { None };
    let (outcome, generation) = match identity {
        Identity::Recurs(_) => ("recurs", None),
        Identity::Dies(generation) => ("dies", Some(generation)),
        Identity::Other(Outcome::Settles(generation, _)) => ("settles", Some(generation)),
        Identity::Other(Outcome::Grows(generation)) => ("grows", Some(generation)),
        Identity::Other(Outcome::Unknown(generation)) => ("unknown", Some(generation)),
        _ => ("unknown", None),
    };
    let counted = |(object, count): &(Object, u64)| {
        let mut value = object_json(object);
        value["count"] = (*count).into();
        value
    };
    json!({
        "kind": it.map_or(if outcome == "dies" { "dies" } else { "other" }.into(), |it| it.object.kind().to_string()),
        "period": it.map(|it| it.object.period()),
        "displacement": it.map(|it| it.displacement),
        "code": it.map(|it| it.object.code()),
        "speed": it.and_then(|it| it.object.speed()),
        "populations": it.map(|it| &it.populations),
        "symmetry": it.map(|it| it.symmetry),
        "least_rule": it.map(|it| it.least_rule.to_string()),
        "greatest_rule": it.map(|it| it.greatest_rule.to_string()),
        "outcome": outcome,
        "generation": generation,
        "objects": objects.iter().map(counted).collect::<Value>(),
    })
}
