//! Identifiers: readable, distinct, and the same as in the last run.
//!
//! A type or a method gets the first of these: the user's pin, its name in the lock, the profile's
//! pin, what the rules propose, and its *plain name*. The plain name is the document's own, spelt as
//! Rust and told apart from its namesakes. The rules start from it, and pins can go by it.

mod choice;
mod collisions;
mod handwritten;
mod members;
mod method_rules;
mod methods;
mod phrases;
mod pins;
mod plain;
mod type_rules;
mod types;

use self::handwritten::Handwritten;
pub use self::members::enum_constants;
pub use self::methods::MethodNames;
use self::pins::Index;
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::matching::Matches;
use crate::merge::{Merged, TypeId};
use crate::model::ModuleId;
use crate::modules::ModuleNames;
use crate::plan::Plan;
use crate::text::Speller;

pub struct Names {
    pub modules: Vec<ModuleNames>,
    /// One for each type.
    pub types: Vec<String>,
    /// For each type, those of its fields, values or variants.
    pub members: Vec<Vec<String>>,
    /// In the order of the API's operations.
    pub methods: Vec<MethodNames>,
    index: Index,
}

impl Names {
    /// The type that a setting calls `name`. It is found even if a pin has renamed it.
    pub fn find_type(&self, module: ModuleId, name: &str) -> Option<TypeId> {
        self.index.get(module, name).map(TypeId)
    }
}

type Words = Vec<String>;

/// What every part of this stage reads.
struct Context<'a> {
    merged: &'a Merged<'a>,
    matches: &'a Matches<'a>,
    modules: &'a [ModuleNames],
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

    fn types_of(&self, module: ModuleId) -> impl Iterator<Item = TypeId> {
        let merged = self.merged;
        merged.ids().filter(move |&id| merged[id].module == module)
    }
}

pub fn name(
    merged: &Merged,
    plan: &Plan,
    matches: &Matches,
    modules: Vec<ModuleNames>,
    config: &Config,
    warnings: &mut Vec<Diagnostic>,
) -> Names {
    let context = Context {
        merged,
        matches,
        modules: &modules,
        config,
        speller: config.speller(),
        handwritten: Handwritten::new(config),
    };
    // A type that stands inside an operation is named after its method, and a variant after its type.
    let plain_types = plain::type_names(&context);
    let methods = methods::name(&context, plan, &plain_types, warnings);
    let (types, index) = types::name(&context, &plain_types, &methods, warnings);
    Names {
        members: members::name(&context, &types),
        modules,
        types,
        methods,
        index,
    }
}
