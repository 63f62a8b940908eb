//! Rust names: readable, distinct, and the same as in the last run.

mod claims;
mod collisions;
mod keywords;
mod members;
mod merge;
mod methods;
mod modules;
mod namespace;
mod pins;
mod plural;
mod shape;
mod types;
mod words;

pub use self::keywords::{escaped, is_pascal_name, is_snake_name, unfit_for_modules};
pub use self::namespace::{Namespace, Wish};
pub use self::plural::singular;
pub use self::words::{Case, Speller, alternatives, status_words, without_hash};
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Error};
use crate::manifest::Lock;
use crate::model::Api;

pub struct Namer<'a> {
    config: &'a Config,
    lock: &'a Lock,
    speller: Speller,
}

impl<'a> Namer<'a> {
    pub fn new(config: &'a Config, lock: &'a Lock) -> Self {
        let speller = Speller::new(&config.settings.names.words);
        Self {
            config,
            lock,
            speller,
        }
    }

    /// Names the modules, makes one type of schemas that are the same, and names the types.
    pub fn name_types(&self, api: &mut Api, warnings: &mut Vec<Diagnostic>) -> Result<(), Error> {
        self.check_pins(api, warnings)?;
        self.name_modules(api);
        let claims = self.claims(api);
        let claims = self.merge(api, claims);
        self.give_type_names(api, &claims);
        self.report_unmet_pins(api, warnings);
        Ok(())
    }

    /// Names fields, variants, methods and parameters, and puts arguments in order.
    pub fn name_members(&self, api: &mut Api) {
        self.name_type_members(api);
        self.name_methods(api);
    }
}
