//! Reads parameters.

use indexmap::IndexMap;

use super::body::{QUERY_STYLES, description, style};
use super::definitions::Definitions;
use super::examples::examples;
use super::lenient::as_text;
use super::node::Node;
use super::parsed::{Location, Media, Parameter, Style};

/// The parameters of one list, by location and name.
pub type Listed<'a> = IndexMap<(String, String), Node<'a>>;

/// `None` if one of them cannot be told. They are not read yet, since an operation may override
/// what its path item lists.
pub fn list_parameters<'a>(list: &Node<'a>) -> Option<Listed<'a>> {
    let (mut listed, mut is_whole) = (Listed::new(), true);
    for written in list.items() {
        let key = written.follow().and_then(|node| location_and_name(&node));
        is_whole &= key.is_some();
        if key.is_some_and(|key| listed.insert(key, written.clone()).is_some()) {
            written.warn("this parameter is listed twice; the last is used");
        }
    }
    is_whole.then_some(listed)
}

fn location_and_name(node: &Node) -> Option<(String, String)> {
    let [Some(within), Some(mut name)] = ["in", "name"].map(|key| as_text(&node.value[key])) else {
        return node.skip("a parameter needs `name` and `in`");
    };
    if within.eq_ignore_ascii_case("header") {
        name.make_ascii_lowercase();
    }
    Some((within.to_ascii_lowercase(), name))
}

/// A location and its styles, of which the first is the default.
fn styles_in(location: &str, node: &Node) -> Option<(Location, &'static [Style])> {
    use Style::{Cookie, Form, Label, Matrix, QueryString, Simple};
    let in_body = "a parameter in the body is Swagger 2; OpenAPI 3 has `requestBody`";
    let locations = "path, query, querystring, header or cookie";
    Some(match location {
        "path" => (Location::Path, &[Simple, Label, Matrix]),
        "query" => (Location::Query, QUERY_STYLES),
        "header" => (Location::Header, &[Simple]),
        "cookie" => (Location::Cookie, &[Form, Cookie]),
        "querystring" => (Location::Query, &[QueryString]),
        "body" | "formdata" => node.skip(in_body)?,
        _ => node.skip(format!("`in` must be {locations}, not `{location}`"))?,
    })
}

impl<'a> Definitions<'a> {
    /// An operation's own parameter takes the place of the one that it overrides.
    pub fn parameters(&mut self, lists: [&Option<Listed<'a>>; 2]) -> Option<Vec<Parameter>> {
        let [shared, own] = lists.map(Option::as_ref);
        let merged: IndexMap<_, _> = shared?.iter().chain(own?).collect();
        let read = (merged.into_iter()).map(|((location, _), node)| self.parameter(location, node));
        // Each is read, so that all their flaws are reported together.
        read.collect::<Vec<_>>().into_iter().collect()
    }

    fn parameter(&mut self, within: &str, written: &Node<'a>) -> Option<Parameter> {
        let node = written.follow()?;
        let (location, styles) = styles_in(within, &node)?;
        let mut fields = node.fields(&["in"]);
        let mut parameter = Parameter::text(node.place(), location, fields.take("name").text()?);
        parameter.required |= fields.take("required").is_true();
        parameter.deprecated = fields.take("deprecated").is_true();
        parameter.description = description(written, &node);
        parameter.examples = examples(&node);
        // Nothing in a header is escaped.
        parameter.allow_reserved = (fields.take("allowReserved").is_true() && within != "header")
            | (within == "path" && fields.take("x-multi-segment").is_true());
        let kind = format!("{within} parameter");
        parameter.style = style(&fields.take("style"), &kind, styles).unwrap_or(styles[0]);
        let explode = fields.take("explode").flag();

        let is_shared = self.is_shared(written, &node);
        let has = |key: &str| !node.value[key].is_null();
        if has("schema") {
            parameter.schema = self.shared_schema(&fields.take("schema"), is_shared);
        } else if has("type") && !has("content") {
            node.warn("`type` belongs in the parameter's `schema`; it is read as if it were there");
            parameter.schema = self.keywords(&node, std::mem::take(&mut fields.rest));
        } else {
            let content = self.content(&fields.take("content"), is_shared);
            take_first_media_type(&node, content, &mut parameter);
        }
        parameter.explode = match (parameter.style, &parameter.media_type) {
            (Style::QueryString, name) => name.iter().all(|name| name.contains("urlencoded")),
            (style, _) => explode.unwrap_or(style.explodes()),
        };
        Some(parameter)
    }
}

fn take_first_media_type(node: &Node, mut all: IndexMap<String, Media>, parameter: &mut Parameter) {
    let Some((name, media)) = all.shift_remove_index(0) else {
        return node.warn("the parameter has no `schema` or `content`; it is read as text");
    };
    if !all.is_empty() || !media.parts.is_empty() || media.item_schema.is_some() {
        let message = format!("of a parameter's `content`, only the `schema` of `{name}` is used");
        node.warn(message);
    }
    parameter.schema = *media.schema.unwrap_or_default();
    parameter.media_type = Some(name);
}
