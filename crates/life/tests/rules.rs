//! Every notation, and the canonical one.

mod naive;

use cellwright_life::Rule;
use proptest::prelude::*;

#[test]
fn every_notation_gives_the_canonical_form() {
    let cases: [(&str, &[&str]); 15] = [
        ("/1,13/3/M", &["B1,13/S/C3/M"]),
        ("4/4/5/C", &["B4/S4/C5C", "B4/S4/5/C"]),
        ("3D4,5/5", &["4555", "4 5 5 5", "4,5,5,5", "Life 4555", "life(4, 5, 5, 5)", "4,5/5"]),
        ("3D4,5/5", &["B5/S45", "s45/b5", "B5S45", "3d4..5/5", "4-5/5/2/M", " 4, 5 / 5 ", "4–5/5"]),
        ("3D10..21/10..21", &["(10 21 10 21)"]),
        ("3D5..7/6", &["5766", "3D5,6,7/6", "3D7,5,6,6/6"]),
        ("3D13..26/13,14", &["B13,14/S13-26"]),
        ("3D1,3/1,3", &["B13/S13"]),
        ("3D13/13", &["13/13"]),
        ("3D0..6/1,3F", &["0-6/1,3/2/N", "0-6/1,3/2/vn", "3D0..6/1,3V"]),
        ("3D/4", &["/4/2/M", "B4/S", "S/B4"]),
        ("3D4/E", &["3d4/e", "4//2/E"]),
        ("3D/", &["/"]),
        (
            "4/4/5/M",
            &["4/4/5/m", "4/4/5", "B4/S4/C5", "s4/b4/5", "B4/S4/C5/M", "g5b4s4", "C5/B4/S4"],
        ),
        ("9-26/5-7,12-13,15/5/M", &["9..26/5,6,7,12,13,15/5/M"]),
    ];
    for (canonical, others) in cases {
        for text in others.iter().chain([&canonical]) {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), canonical, "{text}");
        }
    }
}

#[test]
fn a_lower_law_above_its_upper_law_is_empty_and_warned_of() {
    let mut warnings = Vec::new();
    assert_eq!(Rule::parse("5455", &mut warnings).unwrap().to_string(), "3D/5");
    assert!(
        matches!(&warnings[..], [only] if only.to_string().contains("no cell survives")),
        "{warnings:?}"
    );
}

#[test]
fn a_bad_rule_is_quoted_with_its_fault() {
    let cases = [
        ("455", "3 laws"),
        ("4 5 5 27", "count 27"),
        ("45/5", "count 45"),
        ("3D7/1F", "6 neighbours"),
        ("3D7..4/5", "backwards"),
        ("3D4,,5/5", "missing"),
        ("3D4/5Q", "`Q`"),
        ("4/4/1/M", "1 states"),
        ("4/4/257/M", "257 states"),
        ("B5", "S part"),
        ("B4/S4/C1", "1 states"),
        ("C5", "missing"),
        ("0-99999999999/1", "99999999999"),
    ];
    for (text, fault) in cases {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(text) && message.contains(fault), "{message}");
    }
}

proptest! {
    #![proptest_config(naive::seeded(2000))]

    #[test]
    fn printing_and_parsing_round_trip(rule in naive::any_rule(true)) {
        prop_assert_eq!(rule.to_string().parse(), Ok(rule));
        prop_assert_eq!(rule.to_string().to_lowercase().parse(), Ok(rule));
    }

    #[test]
    fn any_text_is_refused_or_round_trips(text in "(3D|B|S|Life)?[0-9/,. BSCGMNFHé–-]{0,10}") {
        if let Ok(rule) = text.parse::<Rule>() {
            prop_assert_eq!(rule.to_string().parse(), Ok(rule));
        }
    }
}
