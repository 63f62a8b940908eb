//! The keys of a configuration file. `docs/configuration.md` describes them for users.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use toml::Table;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The products to generate, by tag. All of them if empty.
    pub products: Vec<String>,
    /// The operations to generate besides those of `products`, by id or route.
    pub only_operations: Option<Vec<String>>,
    #[serde(rename = "crate")]
    pub package: Package,
    pub document: Conventions,
    pub service: Service,
    pub names: Names,
    /// For every operation that they fit.
    pub paging: PagingSettings,
    /// By `operationId` or route. Webhooks are among them.
    pub operations: BTreeMap<String, OperationSettings>,
    /// By the name of the module that the file becomes.
    pub extensions: BTreeMap<String, Extension>,
    /// From `product::Type` to `extension::function`: a rule of requests that no schema can state.
    pub checks: BTreeMap<String, String>,
    /// By the name that an operation's `view` gives.
    pub views: BTreeMap<String, ViewSettings>,
}

impl Settings {
    /// Where a webhook has lost its id, its rules are under its method and its name.
    pub fn of_webhook(&self, id: &str, key: &str) -> Option<&OperationSettings> {
        let by_route = || self.operations.get(&format!("POST {key}"));
        self.operations.get(id).or_else(by_route)
    }

    /// The products to lower; all if empty. Chosen operations are named as in the whole API, so for
    /// them it is all lowered first.
    pub fn lowered_products(&self) -> &[String] {
        match self.only_operations {
            Some(_) => &[],
            None => &self.products,
        }
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Package {
    pub name: Option<String>,
    pub version: Option<String>,
    pub description: Option<String>,
    pub license: Option<String>,
    pub repository: Option<String>,
    pub keywords: Vec<String>,
    /// As in `Cargo.toml`: a flag, or the registries that it may go to.
    pub publish: Option<toml::Value>,
    pub default_features: Option<Vec<String>>,
    pub tls: Tls,
    /// `false` gives a crate of models alone.
    client: Option<bool>,
    /// The parts of the runtime that it has even if the document does not need them.
    pub parts: Vec<String>,
}

impl Package {
    pub fn has_client(&self) -> bool {
        self.client.unwrap_or(true)
    }
}

#[derive(Debug, Default, Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tls {
    /// With aws-lc for its cryptography.
    #[default]
    Rustls,
    RustlsRing,
    /// The system's: Schannel, Secure Transport or OpenSSL.
    #[serde(alias = "native-tls", alias = "system")]
    Native,
}

/// How a vendor uses OpenAPI.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Conventions {
    /// The `x-` key and value that make a tag a product.
    pub product_tag: Option<ProductMark>,
    /// Whether `type: object` without properties means any JSON.
    pub bare_object_is_any: bool,
    /// Media types that get no method and no warning where a body has another.
    pub ignored_media_types: Vec<String>,
    /// Whether numbers keep all their digits, unless they are declared as `float` or `double`.
    pub exact_numbers: bool,
    /// The number of the first page, where a parameter has no default or minimum.
    pub first_page: Option<u64>,
    pub throttling_key: Option<String>,
    pub scopes_key: Option<String>,
    pub early_access_key: Option<String>,
    pub deprecation_key: Option<String>,
    pub versions_key: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProductMark {
    pub key: String,
    pub value: String,
}

/// What the service does that its document leaves out.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Service {
    pub base_url: Option<String>,
    /// `IB` makes `from_env` read `IB_API_KEY`. The crate's name if not given.
    pub env_prefix: Option<String>,
    /// A `strftime` format for new timestamps. RFC 3339 if not given.
    pub timestamp_format: Option<String>,
    /// Whether a number is read where text is declared, and the reverse.
    pub lenient_scalars: bool,
    /// Whether a required number, flag, enum or time is an `Option` in a type that is only received.
    pub replies_lack_required: bool,
    /// What goes before the key, by security scheme.
    pub key_prefixes: BTreeMap<String, String>,
    /// The scheme that `Auth::api_key` is for, where a document has several.
    pub api_key_scheme: Option<String>,
    /// Whether OAuth 2 client credentials go in the form, not in a Basic header.
    pub oauth2_credentials_in_body: bool,
    /// Names of properties that `Debug` hides, besides the usual ones.
    pub secret_fields: Vec<String>,
    /// JSON pointers into an error's body. The first that matches is used.
    pub error_message: Vec<String>,
    pub error_code: Vec<String>,
    pub error_violations: Vec<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Names {
    /// Words that are not split, in the spelling that type names give them.
    pub words: Vec<String>,
    /// From a schema's key, an inline schema's origin or `product::Name`, to `Name` or `module::Name`.
    pub types: BTreeMap<String, String>,
    /// From an `operationId`, a route or `product::name`, to a method's name.
    pub methods: BTreeMap<String, String>,
    /// From a product's tag to a module's name.
    pub modules: BTreeMap<String, String>,
    /// From `Phrase` or `product::Phrase` to what new names have in its place.
    pub replace: BTreeMap<String, String>,
}

/// The module, if it is given, and the name in a pin of `names.types`.
pub fn split_pin(pin: &str) -> (Option<&str>, &str) {
    let both = pin.split_once("::");
    both.map_or((None, pin), |(module, name)| (Some(module), name))
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct OperationSettings {
    /// Whether sending it twice is harmless, where its HTTP method says otherwise.
    pub repeatable: Option<bool>,
    /// Whether a 429 may be about one recipient, so that it must not hold up other calls.
    pub limited_per_recipient: bool,
    /// `extension::function`: puts a reply's body in the form that its type has.
    pub reshape: Option<String>,
    /// The name of the view of its reply, or of a webhook's payload.
    pub view: Option<String>,
    /// For a webhook, the name of its variant in its product's enum.
    pub variant: Option<String>,
    pub paging: Option<PagingSettings>,
    pub batch: Option<BatchSettings>,
    /// The `operationId` of the operation that supersedes it.
    pub successor: Option<String>,
}

/// Corrects what is inferred about paging. `docs/paging.md` describes the keys.
#[derive(Debug, Default, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PagingSettings {
    pub enabled: Option<bool>,
    pub style: Option<PagingStyleName>,
    pub parameter: Option<String>,
    pub next: Option<String>,
    pub items: Option<String>,
    pub has_more: Option<String>,
    pub total_pages: Option<String>,
    pub first_page: Option<u64>,
    pub first_offset: Option<u64>,
    pub switch: Option<String>,
    pub lone_item: Option<bool>,
}

impl PagingSettings {
    /// These, where `own` does not say otherwise.
    pub fn under(self, own: &Self) -> Self {
        // A table has only the keys that are set. Neither way can fail, since both came from tables.
        let tables = [&self, own].map(|settings| Table::try_from(settings).unwrap_or_default());
        let merged: Table = tables.into_iter().flatten().collect();
        merged.try_into().unwrap_or_default()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PagingStyleName {
    Page,
    Offset,
    Cursor,
    LastItem,
    NextUrl,
    Link,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BatchSettings {
    pub enabled: Option<bool>,
    /// The property of the body that holds the list.
    pub list: Option<String>,
    /// The most entries in a call, where the schema has no `maxItems`.
    pub limit: Option<u64>,
    /// `extension::function`: reads from a reply what became of each entry.
    pub judge: Option<String>,
}

/// Which members of a reply fill the records that an extension reads. A place is a JSON pointer that
/// has no step for a list's items.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ViewSettings {
    /// An extension at the crate's root, with a struct `Record`, a trait `View` and a macro `methods`.
    pub extension: String,
    /// The function of the extension that may decline a reply.
    pub check: Option<String>,
    /// The member of the reply that lists the records. Without one, the reply is a single record.
    pub each: Option<String>,
    /// From a field of `Record` to the places where a record may have it.
    pub members: BTreeMap<String, Vec<String>>,
    /// The places where the body or a parameter may say what the request is about.
    #[serde(default)]
    pub subjects: Vec<String>,
}

/// Hand-written code that is added to the crate.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Extension {
    pub file: String,
    /// The tag of the product whose module it is put in. The crate's root if not given.
    pub product: Option<String>,
    /// What the module must have for it to be emitted: `Type`, `Type.field` or `Type::Variant`.
    pub needs: Vec<String>,
    /// The security scheme that the document must have for it to be emitted.
    pub needs_scheme: Option<String>,
    /// The part of the runtime that the crate must have for it to be emitted.
    pub needs_part: Option<String>,
    /// Whether it has public items of its own, and not only `impl` blocks.
    pub exports: bool,
    /// The cargo feature that turns it on.
    pub feature: Option<String>,
    /// From a crate's name to its version.
    pub dependencies: BTreeMap<String, String>,
}
