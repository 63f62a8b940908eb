//! From a file to a JSON tree, whether it holds JSON or YAML.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::de::DeserializeSeed;
use serde_json::Value;

use super::limits::{MAX_BYTES, MAX_MIB};
use super::tree::Builder;
use super::yaml;
use crate::diagnostic::Diagnostic;

/// Reads a text file of limited size, without its byte-order mark.
pub fn read_text(path: &Path) -> Result<String, Diagnostic> {
    Ok(decode(&path.display().to_string(), &read_bytes(path)?)?.into_owned())
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let size = path.metadata().map_or(0, |file| file.len());
    let mut bytes = Vec::with_capacity(size.min(MAX_BYTES as u64) as usize);
    let read = |file: File| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
    let message = match File::open(path).and_then(read) {
        Ok(size) if size <= MAX_BYTES => return Ok(bytes),
        Ok(_) => format!("is larger than the limit of {MAX_MIB} MiB"),
        Err(error) => format!("cannot be read: {error}"),
    };
    Err(Diagnostic::about(path, message))
}

pub fn decode<'a>(name: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, Diagnostic> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if !malformed {
        return Ok(text);
    }
    let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
    let message = "this is not UTF-8 text; save the file as UTF-8";
    Err(Diagnostic::new(name, line_at(&text, offset), message))
}

fn line_at(text: &str, offset: usize) -> String {
    format!("line {}", text[..offset].matches('\n').count() + 1)
}

/// Parses JSON or YAML, going by the content.
pub fn parse(name: &str, text: &str, warnings: &mut Vec<Diagnostic>) -> Result<Value, Diagnostic> {
    let start = text.trim_start();
    let refuse = |cause: &str| Err(Diagnostic::new(name, "", cause));
    if start.is_empty() {
        return refuse("the file is empty");
    } else if start.starts_with('<') && !start.starts_with("<<") {
        let cause = "this is HTML or XML, not JSON or YAML; was a web page saved in place of the raw document?";
        return refuse(cause);
    } else if start.starts_with("```") {
        return refuse("this is a block of Markdown; remove the lines with ```");
    }
    // YAML can start with a brace too, but then seldom quotes its keys.
    let in_braces = start.strip_prefix('{').map(str::trim_start);
    let is_json = matches!(start.get(..2), Some("//" | "/*"))
        || in_braces.is_some_and(|rest| rest.is_empty() || rest.starts_with(['"', '}', '/']));
    // Whoever saved it as JSON wants to hear why it is not that.
    let is_named_json = name.ends_with(".json") && start.starts_with(['{', '[', '#']);
    let as_yaml = (!is_json).then(|| parse_yaml(text, Builder::new(text.len(), true)));
    let as_yaml = as_yaml.filter(|parsed| parsed.is_ok() || !is_named_json);
    let parsed = as_yaml.unwrap_or_else(|| parse_json(text));
    let (root, repeated) = parsed.map_err(|(place, cause)| Diagnostic::new(name, place, cause))?;
    if !is_json && let Some((offset, advice)) = yaml::old_line_break(text) {
        warnings.push(Diagnostic::new(name, line_at(text, offset), advice));
    }
    let message = "this key is given twice; the last is used";
    warnings.extend((repeated.iter()).map(|place| Diagnostic::new(name, place, message)));
    Ok(root)
}

/// A place and a cause.
type Fault = (String, String);

/// A tree, and the places of the keys that their object has twice.
type Parsed = Result<(Value, Vec<String>), Fault>;

fn parse_json(text: &str) -> Parsed {
    let mut builder = Builder::new(text.len(), false);
    let mut parser = serde_json::Deserializer::from_str(text);
    let root = builder.deserialize(&mut parser);
    let error = match root.and_then(|root| parser.end().map(|()| root)) {
        Ok(root) => return Ok((root, builder.repeated)),
        Err(error) => error,
    };
    let (place, cause) = locate(&error.to_string(), error.line(), error.column());
    let line = text.lines().nth(error.line().saturating_sub(1));
    let rest = line.and_then(|line| line.get(error.column().saturating_sub(1)..));
    let is_comment = |rest: &str| ["//", "/*", "#"].iter().any(|mark| rest.starts_with(mark));
    let message = if error.is_eof() {
        format!("the JSON ends too early ({cause}); is the file cut off?")
    } else if rest.is_some_and(is_comment) {
        "invalid JSON: JSON has no comments; remove this one".to_owned()
    } else if cause.starts_with("key must be") {
        format!("invalid JSON: {cause}; if this is YAML, start the file with `---`")
    } else {
        format!("invalid JSON: {cause}")
    };
    Err((place, builder.exceeded.unwrap_or(message)))
}

fn parse_yaml(text: &str, mut builder: Builder) -> Parsed {
    yaml::check_size(text)?;
    let root = (builder.deserialize(serde_yaml::Deserializer::from_str(text)))
        .map_err(|error| explain_yaml(&error, text, builder.exceeded))?;
    let mut again = Builder::new(text.len(), true);
    again.texts = yaml::unquoted_texts(&root);
    if again.texts.is_empty() || !builder.texts.is_empty() {
        return Ok((root, builder.repeated));
    }
    // The parser tells how a scalar was written only if it is asked for text beforehand.
    drop(root);
    parse_yaml(text, again)
}

fn explain_yaml(error: &serde_yaml::Error, text: &str, exceeded: Option<String>) -> Fault {
    let (place, cause) = match error.location() {
        Some(at) => locate(&error.to_string(), at.line(), at.column()),
        None => (String::new(), error.to_string()),
    };
    // The parser gives no line for this fault.
    let is_forbidden = |c: char| c.is_control() && !"\t\n\r\u{85}".contains(c);
    if cause.contains("control characters")
        && let Some((offset, c)) = text.char_indices().find(|(_, c)| is_forbidden(*c))
    {
        let character = format!("the control character U+{:04X}", u32::from(c));
        let message = format!("invalid YAML: {character} is not allowed; remove it");
        return (line_at(text, offset), message);
    }
    let offset = error.location().map(|at| at.index());
    let rest = offset.and_then(|offset| text.get(offset..));
    let old_line_break = yaml::old_line_break(text).filter(|(at, _)| Some(*at) < offset);
    let message = if cause.contains("repetition limit") {
        "YAML aliases expand beyond the limit".to_owned()
    } else if rest.is_some_and(|rest| rest.starts_with('\t')) {
        "invalid YAML: a tab cannot indent; use spaces. If a block of text starts with one, state the block's indentation, as in `|2`".to_owned()
    } else if let Some((at, advice)) = old_line_break {
        format!("invalid YAML: {cause}; on {}, {advice}", line_at(text, at))
    } else if let Some(at) = text.find(":\u{a0}").filter(|at| Some(*at) <= offset) {
        let line = line_at(text, at);
        format!("invalid YAML: {cause}; on {line}, replace the no-break space after `:`")
    } else if rest.is_some_and(|rest| rest.trim().is_empty()) {
        format!("the YAML ends too early ({cause}); is the file cut off?")
    } else {
        format!("invalid YAML: {cause}")
    };
    (place, exceeded.unwrap_or(message))
}

/// Moves the line and column from a parser's message to the front.
fn locate(message: &str, line: usize, column: usize) -> Fault {
    let place = format!("line {line} column {column}");
    let cause = message.replacen(&format!(" at {place}"), "", 1);
    (place, cause)
}
