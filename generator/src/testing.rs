//! What the unit tests of the stages share: a small document, taken as far as a test needs.

#[path = "../../tests/src/reference.rs"]
pub mod reference;

use std::path::Path;

use serde_json::Value;

use crate::config::Config;
use crate::document::Source;
use crate::lock::Lock;
use crate::matching::{Matches, matches};
use crate::merge::{Merged, merge};
use crate::model::Api;
use crate::modules::{self, ModuleNames};

pub struct Fixture {
    pub api: Api,
    pub config: Config,
    pub lock: Lock,
    pub modules: Vec<ModuleNames>,
}

impl Fixture {
    /// In `yaml`, `@Name@` is a reference, and `A.` and `B.` are two hashes. So they are in `lock`.
    pub fn new(yaml: &str, lock: Value) -> Self {
        let hashed = |text: &str| {
            let text = text.replace("A.", &format!("{}.", "a".repeat(64)));
            text.replace("B.", &format!("{}.", "b".repeat(64)))
        };
        let pieces = yaml.split('@').enumerate().map(|(at, it)| match at % 2 {
            0 => it.into(),
            _ => format!("{{ $ref: '#/components/schemas/{it}' }}"),
        });
        let text = hashed(&format!("openapi: 3.1.0\n{}", pieces.collect::<String>()));
        let source = Source::new(Path::new("api"), text.as_bytes()).unwrap();
        let (config, warnings) = (Config::default(), &mut Vec::new());
        let document = source.parse([], warnings).unwrap();
        let api = crate::lower::lower(&document, &config, &[], warnings).unwrap();
        let lock = serde_json::from_str(&hashed(&lock.to_string())).unwrap();
        let modules = modules::name(&api, &config, &lock, warnings);
        Self {
            api,
            config,
            lock,
            modules,
        }
    }

    pub fn matches(&self) -> Matches<'_> {
        matches(
            &self.api,
            &self.modules,
            &self.config,
            &self.lock,
            &mut Vec::new(),
        )
    }

    pub fn merged(&self) -> Merged<'_> {
        merge(&self.api, &self.modules, &self.matches(), &self.config)
    }
}
