//! Checking the names and operations that the configuration lists.

use super::{Namer, is_pascal_name, is_snake_name};
use crate::config::hint;
use crate::diagnostic::{Diagnostic, Error};
use crate::model::{Api, Scheme};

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
            return Err(Error::new(faults));
        }

        let origins = api.types.0.iter().map(|def| &def.origin().id);
        let ids = (api.operations.iter().map(|it| &it.id)).chain(&api.left_out.operation_ids);
        let tags = api
            .modules
            .iter()
            .map(|it| &it.tag)
            .chain(&api.left_out.tags);
        let schemes =
            api.service.schemes.iter().filter_map(|(name, scheme)| {
                matches!(scheme, Scheme::ApiKey { .. }).then_some(name)
            });
        let config = self.config;
        let types = names
            .types
            .keys()
            .filter(|id| config.is_own(&["names", "types", id]) && !api.left_out.has_origin(id));
        let service = &settings.service;
        warnings.extend(config.unmatched(&["names", "types"], types, origins));
        warnings.extend(config.unmatched(&["names", "methods"], names.methods.keys(), ids.clone()));
        warnings.extend(config.unmatched(&["names", "modules"], names.modules.keys(), tags));
        warnings.extend(config.unmatched(&["operations"], settings.operations.keys(), ids));
        warnings.extend(config.unmatched(
            &["service", "key_prefixes"],
            service.key_prefixes.keys(),
            schemes.clone(),
        ));
        if let Some(name) = &service.api_key_scheme
            && config.is_own(&["service", "api_key_scheme"])
            && !schemes.clone().any(|it| it == name)
        {
            let message = format!(
                "the document has no API key scheme `{name}`{}",
                hint(name, schemes)
            );
            warnings.push(Diagnostic::new(
                &config.file,
                "service.api_key_scheme",
                message,
            ));
        }
        Ok(())
    }

    pub(super) fn report_unmet_pins(&self, api: &Api, warnings: &mut Vec<Diagnostic>) {
        let names = &self.config.settings.names;
        let mut warn = |table: &str, key: &str, message: String| {
            let place = format!("names.{table}.{key:?}");
            warnings.push(Diagnostic::new(&self.config.file, place, message));
        };
        for id in api.types.ids() {
            for origin in &api.types[id].origins {
                let Some(pin) = names.types.get(&origin.id) else {
                    continue;
                };
                let path = api.path(id);
                if *pin != path && *pin != api.types[id].name {
                    let message = format!(
                        "`{pin}` is reserved, taken or in no module, so the type is `{path}`"
                    );
                    warn("types", &origin.id, message);
                }
            }
        }
        let methods =
            (api.operations.iter()).map(|it| ("methods", &names.methods, &it.id, &it.names.method));
        let modules =
            (api.modules.iter().skip(1)).map(|it| ("modules", &names.modules, &it.tag, &it.name));
        for (table, pins, key, name) in methods.chain(modules) {
            if let Some(pin) = pins.get(key).filter(|pin| *pin != name) {
                warn(
                    table,
                    key,
                    format!("`{pin}` is reserved or taken, so the name is `{name}`"),
                );
            }
        }
    }
}
