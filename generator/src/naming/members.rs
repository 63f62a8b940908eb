//! The names of fields and variants.

use std::collections::HashMap;

use super::context::Context;
use super::phrases::{Replacements, Words};
use crate::lock::variant_key;
use crate::merge::MergedType;
use crate::model::{Kind, Ty, Union, Variant};
use crate::text::{Case, NameRequest, Namespace, is_pascal_name, without_hex_runs};

/// For each type, the names of its members. `types` has the names of the types.
pub fn name(context: &Context, types: &[String]) -> Vec<Vec<String>> {
    let of_type = |ty: &MergedType| {
        let locked = ty.locked.map(|entry| &entry.members);
        let (case, reserved) = match ty.kind {
            Kind::Struct(_) => (Case::Snake, "additional_properties"),
            _ => (Case::Pascal, "Unrecognized Self"),
        };
        // A name from when the type was of another kind is of no use.
        let fits = |name: &&String| is_pascal_name(name) == (case == Case::Pascal);
        let request = |key: &String, words: &String| {
            NameRequest::new(words, locked.and_then(|all| all.get(key)).filter(fits))
        };
        let mut space = Namespace::new(&context.speller, case, reserved.split(' '));
        let requests: Vec<_> = match &ty.kind {
            Kind::Struct(object) => {
                let keys = object.fields.iter().map(|field| &field.key);
                keys.map(|key| request(key, key)).collect()
            }
            Kind::Enum(values) => {
                let request = |value| request(value, values.label(value));
                values.iter().map(request).collect()
            }
            Kind::Union(union) => return space.assign(&variants(context, ty, union, types)),
            Kind::Wrapper(_) | Kind::Alias(_) => Vec::new(),
        };
        let earlier = locked.into_iter().flat_map(|all| all.values());
        space.with_locked(earlier).assign(&requests)
    };
    context.merged.types.iter().map(of_type).collect()
}

fn variants<'a>(
    context: &Context,
    ty: &MergedType<'a>,
    union: &Union,
    types: &[String],
) -> Vec<NameRequest<'a>> {
    let is_tagged = union.tag.is_some();
    let replacements = &context.type_phrases[ty.module.0];
    let words = |variant| variant_words(context, variant, is_tagged, types, replacements);
    let mut lists: Vec<_> = union.variants.iter().map(words).collect();
    let is_compared = !is_tagged && lists.len() > 1;
    if is_compared {
        drop_shared_ends(&mut lists);
    }
    let request = |(Variant { key, value, .. }, words): (&Variant, Words)| {
        let held = (value.ty.held()).map(|id| &types[context.merged.type_of(id).0]);
        let keys = [key.clone(), variant_key(is_tagged, key, held)];
        let locked = keys.iter().find_map(|key| ty.locked?.variants.get(key));
        // The key's punctuation may be all that tells it from another.
        let is_key = !is_compared && words == context.words(key);
        NameRequest::new(if is_key { key.clone() } else { words.join(" ") }, locked)
    };
    union.variants.iter().zip(lists).map(request).collect()
}

/// A variant is named after the component that it holds, unless it has a tag that says something else.
fn variant_words(
    context: &Context,
    variant: &Variant,
    is_tagged: bool,
    types: &[String],
    replacements: &Replacements,
) -> Words {
    let (merged, ty) = (context.merged, &variant.value.ty);
    let key = context.words(&variant.key);
    let component = ty.named().map(|id| merged.type_of(id));
    if let Some(id) = component.filter(|&id| !merged.origin(id).is_inline()) {
        let (written, given) = (context.written(id), context.words(&types[id.0]));
        // The union tells namesakes apart already, so an `IvrDial` that is written `Dial` is a `Dial`.
        let is_qualified = given.starts_with(&written) || given.ends_with(&written);
        let name = if is_qualified { &written } else { &given };
        match (ty, key.strip_prefix(&written[..])) {
            (Ty::Named(_), rest) if !is_tagged || rest == Some(&[]) => return name.clone(),
            (Ty::List(_), Some(rest)) if !is_tagged => return [name, rest].concat(),
            _ => {}
        }
    }
    // A title, or the name of a schema that has no type of its own here, may have a leftover too.
    let cleaned = replacements.apply(&key);
    let is_name = !is_tagged || merged.api.components.contains_key(&variant.key);
    if is_name && !cleaned.is_empty() {
        cleaned
    } else {
        key
    }
}

/// For each value of an enum, the name of a constant if it needs one. Names leave out long runs of
/// hex digits, so the variants of ids such as `5f07…` say nothing.
pub fn enum_constants(values: &[String], variants: &[String]) -> Vec<Option<String>> {
    let spell = |value: &String| {
        let words = value.split(|c: char| !c.is_ascii_alphanumeric());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let name = format!("VALUE_{}", words.join("_").to_ascii_uppercase());
        (without_hex_runs(value) != *value).then_some(name)
    };
    let constants: Vec<_> = values.iter().map(spell).collect();
    let mut uses = HashMap::<_, usize>::new();
    for name in constants.iter().flatten().chain(variants) {
        *uses.entry(name).or_default() += 1;
    }
    let distinct = |name: &Option<String>| name.clone().filter(|name| uses[name] == 1);
    constants.iter().map(distinct).collect()
}

/// Drops the words that all start or end with, so that `oneOf: [TextContent, BinaryContent]` gives
/// `Text` and `Binary`. Each keeps at least one word.
fn drop_shared_ends(lists: &mut [Words]) {
    for from_end in [false, true] {
        let end = |list: &Words| if from_end { list.len() - 1 } else { 0 };
        let is_spare =
            |list: &Words, first: &Words| list.len() > 1 && list[end(list)] == first[end(first)];
        while lists.iter().all(|list| is_spare(list, &lists[0])) {
            for list in &mut *lists {
                list.remove(end(list));
            }
        }
    }
}
