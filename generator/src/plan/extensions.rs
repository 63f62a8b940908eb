//! The hand-written files that this API has the types for, and the hooks that they provide.

use std::collections::{HashMap, HashSet};

use crate::config::{Config, Extension};
use crate::diagnostic::Diagnostic;
use crate::model::{Api, Kind, ModuleId, TypeId};
use crate::naming::{is_snake_name, unfit_for_modules};

pub struct Included<'a> {
    pub name: &'a str,
    pub settings: &'a Extension,
    pub source: &'a str,
    /// `None` for the crate's root.
    pub module: Option<ModuleId>,
    /// Whether it has a hook for an operation or a type that this document lacks.
    pub has_idle_hook: bool,
}

/// The modules that generated code has beside an extension.
const TAKEN: [&str; 9] = [
    "calls", "models", "common", "runtime", "service", "batch", "webhook", "lib", "main",
];

pub fn include<'a>(api: &mut Api, config: &'a Config) -> Result<Vec<Included<'a>>, Diagnostic> {
    let by_path: HashMap<_, _> = api.types.ids().map(|id| (api.path(id), id)).collect();
    let mut included = Vec::new();
    for (name, settings) in &config.settings.extensions {
        if !is_snake_name(name) || unfit_for_modules().chain(TAKEN).any(|taken| taken == name) {
            return Err(Diagnostic::new(
                &config.file,
                format!("extensions.{name:?}"),
                "this cannot be the name of a module",
            ));
        }
        let module = settings
            .module
            .as_ref()
            .map(|name| api.module_ids().find(|&id| api.module(id).name == *name));
        let has = |need: &String| {
            has(
                api,
                &by_path,
                settings.module.as_deref().unwrap_or("common"),
                need,
            )
        };
        let has_scheme =
            |name: &String| api.service.schemes.iter().any(|(scheme, _)| scheme == name);
        if module != Some(None)
            && settings.needs.iter().all(has)
            && settings.needs_scheme.iter().all(has_scheme)
        {
            let source = config
                .extension_sources
                .get(name)
                .map_or("", String::as_str);
            included.push(Included {
                name,
                settings,
                source,
                module: module.flatten(),
                has_idle_hook: false,
            });
        }
    }

    let judges = config
        .settings
        .operations
        .values()
        .filter_map(|it| it.batch.as_ref()?.judge.as_ref());
    let mut idle: HashSet<_> = judges.chain(config.settings.checks.values()).collect();
    let mut hook = |module: ModuleId, path: &String| {
        let (extension, function) = path.split_once("::")?;
        let is_there = included
            .iter()
            .any(|it| it.name == extension && it.module == Some(module));
        if is_there {
            idle.remove(path);
        }
        (is_there && is_snake_name(function)).then(|| path.clone())
    };
    for (path, function) in &config.settings.checks {
        let def = by_path.get(path).map(|&id| &mut api.types[id]);
        if let Some(def) = def
            && let Kind::Struct(object) = &mut def.kind
        {
            object.check = hook(def.module, function);
        }
    }
    for operation in &mut api.operations {
        let judge = config
            .settings
            .operations
            .get(&operation.id)
            .and_then(|it| it.batch.as_ref()?.judge.as_ref());
        if let Some(batch) = &mut operation.batch {
            batch.judge = judge.and_then(|path| hook(operation.module, path));
        }
    }
    for extension in &mut included {
        extension.has_idle_hook = idle
            .iter()
            .any(|path| path.split("::").next() == Some(extension.name));
    }
    Ok(included)
}

/// `need` is `Type`, `Type.field` or `Type::Variant`.
fn has(api: &Api, by_path: &HashMap<String, TypeId>, module: &str, need: &str) -> bool {
    let (name, member) = need
        .split_once("::")
        .or(need.split_once('.'))
        .unwrap_or((need, ""));
    let Some(&id) = by_path.get(&format!("{module}::{name}")) else {
        return false;
    };
    member.is_empty()
        || match &api.types[id].kind {
            Kind::Struct(object) => object.fields.iter().any(|field| field.name == member),
            Kind::Enum(values) => values.iter().any(|value| value.name == member),
            Kind::Union(union) => union.variants.iter().any(|variant| variant.name == member),
            Kind::Wrapper(_) | Kind::Alias(_) => false,
        }
}
