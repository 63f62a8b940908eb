//! Which binary strings are files.

use std::collections::HashMap;

use indexmap::IndexSet;

use crate::model::{Api, BodyFormat, Kind, RequestBody, SchemaId, Schemas, Ty, reachable};
use crate::text::is_json;

/// A type within a multipart body, and whether it is inside one of the parts or is the whole.
type Member = (SchemaId, bool);

/// A binary string is a file where it is in a multipart body, and text anywhere else.
/// `plain` has the components, and the types that plain calls use.
pub fn resolve_binary(api: &mut Api, plain: &IndexSet<SchemaId>, mut warn: impl FnMut(&str, &str)) {
    let (mut bodies, mut elsewhere, mut copies) = (Vec::new(), Vec::new(), HashMap::new());
    for endpoint in api.operations.iter_mut().chain(&mut api.webhooks) {
        elsewhere.extend((endpoint.replies.iter()).filter_map(|reply| reply.payload.ty()?.named()));
        for (position, body) in endpoint.bodies.iter_mut().enumerate() {
            match body.format {
                BodyFormat::Multipart => bodies.push((position, body)),
                _ => elsewhere.extend(body.value.ty.named()),
            }
        }
    }
    let schemas = &mut api.schemas;
    let elsewhere = schemas.reachable(elsewhere);
    for (position, body) in &mut bodies {
        // A plain body keeps the name of its schema, unless it has to share a nested object with JSON.
        let is_nested =
            |&(id, is_part): &Member| is_part && is_struct_with_binary(&schemas[id].kind);
        if *position > 0 {
            copy_types_with_files(body, schemas, plain, &mut copies);
        } else if members(body, schemas).iter().any(is_nested) {
            copy_types_with_files(body, schemas, &elsewhere, &mut copies);
        }
    }
    for (_, body) in &bodies {
        let fields = schemas.kind(body.value.ty.non_null()).map(Kind::members);
        let in_json = (fields.iter().flatten()).filter(|(key, _)| is_json_part(body, key));
        for id in schemas.reachable(in_json.filter_map(|(_, ty)| ty.named())) {
            if is_struct_with_binary(&schemas[id].kind) {
                let message = "this is sent in a JSON part, which cannot hold a file, so its binary strings are text";
                warn(&schemas[id].origin.place, message);
            }
        }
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
    let leaves = api.uses_mut().map(Ty::leaf_mut);
    (leaves.filter(|leaf| **leaf == Ty::Binary)).for_each(|leaf| *leaf = Ty::String);
}

fn is_json_part(body: &RequestBody, key: &str) -> bool {
    let mut parts = (body.parts.iter()).filter(|part| part.name == key && part.style.is_none());
    parts.any(|part| part.content_type.as_deref().is_some_and(is_json))
}

fn has_binary(kind: &Kind) -> bool {
    (kind.members().iter()).any(|(_, ty)| *ty.leaf() == Ty::Binary)
}

fn is_struct_with_binary(kind: &Kind) -> bool {
    matches!(kind, Kind::Struct(_)) && has_binary(kind)
}

fn members(body: &RequestBody, schemas: &Schemas) -> IndexSet<Member> {
    let whole = body.value.ty.held().map(|id| (id, false));
    reachable(whole, |member| inside(member, body, schemas))
}

/// An object that the document declares as a JSON part can hold no file.
fn inside((id, is_part): Member, body: &RequestBody, schemas: &Schemas) -> Vec<Member> {
    let is_struct = |id: SchemaId| matches!(schemas[id].kind, Kind::Struct(_));
    (schemas[id].kind.members().into_iter())
        .filter_map(|(key, ty)| Some((key, ty.named()?)))
        .filter(|&(key, inner)| is_part || !(is_struct(inner) && is_json_part(body, key)))
        .map(|(_, inner)| (inner, is_part || is_struct(id)))
        .collect()
}

/// OpenAPI 3.1 writes a file part as no schema at all, with its media type in `encoding`. These are
/// the positions of such fields.
fn typeless_files(body: &RequestBody, schemas: &Schemas) -> Vec<usize> {
    let is_file = |media_type: &str| !is_json(media_type) && media_type != "text/plain";
    let files =
        (body.parts.iter()).filter(|part| part.content_type.as_deref().is_some_and(is_file));
    let position = |key: &String| {
        let mut fields = schemas.as_struct(&body.value.ty)?.fields.iter();
        fields.position(|field| field.key == *key && *field.value.ty.leaf() == Ty::Json)
    };
    files.filter_map(|part| position(&part.name)).collect()
}

/// A `shared` type has text where it is sent as JSON, so in a multipart body it is a type of its own.
fn copy_types_with_files(
    body: &mut RequestBody,
    schemas: &mut Schemas,
    shared: &IndexSet<SchemaId>,
    copies: &mut HashMap<Member, SchemaId>,
) {
    let has_typeless = !typeless_files(body, schemas).is_empty();
    let holds_file =
        |(id, is_part): Member| (has_typeless && !is_part) || has_binary(&schemas[id].kind);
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
            *ty = ty.with_named(|inner| copy_of((inner, has_parts)));
        }
    }
    body.value.ty = body.value.ty.with_named(|whole| copy_of((whole, false)));
}
