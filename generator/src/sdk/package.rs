//! The crate as Cargo sees it: its name, features and extensions.

use std::collections::{BTreeMap, HashSet};

use super::parts::{Part, Parts, Status};
use super::{Extension, Module, Sdk};
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::lock::Lock;
use crate::text::{Case, checked_crate_name, hint};

/// Modules of the runtime that give way to a product or an extension of the same name, since programs
/// may already use that.
const YIELDING_MODULES: [&str; 2] = ["middleware", "mock"];

#[derive(Default)]
pub struct Package<'a> {
    pub name: String,
    /// The name as code writes it.
    pub ident: String,
    pub extensions: Vec<Extension<'a>>,
    pub parts: Parts,
    /// Each feature, with what it turns on.
    pub features: BTreeMap<String, Vec<String>>,
    /// Each module of the runtime whose name is taken, with the name that it has instead.
    pub renamed_modules: Vec<(&'static str, String)>,
}

impl Package<'_> {
    /// Settles what follows from its parts and its extensions.
    pub fn settle(&mut self, modules: &[Module], config: &Config, warnings: &mut Vec<Diagnostic>) {
        let (parts, features) = (&self.parts, &mut self.features);
        (self.extensions).retain(|own| own.settings.needs_part.iter().all(|part| parts.has(part)));
        for product @ Module { id, feature, .. } in &modules[1..] {
            let requires = (product.requires.iter()).map(|id| modules[id.0].feature.clone());
            let used = (parts.all.iter()).filter(|part| parts.uses.contains(&(*id, &part.name)));
            let gates = used.filter_map(|part| parts.gate(&part.name));
            features.insert(feature.clone(), requires.chain(gates).collect());
        }
        let products = features.keys().cloned().collect();
        for extension in self.extensions.iter().map(|extension| extension.settings) {
            if let Some(feature) = extension.feature.clone() {
                let crates = extension.dependencies.keys().map(switch);
                features.entry(feature).or_default().extend(crates);
            }
        }
        add_features_of_parts(parts, features);
        let default = default_features(self, config, warnings);
        self.features.insert("default".into(), default);
        self.features.insert("full".into(), products);
        self.renamed_modules = renamed_modules(self, modules);
    }
}

/// What a feature lists to turn on a dependency.
fn switch(dependency: &String) -> String {
    format!("dep:{dependency}")
}

/// A product or an extension whose feature has a part's name shares it, since programs may already ask
/// for it. A client has every feature that users choose, so that a new document breaks no `Cargo.toml`.
fn add_features_of_parts(parts: &Parts, features: &mut BTreeMap<String, Vec<String>>) {
    for part in &parts.all {
        if part.status == Status::Gated {
            let needs = part.needs.iter().filter_map(|need| parts.gate(need));
            let crates = part.dependencies.iter().map(switch);
            let enables = needs.chain(crates).chain(part.enables.clone());
            features.entry(part.feature()).or_default().extend(enables);
        } else if part.is_chosen() && parts.has("client") {
            let needs = part.needs.iter().filter_map(|need| parts.get(need));
            let chosen = needs.filter(|need| need.is_chosen()).map(Part::feature);
            features.entry(part.feature()).or_default().extend(chosen);
        }
    }
}

fn renamed_modules(package: &Package, modules: &[Module]) -> Vec<(&'static str, String)> {
    let at_root = package.extensions.iter().filter(|own| own.module.is_none());
    let mut taken: HashSet<_> = at_root.map(|extension| extension.name).collect();
    taken.extend(modules.iter().map(|module| module.name.as_str()));
    let renamed = |own| {
        let mut name = format!("client_{own}");
        while taken.contains(name.as_str()) {
            name.push('_');
        }
        (package.parts.has("client") && taken.contains(own)).then_some((own, name))
    };
    YIELDING_MODULES.into_iter().filter_map(renamed).collect()
}

/// A configuration may serve several documents, so a feature that this one lacks is skipped.
fn default_features(own: &Package, config: &Config, warnings: &mut Vec<Diagnostic>) -> Vec<String> {
    let (features, parts, extensions) = (&own.features, &own.parts, &own.extensions);
    let Some(listed) = &config.settings.package.default_features else {
        let signatures = parts.gate("signatures");
        return ["full".into()].into_iter().chain(signatures).collect();
    };
    let exists = |name: &String| features.contains_key(name) || name == "full";
    let (mut default, missing): (Vec<_>, Vec<_>) = listed.iter().cloned().partition(exists);
    let is_own = config.is_own(&["crate", "default_features"]);
    for name in missing.iter().filter(|_| is_own) {
        let hint = hint(name, features.keys());
        let message = format!("the crate has no feature `{name}`{hint}");
        warnings.push(config.diagnostic("crate.default_features", message));
    }
    // A profile's list is for the whole API. A crate that lacks part of it is a choice already.
    if !missing.is_empty() && (default.is_empty() || !is_own) {
        // It does not pay for the dependencies of an extension that none of its products asks for.
        default.retain(|name| {
            let is_user = |own: &&Extension| own.settings.feature.as_ref() == Some(name);
            let mut users = extensions.iter().filter(is_user).peekable();
            users.peek().is_none() || users.any(|own| own.module.is_some())
        });
        default.push("full".into());
    }
    default
}

/// The first of: the given name, the user's configured one, the lock's, the profile's, the title.
pub fn crate_name(sdk: &Sdk, given: Option<&str>, lock: &Lock) -> Result<String, Diagnostic> {
    let (config, title) = (sdk.config, &sdk.api.title);
    if let Some(name) = given {
        return checked_crate_name(name).map_err(|why| Diagnostic::new("--name", "", why));
    }
    let configured = config.settings.package.name.as_ref();
    let own = configured.filter(|_| config.is_own(&["crate", "name"]));
    if let Some(name) = own.or(lock.crate_name.as_ref()).or(configured) {
        return checked_crate_name(name).map_err(|why| config.diagnostic("crate.name", why));
    }
    let name = config.speller().spell(title, Case::Snake).replace('_', "-");
    let usable =
        checked_crate_name(&name).or_else(|_| checked_crate_name(&format!("{name}-client")));
    Ok(usable.unwrap_or_else(|_| "api-client".into()))
}
