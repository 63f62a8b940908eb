//! The variables in a path, and the parameters that describe them.

use indexmap::IndexSet;

use super::node::Node;
use super::parsed::{Endpoint, Location, Parameter, Style};

/// Gives each variable of the path exactly one parameter, named as the variable is written.
pub fn match_path_parameters(node: &Node, operation: &mut Endpoint) {
    let mut variables = IndexSet::new();
    let mut rest = operation.path.as_str();
    while let Some((_, variable, after)) = split_variable(rest) {
        variables.insert(variable);
        rest = after;
    }
    let mut unused = Vec::new();
    for mut parameter in std::mem::take(&mut operation.parameters) {
        if parameter.location != Location::Path {
            operation.parameters.push(parameter);
        } else if variables.shift_remove(parameter.name.as_str()) {
            parameter.allow_reserved |= spans_segments(&parameter.name);
            operation.parameters.push(parameter);
        } else {
            unused.push(parameter);
        }
    }
    // A variable with an operator, as in `{+file}`, is described under its bare name. It is always text.
    for variable in variables {
        let name = variable.split(['=', ':']).next().unwrap_or_default();
        let described =
            (unused.iter()).position(|other| other.name == name.trim_matches(['+', '*']));
        let mut parameter = Parameter::text(node.place(), Location::Path, Style::Simple);
        parameter.name = variable.into();
        parameter.allow_reserved = spans_segments(variable);
        if let Some(described) = described.map(|index| unused.swap_remove(index)) {
            if described.schema.has_members() || described.schema.reference.is_some() {
                node.warn(format!(
                    "`{{{variable}}}` is read as text, whatever its schema"
                ));
            }
            parameter.allow_reserved |= described.allow_reserved;
            parameter.description = described.description;
        } else {
            node.warn(format!(
                "no parameter describes `{{{variable}}}` in the path; it is read as text"
            ));
        }
        operation.parameters.push(parameter);
    }
    for Parameter { name, .. } in unused {
        node.warn(format!(
            "the path has no `{{{name}}}`; that parameter is ignored"
        ));
    }
}

/// Whether a variable is written so that its value may have slashes: `{+file}` as in RFC 6570, or
/// `{file+}`, `{*file}`, `{file:path}`, `{file=**}` and `{file=shelves/*}` as various routers do.
fn spans_segments(variable: &str) -> bool {
    match variable.split_once(['=', ':']) {
        Some((_, pattern)) => {
            matches!(pattern, "**" | "path" | ".*" | ".+")
                || pattern.contains("/*")
                || pattern.contains("*/")
        }
        None => variable.starts_with(['+', '*']) || variable.ends_with(['+', '*']),
    }
}

/// The text before the first `{name}`, the name, and the text after it.
pub fn split_variable(template: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = template.split_once('{')?;
    let (name, after) = rest.split_once('}')?;
    Some((before, name, after))
}
