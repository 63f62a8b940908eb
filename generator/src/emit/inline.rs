//! One paragraph of rustdoc: escaped text, code and links, wrapped to a width.

use std::mem;

use super::source::text_if;
use crate::text::{code, printable};

const WIDTH: usize = 88;
/// Stands for a space at which a line may not break. No input can hold it, as it is a control.
const GLUE: &str = "\u{1}";

#[derive(Default)]
pub struct Inline {
    markdown: String,
    /// Where each open span starts, and what goes before and after it once it is closed.
    open: Vec<(usize, &'static str, String)>,
}

impl Inline {
    pub fn of(text: &str) -> Self {
        let mut inline = Self::default();
        inline.text(text);
        inline
    }

    pub fn text(&mut self, text: &str) {
        let mut rest = &printable(text)[..];
        while let Some((start, _)) =
            (rest.match_indices("http")).find(|(at, _)| is_web(&rest[*at..]))
        {
            let (before, from) = rest.split_at(start);
            let end = from.find(|c: char| c.is_whitespace() || "<>\"`|".contains(c));
            let url = &from[..end.unwrap_or(from.len())];
            let url = url.trim_end_matches(['.', ',', ';', ')', '!', '?', '\'', ']']);
            self.escape(before);
            self.markdown.push_str(&format!("<{url}>"));
            rest = &from[url.len()..];
        }
        self.escape(rest);
    }

    fn escape(&mut self, mut rest: &str) {
        while let Some(at) = rest.find(['\\', '*', '[', ']', '<', '`', '~', '_']) {
            let (mark, after) = rest[at..].split_at(1);
            self.markdown.push_str(&rest[..at]);
            let is_inside_word = mark == "_"
                && self.markdown.ends_with(char::is_alphanumeric)
                && after.starts_with(char::is_alphanumeric);
            self.markdown.extend([text_if(!is_inside_word, "\\"), mark]);
            rest = after;
        }
        self.markdown.push_str(rest);
    }

    pub fn code(&mut self, text: &str) {
        self.markdown += text_if(self.markdown.ends_with('`'), " ");
        self.markdown += &code(text).replace(char::is_whitespace, GLUE);
    }

    pub fn open(&mut self, before: &'static str, after: String) {
        self.open.push((self.markdown.len(), before, after));
    }

    /// A link within the document's own site leads nowhere from rustdoc, so only its text stays.
    pub fn open_link(&mut self, url: &str) {
        match web_url(url) {
            Some(url) => self.open("[", format!("]({url})")),
            None => self.open("", String::new()),
        }
    }

    pub fn close(&mut self) {
        let Some((start, before, after)) = self.open.pop() else {
            return;
        };
        let inner = &self.markdown[start..];
        let is_nested = match before {
            "[" => inner.contains("<http") || inner.contains("]("),
            _ => inner.contains("**"),
        };
        let is_tight = !inner.is_empty() && inner.trim() == inner;
        if is_tight && !is_nested && !self.markdown[..start].ends_with('!') {
            self.markdown.insert_str(start, before);
            self.markdown.push_str(&after);
        }
    }

    pub fn take_line(&mut self) -> String {
        let markdown = mem::take(self).markdown;
        let words: Vec<_> = markdown.split_whitespace().collect();
        words.join(" ").replace(GLUE, " ")
    }

    /// No line starts with a mark of a block: it is escaped in the first word, and else stays behind.
    pub fn take_wrapped(&mut self) -> String {
        let markdown = mem::take(self).markdown;
        let mut words = markdown.split_whitespace();
        let (mut text, mut line_start) = (words.next().unwrap_or_default().to_owned(), 0);
        if let Some(at) = block_marker(&text) {
            text.insert(at, '\\');
        }
        for word in words {
            if text.len() - line_start + word.len() < WIDTH || block_marker(word).is_some() {
                text.extend([" ", word]);
            } else {
                line_start = text.len() + 1;
                text.extend(["\n", word]);
            }
        }
        text.replace(GLUE, " ")
    }
}

/// Where `word` has a character that would start a list, heading or quote at the start of a line.
fn block_marker(word: &str) -> Option<usize> {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = word.len() - rest.len();
    let is_marker = match digits {
        0 => word.starts_with(['-', '+', '=', '#', '>', '|', ':']),
        _ => matches!(rest, "." | ")"),
    };
    is_marker.then_some(digits)
}

/// `url` as a link's target, if it is an absolute one on the web.
pub fn web_url(url: &str) -> Option<String> {
    let is_plain = |c: char| c.is_ascii_graphic() && !"<>\\`\"|".contains(c);
    (is_web(url) && url.chars().all(is_plain)).then(|| url.replace('(', "%28").replace(')', "%29"))
}

fn is_web(url: &str) -> bool {
    url.starts_with("https://") || url.starts_with("http://")
}
