//! The names of fields and variants.

use itertools::Itertools;
use rayon::prelude::*;

use super::context::Context;
use super::phrases::Words;
use crate::lock::variant_key;
use crate::merge::MergedType;
use crate::model::{Kind, Ty, Union, Variant};
use crate::text::{Case, NameRequest, Namespace, is_pascal_name, without_hex_runs};

const RESERVED_VARIANTS: [&str; 2] = ["Unrecognized", "Self"];

/// For each type, the names of its members. `types` has the names of the types.
pub fn name(context: &Context, types: &[String]) -> Vec<Vec<String>> {
    let of_type = |ty: &MergedType| {
        // Each member's key, and the words that it is named after.
        let (case, reserved, members): (_, &[_], Vec<_>) = match &ty.kind {
            Kind::Struct(object) => {
                let keys = object.fields.iter().map(|field| (&field.key, &field.key));
                (Case::Snake, &["additional_properties"], keys.collect())
            }
            Kind::Enum(values) => {
                let labels = values.iter().map(|value| (value, values.label(value)));
                (Case::Pascal, &RESERVED_VARIANTS, labels.collect())
            }
            Kind::Union(union) => return variants(context, ty, union, types),
            Kind::Wrapper(_) | Kind::Alias(_) => return Vec::new(),
        };
        // A name from when the type was of another kind is of no use.
        let fits = |name: &&String| is_pascal_name(name) == (case == Case::Pascal);
        let kept = |key| ty.locked?.members.get(key).filter(fits);
        let requests = (members.iter()).map(|&(key, words)| NameRequest::new(words, kept(key)));
        let earlier = ty.locked.iter().flat_map(|entry| entry.members.values());
        let space = Namespace::new(&context.speller, case, reserved.iter().copied());
        space.with_locked(earlier).assign(&requests.collect_vec())
    };
    context.merged.types.par_iter().map(of_type).collect()
}

fn variants(context: &Context, ty: &MergedType, union: &Union, types: &[String]) -> Vec<String> {
    let is_tagged = union.tag.is_some();
    let words = |variant: &Variant| {
        let key = context.words(&variant.key);
        // A title, or the name of a schema that has no type of its own here, may have a leftover too.
        let is_name = !is_tagged || context.merged.api.components.contains_key(&variant.key);
        let cleaned = context.type_phrases[ty.module.0].apply(&key);
        let cleaned = Some(cleaned).filter(|words| is_name && !words.is_empty());
        let held = held_name(context, variant, is_tagged, types);
        held.or(cleaned).unwrap_or(key)
    };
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
    let requests = union.variants.iter().zip(lists).map(request).collect_vec();
    Namespace::new(&context.speller, Case::Pascal, RESERVED_VARIANTS).assign(&requests)
}

/// A variant is named after the component that it holds, unless it has a tag that says something else.
fn held_name(context: &Context, own: &Variant, is_tagged: bool, types: &[String]) -> Option<Words> {
    let (merged, ty) = (context.merged, &own.value.ty);
    let id = Some(merged.type_of(ty.named()?)).filter(|&id| !merged.origin(id).is_inline())?;
    let (written, given) = (context.written(id), context.words(&types[id.0]));
    // The union tells namesakes apart already, so an `IvrDial` that is written `Dial` is a `Dial`.
    let is_qualified = given.starts_with(&written) || given.ends_with(&written);
    let name = if is_qualified { &written } else { &given };
    match (ty, context.words(&own.key).strip_prefix(&written[..])) {
        (Ty::Named(_), rest) if !is_tagged || rest == Some(&[]) => Some(name.clone()),
        (Ty::List(_), Some(rest)) if !is_tagged => Some([name, rest].concat()),
        _ => None,
    }
}

/// For each value of an enum, the name of a constant if it needs one. Names leave out long runs of
/// hex digits, so the variants of ids such as `5f07…` say nothing.
pub fn enum_constants(values: &[String], variants: &[String]) -> Vec<Option<String>> {
    let spell = |value: &String| {
        let words = value.split(|c: char| !c.is_ascii_alphanumeric());
        let words = words.filter(|word| !word.is_empty()).join("_");
        let name = format!("VALUE_{}", words.to_ascii_uppercase());
        (without_hex_runs(value) != *value).then_some(name)
    };
    let constants: Vec<_> = values.iter().map(spell).collect();
    let uses = constants.iter().flatten().chain(variants).counts();
    let distinct = |name: &Option<String>| name.clone().filter(|name| uses[name] == 1);
    constants.iter().map(distinct).collect()
}

/// Drops the words that all start or end with, so that `oneOf: [TextContent, BinaryContent]` gives
/// `Text` and `Binary`. Each keeps at least one word.
fn drop_shared_ends(lists: &mut [Words]) {
    for from_end in [false, true] {
        let end = |list: &Words| if from_end { list.len() - 1 } else { 0 };
        while lists.iter().all(|list| list.len() > 1)
            && lists.iter().map(|list| &list[end(list)]).all_equal()
        {
            for list in &mut *lists {
                list.remove(end(list));
            }
        }
    }
}
