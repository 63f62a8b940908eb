//! What can only be settled once every type exists.

use crate::diagnostic::Diagnostic;
use crate::model::{
    Access, Api, BodyFormat, Docs, Field, Kind, Ty, TypeId, Types, strong_components,
};

/// A union that is its own variant would be read for ever, without using up any input.
pub fn break_bottomless_cycles(types: &mut Types, file: &str, warnings: &mut Vec<Diagnostic>) {
    let edges = types.0.iter().map(|def| match def.kind {
        Kind::Union(_) | Kind::Wrapper(_) => def
            .kind
            .members()
            .iter()
            .filter_map(|(_, ty)| Some(ty.held()?.0))
            .collect(),
        _ => Vec::new(),
    });
    let components = strong_components(&edges.collect::<Vec<_>>());
    for (index, def) in types.0.iter_mut().enumerate() {
        let loops = |ty: &Ty| {
            ty.held()
                .is_some_and(|held| components[held.0] == components[index])
        };
        match &mut def.kind {
            Kind::Union(union) if union.variants.iter().any(|it| loops(&it.value.ty)) => {
                union.variants.retain(|variant| !loops(&variant.value.ty));
            }
            Kind::Wrapper(value) if loops(&value.ty) => *value = Ty::Json.into(),
            _ => continue,
        }
        let message = "one of its branches leads straight back to it, and is kept as plain JSON";
        warnings.push(Diagnostic::new(file, &def.origin().place, message));
        if matches!(&def.kind, Kind::Union(union) if union.variants.is_empty()) {
            def.kind = Kind::Wrapper(Ty::Json.into());
        }
    }
}

/// Has each child's constructor fill in its tag, so that it is right outside its union too.
pub fn preset_tags(types: &mut Types) {
    let mut tags = std::collections::VecDeque::new();
    for def in &types.0 {
        if let Kind::Union(union) = &def.kind
            && let Some(property) = &union.tag
        {
            let children = union
                .variants
                .iter()
                .filter_map(|it| Some((it.value.ty.held()?, &it.key)));
            tags.extend(children.map(|(child, tag)| (child, property.clone(), tag.clone())));
        }
    }
    let mut seen = std::collections::HashSet::new();
    while let Some((child, property, tag)) = tags.pop_front() {
        // A child that has children of its own hands its tag down to them.
        if let Kind::Union(union) = &types[child].kind
            && union.tag.as_ref().is_some_and(|own| *own != property)
            && seen.insert((child, property.clone()))
        {
            let heirs = union.variants.iter().filter_map(|it| it.value.ty.held());
            let heirs = heirs.filter(|&heir| {
                let object = types.as_struct(&Ty::Named(heir));
                object.is_none_or(|it| it.field(&property).is_some())
            });
            tags.extend(heirs.map(|heir| (heir, property.clone(), tag.clone())));
        }
        let declared = types
            .as_struct(&Ty::Named(child))
            .and_then(|it| it.field(&property));
        let is_text = declared.is_none_or(|field| types.is_text(field.value.ty.non_null()));
        let Kind::Struct(object) = &mut types[child].kind else {
            continue;
        };
        match object.fields.iter_mut().find(|field| field.key == property) {
            Some(field) if is_text => drop(field.preset.get_or_insert(tag)),
            Some(_) => {}
            None => object.fields.insert(0, tag_field(property, tag)),
        }
    }
}

fn tag_field(key: String, tag: String) -> Field {
    Field {
        key,
        value: Ty::String.into(),
        required: false,
        access: Access::Both,
        kept_optional: false,
        preset: Some(tag),
        secret: false,
        boxed: false,
        docs: Docs::default(),
        name: String::new(),
    }
}

/// OpenAPI 3.1 writes a file part as no schema at all, with its media type in `encoding`.
fn mark_typeless_files(api: &mut Api) {
    let bodies = api.operations.iter().filter_map(|it| it.body.as_ref());
    for body in bodies.filter(|body| body.format == BodyFormat::Multipart) {
        let Some(Kind::Struct(object)) = body.value.ty.held().map(|id| &mut api.types[id].kind)
        else {
            continue;
        };
        let is_file = |media_type: &String| {
            !super::content::is_json(media_type) && media_type != "text/plain"
        };
        for part in body
            .parts
            .iter()
            .filter(|it| it.content_type.as_ref().is_some_and(is_file))
        {
            let fields = object
                .fields
                .iter_mut()
                .filter(|field| field.key == part.key);
            for leaf in fields
                .map(|it| it.value.ty.leaf_mut())
                .filter(|leaf| **leaf == Ty::Json)
            {
                *leaf = Ty::Binary;
            }
        }
    }
}

/// A binary string is a file where it is a part of a multipart body, and text anywhere else.
pub fn settle_binary(api: &mut Api) {
    mark_typeless_files(api);
    let bodies = api.operations.iter().filter_map(|it| it.body.as_ref());
    let multipart = bodies.filter(|body| body.format == BodyFormat::Multipart);
    let mut pending: Vec<(TypeId, bool)> = multipart
        .filter_map(|it| Some((it.value.ty.held()?, false)))
        .collect();
    let mut seen = std::collections::HashSet::new();
    while let Some((id, is_part)) = pending.pop() {
        let kind = &mut api.types[id].kind;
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
