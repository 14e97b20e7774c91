//! Life's settings and answers, as the command line takes and gives them.

use cellwright_base::{Diagnostic, Setting, message};
use cellwright_life::{
    Census, Control, Entry, Identity, NamedRule, Object, Outcome, Pattern, Resources, Result, Rule,
    Setup, Size, Soups, Symmetry, Universe,
};

use serde_json::{Value, json};

/// The soups that some flags give.
pub fn soups(
    rule: Rule,
    seed: u64,
    region: Option<Size>,
    density: Option<f64>,
    symmetry: Option<Symmetry>,
    warnings: &mut Vec<Diagnostic>,
) -> Soups {
    let mut soups = Soups::new(rule, seed);
    soups.symmetry = symmetry.unwrap_or_default();
    if soups.symmetry != Symmetry::MIXED {
        (soups.region, soups.density) =
            (region.unwrap_or(soups.region), density.unwrap_or(soups.density));
    } else if region.is_some() || density.is_some() {
        warnings.push(Diagnostic::information(message!(
            Setting::Symmetry.set_to("mixed"),
            " picks each soup's region and density, so those settings do nothing"
        )));
    }
    soups
}

pub fn census_json(census: &Census, is_complete: bool) -> Value {
    let mut json = json!(census);
    json["complete"] = is_complete.into();
    json
}

/// Every key is there whatever the kind, as null if it does not apply.
pub fn identity_json(identity: &Identity, rule: Rule, seed: Option<u64>) -> Value {
    let objects = identity.objects();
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
        "rule": rule.to_string(),
        "seed": seed,
    })
}

fn object_json(object: &Object) -> Value {
    json!(cellwright_life::ObjectRecord::from(object))
}

pub fn entry_json(entry: &Entry) -> Result<Value> {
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

pub fn rules_json() -> Value {
    let entry = |named: &NamedRule| json!({"name": named.name(), "rule": named.rule().to_string(), "steps": named.steps(), "summary": named.summary()});
    NamedRule::all().iter().map(entry).collect()
}
