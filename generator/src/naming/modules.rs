//! The module and the client struct of each product.

use super::{Case, Namer, Namespace, Wish, unfit_for_modules};
use crate::model::Api;

/// The crate's own modules, the crates and primitive types that generated code names, and the
/// methods that `Client` has besides one for each product.
const RESERVED: [&str; 34] = [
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
    "bytes",
    "http",
    "jiff",
    "reqwest",
    "call",
    "hash",
    "eq",
    "into",
    "try_into",
];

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
            .filter(|(_, it)| it.product.is_none())
            .map(|(name, _)| name.as_str());
        let reserved = RESERVED
            .into_iter()
            .chain(unfit_for_modules().map(|name| -> &str { name }))
            .chain(extensions);
        let mut names = Namespace::new(&self.speller, Case::Snake, reserved)
            .holding(self.lock.modules.values());
        let mut wishes: Vec<_> = (products.iter())
            .map(|it| Wish::new(&it.tag, self.lock.modules.get(&it.tag)).or_with("api"))
            .collect();
        let pins = products
            .iter()
            .map(|it| settings.names.modules.get(&it.tag));
        names.pin(&mut wishes, pins.collect());
        for (module, name) in products.iter_mut().zip(names.grant(&wishes)) {
            module.client = self.speller.spell(&format!("{name} client"), Case::Pascal);
            module.name = name;
        }
    }
}
