//! The tags that constructors fill in.

use std::collections::{HashSet, VecDeque};

use crate::model::{Field, Kind, Schemas, Ty};

/// Has each child's constructor fill in its tag, so that it is right outside its union too.
///
/// With `discriminator: { propertyName: kind, mapping: { cat: Cat } }`, `Cat::new` sets `kind` to
/// `cat`. A child that does not declare the property gets a field for it.
pub fn preset_tags(types: &mut Schemas) {
    let tagged = types.iter().flat_map(|schema| schema.kind.tagged());
    let tagged = tagged.map(|(child, key, tag)| (child, key.clone(), tag.clone()));
    let (mut tags, mut seen) = (tagged.collect::<VecDeque<_>>(), HashSet::new());
    while let Some((child, key, tag)) = tags.pop_front() {
        let field_of = |id| Some(types.as_struct(&Ty::Named(id))?.field(&key));
        // A child that has children of its own hands its tag down to those that have the property.
        if seen.insert((child, key.clone())) {
            let heirs = types[child].kind.tagged().filter(|&(heir, own_key, _)| {
                *own_key != key && field_of(heir).is_none_or(|field| field.is_some())
            });
            tags.extend(heirs.map(|(heir, ..)| (heir, key.clone(), tag.clone())));
        }
        let declared = field_of(child).flatten();
        let is_text = declared.is_none_or(|field| types.is_text(field.value.ty.non_null()));
        if let (Kind::Struct(object), true) = (&mut types[child].kind, is_text) {
            match object.fields.iter_mut().find(|field| field.key == key) {
                Some(field) => drop(field.preset.get_or_insert(tag)),
                None => object.fields.insert(0, tag_field(key, tag)),
            }
        }
    }
}

fn tag_field(key: String, tag: String) -> Field {
    Field {
        key,
        value: Ty::String.into(),
        preset: Some(tag),
        ..Field::default()
    }
}
