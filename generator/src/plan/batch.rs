//! Whether an operation's body is a list that can be sent in parts.

use crate::config::BatchSettings;
use crate::merge::Merged;
use crate::model::{Constraint, Operation, Ty};

pub struct Batch {
    /// The property that holds the list, unless the body is the list.
    pub property: Option<String>,
    pub max_entries: u64,
    pub entry: Ty,
    pub entry_constraints: Vec<Constraint>,
}

/// An error says why a batch form that the configuration asks for is not possible.
pub fn of(
    operation: &Operation,
    merged: &Merged,
    given: Option<&BatchSettings>,
) -> Result<Option<Batch>, String> {
    match given {
        Some(given) if given.enabled == Some(false) => Ok(None),
        Some(given) => infer(operation, merged, given).map(Some),
        // A PUT replaces, so each batch would undo the one before.
        None if operation.method == "PUT" => Ok(None),
        None => {
            let found = infer(operation, merged, &BatchSettings::default());
            Ok(found.ok().filter(|batch| batch.max_entries > 1))
        }
    }
}

fn infer(operation: &Operation, merged: &Merged, given: &BatchSettings) -> Result<Batch, String> {
    let mut list = operation
        .json_body()
        .ok_or("the operation has no JSON body")?;
    let mut property = None;
    if let Some(object) = merged.as_struct(&list.ty) {
        let only = object.fields.first().filter(|_| object.fields.len() == 1);
        let field = given.list.as_ref().map_or(only, |key| object.field(key));
        let field = field.ok_or("the body has no such list; set `list`")?;
        let mut others = object.fields.iter().filter(|other| other.key != field.key);
        if others.any(|other| other.is_needed_in_requests()) {
            return Err("the body has other required properties, so it cannot be split".into());
        }
        (property, list) = (Some(field.key.clone()), &field.value);
    }
    let Ty::List(entry) = list.ty.non_null() else {
        return Err("the body is not a list".into());
    };
    let declared = list.constraints.iter().filter_map(|rule| match rule {
        Constraint::MaxItems(most) => Some(*most),
        _ => None,
    });
    let most = declared.chain(given.limit).min().filter(|&most| most > 0);
    let most = most.ok_or("the list has no `maxItems`; set `limit`")?;
    Ok(Batch {
        property,
        max_entries: most.min(u32::MAX.into()),
        entry: (**entry).clone(),
        entry_constraints: Constraint::of_items(&list.constraints).to_vec(),
    })
}
