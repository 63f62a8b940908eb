//! The names of fields and variants, and the arguments of constructors.

use std::collections::HashSet;

use super::{Case, Namer, Namespace, Wish};
use crate::manifest::LockedType;
use crate::model::{Api, Kind, Struct, Ty, Types, Union};

/// Every struct has this field.
const OTHERS: &str = "additional_properties";
const RESERVED_VARIANTS: [&str; 2] = ["Unrecognized", "Self"];

impl Namer<'_> {
    pub(super) fn name_type_members(&self, api: &mut Api) {
        let fresh = LockedType::default();
        for id in api.types.ids() {
            let locked = self.promises(&api.path(id), &api.types[id]);
            let issued = &locked.unwrap_or(&fresh).members;
            let grant = |case, reserved: &[&str], wishes: Vec<(&String, String)>| {
                // A name from when the type was of another kind is of no use.
                let fits = |name: &&String| super::is_pascal_name(name) == (case == Case::Pascal);
                let wishes = wishes
                    .into_iter()
                    .map(|(key, text)| Wish::new(text, issued.get(key).filter(fits)));
                let wishes: Vec<_> = wishes.collect();
                Namespace::new(&self.speller, case, reserved.iter().copied())
                    .holding(issued.values())
                    .grant(&wishes)
            };
            let mut kind = std::mem::replace(&mut api.types[id].kind, Kind::Enum(Vec::new()));
            match &mut kind {
                Kind::Struct(object) => {
                    let names = grant(
                        Case::Snake,
                        &[OTHERS],
                        object
                            .fields
                            .iter()
                            .map(|it| (&it.key, it.key.clone()))
                            .collect(),
                    );
                    object
                        .fields
                        .iter_mut()
                        .zip(names)
                        .for_each(|(field, name)| field.name = name);
                    if let Some(locked) = locked {
                        keep_constructor(object, locked, &api.types);
                    }
                    order_arguments(object, locked.unwrap_or(&fresh));
                }
                Kind::Enum(values) => {
                    let names = grant(
                        Case::Pascal,
                        &RESERVED_VARIANTS,
                        values
                            .iter()
                            .map(|it| (&it.text, it.text.clone()))
                            .collect(),
                    );
                    values
                        .iter_mut()
                        .zip(names)
                        .for_each(|(value, name)| value.name = name);
                }
                Kind::Union(union) => {
                    let keys = union.variants.iter().map(|it| &it.key);
                    let names = grant(
                        Case::Pascal,
                        &RESERVED_VARIANTS,
                        keys.zip(self.variant_texts(union)).collect(),
                    );
                    union
                        .variants
                        .iter_mut()
                        .zip(names)
                        .for_each(|(variant, name)| variant.name = name);
                }
                Kind::Wrapper(_) | Kind::Alias(_) => {}
            }
            api.types[id].kind = kind;
        }
    }

    /// Variants that are named after schemas lose the words that they all start or end with.
    fn variant_texts(&self, union: &Union) -> Vec<String> {
        if union.tag.is_some() || union.variants.len() < 2 {
            return union.variants.iter().map(|it| it.key.clone()).collect();
        }
        let lists: Vec<_> = union
            .variants
            .iter()
            .map(|it| self.speller.words(&it.key))
            .collect();
        let spare = lists
            .iter()
            .map(Vec::len)
            .min()
            .unwrap_or(0)
            .saturating_sub(1);
        let all_agree = |word: &dyn Fn(&[String]) -> &String| {
            lists.iter().all(|list| word(list) == word(&lists[0]))
        };
        let start = (0..spare)
            .take_while(|&at| all_agree(&|list| &list[at]))
            .count();
        let end = (1..=spare - start)
            .take_while(|&back| all_agree(&|list| &list[list.len() - back]))
            .count();
        lists
            .iter()
            .map(|list| list[start..list.len() - end].join(" "))
            .collect()
    }
}

/// Keeps `new` as the last run had it, where the document still allows.
fn keep_constructor(object: &mut Struct, locked: &LockedType, types: &Types) {
    for field in &mut object.fields {
        let was_argument = locked.arguments.contains(&field.key);
        if was_argument {
            field.preset = None;
        } else if let Some(preset) = locked.presets.get(&field.key)
            && can_hold(field.value.ty.non_null(), preset, types)
        {
            field.preset.get_or_insert_with(|| preset.clone());
        }
    }
}

fn can_hold(ty: &Ty, text: &str, types: &Types) -> bool {
    match types.kind(ty) {
        Some(Kind::Enum(values)) => values.iter().any(|value| value.text == text),
        _ => *ty == Ty::String,
    }
}

/// Two strings that swapped places would still compile, so the lock's order comes first.
fn order_arguments(object: &mut Struct, locked: &LockedType) {
    let fields = &object.fields;
    let kept = locked
        .arguments
        .iter()
        .filter_map(|key| fields.iter().position(|field| field.key == *key));
    let needed = (0..fields.len()).filter(|&index| {
        let field = &fields[index];
        field.is_needed_in_requests() && field.preset.is_none() && !field.kept_optional
    });
    let mut seen = HashSet::new();
    object.arguments = kept
        .chain(needed)
        .filter(|&index| seen.insert(index))
        .collect();
}
