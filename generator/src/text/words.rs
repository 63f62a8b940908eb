//! From any text to words, and from words to identifiers.

use std::collections::HashMap;
use std::iter::successors;

use heck::ToSnakeCase;

use super::without_hex_runs;

/// Words that heck would split, as type names spell them.
const BUILT_IN: [&str; 8] = [
    "OAuth", "OAuth1", "OAuth2", "IPv4", "IPv6", "Ids", "Urls", "Ips",
];
/// A word is split in at most this many pieces.
const MOST_PIECES: usize = 3;

const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve";

/// Each symbol, and at once its word.
const SYMBOLS: &str = "_underscore -minus +plus @at $dollar #hash %percent &and |or *star /slash \
    \\backslash .dot ,comma :colon ;semicolon <less >greater =equal !not ?question ~tilde ^caret \
    [list (open {open \"quote 'quote `quote \ttab \nnewline \rreturn";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Case {
    Snake,
    Pascal,
}

pub struct Speller {
    /// From a word in lower case to its spelling in a type's name.
    known: HashMap<String, String>,
}

impl Speller {
    pub fn new(words: &[String]) -> Self {
        let all = BUILT_IN.into_iter().chain(words.iter().map(String::as_str));
        let known = all.map(|word| (word.to_lowercase(), word.into())).collect();
        Self { known }
    }

    /// The words of `text`, in lower-case ASCII.
    pub fn words(&self, text: &str) -> Vec<String> {
        let signed = match text.as_bytes() {
            [b'+', b'0'..=b'9', ..] => "plus ",
            [b'-', b'0'..=b'9', ..] => "minus ",
            _ => "",
        };
        // Most texts are words that were found before, and heck is slow.
        let is_plain = |byte| matches!(byte, b'a'..=b'z' | b'_' | b' ');
        let mut snake = without_hex_runs(text);
        if !snake.bytes().all(is_plain) {
            let ascii = deunicode::deunicode_with_tofu(&snake, " ");
            snake = format!("{signed}{ascii}").to_snake_case();
        }
        let mut pieces: Vec<_> = snake.split(['_', ' ']).collect();
        pieces.retain(|piece| !piece.is_empty());
        let mut words = Vec::with_capacity(pieces.len());
        let mut rest = pieces.as_slice();
        while !rest.is_empty() {
            let is_known = |count: &usize| self.known.contains_key(&rest[..*count].concat());
            let joined = (2..=MOST_PIECES.min(rest.len())).rfind(is_known);
            let (word, after) = rest.split_at(joined.unwrap_or(1));
            words.push(word.concat());
            rest = after;
        }
        words
    }

    /// An identifier, not yet escaped if it is a keyword. Empty if `text` has no word.
    pub fn spell(&self, text: &str, case: Case) -> String {
        self.join(&self.words(text), case)
    }

    pub fn join(&self, words: &[String], case: Case) -> String {
        let Some((first, rest)) = words.split_first() else {
            return String::new();
        };
        let (start, mut name) = (without_leading_digit(first, rest.first()), String::new());
        for word in (start.split_terminator(' ')).chain(rest.iter().map(String::as_str)) {
            let is_between_digits = name.ends_with(is_digit) && word.starts_with(is_digit);
            if is_between_digits || (case == Case::Snake && !name.is_empty()) {
                name.push('_');
            }
            let capitalized = |(at, c): (_, char)| if at == 0 { c.to_ascii_uppercase() } else { c };
            match (case, self.known.get(word)) {
                (Case::Snake, _) => name.push_str(word),
                (Case::Pascal, Some(spelling)) => name.push_str(spelling),
                (Case::Pascal, None) => name.extend(word.char_indices().map(capitalized)),
            }
        }
        name
    }
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}

/// `2fa` is "two fa", `2nd` is "second", and `404` is "value 404".
fn without_leading_digit(word: &str, next: Option<&String>) -> String {
    let (digits, letters) = word.split_at(word.find(|c| !is_digit(c)).unwrap_or(word.len()));
    let stands_alone = !letters.contains(is_digit)
        && !next.is_some_and(|next| next.starts_with(is_digit))
        && (digits == "0" || !digits.starts_with('0'));
    let number = || NUMBERS.split(' ').nth(digits.parse().ok()?);
    match (word, number()) {
        _ if digits.is_empty() => word.into(),
        ("1st", _) => "first".into(),
        ("2nd", _) => "second".into(),
        ("3rd", _) => "third".into(),
        ("4th", _) => "fourth".into(),
        (_, Some(number)) if stands_alone => format!("{number} {letters}"),
        _ => format!("value {word}"),
    }
}

/// Whether a list of words, with spaces between them, has this one.
pub fn is_one_of(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// What is left of a name in any case: `bake_time` and `BakeTime` are both "baketime".
pub fn letters(text: &str) -> String {
    let kept = text.replace(|c: char| !c.is_alphanumeric(), "");
    kept.to_lowercase()
}

/// `text` with its punctuation as words, for names that differ in nothing else.
pub fn with_symbols_named(text: &str) -> String {
    if text.is_empty() {
        return "empty".into();
    }
    let last = text.chars().count() - 1;
    let named = text.chars().enumerate().map(|(index, c)| {
        let word = match c {
            '_' | '-' | ' ' if index > 0 && index < last => Some(""),
            ' ' => Some("space"),
            _ => SYMBOLS.split(' ').find_map(|entry| entry.strip_prefix(c)),
        };
        word.map_or(c.to_string(), |word| format!(" {word} "))
    });
    named.collect()
}

/// How `text` is written, for names that differ in nothing else.
pub fn style_of(text: &str) -> &'static str {
    let has = |test: fn(char) -> bool| text.contains(test);
    match (has(char::is_lowercase), has(char::is_uppercase)) {
        _ if !text.is_ascii() => "unicode",
        _ if text.contains('-') => "kebab",
        _ if text.contains(' ') => "spaced",
        (false, true) => "upper",
        _ if text.contains('_') => "snake",
        (true, true) if text.starts_with(char::is_uppercase) => "capitalized",
        (true, true) => "camel",
        _ => "lower",
    }
}

/// The last resort, for things that nothing in the document tells apart.
#[derive(Default)]
pub struct Alternatives(HashMap<String, usize>);

impl Alternatives {
    /// `text` itself the first time, and then each time another text that starts with it.
    pub fn next(&mut self, text: &str) -> String {
        let given = self.0.entry(text.into()).or_default();
        let Some(number) = std::mem::replace(given, *given + 1).checked_sub(1) else {
            return text.into();
        };
        let digits = successors(Some(number), |rest| Some(rest / 26)).take_while(|rest| *rest > 0);
        let letters = digits.map(|rest| char::from(b'a' + (rest % 26) as u8));
        format!("{text} alt {}", letters.collect::<String>())
    }
}

/// What a status is called in a name.
pub fn status_words(status: &str) -> String {
    let code = status.parse::<http::StatusCode>().ok();
    match (status, code.and_then(|code| code.canonical_reason())) {
        (_, Some(reason)) => reason.to_lowercase(),
        ("2XX", _) => "success".into(),
        ("3XX", _) => "redirect".into(),
        ("4XX", _) => "client error".into(),
        ("5XX", _) => "server error".into(),
        _ => format!("status {status}"),
    }
}

#[cfg(test)]
mod tests {
    use super::{Case, Speller};

    #[test]
    fn awkward_text_gives_readable_identifiers() {
        let speller = Speller::new(&["WhatsApp".into()]);
        let hash = "d0ee".repeat(16);
        for (text, pascal, snake) in [
            ("sendWhatsAppText", "SendWhatsAppText", "send_whatsapp_text"),
            ("WHATSAPP", "WhatsApp", "whatsapp"),
            ("OAuth2Token", "OAuth2Token", "oauth2_token"),
            ("IPv4", "IPv4", "ipv4"),
            ("userIDs", "UserIds", "user_ids"),
            ("2fa", "TwoFa", "two_fa"),
            ("2ndRise", "SecondRise", "second_rise"),
            ("10:30", "Value10_30", "value_10_30"),
            ("-1", "Minus1", "minus_1"),
            ("größe", "Grosse", "grosse"),
            (
                &format!("{hash}.BatchDeleteRequest"),
                "BatchDeleteRequest",
                "batch_delete_request",
            ),
            (
                &format!("{hash}BatchDeleteRequest"),
                "BatchDeleteRequest",
                "batch_delete_request",
            ),
        ] {
            assert_eq!(speller.spell(text, Case::Pascal), pascal);
            assert_eq!(speller.spell(text, Case::Snake), snake);
        }
    }
}
