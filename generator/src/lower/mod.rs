//! From a document to the model of its API.

mod choice;
mod content;
mod cycles;
mod discriminator;
mod facets;
mod family;
mod limits;
mod object;
mod operation;
mod placement;
mod presets;
mod products;
mod schema;
mod service;
mod site;
mod uploads;
mod variant_words;
mod variants;
mod vendor;

use self::facets::{Facet, Facets};
use self::placement::Owners;
use self::products::Products;
use self::schema::Lowerer;
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Error};
use crate::document::{Document, Endpoint};
use crate::model::{Api, Kind, Ty, TypeId};
use crate::naming::without_hash;

pub fn lower(
    document: &Document,
    config: &Config,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Api, Error> {
    let products = Products::new(document, config)?;
    let mut lowerer = Lowerer::new(document, &config.settings);
    let owners = Owners::new(document, &lowerer.families, &products);
    let service = lowerer.service();

    let is_wanted = |key: &str| config.settings.products.is_empty() || owners.of(key).is_some();
    let components = document
        .schemas
        .iter()
        .filter(|(key, it)| it.is_component && is_wanted(key));
    let schemas = components
        .filter_map(|(key, _)| Some((key.clone(), lowerer.component(key)?)))
        .collect();

    let mut endpoints = |endpoints, are_webhooks| {
        let chosen = <[Endpoint]>::iter(endpoints).filter_map(|it| Some((it, products.of(it)?)));
        let lowered = chosen.map(|(it, home)| lowerer.operation(it, home, are_webhooks, &service));
        lowered.collect::<Vec<_>>()
    };
    let operations = endpoints(&document.operations, false);
    let mut webhooks = endpoints(&document.webhooks, true);
    operation::give_distinct_keys(&mut webhooks);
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
        types: lowerer.types,
        schemas,
        operations,
        webhooks,
        left_out,
    };
    cycles::break_bottomless_cycles(&mut api.types, &document.file, warnings);
    presets::preset_tags(&mut api.types);
    uploads::settle_binary(&mut api);
    placement::place(&mut api, &owners);
    Ok(api)
}

impl<'a> Lowerer<'a> {
    /// The type that a component is, or an alias for it if it is not a type of its own.
    fn component(&mut self, key: &str) -> Option<TypeId> {
        let ty = self.definition(key).ty;
        let is_same_name =
            |id: &TypeId| without_hash(&self.types[*id].origin().id) == without_hash(key);
        if let Some(id) = ty.held().filter(is_same_name) {
            return Some(id);
        }
        let facet = Facet::of_definition(self.document, key)?;
        Some(self.alias(ty, &Facets(vec![facet.clone()]), &facet.site))
    }

    fn alias(&mut self, ty: Ty, facets: &Facets<'a>, site: &site::Site<'a>) -> TypeId {
        self.add(Kind::Alias(ty), facets, site)
    }
}
