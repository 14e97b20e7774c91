//! CA Maze's commands, row by row, and what a maze has beyond them.

use cellwright_maze::{Control, Filling, Maze, ReadOptions, Resources, Rules};
use egui::{Key, Modifiers, PointerButton, vec2};

use crate::driver::{MAZE, Window};

fn window() -> Window {
    Window::with(&[("small.maz", MAZE)])
}

pub fn maze(bytes: impl AsRef<[u8]>) -> Maze {
    Maze::read(
        bytes.as_ref(),
        "test",
        &ReadOptions::default(),
        &Resources::default(),
        &mut Vec::new(),
    )
    .unwrap()
}

/// The sample after so many iterations, by the library alone.
pub fn iterated(rules: Rules, iterations: u64) -> Maze {
    let mut filling = Filling::new(&maze(MAZE), rules, &Resources::default()).unwrap();
    filling.iterate(iterations, &Control::new()).unwrap();
    filling.into_maze()
}

fn blank(size: &str) -> Window {
    let mut window = window();
    window.press("New maze…");
    window.enter("Width x height", size);
    window
}

fn right_click(window: &mut Window) {
    window.stroke_with(
        PointerButton::Secondary,
        Modifiers::NONE,
        &[window.maze().position([2, 2])],
    );
}

#[test]
fn new_is_all_wall_at_the_size_asked_for() {
    let mut window = blank("0x5");
    assert!(window.says("cannot measure 0x5") && window.app().titles().len() == 1);
    window.type_in("Width x height", "30 x 20");
    window.press("Create");
    let new = window.maze().drawn();
    assert_eq!((new.width(), new.height(), new.aisle_count()), (30, 20, 0));
}

#[test]
fn the_left_button_toggles_each_block_it_enters_once_with_no_gaps() {
    let mut window = blank("30x20");
    window.stroke_maze(&[[5, 1]]);
    assert!(window.maze().drawn().is_aisle([5, 1]));
    // Out, down, and back over its own track.
    window.stroke_maze(&[[1, 1], [20, 1], [20, 4], [20, 1], [10, 1]]);
    let drawn = window.maze().drawn();
    assert!(
        (1..=20).all(|x| drawn.is_aisle([x, 1]) == (x != 5))
            && (1..=4).all(|y| drawn.is_aisle([20, y]))
    );
    assert_eq!(drawn.aisle_count(), 22);

    window.ctrl(Key::Z);
    window.ctrl(Key::Z);
    window.stroke_maze(&[[0, 2], [29, 17]]);
    assert_eq!(window.maze().drawn().aisle_count(), 1 + 29 + 15);
    window.press("Shortest path");
    assert_eq!(window.maze().route().unwrap().length(), 29 + 15);
}

#[test]
fn the_right_button_runs_the_set_iterations() {
    let mut window = window();
    right_click(&mut window);
    assert_eq!(*window.maze().shown(), iterated(Rules::Both, 1));
    window.ctrl(Key::Z);
    window.enter("Iterations", "2");
    right_click(&mut window);
    assert_eq!(
        (window.maze().shown(), window.maze().drawn()),
        (&iterated(Rules::Both, 2), &maze(MAZE))
    );
    assert!(window.says("2 iterations"));
}

#[test]
fn size_is_pixels_a_block_and_the_mouse_zooms_and_pans() {
    let mut window = window();
    let side =
        |window: &Window| window.maze().position([1, 0]).x - window.maze().position([0, 0]).x;
    window.enter("Size", "12");
    assert_eq!(side(&window), 12.0);
    let at = window.maze().position([7, 1]);
    window.wheel(at, 2.0);
    assert_eq!((side(&window), window.maze().position([7, 1])), (24.0, at));
    window.stroke_with(PointerButton::Secondary, Modifiers::NONE, &[at, at + vec2(-48.0, 24.0)]);
    assert_eq!(window.maze().position([9, 0]), at);
    assert_eq!(*window.maze().shown(), maze(MAZE), "a right drag is not a right click");
    window.stroke(&[at + vec2(-24.0, 0.0)]);
    assert!(window.maze().drawn().is_aisle([8, 0]));
}

#[test]
fn restore_goes_back_to_what_was_last_opened_or_saved() {
    let mut window = window();
    window.stroke_maze(&[[3, 3]]);
    window.press("Solve");
    window.press("Restore");
    assert_eq!(*window.maze().shown(), maze(MAZE));
    assert_eq!(window.app().titles(), [("small.maz", false)]);
    window.stroke_maze(&[[3, 3]]);
    window.press("Save");
    window.stroke_maze(&[[4, 4]]);
    window.press("Restore");
    assert!(window.maze().drawn().is_aisle([3, 3]) && !window.maze().drawn().is_aisle([4, 4]));
}

#[test]
fn random_changes_only_the_selected_maze() {
    let mut window = blank("101x101");
    window.enter("Random aisle", "30%");
    window.press("Random");
    let first = window.maze().drawn().clone();
    assert!((2700..3200).contains(&first.aisle_count()), "{}", first.aisle_count());
    window.press("Shortest path");
    assert!(window.says("no solution"));
    window.press("Random");
    assert_ne!(*window.maze().drawn(), first);
    window.press("small.maz");
    assert_eq!(*window.maze().drawn(), maze(MAZE));
}

#[test]
fn the_start_and_goals_are_placed_and_never_fill() {
    let mut window = window();
    window.press("Start");
    window.stroke_maze(&[[1, 4]]);
    window.press("Goals");
    window.stroke_maze(&[[8, 1]]);
    window.stroke_maze(&[[7, 3]]);
    assert_eq!(
        (window.maze().drawn().start(), window.maze().drawn().goals()),
        (Some([1, 4]), &[[7, 3]][..])
    );
    window.press("Solve");
    window.press("Shortest path");
    assert_eq!(
        (window.maze().route().unwrap().length(), window.maze().shown().aisle_count()),
        (11, 12)
    );
}

#[test]
fn playing_ends_where_solving_does_under_either_rules() {
    for (name, rules) in
        [("Dead ends only", Rules::DeadEnds), ("Dead ends and corners", Rules::Both)]
    {
        let mut window = window();
        window.choose("Rules", name);
        window.set("Speed", 100.0);
        window.press("Play");
        window.rest();
        assert_eq!(*window.maze().shown(), iterated(rules, 100));
        window.press("Clear filling");
        assert_eq!(*window.maze().shown(), maze(MAZE));
        window.press("Solve");
        assert_eq!(*window.maze().shown(), iterated(rules, 100));
        window.ctrl(Key::Z);
        window.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
        assert_eq!(*window.maze().shown(), iterated(rules, 100));
    }
}

#[test]
fn a_maze_with_no_start_or_goal_still_iterates() {
    let mut window = Window::with(&[("closed.maz", "#######\n#.....#\n#######\n")]);
    window.press("Iterate");
    assert_eq!(window.maze().shown().aisle_count(), 3);
    window.press("Shortest path");
    assert!(window.says("a path needs a start and a goal"));
}

#[test]
fn placing_the_start_leaves_the_exit_as_the_only_goal() {
    let doors = MAZE.replace(['S', 'G'], ".");
    let mut window = Window::with(&[("doors.maz", &doors)]);
    window.press("Start");
    window.stroke_maze(&[[1, 4]]);
    window.press("Shortest path");
    assert_eq!(window.maze().route().unwrap().points().last(), Some([8, 1]));
    assert_eq!(window.maze().drawn().goals(), [[8, 1]]);
}

#[test]
fn nothing_runs_on_a_field_that_is_red() {
    for (field, text, command) in
        [("Iterations", "2x", "Iterate"), ("Random aisle", "1.5", "Random")]
    {
        let mut window = window();
        window.type_in(field, text);
        window.press(command);
        assert!(*window.maze().shown() == maze(MAZE) && window.says("nothing was done"), "{field}");
    }
}

#[test]
fn a_drag_beyond_the_view_toggles_only_what_is_seen() {
    let mut window = blank("200x9");
    window.enter("Size", "20");
    let view = window.control("Maze view").rect();
    window.stroke(&[window.maze().position([100, 4]), window.maze().position([3, 4])]);
    for x in 0..=100 {
        let is_seen = window.maze().position([x, 4]).x + 10.0 > view.left();
        assert_eq!(window.maze().drawn().is_aisle([x, 4]), is_seen, "{x}");
    }
    assert!(!window.maze().drawn().is_aisle([3, 4]));
}

#[test]
fn a_slow_double_click_on_a_button_leaves_the_block_beneath_it() {
    let mut window = window();
    window.press("New maze…");
    let button = window.control("Create").rect().center();
    window.stroke(&[button]);
    window.rest();
    window.stroke(&[button]);
    assert_eq!((window.maze().drawn().width(), window.maze().drawn().aisle_count()), (41, 0));
    window.stroke(&[button]);
    assert_eq!(window.maze().drawn().aisle_count(), 1);
}
