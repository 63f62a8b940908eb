//! The hand-written files that this API has the types for, and their hooks: the functions in them that
//! generated code calls to check a type, to reshape a reply or to judge a batch.

use super::{Kind, Sdk, Type};
use crate::config;
use crate::diagnostic::Diagnostic;
use crate::model::{Api, ModuleId};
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

/// Adds the extensions, and keeps only the hooks that they have.
pub fn include(sdk: &mut Sdk, warnings: &mut Vec<Diagnostic>) -> Result<(), Diagnostic> {
    let config = sdk.config;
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
        let is_due = |name| is_due(sdk, (tag, name), is_own);
        // A crate of chosen operations lacks the types that only the others reach.
        let is_whole = config.settings.only_operations.is_none();
        match extension(sdk, name, tag) {
            Ok(extension) => sdk.package.extensions.push(extension),
            Err(why) if is_due(extended) && (is_whole || types.all(is_due)) => {
                let message = format!("the extension is left out: {why}");
                warnings.push(config.diagnostic(format!("extensions.{name}"), message));
            }
            Err(_) => {}
        }
    }
    add_checks(sdk, warnings);
    drop_missing_hooks(sdk, warnings);
    Ok(())
}

/// Gives its hook to each struct that `[checks]` names.
fn add_checks(sdk: &mut Sdk, warnings: &mut Vec<Diagnostic>) {
    let config = sdk.config;
    for (key, hook) in &config.settings.checks {
        let subject @ (tag, name) = key.rsplit_once("::").unwrap_or(("", key));
        let mut add = || {
            if tag.is_empty() {
                return Err("its key is not `product::Type`".into());
            }
            let found = sdk.find_type(module_of(sdk.api, tag)?, name);
            let found = found.map(|ty| (ty.module, ty.id));
            let found = found.map(|(module, id)| (module, &mut sdk.types[id.0].kind));
            let Some((module, Kind::Struct(object))) = found else {
                return Err(format!("the module of `{tag}` has no struct `{name}`"));
            };
            let is_callable = can_call(&sdk.package.extensions, module, hook);
            is_callable.map(|()| object.check = Some(hook.clone()))
        };
        if let Err(why) = add()
            && is_due(sdk, subject, config.is_own(&["checks", key]))
        {
            let message = format!("the check is left out: {why}");
            warnings.push(config.diagnostic(format!("checks.{key:?}"), message));
        }
    }
}

fn drop_missing_hooks(sdk: &mut Sdk, warnings: &mut Vec<Diagnostic>) {
    for method in &mut sdk.methods {
        let (key, module) = (&method.setting_key, method.module);
        let (judge, reshape) = (&mut method.judge, &mut method.reshape);
        for (path, hook) in [(&["batch", "judge"][..], judge), (&["reshape"], reshape)] {
            if let Some(Err(why)) = hook.map(|own| can_call(&sdk.package.extensions, module, own)) {
                *hook = None;
                let is_own = sdk.config.is_own(&[&["operations", key], path].concat());
                let place = format!("operations.{key:?}.{}", path.join("."));
                warnings.extend(is_own.then(|| sdk.config.diagnostic(place, why)));
            }
        }
    }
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
fn extension<'a>(sdk: &Sdk<'a>, name: &'a str, tag: &str) -> Result<Extension<'a>, String> {
    let (api, config, settings) = (sdk.api, sdk.config, &sdk.config.settings.extensions[name]);
    let (module, mut renamed) = (module_of(api, tag)?, Vec::new());
    for need in &settings.needs {
        let (name, member) = parts(need);
        let has_member = |ty: &&Type| ty.kind.members().iter().any(|(_, own)| *own == member);
        let found = if let Some((method, input)) = member.split_once(SETTER) {
            let is_met = is_pascal_name(name) && has_setter(sdk, module, method, input);
            is_met.then_some(&sdk.module(module).client)
        } else {
            let ty = sdk.find_type(module, name);
            (ty.filter(|ty| member.is_empty() || has_member(ty))).map(|ty| &ty.name)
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

fn has_setter(sdk: &Sdk, module: ModuleId, method: &str, input: &str) -> bool {
    let methods = sdk.methods_of(sdk.module(module));
    methods.filter(|own| own.names.method == method).any(|own| {
        let mut parameters = own.inputs().zip(&own.parameters);
        parameters.any(|(at, parameter)| !parameter.required && own.names.input(at) == input)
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
fn is_due(sdk: &Sdk, (tag, name): (&str, &str), is_own: bool) -> bool {
    if is_own {
        return !sdk.api.left_out.tags.contains(tag);
    }
    let has_type = |module| sdk.find_type(module, name).is_some();
    (sdk.api.module_of(tag)).is_some_and(|module| has_type(module) || has_type(ModuleId::COMMON))
}
