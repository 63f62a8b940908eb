//! Which operation takes the place of a superseded one.

use itertools::Itertools;

use crate::model::{Api, Operation};
use crate::text::{hint, without_version};

/// The position of the one that is `given` by a setting, or that the document names, or that looks like
/// a later version of a deprecated one. An error says that the setting names none.
pub fn of(old: &Operation, api: &Api, given: Option<&String>) -> Result<Option<usize>, String> {
    let Some(id) = given.or(old.deprecation.successor.as_ref()) else {
        return Ok((old.docs.deprecated)
            .then(|| later_version(old, api))
            .flatten());
    };
    let ids = || api.operations.iter().map(|operation| &operation.id);
    match ids().position(|other| other == id) {
        None if given.is_some() => Err(format!("there is no operation `{id}`{}", hint(id, ids()))),
        position => Ok(position.filter(|_| *id != old.id)),
    }
}

/// The one current operation that has the same path but for a version, or the same id but for the word
/// "deprecated".
fn later_version(old: &Operation, api: &Api) -> Option<usize> {
    let id = old.id.split(['-', '_']).filter(|own| *own != "deprecated");
    let path = without_version(&old.path);
    let found = api.operations.iter().positions(|new| {
        (new.module, &new.method) == (old.module, &old.method)
            && !new.docs.deprecated
            && (new.id.split(['-', '_']).eq(id.clone()) || without_version(&new.path) == path)
    });
    found.exactly_one().ok()
}
