//! Making, stepping and reading a universe.

use cellwright_base::{Diagnostic, values};
use cellwright_life::array::{Order, array_bounds, from_array, to_array};
use cellwright_life::{
    Control, Error, NamedRule, Pattern, Point, Resources, Result, Setup, Size, Soup,
};
use cellwright_render::Look;
use cellwright_tasks::internal::life::{identity_json, named_pattern};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::calls::{Destination, Source, exception, long, long_with_progress};
use crate::drawing;
use crate::flags::Flags;

#[pyclass(module = "cellwright._native")]
pub struct Universe {
    pub cells: cellwright_life::Universe,
    /// What the flags of a picture leave open.
    pub look: Look,
    #[pyo3(get)]
    seed: Option<u64>,
}

fn order(is_fortran: bool) -> Order {
    if is_fortran { Order::Fortran } else { Order::C }
}

impl Universe {
    pub fn of_pattern(
        py: Python<'_>,
        flags: &Flags,
        pattern: impl FnOnce(&Setup, &Resources, &Control, &mut Vec<Diagnostic>) -> Result<Pattern>
        + Send,
    ) -> PyResult<Self> {
        long(py, |control, warnings| {
            let (setup, resources) = (flags.setup(warnings)?, flags.resources()?);
            let pattern = pattern(&setup, &resources, control, warnings)?;
            let cells =
                cellwright_life::Universe::from_pattern(&pattern, &setup, &resources, warnings)?;
            Ok(Self { cells, look: Look::default(), seed: None })
        })
    }
}

#[pymethods]
impl Universe {
    #[staticmethod]
    fn empty(py: Python<'_>, flags: Flags) -> PyResult<Self> {
        Self::of_pattern(py, &flags, |_, _, _, _| Ok(Pattern::default()))
    }

    #[staticmethod]
    fn read(py: Python<'_>, source: Source, flags: Flags) -> PyResult<Self> {
        Self::of_pattern(py, &flags, |_, resources, _, warnings| {
            source.with(resources, |bytes, name| Pattern::read(bytes, name, resources, warnings))
        })
    }

    #[staticmethod]
    fn named(py: Python<'_>, name: &str, flags: Flags) -> PyResult<Self> {
        Self::of_pattern(py, &flags, |setup, _, _, _| named_pattern(name, setup))
    }

    #[staticmethod]
    fn from_array(
        py: Python<'_>,
        states: PyReadonlyArray1<'_, u8>,
        shape: Size,
        is_fortran: bool,
        flags: Flags,
    ) -> PyResult<Self> {
        let states = states.as_slice()?;
        Self::of_pattern(py, &flags, |_, resources, control, _| {
            from_array(states, shape, order(is_fortran), resources, control)
        })
    }

    #[staticmethod]
    fn random(py: Python<'_>, flags: Flags) -> PyResult<Self> {
        long(py, |control, warnings| {
            let mut soup =
                Soup::new(flags.value("density", values::density)?.unwrap_or(0.0), flags.seed()?);
            (soup.region, soup.classic) =
                (flags.value("region", values::size)?, flags.is_set("classic"));
            // Filled apart from being made, so that it can be interrupted.
            let (setup, resources) = (flags.setup(warnings)?, flags.resources()?);
            let mut cells =
                cellwright_life::Universe::from_soup(&Soup::new(0.0, 0), &setup, &resources)?;
            cells.fill(&soup, control)?;
            Ok(Self { cells, look: Look::default(), seed: Some(soup.seed) })
        })
    }

    #[staticmethod]
    fn showcase(py: Python<'_>, name: &str, flags: Flags) -> PyResult<Self> {
        long(py, |_, warnings| {
            let named = NamedRule::find(name).ok_or_else(|| {
                Error::input(
                    format!("no rule is named `{name}`"),
                    "give a name from cellwright.life.rules()",
                )
            })?;
            let mut soup = named.soup();
            soup.seed = flags.value("seed", values::count)?.unwrap_or(soup.seed);
            let cells = named.start(&soup, &flags.setup(warnings)?, &flags.resources()?)?;
            Ok(Self { cells, look: Look::suiting(named), seed: Some(soup.seed) })
        })
    }

    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        long(py, |_, _| {
            Ok(Self { cells: self.cells.snapshot(), look: self.look.clone(), seed: self.seed })
        })
    }

    fn step(&mut self, py: Python<'_>, flags: Flags, progress: Option<Py<PyAny>>) -> PyResult<()> {
        long_with_progress(py, progress, |control, _| {
            self.cells.run(flags.value("steps", values::count)?.unwrap_or(1), control)
        })
    }

    #[getter]
    fn rule(&self) -> String {
        self.cells.rule().to_string()
    }

    #[getter]
    fn size(&self) -> Option<Size> {
        self.cells.space().size()
    }

    #[getter]
    fn boundary(&self) -> String {
        self.cells.space().boundary().to_string()
    }

    #[getter]
    fn generation(&self) -> u64 {
        self.cells.generation()
    }

    fn population(&self, py: Python<'_>) -> u64 {
        py.detach(|| self.cells.population())
    }

    fn bounds(&self, py: Python<'_>) -> Option<[Point; 2]> {
        py.detach(|| self.cells.bounds()).map(|bounds| [bounds.min, bounds.max])
    }

    fn state(&self, at: Point) -> u8 {
        self.cells.state(at)
    }

    fn set_state(&mut self, at: Point, state: u8) -> PyResult<()> {
        self.cells.set_state(at, state).map_err(exception)
    }

    /// x, y, z and state, for one cell after another.
    fn list_cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let numbers = long(py, |control, _| {
            let (mut budget, mut numbers) = (self.cells.spare_budget(), Vec::new());
            for cell in self.cells.cells() {
                control.check()?;
                budget.reserve(&mut numbers, 4, "the list of cells")?;
                numbers.extend(cell.at.into_iter().chain([cell.state.into()]));
            }
            Ok(numbers)
        })?;
        Ok(numbers.into_pyarray(py))
    }

    fn to_array<'py>(
        &self,
        py: Python<'py>,
        is_fortran: bool,
    ) -> PyResult<(Bound<'py, PyArray1<u8>>, Size)> {
        let (states, shape) = long(py, |control, _| {
            let region = array_bounds(&self.cells);
            Ok((to_array(&self.cells, region, order(is_fortran), control)?, region.1))
        })?;
        Ok((states.into_pyarray(py), shape))
    }

    fn identify(&self, py: Python<'_>, flags: Flags) -> PyResult<String> {
        long(py, |control, _| {
            let max_period = flags.value("max_period", values::positive)?.unwrap_or(1);
            let identity = self.cells.identify(max_period, control)?;
            Ok(identity_json(&identity, self.cells.rule(), self.seed).to_string())
        })
    }

    fn write(&self, py: Python<'_>, to: Destination, flags: Flags) -> PyResult<Vec<u8>> {
        long(py, |control, warnings| drawing::write(self, &to, &flags, control, warnings))
    }
}
