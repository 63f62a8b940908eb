//! The hand-written files that this API has the types for, and their hooks: the functions in them that
//! generated code calls to check a type, to reshape a reply or to judge a batch.

use std::collections::{HashMap, HashSet};

use crate::config::{self, Config};
use crate::diagnostic::Diagnostic;
use crate::merge::{Merged, TypeId};
use crate::model::{Api, Kind, ModuleId};
use crate::naming::Names;
use crate::text::{hint, is_snake_name, unfit_for_modules};

/// The modules that generated code has beside an extension.
const TAKEN: &str = "calls models common runtime service batch webhook lib main";

pub struct Extension<'a> {
    pub name: &'a str,
    pub settings: &'a config::Extension,
    pub source: &'a str,
    /// `None` for the crate's root.
    pub module: Option<ModuleId>,
    /// Whether it has a hook for an operation or a type that this document lacks.
    pub has_unused_hook: bool,
    /// The types that it needs and that a pin has renamed, by the names that it knows.
    pub renamed: Vec<(&'a str, TypeId)>,
}

pub struct Extensions<'a> {
    config: &'a Config,
    included: Vec<Extension<'a>>,
    used_hooks: HashSet<&'a String>,
}

impl<'a> Extensions<'a> {
    pub fn new(
        merged: &Merged,
        names: &Names,
        config: &'a Config,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let (api, mut included) = (merged.api, Vec::new());
        for (name, settings) in &config.settings.extensions {
            let mut taken = unfit_for_modules().chain(TAKEN.split(' '));
            if !is_snake_name(name) || taken.any(|it| it == name) {
                let place = format!("extensions.{name:?}");
                return Err(config.diagnostic(place, "this cannot be the name of a module"));
            }
            let tag = settings.product.as_deref();
            let module = tag.and_then(|tag| api.module_of(tag));
            if let (Some(tag), None) = (tag, module) {
                if config.is_own(&["extensions", name, "product"])
                    && !api.left_out.tags.contains(tag)
                {
                    let hint = hint(tag, api.modules.iter().map(|it| &it.tag));
                    let message = format!("the document has no product `{tag}`{hint}");
                    warnings.push(config.diagnostic(format!("extensions.{name}.product"), message));
                }
                continue;
            }
            let need = |need: &'a String| needed(names, module.unwrap_or(ModuleId::COMMON), need);
            let has_scheme = |name: &String| api.service.schemes.iter().any(|it| it.0 == *name);
            if let Some(mut renamed) = settings.needs.iter().map(need).collect::<Option<Vec<_>>>()
                && settings.needs_scheme.iter().all(has_scheme)
            {
                renamed.retain(|(name, id)| names.types[id.0] != *name);
                let source = config.extension_sources.get(name).map_or("", |it| it);
                included.push(Extension {
                    name,
                    settings,
                    source,
                    module,
                    has_unused_hook: false,
                    renamed,
                });
            }
        }
        let used_hooks = HashSet::new();
        Ok(Self {
            config,
            included,
            used_hooks,
        })
    }

    /// The hook of each struct that `[checks]` names.
    pub fn checks(
        &mut self,
        merged: &Merged,
        names: &Names,
        warnings: &mut Vec<Diagnostic>,
    ) -> HashMap<TypeId, String> {
        let (config, mut checks) = (self.config, HashMap::new());
        for (key, hook) in &config.settings.checks {
            let found = checked_struct(merged, names, key);
            match found.and_then(|id| self.call(merged[id].module, hook).map(|_| id)) {
                Ok(id) => drop(checks.insert(id, hook.clone())),
                Err(why) if is_due(merged.api, names, key, config.is_own(&["checks", key])) => {
                    let message = format!("the check is left out: {why}");
                    warnings.push(config.diagnostic(format!("checks.{key:?}"), message));
                }
                Err(_) => {}
            }
        }
        checks
    }

    /// The hook that an operation's settings have at `path`, if the operation can call it.
    pub fn hook(
        &mut self,
        module: ModuleId,
        path: &[&str],
        hook: Option<&'a String>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Option<&'a String> {
        let called = self.call(module, hook?);
        if let Err(why) = &called
            && self.config.is_own(&[&["operations"], path].concat())
        {
            let place = format!("operations.{:?}.{}", path[0], path[1..].join("."));
            warnings.push(self.config.diagnostic(place, why));
        }
        called.ok().and(hook)
    }

    pub fn finish(mut self) -> Vec<Extension<'a>> {
        let settings = &self.config.settings;
        let of_operations =
            (settings.operations.values()).flat_map(|it| [it.judge(), it.reshape.as_ref()]);
        for hook in of_operations.flatten().chain(settings.checks.values()) {
            for extension in &mut self.included {
                let is_its = hook.split("::").next() == Some(extension.name);
                extension.has_unused_hook |= is_its && !self.used_hooks.contains(hook);
            }
        }
        self.included
    }

    /// Notes that code in `module` calls `hook`, or says why it cannot.
    fn call(&mut self, module: ModuleId, hook: &'a String) -> Result<(), String> {
        let parts = hook.split_once("::").filter(|it| is_snake_name(it.1));
        let (name, _) = parts.ok_or_else(|| format!("`{hook}` is not `extension::function`"))?;
        let is_it = |it: &Extension| it.name == name && it.module == Some(module);
        if !self.included.iter().any(is_it) {
            return Err(format!(
                "its product has no extension `{name}`, or lacks what that needs"
            ));
        }
        self.used_hooks.insert(hook);
        Ok(())
    }
}

/// The type that `need` is about, and its name there. `need` is `Type`, `Type.field` or `Type::Variant`.
fn needed<'a>(names: &Names, module: ModuleId, need: &'a str) -> Option<(&'a str, TypeId)> {
    let parts = need.split_once("::").or(need.split_once('.'));
    let (name, member) = parts.unwrap_or((need, ""));
    let id = names.find_type(module, name)?;
    (member.is_empty() || names.members[id.0].iter().any(|name| name == member))
        .then_some((name, id))
}

fn checked_struct(merged: &Merged, names: &Names, key: &str) -> Result<TypeId, String> {
    let (tag, name) = key
        .rsplit_once("::")
        .ok_or("its key is not `product::Type`")?;
    let module = merged.api.module_of(tag);
    let module = module.ok_or_else(|| format!("the document has no product `{tag}`"))?;
    let found = names.find_type(module, name);
    let found = found.filter(|&id| matches!(merged[id].kind, Kind::Struct(_)));
    found.ok_or_else(|| format!("the module of `{tag}` has no struct `{name}`"))
}

/// Whether a check's type should be there. A partial document may lack a type of the profile's, but
/// if it has it, perhaps in `common`, then its check is due.
fn is_due(api: &Api, names: &Names, key: &str, is_own: bool) -> bool {
    let (tag, name) = key.rsplit_once("::").unwrap_or_default();
    if is_own {
        return !api.left_out.tags.contains(tag);
    }
    let has_type = |module| names.find_type(module, name).is_some();
    (api.module_of(tag)).is_some_and(|module| has_type(module) || has_type(ModuleId::COMMON))
}
