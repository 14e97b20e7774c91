//! The colours, the guides and the cut-away.

use cellwright_render::{Background, Colouring, Look, Palette};
use egui::{Slider, SliderClamping, Ui};

use super::LifeTab;
use crate::command::AXES;
use crate::widgets::choice;

const COLOURINGS: [(Option<Colouring>, &str); 6] = [
    (None, "Automatic"),
    (Some(Colouring::Position), "Position"),
    (Some(Colouring::Distance), "Distance"),
    (Some(Colouring::Age), "Age"),
    (Some(Colouring::State), "State"),
    (Some(Colouring::Neighbours), "Neighbours"),
];
const PALETTES: [(Palette, &str); 5] = [
    (Palette::Plasma, "Plasma"),
    (Palette::Viridis, "Viridis"),
    (Palette::Magma, "Magma"),
    (Palette::Inferno, "Inferno"),
    (Palette::Cividis, "Cividis"),
];
const BACKGROUNDS: [(Background, &str); 3] = [
    (Background::Dark, "Dark"),
    (Background::Light, "Light"),
    (Background::Transparent, "Transparent"),
];

impl LifeTab {
    /// The look with its cuts, as far as the document can yet supply it.
    pub(super) fn full_look(&self) -> Look {
        let mut look = self.look.clone();
        look.cuts = (0..3)
            .filter_map(|axis| Some(cellwright_render::Cut::at(axis, self.cuts[axis]?)))
            .collect();
        look.colouring.take_if(|it| *it == Colouring::Age && self.worker.state.ages.is_none());
        look
    }

    pub(super) fn set_colouring(&mut self, colouring: Option<Colouring>) {
        self.look.colouring = colouring;
        self.worker.send("Counting ages", move |it, control, _| {
            it.track_ages(colouring == Some(Colouring::Age), control)
        });
    }

    pub(super) fn show_style(&mut self, ui: &mut Ui) {
        let mut colouring = self.look.colouring;
        let tip = "What picks a cell's colour. Automatic is the state if cells can be dying, or else the distance from the origin";
        if choice(ui, "Colour by", tip, &mut colouring, &COLOURINGS) {
            self.set_colouring(colouring);
        }
        choice(ui, "Palette", "The colours to pick from", &mut self.look.palette, &PALETTES);
        choice(
            ui,
            "Background",
            "What lies behind the cells",
            &mut self.look.background,
            &BACKGROUNDS,
        );
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.look.outline, "Outline")
                .on_hover_text("Draw the edges of the universe");
            ui.checkbox(&mut self.look.axes, "Axes")
                .on_hover_text("Draw the axes, from the origin");
        });
        let reach = self.reach();
        let origin = self.camera.viewpoint.origin();
        for (axis, name) in AXES.into_iter().enumerate() {
            ui.horizontal(|ui| {
                let mut is_cut = self.cuts[axis].is_some();
                let tip = "Hide the cells in front of a layer. Two or three cuts take out a corner";
                ui.checkbox(&mut is_cut, format!("Cut {name}")).on_hover_text(tip);
                let mut layer = self.cuts[axis].unwrap_or(origin[axis]);
                ui.spacing_mut().slider_width = 130.0;
                let slider = Slider::new(&mut layer, reach.min[axis]..=reach.max[axis])
                    .clamping(SliderClamping::Never);
                ui.add_enabled(is_cut, slider).accessible_name(format!("Cut {name} at"));
                self.cuts[axis] = is_cut.then_some(layer);
            });
        }
    }
}
