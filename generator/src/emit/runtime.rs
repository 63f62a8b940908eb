//! The hand-written files, without the code of the parts that the crate lacks.

use std::iter::Peekable;
use std::str::Lines;

use super::source::header;
use crate::embedded;
use crate::sdk::{Package, Part, Status};

/// How a file of the runtime declares its unit tests, which stay in this repository.
const UNIT_TESTS: &str = "#[cfg(test)]\nmod tests;\n";

/// The runtime's files, by their paths in the crate.
pub fn files<'a>(package: &'a Package) -> impl Iterator<Item = (String, String)> + 'a {
    let absent = (package.parts.all.iter()).filter(|part| part.status == Status::Absent);
    let left_out: Vec<_> = absent.flat_map(|part| &part.files).collect();
    let is_left_out = move |path: &str| left_out.iter().any(|file| path.starts_with(*file));
    embedded::runtime()
        .filter(move |(path, _)| path.ends_with(".rs") && !is_left_out(path))
        .map(|(path, text)| (format!("src/runtime/{path}"), copy(package, text)))
}

/// A feature that the crate declares is left for the compiler. Any other of a part is settled here.
pub fn copy(package: &Package, text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace(UNIT_TESTS, "");
    let (mut lines, mut kept) = (text.lines().peekable(), Vec::new());
    while let Some(line) = lines.next() {
        match settled_part(package, line).map(|part| part.status) {
            Some(Status::Always) => {}
            Some(Status::Absent) => drop_item(&mut kept, &mut lines),
            Some(Status::Gated) | None => kept.push(line),
        }
    }
    format!("// {}\n\n{}\n", header(), kept.join("\n").trim_end())
}

fn settled_part<'a>(package: &'a Package, line: &str) -> Option<&'a Part> {
    let feature = line.trim().strip_prefix("#[cfg(feature = \"")?;
    let feature = feature.strip_suffix("\")]")?;
    let mut parts = package.parts.all.iter();
    let part = parts.find(|part| part.feature() == feature)?;
    (!package.features.contains_key(feature)).then_some(part)
}

/// Drops the item, statement, field or arm whose attribute stands between `kept` and `rest`.
///
/// It goes by rustfmt's layout, in which all lines after the first are indented or close a bracket.
fn drop_item<'a>(kept: &mut Vec<&'a str>, rest: &mut Peekable<Lines<'a>>) {
    let is_preamble = |line: &&str| {
        let line = line.trim_start();
        line.starts_with("#[") || (line.starts_with("//") && !line.starts_with("//!"))
    };
    while kept.pop_if(|line| is_preamble(&&**line)).is_some() {}
    while rest.next_if(is_preamble).is_some() {}

    let indent = |line: &str| line.len() - line.trim_start().len();
    let mut last = rest.next().unwrap_or_default();
    let depth = indent(last);
    let goes_on = |line: &&str| {
        let text = line.trim_start();
        let is_bracket = text.starts_with(['{', '}', ')', ']']) || text == "where";
        line.is_empty() || indent(line) > depth || (indent(line) == depth && is_bracket)
    };
    while let Some(line) = rest.next_if(goes_on) {
        last = line;
    }

    // One blank line stays between paragraphs, and none next to a block's brace.
    let is_first = |line: &&str| line.is_empty() || line.ends_with('{');
    if rest.peek().is_some_and(|next| indent(next) < depth) {
        kept.pop_if(|line| line.is_empty());
    } else if last.is_empty() && !kept.last().is_some_and(is_first) {
        kept.push("");
    }
}
