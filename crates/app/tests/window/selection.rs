//! Box selection, the clipboard, and moving what is selected.

use cellwright_life::{Bounds, Point};
use egui::{Event, Key, Modifiers};

use crate::driver::{Window, cells, universe};

/// An L with a foot in depth, which no turn or flip leaves alone, and one cell apart.
const SHAPE: &str =
    "universe 32 32 32 sterile\n10 10 16\n11 10 16\n12 10 16\n10 11 16\n10 10 17\n15 10 16\n";

fn with_the_shape_selected() -> Window {
    let mut window = Window::with(&[("shape.life3", SHAPE)]);
    window.key(Key::E);
    window.press("Select");
    window.stroke_slice(&[[12, 10, 16], [10, 11, 16]]);
    assert_eq!(window.life().selected(), Some(Bounds { min: [10, 10, 16], max: [12, 11, 16] }));
    window.enter("To", "12,11,17");
    window
}

fn sorted(mut cells: Vec<Point>) -> Vec<Point> {
    cells.sort_unstable();
    cells
}

fn seed(window: &Window) -> Vec<Point> {
    sorted(cells(window.life().seed()))
}

#[test]
fn cut_puts_rle3_on_the_clipboard_and_paste_brings_it_back() {
    let mut window = with_the_shape_selected();
    let whole = seed(&window);
    window.event(Event::Cut);
    assert_eq!(seed(&window), [[15, 10, 16]]);
    assert!(
        window.clipboard.ends_with("x=3 y=2 z=2 rule=3D4,5/5\n3o$o/o!\n"),
        "{}",
        window.clipboard
    );
    window.event(Event::Paste(window.clipboard.clone()));
    assert_eq!(seed(&window), whole);
}

#[test]
fn text_from_elsewhere_is_pasted_at_the_origin_or_refused() {
    let mut window = Window::with(&[("empty.life3", "universe 8 8 8 sterile\n")]);
    window.event(Event::Paste(
        "3D version=1 size=40 pos=19,18,18\r\nx=3 y=1 z=1 rule=3D5..7/6\r\nobo!".into(),
    ));
    assert_eq!(seed(&window), [[3, 4, 4], [5, 4, 4]]);
    for (text, message) in
        [("Dear all", "the clipboard, line 1"), ("0 0 0\n9 0 0", "too large for the 8x8x8")]
    {
        window.event(Event::Paste(text.into()));
        assert!(window.says(message) && seed(&window).len() == 2, "{message}");
    }
}

#[test]
fn dying_cells_survive_the_clipboard() {
    let mut window = Window::with(&[("dying.life3", "rule 4/4/5/M\n0 0 0 1\n1 0 0 3\n")]);
    window.ctrl(Key::A);
    window.event(Event::Copy);
    assert_eq!(universe(&window.clipboard).state([1, 0, 0]), 3);
}

#[test]
fn a_moved_selection_passes_over_other_cells_and_stops_at_the_wall() {
    let mut window = with_the_shape_selected();
    (0..7).for_each(|_| window.key(Key::ArrowRight));
    window.press("Move +z");
    assert_eq!(
        seed(&window),
        [[15, 10, 16], [17, 10, 17], [17, 10, 18], [17, 11, 17], [18, 10, 17], [19, 10, 17]]
    );
    window.key(Key::CloseBracket);
    window.stroke_slice(&[[18, 10, 17], [31, 12, 17]]);
    assert_eq!(window.life().selected(), Some(Bounds { min: [28, 12, 17], max: [30, 13, 18] }));
    assert_eq!(seed(&window).len(), 6);
}

#[test]
fn rotating_and_flipping_move_each_cell_as_they_should() {
    let mut window = with_the_shape_selected();
    let before = seed(&window);
    window.press("Rotate z");
    assert_eq!(
        seed(&window),
        [[10, 10, 16], [11, 10, 16], [11, 10, 17], [11, 11, 16], [11, 12, 16], [15, 10, 16]]
    );
    (0..3).for_each(|_| window.key(Key::Z));
    for axis in [Key::X, Key::Y] {
        window.key(axis);
        assert_ne!(seed(&window), before);
        (0..3).for_each(|_| window.key(axis));
        assert_eq!(seed(&window), before);
    }
    window.keys(Modifiers::SHIFT, Key::X);
    assert_eq!(
        seed(&window),
        [[10, 10, 16], [11, 10, 16], [12, 10, 16], [12, 10, 17], [12, 11, 16], [15, 10, 16]]
    );
}

#[test]
fn a_box_is_dragged_from_cube_to_cube_in_the_view() {
    let mut window =
        Window::with(&[("three.life3", "origin 0 0 0\neye 0 0 30\n-3 -2 0\n2 3 -4\n6 0 0\n")]);
    window.press("Select");
    window.stroke(&[window.seen([-3, -2, 0]), window.seen([2, 3, -4])]);
    window.key(Key::Delete);
    assert_eq!(seed(&window), [[6, 0, 0]]);
}
