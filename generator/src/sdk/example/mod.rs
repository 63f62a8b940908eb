//! The example in a method's docs: code that builds a request and awaits the call.
//!
//! It follows the document's own example as far as that fits its schema, and makes up the rest.
//! `values` and `objects` walk the types, `scalars` and `pattern` find numbers and text, and
//! `code` holds the result, which `emit` lays out.

mod code;
mod objects;
mod pattern;
mod scalars;
mod slot;
mod values;

use serde_json::Value;

pub use self::code::{Example, Expr};
use self::slot::{Position, Slot};
use self::values::Builder;
use super::{Method, Sdk};
use crate::model::{BodyFormat, Input, Parameter, Payload, RequestBody, Ty};
use crate::text::escaped;

/// The most optional fields of a struct, and items of a list, at each attempt at a short body.
const DETAIL: [usize; 5] = [8, 4, 2, 1, 0];
/// A body with more expressions than this is too long to take in.
const READABLE_SIZE: usize = 32;

impl Sdk<'_> {
    /// `None` if no request can be built, as when a struct must hold itself.
    pub fn example(&self, method: &Method) -> Option<Example> {
        let input = |input| match input {
            Input::Parameter(index) => self.parameter_value(method, &method.parameters[index]),
            Input::Body => self.body_value(method, method.body()?),
        };
        let arguments = method.plan.arguments.iter().copied().map(input);
        let arguments = arguments.collect::<Option<_>>()?;
        let mut call = Expr::atom("client")
            .then(&self.module(method.module).name, Vec::new())
            .then(&escaped(&method.names.method), arguments);

        for shown in optional_inputs(method) {
            let setter = format!("with_{}", method.names.input(shown));
            call = call.then(&setter, vec![input(shown)?]);
        }
        call.methods.push(Expr::atom(".await?"));
        let has_reply = (method.plan.output.cases.iter()).any(|own| own.payload != Payload::Empty);
        Some(Example::new(call, has_reply))
    }

    fn parameter_value(&self, method: &Method, parameter: &Parameter) -> Option<Expr> {
        let slot = Slot::new(&parameter.key, &parameter.value, Some(&parameter.docs));
        // The example of a list is often written as `a,b`. But `name,desc` is one key to sort by.
        let is_list = matches!(parameter.value.ty.non_null(), Ty::List(_));
        let joined = slot.example().and_then(Value::as_str);
        let joined = joined.filter(|text| is_list && !is_sort_key(text));
        let items = joined.map(|text| text.split(',').collect::<Value>());
        let slot = slot.with(items.as_ref());
        Builder::new(self, method.module, 2).value(&parameter.value.ty, slot)
    }

    /// Of the examples that are short enough, the first of those that fit the schema best.
    fn body_value(&self, method: &Method, body: &RequestBody) -> Option<Expr> {
        let ty = &body.value.ty;
        // Some documents give a shell command as the example of an object.
        let is_compound = matches!(ty.non_null(), Ty::Named(_) | Ty::List(_) | Ty::Map(_));
        let is_plausible =
            |example: &&Value| !is_compound || example.is_object() || example.is_array();
        let plausible = body.hints.examples.iter().filter(is_plausible);
        let mut examples: Vec<_> = plausible.map(Some).collect();
        examples.extend(examples.is_empty().then_some(None));
        let (position, variable) = match body.format {
            BodyFormat::Raw => (Position::Converted, "content"),
            _ => (Position::Exact, "request"),
        };
        DETAIL.into_iter().find_map(|detail| {
            let attempts = examples.iter().filter_map(|&given| {
                let mut builder = Builder::new(self, method.module, detail);
                builder.switch = switch(method);
                let mut slot = Slot::new("request", &body.value, None).with(given);
                slot.hints = Some(&body.hints);
                let value = builder.value(ty, slot.at(position))?;
                (detail == 0 || value.size() <= READABLE_SIZE).then_some((builder.misfits, value))
            });
            let (_, value) = attempts.min_by_key(|(misfits, _)| *misfits)?;
            Some(value.bound_to(variable))
        })
    }
}

/// The body, and few parameters, since they often exclude each other: the first that has an example,
/// and those that its description says it goes with, as in "must match the `type` parameter".
fn optional_inputs(method: &Method) -> Vec<Input> {
    let optional = (method.inputs()).filter(|input| !method.plan.arguments.contains(input));
    let mut optional: Vec<_> = optional.collect();
    let parameter = |input: &Input| match *input {
        Input::Parameter(index) => Some(&method.parameters[index]),
        Input::Body => None,
    };
    optional.retain(|input| parameter(input).is_none_or(|own| Some(&*own.key) != switch(method)));
    let mut parameters = optional.iter().filter_map(parameter);
    let first = parameters.find(|own| !own.docs.hints.examples.is_empty() && !own.docs.deprecated);
    let description = first.and_then(|parameter| parameter.docs.description.as_deref());
    let is_shown = |other: &Parameter| {
        first.is_some_and(|first| std::ptr::eq(first, other))
            || description.is_some_and(|text| text.contains(&format!("`{}` parameter", other.key)))
    };
    optional.retain(|input| parameter(input).is_none_or(is_shown));
    optional
}

/// The key that asks for a stream. An example awaits the plain reply, so it must not set that.
fn switch<'a>(method: &'a Method) -> Option<&'a str> {
    Some(&method.plan.output.switch.as_ref()?.key)
}

fn is_sort_key(text: &str) -> bool {
    let last = text.rsplit(',').next().unwrap_or_default();
    ["asc", "desc"].contains(&last.to_lowercase().as_str())
}
