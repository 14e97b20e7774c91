//! Nothing is lost, and nothing freezes.

use egui::{Event, Key, Modifiers, ViewportEvent, ViewportId};

use crate::driver::{GLIDER, MAZE, Window, cells, glider_at, universe};
use crate::maze::maze;

fn with_both_changed() -> Window {
    let mut window = Window::with(&[("glider.life3", GLIDER), ("small.maz", MAZE)]);
    window.enter("Laws", "5766");
    window.press("small.maz");
    window.stroke_maze(&[[3, 3]]);
    window
}

fn ask_to_close(window: &mut Window) {
    window
        .harness
        .input_mut()
        .viewports
        .entry(ViewportId::ROOT)
        .or_default()
        .events
        .push(ViewportEvent::Close);
    window.rest();
}

fn copies(window: &Window) -> usize {
    std::fs::read_dir(window.path("recovery")).map_or(0, Iterator::count)
}

#[test]
fn closing_the_window_asks_about_each_unsaved_tab() {
    let mut window = with_both_changed();
    ask_to_close(&mut window);
    assert!(window.says("glider.life3 has changes"));
    window.press("Discard changes");
    window.press("Keep it open");
    window.rest();
    assert!(!window.is_closed && copies(&window) == 2);
    assert_eq!(window.app().titles(), [("glider.life3", true), ("small.maz", true)]);

    ask_to_close(&mut window);
    window.press("Discard changes");
    window.press("Save changes");
    window.until(|it| it.is_closed);
    assert!(
        window.read("glider.life3") == GLIDER.as_bytes()
            && maze(window.read("small.maz")).is_aisle([3, 3])
    );
    assert_eq!(copies(&window), 0);
}

#[test]
fn a_tab_closes_only_once_its_work_is_really_saved() {
    let mut window = Window::glider();
    window.ctrl(Key::N);
    window.press("Random");
    let soup = cells(window.life().seed());
    window.press("Close Universe");
    window.press("Save changes");
    window.name_file("no such folder/soup");
    assert!(window.says("check the name and that its folder exists"));
    window.name_file("glider.life3");
    window.press("Choose another name");
    assert_eq!((window.app().titles().len(), window.read("glider.life3")), (2, GLIDER.into()));
    window.name_file("soup");
    window.until(|it| it.app().titles().len() == 1);
    assert_eq!(cells(&universe(window.read("soup.life3"))), soup);
}

#[test]
fn a_failed_save_leaves_the_old_file_whole() {
    let mut window =
        Window::with(&[("dying.life3", "rule 4/4/5/M\n0 0 0 2\n"), ("old.rle3", GLIDER)]);
    window.choose("File", "Store seed as");
    window.name_file("old.rle3");
    window.press("Replace it");
    assert!(window.says("RLE3 cannot hold") && window.read("old.rle3") == GLIDER.as_bytes());
    assert_eq!(std::fs::read_dir(window.folder.path()).unwrap().count(), 2);
}

#[test]
fn another_programs_file_is_not_saved_over_without_asking() {
    let mut window = Window::with(&[("theirs.txt", "%%%%%\n%P .%\n%%%%%\n")]);
    window.press("Save");
    assert!(window.says("Save the maze as it was drawn"));
}

#[test]
fn work_is_recovered_after_a_kill_but_not_from_a_living_window() {
    let mut window = with_both_changed();
    window.rest();
    let folder = window.folder.clone();
    let drawn = window.maze().drawn().clone();
    assert_eq!(
        Window::in_folder(folder.clone(), &[]).app().titles(),
        [("Bloom", false), ("Courtyards", false)]
    );
    drop(window);
    // Its threads let go of their locks a moment later.
    for tab in std::fs::read_dir(folder.path().join("recovery")).unwrap() {
        std::fs::File::open(tab.unwrap().path().join("lock")).unwrap().lock().unwrap();
    }

    let mut window = Window::in_folder(folder, &[]);
    window.press("glider.life3 *");
    assert_eq!(
        (cells(window.life().seed()), window.life().seed().rule().to_string()),
        (glider_at(0), "3D5..7/6".into())
    );
    window.press("small.maz *");
    assert!(*window.maze().drawn() == drawn && window.says("was recovered"));
}

#[test]
fn recovery_version_1_still_opens_and_what_cannot_be_read_is_kept() {
    let folder = Window::with(&[]).folder.clone();
    let about = r#"{"version":1,"title":"My glider","path":null}"#;
    for (tab, about, work) in
        [("a", about, GLIDER), ("b", about, "1 2 three"), ("c", r#"{"version":2}"#, GLIDER)]
    {
        let tab = folder.path().join("recovery").join(tab);
        std::fs::create_dir_all(&tab).unwrap();
        for (name, text) in [("lock", ""), ("about.json", about), ("work.life3", work)] {
            std::fs::write(tab.join(name), text).unwrap();
        }
    }
    let window = Window::in_folder(folder, &[]);
    assert_eq!(
        (window.app().titles(), cells(window.life().seed())),
        (vec![("My glider", true)], glider_at(0))
    );
    assert!(window.says("a later version") && window.says("three") && copies(&window) == 3);
}

#[test]
fn a_bad_file_gives_a_message_and_leaves_the_tabs_as_they_were() {
    let mut window = with_both_changed();
    for (name, text, message) in [
        ("bad.life3", "laws 4555\n1 2\n", "bad.life3, line 2"),
        ("notes", "Dear all,\nhello.\n", "neither a universe nor a maze"),
    ] {
        std::fs::write(window.path(name), text).unwrap();
        window.press("Open…");
        window.name_file(name);
        assert!(window.says(message), "{message}");
        assert_eq!(window.app().titles(), [("glider.life3", true), ("small.maz", true)]);
        assert!(window.maze().drawn().is_aisle([3, 3]));
    }
}

#[test]
fn long_work_leaves_the_window_alive_and_can_be_cancelled() {
    let mut window = Window::with(&[]);
    window.choose("File", "Export animation");
    window.type_in("Step", "1e15");
    window.type_in("File name", window.path("endless.gif").to_str().unwrap());
    window.control("Save file").click();
    window.until(|it| it.says("Saving endless.gif"));
    window.control("Click").click();
    window.until(|it| it.life().shown().generation() == 1);
    window.press("Cancel");
    assert_eq!(std::fs::read_dir(window.folder.path()).unwrap().count(), 0);
}

#[test]
fn a_window_at_rest_asks_for_no_more_frames() {
    let mut window = Window::with(&[]);
    window.key(Key::E);
    window.key(Key::Space);
    window.key(Key::L);
    window.rest();
    window.harness.run_steps(20);
    assert_eq!(
        window.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay,
        std::time::Duration::MAX
    );
}

#[test]
fn a_file_that_changed_on_disk_is_not_saved_over_without_asking() {
    let mut window = Window::glider();
    window.press("Random");
    std::fs::write(window.path("glider.life3"), "1 2 3\n").unwrap();
    window.press("Store seed");
    window.press("Save file");
    assert!(window.says("has changed on disk") && window.says("exists already"));
    assert_eq!(window.read("glider.life3"), b"1 2 3\n");
}

#[test]
fn typing_is_never_taken_for_shortcuts_or_lost() {
    let press = |key: Key, modifiers| Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    };
    let typing = |text: &str| {
        let letter = |letter: char| {
            let key = Key::from_name(&letter.to_string()).unwrap();
            [press(key, Modifiers::NONE), Event::Text(letter.into())]
        };
        text.chars().flat_map(letter).collect::<Vec<_>>()
    };
    let mut window = Window::glider();
    // Each burst comes between two frames.
    let enter = || vec![press(Key::Enter, Modifiers::NONE)];
    for burst in [[typing("lcor"), enter()], [typing("al"), enter()]] {
        window.harness.input_mut().events.extend(burst.concat());
        window.harness.run_steps(5);
        window.rest();
    }
    assert_eq!(
        (window.life().seed().rule(), cells(window.life().seed())),
        ("coral".parse().unwrap(), glider_at(0))
    );

    let new_maze = vec![press(Key::N, Modifiers::COMMAND | Modifiers::SHIFT)];
    window.harness.input_mut().events.extend([new_maze, typing("123x45"), enter()].concat());
    window.until(|it| it.app().titles().len() == 2);
    assert_eq!((window.maze().drawn().width(), window.maze().drawn().height()), (123, 45));
}
