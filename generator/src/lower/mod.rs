//! From a document to the model of its API.
//!
//! `subschemas` gathers all that applies to one value, and `schema` picks its type, with the help
//! of `reference`, `choice` and `object`. `operation`, `bodies`, `replies` and `service` do the same
//! for requests and replies. Once every type exists, four passes finish them: `cycles`, `tags`,
//! `uploads` and `placement`.

mod bodies;
mod branch;
mod choice;
mod constraints;
mod content;
mod cycles;
mod discriminator;
mod escaping;
mod examples;
mod inheritance;
mod number;
mod object;
mod operation;
mod placement;
mod products;
mod reference;
mod replies;
mod schema;
mod selection;
mod service;
mod site;
mod size;
mod stream;
mod subschemas;
mod tags;
#[cfg(test)]
mod tests;
mod unchecked;
mod uploads;
mod variant_words;
mod variants;
mod vendor;

use self::placement::SchemaModules;
use self::products::Products;
use self::schema::Lowerer;
pub use self::selection::choose;
use self::subschemas::{Subschema, Subschemas};
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Error};
use crate::document::{Document, Endpoint};
use crate::model::{Api, Kind, SchemaId, reachable};

pub fn lower(
    document: &Document,
    config: &Config,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Api, Error> {
    let products = Products::new(document, config)?;
    let mut lowerer = Lowerer::new(document, &config.settings);
    let schema_modules = SchemaModules::new(document, &lowerer.inheritance, &products);
    let service = lowerer.service();

    let is_wanted = |key: &str| {
        config.settings.lowered_products().is_empty() || schema_modules.of(key).is_some()
    };
    let components = (document.schemas.iter())
        .filter(|(key, it)| it.is_component && is_wanted(key))
        .filter_map(|(key, _)| Some((key.clone(), lowerer.component(key)?)))
        .collect();

    let chosen =
        |endpoints| <[Endpoint]>::iter(endpoints).filter_map(|it| Some((it, products.of(it)?)));
    let mut endpoints = |endpoints, are_webhooks| {
        let lowered =
            chosen(endpoints).map(|(it, home)| lowerer.operation(it, home, are_webhooks, &service));
        lowered.collect::<Vec<_>>()
    };
    let operations = endpoints(&document.operations, false);
    let mut webhooks = endpoints(&document.webhooks, true);
    operation::give_distinct_keys(&mut webhooks);
    for operation in operations.iter().chain(&webhooks) {
        lowerer.size.count_operation(operation);
    }
    let finished = lowerer.finish();
    warnings.append(&mut lowerer.warnings);
    finished?;

    let mut left_out = products.left_out(document);
    let unwanted = document.schemas.keys().filter(|key| !is_wanted(key));
    left_out.roots.extend(unwanted.cloned());

    let mut api = Api {
        title: document.title.clone(),
        version: document.version.clone(),
        service,
        modules: products.modules,
        schemas: lowerer.types,
        components,
        operations,
        webhooks,
        left_out,
        overlaid: document.overlaid.clone(),
    };
    let plain_roots = api.plain_roots().map(|(id, ..)| id);
    let plain_roots = plain_roots.chain(api.components.values().copied());
    let plain_types = reachable(plain_roots, |id| api.schemas[id].kind.uses());
    // The title of a type that only another media type uses could take a plain type's name.
    for id in api.schemas.ids().filter(|id| !plain_types.contains(id)) {
        api.schemas[id].origin.title = None;
    }
    cycles::break_cycles(&mut api.schemas, &document.file, warnings);
    tags::preset_tags(&mut api.schemas);
    uploads::resolve_binary(&mut api, &plain_types, &document.file, warnings);
    placement::place(&mut api, &schema_modules);
    Ok(api)
}

impl<'a> Lowerer<'a> {
    /// The type that a component is, or an alias for it if it is not a type of its own.
    fn component(&mut self, key: &str) -> Option<SchemaId> {
        let ty = self.definition(key).ty;
        let is_same_name =
            |id: &SchemaId| self.types[*id].origin.bare_id == self.document.schemas[key].name;
        if let Some(id) = ty.held().filter(is_same_name) {
            return Some(id);
        }
        let subschema = Subschema::of_definition(self.document, key)?;
        let site = subschema.site.clone();
        Some(self.add(Kind::Alias(ty), &Subschemas(vec![subschema]), &site))
    }
}
