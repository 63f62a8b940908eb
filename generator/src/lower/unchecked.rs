//! The rules on a value that neither its type nor the client holds.
//!
//! They never show in a crate. They are kept so that `diff` can tell when the server starts to
//! refuse a request, and so two spellings of one rule must give the same constraint here.

use serde_json::json;

use super::choice::only_constrains;
use super::schema::Lowerer;
use super::subschemas::{Subschema, Subschemas};
use crate::model::{Constraint, Ty, Typed};

/// The formats that a type stands for, or that refuse no value.
const NO_RULES: [&str; 9] = [
    "date",
    "date-time",
    "binary",
    "password",
    "float",
    "double",
    "int64",
    "uint64",
    "uint",
];

impl<'a> Lowerer<'a> {
    pub(super) fn add_unchecked(&self, typed: &mut Typed, schemas: &Subschemas<'a>) {
        let mut found = Vec::new();
        let other = |keyword: &str, text: String| Constraint::Other(keyword.into(), text);
        for owner in &schemas.0 {
            for (keyword, text) in &owner.schema.rules {
                if !keyword.ends_with("Of") || self.is_unchecked_choice(owner, schemas, &typed.ty) {
                    found.push(other(keyword, text.clone()));
                }
            }
        }
        for key in schemas.keywords().flat_map(|schema| &schema.required) {
            if !schemas.any(|schema| schema.properties.contains_key(key)) {
                found.push(other("required", json!(key).to_string()));
            }
        }
        if let Some(format) = schemas.format().filter(|format| !NO_RULES.contains(format)) {
            let bounds = range_of(format)
                .map(|(least, most)| vec![Constraint::Minimum(least), Constraint::Maximum(most)]);
            found
                .extend(bounds.unwrap_or_else(|| vec![other("format", json!(format).to_string())]));
        }
        if typed.ty == Ty::Json
            && let Some(kinds) = schemas.kinds()
        {
            found.push(other("type", format!("{kinds:?}").to_lowercase()));
        }
        found.into_iter().for_each(|rule| typed.add_unchecked(rule));
    }

    /// Whether the choice that `owner` offers became no union and no enum.
    fn is_unchecked_choice(&self, owner: &Subschema<'a>, shared: &Subschemas<'a>, ty: &Ty) -> bool {
        let branches = owner
            .branches()
            .into_iter()
            .map(|branch| self.gather(&[branch]));
        let branches: Vec<_> = branches.filter(|branch| !branch.is_null()).collect();
        let are_merged = branches.len() > 1 && ty.held().is_none();
        are_merged
            || (!branches.is_empty()
                && branches
                    .iter()
                    .all(|branch| only_constrains(branch, shared)))
    }
}

/// The least and the greatest integer of a format such as `int32` or `uint8`.
fn range_of(format: &str) -> Option<(i128, i128)> {
    let (sign, bits) = format.split_once("int")?;
    let bits = bits
        .parse::<u32>()
        .ok()
        .filter(|bits| (1..64).contains(bits))?;
    match sign {
        "" => Some((-(1 << (bits - 1)), (1 << (bits - 1)) - 1)),
        "u" => Some((0, (1 << bits) - 1)),
        _ => None,
    }
}
