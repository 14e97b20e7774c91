//! Loading, storing, opening, saving and exporting.

use cellwright_maze::Rules;
use egui::{Key, Modifiers};
use image::AnimationDecoder;

use crate::driver::{GLIDER, MAZE, Window, cells, glider_at, universe};
use crate::maze::{iterated, maze};

#[test]
fn store_saves_the_seed_with_its_laws_and_another_command_the_generation() {
    let mut window = Window::glider();
    (0..3).for_each(|_| window.key(Key::Space));
    window.enter("Laws", "5766");
    window.enter("View", "40,30,70");
    window.press("Store seed");
    let stored = universe(window.read("glider.life3"));
    assert_eq!((cells(&stored), stored.rule().to_string()), (glider_at(0), "3D5..7/6".into()));
    assert_eq!(stored.eye(), Some([40.0, 30.0, 70.0]));
    assert!(window.says("Saved the seed, not the generation on show"));

    window.choose("File", "Save generation 3");
    window.press("Save file");
    let saved = universe(window.read("glider-generation.life3"));
    assert_eq!((cells(&saved), saved.generation()), (glider_at(3), 3));
    assert_eq!(window.app().titles(), [("glider.life3", false)]);
}

#[test]
fn a_universe_is_stored_and_loaded_in_every_format() {
    let mut window = Window::with(&[("torus.life3", &GLIDER.replace("sterile", "torus"))]);
    for name in ["a.life3", "a.rle3", "a.vox", "a.schem", "a.npy", "a.csv", "my glider é.v2"] {
        window.choose("File", "Store seed as");
        window.name_file(name);
        window.press("Load…");
        window.name_file(name);
        assert_eq!(cells(window.life().seed()), glider_at(0), "{name}");
        window.ctrl(Key::W);
    }
}

#[test]
fn a_format_that_loses_the_laws_leaves_the_tab_unsaved() {
    let mut window = Window::glider();
    window.enter("Laws", "5766");
    window.choose("File", "Store seed as");
    window.choose("Format", ".csv");
    window.press("Save file");
    assert!(window.read("glider.csv").starts_with(b"x,y,z\n") && window.says("counts as unsaved"));
    assert_eq!(window.app().titles(), [("glider.life3", true)]);
}

#[test]
fn a_maze_is_saved_and_opened_under_any_name_in_every_format() {
    let mut window = Window::with(&[("small.maz", MAZE)]);
    window.press("Iterate");
    for (typed, name) in [
        ("a.txt", "a.txt"),
        ("a.PNG", "a.PNG"),
        ("a.pbm", "a.pbm"),
        ("bare", "bare.maz"),
        ("LEVEL 1.dat", "LEVEL 1.dat"),
    ] {
        window.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
        window.name_file(typed);
        window.press("Open…");
        window.name_file(name);
        assert_eq!(*window.maze().shown(), maze(MAZE), "{name}");
        window.ctrl(Key::W);
    }
    window.choose("File", "Save As");
    window.name_file("a.jpg");
    assert!(window.says("cannot be saved as .jpg") && !window.path("a.jpg").exists());
}

#[test]
fn the_filled_maze_and_the_path_are_saved() {
    let mut window = Window::with(&[("small.maz", MAZE)]);
    window.press("Solve");
    window.press("Shortest path");
    for command in ["Save filled maze", "Save path"] {
        window.choose("File", command);
        window.press("Save file");
    }
    assert_eq!(maze(window.read("small-filled.maz")), iterated(Rules::Both, 100));
    assert_eq!(
        window.read("small-path.csv"),
        b"x,y\n0,1\n1,1\n2,1\n3,1\n4,1\n5,1\n6,1\n7,1\n8,1\n"
    );
}

#[test]
fn a_files_kind_is_told_from_its_content() {
    let wall = "#####\n#...#\n#####\n";
    let numbers = "1,1,1,1\n0,0,0,0\n1,1,1,1\n";
    let files = [
        ("a.txt", wall),
        ("b.csv", numbers),
        ("c.life3", wall),
        ("d.txt", GLIDER),
        ("e.maz", GLIDER),
        ("f.csv", "x,y,z\n1,0,1\n"),
    ];
    let mut window = Window::with(&files);
    for aisles in [3, 4, 3] {
        assert_eq!(window.maze().drawn().aisle_count(), aisles);
        window.ctrl(Key::PageDown);
    }
    for population in [10, 10, 1] {
        assert_eq!(window.life().seed().population(), population);
        window.ctrl(Key::PageDown);
    }
}

#[test]
fn a_damaged_universe_is_not_taken_for_a_maze() {
    let window = Window::with(&[("broken.life3", "version 1\nrule 4555\n1 2\n")]);
    assert!(window.says("broken.life3, line 3"));
}

#[test]
fn pictures_animations_and_models_are_exported() {
    let mut window = Window::glider();
    window.choose("File", "Export picture");
    window.type_in("Pixels", "0x5");
    window.press("Save file");
    assert!(!window.path("glider.png").exists(), "a bad setting holds the dialog");
    window.type_in("Pixels", "200x150");
    window.press("Save file");
    let picture = image::load_from_memory(&window.read("glider.png")).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (200, 150));
    assert!(picture.pixels().any(|pixel| pixel[0] > 150 && pixel[2] < 120), "it shows cubes");

    window.choose("File", "Export animation");
    window.type_in("Pixels", "120x90");
    window.type_in("Frames", "5");
    window.press("Save file");
    let film = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(window.read("glider.gif")))
        .unwrap();
    let frames = film.into_frames().collect_frames().unwrap();
    assert!(frames.len() == 5 && frames[0].buffer() != frames[4].buffer());

    window.choose("File", "Export model");
    window.name_file("glider.obj");
    let model = String::from_utf8(window.read("glider.obj")).unwrap();
    assert!(model.lines().filter(|line| line.starts_with("f ")).count() >= 40);
    assert_eq!(window.life().shown().generation(), 0);
}
