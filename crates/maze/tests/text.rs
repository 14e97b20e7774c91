//! Block text, grids of numbers, marks and doors.

mod common;
mod naive;

use cellwright_maze::*;
use common::*;
use proptest::prelude::*;

fn ends(text: &str, options: &ReadOptions) -> Result<(Point, Vec<Point>)> {
    let mut maze = read_with(text, options)?.0;
    maze.find_ends()?;
    Ok((maze.start().unwrap(), maze.goals().to_vec()))
}

#[test]
fn every_style_of_text_gives_the_same_maze() {
    let clean = "#####\n#S...\n##.G#\n#####\n";
    for text in [
        clean,
        "\u{FEFF}#####\r\n#S\r\n## G#  \r\n#####\r\n\r\n",
        "My first maze\n\n  xxxxx\n  x^\n  xx ex\n  xxxxx",
        "\t█████\n\t█A   \n\t██ B█\n\t█████",
        "WWWWW\nWSAAA\nWWAFW\nWWWWW",
        "@@@@@\n\n*P...\n\n%%.G@\n\n#####\n",
        "%%%%%\n%P G\n%% .%\n%%%%%",
        "# # # # #\n# S . . .\n# # . G #\n# # # # #",
        "[[1,1,1,1,1],[1,2,0,0,0],[1,1,0,3,1],\n[1,1,\n1,1,1]]",
        ",0,1,2,3,4\n0,1,1,1,1,1\n1,1,2,0,0,0\n2,1,1,0,3,1\n3,1,1,1,1,1",
        "# 3 x 3\n#####\n#S...\n##.G#\n#####",
        "Page 1\nEasy\n#####\n#S...\n##.G#\n#####",
        "%%%%%\n%Po \n%%o.%\n%%%%%",
        "#####\n#S+\n##+E#\n#####",
        "maze = np.array([[1,1,1,1,1],\n [1,2,0,0,0],[1,1,0,3,1],[1,1,1,1,1]], dtype=int)",
        "int maze[4][5] = {\n{1,1,1,1,1},\n{1,2,0,0,0},\n{1,1,0,3,1},\n{1,1,1,1,1},\n};",
        "[\n  \"#####\",\n  \"#S   \",\n  \"## G#\",\n  \"#####\"\n]",
        "True,True,True,True,True\nTRUE,S,False,False,false\nTrue,True,False,G,True\nTrue,True,True,True,True",
        "11111\n12000\n11031\n11111",
        "1 1 1 1 1\n1 2 0 0 0\n1 1 0 3 1\n1 1 1 1 1",
        "sep=;\n1;1;1;1;1;\n1;S;0,0;0;0;\n;;;;;\n1;1;0;F;1;\n1;1;1;1;1.0;\n",
        "[[1, 1, 1, 1, 1],\n [1, 2, 0, 0, 0],\n [1, 1, 0, 3, 1],\n [1, 1, 1, 1, 1]]",
        "\"#\",\"#\",#,#,#\n#,S,,,\n#,#,,G,#\n#,#,#,#,#",
        "1\t1\t1\t1\t1\n1\t2\t0\t0\t0\n1\t1\t0\t3\t1\n1\t1\t1\t1\t1",
    ] {
        assert_eq!(native(&read(text)), clean, "{text:?}");
    }
}

#[test]
fn either_number_can_be_called_the_wall() {
    let text = "01000\n01110\n00010\n01110\n01010";
    let mut options = ReadOptions::default();
    options.walls = Some(Shade::Light);
    assert_eq!(
        read_with(text, &options),
        Ok((read(text.replace('1', "#").replace('0', ".")), vec![]))
    );
    options.ones_open = true;
    assert_eq!(
        read_with(text, &options),
        Ok((read(text.replace('0', "#").replace('1', ".")), vec![]))
    );
}

#[test]
fn a_stripped_row_of_spaces_is_still_a_row() {
    assert_eq!(native(&read("#S#\n\n# G")), "#S#\n...\n#.G\n");
}

#[test]
fn doors_stand_for_their_middles_in_reading_order() {
    let plain = ReadOptions::default();
    assert_eq!(ends("#....#\n#....#\n####.#", &plain), Ok(([2, 0], vec![[4, 2]])));
    // The first door turns a corner, and there are two more.
    assert_eq!(ends("..###\n....#\n.....\n#.###", &plain), Ok(([0, 0], vec![[4, 2], [1, 3]])));
    assert_eq!(ends("#...#\n#...#\n#.S.#", &plain), Ok(([2, 2], vec![[2, 0]])));
    assert_eq!(ends("#.#\n#G#\n#.#", &plain), Ok(([1, 0], vec![[1, 1]])));
    assert_eq!(ends("...#..", &plain), Ok(([1, 0], vec![[4, 0]])));
}

#[test]
fn given_ends_beat_marks_one_by_one() {
    let mut options = ReadOptions::default();
    options.start = Some([2, 0]);
    assert_eq!(ends("SS.G", &options), Ok(([2, 0], vec![[3, 0]])));
    options.goals = vec![[0, 0], [0, 0]];
    assert_eq!(ends("SS.G", &options), Ok(([2, 0], vec![[0, 0]])));
    assert!(ends("..#.", &options).unwrap_err().to_string().contains("2,0 is in a wall"));
    assert!(ends("..", &options).unwrap_err().to_string().contains("outside the 2x1 maze"));
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let cases = [
        ("", "empty"),
        ("###\n#?#", "line 2: `?` in column 2"),
        ("###\n#\t#", "line 2: a tab"),
        ("1,1\n1,7", "line 2: `7` in column 2"),
        ("NaN,1\n1,0", "line 1: `NaN` in column 1"),
        ("1,1,1\n0,0\n1,1,1", "line 2: this row has 2 numbers"),
        ("1,1,1\n0,,0", "line 2: this row has 2 numbers"),
        ("S.\n.S", "line 2: there are two starts, at 0,0 and 1,1"),
        ("Dear diary", "line 1: `Dear diary`"),
        ("###\n#.#\n###", "`start` and `goal`"),
        ("###\n#S#\n###", "give `goal`"),
    ];
    for (text, cause) in cases {
        let error = ends(text, &ReadOptions::default()).expect_err(text).to_string();
        assert!(error.contains(cause), "{text:?}: {error}");
    }
}

proptest! {
    #![proptest_config(naive::seeded(3000))]

    #[test]
    fn native_text_round_trips(maze in naive::any_maze()) {
        let text = native(&maze);
        prop_assert_eq!(naive::aisles(&read(&text)), naive::aisles(&maze));
        prop_assert_eq!(native(&read(&text)), text);
    }

    #[test]
    fn any_text_is_a_maze_or_is_refused_by_name(text in "[#. \n\nSGAP%01,;\t\"'\\[é+o|-]{0,30}") {
        match read_with(&text, &ReadOptions::default()) {
            Ok((maze, _)) => prop_assert!(maze.start().iter().chain(maze.goals()).all(|&at| maze.is_aisle(at))),
            Err(error) => prop_assert!(error.to_string().starts_with("in"), "{error}"),
        }
    }
}
