//! Patterns give ECMAScript's answers, without its backtracking.

use fastrand::Rng;
use infobip::runtime::wire::{self, Limit};
use regress::Regex;

fn accepts(pattern: &'static str, text: &str) -> bool {
    let limits = Vec::leak(vec![Limit::Pattern(pattern)]);
    wire::check(&text.to_owned(), Some(limits), "$").is_empty()
}

fn random_pattern(rng: &mut Rng, depth: u8) -> String {
    const CLASSES: &str =
        r"a b A é . \d \w \s \W [ab] [^a] [\]a] [] \p{L} \x61 \u0062 \u{e9} \uD83D\uDE00 \cJ \.";
    const GROUPS: &str = "( (?: (?i: (?s: (?m: (?-i: (?= (?! (?<= (?<!";
    const QUANTIFIERS: [&str; 11] = ["", "", "", "", "*", "+", "?", "*?", "{2}", "{0,2}", "{2,}"];
    let pick =
        |rng: &mut Rng, words: &'static str| rng.choice(words.split(' ').collect::<Vec<_>>());
    let mut pattern = String::new();
    for _ in 0..rng.usize(1..4) {
        let quantifier = rng.choice(QUANTIFIERS).unwrap();
        pattern += &match rng.u8(0..10) {
            0..2 => pick(rng, r"^ $ \b \B |").unwrap().into(),
            2..5 if depth > 0 => {
                let open = pick(rng, GROUPS).unwrap();
                let quantifier = if open.ends_with(['=', '!']) {
                    ""
                } else {
                    quantifier
                };
                // regress runs out of memory on some repeated groups in repeated groups.
                let depth = if quantifier.is_empty() { depth - 1 } else { 0 };
                format!("{open}{}){quantifier}", random_pattern(rng, depth))
            }
            _ => format!("{}{quantifier}", pick(rng, CLASSES).unwrap()),
        };
    }
    pattern
}

#[test]
fn random_patterns_match_what_a_backtracking_engine_matches() {
    let mut rng = Rng::with_seed(7);
    let mut answers = [0, 0];
    for _ in 0..1500 {
        let pattern = &*random_pattern(&mut rng, 2).leak();
        let regex = Regex::with_flags(pattern, "u").unwrap();
        for length in 0..7 {
            let characters = ['a', 'a', 'b', 'A', '1', ' ', '\n', 'é', '😀', '.'];
            let text: String = (0..length).filter_map(|_| rng.choice(characters)).collect();
            let expected = regex.find(&text).is_some();
            assert_eq!(accepts(pattern, &text), expected, "{pattern} on {text:?}");
            answers[usize::from(expected)] += 1;
        }
    }
    assert!(answers.iter().all(|count| *count > 2000), "{answers:?}");
}

#[test]
fn a_pattern_that_would_backtrack_for_ever_refuses_a_long_text() {
    let letters = "a".repeat(20_000);
    for pattern in [
        r"^([a-zA-Z0-9]+\s?)*$",
        "^(?<run>a|aa)+$",
        "^(?=(a*)*$)",
        "(a+)+$",
    ] {
        assert!(accepts(pattern, &letters), "{pattern}");
        assert!(!accepts(pattern, &format!("{letters}!")), "{pattern}");
    }
}

#[test]
fn what_cannot_be_checked_in_linear_time_is_left_to_the_service() {
    let letters = "a".repeat(20_000);
    for pattern in [r"^(a+)+\1b", "(?=.*b)", "((b{999}){999}){999}"] {
        assert!(accepts(pattern, &letters), "{pattern}");
    }
}
