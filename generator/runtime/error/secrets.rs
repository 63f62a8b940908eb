//! Hiding secrets in text, should a server or a layer repeat them.

use std::ops::Range;

/// The length of a short PIN. Hiding less than this would garble a message and protect nothing.
const SHORTEST_SECRET: usize = 4;
/// A secret that is shorter than this is not hidden within a longer word.
const SHORTEST_WITHIN_WORD: usize = 6;
/// The start of a secret is hidden wherever this much of it shows.
const TELLING_START: usize = 12;
/// The longest escape of one character, in bytes.
const LONGEST_ESCAPE: usize = 12;

/// `text` with `[hidden]` in place of each secret, however that is escaped or cut short.
pub fn hide(text: &str, secrets: &[String]) -> String {
    // Each is looked for in the whole text, since one secret may overlap another.
    let places = secrets.iter().flat_map(|secret| find(text, secret));
    let mut places: Vec<_> = places.collect();
    places.sort_by_key(|place| place.start);
    let (mut hidden, mut end) = (String::new(), 0);
    for place in places {
        if let Some(before) = text.get(end..place.start) {
            hidden.extend([before, "[hidden]"]);
        }
        end = end.max(place.end);
    }
    hidden + &text[end..]
}

/// Each place where `text` spells `secret`.
pub fn find(text: &str, secret: &str) -> impl Iterator<Item = Range<usize>> {
    let is_short_word =
        secret.len() < SHORTEST_WITHIN_WORD && secret.chars().all(char::is_alphabetic);
    // A batch can hold thousands of secrets, so each is tried only where it could begin.
    let first = secret.chars().next().unwrap_or_default();
    let starts = text.match_indices([first, '%', '\\', '&', '+']);
    let starts = starts.take_while(|_| secret.len() >= SHORTEST_SECRET);
    starts.filter_map(move |(start, _)| {
        let (before, rest) = text.split_at(start);
        // `%`, `&` and `\` in a secret may stand for themselves or begin their own escapes.
        let after = (rest.strip_prefix(secret)).or_else(|| strip_secret(rest, secret))?;
        let is_spared = is_short_word
            && (before.ends_with(char::is_alphabetic) || after.starts_with(char::is_alphabetic));
        (!is_spared).then_some(start..text.len() - after.len())
    })
}

/// Takes `secret` off the front of `text`, or the start of it if the rest was cut off.
fn strip_secret<'a>(mut text: &'a str, secret: &str) -> Option<&'a str> {
    for (matched, character) in secret.chars().enumerate() {
        let Some(rest) = strip_character(text, character) else {
            let is_cut = || {
                text.is_empty()
                    || text.starts_with("..")
                    || text.starts_with(['…', '*', char::REPLACEMENT_CHARACTER])
                    || (text.len() < LONGEST_ESCAPE && text.starts_with(['%', '\\', '&']))
            };
            let is_telling = matched >= TELLING_START || (matched >= SHORTEST_SECRET && is_cut());
            return is_telling.then_some(text);
        };
        text = rest;
    }
    Some(text)
}

/// Takes one character off the front of `text`, as itself or as JSON, a URL or HTML escapes it.
fn strip_character(text: &str, character: char) -> Option<&str> {
    let escaped = match text.as_bytes().first()? {
        b'%' => (character.encode_utf8(&mut [0; 4]).bytes()).try_fold(text, |text, byte| {
            strip_hex(text.strip_prefix('%')?, 2, byte.into())
        }),
        b'\\' => (character.encode_utf16(&mut [0; 2]).iter())
            .try_fold(text, |text, &unit| {
                strip_hex(text.strip_prefix("\\u")?, 4, unit)
            })
            .or_else(|| text[1..].strip_prefix(character)),
        b'&' => strip_entity(text, character),
        b'+' if character == ' ' => Some(&text[1..]),
        _ => None,
    };
    escaped.or_else(|| text.strip_prefix(character))
}

fn strip_hex(text: &str, digits: usize, expected: u16) -> Option<&str> {
    let (hex, rest) = text.split_at_checked(digits)?;
    (u16::from_str_radix(hex, 16) == Ok(expected)).then_some(rest)
}

fn strip_entity(text: &str, character: char) -> Option<&str> {
    let end = (text.bytes().take(LONGEST_ESCAPE)).position(|byte| byte == b';')?;
    let code = match &text[1..end] {
        "amp" => '&'.into(),
        "lt" => '<'.into(),
        "gt" => '>'.into(),
        "quot" => '"'.into(),
        "apos" => '\''.into(),
        name => match name.strip_prefix("#x") {
            Some(hex) => u32::from_str_radix(hex, 16).ok()?,
            None => name.strip_prefix('#')?.parse().ok()?,
        },
    };
    (code == u32::from(character)).then(|| &text[end + 1..])
}
