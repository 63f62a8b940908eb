//! Quoting any text in Markdown, so that it stays text.

/// `text` as a code span.
pub fn code(text: &str) -> String {
    let mut text = printable(text);
    if text.trim().is_empty() {
        text = format!("{text:?}");
    }
    let ticks = backticks_around(&text, 1);
    let space = if ticks.len() > 1 { " " } else { "" };
    format!("{ticks}{space}{text}{space}{ticks}")
}

/// A run of backticks that is longer than any in `text`.
pub fn backticks_around(text: &str, at_least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(at_least.max(longest + 1))
}

/// Without the characters that rustc and clippy refuse in a comment: controls, tabs, and the
/// invisible ones, some of which reverse the text around them.
pub fn printable(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.into();
    }
    let is_invisible = |c| matches!(c, '\u{ad}' | '\u{200b}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}');
    let visible = text.replace(is_invisible, "");
    visible.replace(char::is_control, " ")
}
