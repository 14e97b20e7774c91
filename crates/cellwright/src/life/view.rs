//! The flags for pictures, animations and models.

use cellwright_life::Universe;
use cellwright_render::{Background, Colouring, Cut, Look, Palette, Renderer};
use cellwright_tasks::internal::film::{ANIMATION_SIZE, STILL_SIZE};
use clap::Args;

use super::targets::Film;
use crate::{terminal, values};

/// Below this, a picture of scattered cubes shows little or nothing.
const FAINTEST_PIXELS: f64 = 0.3;

#[derive(Args)]
#[command(next_help_heading = "Pictures")]
pub struct View {
    /// In pixels [default: 1280x960, and 640x480 for .gif and .apng]
    #[arg(long, value_name = "WxH", value_parser = values::pixels, allow_hyphen_values = true)]
    image_size: Option<[u32; 2]>,
    /// position, distance, age, state or neighbours [default: state if cells can be dying, else distance]
    #[arg(long, visible_alias = "color", value_name = "BY")]
    colour: Option<Colouring>,
    /// plasma, viridis, magma, inferno or cividis [default: plasma]
    #[arg(long, value_name = "NAME")]
    palette: Option<Palette>,
    /// dark, light or transparent
    #[arg(long, value_name = "SHADE", default_value = "dark")]
    background: Background,
    /// Draw the edges of the universe
    #[arg(long)]
    outline: bool,
    /// Draw the axes, from the origin
    #[arg(long)]
    axes: bool,
    /// Cut away the cells in front of a layer, such as z or z=12; x,y,z cuts out a corner; or none
    #[arg(long, value_name = "AXIS[=N]", value_delimiter = ',', value_parser = cut)]
    cut: Vec<CutOrNone>,
    /// Parallel rays instead of perspective
    #[arg(long, alias = "ortho")]
    orthographic: bool,
    /// The angle across the shorter side [default: 50 with --eye, else 28]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true)]
    fov: Option<f64>,
    /// Carry the eye round by this angle in the course of an animation [default if bare: 360]
    #[arg(long, value_name = "DEGREES", num_args = 0..=1, default_missing_value = "360")]
    #[arg(value_parser = orbit, allow_negative_numbers = true, help_heading = "Animations")]
    pub orbit: Option<f64>,
    /// Draw every K-th generation
    #[arg(long, value_name = "K", default_value = "1", value_parser = values::positive)]
    #[arg(allow_negative_numbers = true, help_heading = "Animations")]
    pub every: u64,
    /// The frames for each generation drawn [default: 1; an orbit of --steps 0 or 1 has 72 in all]
    #[arg(long, value_name = "N", value_parser = values::positive)]
    #[arg(allow_negative_numbers = true, help_heading = "Animations")]
    pub hold: Option<u64>,
    /// Frames a second
    #[arg(long, value_name = "N", default_value = "12.5", allow_negative_numbers = true)]
    #[arg(help_heading = "Animations")]
    pub fps: f64,
    /// What the flags leave open.
    #[arg(skip)]
    pub defaults: Look,
}

fn orbit(text: &str) -> Result<f64, &'static str> {
    text.parse().map_err(|_| "give an angle in degrees, or put the file before a bare --orbit")
}

type CutOrNone = Option<Cut>;

fn cut(text: &str) -> cellwright_base::Result<CutOrNone> {
    if text.eq_ignore_ascii_case("none") { Ok(None) } else { text.parse().map(Some) }
}

impl View {
    /// The look of a model, which is whole unless a flag cuts it.
    pub fn solid_look(&self) -> Look {
        let mut look = self.defaults.clone();
        look.colouring = self.colour.or(look.colouring);
        (look.palette, look.background) = (self.palette.unwrap_or(look.palette), self.background);
        (look.outline, look.axes) = (self.outline, self.axes);
        (look.orthographic, look.field_of_view) = (self.orthographic, self.fov);
        look.cuts = self.cut.iter().flatten().copied().collect();
        look
    }

    /// The look of a still.
    pub fn look(&self) -> Look {
        let mut look = self.solid_look();
        if self.cut.is_empty() {
            look.cuts.clone_from(&self.defaults.cuts);
        }
        look
    }

    /// The look of an animation.
    pub fn moving_look(&self) -> Look {
        let mut look = self.look();
        look.orbit = self.orbit.unwrap_or(0.0);
        look
    }

    pub fn still_size(&self) -> [u32; 2] {
        self.image_size.unwrap_or(STILL_SIZE)
    }

    pub fn size_of(&self, film: &Film) -> [u32; 2] {
        match film {
            Film::Animation(..) => self.image_size.unwrap_or(ANIMATION_SIZE),
            Film::Sequence(_) => self.still_size(),
        }
    }

    pub fn needs_ages(&self) -> bool {
        self.look().colouring == Some(Colouring::Age)
    }
}

/// Says why a picture shows little or nothing, if it does.
pub fn warn_if_unseen(renderer: &Renderer, size: [u32; 2], shows_cells: bool, universe: &Universe) {
    let warning = if !shows_cells && universe.bounds().is_none() {
        "there are no cells to draw"
    } else if renderer.pixels_a_cell(size) < FAINTEST_PIXELS {
        "cells are far smaller than pixels here, and may not show; \
         come closer with --eye and --origin, or raise --image-size"
    } else if !shows_cells {
        "no cell is in view; check that --origin is among the cells, \
         that --eye is outside them, and that --cut leaves some"
    } else {
        return;
    };
    terminal::say(format!("warning: {warning}"));
}
