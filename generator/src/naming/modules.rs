//! The name, cargo feature and client struct of each product.

use std::collections::HashSet;

use super::{Case, Namer, Namespace, Wish, unfit_for_modules};
use crate::model::Api;

/// The crate's own modules, the crates and primitive types that generated code names, and the
/// methods that `Client` has besides one for each product.
const RESERVED: [&str; 32] = [
    "common",
    "runtime",
    "service",
    "batch",
    "webhook",
    "wire",
    "lib",
    "main",
    "bin",
    "std",
    "core",
    "alloc",
    "serde",
    "serde_json",
    "bool",
    "str",
    "i64",
    "u64",
    "f64",
    "builder",
    "from_env",
    "base_url",
    "new",
    "clone",
    "default",
    "http",
    "reqwest",
    "call",
    "hash",
    "eq",
    "into",
    "try_into",
];

/// The features that a crate has besides its products.
const FEATURES: [&str; 4] = ["default", "full", "blocking", "chrono"];

impl Namer<'_> {
    pub(super) fn name_modules(&self, api: &mut Api) {
        let settings = &self.config.settings;
        let Some((common, products)) = api.modules.split_first_mut() else {
            return;
        };
        common.name = "common".into();

        let extensions = settings
            .extensions
            .iter()
            .filter(|(_, it)| it.module.is_none())
            .map(|(name, _)| name.as_str());
        let reserved = RESERVED
            .into_iter()
            .chain(unfit_for_modules().map(|name| -> &str { name }))
            .chain(extensions);
        let mut names = Namespace::new(&self.speller, Case::Snake, reserved)
            .holding(self.lock.modules.values());
        let wishes: Vec<_> = (products.iter())
            .map(|it| {
                Wish::new(
                    &it.tag,
                    settings
                        .names
                        .modules
                        .get(&it.tag)
                        .or(self.lock.modules.get(&it.tag)),
                )
                .or_with("api")
            })
            .collect();
        let names = names.grant(&wishes);

        let of_extensions = settings
            .extensions
            .values()
            .filter_map(|it| it.feature.clone());
        let mut features: HashSet<String> = FEATURES
            .into_iter()
            .map(Into::into)
            .chain(of_extensions)
            .collect();
        for (module, name) in products.iter_mut().zip(names) {
            module.client = self.speller.spell(&format!("{name} client"), Case::Pascal);
            module.name = name;
            if is_feature_name(&module.tag) && features.insert(module.tag.clone()) {
                module.feature = module.tag.clone();
            }
        }
        for module in products
            .iter_mut()
            .filter(|module| module.feature.is_empty())
        {
            module.feature = module.name.replace('_', "-");
            while !features.insert(module.feature.clone()) {
                module.feature += "-api";
            }
        }
    }
}

/// By the rule of crates.io, which is stricter than cargo's.
fn is_feature_name(tag: &str) -> bool {
    tag.starts_with(|c: char| c.is_ascii_alphanumeric())
        && tag
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'))
        && super::without_hash(tag) == tag
}
