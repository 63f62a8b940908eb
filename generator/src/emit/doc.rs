//! A doc comment, built a paragraph at a time.

use itertools::Itertools;

use super::inline::Inline;
use super::markdown;
use super::source::text_if;
use crate::model::{Constraint, Docs};
use crate::text::{code, letters};

/// A default or a pattern that is longer than this is no help to a reader.
const LONGEST_CODE: usize = 80;

/// It holds the lines that go above an item.
#[derive(Default)]
pub struct Doc(pub String);

impl Doc {
    /// Adds our own Markdown as it is. A document's text in it must have gone through `code`.
    pub fn own(&mut self, text: impl AsRef<str>) -> &mut Self {
        let text = text.as_ref();
        self.0 += text_if(!self.0.is_empty() && !text.is_empty(), "///\n");
        for line in text.lines().map(str::trim_end) {
            let space = text_if(!line.is_empty(), " ");
            self.0.extend(["///", space, line, "\n"]);
        }
        self
    }

    /// Adds a document's Markdown.
    pub fn markdown(&mut self, text: Option<&String>) -> &mut Self {
        self.own(text.map_or(String::new(), |text| markdown::rewrite(text)))
    }

    /// Adds a document's plain text.
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.own(Inline::of(text).take_wrapped())
    }

    /// Adds what the document says of a value, and then `notes`.
    pub fn value(&mut self, docs: &Docs, constraints: &[Constraint], mut notes: Vec<String>) {
        if docs.null_is_none {
            notes.push("The API also allows `null`, which is read as `None`.".into());
        }
        if !docs.values.is_empty() {
            notes.push(format!("Values: {}.", code_list(&docs.values)));
        }
        notes.extend(describe(constraints).map(|limits| format!("Limits: {limits}.")));
        let default = (docs.default.as_ref()).filter(|text| text.len() <= LONGEST_CODE);
        notes.extend(default.map(|text| format!("If absent, the service uses {}.", code(text))));
        if docs.early_access {
            notes.push("In early access: it may still change.".into());
        }
        notes.extend(docs.deprecated.then(|| "Deprecated.".into()));
        self.markdown(docs.description.as_ref());
        self.own(notes.join("\n"));
    }

    /// Ends it with the document's own name, by which rustdoc's search and the compiler's hints find the
    /// item: as it is `written` and in Rust's case, unless `name` differs from it in case alone.
    pub fn aliases(&mut self, name: &str, written: Option<&str>, in_case: fn(&str) -> String) {
        let written = written.filter(|written| letters(written) != letters(name));
        let mut aliases = written.map_or(Vec::new(), |text| vec![text.into(), in_case(text)]);
        aliases.dedup();
        // rustdoc refuses quotes and most white space.
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_./".contains(c);
        aliases.retain(|alias| !alias.is_empty() && alias.chars().all(is_plain));
        for alias in aliases {
            self.0 += &format!("#[doc(alias = {alias:?})]\n");
        }
    }

    /// As the docs of the file that it stands at the top of.
    pub fn inner(&self) -> String {
        let lines = self.0.split_inclusive('\n');
        lines.map(|line| line.replacen("///", "//!", 1)).collect()
    }
}

/// Each text as code, with commas between them.
pub fn code_list<'a>(texts: impl IntoIterator<Item = &'a String>) -> String {
    texts.into_iter().map(|text| code(text)).join(", ")
}

fn describe(constraints: &[Constraint]) -> Option<String> {
    use Constraint::*;
    let count = |bound: &str, count: &u64, one: &str, many: &str| match count {
        1 => format!("at {bound} 1 {one}"),
        _ => format!("at {bound} {count} {many}"),
    };
    let phrases = constraints.iter().filter_map(|constraint| {
        Some(match constraint {
            MinLength(least) => count("least", least, "character", "characters"),
            MaxLength(most) => count("most", most, "character", "characters"),
            MinItems(least) => count("least", least, "item", "items"),
            MaxItems(most) => count("most", most, "item", "items"),
            MinProperties(least) => count("least", least, "property", "properties"),
            MaxProperties(most) => count("most", most, "property", "properties"),
            Pattern(pattern) if pattern.len() > LONGEST_CODE => "must match a pattern".into(),
            Pattern(pattern) => format!("must match {}", code(pattern)),
            Minimum(bound) => format!("at least {bound}"),
            Maximum(bound) => format!("at most {bound}"),
            AtLeast(bound) => format!("at least {bound:?}"),
            AtMost(bound) => format!("at most {bound:?}"),
            Above(bound) => format!("more than {bound:?}"),
            Below(bound) => format!("less than {bound:?}"),
            MultipleOf(step) => format!("a multiple of {step:?}"),
            UniqueItems => "no item twice".into(),
            DateOnly => "only the date is sent".into(),
            Closed => "no other properties".into(),
            Other(..) => return None,
            Items(constraints) => format!("each {}", describe(constraints)?),
        })
    });
    let mut phrases: Vec<_> = phrases.collect();
    phrases.sort_by_key(|phrase| phrase.starts_with("each "));
    Some(phrases.join(", ")).filter(|text| !text.is_empty())
}
