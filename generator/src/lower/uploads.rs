//! Which binary strings are files.

use std::collections::HashMap;

use indexmap::IndexSet;

use crate::model::{
    Api, BodyFormat, Kind, Operation, RequestBody, SchemaId, Schemas, Ty, reachable,
};
use crate::text::is_json;

/// A type within a multipart body, and whether it is one of the parts or the whole.
type Member = (SchemaId, bool);

/// A binary string is a file where it is a part of a multipart body, and text anywhere else.
/// `plain_types` are the components, and the types that plain calls use.
pub fn resolve_binary(api: &mut Api, plain_types: &IndexSet<SchemaId>) {
    let mut copies = HashMap::new();
    let others =
        (api.operations.iter_mut()).flat_map(|operation| operation.bodies.iter_mut().skip(1));
    for body in others.filter(|it| it.format == BodyFormat::Multipart) {
        copy_types_with_files(body, &mut api.schemas, plain_types, &mut copies);
    }
    for body in api.operations.iter().flat_map(multipart_bodies) {
        let typeless = typeless_files(body, &api.schemas);
        for (id, is_part) in members(body, &api.schemas) {
            let uses = api.schemas[id].kind.uses_mut().into_iter();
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

fn multipart_bodies(operation: &Operation) -> impl Iterator<Item = &RequestBody> {
    let bodies = operation.bodies.iter();
    bodies.filter(|it| it.format == BodyFormat::Multipart)
}

fn members(body: &RequestBody, schemas: &Schemas) -> impl Iterator<Item = Member> + use<> {
    let whole = body.value.ty.held().map(|id| (id, false));
    reachable(whole, |it| inside(it, schemas)).into_iter()
}

/// A struct that is a part is sent as JSON, so no file is in it.
fn inside((id, is_part): Member, schemas: &Schemas) -> impl Iterator<Item = Member> {
    let is_struct = |id: SchemaId| matches!(schemas[id].kind, Kind::Struct(_));
    let has_parts = is_part || is_struct(id);
    let inner = schemas[id].kind.uses().map(move |it| (it, has_parts));
    inner.filter(move |&(id, is_part)| !(is_part && is_struct(id)))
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

/// A schema that is also sent as JSON has text there, so as multipart it is a type of its own.
fn copy_types_with_files(
    body: &mut RequestBody,
    schemas: &mut Schemas,
    plain_types: &IndexSet<SchemaId>,
    copies: &mut HashMap<Member, SchemaId>,
) {
    let has_typeless = !typeless_files(body, schemas).is_empty();
    let holds_file = |(id, is_part): Member| {
        let uses = schemas[id].kind.members();
        (has_typeless && !is_part) || uses.iter().any(|(_, ty)| *ty.leaf() == Ty::Binary)
    };
    let leads_to_file =
        |&it: &Member| (reachable([it], |it| inside(it, schemas)).into_iter()).any(holds_file);
    let with_files: Vec<_> = members(body, schemas).filter(leads_to_file).collect();
    for &(id, is_part) in with_files.iter().filter(|(id, _)| plain_types.contains(id)) {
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
