//! The functions of extensions that generated code calls: checks of types, and judges of batches.

use std::collections::HashSet;

use super::extensions::{Included, module_of, type_in};
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::model::{Api, Kind, ModuleId, TypeDef};
use crate::naming::{is_snake_name, without_hash};

pub fn attach(
    api: &mut Api,
    config: &Config,
    included: &mut [Included<'_>],
    warnings: &mut Vec<Diagnostic>,
) {
    let settings = &config.settings;
    let judge_of = |id: &String| settings.operations.get(id)?.batch.as_ref()?.judge.as_ref();
    let judges = settings.operations.keys().filter_map(judge_of);
    let mut idle: HashSet<_> = judges.chain(settings.checks.values()).collect();

    for (key, hook) in &settings.checks {
        let is_own = config.is_own(&["checks", key]);
        match attach_check(api, included, key, hook) {
            Ok(()) => drop(idle.remove(hook)),
            // A partial document may lack a type of the profile's. If it has it, its check is due.
            Err(_) if !is_due(api, key, is_own) => {}
            Err(why) => {
                let message = format!("the check is left out: {why}");
                warnings.push(Diagnostic::new(
                    &config.file,
                    format!("checks.{key:?}"),
                    message,
                ));
            }
        }
    }
    for operation in &mut api.operations {
        let id = &operation.id;
        let (Some(batch), Some(hook)) = (&mut operation.batch, judge_of(id)) else {
            continue;
        };
        match callable(included, operation.module, hook) {
            Ok(()) => {
                idle.remove(hook);
                batch.judge = Some(hook.clone());
            }
            Err(why) if config.is_own(&["operations", id, "batch", "judge"]) => {
                let place = format!("operations.{id:?}.batch.judge");
                warnings.push(Diagnostic::new(&config.file, place, why));
            }
            Err(_) => {}
        }
    }
    for extension in included {
        let is_its = |hook: &&String| hook.split("::").next() == Some(extension.name);
        extension.has_idle_hook = idle.iter().any(is_its);
    }
}

fn attach_check(
    api: &mut Api,
    included: &[Included<'_>],
    key: &str,
    hook: &str,
) -> Result<(), String> {
    let (tag, name) = key
        .rsplit_once("::")
        .ok_or("its key is not `product::Type`")?;
    let module =
        module_of(api, tag).ok_or_else(|| format!("the document has no product `{tag}`"))?;
    let kind = type_in(api, module, name).map(|id| &mut api.types[id].kind);
    let Some(Kind::Struct(object)) = kind else {
        return Err(format!("the module of `{tag}` has no struct `{name}`"));
    };
    callable(included, module, hook)?;
    object.check = Some(hook.into());
    Ok(())
}

/// Whether the check's type should be there, or is: perhaps renamed, or in `common`.
fn is_due(api: &Api, key: &str, is_own: bool) -> bool {
    let (tag, name) = key.rsplit_once("::").unwrap_or_default();
    if is_own {
        return !api.left_out.tags.contains(tag);
    }
    module_of(api, tag).is_some_and(|module| {
        let is_it = |def: &TypeDef| {
            let mut ids = def.origins.iter().map(|origin| &origin.id);
            def.name == name || ids.any(|id| id.ends_with(name) && without_hash(id) == name)
        };
        let mut near =
            (api.types.0.iter()).filter(|def| [module, ModuleId::COMMON].contains(&def.module));
        near.any(is_it)
    })
}

/// Whether code in `module` can call `hook`.
fn callable(included: &[Included<'_>], module: ModuleId, hook: &str) -> Result<(), String> {
    let parts = hook
        .split_once("::")
        .filter(|(_, function)| is_snake_name(function));
    let (name, _) = parts.ok_or_else(|| format!("`{hook}` is not `extension::function`"))?;
    match included
        .iter()
        .any(|it| it.name == name && it.module == Some(module))
    {
        true => Ok(()),
        false => Err(format!(
            "its product has no extension `{name}`, or lacks what that needs"
        )),
    }
}
