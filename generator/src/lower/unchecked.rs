//! The rules on a value that neither its type nor the client holds.
//!
//! They never show in a crate. They are kept so that `diff` can tell when the server starts to
//! refuse a request, and so two spellings of one rule must give the same constraint here.

use serde_json::json;

use super::branch::only_constrains;
use super::subschemas::{Subschema, Subschemas};
use crate::model::{Constraint, Ty, Typed};

pub fn add_unchecked(typed: &mut Typed, schemas: &Subschemas) {
    let mut found = Vec::new();
    let other = |keyword: &str, text: String| Constraint::Other(keyword.into(), text);
    for owner in &schemas.parts {
        for (keyword, text) in &owner.schema.rules {
            if !keyword.ends_with("Of") || is_unchecked_choice(owner, schemas, &typed.ty) {
                found.push(other(keyword, text.clone()));
            }
        }
    }
    for key in schemas.keywords().flat_map(|schema| &schema.required) {
        if !schemas.any(|schema| schema.properties.contains_key(key)) {
            found.push(other("required", json!(key).to_string()));
        }
    }
    match schemas.format() {
        // A type stands for these, or they refuse no value.
        None | Some("date" | "date-time" | "binary" | "password") => {}
        Some("float" | "double" | "int64" | "uint64" | "uint") => {}
        Some(format) => found.extend(match range_of(format) {
            Some((least, most)) => vec![Constraint::Minimum(least), Constraint::Maximum(most)],
            None => vec![other("format", json!(format).to_string())],
        }),
    }
    if let (Ty::Json, Some(kinds)) = (&typed.ty, schemas.kinds()) {
        found.push(other("type", format!("{kinds:?}").to_lowercase()));
    }
    found.into_iter().for_each(|rule| typed.add_unchecked(rule));
}

/// Whether the choice that `owner` offers became no union and no enum.
fn is_unchecked_choice(owner: &Subschema, shared: &Subschemas, ty: &Ty) -> bool {
    let mut branches: Vec<_> = owner.branches().iter().map(Subschema::gather).collect();
    branches.retain(|branch| !branch.is_null());
    let are_merged = branches.len() > 1 && ty.held().is_none();
    let only_constrain = branches.iter().all(|own| only_constrains(own, shared));
    are_merged || (only_constrain && !branches.is_empty())
}

/// The least and the greatest integer of a format such as `int32` or `uint8`.
fn range_of(format: &str) -> Option<(i128, i128)> {
    let (sign, bits) = format.split_once("int")?;
    let bits: u32 = bits.parse().ok().filter(|bits| (1..64).contains(bits))?;
    match sign {
        "" => Some((-(1 << (bits - 1)), (1 << (bits - 1)) - 1)),
        "u" => Some((0, (1 << bits) - 1)),
        _ => None,
    }
}
