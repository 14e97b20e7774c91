//! A report as one HTML page, with no script and nothing to fetch.

use std::io::Write;

use cellwright_base::text::{counted, escape_markup, grouped};
use cellwright_base::{Control, Resources, Result, ThreadPool};
use cellwright_life::{Census, Kind, Scan, Tally};

use super::{Report, SearchResults, failure, portrait};

/// Objects after so many get a still, which is a tenth of the size and the time.
const MOST_ANIMATED: usize = 400;
/// Pictures are drawn this many at a time, and then written.
const BATCH: usize = 64;
/// A page ends with its results as JSON, in a comment between these two lines.
const BEFORE_RESULTS: &str = "<!-- The results, from which a search can go on:\n";
const AFTER_RESULTS: &str = "-->\n";

struct Page<'a> {
    out: &'a mut dyn Write,
    commands: &'a [(&'a str, String)],
    /// For one picture. The threads share out the pictures.
    resources: Resources,
    control: &'a Control,
    pool: ThreadPool,
    drawn: usize,
}

pub(super) fn write(
    report: &Report<'_>,
    out: &mut dyn Write,
    resources: &Resources,
    control: &Control,
) -> Result<()> {
    let mut page = Page {
        out,
        commands: report.commands,
        resources: resources.with_threads(1)?,
        control,
        pool: ThreadPool::new(resources.threads()),
        drawn: 0,
    };
    let usual = match report.results {
        SearchResults::Census(census) => format!("A census of {}", census.source().rule),
        SearchResults::Scan(scan) => {
            format!("A scan of {}", counted(scan.rules().len() as u64, "rule"))
        }
    };
    let title = escape_markup(report.title.unwrap_or(&usual));
    let style = include_str!("page.css");
    page.add(format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{style}</style>\n<h1>{title}</h1>"
    ))?;
    match report.results {
        SearchResults::Census(census) => page.census(census),
        SearchResults::Scan(scan) => page.scan(scan),
    }?;
    write!(page.out, "{BEFORE_RESULTS}").map_err(failure)?;
    report.results.write_json(page.out)?;
    page.add(format!("{AFTER_RESULTS}</html>"))
}

/// The JSON of the census or the scan that a page shows, if this is such a page.
pub fn results_in_page(bytes: &[u8]) -> Option<&[u8]> {
    let (_, rest) = str::from_utf8(bytes).ok()?.rsplit_once(BEFORE_RESULTS.trim_end())?;
    let (json, _) = rest.split_once(AFTER_RESULTS.trim_end())?;
    Some(json.as_bytes())
}

impl Page<'_> {
    fn add(&mut self, html: String) -> Result<()> {
        writeln!(self.out, "{html}").map_err(failure)
    }

    fn list_commands(&mut self) -> Result<()> {
        let line = |(purpose, command): &(&str, String)| {
            format!("{}: <code>{}</code>", escape_markup(purpose), escape_markup(command))
        };
        let lines: Vec<String> = self.commands.iter().map(line).collect();
        self.add(format!("<p>{}</p>", lines.join("<br>\n")))
    }

    fn census(&mut self, census: &Census) -> Result<()> {
        let all = census.objects();
        self.add(format!(
            "<p>{} under {}: {} died, {} did not settle, and the rest left {}.</p>",
            counted(census.soups(), "soup"),
            census.source().rule,
            grouped(census.died()),
            grouped(census.unsettled()),
            counted(all.len() as u64, "different object"),
        ))?;
        self.list_commands()?;
        for (kind, noun) in [
            (Kind::Spaceship, "spaceship"),
            (Kind::Oscillator, "oscillator"),
            (Kind::Still, "still life"),
        ] {
            let tallies: Vec<&Tally> =
                all.iter().copied().filter(|tally| tally.object.kind() == kind).collect();
            self.add(format!("<h2>{}</h2>", counted(tallies.len() as u64, noun)))?;
            self.objects(&tallies)?;
        }
        Ok(())
    }

    fn scan(&mut self, scan: &Scan) -> Result<()> {
        let done = counted(scan.surveys().len() as u64, "rule");
        let soups = counted(scan.soups(), "mixed soup");
        self.add(format!("<p>{done} surveyed, with {soups} for each that does not grow.</p>"))?;
        self.list_commands()?;
        for (nth, survey) in
            scan.surveys().iter().enumerate().filter(|(_, survey)| !survey.spaceships.is_empty())
        {
            self.add(format!("<h2 id=\"rule-{nth}\">{}</h2>", survey.rule))?;
            self.objects(&survey.spaceships.iter().collect::<Vec<_>>())?;
        }
        self.add("<h2>Every rule</h2>\n<table>\n<tr><th>Rule<th>Behaviour<th>Soups<th>Unsettled<th>Spaceships".into())?;
        for (nth, survey) in scan.surveys().iter().enumerate() {
            let ships = match survey.spaceships.len() {
                0 => "0".into(),
                count => format!("<a href=\"#rule-{nth}\">{count}</a>"),
            };
            let soups = grouped(survey.soups);
            let unsettled = grouped(survey.unsettled);
            self.add(format!(
                "<tr><td>{}<td>{}<td>{soups}<td>{unsettled}<td>{ships}",
                survey.rule, survey.behaviour
            ))?;
        }
        self.add("</table>".into())
    }

    fn objects(&mut self, tallies: &[&Tally]) -> Result<()> {
        self.add("<div class=\"objects\">".into())?;
        for batch in tallies.chunks(BATCH) {
            self.control.check()?;
            let mut pictures: Vec<_> = (self.drawn..)
                .zip(batch)
                .map(|(nth, tally)| (tally, nth < MOST_ANIMATED, Ok(String::new())))
                .collect();
            let resources = self.resources;
            let rows = self.control.sharing_cancellation();
            self.pool.each(&mut pictures, |(tally, is_moving, address)| {
                *address = portrait::draw(&tally.object, *is_moving, &resources, &rows)
            });
            for (Tally { object, count, first_soup, .. }, _, address) in pictures {
                self.add(format!(
                    "<figure><img src=\"{}\" width=\"{side}\" height=\"{side}\" alt=\"{summary}\">\
                     <figcaption><b>{summary}</b>{}, seen {}, first in soup {first_soup}<code>{}</code></figcaption></figure>",
                    address?,
                    counted(object.population(), "cell"),
                    counted(*count, "time"),
                    escape_markup(&object.name()),
                    side = portrait::SIDE,
                    summary = object.summary(),
                ))?;
            }
            self.drawn += batch.len();
            self.control.advance(batch.len() as u64);
        }
        self.add("</div>".into())
    }
}
