//! The crate as Cargo sees it: its name, features and extensions.

use std::collections::BTreeMap;

use super::{Extension, Module};
use crate::config::{Config, Settings};
use crate::diagnostic::Diagnostic;
use crate::lock::Lock;
use crate::text::{BUILT_IN_FEATURES, Case, checked_crate_name, hint};

pub struct Package<'a> {
    pub name: String,
    /// The name as code writes it.
    pub ident: String,
    pub env_prefix: String,
    pub settings: &'a Settings,
    pub extensions: Vec<Extension<'a>>,
    /// Each feature but the runtime's own, with what it turns on.
    pub features: BTreeMap<String, Vec<String>>,
}

pub fn package<'a>(
    name: String,
    modules: &[Module],
    extensions: Vec<Extension<'a>>,
    config: &'a Config,
    warnings: &mut Vec<Diagnostic>,
) -> Package<'a> {
    let mut features = BTreeMap::<_, Vec<_>>::new();
    for product in &modules[1..] {
        let requires = product
            .requires
            .iter()
            .map(|id| modules[id.0].feature.clone());
        features.insert(product.feature.clone(), requires.collect());
    }
    let products = features.keys().cloned().collect();
    for extension in extensions.iter().map(|it| it.settings) {
        if let Some(feature) = extension.feature.clone() {
            let crates = extension.dependencies.keys().map(|it| format!("dep:{it}"));
            features.entry(feature).or_default().extend(crates);
        }
    }
    features.insert(
        "default".into(),
        default_features(&features, config, warnings),
    );
    features.insert("full".into(), products);

    let (settings, ident) = (&config.settings, name.replace('-', "_"));
    let env_prefix = settings.service.env_prefix.clone();
    let env_prefix = env_prefix.unwrap_or(ident.to_uppercase());
    Package {
        name,
        ident,
        env_prefix,
        settings,
        extensions,
        features,
    }
}

/// A configuration may serve several documents, so a feature that this one lacks is skipped.
fn default_features(
    features: &BTreeMap<String, Vec<String>>,
    config: &Config,
    warnings: &mut Vec<Diagnostic>,
) -> Vec<String> {
    let Some(listed) = &config.settings.package.default_features else {
        return vec!["full".into()];
    };
    let is_built_in = |name: &str| name != "default" && BUILT_IN_FEATURES.contains(&name);
    let exists = |name: &String| features.contains_key(name) || is_built_in(name);
    let (mut default, missing): (Vec<_>, Vec<_>) = listed.iter().cloned().partition(exists);
    let is_own = config.is_own(&["crate", "default_features"]);
    if is_own {
        for name in &missing {
            let hint = hint(name, features.keys());
            let message = format!("the crate has no feature `{name}`{hint}");
            warnings.push(config.diagnostic("crate.default_features", message));
        }
    }
    // A profile's list is for the whole API. A crate that lacks part of it is a choice already.
    if !missing.is_empty() && (default.is_empty() || !is_own) {
        default.push("full".into());
    }
    default
}

/// The first of: the given name, the user's configured one, the lock's, the profile's, the title.
pub fn crate_name(
    title: &str,
    config: &Config,
    given: Option<&str>,
    lock: &Lock,
) -> Result<String, Diagnostic> {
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
