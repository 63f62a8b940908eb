//! Reads parameters.

use indexmap::IndexMap;
use openapiv3::QueryStyle;
use serde_json::json;

use super::node::Node;
use super::parsed::{Kind, Location, Parameter, Schema, Style};
use super::reader::Reader;
use super::shape::{Shape, scalar_text};

const FORM_STYLES: [Style; 4] = [
    Style::Form,
    Style::SpaceDelimited,
    Style::PipeDelimited,
    Style::DeepObject,
];

/// The parameters of one list, by location and name.
type Listed<'a> = IndexMap<(String, String), Node<'a>>;

impl<'a> Reader<'a> {
    /// `None` if one of them cannot be told. No key counts as read yet, since an operation may
    /// override what its path item lists.
    pub(super) fn parameters(&mut self, list: Option<Node<'a>>) -> Option<Listed<'a>> {
        let (mut listed, mut is_whole) = (Listed::new(), true);
        for written in self.items(list) {
            let Some(node) = self.follow(&written) else {
                is_whole = false;
                continue;
            };
            let [Some(location), Some(mut name)] =
                ["in", "name"].map(|key| scalar_text(&node.value[key]))
            else {
                self.warn(&node, "a parameter needs `name` and `in`");
                is_whole = false;
                continue;
            };
            let location = location.to_ascii_lowercase();
            if location == "header" {
                name.make_ascii_lowercase();
            }
            if listed.insert((location, name), written.clone()).is_some() {
                self.warn(&written, "this parameter is listed twice; the last is used");
            }
        }
        is_whole.then_some(listed)
    }

    /// An operation's own parameter takes the place of the one that it overrides.
    pub(super) fn read_parameters(
        &mut self,
        inherited: &Listed<'a>,
        own: &Listed<'a>,
    ) -> Option<Vec<Parameter>> {
        let merged: IndexMap<_, _> = inherited.iter().chain(own).collect();
        let read = merged
            .into_iter()
            .map(|((location, _), node)| self.parameter(location, node));
        // Each is read, so that all their flaws are reported together.
        read.collect::<Vec<_>>().into_iter().collect()
    }

    fn parameter(&mut self, location: &str, written: &Node<'a>) -> Option<Parameter> {
        let node = self.follow(written)?;
        let (known, styles): (_, &[Style]) = match location {
            "path" => (
                Location::Path,
                &[Style::Simple, Style::Label, Style::Matrix],
            ),
            "query" => (Location::Query, &FORM_STYLES),
            "header" => (Location::Header, &[Style::Simple]),
            "cookie" => (Location::Cookie, &[Style::Form, Style::Cookie]),
            "querystring" => (Location::Query, &[Style::QueryString]),
            "body" | "formdata" => {
                self.warn(
                    &node,
                    "a parameter in the body is Swagger 2; OpenAPI 3 has `requestBody`",
                );
                return None;
            }
            other => {
                self.warn(
                    &node,
                    format!(
                        "`in` must be path, query, querystring, header or cookie, not `{other}`"
                    ),
                );
                return None;
            }
        };
        let mut fields = self.fields(&node, |key| match key {
            "name" | "description" => Some(Shape::Text),
            "required" | "deprecated" | "explode" => Some(Shape::Flag),
            _ => None,
        });
        let mut style = styles[0];
        if let Some(name) = self.text(&node, "style") {
            match styles.iter().find(|it| it.name() == name) {
                Some(named) => style = *named,
                None => {
                    let used = style.name();
                    self.warn(&node, format!("a {location} parameter cannot have the style `{name}`; `{used}` is used"));
                }
            }
        }
        // Where it goes is known already, and the other fields are the same everywhere.
        node.read("in");
        fields.insert("in".into(), "query".into());
        fields.insert("content".into(), json!({}));
        let parsed: openapiv3::Parameter = self.parse(&node, fields)?;
        let (data, location) = (parsed.parameter_data(), known);
        let mut flag = |key| self.flag(&node, key) == Some(true);
        let allow_reserved = match location {
            Location::Path => flag("allowReserved") | flag("x-multi-segment"),
            Location::Query | Location::Cookie => flag("allowReserved"),
            // Nothing in a header is escaped.
            Location::Header => {
                flag("allowReserved");
                false
            }
        };
        let is_shared = node.id() != written.id() || self.is_target(&node);
        let (media_type, schema) = self.parameter_schema(&node, is_shared);
        let explode = match style {
            Style::QueryString => media_type
                .as_ref()
                .is_none_or(|it| it.contains("urlencoded")),
            _ => data.explode.unwrap_or(explodes(style)),
        };
        Some(Parameter {
            place: node.place(),
            name: data.name,
            location,
            description: self.text(written, "description").or(data.description),
            required: data.required || location == Location::Path,
            deprecated: data.deprecated == Some(true),
            style,
            explode,
            allow_reserved,
            media_type,
            schema,
            examples: self.examples(&node),
        })
    }

    fn parameter_schema(&mut self, node: &Node<'a>, is_shared: bool) -> (Option<String>, Schema) {
        if let Some(schema) = node.get("schema") {
            return (None, self.schema_of(&schema, is_shared));
        }
        let mut content = self.content(node, is_shared).into_iter();
        if let Some((media_type, media)) = content.next() {
            if content.len() > 0 || !media.encoding.is_empty() || media.item_schema.is_some() {
                self.warn(
                    node,
                    format!(
                        "of a parameter's `content`, only the `schema` of `{media_type}` is used"
                    ),
                );
            }
            return (Some(media_type), media.schema.unwrap_or_default());
        }
        if node.get("type").is_some() {
            self.warn(
                node,
                "`type` belongs in the parameter's `schema`; it is read as if it were there",
            );
            return (None, self.schema_in_place(node));
        }
        self.warn(
            node,
            "the parameter has no `schema` or `content`; it is read as text",
        );
        (None, text_schema())
    }
}

pub fn query_style(style: &QueryStyle) -> Style {
    match style {
        QueryStyle::Form => Style::Form,
        QueryStyle::SpaceDelimited => Style::SpaceDelimited,
        QueryStyle::PipeDelimited => Style::PipeDelimited,
        QueryStyle::DeepObject => Style::DeepObject,
    }
}

/// The default of `explode`. `deepObject` has no meaning without it.
pub fn explodes(style: Style) -> bool {
    matches!(style, Style::Form | Style::DeepObject | Style::Cookie)
}

pub fn text_schema() -> Schema {
    Schema {
        kinds: Some(vec![Kind::String]),
        ..Schema::default()
    }
}
