//! From a document's Markdown and HTML to rustdoc that stays text.
//!
//! The input is parsed and written anew, so that nothing in it can become a doctest, a link to an
//! item, or markup.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, TextMergeStream};

use super::inline::Inline;
use crate::text::{backticks_around, printable};

/// HTML that only styles its text, and HTML that starts a new paragraph.
const STYLING_TAGS: [&str; 13] = [
    "b", "i", "u", "em", "strong", "code", "span", "small", "sup", "sub", "mark", "td", "th",
];
const BREAKING_TAGS: [&str; 18] = [
    "br", "p", "div", "ul", "ol", "li", "pre", "hr", "table", "thead", "tbody", "tr", "h1", "h2",
    "h3", "h4", "details", "summary",
];
/// Lists that nest deeper are flattened.
const DEEPEST_LIST: usize = 6;

pub fn lines(markdown: &str) -> Vec<String> {
    let markdown = markdown.replace("\r\n", "\n").replace('\r', "\n");
    let mut writer = Writer::default();
    for event in TextMergeStream::new(Parser::new_ext(&markdown, Options::ENABLE_TABLES)) {
        writer.event(event);
    }
    writer.end_paragraph();
    writer.lines
}

#[derive(Default)]
struct Writer {
    lines: Vec<String>,
    inline: Inline,
    /// The number of the next item of each open list, if it is numbered.
    lists: Vec<Option<u64>>,
    /// The marker of each open item, and whether it has been written.
    items: Vec<(String, bool)>,
    follows_item: bool,
    code: Option<String>,
    row: Option<Vec<String>>,
}

impl Writer {
    fn event(&mut self, event: Event<'_>) {
        match event {
            Event::Text(text) => match &mut self.code {
                Some(code) => code.push_str(&text),
                None => self.inline.text(&text),
            },
            Event::Code(code) => self.inline.code(&code),
            Event::Html(html) | Event::InlineHtml(html) => self.html(&html),
            Event::SoftBreak => self.inline.text(" "),
            Event::HardBreak | Event::Rule => self.end_paragraph(),
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag),
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag<'_>) {
        match tag {
            Tag::Strong => self.inline.open("**", "**".into()),
            Tag::Emphasis => self.inline.open("*", "*".into()),
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                self.inline.open_link(&dest_url)
            }
            Tag::TableHead | Tag::TableRow => self.row = Some(Vec::new()),
            Tag::TableCell => {}
            block => {
                self.end_paragraph();
                match block {
                    Tag::Heading { .. } => self.inline.open("**", "**".into()),
                    Tag::CodeBlock(_) => self.code = Some(String::new()),
                    Tag::List(first) => {
                        self.follows_item = false;
                        self.lists.push(first.map(|first| first.min(9999)));
                    }
                    Tag::Item => {
                        let number = self.lists.last_mut().and_then(Option::as_mut);
                        let marker =
                            number.map(|next| format!("{}. ", std::mem::replace(next, *next + 1)));
                        self.items
                            .push((marker.unwrap_or_else(|| "- ".into()), false));
                    }
                    _ => {}
                }
            }
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong | TagEnd::Emphasis | TagEnd::Link | TagEnd::Image => self.inline.close(),
            TagEnd::TableCell => {
                let cell = self.inline.take_line().replace('|', "\\|");
                self.row.get_or_insert_default().push(cell);
            }
            TagEnd::TableHead => {
                let cells = self.row.take().unwrap_or_default();
                self.block(vec![
                    format!("| {} |", cells.join(" | ")),
                    format!("|{}", "---|".repeat(cells.len())),
                ]);
            }
            TagEnd::TableRow => {
                let line = format!("| {} |", self.row.take().unwrap_or_default().join(" | "));
                self.line(&line);
            }
            TagEnd::CodeBlock => {
                let code = self.code.take().unwrap_or_default();
                let fence = backticks_around(&code, 3);
                let body = code.lines().map(printable);
                self.block(
                    [format!("{fence}text")]
                        .into_iter()
                        .chain(body)
                        .chain([fence])
                        .collect(),
                );
            }
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::Item => {
                self.end_paragraph();
                self.items.pop();
            }
            TagEnd::Heading(_) => {
                self.inline.close();
                self.end_paragraph();
            }
            _ => self.end_paragraph(),
        }
    }

    /// Keeps the meaning of common tags. Anything else in angle brackets, such as the end of
    /// `List<Notice>`, is text.
    fn html(&mut self, mut html: &str) {
        while let Some((before, rest)) = html.split_once('<')
            && let Some((tag, after)) = rest.split_once('>')
        {
            self.inline.text(before);
            let name = tag
                .trim_matches('/')
                .split([' ', '\n', '/'])
                .next()
                .unwrap_or_default()
                .to_lowercase();
            match name.as_str() {
                "a" if tag.starts_with('/') => self.inline.close(),
                "a" => {
                    let href = tag
                        .split_once("href=")
                        .and_then(|(_, rest)| rest.split(['"', '\'']).nth(1));
                    self.inline.open_link(href.unwrap_or_default());
                }
                name if BREAKING_TAGS.contains(&name) => self.end_paragraph(),
                name if STYLING_TAGS.contains(&name) => {}
                _ => self.inline.text(&format!("<{tag}>")),
            }
            html = after;
        }
        self.inline.text(html);
    }

    fn end_paragraph(&mut self) {
        if self.row.is_some() {
            return self.inline.text(" ");
        }
        let lines = self.inline.take_wrapped();
        self.block(lines);
    }

    fn block(&mut self, lines: Vec<String>) {
        if lines.is_empty() {
            return;
        }
        let starts_item = self.items.last().is_some_and(|(_, is_written)| !is_written);
        let continues_list = starts_item && self.follows_item;
        if !self.lines.is_empty() && !continues_list {
            self.lines.push(String::new());
        }
        self.follows_item = starts_item;
        for line in lines {
            self.line(&line);
        }
    }

    fn line(&mut self, text: &str) {
        let mut line = String::new();
        for (marker, is_written) in self.items.iter_mut().take(DEEPEST_LIST) {
            if std::mem::replace(is_written, true) {
                line.push_str(&" ".repeat(marker.len()));
            } else {
                line.push_str(marker);
            }
        }
        line.push_str(text);
        self.lines.push(line.trim_end().into());
    }
}

#[cfg(test)]
mod tests {
    fn render(markdown: &str) -> String {
        super::lines(markdown).join("\n")
    }

    #[test]
    fn code_is_fenced_as_text() {
        assert_eq!(render("Run:\n\n    GET /x"), "Run:\n\n```text\nGET /x\n```");
        assert_eq!(
            render("~~~rust\n```\npanic!()"),
            "````text\n```\npanic!()\n````"
        );
        assert_eq!(
            render("- a\n\n  ```\n  b\n  ```"),
            "- a\n\n  ```text\n  b\n  ```"
        );
    }

    #[test]
    fn markup_that_rustdoc_would_act_on_is_escaped() {
        assert_eq!(
            render("[draft] List<Notice> 2*3"),
            r"\[draft\] List\<Notice> 2\*3"
        );
        assert_eq!(render("[here](#a/b) and [`Vec`]"), r"here and \[`Vec`\]");
        assert_eq!(render("accepts */*"), "accepts */*");
        assert_eq!(render("a\u{202e}b<br>- c"), "ab\n\n\\- c");
    }

    #[test]
    fn links_to_the_web_are_kept() {
        assert_eq!(
            render("See https://example.com/a_b."),
            "See <https://example.com/a_b>."
        );
        assert_eq!(
            render("<a href=\"https://example.com\">it</a>"),
            "[it](https://example.com)"
        );
    }
}
