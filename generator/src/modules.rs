//! The names of each product's module, cargo feature and client struct.
//!
//! These come before all other names, since pins and the lock know a type by its module's name.

use std::collections::HashSet;

use itertools::izip;

use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::lock::Lock;
use crate::model::Api;
use crate::text::{self, BUILT_IN_FEATURES, Case, NameRequest, Namespace};

/// The crate's own modules, the crates and primitive types that generated code names, and the
/// methods that `Client` has besides one for each product.
const RESERVED: &str = "common runtime service batch webhook wire lib main bin std core alloc serde \
    serde_json bool str i64 u64 f64 builder from_env base_url new clone default bytes http jiff reqwest call \
    hash eq into try_into raw_call";

/// `common` has neither a feature nor a client.
#[derive(Default)]
pub struct ModuleNames {
    pub name: String,
    pub feature: String,
    /// The struct that has the product's operations as methods.
    pub client: String,
}

/// One for each of the API's modules.
pub fn name(
    api: &Api,
    config: &Config,
    lock: &Lock,
    warnings: &mut Vec<Diagnostic>,
) -> Vec<ModuleNames> {
    let (settings, speller) = (&config.settings, config.speller());

    let extensions = settings.extensions.iter();
    let at_root = extensions.filter_map(|(name, own)| own.product.is_none().then_some(&name[..]));
    let reserved = at_root.chain(RESERVED.split(' '));
    let reserved = reserved.chain(text::unfit_for_modules().map(|name| -> &str { name }));
    let mut space =
        Namespace::new(&speller, Case::Snake, reserved).with_locked(lock.modules.values());

    let tags: Vec<_> = api.modules.iter().skip(1).map(|own| &own.tag).collect();
    let request = |&tag: &&String| NameRequest::new(tag, lock.modules.get(tag)).or_with("api");
    let pin = |&tag: &&String| settings.names.modules.get(tag);
    let mut requests: Vec<_> = tags.iter().map(request).collect();
    space.pin(&mut requests, tags.iter().map(pin).collect());
    let names = space.assign(&requests);
    let features = features(&tags, &names, config, lock);

    let mut modules = vec![ModuleNames::default()];
    modules[0].name = "common".into();
    for (tag, name, feature) in izip!(&tags, names, features) {
        warnings.extend(config.unmet_pin("modules", tag, pin(tag), &name));
        modules.push(ModuleNames {
            client: speller.spell(&format!("{name} client"), Case::Pascal),
            name,
            feature,
        });
    }
    modules
}

/// A product's feature is the one that the lock has, or else its tag, or else its module's name.
fn features(tags: &[&String], modules: &[String], config: &Config, lock: &Lock) -> Vec<String> {
    let mut taken: HashSet<String> = BUILT_IN_FEATURES.map(Into::into).into();
    let locked = tags.iter().map(|&tag| lock.features.get(tag));
    let kept = locked.map(|feature| feature.filter(|&own| taken.insert(own.clone())));
    let mut features: Vec<_> = kept.collect();
    let extensions = config.settings.extensions.values();
    taken.extend(extensions.filter_map(|extension| extension.feature.clone()));
    taken.extend(lock.features.values().cloned());
    for (feature, &tag) in features.iter_mut().zip(tags) {
        let is_usable = text::is_feature_name(tag) && text::without_hex_runs(tag) == *tag;
        *feature = feature.or_else(|| (is_usable && taken.insert(tag.clone())).then_some(tag));
    }
    let mut after_module = |module: &String| {
        let mut feature = module.replace('_', "-");
        while !taken.insert(feature.clone()) {
            feature += "-api";
        }
        feature
    };
    let both = features.into_iter().zip(modules);
    (both.map(|(own, module)| own.cloned().unwrap_or_else(|| after_module(module)))).collect()
}
