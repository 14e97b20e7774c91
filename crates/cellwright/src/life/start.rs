//! The flags that say what universe to begin with.

use std::path::PathBuf;

use cellwright_base::random::seed_from_clock;
use cellwright_life::{
    Boundary, Error, NamedRule, Pattern, Point, Resources, Result, Rule, Setup, Size, Soup,
    Symmetry, Universe,
};
use cellwright_tasks::internal::life::{named_pattern, soups};
use clap::{ArgGroup, Args};

use crate::{files, terminal, values};

#[derive(Args)]
#[command(next_help_heading = "Start")]
#[command(group(ArgGroup::new("source").args(["file", "pattern", "random", "soup"])))]
pub struct Start {
    /// A .life3, .csv, .rle3, .vox or .npy file, or - for standard input
    pub file: Option<PathBuf>,
    /// A name from `life patterns`, such as glider-5766 or just glider, or an object's code
    #[arg(long, value_name = "NAME")]
    pattern: Option<String>,
    /// Random cells, each live with this chance
    #[arg(long, value_name = "DENSITY", value_parser = values::density, allow_negative_numbers = true)]
    random: Option<f64>,
    /// The soup of this number from a census; give that census's --rule, --seed and other flags
    #[arg(long, value_name = "K", value_parser = values::count, allow_negative_numbers = true)]
    #[arg(requires = "rule", conflicts_with = "classic")]
    soup: Option<u64>,
    /// The census's density, for --soup [default: 0.25]
    #[arg(long, value_name = "P", value_parser = values::density, requires = "soup")]
    #[arg(conflicts_with_all = ["file", "pattern", "random"])]
    density: Option<f64>,
    /// The census's symmetry, for --soup [default: none]
    #[arg(long, value_name = "NAME", requires = "soup")]
    #[arg(conflicts_with_all = ["file", "pattern", "random"])]
    symmetry: Option<Symmetry>,
    /// The box round the origin that --random fills [default: the whole universe; 10 for --soup]
    #[arg(long, value_name = "SIZE", value_parser = values::size, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["file", "pattern"])]
    region: Option<Size>,
    /// Fill as LIFE3 did: draw density x volume places, with repeats
    #[arg(long, conflicts_with_all = ["file", "pattern"])]
    classic: bool,
    /// Such as 4555, 3D4..7/6..8, B5/S45, 4/4/5/M or pyroclastic [default: the start's, or 4555].
    /// A named rule brings its own start if no other is given
    #[arg(long)]
    rule: Option<String>,
    /// The box, as N or XxYxZ [default: the start's; 32 for --random]
    #[arg(long, value_parser = values::size, allow_hyphen_values = true)]
    size: Option<Size>,
    /// sterile, torus or none [default: the start's; sterile for --random or a new box]
    #[arg(long)]
    boundary: Option<Boundary>,
    /// The centre of --region, and the point that the eye looks at
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    origin: Option<Point>,
    /// Where the universe is seen from
    #[arg(long, value_name = "X,Y,Z", value_parser = values::position, allow_hyphen_values = true)]
    eye: Option<[f64; 3]>,
}

impl Start {
    fn has_source(&self) -> bool {
        self.file.is_some()
            || self.pattern.is_some()
            || self.random.is_some()
            || self.soup.is_some()
    }

    /// The named rule whose own start is to be used.
    pub fn showcase(&self) -> Option<&'static NamedRule> {
        let text = self.rule.as_ref().filter(|_| !self.has_source())?;
        let rule: Rule = text.parse().ok()?;
        NamedRule::all().iter().find(|named| named.rule() == rule)
    }

    /// The universe, and the seed if one was used.
    pub fn load(
        &self,
        seed: Option<u64>,
        resources: &Resources,
    ) -> Result<(Universe, Option<u64>)> {
        terminal::noting("warning", |warnings| {
            let mut setup = Setup::default();
            setup.rule = self.rule.as_ref().map(|text| Rule::parse(text, warnings)).transpose()?;
            (setup.size, setup.boundary) = (self.size, self.boundary);
            (setup.origin, setup.eye) = (self.origin, self.eye);

            if let Some(named) = self.showcase() {
                let mut soup = named.soup();
                (soup.seed, soup.region) = (seed.unwrap_or(soup.seed), self.region.or(soup.region));
                soup.classic = self.classic;
                return Ok((named.start(&soup, &setup, resources)?, Some(soup.seed)));
            } else if !self.has_source() {
                return Err(Error::input(
                    "there is nothing to start from",
                    "give a file, --pattern NAME, --random DENSITY, or a --rule from `cellwright life rules`",
                ));
            }
            if let Some(density) = self.random {
                let mut soup = Soup::new(density, seed.unwrap_or_else(seed_from_clock));
                (soup.region, soup.classic) = (self.region, self.classic);
                let fill = || Universe::from_soup(&soup, &setup, resources);
                return Ok((terminal::with_spinner(None, "filling", fill)?, Some(soup.seed)));
            }
            if let (Some(number), Some(rule)) = (self.soup, setup.rule) {
                let seed = seed.ok_or_else(|| {
                    Error::input(
                        "a soup's number means nothing without its census's seed",
                        "add --seed",
                    )
                })?;
                let pattern = soups(rule, seed, self.region, self.density, self.symmetry, warnings)
                    .pattern(number)?;
                return Ok((
                    Universe::from_pattern(&pattern, &setup, resources, warnings)?,
                    Some(seed),
                ));
            }
            let pattern = match &self.file {
                Some(path) => {
                    let (bytes, name) = files::read(path, resources)?;
                    Pattern::read(&bytes, &name, resources, warnings)?
                }
                None => named_pattern(self.pattern.as_deref().unwrap_or_default(), &setup)?,
            };
            Ok((Universe::from_pattern(&pattern, &setup, resources, warnings)?, None))
        })
    }
}
