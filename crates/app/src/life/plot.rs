//! The population, generation by generation.

use egui::Ui;
use egui_plot::{Line, Plot, PlotPoints};

use crate::widgets::{ACCENT, grouped};

pub fn show(ui: &mut Ui, populations: &[[u64; 2]]) {
    let points: PlotPoints<'_> = populations.iter().map(|point| point.map(|n| n as f64)).collect();
    let first = populations.first().map_or(0.0, |point| point[0] as f64);
    // Neither has fractions, nor goes below zero.
    let whole = |value: f64| {
        if value >= 0.0 && value.fract() == 0.0 { grouped(value as u64) } else { String::new() }
    };
    ui.add_space(4.0);
    ui.strong("Population by generation");
    let plot = Plot::new("population")
        .include_y(0.0)
        .include_x(first + 10.0)
        .x_axis_formatter(|mark, _| whole(mark.value))
        .y_axis_formatter(|mark, _| whole(mark.value))
        .y_axis_min_width(40.0)
        .grid_color(ui.visuals().widgets.hovered.bg_fill)
        .allow_drag(false)
        .allow_axis_zoom_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false);
    let shown = plot.show(ui, |plot| plot.line(Line::new("Population", points).color(ACCENT)));
    shown.response.accessible_name("Population plot");
}
