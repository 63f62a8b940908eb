//! The enum of a product's webhooks, which lets one URL take them all.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Kind, Sdk, TypeId};
use crate::model::{ModuleId, Operation, Ty, reachable};
use crate::text::{Case, NameRequest, Namespace};

/// The runtime compares three levels of objects, and the values of the enums in them.
const DEPTH: usize = 4;

pub struct WebhookVariant<'a> {
    pub name: String,
    pub ty: TypeId,
    pub webhooks: Vec<&'a Operation>,
    /// The position of an earlier variant that declares all that this one does.
    pub covered_by: Option<usize>,
}

pub fn variants<'a>(sdk: &Sdk<'a>, module: ModuleId) -> Vec<WebhookVariant<'a>> {
    let webhooks = sdk.api.webhooks.iter().filter(|own| own.module == module);
    let payloads = webhooks.filter_map(|webhook| Some((sdk.payload(webhook)?.id, webhook)));
    // Unless it is pinned, a variant has the name of its type, which the lock keeps. Of two namesakes
    // the product's own type has it.
    let rules = |webhook: &&Operation| sdk.config.settings.of_webhook(&webhook.id, &webhook.key);
    let pin = |all: &[&Operation]| all.iter().find_map(|own| rules(own)?.variant.as_ref());
    let payloads = (payloads.into_group_map().into_iter()).sorted_by_key(|(id, webhooks)| {
        let ty = &sdk.types[id.0];
        (pin(webhooks).is_none(), ty.module != module, &ty.name, *id)
    });
    let requests = payloads.as_slice().iter().map(|(id, webhooks)| {
        let ty = &sdk.types[id.0];
        NameRequest::new(sdk.path(ty), pin(webhooks).or(Some(&ty.name)))
    });
    let names =
        Namespace::new(&sdk.config.speller(), Case::Pascal, []).assign(&requests.collect_vec());
    let variant = |((ty, webhooks), name)| WebhookVariant {
        name,
        ty,
        webhooks,
        covered_by: None,
    };
    let mut variants: Vec<_> = payloads.zip(names).map(variant).collect();

    let types: Vec<_> = variants.iter().map(|variant| variant.ty).collect();
    let named = |id: TypeId| Ty::Named(sdk.types[id.0].schemas[0]);
    let covers = |wide, narrow| covers(sdk, &[&named(wide)], &[&named(narrow)], DEPTH);
    // A payload with few members fits several variants. It is most likely of one that is current,
    // that declares little else, and that the settings have a view of.
    variants.sort_by_cached_key(|WebhookVariant { ty, webhooks, .. }| {
        (
            webhooks.iter().all(|webhook| webhook.docs.deprecated),
            types.iter().filter(|&&other| covers(*ty, other)).count(),
            members(sdk, &[&named(*ty)]).len(),
            sdk.views.iter().all(|view| view.ty != *ty),
        )
    });
    for at in 0..variants.len() {
        let mut earlier = variants[..at].iter();
        variants[at].covered_by = earlier.position(|other| covers(other.ty, variants[at].ty));
    }
    variants
}

/// Whether one of the types in `wide` declares each member of those in `narrow`.
fn covers(sdk: &Sdk, wide: &[&Ty], narrow: &[&Ty], depth: usize) -> bool {
    if depth == 0 || wide == narrow {
        return true;
    }
    let wide = members(sdk, wide);
    members(sdk, narrow).iter().all(|(key, narrow)| {
        (wide.get(key)).is_some_and(|wide| covers(sdk, wide, narrow, depth - 1))
    })
}

/// Each property of these types, of their items and of their variants, with the types that it has.
/// The values of an enum and the tags of a union are listed too.
fn members<'s>(sdk: &'s Sdk, types: &[&Ty]) -> BTreeMap<&'s String, Vec<&'s Ty>> {
    let inner = |id| match &sdk.type_of(id).kind {
        Kind::Union(union) => (union.variants.iter())
            .filter_map(|variant| variant.branch.value.ty.named())
            .collect(),
        Kind::Alias(ty) => ty.named().into_iter().collect(),
        _ => Vec::new(),
    };
    let mut members = BTreeMap::<_, Vec<_>>::new();
    for id in reachable(types.iter().filter_map(|ty| ty.named()), inner) {
        match &sdk.type_of(id).kind {
            Kind::Struct(object) => {
                for field in &object.fields {
                    members.entry(&field.key).or_default().push(&field.value.ty);
                }
            }
            Kind::Union(union) if union.tag.is_none() => {}
            kind => members.extend(kind.members().into_iter().map(|(key, _)| (key, Vec::new()))),
        }
    }
    members
}
