//! Better names, on top of the first ones.
//!
//! The rest of `naming` gives each thing its first name, which stays close to the document. Programs
//! depend on those, so their rules never change. Here a thing may get a name that reads better, which
//! is the one that the crate defines and shows. Its former names go on compiling.

mod choice;
mod handwritten;
mod method_rules;
mod methods;
mod phrases;
mod type_rules;
mod types;

use std::collections::BTreeMap;

use self::choice::Pin;
use self::handwritten::Handwritten;
use super::Names;
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::matching::Matches;
use crate::merge::Merged;
use crate::model::ModuleId;
use crate::text::{Case, Speller, hint, is_pascal_name};

type Words = Vec<String>;

/// Gives better names to the types and methods of `names`, which all have their first.
pub fn improve(
    mut names: Names,
    merged: &Merged,
    matches: &Matches,
    config: &Config,
    warnings: &mut Vec<Diagnostic>,
) -> Names {
    let context = Context {
        merged,
        matches,
        config,
        speller: config.speller(),
        handwritten: Handwritten::new(config),
    };
    // The types that stand inside an operation are named after its method, so methods go first.
    methods::improve(&context, &mut names);
    types::improve(&context, &mut names);
    warnings.extend(context.unmet_pins(&names));
    names
}

/// A thing's name and its former ones, from all that it has had, oldest first.
fn split_last(mut history: Vec<String>) -> (String, Vec<String>) {
    (history.pop().unwrap_or_default(), history)
}

struct Context<'a> {
    merged: &'a Merged<'a>,
    matches: &'a Matches<'a>,
    config: &'a Config,
    speller: Speller,
    handwritten: Handwritten<'a>,
}

impl Context<'_> {
    /// What settings call a module.
    fn tag(&self, module: ModuleId) -> &str {
        match module {
            ModuleId::COMMON => "common",
            _ => &self.merged.api.modules[module.0].tag,
        }
    }

    /// The pin of the thing whose first name is `first`. If the user chose that name, it is the pin.
    /// `id` is that of the operation which the thing is, or stands in.
    fn pin(
        &self,
        module: ModuleId,
        first: &str,
        id: Option<&str>,
        is_users_name: bool,
    ) -> Option<Pin> {
        let (tag, better) = (self.tag(module), &self.config.settings.names.better);
        let name = |key: &str| better.get(tag)?.get(key).cloned();
        match self.config.is_own(&["names", "better", tag, first]) {
            true => name(first).map(Pin::Users),
            false if is_users_name => Some(Pin::Users(first.into())),
            false => {
                let written = id.and_then(|id| self.under_written_id(first, id));
                name(written.as_deref().unwrap_or(first)).map(Pin::Profiles)
            }
        }
    }

    /// What a first name was when the settings were written, if it comes from an `id` that is newer.
    fn under_written_id(&self, first: &str, id: &str) -> Option<String> {
        let case = if is_pascal_name(first) {
            Case::Pascal
        } else {
            Case::Snake
        };
        let written = self.speller.spell(self.config.written_ids.get(id)?, case);
        Some(written + first.strip_prefix(&self.speller.spell(id, case))?)
    }

    /// The profile serves partial documents too, so only the user's own pins are expected to be met.
    fn unmet_pins(&self, names: &Names) -> Vec<Diagnostic> {
        let (api, config, mut warnings) = (self.merged.api, self.config, Vec::new());
        let lock = self.matches.lock;
        let is_locked = |tag: &String, first: &String| {
            let module = lock.modules.get(tag).unwrap_or(tag);
            let mut operations = lock.operations.values();
            lock.types.contains_key(&format!("{module}::{first}"))
                || operations.any(|it| it.product == *tag && it.method == *first)
        };
        for (tag, pins) in &config.settings.names.better {
            if !config.is_own(&["names", "better", tag]) || api.left_out.tags.contains(tag) {
                continue;
            }
            let types = self.merged.ids();
            let types = types.filter(|&id| self.tag(self.merged[id].module) == tag);
            let types = types.map(|id| (names.first(id), &names.types[id.0]));
            let methods = api.operations.iter().zip(&names.methods);
            let methods = methods.filter(|(it, _)| self.tag(it.module) == tag);
            let methods = methods.map(|(_, it)| (it.first(&it.method), &it.method));
            let shown: BTreeMap<_, _> = types.chain(methods).collect();
            for (first, pin) in pins {
                let message = match shown.get(first) {
                    _ if !config.is_own(&["names", "better", tag, first]) => continue,
                    Some(&name) if name == pin => continue,
                    Some(name) => format!("`{pin}` is reserved or taken, so the name is `{name}`"),
                    // It may be in the part that `only_operations` leaves out.
                    None if config.settings.only_operations.is_some() && is_locked(tag, first) => {
                        continue;
                    }
                    None => {
                        let hint = hint(first, shown.keys().copied());
                        format!("is the first name of no type or method of `{tag}`{hint}")
                    }
                };
                warnings.push(config.diagnostic(format!("names.better.{tag:?}.{first}"), message));
            }
        }
        warnings
    }
}
