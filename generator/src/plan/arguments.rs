//! Which inputs of an operation its method takes, and in what order.

use itertools::Itertools;

use crate::lock::LockedOperation;
use crate::model::{Input, Location, Operation, Parameter};

/// Those of the last run in its order, since two strings that swapped places would still compile. Then
/// path values as the path has them, the other required parameters, and the body. An optional body
/// that is new to an existing method gets a setter.
pub fn of(operation: &Operation, locked: Option<&LockedOperation>) -> Vec<Input> {
    let earlier = locked.into_iter().flat_map(|locked| &locked.arguments);
    let by_id = |id: &String| (operation.inputs()).find(|&input| operation.input_id(input) == *id);
    let kept = earlier.filter_map(by_id);

    let mut required: Vec<_> = operation.inputs().zip(&operation.parameters).collect();
    required.retain(|(_, parameter)| parameter.required);
    required.sort_by_key(|(_, Parameter { key, location, .. })| match location {
        Location::Path => (false, operation.path.find(&format!("{{{key}}}"))),
        _ => (true, None),
    });
    let required = required.into_iter().map(|(input, _)| input);
    let body = (operation.body()).filter(|body| body.required || locked.is_none());
    let all = kept.chain(required).chain(body.map(|_| Input::Body));
    all.unique().collect()
}
