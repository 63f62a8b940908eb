//! The variables in a path, and the parameters that describe them.

use indexmap::IndexSet;

use super::node::Node;
use super::parsed::{Endpoint, Location::Path, Parameter};

/// Gives each variable of the path exactly one parameter, named as the variable is written.
pub fn match_path_parameters(node: &Node, operation: &mut Endpoint) {
    let first = split_variable(&operation.path);
    let all = std::iter::successors(first, |(_, _, rest)| split_variable(rest));
    let mut variables: IndexSet<_> = all.map(|(_, name, _)| name).collect();
    let mut is_used = |own: &Parameter| own.location != Path || variables.shift_remove(&*own.name);
    let mut unused: Vec<_> = (operation.parameters.extract_if(.., |own| !is_used(own))).collect();
    // A variable with an operator, as in `{+file}`, is described under its bare name. It is always text.
    for variable in variables {
        let name = variable.split(['=', ':']).next().unwrap_or_default();
        let described = (unused.iter()).position(|own| own.name == name.trim_matches(['+', '*']));
        let mut parameter = Parameter::text(node.place(), Path, variable.into());
        let variable = format!("`{{{variable}}}`");
        if let Some(described) = described.map(|index| unused.swap_remove(index)) {
            if described.schema.has_members() || described.schema.reference.is_some() {
                node.warn(format!("{variable} is read as text, whatever its schema"));
            }
            parameter.allow_reserved = described.allow_reserved;
            parameter.description = described.description;
        } else {
            let cause = format!("no parameter describes {variable} in the path");
            node.warn(cause + "; it is read as text");
        }
        operation.parameters.push(parameter);
    }
    for parameter in &mut operation.parameters {
        parameter.allow_reserved |= parameter.location == Path && spans_segments(&parameter.name);
    }
    for Parameter { name, .. } in unused {
        let message = format!("the path has no `{{{name}}}`; that parameter is ignored");
        node.warn(message);
    }
}

/// Whether a variable is written so that its value may have slashes: `{+file}` as in RFC 6570, or
/// `{file+}`, `{*file}`, `{file:path}`, `{file=**}` and `{file=shelves/*}` as various routers do.
fn spans_segments(variable: &str) -> bool {
    match variable.split_once(['=', ':']) {
        Some((_, "**" | "path" | ".*" | ".+")) => true,
        Some((_, pattern)) => pattern.contains("/*") || pattern.contains("*/"),
        None => variable.starts_with(['+', '*']) || variable.ends_with(['+', '*']),
    }
}

/// The text before the first `{name}`, the name, and the text after it.
pub fn split_variable(template: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = template.split_once('{')?;
    let (name, after) = rest.split_once('}')?;
    Some((before, name, after))
}
