//! Edits of a name, as a list of words.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::config::Config;
use crate::text::{Case, Speller, is_one_of, is_pascal_name};

/// A name, as words in lower case.
pub type Words = Vec<String>;

/// What servers call their classes, and statuses that have a shorter name.
const IN_TYPES: &[(&str, &str)] = &[
    ("dto", ""),
    ("pojo", ""),
    ("api model", ""),
    ("api data", ""),
    ("api doc", ""),
    ("open api", "open api"),
    ("docs schema", ""),
    ("public api request", "request"),
    ("public api response", "response"),
    ("internal server error", "server error"),
    ("unprocessable entity", "unprocessable"),
];
const IN_METHODS: &[(&str, &str)] = &[("get list of", "list"), ("get a list of", "list")];
const PREPOSITIONS: &str = "and as at by for from in of on or over per to via with";

pub fn is_preposition(word: &str) -> bool {
    is_one_of(PREPOSITIONS, word)
}

/// Whether it is like `v2` or `v1beta1`.
pub fn is_version(word: &str) -> bool {
    let number = word.strip_prefix('v');
    number.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// Phrases, each with what takes its place. The longest is first.
pub struct Replacements(Vec<(Words, Words)>);

impl Replacements {
    /// For the types or the methods of a product: its own in `names.replace`, then those for every
    /// product, then the built-in ones.
    pub fn new(config: &Config, speller: &Speller, product: &str, case: Case) -> Self {
        let (mut pairs, is_for_types) = (Vec::new(), case == Case::Pascal);
        for (key, to) in &config.settings.names.replace {
            match key.rsplit_once("::") {
                Some((tag, from)) if tag == product => pairs.insert(0, (from, &to[..])),
                Some(_) => {}
                None => pairs.push((&key[..], &to[..])),
            }
        }
        pairs.retain(|(from, _)| is_pascal_name(from) == is_for_types);
        pairs.extend(if is_for_types { IN_TYPES } else { IN_METHODS });
        let words = |(from, to)| (speller.words(from), speller.words(to));
        let phrases = (pairs.into_iter().map(words)).filter(|(from, _)| !from.is_empty());
        Self((phrases.sorted_by_key(|(from, _)| Reverse(from.len()))).collect())
    }

    pub fn apply(&self, mut rest: &[String]) -> Words {
        let mut words = Words::new();
        while !rest.is_empty() {
            let found = self.0.iter().find(|(from, _)| rest.starts_with(from));
            let (length, to) = found.map_or((1, &rest[..1]), |(from, to)| (from.len(), to));
            words.extend_from_slice(to);
            rest = &rest[length..];
        }
        words
    }
}

/// Joins without a stutter: "message" and "message type" give "message type".
pub fn append(mut first: Words, second: Words) -> Words {
    let overlap = (1..second.len()).rfind(|&count| first.ends_with(&second[..count]));
    first.extend(second.into_iter().skip(overlap.unwrap_or(0)));
    first
}

/// "task queue task queue statistics" is "task queue statistics".
pub fn without_stutter(mut words: Words) -> Words {
    let stutter = |words: &Words| {
        let starts = |length| (0..=words.len() - 2 * length).map(move |at| at..at + length);
        let mut phrases = (1..=words.len() / 2).flat_map(starts);
        phrases.find(|phrase| words[phrase.end..].starts_with(&words[phrase.clone()]))
    };
    while let Some(phrase) = stutter(&words) {
        words.drain(phrase);
    }
    words
}

/// Each word once. The last word says what the thing is, so it stays last: "brand status identity
/// status" is "brand identity status". A phrase such as "end to end" is no repetition.
pub fn without_repeats(words: Words) -> Words {
    let is_idiom = |three: &[String]| three[0] == three[2] && is_preposition(&three[1]);
    if words.windows(3).any(is_idiom) {
        return words;
    }
    let others = words.iter().filter(|&word| Some(word) != words.last());
    others.unique().chain(words.last()).cloned().collect()
}
