//! Reads parameters.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};

use serde_json::json;

use openapiv3::QueryStyle;

use super::node::Node;
use super::parsed::{Endpoint, Kind, Location, Parameter, Schema, Style};
use super::reader::Reader;
use super::service::split_variable;
use super::shape::Shape;

const FORM_STYLES: [Style; 4] = [
    Style::Form,
    Style::SpaceDelimited,
    Style::PipeDelimited,
    Style::DeepObject,
];

/// The parameters of one list, by location and name.
type Listed<'a> = IndexMap<(String, String), Node<'a>>;

impl<'a> Reader<'a> {
    pub(super) fn parameters(&mut self, list: Option<Node<'a>>) -> Listed<'a> {
        let mut listed = Listed::new();
        for written in self.items(list) {
            let Some(node) = self.follow(&written) else {
                continue;
            };
            let (Some(location), Some(mut name)) =
                (self.text(&node, "in"), self.text(&node, "name"))
            else {
                self.fail(&node, "a parameter needs `name` and `in`");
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
        listed
    }

    /// An operation's own parameter takes the place of the one that it overrides.
    pub(super) fn read_parameters(
        &mut self,
        inherited: &Listed<'a>,
        own: &Listed<'a>,
    ) -> Vec<Parameter> {
        let merged: IndexMap<_, _> = inherited.iter().chain(own).collect();
        merged
            .into_iter()
            .filter_map(|((location, _), node)| self.parameter(location, node))
            .collect()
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
            "cookie" => (Location::Cookie, &[Style::Form]),
            "body" | "formdata" => {
                self.fail(
                    &node,
                    "a parameter in the body is Swagger 2; OpenAPI 3 has `requestBody`",
                );
                return None;
            }
            other => {
                self.fail(
                    &node,
                    format!("`in` must be path, query, header or cookie, not `{other}`"),
                );
                return None;
            }
        };
        let mut fields = self.fields(&node, |key| match key {
            "name" | "description" => Some(Shape::Text),
            "required" | "deprecated" | "explode" | "allowReserved" => Some(Shape::Flag),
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
        fields.insert("in".into(), location.into());
        fields.insert("content".into(), json!({}));
        let parsed: openapiv3::Parameter = self.parse(&node, fields)?;
        let allow_reserved =
            matches!(parsed, openapiv3::Parameter::Query { allow_reserved, .. } if allow_reserved);
        let (data, location) = (parsed.parameter_data(), known);
        let is_shared = node.id() != written.id() || self.is_target(&node);
        let (media_type, schema) = self.parameter_schema(&node, is_shared);
        Some(Parameter {
            place: node.place(),
            name: data.name,
            location,
            description: self.text(written, "description").or(data.description),
            required: data.required || location == Location::Path,
            deprecated: data.deprecated == Some(true),
            style,
            explode: data.explode.unwrap_or(explodes(style)),
            allow_reserved,
            media_type,
            schema,
        })
    }

    fn parameter_schema(&mut self, node: &Node<'a>, is_shared: bool) -> (Option<String>, Schema) {
        if let Some(schema) = node.get("schema") {
            return (None, self.schema_of(&schema, is_shared));
        }
        if let Some((media_type, media)) = self.content(node, is_shared).into_iter().next() {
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

    /// Makes the path parameters and the variables of the path agree.
    pub(super) fn match_path_parameters(&mut self, node: &Node<'a>, operation: &mut Endpoint) {
        let mut variables = IndexSet::new();
        let mut rest = operation.path.as_str();
        while let Some((_, name, after)) = split_variable(rest) {
            variables.insert(name);
            rest = after;
        }
        let mut declared = HashSet::new();
        operation
            .parameters
            .retain(|Parameter { name, location, .. }| {
                if *location != Location::Path {
                    return true;
                }
                declared.insert(name.clone());
                let is_used = variables.contains(name.as_str());
                if !is_used {
                    self.warn(
                        node,
                        format!("the path has no `{{{name}}}`; that parameter is ignored"),
                    );
                }
                is_used
            });
        for name in variables
            .into_iter()
            .filter(|name| !declared.contains(*name))
        {
            self.warn(
                node,
                format!("no parameter describes `{{{name}}}` in the path; it is read as text"),
            );
            operation.parameters.push(Parameter {
                place: node.place(),
                name: name.to_owned(),
                location: Location::Path,
                description: None,
                required: true,
                deprecated: false,
                style: Style::Simple,
                explode: false,
                allow_reserved: false,
                media_type: None,
                schema: text_schema(),
            });
        }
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
    matches!(style, Style::Form | Style::DeepObject)
}

fn text_schema() -> Schema {
    Schema {
        kinds: Some(vec![Kind::String]),
        ..Schema::default()
    }
}
