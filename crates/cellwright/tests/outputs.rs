//! No output destroys what the user could not make again.

mod common;

use common::Folder;

#[test]
fn a_file_is_stepped_in_place_only_if_it_was_read_whole() {
    let folder = Folder::new();
    folder.run("life run --pattern glider --steps 0 --json -o a.life3").json(0);
    folder.run("life run a.life3 --steps 4 --json -o a.life3").json(0);
    assert_eq!(folder.run("life run a.life3 --steps 0 --json").json(0)["generation"], 4);

    let table = "x,y,z,owner\n1,2,3,north\n";
    folder.write("cells.csv", table);
    folder.run("life run cells.csv -o cells.csv").assert_refused(&["read whole", "--force"]);
    folder.run("life run cells.csv --stats cells.csv").assert_refused(&["--stats", "the input"]);
    assert_eq!(folder.read("cells.csv"), table);
    folder.run("life run cells.csv --steps 0 --json -o cells.csv --force").json(0);
    assert_eq!(folder.read("cells.csv"), "x,y,z\n1,2,3\n");
}

#[test]
fn stepping_in_place_keeps_a_files_comments_or_is_refused() {
    let folder = Folder::new();
    folder.write("a.rle3", "3D size=9\n#O A. Finder\nx=1 y=1 z=1 rule=3D0/9\no!");
    folder.run("life run a.rle3 --json -o a.rle3").json(0);
    assert!(folder.read("a.rle3").contains("gen=1\n#O A. Finder\n"));
    folder.write("a.csv", "# By A. Finder\nx,y,z\n1,2,3\n");
    folder.run("life run a.csv -o a.csv").assert_refused(&["comments", "--force"]);
    // Such a small loss needs no warning until the file would be replaced.
    folder.write("b.life3", "1 2 3 # the first\n");
    assert_eq!(folder.run("life run b.life3 --json").err, "");
    folder.run("life run b.life3 -o b.life3").assert_refused(&["read whole"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_on_standard_input_is_an_input_too() {
    let folder = Folder::new();
    folder.write("a.maz", "#####\nS...G\n#.###\n#####\n");
    for name in ["-", "/dev/stdin"] {
        let mut command = folder.command(&format!("maze solve {name} -o a.maz"));
        command.stdin(std::fs::File::open(folder.path("a.maz")).unwrap());
        common::Outcome::from(command.output().unwrap()).assert_refused(&["the input", "--force"]);
    }
}

#[test]
fn an_array_is_stepped_in_place_only_if_it_keeps_its_shape() {
    let folder = Folder::new();
    folder.run("life run --pattern glider --size 12 --steps 0 --json -o a.npy").json(0);
    folder.run("life run a.npy -o a.npy").assert_refused(&["cut down", "--boundary"]);
    let report = folder.run("life run a.npy --boundary torus --json -o a.npy").json(0);
    assert_eq!(report["size"], serde_json::json!([12, 12, 12]));
}

#[test]
fn no_other_command_replaces_search_results() {
    let folder = Folder::new();
    folder.run("life census --rule 5766 --soups 50 --json -o c.json -o c.csv -o c.html").json(0);
    for flag in ["-o c.csv", "--stats c.csv", "--stats c.json", "--stats c.html"] {
        let outcome = folder.run(&format!("life run --pattern glider {flag}"));
        outcome.assert_refused(&["results of a search", "--force"]);
    }
    for flags in ["-o c.csv --force", "--stats c.csv"] {
        folder.run(&format!("life run --pattern glider --json {flags}")).json(0);
    }
}

#[test]
fn a_stored_table_names_an_h_object_by_any_of_its_codes() {
    let current = cellwright_life::Object::current_name("p2_3x3_k901j@3D3/3H");
    assert_eq!(current.as_deref(), Some("p2_3x3_k30ak@3D3/3H"));
}

#[test]
fn rows_with_no_heading_are_read_by_their_name() {
    let folder = Folder::new();
    folder.write("block.3dlife", "# a block\n**\n**\n\n**\n**\n");
    folder.write("blinker.cells", "OOO\n");
    for (name, population) in [("block.3dlife", 8), ("blinker.cells", 6)] {
        let report = folder.run(&format!("life run {name} --steps 0 --json")).json(0);
        assert_eq!(report["population"], population);
    }
}

#[cfg(unix)]
#[test]
fn two_names_for_one_file_are_refused() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("d")).unwrap();
    std::os::unix::fs::symlink("s.csv", folder.path("link.csv")).unwrap();
    for other in ["--stats s.csv", "--stats d/../s.csv", "--stats link.csv", "-o link.csv"] {
        let words = format!("life run --pattern glider -o s.csv {other} --force");
        folder.run(&words).assert_refused(&["another name"]);
    }
    assert_eq!(folder.names(), ["d", "link.csv"]);
}

#[cfg(unix)]
#[test]
fn a_log_that_standard_output_is_added_to_keeps_its_beginning() {
    let folder = Folder::new();
    folder.write("log", "earlier\n");
    let log = std::fs::File::options().append(true).open(folder.path("log")).unwrap();
    let mut command = folder.command("life run --pattern glider --stats /dev/stdout");
    assert!(command.stdout(log).status().unwrap().success());
    let log = folder.read("log");
    assert!(log.starts_with("earlier\ngeneration,population,"), "{log}");
    assert!(log.contains("\n1,10,") && log.contains("3D4,5/5"), "{log}");
}

#[test]
fn frames_of_an_earlier_longer_run_are_never_left_among_the_new() {
    let folder = Folder::new();
    let film = |steps: &str| {
        folder.run(&format!("life run --pattern glider --image-size 24 --json -o f%d.png {steps}"))
    };
    film("--steps 4").json(0);
    film("--steps 2").assert_refused(&["f3.png", "longer run", "--force"]);
    assert_eq!(folder.names().len(), 5);
    film("--steps 2 --force").json(0);
    assert_eq!(folder.names(), ["f0.png", "f1.png", "f2.png"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_or_a_closed_pipe_costs_only_its_own_output() {
    let folder = Folder::new();
    let run = "life run --pattern glider --steps 5000 --json";
    folder.run(&format!("{run} -o whole.life3")).json(0);

    let outcome = folder.run(&format!("{run} --stats /dev/full -o disk.life3"));
    outcome.assert_refused(&["/dev/full: cannot write", "written all the same: disk.life3"]);
    assert_eq!(folder.read("disk.life3"), folder.read("whole.life3"));

    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = folder.command(&format!("{run} --stats /dev/stdout -o pipe.life3"));
    let outcome = common::Outcome::from(command.stdout(writer).output().unwrap());
    outcome.assert_refused(&["/dev/stdout", "written all the same: pipe.life3"]);
    assert_eq!(folder.read("pipe.life3"), folder.read("whole.life3"));
}
