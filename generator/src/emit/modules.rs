//! The files that tie the others together: `lib.rs` and each `mod.rs`.

use std::collections::BTreeSet;

use super::call_docs::{link, method_link};
use super::doc::Doc;
use super::inline::Inline;
use super::mocks;
use super::source::{allow, cfg, file, gate, import, text_if};
use crate::model::{BodyFormat, ModuleId, Ty};
use crate::sdk::{Files, Method, Module, Package, Sdk};
use crate::text::code;

const ALLOWED_LINTS: &str = "approx_constant disallowed_names too_many_arguments type_complexity";
const MOCK: &str = "#[cfg(feature = \"mock\")]\n";

pub fn lib(sdk: &Sdk) -> syn::Result<String> {
    let (mut doc, title, version) = (Doc::default(), &sdk.api.title, &sdk.api.version);
    doc.text(&format!("{} {title}, version {version}.", sdk.offering()));
    let start = if sdk.has_client() {
        "Make a [`Client`], and call the method named after a product to reach its operations."
    } else {
        "Read them with serde or [`Lenient`], and check them with [`Violation::all_in`]."
    };
    doc.own(format!(
        "{start}\n\
         Each product's types are in its module, which the cargo feature of the same tag turns on;\n\
         `full` turns on all of them.",
    ));
    let why = "the document chooses the numbers, names, arguments and types";
    let allow = allow(ALLOWED_LINTS, why);
    let head = format!("{}#![recursion_limit = \"512\"]\n#!{allow}", doc.inner());

    let mut products = String::from("pub mod common;\n");
    for module in sdk.products() {
        products += &format!("{}pub mod {};\n", gate(module), module.name);
    }
    let mut others = String::from("#[doc(hidden)]\npub mod runtime;\nmod service;\n");
    others += &extensions(&sdk.package, None);
    let export = "#[doc(inline)]\npub use self::runtime::exports";
    others += &format!("{export}::*;\n");
    for (own, name) in &sdk.package.renamed_modules {
        let gate = text_if(*own == "mock", MOCK);
        others += &format!("{gate}{export}::{own} as {name};\n");
    }
    let mut items = vec![head, products, others];
    if sdk.package.parts.has("webhooks") {
        let gate = sdk.package.parts.gate("webhooks").map(|own| cfg(&own));
        items.push(gate.unwrap_or_default() + &super::webhooks::payloads(sdk)?);
    }
    Ok(file(items))
}

fn extensions(package: &Package, module: Option<ModuleId>) -> String {
    let mut text = String::new();
    for extension in package.extensions.iter().filter(|own| own.module == module) {
        let (name, settings) = (extension.name, extension.settings);
        let of_part = (settings.needs_part.as_ref()).and_then(|part| package.parts.gate(part));
        let gate: String = settings.feature.iter().chain(&of_part).map(cfg).collect();
        // It may have a hook for an operation or a type that this document lacks.
        text += &format!("{gate}#[allow(dead_code)]\nmod {name};\n");
        if settings.exports {
            text += &format!("{gate}pub use self::{name}::*;\n");
        }
    }
    text
}

pub fn module(sdk: &Sdk, module: &Module) -> String {
    let (id, mut doc) = (module.id, Doc::default());
    if id == ModuleId::COMMON {
        doc.own("Types that several products use.");
    }
    doc.text(&module.product.title)
        .markdown(module.product.description.as_ref());
    operations(sdk, module, &mut doc);
    webhooks(sdk, module, &mut doc);

    let mut declarations = String::from(text_if(!module.calls.is_empty(), "pub mod calls;\n"));
    if !module.models.is_empty() {
        declarations += "mod models;\npub use self::models::*;\n";
    }
    // An extension goes on using the name that it was written for.
    let here = sdk.package.extensions.iter();
    let here = here.filter(|extension| extension.module.unwrap_or(ModuleId::COMMON) == id);
    for (known, name) in here.flat_map(|own| &own.renamed).collect::<BTreeSet<_>>() {
        declarations += "#[allow(unused_imports)]\n";
        declarations += &format!("pub(crate) use self::{name} as {known};\n");
    }
    if !module.payloads.is_empty() {
        let (file, name) = (super::webhooks::MODULE, &module.webhook_enum);
        declarations += &format!("mod {file};\npub use self::{file}::{name};\n");
    }
    if mocks::is_needed(sdk, module) {
        declarations += &format!("{MOCK}mod {};\n", mocks::MODULE);
    }
    declarations += &extensions(&sdk.package, Some(id));
    let client = (!module.calls.is_empty()).then(|| client(module));
    file([doc.inner(), declarations, client.unwrap_or_default()])
}

/// The struct that has a product's operations, and the way to it.
fn client(Module { name, client, .. }: &Module) -> String {
    format!(
        "/// The operations of this product, from [`Client::{name}`](crate::Client::{name}).
#[derive(Debug, Clone)]
pub struct {client} {{
    client: crate::Client,
}}

impl crate::Client {{
    /// The operations of [`{name}`](crate::{name}).
    pub fn {name}(&self) -> {client} {{
        {client} {{ client: self.clone() }}
    }}
}}"
    )
}

fn operations(sdk: &Sdk, module: &Module, doc: &mut Doc) {
    if module.calls.is_empty() {
        return;
    }
    let line = |text: &str| Inline::of(text).take_line();
    let link = |method: &Method| method_link(sdk, module.id, method);
    let item = |method: &&Method| {
        let summary = method.summary.as_deref().map(line);
        let summary = summary.filter(|text| !text.is_empty());
        let summary = summary.unwrap_or_else(|| code(&method.key));
        let remark = match method.plan.successor {
            Some(at) => format!(" (superseded by {})", link(&sdk.methods[at])),
            None if method.is_superseded() => " (deprecated)".into(),
            None => String::new(),
        };
        format!("- {}: {summary}{remark}\n", link(method))
    };
    doc.own("# Operations");
    for (titles, methods) in sdk.sections(module) {
        if !titles.is_empty() {
            doc.own(format!("## {}", line(&titles.join(": "))));
        }
        doc.own(methods.iter().map(item).collect::<String>());
    }
}

fn webhooks(sdk: &Sdk, product: &Module, doc: &mut Doc) {
    let (module, mut items) = (product.id, String::new());
    for webhook in sdk.api.webhooks.iter().filter(|own| own.module == module) {
        let mut payload = match webhook.body().map(|body| &body.value.ty) {
            // rustdoc warns of a target that it would have found by itself.
            Some(Ty::Named(own)) if sdk.type_of(*own).module == module => {
                format!("[`{}`]", sdk.type_of(*own).name)
            }
            Some(other) => link(sdk, other),
            None => "no body".into(),
        };
        if let Some(body) = webhook.body().filter(|own| own.format != BodyFormat::Json) {
            payload += &format!(", sent as {}", code(&body.media_type));
        }
        items += &format!("- {}: {payload}\n", code(&webhook.key));
    }
    if !items.is_empty() {
        let how = "[`webhook::read`](crate::webhook::read) reads a request's payload. With the feature \
                   `signatures`, `webhook::Verifier` checks its signature too.";
        doc.own("# Webhooks").own(how).own(items);
    }
    if !product.payloads.is_empty() {
        let name = &product.webhook_enum;
        doc.own(format!("[`{name}`] is any of these payloads."));
    }
}

/// The `mod.rs` of a folder, which offers all that its files define. It names each item, since the
/// compiler would search hundreds of globs for every import.
pub fn folder<'a, T, N: IntoIterator<Item = &'a String>>(
    doc: &str,
    files: &Files<T>,
    names: impl Fn(&T) -> N,
) -> String {
    let (mut modules, mut exports) = (String::new(), String::new());
    for (file, items) in files {
        modules += &format!("mod {file};\n");
        exports += "pub ";
        exports += &import(&format!("self::{file}"), items.iter().flat_map(&names));
    }
    file([format!("//! {doc}"), modules, exports])
}
