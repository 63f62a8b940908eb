//! Joining the results of the earlier stages.

use std::collections::{BTreeSet, HashSet};

use itertools::izip;

use super::types::*;
use super::{Method, Module, Package, SchemaRecord, Sdk, TypeId};
use super::{extensions, layout, package, parts, summaries, views, webhooks};
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::matching::Matches;
use crate::merge::Merged;
use crate::model::{self, Api, ModuleId, Ty, reachable};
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
    let mut sdk = Sdk {
        api,
        config,
        package: Package::default(),
        modules: Vec::new(),
        types: Vec::new(),
        type_index: names.index,
        methods: Vec::new(),
        schemas: Vec::new(),
        views: Vec::new(),
    };
    let requires = requirements(&merged);
    let always_on = reachable([ModuleId::COMMON], |id| requires[id.0].clone());
    let modules = izip!(&api.modules, names.modules, names.webhook_enums, requires);
    for (product, names, webhook_enum, requires) in modules {
        let id = ModuleId(sdk.modules.len());
        sdk.modules.push(Module {
            id,
            product,
            name: names.name,
            feature: names.feature,
            client: names.client,
            requires,
            always_on: always_on.contains(&id),
            models: Vec::new(),
            calls: Vec::new(),
            webhook_enum,
            payloads: Vec::new(),
        });
    }

    for (id, found) in api.schemas.ids().zip(matches.schemas) {
        sdk.schemas.push(SchemaRecord {
            ty: merged.type_of(id),
            earlier_id: found.earlier.map(|earlier| earlier.id.into()),
            fingerprint: found.fingerprint,
        });
    }

    let operations = api.operations.iter().zip(matches.operations);
    for ((operation, found), plan, names) in izip!(operations, plan.operations, names.methods) {
        let rules = config.settings.operations.get(found.setting_key);
        sdk.methods.push(Method {
            operation,
            judge: (plan.batch.as_ref()).and_then(|_| rules?.batch.as_ref()?.judge.as_ref()),
            reshape: rules.and_then(|rules| rules.reshape.as_ref()),
            plan,
            names,
            setting_key: found.setting_key.into(),
            earlier_key: found.earlier_key.cloned(),
        });
    }

    let decided = izip!(plan.structs, names.types, names.members);
    let types = izip!(summaries::of(&merged), merged.types, decided);
    for ((description, usage), ty, (plan, name, members)) in types {
        let mut docs = api.schemas[ty.schemas[0]].docs.clone();
        docs.description = description;
        sdk.types.push(Type {
            id: TypeId(sdk.types.len()),
            module: ty.module,
            name,
            usage,
            docs,
            kind: kind(api, ty.kind, plan, members),
            schemas: ty.schemas,
        });
    }

    // Each of the rest reads what is there by then.
    sdk.package.name = package::crate_name(&sdk, crate_name, matches.lock)?;
    sdk.package.ident = sdk.package.name.replace('-', "_");
    extensions::include(&mut sdk, warnings)?;
    sdk.package.parts = parts::of(&sdk)?;
    layout::fill_modules(&mut sdk);
    sdk.package.settle(&sdk.modules, config, warnings);
    sdk.views = views::of(&sdk, warnings);
    for at in 0..sdk.modules.len() {
        sdk.modules[at].payloads = webhooks::variants(&sdk, ModuleId(at));
    }
    Ok(sdk)
}

/// For each module, the other products whose types it uses. A type stays in its module when another
/// product starts to use it, so that product needs it.
fn requirements(merged @ Merged { api, .. }: &Merged) -> Vec<BTreeSet<ModuleId>> {
    let uses = |id| merged.uses(id).map(move |used| (merged[id].module, used));
    let of_types = merged.ids().flat_map(uses);
    let of_endpoints = (api.roots()).map(|(id, own, _)| (own.module, merged.type_of(id)));
    let mut requires = vec![BTreeSet::new(); api.modules.len()];
    for (user, used) in of_types.chain(of_endpoints) {
        if ![user, ModuleId::COMMON].contains(&merged[used].module) {
            requires[user.0].insert(merged[used].module);
        }
    }
    requires
}

fn kind(api: &Api, kind: model::Kind, plan: StructPlan, names: Vec<String>) -> Kind {
    match kind {
        model::Kind::Struct(object) => {
            let field = |(property, plan, name)| Field {
                property,
                plan,
                name,
            };
            let fields = izip!(object.fields, plan.fields, names).map(field);
            Kind::Struct(Struct {
                fields: fields.collect(),
                others: object.others,
                constraints: object.constraints,
                arguments: plan.arguments,
                is_sent: plan.is_sent,
                has_setters: plan.has_setters,
                check: None,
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
