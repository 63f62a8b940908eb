//! The crate as cargo sees it: its name, features and extensions.

use std::collections::{BTreeMap, BTreeSet};

use super::extensions::{Included, include};
use crate::config::{Config, Settings, hint};
use crate::diagnostic::Diagnostic;
use crate::manifest::Lock;
use crate::model::{Api, ModuleId};
use crate::naming::{BUILT_IN_FEATURES, Case, Speller, unfit_for_modules};

/// Crates that a client cannot be named after, since it or its users need them.
const WELL_KNOWN: [&str; 12] = [
    "std",
    "core",
    "alloc",
    "test",
    "proc_macro",
    "serde",
    "serde_json",
    "tokio",
    "reqwest",
    "http",
    "bytes",
    "tracing",
];
const LONGEST_NAME: usize = 64;

pub struct Package<'a> {
    pub name: String,
    pub settings: &'a Settings,
    pub extensions: Vec<Included<'a>>,
    /// Each feature but the runtime's own, with what it turns on.
    pub features: BTreeMap<String, Vec<String>>,
}

impl Package<'_> {
    /// The name as code writes it.
    pub fn ident(&self) -> String {
        self.name.replace('-', "_")
    }

    pub fn env_prefix(&self) -> String {
        self.settings
            .service
            .env_prefix
            .clone()
            .unwrap_or_else(|| self.ident().to_uppercase())
    }
}

pub fn package<'a>(
    api: &mut Api,
    config: &'a Config,
    name: Option<&str>,
    lock: &Lock,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Package<'a>, Diagnostic> {
    let settings = &config.settings;
    let name = crate_name(&api.title, config, name, lock)?;
    let extensions = include(api, config, warnings)?;
    link_modules(api);

    let feature = |id: &ModuleId| api.module(*id).feature.clone();
    let products = api.modules.iter().skip(1);
    let mut features: BTreeMap<_, Vec<_>> = products
        .map(|it| {
            (
                it.feature.clone(),
                it.requires.iter().map(feature).collect(),
            )
        })
        .collect();
    let all_products: Vec<_> = features.keys().cloned().collect();
    for extension in extensions.iter().map(|it| it.settings) {
        if let Some(feature) = &extension.feature {
            features.entry(feature.clone()).or_default().extend(
                extension
                    .dependencies
                    .keys()
                    .map(|name| format!("dep:{name}")),
            );
        }
    }

    // A configuration may serve several documents, so a feature that this one lacks is skipped.
    let exists = |name: &String| {
        features.contains_key(name)
            || (name != "default" && BUILT_IN_FEATURES.contains(&name.as_str()))
    };
    let (mut default, missing): (Vec<_>, Vec<_>) = settings
        .package
        .default_features
        .iter()
        .flatten()
        .cloned()
        .partition(exists);
    let is_own = config.is_own(&["crate", "default_features"]);
    for name in missing.iter().filter(|_| is_own) {
        let message = format!(
            "the crate has no feature `{name}`{}",
            hint(name, features.keys())
        );
        warnings.push(Diagnostic::new(
            &config.file,
            "crate.default_features",
            message,
        ));
    }
    if settings.package.default_features.is_none() || (default.is_empty() && !missing.is_empty()) {
        default = vec!["full".into()];
    }
    features.insert("default".into(), default);
    features.insert("full".into(), all_products);
    Ok(Package {
        name,
        settings,
        extensions,
        features,
    })
}

/// The first of: the given name, the user's configured one, the lock's, the profile's, the title.
fn crate_name(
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
        return checked_crate_name(name)
            .map_err(|why| Diagnostic::new(&config.file, "crate.name", why));
    }
    let speller = Speller::new(&config.settings.names.words);
    let name = speller.spell(title, Case::Snake).replace('_', "-");
    let usable =
        checked_crate_name(&name).or_else(|_| checked_crate_name(&format!("{name}-client")));
    Ok(usable.unwrap_or_else(|_| "api-client".into()))
}

pub fn checked_crate_name(name: &str) -> Result<String, String> {
    let ident = name.replace('-', "_");
    let is_plain = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && ident.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if !is_plain || name.len() > LONGEST_NAME {
        return Err(format!(
            "{name:?} is not a crate name: use up to {LONGEST_NAME} letters, digits, `-` and `_`, a letter first"
        ));
    }
    if unfit_for_modules()
        .chain(WELL_KNOWN)
        .any(|taken| taken == ident)
    {
        return Err(format!(
            "{name:?} is a keyword, or a crate that the client needs"
        ));
    }
    Ok(name.into())
}

/// A type stays in its module when another product starts to use it, so that product needs it.
fn link_modules(api: &mut Api) {
    let of_types = api
        .types
        .0
        .iter()
        .flat_map(|def| def.kind.uses().map(|used| (def.module, used)));
    let of_endpoints = api.endpoints().flat_map(|it| {
        it.uses()
            .filter_map(|used| Some((it.module, used.ty.named()?)))
    });
    let links: BTreeSet<_> = of_types
        .chain(of_endpoints)
        .map(|(user, used)| (user, api.types[used].module))
        .collect();
    for (user, used) in links
        .into_iter()
        .filter(|&(user, used)| user != used && used != ModuleId::COMMON)
    {
        api.modules[user.0].requires.push(used);
    }
    let mut pending = vec![ModuleId::COMMON];
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut api.modules[id.0].always_on, true) {
            pending.extend(&api.modules[id.0].requires);
        }
    }
}
