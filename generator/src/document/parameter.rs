//! Reads parameters.

use indexmap::IndexMap;

use super::body::description;
use super::definitions::Definitions;
use super::examples::examples;
use super::node::{Entries, Node, as_text};
use super::parsed::{Kind, Location, Parameter, Schema, Style};

/// The parameters of one list, by location and name.
pub type Listed<'a> = IndexMap<(String, String), Node<'a>>;

/// `None` if one of them cannot be told. They are not read yet, since an operation may override
/// what its path item lists.
pub fn list_parameters(list: Option<Node<'_>>) -> Option<Listed<'_>> {
    let (mut listed, mut is_whole) = (Listed::new(), true);
    for written in list.iter().flat_map(Node::items) {
        let Some(key) = written.follow().and_then(|node| location_and_name(&node)) else {
            is_whole = false;
            continue;
        };
        if listed.insert(key, written.clone()).is_some() {
            written.warn("this parameter is listed twice; the last is used");
        }
    }
    is_whole.then_some(listed)
}

fn location_and_name(node: &Node) -> Option<(String, String)> {
    let Some((location, name)) = as_text(&node.value["in"]).zip(as_text(&node.value["name"]))
    else {
        return node.skip("a parameter needs `name` and `in`");
    };
    let location = location.to_ascii_lowercase();
    let name = if location == "header" {
        name.to_ascii_lowercase()
    } else {
        name
    };
    Some((location, name))
}

/// A location and its styles, of which the first is the default.
fn styles_in(location: &str, node: &Node) -> Option<(Location, &'static [Style])> {
    use Style::*;
    Some(match location {
        "path" => (Location::Path, &[Simple, Label, Matrix]),
        "query" => (
            Location::Query,
            &[Form, SpaceDelimited, PipeDelimited, DeepObject],
        ),
        "header" => (Location::Header, &[Simple]),
        "cookie" => (Location::Cookie, &[Form, Cookie]),
        "querystring" => (Location::Query, &[QueryString]),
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
        inherited: &Listed<'a>,
        own: &Listed<'a>,
    ) -> Option<Vec<Parameter>> {
        let merged: IndexMap<_, _> = inherited.iter().chain(own).collect();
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
                "style" => match styles.iter().find(|style| field.value == style.name()) {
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
        (parameter.media_type, parameter.schema) =
            self.parameter_schema(&node, rest, self.is_shared(written, &node));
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

    /// The schema that the remaining `fields` give, after its media type if it has one.
    fn parameter_schema(
        &mut self,
        node: &Node<'a>,
        fields: Entries<'a>,
        is_shared: bool,
    ) -> (Option<String>, Schema) {
        let keys = ["schema", "content", "type"];
        let source = keys.into_iter().find(|key| node.get(key).is_some());
        if source == Some("type") {
            node.warn("`type` belongs in the parameter's `schema`; it is read as if it were there");
            return (None, self.keywords(node, fields));
        }
        let mut found = None;
        for (key, field) in fields {
            match key {
                "schema" => found = Some((None, self.shared_schema(&field, is_shared))),
                "content" if source == Some(key) => {
                    found = self.only_media_type(node, &field, is_shared)
                }
                _ => field.unknown(key),
            }
        }
        found.unwrap_or_else(|| {
            node.warn("the parameter has no `schema` or `content`; it is read as text");
            (None, Schema::of_kinds(&[Kind::String]))
        })
    }

    fn only_media_type(
        &mut self,
        node: &Node,
        content: &Node<'a>,
        is_shared: bool,
    ) -> Option<(Option<String>, Schema)> {
        let mut content = self.content(content, is_shared).into_iter();
        let (media_type, media) = content.next()?;
        if content.len() > 0 || !media.encoding.is_empty() || media.item_schema.is_some() {
            node.warn(format!(
                "of a parameter's `content`, only the `schema` of `{media_type}` is used"
            ));
        }
        Some((Some(media_type), media.schema.unwrap_or_default()))
    }
}
