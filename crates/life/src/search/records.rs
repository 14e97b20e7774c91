//! Censuses and scans as JSON. One file is the report, the shard and the checkpoint.
//!
//! The structs here are version 1 of the files, key by key. Reading turns bytes into a record, and
//! then checks the record once as it becomes a [`Census`] or a [`Scan`].

use std::fmt::{self, Display};
use std::io::Write;
use std::ops::Range;
use std::str::FromStr;

use cellwright_base::Budget;
use cellwright_base::text::decode;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};

use super::census::Target;
use super::counting::Counts;
use super::ranges::RangeSet;
use super::{Behaviour, Census, Kind, Object, Scan, Soups, Survey, Symmetry, Tally, code};
use crate::{Error, ErrorKind, Point, Resources, Result, Rule, Size};

const VERSION: u64 = 1;
/// An error shows no more of a value than this many characters.
const LONGEST_VALUE: usize = 80;
/// The memory that the records take for each byte of a file, at most.
const BYTES_PARSED: u64 = 8;
const AS_WRITTEN: &str = "use the file as it was written";

/// What a search's file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchKind {
    /// A [`Census`].
    Census,
    /// A [`Scan`].
    Scan,
}

/// An object as it stands in every list of objects in JSON.
///
/// Only the code, the displacement and the counts are read back. The rest follows from those.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ObjectRecord {
    /// See [`Object::code`].
    pub code: String,
    /// `still`, `oscillator` or `spaceship`.
    #[serde(skip_deserializing)]
    pub kind: String,
    /// The generations after which it recurs.
    #[serde(skip_deserializing)]
    pub period: u64,
    /// How far the cells move in a period.
    pub displacement: Point,
    /// See [`Object::speed`].
    #[serde(skip_deserializing)]
    pub speed: Option<String>,
    /// The places of its cells.
    #[serde(skip_deserializing)]
    pub cells: Vec<Point>,
    /// The state of each cell, under a rule with dying states.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub states: Option<Vec<u8>>,
    /// How many there were, in a list that counts them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u64>,
    /// The lowest number of a soup that left one, in a search.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_soup: Option<u64>,
}

/// The keys that say how to read the rest.
#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    /// Of any type, so that a bad one is not taken for another format.
    version: Option<serde_json::Value>,
}

#[derive(Serialize, Deserialize)]
struct RangeRecord {
    first: u64,
    soups: u64,
}

#[derive(Serialize, Deserialize)]
struct CensusRecord {
    format: String,
    version: u64,
    rule: String,
    seed: u64,
    /// Null with mixed symmetry, as is the density.
    region: Option<Size>,
    density: Option<f64>,
    symmetry: String,
    max_generations: u64,
    /// The soups that are counted.
    ranges: Vec<RangeRecord>,
    soups: u64,
    died: u64,
    unsettled: u64,
    objects: Vec<ObjectRecord>,
    /// Left out within a scan. A file that lacks it is complete.
    #[serde(skip_serializing_if = "Option::is_none")]
    complete: Option<bool>,
    /// The soups that were asked for. Left out if they are just those counted, or are not known.
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<Vec<RangeRecord>>,
}

#[derive(Serialize, Deserialize)]
struct SurveyRecord {
    rule: String,
    behaviour: String,
    soups: u64,
    unsettled: u64,
    spaceships: Vec<ObjectRecord>,
}

#[derive(Serialize, Deserialize)]
struct ScanRecord {
    format: String,
    version: u64,
    seed: u64,
    soups: u64,
    #[serde(skip_deserializing)]
    complete: bool,
    rules: Vec<SurveyRecord>,
    waiting: Vec<String>,
    /// The census of the first rule that is waiting.
    current: Option<CensusRecord>,
}

/// `census` or `scan`.
impl Display for SearchKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Census => "census",
            Self::Scan => "scan",
        })
    }
}

impl SearchKind {
    /// What a file says that it holds, even if it is damaged or cut short after that.
    pub fn of_file(bytes: &[u8], resources: &Resources) -> Result<Option<Self>> {
        let text = match decode(bytes, &mut Budget::new(resources)) {
            Ok(text) => text,
            Err(error) if error.kind() == ErrorKind::Memory => return Err(error),
            Err(_) => return Ok(None),
        };
        let format = serde_json::from_str::<Header>(&text).ok().and_then(|header| header.format);
        let is_kind = |kind: &Self| match &format {
            Some(format) => *format == kind.format(),
            None => text.trim_start().starts_with(&format!(r#"{{"format":"{}""#, kind.format())),
        };
        Ok([Self::Census, Self::Scan].into_iter().find(is_kind))
    }

    /// The value of the key `format`.
    fn format(self) -> String {
        format!("cellwright {self}")
    }
}

fn shortened(value: impl Display) -> String {
    value.to_string().chars().take(LONGEST_VALUE).collect()
}

fn bad_value(key: &str, value: &impl Serialize) -> Error {
    let shown = shortened(serde_json::to_string(value).unwrap_or_default());
    Error::input(format!("its \"{key}\" cannot be {shown}"), AS_WRITTEN)
}

fn parse_value<T: FromStr>(key: &str, text: &str) -> Result<T> {
    text.parse().map_err(|_| bad_value(key, &text))
}

/// Reads the record of a file, if the file is of this kind and of a version that is known.
fn parse<T: DeserializeOwned>(bytes: &[u8], kind: SearchKind, budget: &mut Budget) -> Result<T> {
    budget.take(BYTES_PARSED * bytes.len() as u64, "reading it")?;
    let text = decode(bytes, budget)?;
    let remedy = format!("give the .json file of a {kind}");
    let version = match serde_json::from_str::<Header>(&text) {
        Ok(header) if header.format == Some(kind.format()) => {
            header.version.and_then(|version| version.as_u64())
        }
        Err(cause) if !cause.is_data() => {
            return Err(Error::input(format!("it is not whole JSON ({cause})"), remedy));
        }
        _ => return Err(Error::input(format!("it is not a {kind}"), remedy)),
    };
    if let Some(version) = version.filter(|&version| version != VERSION) {
        let problem = format!("it is of version {version}");
        return Err(Error::input(problem, "read it with a later Cellwright"));
    }
    let mut parser = serde_json::Deserializer::from_str(&text);
    serde_path_to_error::deserialize(&mut parser).map_err(|error| {
        let cause = shortened(error.inner());
        let problem = match error.path().iter().len() {
            0 => format!("it is not a whole {kind} ({cause})"),
            _ => format!("its \"{}\" is wrong ({cause})", shortened(error.path())),
        };
        Error::input(problem, AS_WRITTEN)
    })
}

/// Writes a value on one line.
fn write_line(value: &impl Serialize, out: &mut dyn Write) -> Result<()> {
    let mut out = std::io::BufWriter::new(out);
    let mut write = || {
        serde_json::to_writer(&mut out, value)?;
        out.write_all(b"\n")?;
        out.flush()
    };
    write().map_err(|cause| Error::io("write", &cause))
}

impl From<&Object> for ObjectRecord {
    fn from(object: &Object) -> Self {
        let cells = object.cells();
        let has_dying_states = object.rule().states() > 2;
        Self {
            code: object.code().into(),
            kind: object.kind().to_string(),
            period: object.period(),
            displacement: object.displacement(),
            speed: object.speed(),
            cells: cells.iter().map(|cell| cell.at).collect(),
            states: has_dying_states.then(|| cells.iter().map(|cell| cell.state).collect()),
            count: None,
            first_soup: None,
        }
    }
}

impl From<&Tally> for ObjectRecord {
    fn from(tally: &Tally) -> Self {
        Self {
            count: Some(tally.count),
            first_soup: Some(tally.first_soup),
            ..Self::from(&tally.object)
        }
    }
}

impl ObjectRecord {
    fn to_tally(&self, rule: Rule, budget: &mut Budget) -> Result<Tally> {
        budget.take(code::most_bytes(&self.code), "reading it")?;
        let decoded = code::decode(&self.code).ok_or_else(|| bad_value("code", &self.code))?;
        let is_possible = Kind::of(decoded.period, self.displacement) == decoded.kind
            && self.displacement.iter().all(|cells| cells.unsigned_abs() <= decoded.period);
        if !is_possible {
            return Err(bad_value("displacement", &self.displacement));
        }
        let object = Object::new(rule, decoded.period, self.displacement, decoded.cells);
        Ok(Tally {
            object: object.with_current_code(),
            count: self.count.ok_or_else(|| bad_value("count", &self.count))?,
            first_soup: self.first_soup.ok_or_else(|| bad_value("first_soup", &self.first_soup))?,
        })
    }
}

impl RangeRecord {
    fn list(ranges: &[Range<u64>]) -> Vec<Self> {
        let record =
            |range: &Range<u64>| Self { first: range.start, soups: range.end - range.start };
        ranges.iter().map(record).collect()
    }

    /// `key` is that of the list that it is in.
    fn to_range(&self, key: &str) -> Result<Range<u64>> {
        let end = self.first.saturating_add(self.soups);
        if self.soups == 0 || end > Census::SOUP_LIMIT {
            return Err(bad_value(key, &[self]));
        }
        Ok(self.first..end)
    }
}

impl From<&Census> for CensusRecord {
    fn from(census: &Census) -> Self {
        let Soups { rule, seed, region, density, symmetry, max_generations } = census.soups;
        let is_mixed = symmetry == Symmetry::MIXED;
        let is_complete = census.is_complete();
        Self {
            format: SearchKind::Census.format(),
            version: VERSION,
            rule: rule.to_string(),
            seed,
            region: if is_mixed { None } else { Some(region) },
            density: if is_mixed { None } else { Some(density) },
            symmetry: symmetry.name().into(),
            max_generations,
            ranges: RangeRecord::list(census.ranges()),
            soups: census.soups(),
            died: census.died(),
            unsettled: census.unsettled(),
            objects: census.objects().into_iter().map(ObjectRecord::from).collect(),
            complete: Some(is_complete),
            target: if is_complete { None } else { census.target().map(RangeRecord::list) },
        }
    }
}

impl CensusRecord {
    fn to_soups(&self) -> Result<Soups> {
        let mut soups = Soups::new(parse_value("rule", &self.rule)?, self.seed);
        soups.symmetry = parse_value("symmetry", &self.symmetry)?;
        soups.max_generations = self.max_generations;
        if soups.symmetry != Symmetry::MIXED {
            soups.region = self.region.ok_or_else(|| bad_value("region", &self.region))?;
            soups.density = self.density.ok_or_else(|| bad_value("density", &self.density))?;
        }
        Ok(soups)
    }

    fn to_target(&self, counted: &RangeSet) -> Result<Target> {
        if self.complete == Some(false) && self.target.is_none() {
            return Ok(Target::Unstated);
        }
        let mut target = counted.clone();
        for record in self.target.iter().flatten() {
            target.insert(record.to_range("target")?);
        }
        Ok(Target::Known(target))
    }

    fn to_census(&self, budget: &mut Budget) -> Result<Census> {
        let mut census = Census::new(self.to_soups()?)?;
        for record in &self.ranges {
            let numbers = record.to_range("ranges")?;
            census.check_not_counted(&numbers)?;
            census.counted.insert(numbers);
        }
        census.target = self.to_target(&census.counted)?;
        if self.soups != census.soups() {
            return Err(bad_value("soups", &self.soups));
        }
        for (key, count) in [("died", self.died), ("unsettled", self.unsettled)] {
            if count > self.soups {
                return Err(bad_value(key, &count));
            }
        }
        census.counts.died = self.died;
        census.counts.unsettled = self.unsettled;
        for record in &self.objects {
            census.counts.add(record.to_tally(census.soups.rule, budget)?);
        }
        Ok(census)
    }
}

impl From<&Survey> for SurveyRecord {
    fn from(survey: &Survey) -> Self {
        Self {
            rule: survey.rule.to_string(),
            behaviour: survey.behaviour.to_string(),
            soups: survey.soups,
            unsettled: survey.unsettled,
            spaceships: survey.spaceships.iter().map(ObjectRecord::from).collect(),
        }
    }
}

impl SurveyRecord {
    fn to_survey(&self, budget: &mut Budget) -> Result<Survey> {
        let rule = parse_value("rule", &self.rule)?;
        let behaviour = Behaviour::ALL.into_iter().find(|it| it.to_string() == self.behaviour);
        let behaviour = behaviour.ok_or_else(|| bad_value("behaviour", &self.behaviour))?;
        let mut counts = Counts::default();
        for record in &self.spaceships {
            counts.add(record.to_tally(rule, budget)?);
        }
        let spaceships = counts.by_frequency().into_iter().cloned().collect();
        Ok(Survey { rule, behaviour, soups: self.soups, unsettled: self.unsettled, spaceships })
    }
}

impl From<&Scan> for ScanRecord {
    fn from(scan: &Scan) -> Self {
        // The scan's own keys say which soups its census is to reach.
        let current = |census| CensusRecord { complete: None, target: None, ..From::from(census) };
        Self {
            format: SearchKind::Scan.format(),
            version: VERSION,
            seed: scan.seed,
            soups: scan.soups,
            complete: scan.is_complete(),
            rules: scan.surveys.iter().map(SurveyRecord::from).collect(),
            waiting: scan.rules[scan.surveys.len()..].iter().map(Rule::to_string).collect(),
            current: scan.current.as_ref().map(current),
        }
    }
}

impl ScanRecord {
    fn to_scan(&self, budget: &mut Budget) -> Result<Scan> {
        let mut scan = Scan::new(Vec::new(), self.soups, self.seed);
        for record in &self.rules {
            let survey = record.to_survey(budget)?;
            scan.rules.push(survey.rule);
            scan.surveys.push(survey);
        }
        for rule in &self.waiting {
            scan.rules.push(parse_value("waiting", rule)?);
        }
        if let Some(record) = &self.current {
            let census = record.to_census(budget)?;
            let next_rule = scan.rules.get(scan.surveys.len());
            if next_rule.map(|&rule| scan.source(rule)) != Some(census.soups) {
                return Err(bad_value("current", record));
            }
            scan.current = Some(census);
        }
        Ok(scan)
    }
}

/// As [`Census::write`] writes it.
impl Serialize for Census {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        CensusRecord::from(self).serialize(serializer)
    }
}

/// As [`Scan::write`] writes it.
impl Serialize for Scan {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ScanRecord::from(self).serialize(serializer)
    }
}

impl Census {
    /// Writes it as JSON, with all that is needed to go on.
    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        write_line(self, out)
    }

    /// Reads what [`write`](Self::write) wrote. Messages call it `name`.
    pub fn read(bytes: &[u8], name: &str, resources: &Resources) -> Result<Self> {
        let mut budget = Budget::new(resources);
        parse::<CensusRecord>(bytes, SearchKind::Census, &mut budget)
            .and_then(|record| record.to_census(&mut budget))
            .map_err(|error| error.in_file(name))
    }
}

impl Scan {
    /// Writes it as JSON, with all that is needed to go on.
    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        write_line(self, out)
    }

    /// Reads what [`write`](Self::write) wrote. Messages call it `name`.
    pub fn read(bytes: &[u8], name: &str, resources: &Resources) -> Result<Self> {
        let mut budget = Budget::new(resources);
        parse::<ScanRecord>(bytes, SearchKind::Scan, &mut budget)
            .and_then(|record| record.to_scan(&mut budget))
            .map_err(|error| error.in_file(name))
    }
}
