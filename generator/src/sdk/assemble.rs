//! Joining the results of the earlier stages.

use std::collections::{BTreeSet, HashSet};

use super::layout::{self, Layout};
use super::types::*;
use super::{Method, Module, SchemaRecord, Sdk, TypeId};
use super::{extensions, package, parts, successors, summaries, views, webhooks};
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::matching::Matches;
use crate::merge::Merged;
use crate::model::{self, Api, Docs, ModuleId, Ty, reachable};
use crate::modules::ModuleNames;
use crate::naming::{Names, enum_constants};
use crate::plan::{Plan, StructPlan};

/// `crate_name` is the one given on the command line, if any.
pub fn assemble<'a>(
    (api, config): (&'a Api, &'a Config),
    matches: Matches,
    merged: Merged,
    plan: Plan,
    names: Names,
    crate_name: Option<&str>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Sdk<'a>, Diagnostic> {
    let name = package::crate_name(&api.title, config, crate_name, matches.lock)?;
    let extensions = extensions::included(api, &names, config, warnings)?;
    let mut checks = extensions::checks(&extensions, &merged, &names, config, warnings);
    let mut successors = successors::of(api, &matches, config, warnings).into_iter();
    let summaries = summaries::of(&merged);
    let files = layout::files(&merged, &names, config);
    let modules = modules(api, &merged, names.modules, files);

    let schemas = api.schemas.ids().zip(matches.schemas);
    let schemas = schemas.map(|(id, found)| SchemaRecord {
        ty: merged.type_of(id),
        earlier_id: found.earlier.map(|earlier| earlier.id.into()),
        fingerprint: found.fingerprint,
    });
    let schemas = schemas.collect();

    let (mut methods, mut keys) = (Vec::new(), Vec::new());
    let operations = api.operations.iter().zip(matches.operations);
    for (((operation, found), plan), names) in operations.zip(plan.operations).zip(names.methods) {
        let (key, module) = (found.setting_key, operation.module);
        let mut hook = |path: &[&str], hook: Option<_>| {
            extensions::hook(&extensions, module, path, hook?, config, warnings)
        };
        let rules = config.settings.operations.get(key);
        let judge = rules.and_then(|rules| rules.batch.as_ref()?.judge.as_ref());
        let reshape = rules.and_then(|rules| rules.reshape.as_ref());
        let written_id = operation.declared_id().unwrap_or(&operation.key);
        methods.push(Method {
            operation,
            judge: hook(&[key, "batch", "judge"], plan.batch.as_ref().and(judge)),
            reshape: hook(&[key, "reshape"], reshape),
            plan,
            names,
            successor: successors.next().flatten(),
            earlier_key: found.earlier_key.cloned(),
            known_as: config.written_ids.get(written_id),
        });
        keys.push(key);
    }

    let mut types = Vec::new();
    let decided = plan.structs.into_iter().zip(names.types).zip(names.members);
    let described = merged.types.into_iter().zip(summaries);
    for ((ty, (description, usage)), ((plan, name), members)) in described.zip(decided) {
        let (id, docs) = (TypeId(types.len()), api.schemas[ty.schemas[0]].docs.clone());
        types.push(Type {
            id,
            module: ty.module,
            name,
            usage,
            docs: Docs {
                description,
                ..docs
            },
            kind: kind(api, ty.kind, plan, members, checks.remove(&id)),
            schemas: ty.schemas,
        });
    }

    let parts = parts::of(api, &modules, &types, &methods, config)?;
    let package = package::package(name, &modules, parts, extensions, config, warnings);
    let mut sdk = Sdk {
        api,
        package,
        modules,
        types,
        methods,
        schemas,
        views: Vec::new(),
        webhook_enums: Vec::new(),
    };
    sdk.views = views::of(&sdk, &keys, config, warnings);
    sdk.webhook_enums = webhooks::of(&sdk, names.webhook_enums, config);
    Ok(sdk)
}

fn modules<'a>(
    api: &'a Api,
    merged: &Merged,
    names: Vec<ModuleNames>,
    files: Vec<Layout>,
) -> Vec<Module<'a>> {
    // A type stays in its module when another product starts to use it, so that product needs it.
    let uses = |id| merged.uses(id).map(move |used| (merged[id].module, used));
    let of_types = merged.ids().flat_map(uses);
    let of_endpoints = (api.roots()).map(|(id, own, _)| (own.module, merged.type_of(id)));
    let mut requires = vec![BTreeSet::new(); names.len()];
    for (user, used) in of_types.chain(of_endpoints) {
        if ![user, ModuleId::COMMON].contains(&merged[used].module) {
            requires[user.0].insert(merged[used].module);
        }
    }
    let always_on = reachable([ModuleId::COMMON], |id| requires[id.0].clone());

    let all = names.into_iter().zip(files).enumerate();
    let modules = all.map(|(index, (names, (models, calls)))| Module {
        id: ModuleId(index),
        product: &api.modules[index],
        name: names.name,
        feature: names.feature,
        client: names.client,
        requires: requires[index].iter().copied().collect(),
        always_on: always_on.contains(&ModuleId(index)),
        models,
        calls,
    });
    modules.collect()
}

fn kind(
    api: &Api,
    kind: model::Kind,
    plan: StructPlan,
    names: Vec<String>,
    check: Option<String>,
) -> Kind {
    match kind {
        model::Kind::Struct(object) => {
            let all = object.fields.into_iter().zip(plan.fields).zip(names);
            let field = |((property, plan), name)| Field {
                property,
                plan,
                name,
            };
            Kind::Struct(Struct {
                fields: all.map(field).collect(),
                others: object.others,
                constraints: object.constraints,
                arguments: plan.arguments,
                is_sent: plan.is_sent,
                has_setters: plan.has_setters,
                check,
            })
        }
        model::Kind::Enum(values) => {
            let constants = enum_constants(&values, &names);
            let all = values.iter().cloned().zip(names).zip(constants);
            let value = |((text, name), constant): ((String, _), _)| EnumValue {
                number: text.parse().ok().filter(|_| !values.is_text()),
                text,
                name,
                constant,
            };
            Kind::Enum(all.map(value).collect())
        }
        model::Kind::Union(model::Union { tag, variants }) => {
            let mut converted = HashSet::<Ty>::new();
            let is_struct = |ty: &Ty| api.schemas.kind(ty).is_some_and(|own| own.is_rust_struct());
            let variant = |(branch, name): (model::Variant, _)| Variant {
                boxed: is_struct(&branch.value.ty),
                has_conversion: converted.insert(branch.value.ty.clone()),
                branch,
                name,
            };
            let variants = variants.into_iter().zip(names).map(variant).collect();
            Kind::Union(Union { tag, variants })
        }
        model::Kind::Wrapper(value) => Kind::Wrapper(value),
        model::Kind::Alias(ty) => Kind::Alias(ty),
    }
}
