//! Descriptions that tell the reader to URL-encode a parameter.
//!
//! They are written for those who build a URL by hand. The client encodes every value, so a user who
//! obeyed them would send it encoded twice.

use std::sync::LazyLock;

use regex::Regex;

/// "URL-encoded", perhaps as the text of a link.
const ENCODED: &str = r"\[?(?:ur[li]|percent)[- ]?encoded?\b(?:\]\([^)]*\))?";

/// The phrases to leave out, each between the two groups that stay.
static PHRASES: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    let order = "(?:must|should|needs? to|ha(?:s|ve) to|make sure|be sure|remember)";
    let filler = "(?: (?:also|are|be|is|it|properly|that|to|you))*";
    [
        // A sentence that says nothing else: "This value must be URL-encoded."
        format!(r"(^|[.\n]) *(?:\w+ ){{0,3}}{order}{filler} {ENCODED}(?: \w+){{0,6}}(?:\.|$)()"),
        // An adjective: "Takes a URL-encoded query."
        format!(r"(^| ){ENCODED} (filter|json|list|quer|string|value)"),
    ]
    .map(|phrase| regex(&phrase))
});

static MENTION: LazyLock<Regex> = LazyLock::new(|| regex(&format!(r"(?:^|[\s(]){ENCODED}")));

/// An order about all the parameters of an operation.
static ORDER: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"(characters|parameters)[\w ]* (are properly|(must|should|to) be) (url.?)?encoded")
});

fn regex(pattern: &str) -> Regex {
    Regex::new(&format!("(?im){pattern}")).expect("the patterns of this file are valid")
}

/// The description without such an order, and with a sentence that says what to do.
pub fn without_order_to_encode(description: String) -> String {
    // The first test spares most descriptions the regular expression.
    if !description.contains("ncode") || !MENTION.is_match(&description) {
        return description;
    }
    if description.contains("double") || description.contains("twice") {
        return description + "\n\nThe client encodes the value once.";
    }
    let text = (PHRASES.iter()).fold(description, |text, phrase| {
        phrase.replace_all(&text, "$1$2").into()
    });
    let advice = "Pass the plain value, since the client encodes it.";
    let advised = format!("{}\n\n{advice}", text.trim_end());
    advised.trim_start().into()
}

/// An operation's description, with a sentence that takes back its order to encode the parameters.
pub fn with_plain_values(mut description: String) -> String {
    if description.contains("ncode") && ORDER.is_match(&description) {
        description += "\n\nThis client encodes the parameters itself, so pass plain values.";
    }
    description
}

#[cfg(test)]
mod tests {
    use super::{with_plain_values, without_order_to_encode};

    #[test]
    fn an_order_to_encode_gives_way_to_advice() {
        for (written, kept) in [
            (
                "The shelf. It must be URL-encoded. Not empty.",
                "The shelf. Not empty.",
            ),
            (
                "Ids may hold `/`. Make sure you URL-encode them when you call",
                "Ids may hold `/`.",
            ),
            (
                "Takes a [URL encoded](https://a.example/b.c) query.",
                "Takes a query.",
            ),
            (
                "The name, percent-encoded, of a shelf.",
                "The name, percent-encoded, of a shelf.",
            ),
        ] {
            let advised = format!("{kept}\n\nPass the plain value, since the client encodes it.");
            assert_eq!(without_order_to_encode(written.into()), advised);
        }
    }

    #[test]
    fn an_operations_order_to_encode_is_taken_back() {
        for (written, is_order) in [
            ("Check that odd characters are properly encoded.", true),
            ("All query parameters must be URL-encoded.", true),
            ("The parameters are optional. Audio must be encoded.", false),
        ] {
            let text = with_plain_values(written.into());
            assert_eq!(text.ends_with("plain values."), is_order, "{text}");
        }
    }

    #[test]
    fn other_talk_of_encoding_stays() {
        for written in [
            "Choose ids that need no URL encoding.",
            "A base64url-encoded value.",
            "Sent as x-www-form-urlencoded values.",
        ] {
            assert_eq!(without_order_to_encode(written.into()), written);
        }
        let twice = without_order_to_encode("A double URL-encoded value.".into());
        assert!(twice.starts_with("A double URL-encoded value.") && twice.ends_with("once."));
    }
}
