//! The boolean of a request, such as `stream`, that asks for the reply as a stream.

use crate::model::{Docs, Kind, Location, Operation, Schemas, Ty};

/// What documents call it.
const KEYS: [&str; 3] = ["stream", "streaming", "watch"];

pub struct Switch {
    pub key: String,
    /// Its position among the parameters. `None` for a property of the body.
    pub parameter: Option<usize>,
    /// Whether the plain call must turn it off to get the JSON that it reads.
    pub needs_turning_off: bool,
}

pub fn of(operation: &Operation, schemas: &Schemas) -> Option<Switch> {
    let stream = operation.stream()?;
    let reads_json = operation.plain_replies().any(|reply| {
        reply.status.starts_with('2')
            && reply.payload.ty().is_some()
            && reply.media_type != stream.media_type
    });
    let switch = |key: &String, ty: &Ty, docs: &Docs, parameter| {
        let is_switch = KEYS.contains(&key.to_lowercase().as_str()) && *ty.non_null() == Ty::Bool;
        is_switch.then(|| Switch {
            key: key.clone(),
            parameter,
            needs_turning_off: reads_json && docs.default.as_deref() == Some("true"),
        })
    };
    let bodies = operation.bodies.iter().map(|body| &body.value.ty);
    let forms = bodies.flat_map(|ty| match schemas.kind(ty) {
        Some(union @ Kind::Union(_)) => union.members().iter().map(|&(_, ty)| ty).collect(),
        _ => vec![ty],
    });
    let in_body = forms
        .filter_map(|ty| schemas.as_struct(ty))
        .flat_map(|object| &object.fields)
        .find_map(|field| switch(&field.key, &field.value.ty, &field.docs, None));
    in_body.or_else(|| {
        (operation.parameters.iter().enumerate())
            .filter(|(_, parameter)| parameter.location == Location::Query)
            .find_map(|(at, query)| switch(&query.key, &query.value.ty, &query.docs, Some(at)))
    })
}
