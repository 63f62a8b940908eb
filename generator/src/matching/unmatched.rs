//! Settings that are about nothing in the document, most often through a typing error.

use itertools::{Itertools, chain};

use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::model::{Api, Scheme};
use crate::text::{hint, without_placeholders};

/// The profile serves partial documents too, so only the user's own settings are expected to match.
pub fn warnings(api: &Api, config: &Config) -> Vec<Diagnostic> {
    let (settings, left_out) = (&config.settings, &api.left_out);
    let (names, service) = (&settings.names, &settings.service);
    let origins: Vec<_> = api.schemas.iter().map(|schema| &schema.origin.id).collect();
    let ids = api.operations.iter().flat_map(|own| [&own.id, &own.key]);
    let ids: Vec<_> = ids.chain(&left_out.operation_ids).collect();
    let tags = chain(api.modules.iter().map(|own| &own.tag), &left_out.tags).collect_vec();
    let is_key = |(_, scheme): &&(String, Scheme)| matches!(scheme, Scheme::ApiKey { .. });
    let schemes = api.service.schemes.iter().filter(is_key);
    let schemes: Vec<_> = schemes.map(|(name, _)| name).collect();

    let is_same = |a: &str, b: &str| without_placeholders(a) == without_placeholders(b);
    let mut warnings = Vec::new();
    let mut check = |table: &[&str], keys: &mut dyn Iterator<Item = &String>, known: &[&String]| {
        let is_own = |key: &&String| config.is_own(&[table, &[key]].concat());
        let unlisted = keys.filter(is_own).filter(|key| !known.contains(key));
        for key in unlisted.filter(|key| !known.iter().any(|other| is_same(other, key))) {
            let hint = hint(key, known.iter().copied().sorted());
            let message = format!("matches nothing in the document{hint}");
            warnings.push(config.diagnostic(format!("{}.{key:?}", table.join(".")), message));
        }
    };
    // `naming` finds the subjects of keys such as `product::Name`.
    let is_id = |key: &&String| !key.contains("::");
    let is_chosen = |id: &&String| !left_out.has_origin(id);
    let mut types = names.types.keys().filter(is_id).filter(is_chosen);
    check(&["names", "types"], &mut types, &origins);
    let mut methods = names.methods.keys().filter(is_id);
    check(&["names", "methods"], &mut methods, &ids);
    check(&["names", "modules"], &mut names.modules.keys(), &tags);
    // Only these two rules can be about a webhook.
    let of_webhooks = api.webhooks.iter().map(|own| &own.id).filter(|&id| {
        let rules = settings.operations.get(id);
        rules.is_some_and(|rules| rules.view.is_some() || rules.variant.is_some())
    });
    let ids: Vec<_> = ids.into_iter().chain(of_webhooks).collect();
    check(&["operations"], &mut settings.operations.keys(), &ids);
    let mut prefixes = service.key_prefixes.keys();
    check(&["service", "key_prefixes"], &mut prefixes, &schemes);

    if let Some(name) = &service.api_key_scheme
        && config.is_own(&["service", "api_key_scheme"])
        && !schemes.contains(&name)
    {
        let hint = hint(name, schemes);
        let message = format!("the document has no API key scheme `{name}`{hint}");
        warnings.push(config.diagnostic("service.api_key_scheme", message));
    }
    warnings
}
