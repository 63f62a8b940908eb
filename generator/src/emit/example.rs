//! Lays out an example, much as rustfmt would.
//!
//! prettyplease could do it, but parsing a thousand examples would slow every run.

use super::source::import;
use crate::sdk::{Example, Expr, Sdk};

const WIDTH: usize = 88;
/// A chain of several methods that is longer than this has a line for each.
const CHAIN_WIDTH: usize = 72;
const INDENT: usize = 4;

/// A doctest that is compiled and never run, so that it reaches no service.
pub fn doctest(sdk: &Sdk, example: &Example) -> String {
    let root = &sdk.package.ident;
    let mut text = format!(
        "```no_run\n\
         # async fn run(client: {root}::Client) -> Result<(), Box<dyn std::error::Error>> {{\n"
    );
    for (path, names) in &example.imports {
        text += &import(path, names);
    }
    text.extend((!example.imports.is_empty()).then_some('\n'));
    for (variable, value) in &example.statements {
        text.extend(variable.iter().map(|name| format!("let {name} = ")));
        write(value, 0, &mut text);
        text += ";\n";
    }
    text + "# Ok(()) }\n```"
}

fn write(expr: &Expr, indent: usize, text: &mut String) {
    let line = expr.on_one_line();
    if fits(text, &line) && (expr.methods.len() < 2 || line.len() <= CHAIN_WIDTH) {
        return text.push_str(&line);
    }
    let start = text.len();
    write_items(expr, indent, text);
    let is_broken = text[start..].contains('\n');
    let indent = if is_broken { indent } else { indent + INDENT };
    for method in &expr.methods {
        new_line(indent, text);
        write(method, indent, text);
    }
}

fn write_items(expr: &Expr, indent: usize, text: &mut String) {
    let line = expr.without_methods();
    if expr.items.is_empty() || fits(text, &line) {
        return text.push_str(&line);
    }
    text.push_str(&expr.open);
    match &expr.items[..] {
        // The brackets of a lone list or call share their lines with ours. A macro may refuse a comma.
        [only] if expr.open.ends_with("!(") || shares_brackets(expr, only) => {
            write(only, indent, text);
        }
        items => {
            for item in items {
                new_line(indent + INDENT, text);
                write(item, indent + INDENT, text);
                text.push(',');
            }
            new_line(indent, text);
        }
    }
    text.push_str(expr.close.trim_start());
}

fn shares_brackets(outer: &Expr, only: &Expr) -> bool {
    outer.close == ")" && only.methods.is_empty() && only.open.len() <= "json!(".len()
}

/// Whether the last line of `text` has room for `more`, and for the punctuation after it.
fn fits(text: &str, more: &str) -> bool {
    let line = text.rsplit('\n').next().unwrap_or_default();
    line.chars().count() + more.chars().count() + 2 <= WIDTH
}

fn new_line(indent: usize, text: &mut String) {
    text.push('\n');
    text.push_str(&" ".repeat(indent));
}
