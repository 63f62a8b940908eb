//! The names of fields and variants.

use std::collections::HashMap;

use crate::merge::MergedType;
use crate::model::{Kind, Union};
use crate::text::{Case, NameRequest, Namespace, Speller, is_pascal_name, without_hex_runs};

/// Every struct has this field.
const RESERVED_FIELDS: &[&str] = &["additional_properties"];
const RESERVED_VARIANTS: &[&str] = &["Unrecognized", "Self"];

pub fn name(ty: &MergedType, speller: &Speller) -> Vec<String> {
    let (case, reserved, keys): (_, _, Vec<_>) = match &ty.kind {
        Kind::Struct(it) => (
            Case::Snake,
            RESERVED_FIELDS,
            it.fields.iter().map(|it| &it.key).collect(),
        ),
        Kind::Enum(values) => (Case::Pascal, RESERVED_VARIANTS, values.iter().collect()),
        Kind::Union(it) => (
            Case::Pascal,
            RESERVED_VARIANTS,
            it.variants.iter().map(|it| &it.key).collect(),
        ),
        Kind::Wrapper(_) | Kind::Alias(_) => return Vec::new(),
    };
    let texts = match &ty.kind {
        Kind::Union(Union { tag: None, .. }) if keys.len() > 1 => {
            without_shared_ends(&keys, speller)
        }
        Kind::Enum(values) => keys.iter().map(|key| values.label(key).clone()).collect(),
        _ => keys.iter().copied().cloned().collect(),
    };
    let locked = ty.locked.map(|it| &it.members);
    // A name from when the type was of another kind is of no use.
    let fits = |name: &&String| is_pascal_name(name) == (case == Case::Pascal);
    let request =
        |(key, text)| NameRequest::new(text, locked.and_then(|it| it.get(key)).filter(fits));
    let requests: Vec<_> = keys.into_iter().zip(texts).map(request).collect();
    Namespace::new(speller, case, reserved.iter().copied())
        .with_locked(locked.into_iter().flat_map(|it| it.values()))
        .assign(&requests)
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

/// Variants that are named after schemas lose the words that they all start or end with, so that
/// `oneOf: [SmsTextContent, SmsBinaryContent]` gives `Text` and `Binary`.
fn without_shared_ends(keys: &[&String], speller: &Speller) -> Vec<String> {
    let lists: Vec<_> = keys.iter().map(|key| speller.words(key)).collect();
    // Each keeps at least one word.
    let spare = lists
        .iter()
        .map(Vec::len)
        .min()
        .unwrap_or(0)
        .saturating_sub(1);
    let all_agree = |at: &dyn Fn(usize) -> usize| {
        let word = |list: &Vec<String>| list[at(list.len())].clone();
        lists.iter().all(|list| word(list) == word(&lists[0]))
    };
    let start = (0..spare).take_while(|&at| all_agree(&|_| at)).count();
    let shared_ends = (1..=spare - start).take_while(|&back| all_agree(&|length| length - back));
    let end = shared_ends.count();
    let middle = |list: &Vec<String>| list[start..list.len() - end].join(" ");
    lists.iter().map(middle).collect()
}
