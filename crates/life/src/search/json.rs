//! Censuses and scans as JSON. One file is the report, the shard and the checkpoint.

use std::io::Write;

use cellwright_base::Budget;
use cellwright_base::text::decode;
use serde_json::{Value, json};

use super::census::Counts;
use super::{Behaviour, Census, Kind, Object, Scan, Soups, Survey, Symmetry, Tally, code};
use crate::{Error, Resources, Result, Rule};

const VERSION: u64 = 1;

/// The keys that every list of objects has.
pub fn object_json(object: &Object) -> Value {
    let mut value = json!({
        "code": object.code(),
        "kind": object.kind().to_string(),
        "period": object.period(),
        "displacement": object.displacement(),
        "speed": object.speed(),
        "cells": object.cells().iter().map(|cell| cell.at).collect::<Vec<_>>(),
    });
    if object.rule().states() > 2 {
        value["states"] = object.cells().iter().map(|cell| cell.state).collect();
    }
    value
}

fn tally_json(tally: &Tally) -> Value {
    let mut value = object_json(&tally.object);
    (value["count"], value["first_soup"]) = (tally.count.into(), tally.first_soup.into());
    value
}

/// A census as its file holds it.
pub fn census_json(census: &Census) -> Value {
    let Soups { rule, seed, region, density, symmetry, max_generations } = census.soups;
    let is_fixed = symmetry != Symmetry::MIXED;
    json!({
        "format": "cellwright census",
        "version": VERSION,
        "rule": rule.to_string(),
        "seed": seed,
        "region": is_fixed.then_some(region),
        "density": is_fixed.then_some(density),
        "symmetry": symmetry.name(),
        "max_generations": max_generations,
        "ranges": census.ranges.iter().map(|range| json!({"first": range.start, "soups": range.end - range.start})).collect::<Value>(),
        "soups": census.soups(),
        "died": census.died(),
        "unsettled": census.unsettled(),
        "objects": census.objects().into_iter().map(tally_json).collect::<Value>(),
    })
}

/// A scan as its file holds it.
pub fn scan_json(scan: &Scan) -> Value {
    let survey = |survey: &Survey| {
        json!({
            "rule": survey.rule.to_string(),
            "behaviour": survey.behaviour.to_string(),
            "soups": survey.soups,
            "unsettled": survey.unsettled,
            "spaceships": survey.spaceships.iter().map(tally_json).collect::<Value>(),
        })
    };
    json!({
        "format": "cellwright scan",
        "version": VERSION,
        "seed": scan.seed,
        "soups": scan.soups,
        "complete": scan.is_complete(),
        "rules": scan.surveys.iter().map(survey).collect::<Value>(),
        "waiting": scan.rules[scan.surveys.len()..].iter().map(Rule::to_string).collect::<Value>(),
        "current": scan.current.as_ref().map(census_json),
    })
}

/// Writes a value on one line.
pub fn write_json(value: &Value, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "{value}").map_err(|cause| Error::io("write", &cause))
}

fn parse(bytes: &[u8], kind: &str, resources: &Resources) -> Result<Value> {
    let mut budget = Budget::new(resources);
    // Each number of a cell takes two characters in the file, and far more once it is parsed.
    budget.take(48 * bytes.len() as u64, "reading it")?;
    let remedy = format!("give the .json file of a {kind}");
    let value: Value = serde_json::from_str(&decode(bytes, &mut budget)?)
        .map_err(|cause| Error::input(format!("it is not whole JSON ({cause})"), remedy.clone()))?;
    if value["format"] != format!("cellwright {kind}") {
        return Err(Error::input(format!("it is not a {kind}"), remedy));
    }
    match number(&value, "version")? {
        VERSION => Ok(value),
        version => Err(Error::input(
            format!("it is of version {version}"),
            "read it with a later Cellwright",
        )),
    }
}

fn spoilt(key: &str, value: &Value) -> Error {
    let shown: String = value[key].to_string().chars().take(60).collect();
    Error::input(format!("its \"{key}\" cannot be {shown}"), "use the file as it was written")
}

fn field<'a, T>(
    value: &'a Value,
    key: &str,
    read: impl FnOnce(&'a Value) -> Option<T>,
) -> Result<T> {
    read(&value[key]).ok_or_else(|| spoilt(key, value))
}

fn number(value: &Value, key: &str) -> Result<u64> {
    field(value, key, Value::as_u64)
}

fn list<T>(value: &Value, key: &str, read: impl FnMut(&Value) -> Result<T>) -> Result<Vec<T>> {
    field(value, key, Value::as_array)?.iter().map(read).collect()
}

fn parsed<T: std::str::FromStr>(value: &Value) -> Option<T> {
    value.as_str()?.parse().ok()
}

fn read_tally(value: &Value, rule: Rule) -> Result<Tally> {
    let (kind, period, cells) = field(value, "code", |code| code::decode(code.as_str()?))?;
    let is_possible = |moves: &[i64; 3]| {
        Kind::of(period, *moves) == kind && moves.iter().all(|n| n.unsigned_abs() <= period)
    };
    let displacement = field(value, "displacement", |moves| {
        serde_json::from_value(moves.clone()).ok().filter(is_possible)
    })?;
    Ok(Tally {
        object: Object::new(rule, period, displacement, cells),
        count: number(value, "count")?,
        first_soup: number(value, "first_soup")?,
    })
}

fn read_census(value: &Value) -> Result<Census> {
    let mut soups = Soups::new(field(value, "rule", parsed)?, number(value, "seed")?);
    (soups.symmetry, soups.max_generations) =
        (field(value, "symmetry", parsed)?, number(value, "max_generations")?);
    if soups.symmetry != Symmetry::MIXED {
        soups.region =
            field(value, "region", |region| serde_json::from_value(region.clone()).ok())?;
        soups.density = field(value, "density", Value::as_f64)?;
    }
    let mut census = Census::new(soups)?;
    list(value, "ranges", |range| {
        let first = number(range, "first")?;
        census.cover(
            first..field(range, "soups", |count| {
                first.checked_add(count.as_u64().filter(|&count| count > 0)?)
            })?,
        )
    })?;
    let total =
        field(value, "soups", |count| count.as_u64().filter(|&count| count == census.soups()))?;
    let share =
        |key: &str| field(value, key, |count| count.as_u64().filter(|&count| count <= total));
    census.counts =
        Counts { died: share("died")?, unsettled: share("unsettled")?, ..Counts::default() };
    list(value, "objects", |object| {
        read_tally(object, soups.rule).map(|tally| census.counts.add(tally))
    })?;
    Ok(census)
}

fn read_scan(value: &Value) -> Result<Scan> {
    let surveys = list(value, "rules", |survey| {
        let (rule, all) = (
            field(survey, "rule", parsed)?,
            [Behaviour::Dying, Behaviour::Settling, Behaviour::Growing],
        );
        let behaviour =
            field(survey, "behaviour", |name| all.into_iter().find(|it| *name == it.to_string()))?;
        let spaceships = list(survey, "spaceships", |ship| read_tally(ship, rule))?;
        Ok(Survey {
            rule,
            behaviour,
            soups: number(survey, "soups")?,
            unsettled: number(survey, "unsettled")?,
            spaceships,
        })
    })?;
    let waiting: Vec<Rule> =
        list(value, "waiting", |rule| parsed(rule).ok_or_else(|| spoilt("waiting", value)))?;
    let rules = surveys.iter().map(|survey| survey.rule).chain(waiting.iter().copied()).collect();
    let mut scan =
        Scan { surveys, ..Scan::new(rules, number(value, "soups")?, number(value, "seed")?) };
    scan.current =
        Some(&value["current"]).filter(|census| !census.is_null()).map(read_census).transpose()?;
    if scan
        .current
        .as_ref()
        .is_some_and(|census| Some(census.soups) != waiting.first().map(|&rule| scan.source(rule)))
    {
        return Err(spoilt("current", value));
    }
    Ok(scan)
}

impl Census {
    /// Writes it as JSON.
    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        write_json(&census_json(self), out)
    }

    /// Reads what [`write`](Self::write) wrote. Messages call it `name`.
    pub fn read(bytes: &[u8], name: &str, resources: &Resources) -> Result<Self> {
        parse(bytes, "census", resources)
            .and_then(|value| read_census(&value))
            .map_err(|error| error.in_file(name))
    }
}

impl Scan {
    /// Writes it as JSON, with all that is needed to go on.
    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        write_json(&scan_json(self), out)
    }

    /// Reads what [`write`](Self::write) wrote. Messages call it `name`.
    pub fn read(bytes: &[u8], name: &str, resources: &Resources) -> Result<Self> {
        parse(bytes, "scan", resources)
            .and_then(|value| read_scan(&value))
            .map_err(|error| error.in_file(name))
    }
}
