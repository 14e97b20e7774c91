//! Mazes are opened by their content, though many look like files of cells or like a census.

use cellwright_base::{Resources, Result};
use cellwright_tasks::maze::{self, AnyMaze, ReadPlan};
use cellwright_tasks::{Context, Document, Memory, Observer, OpenPlan, Source, open};

struct Silent;

impl Observer for Silent {}

fn in_context<T>(job: impl FnOnce(&mut Context<'_>) -> Result<T>) -> Result<T> {
    job(&mut Context::new(Resources::default(), &Memory::new(0), &mut Silent))
}

fn opened(text: &str) -> Result<Document> {
    let plan = OpenPlan::new(Source::Bytes(text.as_bytes().into()));
    in_context(|context| open(&plan, context)).map(|opened| opened.document)
}

#[test]
fn every_dialect_opens_as_a_maze() {
    let files: [(&str, &[u64]); 12] = [
        ("5\n#.###\n#...#\n###.#\n#...#\n#.###\n", &[5, 5]),
        ("3 5\n1 1 1 1 1\n0 0 0 0 0\n1 1 1 1 1\n", &[5, 3]),
        ("*****\n.....\n*****\n", &[5, 3]),
        ("+++++\nS   E\n+++++\n", &[5, 3]),
        (" _ _ _\n|  _  |\n|_|_ _|\n", &[7, 5]),
        ("953\nC7E\n\n0,0\n2,1\nEES\n", &[7, 5]),
        ("3\n1,5,6\n2,1,14\n9,5,12\n", &[7, 7]),
        ("9 5 3\n10 13 2\n12 7 14\n", &[7, 7]),
        (r#"{"maze": [[1, 0, 1], [1, 0, 1]]}"#, &[3, 2]),
        (r#"{"cells": [[9, 5, 3], [12, 7, 14]]}"#, &[7, 5]),
        ("S.#\n##.\n\n#..\n##G\n", &[3, 2, 2]),
        ("#S.\n##.\n\n#..\n##G\n", &[3, 2, 2]),
    ];
    for (text, sides) in files {
        match opened(text) {
            Ok(Document::Maze(maze)) => assert_eq!(maze.sides(), sides, "{text}"),
            other => panic!("{other:?} from {text}"),
        }
    }
}

#[test]
fn json_is_refused_as_what_it_is_meant_to_be() {
    let refusal = |text: &str| opened(text).unwrap_err().to_string();
    assert!(refusal(r#"{"maze": [[1, 0], [1]]}"#).contains("row 1 has 1 items"));
    assert!(!refusal(r#"{"format": "cellwright census", "version": 1}"#).contains("grid"));
}

#[test]
fn layers_take_ends_of_three_numbers() {
    let read = |start: &[i64]| {
        let mut plan = ReadPlan::new(Source::Bytes(b"S.#\n##.\n\n#..\n##G\n"[..].into()));
        plan.ends.start = Some(start.into());
        in_context(|context| maze::open(&plan, context))
    };
    assert!(
        matches!(read(&[1, 0, 1]), Ok(AnyMaze::Solid(maze)) if maze.start() == Some([1, 0, 1]))
    );
    assert!(read(&[1, 0]).unwrap_err().to_string().contains("3 dimensions"));
}
