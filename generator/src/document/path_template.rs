//! The variables in a path, and the parameters that describe them.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::node::Node;
use super::parameter::text_schema;
use super::parsed::{Endpoint, Location, Parameter, Style};
use super::reader::Reader;

impl<'a> Reader<'a> {
    /// Gives each variable of the path exactly one parameter, named as the variable is written.
    pub(super) fn match_path_parameters(&mut self, node: &Node<'a>, operation: &mut Endpoint) {
        let mut variables = IndexSet::new();
        let mut rest = operation.path.as_str();
        while let Some((_, variable, after)) = split_variable(rest) {
            variables.insert(variable);
            rest = after;
        }
        let is_unused =
            |it: &mut Parameter| it.location == Location::Path && !variables.contains(&*it.name);
        let mut unused: Vec<_> = operation.parameters.extract_if(.., is_unused).collect();
        let in_path = |it: &&mut Parameter| it.location == Location::Path;
        let mut declared = HashSet::new();
        for parameter in operation.parameters.iter_mut().filter(in_path) {
            parameter.allow_reserved |= spans_segments(&parameter.name);
            declared.insert(parameter.name.clone());
        }
        for variable in variables.into_iter().filter(|it| !declared.contains(*it)) {
            // A variable with an operator is always text, as released crates have it.
            let name = variable.split(['=', ':']).next().unwrap_or_default();
            let described = unused
                .iter()
                .position(|it| it.name == name.trim_matches(['+', '*']));
            let described = described.map(|index| unused.swap_remove(index));
            if described.is_none() {
                let message = format!(
                    "no parameter describes `{{{variable}}}` in the path; it is read as text"
                );
                self.warn(node, message);
            } else if described
                .iter()
                .any(|it| it.schema.has_members() || it.schema.reference.is_some())
            {
                self.warn(
                    node,
                    format!("`{{{variable}}}` is read as text, whatever its schema"),
                );
            }
            let is_marked = described.as_ref().is_some_and(|it| it.allow_reserved);
            operation.parameters.push(Parameter {
                place: node.place(),
                name: variable.to_owned(),
                location: Location::Path,
                description: described.and_then(|it| it.description),
                required: true,
                deprecated: false,
                style: Style::Simple,
                explode: false,
                allow_reserved: is_marked || spans_segments(variable),
                media_type: None,
                schema: text_schema(),
                examples: Vec::new(),
            });
        }
        for Parameter { name, .. } in unused {
            self.warn(
                node,
                format!("the path has no `{{{name}}}`; that parameter is ignored"),
            );
        }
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
