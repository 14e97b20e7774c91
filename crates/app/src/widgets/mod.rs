//! Controls that both kinds of tab are built from.

mod field;
mod pointer;
mod rejected;
mod thumbnails;
mod tiles;
mod viewport;

pub use cellwright_base::text::{counted, grouped};
use egui::{
    Button, CollapsingHeader, Color32, ComboBox, Panel, Response, RichText, ScrollArea, Sense,
    Slider, StrokeKind, Ui,
};
pub use field::{Field, has_bad_field, optional, select_all};
pub use pointer::{DoubleClickGuard, Motion, Phase, PointerTracker, canvas, zoom_asked};
pub use rejected::{check_fields, enter_tab};
pub use thumbnails::{THUMBNAIL, Thumbnails};
pub use tiles::{GridRegion, Tiles};
pub use viewport::{Viewport, blocks_entered};

use crate::command::Command;
use crate::page::{CommandState, Requests};

const LABEL_WIDTH: f32 = 82.0;
const SIDE_PANEL_WIDTH: f32 = 286.0;
pub const ACCENT: Color32 = Color32::from_rgb(0x5A, 0xB8, 0xFF);

/// A button for a command, with its tooltip. In a menu it also shows its shortcut.
pub fn command_button(
    ui: &mut Ui,
    command: Command,
    command_state: CommandState,
    requests: &mut Requests,
) {
    let spec = command.spec();
    let label = command_state.label.unwrap_or(spec.label.into());
    let mut button = Button::new(&label);
    if let Some(is_on) = command_state.is_on {
        button = button.selected(is_on);
    }
    let is_in_menu = egui::containers::menu::is_in_menu(ui);
    if is_in_menu {
        button = button.shortcut_text(ui.ctx().format_shortcut(&spec.shortcut));
    } else {
        // Run and Stop are then as wide as each other, and nothing moves under the pointer.
        button = button.min_size([48.0, 0.0].into());
    }
    let tip = command.tooltip(ui.ctx());
    let response = ui.add_enabled(!command_state.is_disabled, button).accessible_name(label);
    if response.on_hover_text(&tip).on_disabled_hover_text(&tip).clicked() {
        requests.commands.push(command);
        if is_in_menu {
            ui.close();
        }
    }
}

/// Buttons in groups along the top, which wrap in a narrow window.
pub fn toolbar(
    ui: &mut Ui,
    groups: &[&[Command]],
    command_state: impl Fn(Command) -> CommandState,
    requests: &mut Requests,
) {
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (nth, group) in groups.iter().enumerate() {
            if nth > 0 {
                ui.add_space(12.0);
            }
            for &command in *group {
                command_button(ui, command, command_state(command), requests);
            }
        }
    };
    let frame = egui::Frame::side_top_panel(ui.style()).inner_margin(egui::Margin::symmetric(8, 6));
    Panel::top("toolbar").frame(frame).show(ui, |ui| ui.horizontal_wrapped(buttons));
}

/// The panel of settings at the left.
pub fn side_panel(ui: &mut Ui, sections: impl FnOnce(&mut Ui)) {
    Panel::left("settings").resizable(false).exact_size(SIDE_PANEL_WIDTH).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, sections);
    });
}

/// A part of the side panel that folds away. `must_open` unfolds it.
pub fn section(
    ui: &mut Ui,
    title: &str,
    starts_open: bool,
    must_open: bool,
    body: impl FnOnce(&mut Ui),
) {
    CollapsingHeader::new(RichText::new(title).strong())
        .default_open(starts_open)
        .open(must_open.then_some(true))
        .show_unindented(ui, body);
    ui.separator();
}

/// A label of fixed width, and controls beside it.
pub fn row<R>(ui: &mut Ui, label: &str, tip: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let laid_out = ui.horizontal(|ui| {
        let width = ui.label(label).on_hover_text(tip).rect.width();
        ui.add_space((LABEL_WIDTH - width).max(0.0));
        ui.spacing_mut().slider_width = (ui.available_width() - 74.0).clamp(40.0, 240.0);
        controls(ui)
    });
    laid_out.inner
}

/// A drop-down list. Returns whether the choice changed.
pub fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    label: &str,
    tip: &str,
    value: &mut T,
    choices: &[(T, &str)],
) -> bool {
    let before = *value;
    let shown = choices.iter().find(|(choice, _)| *choice == before).map_or("", |(_, name)| name);
    row(ui, label, tip, |ui| {
        let list = ComboBox::from_id_salt(label)
            .selected_text(shown)
            .width(ui.available_width())
            .truncate();
        let opened = list.show_ui(ui, |ui| {
            for &(choice, name) in choices {
                if ui.selectable_value(value, choice, name).clicked() {
                    ui.close();
                }
            }
        });
        opened.response.accessible_name(label).on_hover_text(tip);
    });
    *value != before
}

/// Steps a second, from 1 up to `most` and then as fast as possible.
pub fn speed_slider(ui: &mut Ui, per_second: &mut f64, most: f64, tip: &str) -> Response {
    let mut value = per_second.min(most);
    let slider = Slider::new(&mut value, 1.0..=most)
        .logarithmic(true)
        .custom_formatter(
            |value, _| if value >= most { "max".into() } else { format!("{value:.0}/s") },
        )
        .custom_parser(|text| match text.trim().trim_end_matches("/s") {
            "max" => Some(most),
            number => number.parse().ok().filter(|number: &f64| number.is_finite()),
        });
    let response =
        row(ui, "Speed", tip, |ui| ui.add(slider).accessible_name("Speed").on_hover_text(tip));
    *per_second = if value >= most { f64::INFINITY } else { value };
    response
}

/// A colour and what it means.
pub fn key(ui: &mut Ui, colour: Color32, meaning: &str) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size([16.0; 2].into(), Sense::hover());
        ui.painter().rect(rect, 3, colour, (1.0, Color32::from_gray(0x70)), StrokeKind::Inside);
        ui.label(meaning);
    });
}
