//! The user's pins whose keys are `product::name`. `matching` finds the subjects of the others.

use std::collections::{BTreeMap, HashMap};

use super::Context;
use crate::diagnostic::Diagnostic;
use crate::model::ModuleId;
use crate::text::hint;

/// The positions of types or of methods, by each name that a setting may call them.
#[derive(Default)]
pub struct Index(HashMap<(ModuleId, String), usize>);

/// A pin's key, and the name that it asks for.
pub type Pin<'a> = (&'a str, &'a String);

impl Index {
    /// Adds a name for each position that has one. A name that is there already keeps its meaning.
    pub fn add<S: AsRef<str>>(
        &mut self,
        modules: &[ModuleId],
        names: impl IntoIterator<Item = Option<S>>,
    ) {
        for (position, (&module, name)) in modules.iter().zip(names).enumerate() {
            if let Some(name) = name {
                let key = (module, name.as_ref().into());
                self.0.entry(key).or_insert(position);
            }
        }
    }

    /// Adds a name for each position, whatever that name meant before.
    pub fn prefer(&mut self, modules: &[ModuleId], names: &[String]) {
        let keys = modules.iter().copied().zip(names.iter().cloned());
        self.0.extend(keys.zip(0..));
    }

    pub fn get(&self, module: ModuleId, name: &str) -> Option<usize> {
        self.0.get(&(module, name.into())).copied()
    }

    /// The pins of `names.TABLE` by their subjects' positions. One that has no subject is a warning,
    /// unless `is_met` says that the lock or another kind of key accounts for it.
    pub fn resolve<'a>(
        &self,
        context: &Context,
        (table, pins): (&str, &'a BTreeMap<String, String>),
        is_met: impl Fn(&str, Option<ModuleId>, &str) -> bool,
        warnings: &mut Vec<Diagnostic>,
    ) -> HashMap<usize, Pin<'a>> {
        let (api, mut found) = (context.merged.api, HashMap::new());
        for (key, pin) in pins {
            let Some((tag, name)) = key.rsplit_once("::") else {
                continue;
            };
            let module = api.module_of(tag);
            if let Some(position) = module.and_then(|module| self.get(module, name)) {
                found.insert(position, (&key[..], pin));
            } else if !api.left_out.tags.contains(tag) && !is_met(key, module, pin) {
                let known = self.0.keys().filter(|(home, _)| Some(*home) == module);
                let mut known: Vec<_> = known.map(|(_, name)| name).collect();
                known.sort();
                let message = format!("matches nothing in the document{}", hint(name, known));
                let place = format!("names.{table}.{key:?}");
                warnings.push(context.config.diagnostic(place, message));
            }
        }
        found
    }
}
