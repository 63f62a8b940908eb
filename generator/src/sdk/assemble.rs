//! Joining the results of the earlier stages.

use std::collections::{BTreeSet, HashSet};

use super::extensions::Extensions;
use super::{
    EnumValue, Field, Kind, Method, Module, SchemaRecord, Sdk, Struct, Type, TypeId, Union, Variant,
};
use super::{layout, package, parts, successors, summaries, views, webhooks};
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
    let extensions = Extensions::new(api, &names, config, warnings)?;
    let mut checks = extensions.checks(&merged, &names, warnings);
    let successors = successors::of(api, &matches, config, warnings);
    let summaries = summaries::of(&merged);
    let files = layout::files(&merged, &names, config);
    let modules = modules(api, &merged, names.modules, files);

    let schemas = api.schemas.ids().zip(matches.schemas);
    let schemas: Vec<_> = schemas
        .map(|(id, found)| SchemaRecord {
            ty: merged.type_of(id),
            earlier_id: found.earlier.map(|earlier| earlier.id.into()),
            fingerprint: found.fingerprint,
        })
        .collect();

    let keys: Vec<_> = (matches.operations.iter())
        .map(|found| found.setting_key)
        .collect();
    let mut methods = Vec::new();
    let decided = plan.operations.into_iter().zip(names.methods);
    for ((operation, found), (plan, names)) in
        api.operations.iter().zip(matches.operations).zip(decided)
    {
        let (key, module) = (found.setting_key, operation.module);
        let rules = config.settings.operations.get(key);
        let judge = rules.and_then(|rules| rules.batch.as_ref()?.judge.as_ref());
        let judge = judge.filter(|_| plan.batch.is_some());
        let judge = extensions.hook(module, &[key, "batch", "judge"], judge, warnings);
        let reshape = rules.and_then(|rules| rules.reshape.as_ref());
        let reshape = extensions.hook(module, &[key, "reshape"], reshape, warnings);
        let successor = successors[methods.len()];
        let earlier_key = found.earlier_key.cloned();
        methods.push(Method {
            operation,
            plan,
            names,
            judge,
            reshape,
            successor,
            earlier_key,
            known_as: config
                .written_ids
                .get(operation.declared_id().unwrap_or(&operation.key)),
        });
    }

    let mut types = Vec::new();
    let decided = plan.structs.into_iter().zip(names.types).zip(names.members);
    for (ty, ((plan, name), members)) in merged.types.into_iter().zip(decided) {
        let id = TypeId(types.len());
        types.push(Type {
            id,
            module: ty.module,
            name,
            summary: summaries[id.0].clone(),
            docs: Docs {
                description: None,
                ..api.schemas[ty.schemas[0]].docs.clone()
            },
            kind: kind(api, ty.kind, plan, members, checks.remove(&id)),
            schemas: ty.schemas,
        });
    }

    let parts = parts::of(api, &modules, &types, &methods, config)?;
    let package = package::package(name, &modules, parts, extensions.included, config, warnings);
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
    files: Vec<layout::Layout>,
) -> Vec<Module<'a>> {
    // A type stays in its module when another product starts to use it, so that product needs it.
    let of_types = merged
        .ids()
        .flat_map(|id| merged.uses(id).map(move |used| (merged[id].module, used)));
    let of_endpoints = api
        .roots()
        .map(|(id, endpoint, _)| (endpoint.module, merged.type_of(id)));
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
        model::Kind::Struct(model::Struct {
            fields,
            others,
            constraints,
        }) => {
            let StructPlan {
                fields: plans,
                arguments,
                is_sent,
                has_setters,
            } = plan;
            let all = fields.into_iter().zip(plans).zip(names);
            let fields = all
                .map(|((property, plan), name)| Field {
                    property,
                    plan,
                    name,
                })
                .collect();
            Kind::Struct(Struct {
                fields,
                others,
                constraints,
                arguments,
                is_sent,
                has_setters,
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
            let variants = variants
                .into_iter()
                .zip(names)
                .map(|(branch, name)| Variant {
                    boxed: api
                        .schemas
                        .kind(&branch.value.ty)
                        .is_some_and(model::Kind::is_rust_struct),
                    has_conversion: converted.insert(branch.value.ty.clone()),
                    branch,
                    name,
                });
            let variants = variants.collect();
            Kind::Union(Union { tag, variants })
        }
        model::Kind::Wrapper(value) => Kind::Wrapper(value),
        model::Kind::Alias(ty) => Kind::Alias(ty),
    }
}
