//! The cargo feature of each product.

use std::collections::HashSet;

use super::{Namer, without_hash};
use crate::model::{Api, Module};

/// The features that every crate has.
pub const BUILT_IN_FEATURES: [&str; 4] = ["default", "full", "blocking", "chrono"];

impl Namer<'_> {
    /// The feature that the lock has, or else the tag, or else the module's name.
    pub(super) fn name_features(&self, api: &mut Api) {
        let mut taken: HashSet<String> = BUILT_IN_FEATURES.map(Into::into).into();
        for module in unnamed(api) {
            if let Some(locked) = self.lock.features.get(&module.tag)
                && taken.insert(locked.clone())
            {
                module.feature = locked.clone();
            }
        }
        let extensions = self.config.settings.extensions.values();
        taken.extend(extensions.filter_map(|it| it.feature.clone()));
        taken.extend(self.lock.features.values().cloned());
        for module in unnamed(api) {
            let tag = &module.tag;
            if is_feature_name(tag) && without_hash(tag) == *tag && taken.insert(tag.clone()) {
                module.feature = tag.clone();
            }
        }
        for module in unnamed(api) {
            module.feature = module.name.replace('_', "-");
            while !taken.insert(module.feature.clone()) {
                module.feature += "-api";
            }
        }
    }
}

fn unnamed(api: &mut Api) -> impl Iterator<Item = &mut Module> {
    let products = api.modules.iter_mut().skip(1);
    products.filter(|module| module.feature.is_empty())
}

/// By the rule of crates.io, which is stricter than cargo's.
pub fn is_feature_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'))
}
