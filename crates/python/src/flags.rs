//! Keyword arguments, which come as the text of the command line's flags. So both take the same
//! values, and refuse the same with the same words.

use std::collections::HashMap;
use std::str::FromStr;

use cellwright_base::random::seed_from_clock;
use cellwright_base::text::quote;
use cellwright_base::{Error, Resources, Result, values};
use pyo3::prelude::*;

#[derive(FromPyObject)]
pub struct Flags(HashMap<String, String>);

impl Flags {
    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub fn is_set(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn value<T>(
        &self,
        name: &str,
        read: impl Fn(&str) -> values::Parsed<T>,
    ) -> Result<Option<T>> {
        let refusal =
            |text: &str, remedy| Error::input(format!("{name} cannot be {}", quote(text)), remedy);
        self.text(name).map(|text| read(text).map_err(|remedy| refusal(text, remedy))).transpose()
    }

    pub fn choice<T: FromStr<Err = Error>>(&self, name: &str) -> Result<Option<T>> {
        self.text(name).map(str::parse).transpose()
    }

    pub fn seed(&self) -> Result<u64> {
        Ok(self.value("seed", values::count)?.unwrap_or_else(seed_from_clock))
    }

    pub fn resources(&self) -> Result<Resources> {
        let usual = Resources::default();
        let threads = self.value("threads", values::count)?;
        usual
            .with_max_memory(self.value("max_memory", values::bytes)?.unwrap_or(usual.max_memory()))
            .with_backend(self.choice("backend")?.unwrap_or(usual.backend()))?
            .with_threads(
                threads.map_or(usual.threads(), |count| count.try_into().unwrap_or(usize::MAX)),
            )
    }
}
