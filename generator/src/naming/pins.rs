//! Checking the names and operations that the configuration lists.

use std::collections::HashSet;

use super::{Namer, is_pascal_name, is_snake_name};
use crate::config::suggest;
use crate::diagnostic::{Diagnostic, Error};
use crate::model::Api;

/// The module, if it is given, and the name of a pinned type.
pub fn split(pin: &str) -> (Option<&str>, &str) {
    pin.split_once("::")
        .map_or((None, pin), |(module, name)| (Some(module), name))
}

impl Namer<'_> {
    pub(super) fn check_pins(
        &self,
        api: &Api,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<(), Error> {
        let settings = &self.config.settings;
        let names = &settings.names;
        let fault = |table: &str, key: &str, message: String| {
            Diagnostic::new(&self.config.file, format!("{table}.{key:?}"), message)
        };

        let mut faults = Vec::new();
        for (key, pin) in names
            .types
            .iter()
            .filter(|(_, pin)| !is_pascal_name(split(pin).1))
        {
            faults.push(fault(
                "names.types",
                key,
                format!("`{pin}` is not `Name` or `module::Name`"),
            ));
        }
        for (table, pins) in [
            ("names.methods", &names.methods),
            ("names.modules", &names.modules),
        ] {
            for (key, pin) in pins.iter().filter(|(_, pin)| !is_snake_name(pin)) {
                faults.push(fault(
                    table,
                    key,
                    format!("`{pin}` is not a name in snake_case"),
                ));
            }
        }
        if !faults.is_empty() {
            return Err(Error(faults));
        }

        let is_own = |key: &str| !self.config.is_inherited(key) && settings.products.is_empty();
        let origins: HashSet<_> = api
            .types
            .0
            .iter()
            .map(|def| def.origin().id.as_str())
            .collect();
        let ids: HashSet<_> = api.operations.iter().map(|it| it.id.as_str()).collect();
        let tags: HashSet<_> = api.modules.iter().map(|it| it.tag.as_str()).collect();
        let tables: [(_, Vec<_>, _); 4] = [
            ("names.types", names.types.keys().collect(), &origins),
            ("names.methods", names.methods.keys().collect(), &ids),
            ("names.modules", names.modules.keys().collect(), &tags),
            ("operations", settings.operations.keys().collect(), &ids),
        ];
        for (table, keys, known) in tables {
            for key in keys
                .into_iter()
                .filter(|key| is_own(key) && !known.contains(key.as_str()))
            {
                let mut candidates: Vec<_> = known.iter().copied().collect();
                candidates.sort_unstable();
                let hint = suggest(key, candidates).map(|near| format!("; did you mean {near:?}?"));
                warnings.push(fault(
                    table,
                    key,
                    format!(
                        "matches nothing in the document{}",
                        hint.unwrap_or_default()
                    ),
                ));
            }
        }
        Ok(())
    }

    pub(super) fn report_unmet_pins(&self, api: &Api, warnings: &mut Vec<Diagnostic>) {
        for id in api.types.ids() {
            for origin in &api.types[id].origins {
                let Some(pin) = self.config.settings.names.types.get(&origin.id) else {
                    continue;
                };
                let path = api.path(id);
                if *pin != path && *pin != api.types[id].name {
                    let message = format!(
                        "`{pin}` is reserved, taken or in no module, so the type is `{path}`"
                    );
                    warnings.push(Diagnostic::new(
                        &self.config.file,
                        format!("names.types.{:?}", origin.id),
                        message,
                    ));
                }
            }
        }
    }
}
