//! The tags that constructors fill in.

use std::collections::{HashSet, VecDeque};

use crate::model::{Access, Docs, Field, Kind, Schemas, Ty};

/// Has each child's constructor fill in its tag, so that it is right outside its union too.
///
/// With `discriminator: { propertyName: kind, mapping: { cat: Cat } }`, `Cat::new` sets `kind` to
/// `cat`. A child that does not declare the property gets a field for it.
pub fn preset_tags(types: &mut Schemas) {
    let mut tags = VecDeque::new();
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
    let mut seen = HashSet::new();
    while let Some((child, property, tag)) = tags.pop_front() {
        // A child that has children of its own hands its tag down to them.
        if let Kind::Union(union) = &types[child].kind
            && union.tag.as_ref().is_some_and(|own| *own != property)
            && seen.insert((child, property.clone()))
        {
            let children = union.variants.iter().filter_map(|it| it.value.ty.held());
            let children = children.filter(|&child| {
                let object = types.as_struct(&Ty::Named(child));
                object.is_none_or(|it| it.field(&property).is_some())
            });
            tags.extend(children.map(|child| (child, property.clone(), tag.clone())));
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
        preset: Some(tag),
        secret: false,
        docs: Docs::default().into(),
    }
}
