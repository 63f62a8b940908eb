//! What the generator says of patterns. Their translation has unit tests of its own.

use infobip::runtime::wire::{self, Limit};
use infobip_codegen::{Inputs, generate};

use super::documents::own;

#[test]
fn a_pattern_that_is_not_checked_is_warned_of() {
    let warnings = generate(&Inputs::new(own("pattern-dialects.yaml")))
        .unwrap()
        .warnings;
    let warnings: Vec<_> = warnings.iter().map(ToString::to_string).collect();
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    for property in ["properties/word", "properties/town"] {
        let names_it =
            |warning: &String| warning.contains(property) && warning.contains("not checked");
        assert!(warnings.iter().any(names_it), "{warnings:?}");
    }
}

#[test]
fn a_pattern_that_would_backtrack_for_ever_refuses_a_long_text() {
    let letters = "a".repeat(20_000);
    for pattern in [r"^([a-zA-Z0-9]+\s?)*$", "^(?<run>a|aa)+$", "(a+)+$"] {
        let limits = &*Vec::leak(vec![Limit::Pattern(pattern)]);
        let violations = |text: String| wire::check(&text, Some(limits), "$").len();
        assert_eq!(violations(letters.clone()), 0, "{pattern}");
        assert_eq!(violations(format!("{letters}!")), 1, "{pattern}");
    }
}
