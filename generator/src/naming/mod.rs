//! Identifiers: readable, distinct, and the same as in the last run.

mod better;
mod collisions;
mod media_types;
mod members;
mod methods;
mod types;

pub use self::members::enum_constants;
pub use self::methods::MethodNames;
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::matching::Matches;
use crate::merge::{Merged, TypeId};
use crate::modules::ModuleNames;
use crate::plan::Plan;

pub struct Names {
    pub modules: Vec<ModuleNames>,
    /// One for each type.
    pub types: Vec<String>,
    /// For each type, the names that it had before, oldest first.
    pub former_types: Vec<Vec<String>>,
    /// For each type, those of its fields, values or variants.
    pub members: Vec<Vec<String>>,
    /// In the order of the API's operations.
    pub methods: Vec<MethodNames>,
}

pub fn name(
    merged: &Merged,
    plan: &Plan,
    matches: &Matches,
    modules: Vec<ModuleNames>,
    config: &Config,
    warnings: &mut Vec<Diagnostic>,
) -> Names {
    let speller = &config.speller();
    let names = Names {
        types: types::name(merged, &modules, matches.lock, speller),
        former_types: vec![Vec::new(); merged.types.len()],
        members: merged
            .types
            .iter()
            .map(|it| members::name(it, speller))
            .collect(),
        methods: methods::name(merged.api, plan, matches, &modules, speller),
        modules,
    };

    for id in merged.api.schemas.ids() {
        let (ty, key) = (merged.type_of(id), &merged.api.schemas[id].origin.id);
        if let Some(pin) = matches[id].pin.filter(|pin| **pin != names.types[ty.0])
            && let path = names.path(merged, ty)
            && *pin != path
        {
            let message =
                format!("`{pin}` is reserved, taken or in no module, so the type is `{path}`");
            warnings.push(config.diagnostic(format!("names.types.{key:?}"), message));
        }
    }
    for (found, MethodNames { method, .. }) in matches.operations.iter().zip(&names.methods) {
        warnings.extend(config.unmet_pin("methods", found.setting_key, found.pin, method));
    }
    let mut names = better::improve(names, merged, matches, config, warnings);
    media_types::name(merged.api, &mut names.methods, speller);
    names
}

impl Names {
    /// The name that a type had before any better one.
    pub fn first(&self, id: TypeId) -> &String {
        self.former_types[id.0].first().unwrap_or(&self.types[id.0])
    }

    /// Whether a program may call the type by this name.
    pub fn is_named(&self, id: TypeId, name: &str) -> bool {
        self.types[id.0] == name || self.former_types[id.0].iter().any(|it| it == name)
    }

    fn path(&self, merged: &Merged, id: TypeId) -> String {
        let module = &self.modules[merged[id].module.0].name;
        format!("{module}::{}", self.types[id.0])
    }
}
