//! The hand-written files that this API has the types for.

use super::hooks;
use crate::config::{Config, Extension, hint};
use crate::diagnostic::Diagnostic;
use crate::model::{Api, Kind, ModuleId, TypeDef, TypeId};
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

pub fn include<'a>(
    api: &mut Api,
    config: &'a Config,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Included<'a>>, Diagnostic> {
    let mut included = Vec::new();
    for (name, settings) in &config.settings.extensions {
        if !is_snake_name(name) || unfit_for_modules().chain(TAKEN).any(|taken| taken == name) {
            return Err(Diagnostic::new(
                &config.file,
                format!("extensions.{name:?}"),
                "this cannot be the name of a module",
            ));
        }
        let tag = settings.product.as_deref();
        let module = tag.and_then(|tag| module_of(api, tag));
        if let (Some(tag), None) = (tag, module) {
            if config.is_own(&["extensions", name, "product"]) && !api.left_out.tags.contains(tag) {
                let tags = api.modules.iter().map(|it| &it.tag);
                let message = format!("the document has no product `{tag}`{}", hint(tag, tags));
                warnings.push(Diagnostic::new(
                    &config.file,
                    format!("extensions.{name}.product"),
                    message,
                ));
            }
            continue;
        }
        let has = |need: &String| has(api, module.unwrap_or(ModuleId::COMMON), need);
        let has_scheme =
            |name: &String| api.service.schemes.iter().any(|(scheme, _)| scheme == name);
        if settings.needs.iter().all(has) && settings.needs_scheme.iter().all(has_scheme) {
            included.push(Included {
                name,
                settings,
                source: config
                    .extension_sources
                    .get(name)
                    .map_or("", String::as_str),
                module,
                has_idle_hook: false,
            });
        }
    }
    hooks::attach(api, config, &mut included, warnings);
    Ok(included)
}

/// A product's module by its tag, which unlike its name no pin can change.
pub(super) fn module_of(api: &Api, tag: &str) -> Option<ModuleId> {
    let product = api
        .module_ids()
        .skip(1)
        .find(|&id| api.module(id).tag == tag);
    product.or((tag == "common").then_some(ModuleId::COMMON))
}

pub(super) fn type_in(api: &Api, module: ModuleId, name: &str) -> Option<TypeId> {
    let is_it = |def: &TypeDef| def.module == module && def.name == name;
    api.types.0.iter().position(is_it).map(TypeId)
}

/// `need` is `Type`, `Type.field` or `Type::Variant`.
fn has(api: &Api, module: ModuleId, need: &str) -> bool {
    let (name, member) = need
        .split_once("::")
        .or(need.split_once('.'))
        .unwrap_or((need, ""));
    let Some(id) = type_in(api, module, name) else {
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
