//! Reads parameters.

use indexmap::IndexMap;

use super::body::description;
use super::definitions::Definitions;
use super::examples::examples;
use super::lenient::as_text;
use super::node::{Entries, Node};
use super::parsed::{Location, Parameter, Style};

/// The parameters of one list, by location and name.
pub type Listed<'a> = IndexMap<(String, String), Node<'a>>;

/// `None` if one of them cannot be told. They are not read yet, since an operation may override
/// what its path item lists.
pub fn list_parameters(list: Option<Node<'_>>) -> Option<Listed<'_>> {
    let (mut listed, mut is_whole) = (Listed::new(), true);
    for written in list.iter().flat_map(Node::items) {
        match written.follow().and_then(|node| location_and_name(&node)) {
            Some(key) if listed.contains_key(&key) => {
                written.warn("this parameter is listed twice; the last is used");
                listed[&key] = written;
            }
            Some(key) => drop(listed.insert(key, written)),
            None => is_whole = false,
        }
    }
    is_whole.then_some(listed)
}

fn location_and_name(node: &Node) -> Option<(String, String)> {
    match ["in", "name"].map(|key| as_text(&node.value[key])) {
        [Some(within), Some(name)] if within.eq_ignore_ascii_case("header") => {
            Some(("header".into(), name.to_ascii_lowercase()))
        }
        [Some(within), Some(name)] => Some((within.to_ascii_lowercase(), name)),
        _ => node.skip("a parameter needs `name` and `in`"),
    }
}

/// A location and its styles, of which the first is the default.
fn styles_in(location: &str, node: &Node) -> Option<(Location, &'static [Style])> {
    use Location::{Header, Path, Query};
    use Style::*;
    Some(match location {
        "path" => (Path, &[Simple, Label, Matrix]),
        "query" => (Query, &[Form, SpaceDelimited, PipeDelimited, DeepObject]),
        "header" => (Header, &[Simple]),
        "cookie" => (Location::Cookie, &[Form, Cookie]),
        "querystring" => (Query, &[QueryString]),
        "body" | "formdata" => {
            node.skip("a parameter in the body is Swagger 2; OpenAPI 3 has `requestBody`")?
        }
        _ => node.skip(format!(
            "`in` must be path, query, querystring, header or cookie, not `{location}`"
        ))?,
    })
}

impl<'a> Definitions<'a> {
    /// An operation's own parameter takes the place of the one that it overrides.
    pub fn parameters(
        &mut self,
        shared: Option<&Listed<'a>>,
        own: Option<Listed<'a>>,
    ) -> Option<Vec<Parameter>> {
        let merged: IndexMap<_, _> = shared?.iter().chain(own.as_ref()?).collect();
        let read = (merged.into_iter()).map(|((location, _), node)| self.parameter(location, node));
        // Each is read, so that all their flaws are reported together.
        read.collect::<Vec<_>>().into_iter().collect()
    }

    fn parameter(&mut self, within: &str, written: &Node<'a>) -> Option<Parameter> {
        let node = written.follow()?;
        let (location, styles) = styles_in(within, &node)?;
        let mut parameter = Parameter::text(node.place(), location, styles[0]);
        let (mut explode, mut rest) = (None, Vec::new());
        for (key, field) in node.fields() {
            match key {
                "in" => {}
                "name" => parameter.name = field.text()?,
                "required" => parameter.required |= field.is_true(),
                "deprecated" => parameter.deprecated = field.is_true(),
                "explode" => explode = field.flag(),
                "style" => match styles.iter().find(|style| *field.value == style.name()) {
                    Some(style) => parameter.style = *style,
                    None => node.warn(format!(
                        "a {within} parameter cannot have the style `{}`; `{}` is used",
                        field.text().unwrap_or_default(),
                        parameter.style.name()
                    )),
                },
                // Nothing in a header is escaped.
                "allowReserved" => {
                    parameter.allow_reserved |= field.is_true() && location != Location::Header
                }
                "x-multi-segment" if location == Location::Path => {
                    parameter.allow_reserved |= field.is_true()
                }
                _ => rest.push((key, field)),
            }
        }
        self.parameter_schema(written, &node, rest, &mut parameter);
        parameter.explode = match parameter.style {
            Style::QueryString => {
                (parameter.media_type.as_ref()).is_none_or(|name| name.contains("urlencoded"))
            }
            style => explode.unwrap_or(style.explodes()),
        };
        parameter.description = description(written, &node);
        parameter.examples = examples(&node);
        Some(parameter)
    }

    /// Reads the remaining `fields`, which give the parameter its schema and perhaps a media type.
    fn parameter_schema(
        &mut self,
        written: &Node,
        node: &Node<'a>,
        fields: Entries<'a>,
        parameter: &mut Parameter,
    ) {
        let keys = ["schema", "content", "type"];
        let source = keys.into_iter().find(|key| node.get(key).is_some());
        if source == Some("type") {
            node.warn("`type` belongs in the parameter's `schema`; it is read as if it were there");
            parameter.schema = self.keywords(node, fields);
            return;
        }
        let (is_shared, mut content) = (self.is_shared(written, node), IndexMap::new());
        for (key, field) in fields {
            match key {
                "schema" => parameter.schema = self.shared_schema(&field, is_shared),
                "content" if source == Some(key) => content = self.content(&field, is_shared),
                _ => field.unknown(key),
            }
        }
        if let Some((name, media)) = content.shift_remove_index(0) {
            if !content.is_empty() || !media.parts.is_empty() || media.item_schema.is_some() {
                let message =
                    format!("of a parameter's `content`, only the `schema` of `{name}` is used");
                node.warn(message);
            }
            parameter.schema = *media.schema.unwrap_or_default();
            parameter.media_type = Some(name);
        } else if source != Some("schema") {
            node.warn("the parameter has no `schema` or `content`; it is read as text");
        }
    }
}
