//! The hand-written files that this API has the types for, and their hooks: the functions in them that
//! generated code calls to check a type, to reshape a reply or to judge a batch.

use std::collections::HashMap;

use crate::config::{self, Config};
use crate::diagnostic::Diagnostic;
use crate::merge::{Merged, TypeId};
use crate::model::{Api, Input, Kind, ModuleId};
use crate::naming::Names;
use crate::text::{hint, is_pascal_name, is_snake_name, unfit_for_modules};

/// The modules that generated code has beside an extension.
const TAKEN: &str = "calls models common runtime service batch webhook lib main";
/// What marks a need such as `PetsClient::list_pets().with_name`.
const SETTER: &str = "().with_";

pub struct Extension<'a> {
    pub name: &'a str,
    pub settings: &'a config::Extension,
    pub source: &'a str,
    /// `None` for the crate's root.
    pub module: Option<ModuleId>,
    /// The types that it needs and that a pin has renamed: the name that it knows, and the new one.
    pub renamed: Vec<(&'a str, String)>,
}

pub fn included<'a>(
    api: &Api,
    names: &Names,
    config: &'a Config,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Extension<'a>>, Diagnostic> {
    let mut included = Vec::new();
    for (name, settings) in &config.settings.extensions {
        let mut taken = unfit_for_modules().chain(TAKEN.split(' '));
        if !is_snake_name(name) || taken.any(|taken| taken == name) {
            let place = format!("extensions.{name:?}");
            return Err(config.diagnostic(place, "this cannot be the name of a module"));
        }
        let tag = settings.product.as_deref().unwrap_or("common");
        let needs = settings.needs.iter().filter(|need| !need.contains(SETTER));
        let mut types = needs.map(|need| parts(need).0);
        let extended = types.next().unwrap_or("");
        let is_own = config.is_own(&["extensions", name]);
        let is_due = |name| is_due(api, names, (tag, name), is_own);
        // A crate of chosen operations lacks the types that only the others reach.
        let is_whole = config.settings.only_operations.is_none();
        match extension(api, names, config, name) {
            Ok(extension) => included.push(extension),
            Err(why) if is_due(extended) && (is_whole || types.all(is_due)) => {
                let message = format!("the extension is left out: {why}");
                warnings.push(config.diagnostic(format!("extensions.{name}"), message));
            }
            Err(_) => {}
        }
    }
    Ok(included)
}

/// The hook of each struct that `[checks]` names.
pub fn checks(
    included: &[Extension],
    merged: &Merged,
    names: &Names,
    config: &Config,
    warnings: &mut Vec<Diagnostic>,
) -> HashMap<TypeId, String> {
    let mut checks = HashMap::new();
    for (key, hook) in &config.settings.checks {
        let subject @ (tag, name) = key.rsplit_once("::").unwrap_or(("", key));
        let checked_struct = || {
            if tag.is_empty() {
                return Err("its key is not `product::Type`".into());
            }
            let found = names.find_type(module_of(merged.api, tag)?, name);
            let found = found.filter(|&id| matches!(merged[id].kind, Kind::Struct(_)));
            let id = found.ok_or(format!("the module of `{tag}` has no struct `{name}`"))?;
            can_call(included, merged[id].module, hook).map(|()| id)
        };
        match checked_struct() {
            Ok(id) => drop(checks.insert(id, hook.clone())),
            Err(why) if is_due(merged.api, names, subject, config.is_own(&["checks", key])) => {
                let message = format!("the check is left out: {why}");
                warnings.push(config.diagnostic(format!("checks.{key:?}"), message));
            }
            Err(_) => {}
        }
    }
    checks
}

/// The hook that an operation's settings have at `path`, if the operation can call it.
pub fn hook<'a>(
    included: &[Extension],
    module: ModuleId,
    path: &[&str],
    hook: &'a String,
    config: &Config,
    warnings: &mut Vec<Diagnostic>,
) -> Option<&'a String> {
    let Err(why) = can_call(included, module, hook) else {
        return Some(hook);
    };
    if config.is_own(&[&["operations"], path].concat()) {
        let place = format!("operations.{:?}.{}", path[0], path[1..].join("."));
        warnings.push(config.diagnostic(place, why));
    }
    None
}

/// An error says why code in `module` cannot call `hook`.
fn can_call(included: &[Extension], module: ModuleId, hook: &str) -> Result<(), String> {
    let parts = hook.split_once("::").filter(|parts| is_snake_name(parts.1));
    let (name, _) = parts.ok_or_else(|| format!("`{hook}` is not `extension::function`"))?;
    let is_it = |found: &Extension| found.name == name && found.module == Some(module);
    let why = || format!("its product has no extension `{name}`, or lacks what that needs");
    included.iter().any(is_it).then_some(()).ok_or_else(why)
}

/// An error says what the document lacks for it.
fn extension<'a>(
    api: &Api,
    names: &Names,
    config: &'a Config,
    name: &'a str,
) -> Result<Extension<'a>, String> {
    let settings = &config.settings.extensions[name];
    let tag = settings.product.as_deref().unwrap_or("common");
    let (module, mut renamed) = (module_of(api, tag)?, Vec::new());
    for need in &settings.needs {
        let (name, member) = parts(need);
        let has_member = |id: &TypeId| names.members[id.0].iter().any(|own| own == member);
        let found = if let Some((method, input)) = member.split_once(SETTER) {
            let is_met = is_pascal_name(name) && has_setter(api, names, module, method, input);
            is_met.then_some(&names.modules[module.0].client)
        } else {
            let id = names.find_type(module, name);
            id.filter(|id| member.is_empty() || has_member(id))
                .map(|id| &names.types[id.0])
        };
        let found = found.ok_or_else(|| format!("the module of `{tag}` has no `{need}`"))?;
        renamed.extend((found != name).then(|| (name, found.clone())));
    }
    let is_missing = |scheme: &&String| api.service.schemes.iter().all(|own| own.0 != **scheme);
    if let Some(scheme) = settings.needs_scheme.iter().find(is_missing) {
        return Err(format!("the document has no security scheme `{scheme}`"));
    }
    Ok(Extension {
        name,
        settings,
        source: config.extension_sources.get(name).map_or("", |text| text),
        module: settings.product.is_some().then_some(module),
        renamed,
    })
}

fn has_setter(api: &Api, names: &Names, module: ModuleId, method: &str, input: &str) -> bool {
    let mut methods = api.operations.iter().zip(&names.methods);
    let found = methods.find(|(operation, own)| operation.module == module && own.method == method);
    found.is_some_and(|(operation, own)| {
        let is_it = |at| own.input(Input::Parameter(at)) == input;
        (operation.parameters.iter().enumerate()).any(|(at, own)| !own.required && is_it(at))
    })
}

/// The type and the member in `Type`, `Type.field` or `Type::Variant`.
fn parts(need: &str) -> (&str, &str) {
    let parts = need.split_once("::").or(need.split_once('.'));
    parts.unwrap_or((need, ""))
}

fn module_of(api: &Api, tag: &str) -> Result<ModuleId, String> {
    let hint = || hint(tag, api.modules.iter().map(|module| &module.tag));
    (api.module_of(tag)).ok_or_else(|| format!("the document has no product `{tag}`{}", hint()))
}

/// Whether the loss of an extension or a check is worth a warning. The profile serves partial documents
/// too, so one of its own is due only if the type that it is for is there, perhaps in `common`.
fn is_due(api: &Api, names: &Names, (tag, name): (&str, &str), is_own: bool) -> bool {
    if is_own {
        return !api.left_out.tags.contains(tag);
    }
    let has_type = |module| names.find_type(module, name).is_some();
    (api.module_of(tag)).is_some_and(|module| has_type(module) || has_type(ModuleId::COMMON))
}
