//! The names of fields and variants.

use std::collections::HashMap;

use super::phrases::Replacements;
use super::type_rules::REPLACEMENTS;
use super::{Context, Words};
use crate::lock::variant_key;
use crate::merge::MergedType;
use crate::model::{Kind, ModuleId, Ty, Union, Variant};
use crate::text::{Case, NameRequest, Namespace, is_pascal_name, without_hex_runs};

/// Every struct has this field.
const RESERVED_FIELDS: &[&str] = &["additional_properties"];
const RESERVED_VARIANTS: &[&str] = &["Unrecognized", "Self"];

/// For each type, the names of its members. `types` has the names of the types.
pub fn name(context: &Context, types: &[String]) -> Vec<Vec<String>> {
    let modules = (0..context.modules.len()).map(ModuleId);
    let replacements = |module| Replacements::new(context, module, Case::Pascal, &REPLACEMENTS);
    let replacements: Vec<_> = modules.map(replacements).collect();
    let of_type = |ty: &MergedType| match &ty.kind {
        Kind::Struct(object) => {
            let keys = object.fields.iter().map(|field| (&field.key, &field.key));
            after_keys(context, ty, keys, Case::Snake, RESERVED_FIELDS)
        }
        Kind::Enum(values) => {
            let keys = values.iter().map(|value| (value, values.label(value)));
            after_keys(context, ty, keys, Case::Pascal, RESERVED_VARIANTS)
        }
        Kind::Union(union) => variants(context, ty, union, types, &replacements[ty.module.0]),
        Kind::Wrapper(_) | Kind::Alias(_) => Vec::new(),
    };
    context.merged.types.iter().map(of_type).collect()
}

/// Each key comes with the words that its member is named after.
fn after_keys<'a>(
    context: &Context,
    ty: &MergedType,
    keys: impl IntoIterator<Item = (&'a String, &'a String)>,
    case: Case,
    reserved: &[&str],
) -> Vec<String> {
    let locked = ty.locked.map(|entry| &entry.members);
    // A name from when the type was of another kind is of no use.
    let fits = |name: &&String| is_pascal_name(name) == (case == Case::Pascal);
    let request =
        |(key, words)| NameRequest::new(words, locked.and_then(|all| all.get(key)).filter(fits));
    Namespace::new(&context.speller, case, reserved.iter().copied())
        .with_locked(locked.into_iter().flat_map(|all| all.values()))
        .assign(&keys.into_iter().map(request).collect::<Vec<_>>())
}

fn variants(
    context: &Context,
    ty: &MergedType,
    union: &Union,
    types: &[String],
    replacements: &Replacements,
) -> Vec<String> {
    let is_tagged = union.tag.is_some();
    let words = |variant| variant_words(context, variant, is_tagged, types, replacements);
    let mut lists: Vec<_> = union.variants.iter().map(words).collect();
    if !is_tagged && lists.len() > 1 {
        drop_shared_ends(&mut lists);
    }
    let request = |(variant, words): (&Variant, Words)| {
        let held = variant.value.ty.held();
        let held = held.map(|id| &types[context.merged.type_of(id).0]);
        let locked = ty.locked.and_then(|entry| {
            let by_key = entry.variants.get(&variant.key);
            by_key.or(entry
                .variants
                .get(&variant_key(is_tagged, &variant.key, held)))
        });
        // The key's punctuation may be all that tells it from another.
        let is_key = words == context.speller.words(&variant.key)
            && (is_tagged || union.variants.len() == 1);
        NameRequest::new(
            if is_key {
                variant.key.clone()
            } else {
                words.join(" ")
            },
            locked,
        )
    };
    let requests: Vec<_> = union.variants.iter().zip(lists).map(request).collect();
    Namespace::new(
        &context.speller,
        Case::Pascal,
        RESERVED_VARIANTS.iter().copied(),
    )
    .assign(&requests)
}

/// A variant is named after the component that it holds, unless it has a tag that says something else.
fn variant_words(
    context: &Context,
    variant: &Variant,
    is_tagged: bool,
    types: &[String],
    replacements: &Replacements,
) -> Words {
    let (merged, speller, ty) = (context.merged, &context.speller, &variant.value.ty);
    let key = speller.words(&variant.key);
    let component = ty.named().map(|id| merged.type_of(id));
    if let Some(id) = component.filter(|&id| !merged.origin(id).is_inline()) {
        let written = speller.words(merged.origin(id).root_name());
        let given = speller.words(&types[id.0]);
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
/// hex digits, so the variants of ids such as `5f07…` say nothing, and released crates have them.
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
            lists
                .iter_mut()
                .for_each(|list| drop(list.remove(end(list))));
        }
    }
}
