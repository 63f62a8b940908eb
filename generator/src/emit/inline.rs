//! One paragraph of rustdoc: escaped text, code and links, wrapped to a width.

use crate::text::{code, printable};

const WIDTH: usize = 88;
/// Stands for a space at which a line may not break. No input can hold it, as it is a control.
const GLUE: char = '\u{1}';

#[derive(Default)]
pub struct Inline {
    markdown: String,
    /// Where each open span starts, and what goes before and after it once it is closed.
    open: Vec<(usize, &'static str, String)>,
}

impl Inline {
    pub fn text(&mut self, text: &str) {
        let text = printable(text);
        let mut rest = text.as_str();
        while let Some(start) = ["http://", "https://"]
            .iter()
            .filter_map(|scheme| rest.find(scheme))
            .min()
        {
            let (before, from) = rest.split_at(start);
            let url = from
                .split(|c: char| c.is_whitespace() || "<>\"`|".contains(c))
                .next()
                .unwrap_or(from);
            let url = url.trim_end_matches(['.', ',', ';', ')', '!', '?', '\'', ']']);
            self.escape(before);
            self.markdown.push_str(&format!("<{url}>"));
            rest = &from[url.len()..];
        }
        self.escape(rest);
    }

    fn escape(&mut self, text: &str) {
        let mut rest = text;
        while let Some(at) = rest.find(['\\', '*', '[', ']', '<', '`', '~', '_']) {
            let (mark, after) = rest[at..].split_at(1);
            self.markdown.push_str(&rest[..at]);
            let is_inside_word = mark == "_"
                && self.markdown.ends_with(char::is_alphanumeric)
                && after.starts_with(char::is_alphanumeric);
            self.markdown
                .extend([if is_inside_word { "" } else { "\\" }, mark]);
            rest = after;
        }
        self.markdown.push_str(rest);
    }

    pub fn code(&mut self, text: &str) {
        if self.markdown.ends_with('`') {
            self.markdown.push(' ');
        }
        self.markdown
            .push_str(&code(text).replace(char::is_whitespace, &GLUE.to_string()));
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
        let is_nested = if before == "[" {
            inner.contains("<http") || inner.contains("](")
        } else {
            inner.contains("**")
        };
        if !inner.trim().is_empty()
            && inner.trim() == inner
            && !is_nested
            && !self.markdown[..start].ends_with('!')
        {
            self.markdown.insert_str(start, before);
            self.markdown.push_str(&after);
        }
    }

    pub fn take_line(&mut self) -> String {
        self.open.clear();
        let words: Vec<_> = self.markdown.split_whitespace().collect();
        let line = words.join(" ").replace(GLUE, " ");
        self.markdown.clear();
        line
    }

    pub fn take_wrapped(&mut self) -> Vec<String> {
        self.open.clear();
        let mut lines: Vec<String> = Vec::new();
        for word in std::mem::take(&mut self.markdown).split_whitespace() {
            let marker = block_marker(word);
            match lines.last_mut() {
                Some(line) if line.len() + word.len() < WIDTH || marker.is_some() => {
                    line.extend([" ", word]);
                }
                _ => {
                    let mut line = String::with_capacity(WIDTH);
                    line.push_str(word);
                    if let Some(at) = marker {
                        line.insert(at, '\\');
                    }
                    lines.push(line);
                }
            }
        }
        for line in lines.iter_mut().filter(|line| line.contains(GLUE)) {
            *line = line.replace(GLUE, " ");
        }
        lines
    }
}

/// Where `word` has a character that would start a list, heading or quote at the start of a line.
fn block_marker(word: &str) -> Option<usize> {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    match word.len() - rest.len() {
        0 => word
            .starts_with(['-', '+', '=', '#', '>', '|', ':'])
            .then_some(0),
        digits => matches!(rest, "." | ")").then_some(digits),
    }
}

/// `url` as a link's target, if it is an absolute one on the web.
pub fn web_url(url: &str) -> Option<String> {
    let is_web = url.starts_with("https://") || url.starts_with("http://");
    let is_plain = url
        .chars()
        .all(|c| c.is_ascii_graphic() && !"<>\\`\"|".contains(c));
    (is_web && is_plain).then(|| url.replace('(', "%28").replace(')', "%29"))
}
