//! From a document's Markdown and HTML to rustdoc that stays text.
//!
//! The input is parsed and written anew, so that nothing in it can become a doctest, a link to an
//! item, or markup.

use std::mem;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, TextMergeStream};

use super::inline::Inline;
use crate::text::{backticks_around, printable};

/// HTML that only styles its text, and HTML that starts a new paragraph.
const STYLING_TAGS: [&str; 12] = [
    "b", "i", "u", "q", "em", "strong", "code", "span", "small", "sup", "sub", "mark",
];
const BREAKING_TAGS: [&str; 17] = [
    "br", "p", "div", "ul", "ol", "li", "pre", "hr", "caption", "tbody", "tfoot", "h1", "h2", "h3",
    "h4", "details", "summary",
];
/// Lists that nest deeper are flattened.
const DEEPEST_LIST: usize = 6;

pub fn rewrite(markdown: &str) -> String {
    if is_plain(markdown) {
        return Inline::of(markdown).take_wrapped();
    }
    let mut writer = Writer::default();
    let markdown = markdown.replace("\r\n", "\n").replace('\r', "\n");
    for event in TextMergeStream::new(Parser::new_ext(&markdown, Options::ENABLE_TABLES)) {
        writer.event(event);
    }
    writer.end_table();
    writer.output
}

/// Text from a block of HTML, with a character for each reference such as `&gt;`.
fn without_references(html: &str) -> String {
    let resolve = |piece: &str| {
        let (before, reference) = piece.split_at(piece.rfind('&')?);
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "&#;".contains(c);
        match TextMergeStream::new(Parser::new(reference)).nth(1)? {
            Event::Text(text) if reference.chars().all(is_plain) => Some(format!("{before}{text}")),
            _ => None,
        }
    };
    let resolved = |piece| resolve(piece).unwrap_or_else(|| piece.into());
    html.split_inclusive(';').map(resolved).collect()
}

/// Whether it is one line without any markup, as most descriptions are. Those need no parser.
fn is_plain(markdown: &str) -> bool {
    let is_text = |byte: u8| byte.is_ascii_alphanumeric() || b" .,:;'\"()/-+%?".contains(&byte);
    markdown.starts_with(|c: char| c.is_ascii_alphabetic()) && markdown.bytes().all(is_text)
}

#[derive(Default)]
struct Writer {
    output: String,
    inline: Inline,
    /// The number of the next item of each open list, if it is numbered.
    lists: Vec<Option<u64>>,
    /// What each open item puts before its next line: first its marker, and from then on spaces.
    items: Vec<String>,
    follows_item: bool,
    /// The text of the open code block, or of a cell's `<code>`.
    code: Option<String>,
    /// The rows of the open table.
    rows: Vec<Vec<String>>,
    is_in_cell: bool,
}

impl Writer {
    fn event(&mut self, event: Event<'_>) {
        match event {
            Event::Text(text) => self.text(&text),
            Event::Code(code) => self.inline.code(&code),
            Event::Html(html) | Event::InlineHtml(html) => self.html(&html),
            Event::SoftBreak => self.text(" "),
            Event::HardBreak | Event::Rule => self.end_paragraph(),
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag),
            _ => {}
        }
    }

    fn text(&mut self, text: &str) {
        match &mut self.code {
            Some(code) => code.push_str(text),
            None => self.inline.text(text),
        }
    }

    fn start(&mut self, tag: Tag<'_>) {
        use TagEnd::{Emphasis, Image, Link, Strong, TableCell, TableHead, TableRow};
        let is_span = matches!(tag.to_end(), Strong | Emphasis | Link | Image);
        if !is_span && !matches!(tag.to_end(), TableHead | TableRow | TableCell) {
            self.end_paragraph();
        }
        match tag {
            Tag::Strong | Tag::Heading { .. } => self.inline.open("**", "**".into()),
            Tag::Emphasis => self.inline.open("*", "*".into()),
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                self.inline.open_link(&dest_url)
            }
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            Tag::TableCell => self.start_cell(),
            Tag::CodeBlock(_) => self.code = Some(String::new()),
            Tag::List(first) => {
                self.follows_item = false;
                self.lists.push(first.map(|first| first.min(9999)));
            }
            Tag::Item => self.items.push(match self.lists.last_mut() {
                Some(Some(next)) => format!("{}. ", mem::replace(next, *next + 1)),
                _ => "- ".into(),
            }),
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong | TagEnd::Emphasis | TagEnd::Link | TagEnd::Image => self.inline.close(),
            TagEnd::TableCell => self.end_cell(),
            TagEnd::Table => self.end_table(),
            TagEnd::CodeBlock => {
                let code = self.code.take().unwrap_or_default();
                let fence = backticks_around(&code, 3);
                let body: String = code.lines().map(|line| printable(line) + "\n").collect();
                self.block(&format!("{fence}text\n{body}{fence}"));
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
            self.text(&without_references(before));
            let name = tag.trim_matches('/').split([' ', '\n', '/']).next();
            match name.unwrap_or_default().to_lowercase().as_str() {
                "a" if tag.starts_with('/') => self.inline.close(),
                "a" => {
                    let rest = tag.split_once("href=").unwrap_or_default().1;
                    let href = rest.split(['"', '\'']).nth(1);
                    self.inline.open_link(href.unwrap_or_default());
                }
                // Markdown has one header to a table, so a second one starts another.
                "table" | "thead" if tag != "/thead" => self.end_table(),
                "tr" | "thead" => {
                    self.end_cell();
                    self.rows.push(Vec::new());
                }
                "td" | "th" if tag.starts_with('/') => self.end_cell(),
                "td" | "th" => self.start_cell(),
                "code" if self.is_in_cell => {
                    self.end_code_span();
                    self.code = (!tag.starts_with('/')).then(String::new);
                }
                name if BREAKING_TAGS.contains(&name) => self.end_paragraph(),
                name if STYLING_TAGS.contains(&name) => {}
                _ => self.text(&format!("<{tag}>")),
            }
            html = after;
        }
        self.text(&without_references(html));
    }

    fn end_code_span(&mut self) {
        if let Some(code) = self.code.take().filter(|code| !code.trim().is_empty()) {
            self.inline.code(code.trim());
        }
    }

    /// HTML may leave out the tags that end a cell and start the first row.
    fn start_cell(&mut self) {
        self.end_cell();
        self.is_in_cell = true;
        if self.rows.is_empty() {
            self.rows.push(Vec::new());
        }
    }

    /// Text that is in no cell, such as a caption, becomes a paragraph before the table.
    fn end_cell(&mut self) {
        self.end_code_span();
        if mem::take(&mut self.is_in_cell)
            && let Some(row) = self.rows.last_mut()
        {
            row.push(self.inline.take_line().replace('|', "\\|"));
        }
        self.end_paragraph();
    }

    /// The first row is the header. It is as wide as any row, or the cells beyond it would not show.
    fn end_table(&mut self) {
        self.end_cell();
        let mut rows = mem::take(&mut self.rows);
        rows.retain(|row| !row.is_empty());
        let Some(width) = rows.iter().map(Vec::len).max() else {
            return;
        };
        rows[0].resize(width, String::new());
        let line = |row: &Vec<String>| format!("| {} |", row.join(" | "));
        let mut lines: Vec<_> = rows.iter().map(line).collect();
        lines.insert(1, format!("|{}", "---|".repeat(width)));
        self.block(&lines.join("\n"));
    }

    fn end_paragraph(&mut self) {
        if self.is_in_cell {
            return self.text(" ");
        }
        let paragraph = self.inline.take_wrapped();
        self.block(&paragraph);
    }

    fn block(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        let starts_item = self.items.last().is_some_and(|own| !own.starts_with(' '));
        let continues_list = starts_item && self.follows_item;
        if !self.output.is_empty() && !continues_list {
            self.output.push('\n');
        }
        self.follows_item = starts_item;
        for line in text.lines() {
            for prefix in self.items.iter_mut().take(DEEPEST_LIST) {
                self.output += &mem::replace(prefix, " ".repeat(prefix.len()));
            }
            self.output.extend([line, "\n"]);
        }
    }
}

#[cfg(test)]
mod tests {
    fn render(markdown: &str) -> String {
        super::rewrite(markdown).trim_end().into()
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
    fn a_table_stays_a_table_in_html_too() {
        let table =
            "Signs:\n\n| Sign | Use |\n|---|---|\n| `>` | a \\| b, as in `[x] ≥ 1` |\n\nDone.";
        assert_eq!(render(table), table);
        let html = "Signs:\n\n<table>\n<thead>\n<th>Sign</th><th>Use</th>\n</thead>\n<tr>\n\
            <td><code>&gt;</code></td>\n<td>a | b,<br>as in <code>[x] &ge; 1</code></td></tr>\n</table>\n\nDone.";
        assert_eq!(render(html), table);
    }

    #[test]
    fn no_text_of_a_careless_table_is_lost_or_becomes_markup() {
        assert_eq!(
            render("<TABLE><caption>R&D;</caption><tr><td>a<tr><td>&lt;b&gt;<td><code>c"),
            "R&D;\n\n| a |  |\n|---|---|\n| \\<b> | `c` |"
        );
        assert_eq!(
            render(
                "<table><tr><th>a</th></tr><thead><tr><th>b</th></tr></thead><td>c</td></table>d"
            ),
            "| a |\n|---|\n\n| b |\n|---|\n| c |\n\nd"
        );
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
