//! Universes that come from no file.

use cellwright_life::{Control, NamedRule, Pattern, Result, Rule, Setup, Soup, Space, Universe};
use cellwright_tasks::life::{SoupOptions, Start, StartPlan, Started, start};

use super::LifeTab;
use super::link::{self, Target};
use crate::context::AppContext;
use crate::files::FileInfo;

fn begin(from: Start, context: &AppContext) -> Result<Started> {
    let plan = StartPlan { start: from, setup: Setup::default() };
    context.run_job(&Control::new(), |job| start(&plan, job))
}

impl LifeTab {
    /// A block that has begun to bloom in LIFE3's box. It still churns after 100,000 generations.
    pub(crate) fn welcome(context: &AppContext) -> Result<Self> {
        let mut block = Soup::new(1.0, 0);
        let mut setup = Setup::default();
        block.region = Some([12; 3]);
        setup.rule = Some("4768".parse()?);
        let mut seed = Universe::from_soup(&block, &setup, &context.resources)?;
        seed.step(20)?;
        seed.restart_count();
        Self::new(seed.into(), FileInfo::untouched("Bloom"), context)
    }

    pub(crate) fn empty(context: &AppContext) -> Result<Self> {
        let seed = Universe::new(Rule::default(), Space::Sterile([32; 3]), &context.resources)?;
        let mut tab =
            Self::new(seed.into(), FileInfo::untouched(&context.fresh_title("Universe")), context)?;
        tab.slice.is_open = true;
        Ok(tab)
    }

    pub(crate) fn of_pattern(name: &str, pattern: &Pattern, context: &AppContext) -> Result<Self> {
        let seed = begin(Start::Pattern(pattern.clone()), context)?.universe;
        Self::new(seed.into(), FileInfo::untouched(name), context)
    }

    pub(crate) fn of_link(link: &str, context: &AppContext) -> Result<Self> {
        let mut warnings = Vec::new();
        let target = link::read(link, &context.resources, &mut warnings)?;
        warnings.into_iter().for_each(|warning| context.warn(warning));
        match target {
            Target::Seed(title, seed) => {
                Self::new(seed.into(), FileInfo::untouched(&title), context)
            }
            Target::Rule(rule) => Self::of_rule(rule, context),
        }
    }

    /// A rule's own start, with the look that suits it and the generations worth watching.
    pub(crate) fn of_rule(rule: &'static NamedRule, context: &AppContext) -> Result<Self> {
        let Started { universe: seed, look, steps, .. } =
            begin(Start::Showcase(rule, SoupOptions::default()), context)?;
        let centre = seed.space().centre();
        let mut tab = Self::new(seed.into(), FileInfo::untouched(rule.name()), context)?;
        for axis in look.cuts.iter().copied().map(cellwright_render::Cut::axis) {
            tab.cuts[axis] = Some(centre[axis]);
        }
        tab.look.palette = look.palette;
        tab.set_colouring(look.colouring);
        tab.soup = rule.soup();
        tab.generations = Some(steps);
        Ok(tab)
    }
}
