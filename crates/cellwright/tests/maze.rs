//! `cellwright maze solve` and `convert`, as a user or a script sees them.

mod common;

use common::Folder;
use serde_json::json;

const FORK: &str = "#.###\n#...#\n#.#.#\n#.#.#\n#.###\n";

#[test]
fn solving_reports_and_writes_everything() {
    let folder = Folder::new();
    let mut report =
        folder.pipe(FORK, "maze solve - --json -o a.maz -o a.png --path p.csv").json(0);
    assert!(report["seconds"].take().as_f64().unwrap() >= 0.0);
    let expected = json!({
        "width": 5, "height": 5, "start": [1, 0], "goals": [[1, 4]], "solvable": true,
        "length": 4, "aisles": 5, "seconds": null,
    });
    assert_eq!(report, expected);
    assert_eq!(folder.read("a.maz"), "#S###\n#.###\n#.###\n#.###\n#G###\n");
    assert_eq!(folder.read("p.csv"), "x,y\n1,0\n1,1\n1,2\n1,3\n1,4\n");
    assert_eq!(folder.run("maze solve a.png --json").json(0)["length"], 4);
}

#[test]
fn flags_choose_the_ends_the_rules_and_the_iterations() {
    let folder = Folder::new();
    let solve = |text: &str, flags: &str| {
        folder.pipe(text, &format!("maze solve - --json {flags}")).json(0)
    };
    assert_eq!(solve(FORK, "--iterations 0")["aisles"], 9);
    assert_eq!(solve(FORK, "--iterations 3")["aisles"], 6);
    assert_eq!(solve(FORK, "--start 3,3 --goal 1,4 --goal 1,0")["length"], 5);
    assert_eq!(solve("S..\n..G", "--rules dead-ends")["aisles"], 6);
    assert_eq!(solve("S..\n..G", "--rules both")["aisles"], 4);
}

#[test]
fn no_solution_is_status_1_with_every_output() {
    let folder = Folder::new();
    let report = folder.pipe("S.#.G", "maze solve - --json -o a.maz --path p.csv").json(1);
    assert_eq!((&report["solvable"], &report["length"]), (&json!(false), &json!(null)));
    assert_eq!((folder.read("a.maz"), folder.read("p.csv")), ("S###G\n".into(), "x,y\n".into()));
    assert!(folder.pipe("S.#.G", "maze solve -").out.contains("no solution"));
}

#[test]
fn converting_goes_round_every_format_unsolved() {
    let folder = Folder::new();
    for text in [FORK, "S...\n....\n.#.G\n"] {
        folder.pipe(text, "maze convert - --json -o a.png --scale 7").json(0);
        folder.run("maze convert a.png --json -o b.pbm").json(0);
        let report = folder.run("maze convert b.pbm --json -o c.txt").json(0);
        assert_eq!(report, json!({"width": text.find('\n'), "height": text.lines().count()}));
        assert_eq!(folder.read("c.txt"), text);
    }
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let folder = Folder::new();
    folder.write("fork.maz", FORK);
    folder.write("shut.maz", "###\n#.#\n###\n");
    folder.write("typo.maz", "###\n#?#\n###\n");
    folder.write("keep.maz", "precious");
    let cases: [(&str, &[&str]); 10] = [
        ("shut.maz", &["shut.maz", "door", "--start", "--goal"]),
        ("typo.maz", &["typo.maz, line 2", "`?`"]),
        ("fork.maz --start 0,0", &["0,0", "wall", "1,0"]),
        ("fork.maz --goal -1,0", &["-1,0", "outside", "4,4"]),
        ("fork.maz --path ./keep.maz", &["-o and --path"]),
        ("fork.maz --rules some", &["dead-ends"]),
        ("fork.maz --scale 0 -o a.png", &["a.png", "--scale"]),
        ("fork.maz -o a.doc", &["a.doc", ".png"]),
        ("fork.maz --path missing/p.csv", &["missing/p.csv"]),
        ("fork.maz --max-memory 100", &["fork.maz", "--max-memory"]),
    ];
    for (flags, words) in cases {
        folder.run(&format!("maze solve {flags} -o keep.maz")).assert_refused(words);
    }
    folder.run("maze convert fork.maz").assert_refused(&["--output"]);
    assert_eq!((folder.read("keep.maz"), folder.names().len()), ("precious".into(), 4));
}
