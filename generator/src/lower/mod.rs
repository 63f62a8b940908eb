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
mod docs;
mod escaping;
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

use self::schema::Lowerer;
pub use self::selection::choose;
use self::subschemas::Subschemas;
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Error};
use crate::document::Document;
use crate::model::{Api, Kind, SchemaId};

pub fn lower(
    document: &Document,
    config: &Config,
    earlier_products: &[Option<&str>],
    warnings: &mut Vec<Diagnostic>,
) -> Result<Api, Error> {
    let (modules, endpoints) = products::products(document, config, earlier_products)?;
    let mut lowerer = Lowerer::new(document, &config.settings, warnings);
    let homes = placement::of_definitions(&lowerer, &endpoints);
    let mut api = Api {
        title: document.title.clone(),
        version: document.version.clone(),
        service: lowerer.service(),
        modules,
        overlaid: document.overlaid.clone(),
        ..Api::default()
    };
    for (key, definition) in &document.schemas {
        if !config.settings.lowered_products().is_empty() && !homes.contains_key(&**key) {
            api.left_out.roots.push(key.clone());
        } else if definition.is_component {
            api.components.insert(key.clone(), lowerer.component(key));
        }
    }
    for home in &endpoints {
        let endpoint = home.endpoint;
        let Some(module) = home.module else {
            (api.left_out.operation_ids).insert(operation::id_of(endpoint));
            api.left_out.tags.insert(home.product.into());
            (api.left_out.roots).push(format!("{} {}", endpoint.method, endpoint.path));
            continue;
        };
        let mut operation = lowerer.operation(endpoint, &api.service);
        (operation.module, operation.sections) = (module, home.sections.into());
        api.operations.push(operation);
    }
    api.webhooks = (api.operations.extract_if(.., |own| own.is_webhook)).collect();
    api.schemas = lowerer.finish()?;

    let plain_roots = api.plain_roots().map(|(id, ..)| id);
    let plain_roots = plain_roots.chain(api.components.values().copied());
    let plain_types = api.schemas.reachable(plain_roots);
    // The title of a type that only another media type uses could take a plain type's name.
    for id in api.schemas.ids().filter(|id| !plain_types.contains(id)) {
        api.schemas[id].origin.title = None;
    }
    let mut warn = |place: &str, message: &str| lowerer.warn(place, message);
    cycles::break_cycles(&mut api.schemas, &mut warn);
    tags::preset_tags(&mut api.schemas);
    uploads::resolve_binary(&mut api, &plain_types, &mut warn);
    placement::place(&mut api, &homes);
    Ok(api)
}

impl<'a> Lowerer<'a> {
    /// The type that a component is, or an alias for it if it is not a type of its own.
    fn component(&mut self, key: &'a str) -> SchemaId {
        let (ty, name) = (self.definition(key).ty, &self.document.schemas[key].name);
        let own = (ty.held()).filter(|id| self.types[*id].origin.bare_id == *name);
        own.unwrap_or_else(|| {
            let mut schemas = Subschemas::of_definition(self.document, key);
            // The definition itself comes last, and an alias has only its docs.
            schemas.parts.drain(..schemas.parts.len() - 1);
            self.add(Kind::Alias(ty), &schemas)
        })
    }
}
