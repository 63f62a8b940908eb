//! Rust names: readable, distinct, and the same as in the last run.

mod claims;
mod collisions;
mod features;
mod keywords;
mod members;
mod merge;
mod methods;
mod modules;
mod namespace;
mod pins;
mod plural;
mod shape;
mod shape_bytes;
mod trace;
mod types;
mod words;

use std::collections::HashMap;

pub use self::features::{BUILT_IN_FEATURES, is_feature_name};
pub use self::keywords::{escaped, is_pascal_name, is_snake_name, unfit_for_modules};
pub use self::namespace::{Namespace, Wish};
pub use self::plural::singular;
pub use self::words::{Alternatives, Case, Speller, status_words, without_hash};
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Error};
use crate::manifest::{Lock, LockedType};
use crate::model::{Api, TypeDef};

pub struct Namer<'a> {
    config: &'a Config,
    lock: &'a Lock,
    by_origin: HashMap<&'a str, &'a LockedType>,
    speller: Speller,
}

impl<'a> Namer<'a> {
    pub fn new(config: &'a Config, lock: &'a Lock) -> Self {
        let speller = Speller::new(&config.settings.names.words);
        Self {
            config,
            lock,
            by_origin: lock.types_by_origin(),
            speller,
        }
    }

    /// Names the modules, makes one type of schemas that are the same, and names the types.
    pub fn name_types(&self, api: &mut Api, warnings: &mut Vec<Diagnostic>) -> Result<(), Error> {
        self.check_pins(api, warnings)?;
        self.name_modules(api);
        self.name_features(api);
        let claims = self.claims(api);
        let claims = self.merge(api, claims);
        self.give_type_names(api, &claims);
        Ok(())
    }

    /// Names fields, variants, methods and parameters, and puts arguments in order.
    pub fn name_members(&self, api: &mut Api, warnings: &mut Vec<Diagnostic>) {
        self.name_type_members(api);
        self.name_methods(api);
        self.report_unmet_pins(api, warnings);
    }

    /// What was promised of a type's members. One that has a new name takes its promises along.
    fn promises(&self, path: &str, def: &TypeDef) -> Option<&'a LockedType> {
        let by_origin = || {
            def.origins
                .iter()
                .find_map(|it| self.by_origin.get(&*it.id).copied())
        };
        (self.lock.types.get(path).or_else(by_origin)).filter(|it| it.is_recorded())
    }
}
