//! The user's pins whose keys are `product::name`. `matching` finds the subjects of the others.

use std::collections::{BTreeMap, HashMap};

use super::context::Context;
use crate::diagnostic::Diagnostic;
use crate::model::ModuleId;
use crate::text::hint;

/// The positions of types or of methods, by each name that a setting may call them.
pub type Index = BTreeMap<(ModuleId, String), usize>;

/// Pins by their subjects' positions. Each is its key, and the name that it asks for.
pub type Pins<'a> = HashMap<usize, (&'a str, &'a String)>;

/// Finds the subjects of the pins of `names.TABLE`. A pin that has none is a warning, unless `is_met`
/// says that the lock or another kind of key accounts for it.
pub fn resolve<'a>(
    context: &Context,
    index: &Index,
    (table, pins): (&str, &'a BTreeMap<String, String>),
    is_met: impl Fn(&str, Option<ModuleId>, &str) -> bool,
    warnings: &mut Vec<Diagnostic>,
) -> Pins<'a> {
    let (api, mut found) = (context.merged.api, Pins::new());
    for (key, pin) in pins {
        let Some((tag, name)) = key.rsplit_once("::") else {
            continue;
        };
        let module = api.module_of(tag);
        if let Some(&at) = module.and_then(|module| index.get(&(module, name.into()))) {
            found.insert(at, (key, pin));
        } else if !api.left_out.tags.contains(tag) && !is_met(key, module, pin) {
            let known = index.keys().filter(|(home, _)| Some(*home) == module);
            let hint = hint(name, known.map(|(_, name)| name));
            let place = format!("names.{table}.{key:?}");
            let message = format!("matches nothing in the document{hint}");
            warnings.push(context.config.diagnostic(place, message));
        }
    }
    found
}
