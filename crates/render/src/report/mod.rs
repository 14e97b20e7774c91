//! What a census or a scan found, as a file.

mod page;
mod portrait;

pub use page::soup_flags;

use std::io::{BufWriter, Write};
use std::path::Path;

use cellwright_base::{Control, Error, Resources, Result, extension};
use cellwright_life::point::show_point;
use cellwright_life::{Census, Scan, Tally};

/// A kind of file for a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReportFormat {
    /// `.json`, which can be read back.
    Json,
    /// `.html`: one page that needs no other file, with a picture of each object.
    Html,
    /// `.csv`: a row for each object.
    Csv,
}

impl ReportFormat {
    /// The format that a file name's extension stands for.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self> {
        match extension(path.as_ref()).as_str() {
            "json" => Ok(Self::Json),
            "html" | "htm" => Ok(Self::Html),
            "csv" => Ok(Self::Csv),
            _ => Err(Error::input(
                "the extension names no format for a report",
                "end the name in .json, .html or .csv",
            )
            .in_file(path)),
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Subject<'a> {
    Census(&'a Census),
    Scan(&'a Scan),
}

/// A census or a scan, as it is to be written.
#[derive(Clone, Copy, Debug)]
pub struct Report<'a> {
    subject: Subject<'a>,
    title: Option<&'a str>,
}

fn failure(cause: std::io::Error) -> Error {
    Error::io("write", &cause)
}

impl<'a> Report<'a> {
    /// Of all that a census counted.
    pub fn of_census(census: &'a Census) -> Self {
        Self { subject: Subject::Census(census), title: None }
    }

    /// Of the rules and spaceships of a scan.
    pub fn of_scan(scan: &'a Scan) -> Self {
        Self { subject: Subject::Scan(scan), title: None }
    }

    /// Heads the page with this text.
    #[must_use]
    pub fn with_title(self, title: Option<&'a str>) -> Self {
        Self { title, ..self }
    }

    /// Writes it. A page counts its pictures in `control`.
    pub fn write(
        &self,
        format: ReportFormat,
        out: &mut dyn Write,
        resources: &Resources,
        control: &Control,
    ) -> Result<()> {
        let mut out = BufWriter::new(out);
        match (format, self.subject) {
            (ReportFormat::Json, Subject::Census(census)) => census.write(&mut out),
            (ReportFormat::Json, Subject::Scan(scan)) => scan.write(&mut out),
            (ReportFormat::Csv, Subject::Census(census)) => write_csv(census.objects(), &mut out),
            (ReportFormat::Csv, Subject::Scan(scan)) => {
                write_csv(scan.surveys().iter().flat_map(|survey| &survey.spaceships), &mut out)
            }
            (ReportFormat::Html, subject) => {
                page::write(subject, self.title, &mut out, resources, control)
            }
        }?;
        out.flush().map_err(failure)
    }
}

/// A name is used rather than a bare rule, which a spreadsheet could take for a date.
fn write_csv<'a>(tallies: impl IntoIterator<Item = &'a Tally>, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "name,kind,period,dx,dy,dz,population,count,first_soup").map_err(failure)?;
    tallies.into_iter().try_for_each(|Tally { object, count, first_soup, .. }| {
        let name = object.name();
        let kind = object.kind();
        let period = object.period();
        let population = object.population();
        let moves = show_point(object.displacement());
        writeln!(out, "\"{name}\",{kind},{period},{moves},{population},{count},{first_soup}")
            .map_err(failure)
    })
}
