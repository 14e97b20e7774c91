//! What `cellwright maze` refuses, so that nothing is lost or ignored.

mod common;

use common::Folder;

const FORK: &str = "#.###\n#...#\n#.#.#\n#.#.#\n#.###\n";
const MAP: &str = "image: /robot/floor.pbm\nfree_thresh: 0.196\n";
const SHAPE: &str = "P1 3 3 0 1 0 1 1 1 0 1 0";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("fork.maz", FORK);
    folder
}

#[test]
fn an_output_replaces_an_input_only_by_force() {
    let folder = folder();
    folder.write("map.yaml", MAP);
    folder.write("floor.pbm", SHAPE);
    for command in [
        "solve fork.maz -o fork.maz",
        "solve fork.maz --path ./fork.maz",
        "convert fork.maz --format plus -o fork.maz",
        "convert map.yaml -o floor.pbm",
        "generate --size 21 --mask floor.pbm -o floor.pbm",
    ] {
        folder.run(&format!("maze {command} -o other.maz")).assert_refused(&["input", "--force"]);
    }
    assert_eq!((folder.read("fork.maz"), folder.read("floor.pbm")), (FORK.into(), SHAPE.into()));
    assert_eq!(folder.names().len(), 3);
    folder.run("maze solve fork.maz -o fork.maz --force --json").json(0);
    assert!(folder.read("fork.maz").starts_with("#S###\n#.###\n"));
}

#[test]
fn two_names_for_one_file_are_refused() {
    let folder = folder();
    std::fs::create_dir(folder.path("d")).unwrap();
    folder.run("maze solve fork.maz -o a.csv --path d/../a.csv").assert_refused(&["both"]);
    folder.run("maze book --count 1 -o a.pdf -o d/../a.pdf").assert_refused(&["same file"]);
}

#[test]
#[cfg(target_os = "linux")]
fn one_output_that_fails_does_not_cost_the_others() {
    let folder = folder();
    std::os::unix::fs::symlink("/dev/full", folder.path("full.png")).unwrap();
    folder
        .run("maze solve fork.maz -o full.png -o a.maz --path p.csv")
        .assert_refused(&["full.png", "written all the same: a.maz, p.csv"]);
    assert_eq!(folder.read("p.csv").lines().count(), 6);
}

#[test]
fn a_setting_that_nothing_would_use_is_refused() {
    let folder = folder();
    folder.run("maze generate --size 5x5x5 -o cube.vox -o flat.png --json").json(0);
    for (command, flag) in [
        ("generate --size 9 -o a.png --style lines", "--style"),
        ("convert fork.maz -o a.gif --title Fork", "--title"),
        ("solve fork.maz -o a.maz --paper a5", "--paper"),
        ("solve fork.maz --margin 1mm", "--margin"),
        ("convert fork.maz -o a.svg --font fork.maz", "--font"),
        ("convert fork.maz -o a.pdf --scale 3", "--scale"),
        ("convert fork.maz -o a.png --format plus", "--format"),
        ("solve fork.maz -o a.png --image-size 64x48", "--image-size"),
        ("solve cube.vox -o a.png --scale 2", "--scale"),
        ("convert cube.vox -o a.npy --format csv", "--format"),
        ("convert cube.vox -o a.stl --image-size 64x48", "--image-size"),
        ("info fork.maz --walls light", "--walls"),
        ("info flat.png --ones-open", "--ones-open"),
        ("book --count 1 --first-size 9x9 -o a.pdf", "--first-size"),
    ] {
        folder.run(&format!("maze {command}")).assert_refused(&[flag]);
    }
    assert_eq!(folder.names().len(), 3);
    folder.run("maze solve fork.maz -o a.pdf --style lines -o a.png --scale 2 --json").json(0);
}

#[test]
fn goals_count_against_the_memory_limit() {
    let folder = Folder::new();
    folder.write("many.maz", format!("S{}\n", "G".repeat(49_999)));
    for command in ["solve many.maz", "info many.maz", "convert many.maz -o a.png"] {
        let refused = folder.run(&format!("maze {command} --max-memory 4M"));
        refused.assert_refused(&["many.maz", "49,999 goals", "--max-memory"]);
        folder.run(&format!("maze {command} --max-memory 20M --json")).json(0);
    }
}

#[test]
fn unknown_space_is_closed_unless_it_is_freed() {
    let folder = Folder::new();
    folder.write("a.pgm", "P2 3 1 255 254 205 254");
    folder.write("a.yaml", "image: a.pgm\nfree_thresh: 0.25\n");
    folder.run("maze solve a.yaml --json").json(1);
    let command = "maze solve a.yaml --start 0,0 --goal 2,0 --unknown free --json";
    assert_eq!(folder.run(command).json(0)["length"], 2);
}

#[test]
fn a_book_repeats_no_puzzle() {
    let folder = Folder::new();
    let sizes = "--first-size 7x7 --size 7x7";
    let report =
        folder.run(&format!("maze book --count 25 {sizes} --seed 5 -o a.pdf --json")).json(0);
    let mut mazes = std::collections::HashSet::new();
    for puzzle in report["puzzles"].as_array().unwrap() {
        let seed = &puzzle["seed"];
        folder.run(&format!("maze generate --size 7x7 --seed {seed} -o a.maz --json")).json(0);
        mazes.insert(folder.read("a.maz"));
    }
    assert_eq!(mazes.len(), 25);
    // Two cells by two have four perfect mazes.
    let too_many = "maze book --count 5 --first-size 5x5 --size 5x5 -o b.pdf";
    folder.run(too_many).assert_refused(&["only 4 different mazes of 5x5", "--count"]);
    let growing = "maze book --count 12 --first-size 5x5 --size 7x7 --seed 1 -o c.pdf --json";
    assert_eq!(folder.run(growing).json(0)["puzzles"].as_array().unwrap().len(), 12);
}

#[test]
#[cfg(unix)]
fn ctrl_c_while_a_page_is_laid_out_writes_nothing() {
    let folder = Folder::new();
    let mut child = folder.command("maze generate --size 2001x2001 -o a.pdf").spawn().unwrap();
    // The temporary file that stays is opened just before the page is begun.
    let mut sightings = 0;
    while sightings < 3 && child.try_wait().unwrap().is_none() {
        sightings = if folder.names().is_empty() { 0 } else { sightings + 1 };
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    common::signal(&child, "INT");
    assert_eq!((child.wait().unwrap().code(), folder.names()), (Some(130), vec![]));
}
