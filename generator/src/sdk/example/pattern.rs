//! Text that matches a regular expression.

use regex_lite::Regex;
use regex_syntax::hir::{Class, Hir, HirKind};

use crate::text::translate_pattern;

const LONGEST_SAMPLE: usize = 500;
/// The first of these that a class has stands for it.
const PLAIN_CHARACTERS: &str = "1aA023456789bcdefxBCDEFX-_.";

/// Each expression that stands for the pattern, and whether it must match.
pub struct Pattern(Vec<(bool, Regex)>);

impl Pattern {
    pub fn new(source: &str) -> Self {
        let rules = translate_pattern(source).into_iter().flatten();
        let compiled =
            rules.filter_map(|rule| Some((rule.must_match, Regex::new(&rule.regex).ok()?)));
        Self(compiled.collect())
    }

    /// Whether the client lets `text` pass.
    pub fn matches(&self, text: &str) -> bool {
        (self.0.iter()).all(|(must_match, regex)| regex.is_match(text) == *must_match)
    }

    /// Texts that are likely to match, with more or fewer repetitions.
    pub fn samples(&self, least_length: usize) -> Vec<String> {
        let body = self.0.last().map(|(_, regex)| regex.as_str());
        let Some(hir) = body.and_then(|body| regex_syntax::parse(body).ok()) else {
            return Vec::new();
        };
        let sample = |repetitions| {
            let mut text = String::new();
            write(&hir, repetitions as u32, &mut text);
            text
        };
        [3, least_length, 1, 0].map(sample).into()
    }
}

fn write(hir: &Hir, repetitions: u32, text: &mut String) {
    match hir.kind() {
        HirKind::Empty | HirKind::Look(_) | HirKind::Class(Class::Bytes(_)) => {}
        HirKind::Literal(literal) => text.push_str(&String::from_utf8_lossy(&literal.0)),
        HirKind::Class(Class::Unicode(class)) => {
            let ranges = || class.iter().map(|range| range.start()..=range.end());
            let has = |c: &char| ranges().any(|range| range.contains(c));
            let plain = PLAIN_CHARACTERS.chars().find(has);
            text.extend(plain.or_else(|| Some(class.iter().next()?.start())));
        }
        HirKind::Repetition(repeated) => {
            let most = repeated.max.unwrap_or(u32::MAX);
            for _ in 0..repetitions.min(most).max(repeated.min) {
                let before = text.len();
                write(&repeated.sub, repetitions, text);
                if text.len() == before || text.len() > LONGEST_SAMPLE {
                    break;
                }
            }
        }
        HirKind::Capture(group) => write(&group.sub, repetitions, text),
        HirKind::Concat(parts) => parts.iter().for_each(|part| write(part, repetitions, text)),
        HirKind::Alternation(branches) => {
            let has_text = |branch: &&Hir| branch.properties().maximum_len() != Some(0);
            if let Some(branch) = branches.iter().find(has_text) {
                write(branch, repetitions, text);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Pattern;

    #[test]
    fn a_sample_matches_its_pattern() {
        for source in [
            r"^[A-Z]{2}-\d{4}(\.[a-f]+)?$",
            r"^$|^#[0-9a-f]{6}$",
            r"(?i:https?://\S+)",
            r"^[\p{L}_]{3,9}$",
        ] {
            let pattern = Pattern::new(source);
            let sample = &pattern.samples(1)[0];
            assert!(pattern.matches(sample) && !pattern.matches("!"), "{source}");
            assert!(!sample.is_empty(), "{source}");
        }
    }

    #[test]
    fn patterns_that_explode_still_end() {
        let text = format!("{}!", "a".repeat(100));
        assert!(!Pattern::new(r"^([a-z]+\s?)*$").matches(&text));
        assert!(!Pattern::new(r"^(?=a)([a-z]+\s?)*$").matches(&text));
        assert!(Pattern::new("(a{99}){99}").samples(1)[0].len() < 1000);
    }
}
