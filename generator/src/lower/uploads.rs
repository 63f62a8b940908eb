//! Which binary strings are files.

use std::collections::HashSet;

use crate::model::{Api, BodyFormat, Kind, SchemaId, Ty};

/// OpenAPI 3.1 writes a file part as no schema at all, with its media type in `encoding`.
fn mark_typeless_files(api: &mut Api) {
    let bodies = api.operations.iter().filter_map(|it| it.body.as_ref());
    for body in bodies.filter(|body| body.format == BodyFormat::Multipart) {
        let Some(Kind::Struct(object)) = body.value.ty.held().map(|id| &mut api.schemas[id].kind)
        else {
            continue;
        };
        let is_file = |media_type: &String| {
            !super::content::is_json(media_type) && media_type != "text/plain"
        };
        for field in &mut object.fields {
            let part = body.parts.iter().find(|part| part.key == field.key);
            let media_type = part.and_then(|part| part.content_type.as_ref());
            let leaf = field.value.ty.leaf_mut();
            if *leaf == Ty::Json && media_type.is_some_and(is_file) {
                *leaf = Ty::Binary;
            }
        }
    }
}

/// A binary string is a file where it is a part of a multipart body, and text anywhere else.
pub fn resolve_binary(api: &mut Api) {
    mark_typeless_files(api);
    let bodies = api.operations.iter().filter_map(|it| it.body.as_ref());
    let multipart = bodies.filter(|body| body.format == BodyFormat::Multipart);
    let mut pending: Vec<(SchemaId, bool)> = multipart
        .filter_map(|it| Some((it.value.ty.held()?, false)))
        .collect();
    let mut seen = HashSet::new();
    while let Some((id, is_part)) = pending.pop() {
        let kind = &mut api.schemas[id].kind;
        let is_struct = matches!(kind, Kind::Struct(_));
        if (is_struct && is_part) || !seen.insert((id, is_part)) {
            continue;
        }
        for leaf in kind.uses_mut().into_iter().map(Ty::leaf_mut) {
            match leaf {
                Ty::Binary => *leaf = Ty::Upload,
                Ty::Named(inner) => pending.push((*inner, is_part || is_struct)),
                _ => {}
            }
        }
    }
    for leaf in api
        .uses_mut()
        .map(Ty::leaf_mut)
        .filter(|leaf| **leaf == Ty::Binary)
    {
        *leaf = Ty::String;
    }
}
