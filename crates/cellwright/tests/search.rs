//! `life identify`, `census`, `scan` and `patterns`, through the real binary.

mod common;

use std::time::Duration;

use common::{Folder, Outcome, signal};
use serde_json::{Value, json};

#[test]
fn identify_answers_with_its_keys_and_its_status() {
    let folder = Folder::new();
    let glider = folder.run("life identify --pattern glider --json").json(0);
    assert_eq!(
        [&glider["kind"], &glider["period"], &glider["displacement"]],
        [&json!("spaceship"), &json!(4), &json!([1, 0, 1])]
    );
    let code = glider["code"].as_str().unwrap();
    for start in [
        format!("{code} --rule 4555"),
        format!("{code}@4555"),
        format!("{} --rule 4555", code.to_uppercase()),
    ] {
        assert_eq!(
            folder.run(&format!("life identify --json --pattern {start}")).json(0)["code"],
            code
        );
    }
    folder.run(&format!("life run --pattern {code}")).assert_refused(&["add --rule"]);
    folder.run("life run --pattern q4_4x3_pk!c@4555").assert_refused(&["not a whole code"]);
    assert_eq!(folder.pipe("1 2 3\n", "life identify - --json").json(1)["kind"], "dies");
    let early = folder.run("life identify --pattern glider --max-period 3 --json").json(1);
    assert_eq!((&early["kind"], &early["code"]), (&json!("other"), &Value::Null));
}

#[test]
fn a_soup_of_a_census_opens_again_and_leaves_what_was_counted() {
    let folder = Folder::new();
    for flags in ["--symmetry mixed", "--symmetry mirror --region 8x7x6 --density 0.3"] {
        let census = folder
            .run(&format!("life census --rule 4555 --soups 5000 --seed 2 {flags} --json"))
            .json(0);
        let ship = census["objects"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["kind"] == "spaceship")
            .unwrap();
        let number = &ship["first_soup"];
        folder.run(&format!("life run --rule 4555 --seed 2 {flags} --soup {number} --steps 0 -o soup.life3 --json")).json(0);
        let fate = folder.run("life identify soup.life3 --json").json(1);
        assert!(fate["objects"].as_array().unwrap().iter().any(|it| it["code"] == ship["code"]));
    }
    folder.run("life run --rule 4555 --soup 3").assert_refused(&["--seed"]);
}

#[test]
fn shards_merge_into_the_whole_and_bad_ones_are_refused() {
    let folder = Folder::new();
    let census = |more: &str| folder.run(&format!("life census --rule 5766 --json {more}")).json(0);
    let whole = census("--seed 1 --soups 3000");
    census("--seed 1 --soups 1000 -o a.json --threads 1");
    census("--seed 1 --soups 2000 --first 1000 -o b.json --threads 3");
    census("--seed 2 --soups 10 --first 5000 -o c.json");
    assert_eq!(folder.run("life census --merge b.json a.json --json").json(0), whole);
    folder.run("life census --merge a.json a.json").assert_refused(&["a.json", "counted twice"]);
    folder
        .run("life census --merge a.json c.json")
        .assert_refused(&["c.json", "--seed is 2, not 1"]);
    // A finished census is the start of a longer one.
    assert_eq!(census("--seed 1 --soups 3000 -o a.json"), whole);
}

/// Starts a search that never ends, and stops it once it has written a checkpoint.
fn stop_part_way(folder: &Folder, words: &str, checkpoint: &str, with: &str) -> (Outcome, Value) {
    let mut child = folder.command(words).spawn().unwrap();
    while !folder.path(checkpoint).exists() {
        assert!(child.try_wait().unwrap().is_none(), "it ended with no checkpoint");
        std::thread::sleep(Duration::from_millis(10));
    }
    signal(&child, with);
    let outcome = child.wait_with_output().unwrap().into();
    (outcome, serde_json::from_str(&folder.read(checkpoint)).unwrap())
}

#[cfg(unix)]
#[test]
fn a_killed_census_resumes_to_the_same_result() {
    let folder = Folder::new();
    let (_, kept) = stop_part_way(
        &folder,
        "life census --rule 4555 --soups 1e12 -o c.csv",
        "c.csv.checkpoint",
        "KILL",
    );
    let soups = kept["soups"].as_u64().unwrap() + 5000;
    let seed = &kept["seed"];
    folder
        .run("life census --rule 5766 --soups 10 -o c.csv")
        .assert_refused(&["unfinished", "--rule is 3D4,5/5"]);
    let resumed = folder.run(&format!("life census --rule 4555 --soups {soups} -o c.csv --json"));
    assert!(resumed.err.contains("resuming") && !folder.path("c.csv.checkpoint").exists());
    assert_eq!(
        resumed.json(0),
        folder
            .run(&format!("life census --rule 4555 --soups {soups} --seed {seed} --json"))
            .json(0)
    );
}

#[cfg(unix)]
#[test]
fn unfinished_work_is_safe_from_every_other_command() {
    let folder = Folder::new();
    let (outcome, kept) =
        stop_part_way(&folder, "life census --rule 4555 --soups 1e12 -o u.json", "u.json", "TERM");
    assert!(outcome.status == Some(130) && outcome.err.contains("kept in u.json"), "{outcome:?}");
    folder.run("life census --rule 5766 --soups 9 --seed 1 -o a.json --json").json(0);
    for words in [
        "census --merge a.json",
        "census --rule 5766 --soups 9 -o v.json",
        "scan --family 4,5,5,5 --soups 9",
    ] {
        folder.run(&format!("life {words} -o u.json")).assert_refused(&["u.json", "unfinished"]);
    }
    assert!(
        folder
            .run("life census --rule 5766 --soups 5 --seed 1 -o a.json")
            .err
            .contains("will be replaced")
    );
    folder.run("life census --merge a.json --seed 2").assert_refused(&["--seed is 1"]);

    // All of its soups have been run, as when it is killed while the page is drawn.
    folder.write("b.csv.checkpoint", kept.to_string());
    let resumed = folder
        .run(&format!(
            "life census --rule 4555 --soups {} -o b.json -o b.csv --json",
            kept["soups"]
        ))
        .json(0);
    assert_eq!((&resumed["seed"], &resumed["complete"]), (&kept["seed"], &json!(true)));
    assert!(!folder.path("b.csv.checkpoint").exists());
}

#[cfg(unix)]
#[test]
fn an_interrupted_scan_keeps_its_place_within_a_rule() {
    let folder = Folder::new();
    folder.write("rules.txt", "3D2..6/3\n4555\n");
    let words = "life scan --rules rules.txt --soups 1e12 -o s.json";
    let (outcome, kept) = stop_part_way(&folder, words, "s.json", "INT");
    assert_eq!(
        (outcome.status, &kept["rules"][0]["behaviour"], &kept["waiting"]),
        (Some(130), &json!("growing"), &json!(["3D4,5/5"]))
    );

    // With a nearer end, the rest of it can be compared with a scan that never stopped.
    let soups = kept["current"]["soups"].as_u64().unwrap() + 1000;
    folder
        .run(&words.replace("1e12", &soups.to_string()))
        .assert_refused(&["unfinished", "--soups"]);
    folder.write("s.json", folder.read("s.json").replace("1000000000000", &soups.to_string()));
    let words = format!("life scan --rules rules.txt --soups {soups} --json");
    let resumed = folder.run(&format!("{words} -o s.json"));
    assert!(resumed.err.contains("resuming"));
    assert_eq!(resumed.json(0), folder.run(&format!("{words} --seed {}", kept["seed"])).json(0));
}

#[test]
fn the_page_stands_alone_shows_each_object_and_keeps_text_as_text() {
    let folder = Folder::new();
    let mut command = folder.command("life census --rule 4555 --soups 1500 --seed 1 --symmetry mixed -o c.html -o c.csv --json --title");
    let census = Outcome::from(command.arg("<script>\"R&D\"</script>").output().unwrap()).json(0);
    let page = folder.read("c.html");
    let objects = census["objects"].as_array().unwrap();
    assert_eq!(
        [page.matches("<img src=\"data:image/").count(), folder.read("c.csv").lines().count() - 1],
        [objects.len(); 2]
    );
    assert!(
        objects.iter().all(|object| page.contains(object["code"].as_str().unwrap()))
            && page.contains("image/gif")
    );
    assert!(
        page.contains("&lt;script&gt;&quot;R&amp;D")
            && !page.contains("<script")
            && !page.contains("://")
    );
    assert_eq!(folder.names(), ["c.csv", "c.html"]);
}

#[test]
fn every_listed_pattern_that_is_tried_runs_as_it_is_listed() {
    let folder = Folder::new();
    let listed = folder.run("life patterns --json").json(0);
    let patterns = listed["patterns"].as_array().unwrap();
    for pattern in patterns[..2].iter().chain(patterns.iter().step_by(97)) {
        let found = folder
            .run(&format!("life identify --json --pattern {}", pattern["name"].as_str().unwrap()))
            .json(0);
        assert!(
            ["rule", "kind", "period", "displacement", "code"]
                .iter()
                .all(|key| found[key] == pattern[key]),
            "{pattern}"
        );
    }
    let count = |word: &str| {
        folder.run(&format!("life patterns {word} --json")).json(0)["patterns"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!(["q4_4x3_pkpc@4555", "q4_4x3_pkpc@5766", "q4_4x3_pkp"].map(count), [1, 0, 0]);
    let few = folder.run("life patterns 5766 c/4 diagonal --json").json(0);
    assert_eq!(few["patterns"][0]["name"], "glider-5766");
}

#[test]
fn bad_searches_are_refused_by_name() {
    let folder = Folder::new();
    for (flags, words) in [
        ("census --rule 3D4/0 --soups 1", "birth on 0"),
        ("census --rule 4555 --soups 1 --region 100", "--region sides from 1 to 48"),
        ("census --rule 4555 --soups 1 --region 4x6x6 --symmetry turn-4", "such as 4x4x6"),
        ("census --rule 4555 --soups 1 --symmetry wavy", "mirror-2"),
        ("census --rule 4555 --soups 1e18", "numbered only up to"),
        ("census --rule 4555 --soups 1e12 -o a.pdf", ".html"),
        ("scan --family 4..5 --soups 1", "four ranges"),
    ] {
        folder.run(&format!("life {flags}")).assert_refused(&[words]);
    }
}
