use cellwright_life::{Entry, Point, Space};

use super::*;

fn follow(link: &str) -> Result<Target> {
    read(link, &Resources::default(), &mut Vec::new())
}

fn seed(link: &str) -> Universe {
    match follow(link).unwrap() {
        Target::Seed(_, universe) => *universe,
        Target::Rule(_) => panic!("{link} leads to a named rule"),
    }
}

fn refusal(link: &str) -> String {
    follow(link).err().expect("the link is refused").to_string()
}

fn places(universe: &Universe) -> Vec<Point> {
    universe.cells().map(|cell| cell.at).collect()
}

fn soup(side: u64, density: f64, rule: &str) -> Universe {
    let mut soup = Soup::new(density, 3);
    let mut setup = Setup::default();
    soup.region = Some([side; 3]);
    setup.size = Some([side + 4; 3]);
    setup.rule = Some(rule.parse().unwrap());
    Universe::from_soup(&soup, &setup, &Resources::default()).unwrap()
}

#[test]
fn links_of_version_1_open_for_ever() {
    let cells = seed(
        "https://example.org/life/#v=1&cells=eJzLSSwvVjA1NzPjKs3LLEstKk5VsFCwVDA0UCjJLyot5kpPzUstSizJzM9TMOcyVDBSMOYyUTBVMOMCAP_pEBo",
    );
    assert_eq!((cells.rule(), cells.space()), ("5766".parse().unwrap(), Space::Torus([8, 9, 10])));
    assert_eq!((cells.generation(), places(&cells)), (7, vec![[1, 2, 3], [4, 5, 6]]));

    for link in ["v=1&rule=3D4,5/5&pattern=q4_4x3_pkpc", "pattern=q4_4x3_pkpc%403D4%2C5%2F5"] {
        assert_eq!((seed(link).rule(), seed(link).population()), ("4555".parse().unwrap(), 10));
    }
    assert_eq!(seed("#v=1&pattern=glider-5766").rule(), "5766".parse().unwrap());
    assert_eq!(seed("#v=1&pattern=glider&rule=5766").rule(), "5766".parse().unwrap());

    let soup = seed("#v=1&rule=3D6/3");
    assert_eq!((soup.rule(), soup.population()), ("3D6/3".parse().unwrap(), 5403));
    assert!(matches!(follow("#v=1&rule=clouds-1"), Ok(Target::Rule(_))));
}

#[test]
fn a_link_gives_back_what_it_was_made_from() {
    let mut dying = soup(10, 0.3, "4/4/5/M");
    dying.step(2).unwrap();
    assert!(dying.cells().any(|cell| cell.state > 1));
    let back = seed(&to_universe(&dying).unwrap());
    assert!(back.cells().eq(dying.cells()));
    assert_eq!((back.rule(), back.space(), back.generation()), (dying.rule(), dying.space(), 2));

    for object in Entry::all().iter().map(Entry::object) {
        let back = seed(&to_object(object).unwrap());
        assert_eq!((back.rule(), back.population()), (object.rule(), object.population()));
    }
}

#[test]
fn a_link_that_is_cut_short_anywhere_is_refused() {
    let link = to_universe(&soup(5, 0.3, "4555")).unwrap();
    for end in 0..link.len() {
        assert!(refusal(&link[..end]).starts_with("The link: "), "{}", &link[..end]);
    }
}

#[test]
fn a_bad_link_says_what_is_wrong() {
    let bomb = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&vec![b' '; MOST_BYTES + 1], 6));
    for (link, words) in [
        ("#v=2&shape=ball", "it is of version 2"),
        ("#v=one&rule=4555", "`one` is not a version"),
        ("#v=1&rules=4555", "`rules=4555` is no part of a link"),
        ("#rule=4555&rule=5766", "rule= twice"),
        ("#rule=wrong", "`wrong`"),
        ("#pattern=%ff%1b", "there is no built-in pattern"),
        ("#pattern=glider&cells=AA", "both"),
        ("#cells=***", "cut short or damaged"),
        (&format!("#cells={bomb}"), "more than the limit of 8 MiB"),
        (&format!("#cells={}", "A".repeat(LONGEST)), "65,006 characters are too many"),
    ] {
        assert!(refusal(link).contains(words), "{}", refusal(link));
    }
}

#[test]
fn too_much_for_a_link_is_refused() {
    let refusal = |side: u64| to_universe(&soup(side, 0.5, "4555")).unwrap_err().to_string();
    assert!(refusal(50).contains("characters are too many"), "{}", refusal(50));
    assert!(refusal(64).contains("cells are too many"), "{}", refusal(64));
}
