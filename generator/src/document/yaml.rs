//! What must be settled about a YAML text before `serde_yaml` sees it.

use std::borrow::Cow;

use super::limits::{MAX_OPEN_BRACKETS, MAX_VALUES};

/// Characters that are plain text in YAML 1.2, each with a Unicode noncharacter that stands in
/// for it. The parser follows YAML 1.1, where the first three end a line, and it refuses a tab at
/// the start of a block scalar.
const STAND_INS: [(char, char); 4] = [
    ('\u{85}', '\u{fdd0}'),
    ('\u{2028}', '\u{fdd1}'),
    ('\u{2029}', '\u{fdd2}'),
    ('\t', '\u{fdd3}'),
];

/// The text with stand-ins, if it needs any.
pub fn with_stand_ins(text: &str) -> Cow<'_, str> {
    let [breaks @ .., (_, tab)] = STAND_INS;
    let mut text = Cow::Borrowed(text);
    if STAND_INS.iter().any(|(_, it)| text.contains(*it)) {
        return text;
    }
    for (character, stand_in) in breaks {
        if text.contains(character) {
            text = text.replace(character, &String::from(stand_in)).into();
        }
    }
    if !text.contains(" \t") {
        return text;
    }
    let mut previous = "";
    let lines = text.split_inclusive('\n').map(|line| {
        let content = line.trim_start_matches(' ');
        let indent = |line: &str| line.bytes().take_while(|&byte| byte == b' ').count();
        let starts_block =
            content.starts_with('\t') && indent(line) > indent(previous) && opens_block(previous);
        if !content.trim_start_matches(['\r', '\n']).is_empty() {
            previous = line;
        }
        if starts_block {
            Cow::Owned(line.replacen('\t', &String::from(tab), 1))
        } else {
            Cow::Borrowed(line)
        }
    });
    Cow::Owned(lines.collect())
}

/// Whether the line ends with the header of a block scalar, as `description: |-` does.
fn opens_block(line: &str) -> bool {
    let line = line.split(" #").next().unwrap_or_default();
    let header = line.trim_end().trim_end_matches(['+', '-']);
    header.ends_with(" |") || header.ends_with(" >")
}

/// A parsed scalar with the characters that were written.
pub fn without_stand_ins(text: &str) -> String {
    let written = |c| STAND_INS.iter().find(|it| it.1 == c).map_or(c, |it| it.0);
    text.chars().map(written).collect()
}

/// The line and the cause, if the parser would take too long or too much memory over this text.
/// It takes quadratic time over open brackets, and holds every value before we can count one.
pub fn check_size(text: &str) -> Result<(), (String, String)> {
    let (mut open, mut values) = (0_usize, 0);
    for (index, line) in text.lines().enumerate() {
        let bytes = line.as_bytes();
        for (at, byte) in bytes.iter().enumerate() {
            let stands_alone = || bytes.get(at + 1).is_none_or(u8::is_ascii_whitespace);
            match byte {
                b'[' | b'{' => (open, values) = (open + 1, values + 1),
                b']' | b'}' => open = open.saturating_sub(1),
                b',' => values += 1,
                b':' | b'-' | b'?' if stands_alone() => values += 1,
                _ => continue,
            }
            let message = if open > MAX_OPEN_BRACKETS {
                format!(
                    "more `[` and `{{` are open than the limit of {MAX_OPEN_BRACKETS} for YAML, counting those in text; if the nesting is not that deep, convert the file to JSON"
                )
            } else if values > MAX_VALUES {
                format!(
                    "there are more values than the limit of {MAX_VALUES}, counting in YAML each `,`, `:`, `-`, `?`, `[` and `{{` that could start one"
                )
            } else {
                continue;
            };
            return Err((format!("line {}", index + 1), message));
        }
    }
    Ok(())
}
