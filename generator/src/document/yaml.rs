//! Where `serde_yaml` alone would not read a YAML text as it is meant.

use std::collections::HashSet;

use serde_json::Value;

use super::lenient::as_list;
use super::limits::{MAX_OPEN_BRACKETS, MAX_VALUES};
use super::pointer::Trail;

/// The offset of the first character that is text in YAML 1.2 and a line break to the parser,
/// which follows YAML 1.1, with what to do about it.
pub fn old_line_break(text: &str) -> Option<(usize, String)> {
    let found = |c: char| Some((text.find(c)?, u32::from(c)));
    let (offset, code) = "\u{85}\u{2028}\u{2029}".chars().filter_map(found).min()?;
    let advice = format!(
        "U+{code:04X} is read as a line break; remove it, or write it as \\u{code:04X} in double quotes"
    );
    Some((offset, advice))
}

/// The pointers to the numbers and flags that are meant as text, as in
/// `{ type: string, enum: [1.10] }`. The parser has lost how they were written: it gives `1.1`.
pub fn unquoted_texts(root: &Value) -> HashSet<String> {
    let mut places = HashSet::new();
    let mut note = |trail: &Trail, value: &Value| {
        let is_listed = matches!(trail, Trail::Index(Trail::Key(_, "enum"), _));
        let is_value = is_listed || matches!(trail, Trail::Key(_, "const" | "default"));
        let is_unquoted = is_value && (value.is_number() || value.is_boolean());
        places.extend(is_unquoted.then(|| trail.pointer()));
    };
    Trail::Root.walk(root, &mut |trail, schema| {
        let mut types = as_list(&schema["type"]).iter();
        let is_text = types.clone().any(|name| name == "string")
            && types.all(|name| name == "string" || name == "null" || name.is_null());
        if is_text {
            for key in ["enum", "const", "default", "oneOf", "anyOf"] {
                Trail::Key(trail, key).walk(&schema[key], &mut note);
            }
        }
    });
    places.extend((root["info"]["version"].is_f64()).then(|| "/info/version".into()));
    places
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
