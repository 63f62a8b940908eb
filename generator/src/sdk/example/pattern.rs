//! Text that matches a regular expression.

use regex::bytes::{Regex, RegexBuilder};
use regex_syntax::hir::{Class, Hir, HirKind};

/// A backtracking engine can take time that doubles with each character.
const LONGEST_BACKTRACKED: usize = 20;
const LONGEST_SAMPLE: usize = 500;
/// The first of these that a class has stands for it.
const PLAIN_CHARACTERS: &str = "1aA023456789bcdefxBCDEFX-_.";

pub struct Pattern<'a> {
    source: &'a str,
    /// `None` for look-around and Unicode's classes, which only the backtracking engine gets.
    linear: Option<Regex>,
}

impl<'a> Pattern<'a> {
    pub fn new(source: &'a str) -> Self {
        let linear = RegexBuilder::new(source).unicode(false).build().ok();
        Self { source, linear }
    }

    /// Whether `text` is known to match.
    pub fn matches(&self, text: &str) -> bool {
        match &self.linear {
            Some(regex) => regex.is_match(text.as_bytes()),
            None if text.len() > LONGEST_BACKTRACKED => false,
            None => regress::Regex::with_flags(self.source, "u")
                .is_ok_and(|regex| regex.find(text).is_some()),
        }
    }

    /// Texts that are likely to match, with more or fewer repetitions.
    pub fn samples(&self, least_length: usize) -> Vec<String> {
        let Ok(hir) = regex_syntax::parse(self.source) else {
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
            let has = |c: &char| class.iter().any(|it| (it.start()..=it.end()).contains(c));
            let plain = PLAIN_CHARACTERS.chars().find(has);
            text.extend(plain.or_else(|| Some(class.iter().next()?.start())));
        }
        HirKind::Repetition(it) => {
            for _ in 0..repetitions.min(it.max.unwrap_or(u32::MAX)).max(it.min) {
                let before = text.len();
                write(&it.sub, repetitions, text);
                if text.len() == before || text.len() > LONGEST_SAMPLE {
                    break;
                }
            }
        }
        HirKind::Capture(group) => write(&group.sub, repetitions, text),
        HirKind::Concat(parts) => parts.iter().for_each(|it| write(it, repetitions, text)),
        HirKind::Alternation(branches) => {
            let has_text = |it: &&Hir| it.properties().maximum_len() != Some(0);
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
            let sample = &Pattern::new(source).samples(1)[0];
            let regex = regress::Regex::with_flags(source, "u").unwrap();
            assert!(
                !sample.is_empty() && regex.find(sample).is_some(),
                "{source}"
            );
        }
    }

    #[test]
    fn patterns_that_explode_still_end() {
        let text = format!("{}!", "a".repeat(100));
        assert!(!Pattern::new(r"^([a-z]+\s?)*$").matches(&text));
        assert!(!Pattern::new(r"^(?=a)([a-z]+\s?)*$").matches(&text));
        assert!(Pattern::new("((a{999}){999}){999}").samples(1)[0].len() < 1000);
    }
}
