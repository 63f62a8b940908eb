//! A doc comment, built a paragraph at a time.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::inline::Inline;
use super::markdown;
use super::source::NEXT_DOC_LINE;
use crate::model::{Constraint, Docs};
use crate::text::code;

/// A default or a pattern that is longer than this is no help to a reader.
const LONGEST_CODE: usize = 80;

#[derive(Default)]
pub struct Doc {
    lines: Vec<String>,
    /// Other names by which a search finds the item.
    pub aliases: Vec<String>,
}

impl Doc {
    pub fn of(text: impl AsRef<str>) -> Self {
        let mut doc = Self::default();
        doc.own(text);
        doc
    }

    /// Adds our own Markdown as it is. A document's text in it must have gone through `code`.
    pub fn own(&mut self, text: impl AsRef<str>) -> &mut Self {
        self.block(text.as_ref().lines().map(Into::into).collect())
    }

    /// Adds a document's Markdown.
    pub fn markdown(&mut self, text: Option<impl AsRef<str>>) -> &mut Self {
        let lines = text.map(|text| markdown::lines(text.as_ref()));
        self.block(lines.unwrap_or_default())
    }

    /// Adds a document's plain text.
    pub fn text(&mut self, text: &str) -> &mut Self {
        let mut inline = Inline::default();
        inline.text(text);
        self.block(inline.take_wrapped())
    }

    fn block(&mut self, lines: Vec<String>) -> &mut Self {
        if !self.lines.is_empty() && !lines.is_empty() {
            self.lines.push(String::new());
        }
        self.lines.extend(lines);
        self
    }

    /// Adds what the document says of a value, and then `notes`.
    pub fn value(
        &mut self,
        docs: &Docs,
        constraints: &[Constraint],
        notes: &[String],
    ) -> &mut Self {
        let mut sentences = notes.to_vec();
        if docs.null_is_none {
            sentences.push("The API also allows `null`, which is read as `None`.".into());
        }
        if !docs.values.is_empty() {
            let values: Vec<_> = docs.values.iter().map(|value| code(value)).collect();
            sentences.push(format!("Values: {}.", values.join(", ")));
        }
        sentences.extend(describe(constraints).map(|limits| format!("Limits: {limits}.")));
        if let Some(default) = &docs.default
            && default.len() <= LONGEST_CODE
        {
            sentences.push(format!("If absent, the service uses {}.", code(default)));
        }
        if docs.early_access {
            sentences.push("In early access: it may still change.".into());
        }
        sentences.extend(docs.deprecated.then(|| "Deprecated.".into()));
        self.markdown(docs.description.as_ref()).block(sentences)
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// As the docs of the file that it stands at the top of.
    pub fn inner(&self) -> TokenStream {
        let text = self.joined().into_iter();
        quote!(#(#![doc = #text])*)
    }

    /// As the lines above an item that is written as text.
    pub fn comment(&self, indent: &str) -> String {
        let mut text = String::new();
        for [space, line] in self.spaced_lines() {
            text.extend([indent, "///", space, line, "\n"]);
        }
        for alias in &self.aliases {
            text += &format!("{indent}#[doc(alias = {alias:?})]\n");
        }
        text
    }

    fn joined(&self) -> Option<String> {
        let lines = self
            .spaced_lines()
            .flat_map(|[space, line]| [NEXT_DOC_LINE, space, line]);
        (!self.is_empty()).then(|| lines.skip(1).collect())
    }

    /// Each line, after the space that parts it from the slashes.
    fn spaced_lines(&self) -> impl Iterator<Item = [&str; 2]> {
        let lines = self.lines.iter().map(|line| line.trim_end());
        lines.map(|line| [if line.is_empty() { "" } else { " " }, line])
    }
}

impl ToTokens for Doc {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let (text, aliases) = (self.joined().into_iter(), &self.aliases);
        tokens.extend(quote!(#(#[doc = #text])* #(#[doc(alias = #aliases)])*));
    }
}

fn describe(constraints: &[Constraint]) -> Option<String> {
    let count = |bound: &str, count: &u64, one: &str, many: &str| {
        format!(
            "at {bound} {count} {}",
            if *count == 1 { one } else { many }
        )
    };
    let phrases = constraints.iter().filter_map(|constraint| {
        Some(match constraint {
            Constraint::MinLength(least) => count("least", least, "character", "characters"),
            Constraint::MaxLength(most) => count("most", most, "character", "characters"),
            Constraint::MinItems(least) => count("least", least, "item", "items"),
            Constraint::MaxItems(most) => count("most", most, "item", "items"),
            Constraint::MinProperties(least) => count("least", least, "property", "properties"),
            Constraint::MaxProperties(most) => count("most", most, "property", "properties"),
            Constraint::Pattern(pattern) if pattern.len() > LONGEST_CODE => {
                "must match a pattern".into()
            }
            Constraint::Pattern(pattern) => format!("must match {}", code(pattern)),
            Constraint::Minimum(bound) => format!("at least {bound}"),
            Constraint::Maximum(bound) => format!("at most {bound}"),
            Constraint::AtLeast(bound) => format!("at least {bound:?}"),
            Constraint::AtMost(bound) => format!("at most {bound:?}"),
            Constraint::Above(bound) => format!("more than {bound:?}"),
            Constraint::Below(bound) => format!("less than {bound:?}"),
            Constraint::MultipleOf(step) => format!("a multiple of {step:?}"),
            Constraint::UniqueItems => "no item twice".into(),
            Constraint::DateOnly => "only the date is sent".into(),
            Constraint::Closed => "no other properties".into(),
            Constraint::Other(..) => return None,
            Constraint::Items(constraints) => format!("each {}", describe(constraints)?),
        })
    });
    let mut phrases: Vec<_> = phrases.collect();
    phrases.sort_by_key(|phrase| phrase.starts_with("each "));
    Some(phrases.join(", ")).filter(|text| !text.is_empty())
}
