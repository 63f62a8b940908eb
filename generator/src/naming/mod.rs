//! Identifiers: readable, distinct, and the same as in the last run.
//!
//! A type or a method gets the first of these: the user's pin, its name in the lock, the profile's
//! pin, what the rules propose, and its *plain name*. The plain name is the document's own, spelt as
//! Rust and told apart from its namesakes. The rules start from it, and pins can go by it.

mod choice;
mod collisions;
mod context;
mod handwritten;
mod members;
mod method_rules;
mod methods;
mod phrases;
mod pins;
mod plain;
mod type_rules;
mod types;

use itertools::Itertools;

use self::context::Context;
use self::handwritten::Handwritten;
pub use self::members::enum_constants;
pub use self::methods::MethodNames;
use self::phrases::Replacements;
pub use self::pins::Index;
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::matching::Matches;
use crate::merge::Merged;
use crate::modules::ModuleNames;
use crate::plan::Plan;
use crate::text::Case;

pub struct Names {
    pub modules: Vec<ModuleNames>,
    /// One for each type.
    pub types: Vec<String>,
    /// For each type, those of its fields, values or variants.
    pub members: Vec<Vec<String>>,
    /// In the order of the API's operations.
    pub methods: Vec<MethodNames>,
    /// For each module, that of the enum of its webhooks.
    pub webhook_enums: Vec<String>,
    pub index: Index,
}

pub fn name(
    merged: &Merged,
    plan: &Plan,
    matches: &Matches,
    modules: Vec<ModuleNames>,
    config: &Config,
    warnings: &mut Vec<Diagnostic>,
) -> Names {
    let speller = config.speller();
    let products = merged.api.modules.iter().skip(1).map(|own| &own.tag[..]);
    let tags: Vec<_> = ["common"].into_iter().chain(products).collect();
    let phrases = |&tag| Replacements::new(config, &speller, tag, Case::Pascal);
    let mut context = Context {
        merged,
        plan,
        matches,
        modules: &modules,
        config,
        types: merged.ids().into_group_map_by(|&id| merged[id].module),
        type_phrases: tags.iter().map(phrases).collect(),
        speller,
        tags,
        handwritten: Handwritten::new(config),
        plain: Vec::new(),
    };
    context.plain = plain::type_names(&context);
    // A type that stands inside an operation is named after its method, and a variant after its type.
    let methods = methods::name(&context, warnings);
    let (types, index) = types::name(&context, &methods, warnings);
    Names {
        members: members::name(&context, &types),
        webhook_enums: types::webhook_enums(&context, &types),
        modules,
        types,
        methods,
        index,
    }
}
