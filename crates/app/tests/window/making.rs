//! Generators, other programs' formats, and printing.

use cellwright_maze::{Algorithm, Control, Recipe, Resources};
use egui::Key;

use crate::driver::{MAZE, Window};
use crate::maze::maze;

#[test]
fn the_generators_make_what_the_library_does() {
    let mut window =
        Window::with(&[("small.maz", MAZE), ("shape.pbm", "P1 3 3 0 1 0 1 1 1 0 1 0")]);
    window.press("New maze…");
    window.choose("Generator", "Wilson: without bias");
    [("Braid", "30%"), ("Aisle", "2"), ("Seed", "5")]
        .into_iter()
        .for_each(|(field, text)| window.type_in(field, text));
    window.enter("Width x height", "31x22");
    let mut recipe = Recipe::new(Algorithm::Wilson, 5);
    recipe.braid = 0.3;
    recipe.aisle = 2;
    let expected =
        recipe.make([31, 22], &Resources::default(), &Control::new(), &mut vec![]).unwrap();
    assert_eq!(*window.maze().drawn(), expected);

    window.press("New maze…");
    window.choose("Generator", "Cave");
    window.type_in("Density", "1");
    window.enter("Mask", &format!("\"{}\"", window.path("shape.pbm").display()));
    assert_eq!(
        [[15, 11], [6, 11], [6, 3]].map(|at| window.maze().drawn().is_aisle(at)),
        [true, true, false]
    );
}

#[test]
fn other_formats_open_and_are_saved() {
    let drawing = "o---o---o\n| G   G |\no   o---o\n| S     |\no---o---o\n";
    let mut window = Window::with(&[("mouse.txt", drawing)]);
    let drawn = window.maze().drawn().clone();
    assert_eq!(drawn, maze(drawing));
    for name in ["a.csv", "a.plus", "a.npy", "a.num", "a.map"] {
        window.choose("File", "Save As");
        window.name_file(name);
        let mut again = Window::with(&[]);
        std::fs::write(again.path(name), window.read(name)).unwrap();
        again.ctrl(Key::O);
        again.name_file(name);
        assert_eq!(
            (again.maze().drawn().width(), again.maze().drawn().aisle_count()),
            (5, drawn.aisle_count()),
            "{name}"
        );
    }
    assert!(window.says("the start and goals are lost"));
    window.choose("File", "Save As");
    window.name_file("a.bin");
    assert!(window.says("16x16") && !window.path("a.bin").exists());
}

#[test]
fn a_ros_map_finds_its_picture() {
    let mut window = Window::with(&[("a.pgm", "P2 3 1 255 254 205 254")]);
    std::fs::write(window.path("a.yaml"), "image: a.pgm\nfree_thresh: 0.196\n").unwrap();
    window.ctrl(Key::O);
    window.name_file("a.yaml");
    assert_eq!(*window.maze().drawn(), maze(".#."));
}

#[test]
fn a_page_is_printed_with_or_without_the_answer() {
    let mut window = Window::with(&[("small.maz", MAZE)]);
    for (name, has_answer) in [("puzzle.svg", false), ("answer.svg", true)] {
        window.ctrl(Key::P);
        if has_answer {
            window.press("With the answer");
        }
        window.type_in("Title", "A & B");
        window.name_file(name);
        window.rest();
        let page = String::from_utf8(window.read(name)).unwrap();
        assert_eq!((page.contains("#d53e00"), page.contains("A &amp; B")), (has_answer, true));
    }
    window.choose("File", "Print to PDF");
    window.name_file("page");
    window.rest();
    assert!(window.read("page.pdf").starts_with(b"%PDF"));
}
