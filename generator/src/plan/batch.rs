//! Whether an operation's body is a list that can be sent in parts.

use crate::config::Settings;
use crate::model::{Batch, BodyFormat, Limit, Operation, Ty, Types};

/// An error says why a batch form that the configuration asks for is not possible.
pub fn of(
    operation: &Operation,
    types: &Types,
    settings: &Settings,
) -> Result<Option<Batch>, &'static str> {
    let given = settings
        .operations
        .get(&operation.id)
        .and_then(|it| it.batch.as_ref());
    if given.is_some_and(|it| it.enabled == Some(false)) {
        return Ok(None);
    }
    let found = find(
        operation,
        types,
        given.and_then(|it| it.list.as_deref()),
        given.and_then(|it| it.limit),
    );
    match given {
        Some(_) => found.map(Some),
        // A PUT replaces, so each batch would undo the one before.
        None => Ok(found
            .ok()
            .filter(|batch| operation.method != "PUT" && batch.limit > 1)),
    }
}

fn find(
    operation: &Operation,
    types: &Types,
    list: Option<&str>,
    limit: Option<u64>,
) -> Result<Batch, &'static str> {
    let body = operation
        .body
        .as_ref()
        .filter(|body| body.format == BodyFormat::Json);
    let body = &body.ok_or("the operation has no JSON body")?.value;
    let (property, value) = match (types.as_struct(&body.ty), list) {
        (None, _) => (None, body),
        (Some(object), _) => {
            let only = object.fields.first().filter(|_| object.fields.len() == 1);
            let field = list
                .map_or(only, |key| object.field(key))
                .ok_or("the body has no such list; set `list`")?;
            if object
                .fields
                .iter()
                .any(|other| other.key != field.key && other.is_needed_in_requests())
            {
                return Err("the body has other required properties, so it cannot be split");
            }
            (Some(field.key.clone()), &field.value)
        }
    };
    let Ty::List(entry) = value.ty.non_null() else {
        return Err("the body is not a list");
    };
    let declared = value.limits.iter().filter_map(|limit| match limit {
        Limit::MaxItems(most) => Some(*most),
        _ => None,
    });
    let limit = declared.chain(limit).min().filter(|&limit| limit > 0);
    Ok(Batch {
        property,
        limit: limit
            .ok_or("the list has no `maxItems`; set `limit`")?
            .min(u32::MAX.into()),
        entry: (**entry).clone(),
        entry_limits: Limit::of_items(&value.limits).to_vec(),
        judge: None,
    })
}
