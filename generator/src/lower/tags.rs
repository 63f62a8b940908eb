//! The tags that constructors fill in.

use std::collections::{HashSet, VecDeque};

use crate::model::{Access, Docs, Field, Kind, Schemas, Ty, Union, Variant};

/// Has each child's constructor fill in its tag, so that it is right outside its union too.
///
/// With `discriminator: { propertyName: kind, mapping: { cat: Cat } }`, `Cat::new` sets `kind` to
/// `cat`. A child that does not declare the property gets a field for it.
pub fn preset_tags(types: &mut Schemas) {
    let mut tags = VecDeque::new();
    for schema in &types.0 {
        if let Kind::Union(Union { tag, variants }) = &schema.kind {
            let tagged = |Variant { key, value, .. }: &Variant| {
                Some((value.ty.held()?, tag.clone()?, key.clone()))
            };
            tags.extend(variants.iter().filter_map(tagged));
        }
    }
    let mut seen = HashSet::new();
    while let Some((child, property, tag)) = tags.pop_front() {
        let field_of = |ty: &Ty| Some(types.as_struct(ty)?.field(&property));
        // A child that has children of its own hands its tag down to those that have the property.
        if let Kind::Union(union) = &types[child].kind
            && union.tag.as_ref().is_some_and(|own| *own != property)
            && seen.insert((child, property.clone()))
        {
            let children = union.variants.iter().map(|variant| &variant.value.ty);
            let children = children.filter(|ty| field_of(ty).is_none_or(|field| field.is_some()));
            tags.extend(
                children.filter_map(|ty| Some((ty.held()?, property.clone(), tag.clone()))),
            );
        }
        let declared = field_of(&Ty::Named(child)).flatten();
        let is_text = declared.is_none_or(|field| types.is_text(field.value.ty.non_null()));
        if let (Kind::Struct(object), true) = (&mut types[child].kind, is_text) {
            match object.fields.iter_mut().find(|field| field.key == property) {
                Some(field) => drop(field.preset.get_or_insert(tag)),
                None => object.fields.insert(0, tag_field(property, tag)),
            }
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
