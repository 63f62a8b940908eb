//! Descriptions that tell the reader to URL-encode a parameter.
//!
//! They are written for those who build a URL by hand. The client encodes every value, so a user who
//! obeyed them would send it encoded twice.

use std::sync::LazyLock;

use regex::Regex;

/// "URL-encoded", perhaps as the text of a link.
const ENCODED: &str = r"\[?(?:ur[li]|percent)[- ]?encoded?\b(?:\]\([^)]*\))?";

/// The phrases to leave out, each between the two groups that stay.
static PHRASES: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let order = "(?:must|should|needs? to|ha(?:s|ve) to|make sure|be sure|remember)";
    let filler = "(?: (?:also|are|be|is|it|properly|that|to|you))*";
    let phrases = [
        // A sentence that says nothing else: "This value must be URL-encoded."
        format!(r"(^|[.\n]) *(?:\w+ ){{0,3}}{order}{filler} {ENCODED}(?: \w+){{0,6}}(?:\.|$)()"),
        // An adjective: "Takes a URL-encoded query."
        format!(r"(^| ){ENCODED} (filter|json|list|quer|string|value)"),
    ];
    let compiled = phrases
        .iter()
        .map(|phrase| Regex::new(&format!("(?im){phrase}")));
    compiled.flatten().collect()
});

static MENTION: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(&format!(r"(?i)(?:^|[\s(]){ENCODED}")).ok());

/// The description without such an order, and with a sentence that says what to do.
pub fn without_order_to_encode(description: String) -> String {
    // The first test spares most descriptions the regular expression.
    let is_mentioned = description.contains("ncode")
        && MENTION
            .as_ref()
            .is_some_and(|mention| mention.is_match(&description));
    if !is_mentioned {
        return description;
    }
    if description.contains("double") || description.contains("twice") {
        return description + "\n\nThe client encodes the value once.";
    }
    let text = (PHRASES.iter()).fold(description, |text, phrase| {
        phrase.replace_all(&text, "$1$2").into()
    });
    let advice = "Pass the plain value, since the client encodes it.";
    format!("{}\n\n{advice}", text.trim_end())
        .trim_start()
        .into()
}

/// An operation's description, with a sentence that takes back its order to encode the parameters.
pub fn with_plain_values(description: String) -> String {
    static ORDER: LazyLock<Option<Regex>> = LazyLock::new(|| {
        let order =
            r"(?i)(characters|parameters)[\w ]* (are properly|(must|should|to) be) (url.?)?encoded";
        Regex::new(order).ok()
    });
    if ORDER.iter().any(|order| order.is_match(&description)) {
        return description
            + "\n\nThis client encodes the parameters itself, so pass plain values.";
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
