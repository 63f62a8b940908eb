//! Which operation takes the place of a superseded one.

use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::matching::Matches;
use crate::model::{Api, Operation};
use crate::text::{hint, without_version};

/// For each operation, the position of its successor: the one that a setting or the document names
/// or, if it is deprecated, the one current operation that looks like a later version of it.
pub fn of(
    api: &Api,
    matches: &Matches,
    config: &Config,
    warnings: &mut Vec<Diagnostic>,
) -> Vec<Option<usize>> {
    let operations = &api.operations;
    let position = |id: &String| operations.iter().position(|operation| operation.id == *id);
    let mut successors = Vec::new();
    for (operation, found) in operations.iter().zip(&matches.operations) {
        let setting = found.rules.and_then(|rules| rules.successor.as_ref());
        if let Some(id) = setting.filter(|id| position(id).is_none())
            && config.is_own(&["operations", found.setting_key, "successor"])
        {
            let hint = hint(id, operations.iter().map(|operation| &operation.id));
            let place = format!("operations.{:?}.successor", found.setting_key);
            warnings.push(config.diagnostic(place, format!("there is no operation `{id}`{hint}")));
        }
        let successor = match setting.or(operation.deprecation.successor.as_ref()) {
            Some(id) => position(id).filter(|_| *id != operation.id),
            None if operation.docs.deprecated => later_version(operation, operations),
            None => None,
        };
        successors.push(successor);
    }
    successors
}

/// It has the same path but for a version, or the same id but for the word "deprecated".
fn later_version(old: &Operation, operations: &[Operation]) -> Option<usize> {
    let id = old.id.split(['-', '_']);
    let id = id.filter(|word| *word != "deprecated");
    let path = without_version(&old.path);
    let is_alike = |new: &Operation| {
        new.id.split(['-', '_']).eq(id.clone()) || without_version(&new.path) == path
    };
    let mut found = operations.iter().enumerate().filter(|(_, new)| {
        (new.module, &new.method) == (old.module, &old.method)
            && !new.docs.deprecated
            && is_alike(new)
    });
    let (position, _) = found.next()?;
    found.next().is_none().then_some(position)
}
