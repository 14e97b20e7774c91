//! Universes that come from no file.

use cellwright_life::internal::restart_count;
use cellwright_life::{NamedRule, Pattern, Result, Rule, Setup, Soup, Space, Universe};
use cellwright_render::Look;
use cellwright_render::internal::cut_axis;

use super::LifeTab;
use super::link::{self, Target};
use crate::desk::Desk;
use crate::files::Filing;

impl LifeTab {
    /// A block that has begun to bloom in LIFE3's box. It still churns after 100,000 generations.
    pub(crate) fn welcome(desk: &Desk) -> Result<Self> {
        let (mut block, mut setup) = (Soup::new(1.0, 0), Setup::default());
        (block.region, setup.rule) = (Some([12; 3]), Some("4768".parse()?));
        let mut seed = Universe::from_soup(&block, &setup, &desk.resources)?;
        seed.step(20)?;
        restart_count(&mut seed);
        Self::new(seed.into(), Filing::untouched("Bloom"), desk)
    }

    pub(crate) fn empty(desk: &Desk) -> Result<Self> {
        let seed = Universe::new(Rule::default(), Space::Sterile([32; 3]), &desk.resources)?;
        let mut tab =
            Self::new(seed.into(), Filing::untouched(&desk.fresh_title("Universe")), desk)?;
        tab.slice.is_open = true;
        Ok(tab)
    }

    pub(crate) fn of_pattern(name: &str, pattern: &Pattern, desk: &Desk) -> Result<Self> {
        let seed =
            Universe::from_pattern(pattern, &Setup::default(), &desk.resources, &mut Vec::new())?;
        Self::new(seed.into(), Filing::untouched(name), desk)
    }

    pub(crate) fn of_link(link: &str, desk: &Desk) -> Result<Self> {
        let mut warnings = Vec::new();
        let target = link::read(link, &desk.resources, &mut warnings)?;
        warnings.iter().for_each(|warning| desk.warn(warning));
        match target {
            Target::Seed(title, seed) => Self::new(seed.into(), Filing::untouched(&title), desk),
            Target::Rule(rule) => Self::of_rule(rule, desk),
        }
    }

    /// A rule's own start, with the look that suits it and the generations worth watching.
    pub(crate) fn of_rule(rule: &NamedRule, desk: &Desk) -> Result<Self> {
        let seed = rule.start(&rule.soup(), &Setup::default(), &desk.resources)?;
        let (centre, look) = (seed.space().centre(), Look::suiting(rule));
        let mut tab = Self::new(seed.into(), Filing::untouched(rule.name()), desk)?;
        for axis in look.cuts.iter().copied().map(cut_axis) {
            tab.cuts[axis] = Some(centre[axis]);
        }
        tab.look.palette = look.palette;
        tab.set_colouring(look.colouring);
        (tab.soup, tab.generations) = (rule.soup(), Some(rule.steps()));
        Ok(tab)
    }
}
