//! Running many universes as one array.

use std::collections::HashMap;

use cellwright_base::Setting;
use cellwright_life::{Boundary, Rule, Size};
use cellwright_tasks::life::{self, BatchPlan};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::calls::exception;
use crate::jobs::Call;
use crate::keywords::Keywords;
use crate::plans::parse_rule;

/// Returns the states, and the sides of each universe.
#[pyfunction]
pub fn run_batch<'py>(
    py: Python<'py>,
    states: PyReadonlyArray1<'_, u8>,
    count: usize,
    shape: Size,
    rules: Vec<String>,
    keywords: Keywords<'_>,
) -> PyResult<(Bound<'py, PyArray1<u8>>, Size)> {
    let hardware = keywords.hardware()?;
    let plan = BatchPlan {
        states: states.as_slice()?,
        count,
        shape,
        rules: parse_rules(py, &rules)?,
        boundary: keywords.choice(Setting::Boundary)?.unwrap_or(Boundary::None),
        steps: keywords.count(Setting::Steps)?.unwrap_or(1),
        device: hardware.device,
    };
    let call = Call::new(py, hardware.resources().map_err(exception)?);
    let batch = call.run(|context| life::run_batch(&plan, context))?;
    Ok((batch.states.into_pyarray(py), batch.shape))
}

/// Reads each different rule once, so that it is warned of once.
fn parse_rules(py: Python<'_>, texts: &[String]) -> PyResult<Vec<Rule>> {
    let mut known = HashMap::new();
    let mut rules = Vec::new();
    for text in texts {
        if !known.contains_key(text) {
            known.insert(text, parse_rule(py, text)?);
        }
        rules.push(known[text]);
    }
    Ok(rules)
}
