//! Which binary strings are files.

use std::collections::HashMap;

use indexmap::IndexSet;

use crate::diagnostic::Diagnostic;
use crate::model::{Api, BodyFormat, Kind, RequestBody, SchemaId, Schemas, Ty, reachable};
use crate::text::is_json;

/// A type within a multipart body, and whether it is inside one of the parts or is the whole.
type Member = (SchemaId, bool);

/// A binary string is a file where it is in a multipart body, and text anywhere else.
/// `plain_types` are the components, and the types that plain calls use.
pub fn resolve_binary(
    api: &mut Api,
    plain_types: &IndexSet<SchemaId>,
    file: &str,
    warnings: &mut Vec<Diagnostic>,
) {
    let json_types = json_types(api);
    let mut copies = HashMap::new();
    let endpoints = api.operations.iter_mut().chain(&mut api.webhooks);
    let mut bodies: Vec<_> = endpoints
        .flat_map(|endpoint| endpoint.bodies.iter_mut().enumerate())
        .filter(|(_, body)| body.format == BodyFormat::Multipart)
        .collect();
    let schemas = &mut api.schemas;
    for (position, body) in &mut bodies {
        // A plain body keeps the name of its schema, unless it has to share a nested object with JSON.
        if *position > 0 {
            copy_types_with_files(body, schemas, plain_types, &mut copies);
        } else if has_nested_file(body, schemas) {
            copy_types_with_files(body, schemas, &json_types, &mut copies);
        }
    }
    for (_, body) in &bodies {
        warnings.extend(files_in_json(body, schemas, file));
        let typeless = typeless_files(body, schemas);
        for (id, is_part) in members(body, schemas) {
            let uses = schemas[id].kind.uses_mut().into_iter();
            for (at, leaf) in uses.map(Ty::leaf_mut).enumerate() {
                if *leaf == Ty::Binary || (!is_part && typeless.contains(&at)) {
                    *leaf = Ty::Upload;
                }
            }
        }
    }
    for leaf in api.uses_mut().map(Ty::leaf_mut) {
        if *leaf == Ty::Binary {
            *leaf = Ty::String;
        }
    }
}

/// The types that travel anywhere but in a multipart body.
fn json_types(api: &Api) -> IndexSet<SchemaId> {
    let roots = api.endpoints().flat_map(|endpoint| {
        let bodies = (endpoint.bodies.iter()).filter(|body| body.format != BodyFormat::Multipart);
        let replies = endpoint
            .replies
            .iter()
            .filter_map(|reply| reply.payload.ty());
        bodies.map(|body| &body.value.ty).chain(replies)
    });
    reachable(roots.filter_map(Ty::named), |id| {
        api.schemas[id].kind.uses()
    })
}

fn is_json_part(body: &RequestBody, key: &str) -> bool {
    let part = body
        .parts
        .iter()
        .find(|part| part.key == key && part.style.is_none());
    part.and_then(|part| part.content_type.as_deref())
        .is_some_and(is_json)
}

fn has_binary(id: SchemaId, schemas: &Schemas) -> bool {
    (schemas[id].kind.members().iter()).any(|(_, ty)| *ty.leaf() == Ty::Binary)
}

fn members(body: &RequestBody, schemas: &Schemas) -> IndexSet<Member> {
    let whole = body.value.ty.held().map(|id| (id, false));
    reachable(whole, |member| inside(member, body, schemas))
}

/// An object that the document declares as a JSON part can hold no file.
fn inside((id, is_part): Member, body: &RequestBody, schemas: &Schemas) -> Vec<Member> {
    let is_struct = |id: SchemaId| matches!(schemas[id].kind, Kind::Struct(_));
    let members = schemas[id].kind.members().into_iter();
    members
        .filter_map(|(key, ty)| Some((key, ty.named()?)))
        .filter(|&(key, inner)| is_part || !(is_struct(inner) && is_json_part(body, key)))
        .map(|(_, inner)| (inner, is_part || is_struct(id)))
        .collect()
}

fn has_nested_file(body: &RequestBody, schemas: &Schemas) -> bool {
    members(body, schemas).into_iter().any(|(id, is_part)| {
        is_part && matches!(schemas[id].kind, Kind::Struct(_)) && has_binary(id, schemas)
    })
}

/// A warning for each type that has a binary string and is sent in a JSON part.
fn files_in_json(body: &RequestBody, schemas: &Schemas, file: &str) -> Vec<Diagnostic> {
    let fields = schemas
        .as_struct(&body.value.ty)
        .into_iter()
        .flat_map(|object| &object.fields);
    let in_json = fields.filter(|field| is_json_part(body, &field.key));
    let roots = in_json.filter_map(|field| field.value.ty.named());
    let message =
        "this is sent in a JSON part, which cannot hold a file, so its binary strings are text";
    (reachable(roots, |id| schemas[id].kind.uses()).into_iter())
        .filter(|&id| matches!(schemas[id].kind, Kind::Struct(_)) && has_binary(id, schemas))
        .map(|id| Diagnostic::new(file, &schemas[id].origin.place, message))
        .collect()
}

/// OpenAPI 3.1 writes a file part as no schema at all, with its media type in `encoding`. These are
/// the positions of such fields.
fn typeless_files(body: &RequestBody, schemas: &Schemas) -> Vec<usize> {
    let is_file = |media_type: &String| !is_json(media_type) && media_type != "text/plain";
    let fields = schemas.as_struct(&body.value.ty).into_iter();
    let files = fields
        .flat_map(|it| &it.fields)
        .enumerate()
        .filter(|(_, field)| {
            let part = body.parts.iter().find(|part| part.key == field.key);
            let media_type = part.and_then(|part| part.content_type.as_ref());
            *field.value.ty.leaf() == Ty::Json && media_type.is_some_and(is_file)
        });
    files.map(|(at, _)| at).collect()
}

/// A `shared` type has text where it is sent as JSON, so in a multipart body it is a type of its own.
fn copy_types_with_files(
    body: &mut RequestBody,
    schemas: &mut Schemas,
    shared: &IndexSet<SchemaId>,
    copies: &mut HashMap<Member, SchemaId>,
) {
    let has_typeless = !typeless_files(body, schemas).is_empty();
    let holds_file = |(id, is_part): Member| (has_typeless && !is_part) || has_binary(id, schemas);
    let mut with_files = members(body, schemas);
    with_files.retain(|&member| {
        (reachable([member], |member| inside(member, body, schemas)).into_iter()).any(holds_file)
    });
    for &(id, is_part) in with_files.iter().filter(|(id, _)| shared.contains(id)) {
        copies.entry((id, is_part)).or_insert_with(|| {
            let mut copy = schemas[id].clone();
            let suffix = if is_part { "|part" } else { "|multipart" };
            copy.origin.id += suffix;
            copy.origin.bare_id += suffix;
            copy.origin.steps.push("multipart".into());
            copy.origin.title = None;
            schemas.add(copy)
        });
    }
    let copy_of = |member: Member| copies.get(&member).copied().unwrap_or(member.0);
    for (id, is_part) in with_files {
        let kind = &mut schemas[copy_of((id, is_part))].kind;
        let has_parts = is_part || matches!(kind, Kind::Struct(_));
        for ty in kind.uses_mut() {
            *ty = ty.with_named(|it| copy_of((it, has_parts)));
        }
    }
    body.value.ty = body.value.ty.with_named(|it| copy_of((it, false)));
}
