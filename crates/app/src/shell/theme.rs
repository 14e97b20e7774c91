//! The window's colours and spacing. It is dark, as the pictures of Life are.

use egui::{Color32, CornerRadius, Frame, Margin, Theme, Ui, vec2};

use crate::widgets::ACCENT;

pub fn apply(ctx: &egui::Context) {
    ctx.set_theme(Theme::Dark);
    ctx.all_styles_mut(|style| {
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.interact_size.y = 22.0;
        style.spacing.tooltip_width = 340.0;
        style.interaction.selectable_labels = false;
    });
    ctx.style_mut_of(Theme::Dark, |style| {
        let visuals = &mut style.visuals;
        // A blinking cursor would keep an idle window drawing.
        visuals.text_cursor.blink = false;
        visuals.panel_fill = Color32::from_rgb(0x1D, 0x22, 0x2B);
        visuals.window_fill = Color32::from_rgb(0x24, 0x2A, 0x35);
        visuals.extreme_bg_color = Color32::from_rgb(0x10, 0x14, 0x1A);
        visuals.selection.bg_fill = Color32::from_rgb(0x1F, 0x5C, 0x91);
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.hyperlink_color = ACCENT;
        visuals.error_fg_color = Color32::from_rgb(0xFF, 0x8A, 0x80);
        visuals.warn_fg_color = Color32::from_rgb(0xFF, 0xC8, 0x6B);
        visuals.weak_text_color = Some(Color32::from_rgb(0x93, 0x9D, 0xAD));
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = Color32::from_rgb(0xC5, 0xCC, 0xD8);
        widgets.noninteractive.bg_stroke.color = Color32::from_rgb(0x33, 0x3B, 0x49);
        widgets.inactive.fg_stroke.color = Color32::from_rgb(0xDD, 0xE2, 0xEA);
        let fills = [
            (&mut widgets.inactive, Color32::from_rgb(0x34, 0x3D, 0x4C)),
            (&mut widgets.hovered, Color32::from_rgb(0x45, 0x51, 0x65)),
            (&mut widgets.active, Color32::from_rgb(0x2B, 0x33, 0x40)),
            (&mut widgets.open, Color32::from_rgb(0x2B, 0x33, 0x40)),
        ];
        for (widget, fill) in fills {
            widget.bg_fill = fill;
            widget.weak_bg_fill = fill;
            widget.corner_radius = CornerRadius::same(4);
        }
    });
}

pub fn tab_strip(ui: &Ui) -> Frame {
    Frame::new().fill(ui.visuals().extreme_bg_color).inner_margin(Margin {
        left: 6,
        right: 6,
        top: 4,
        bottom: 0,
    })
}

pub fn tab(ui: &Ui, is_current: bool) -> Frame {
    let fill = if is_current { ui.visuals().panel_fill } else { Color32::TRANSPARENT };
    let corners = CornerRadius { nw: 6, ne: 6, sw: 0, se: 0 };
    Frame::new().fill(fill).corner_radius(corners).inner_margin(Margin::symmetric(10, 2))
}
