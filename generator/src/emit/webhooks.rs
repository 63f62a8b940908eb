//! The enum of a product's webhooks, and the table by which the runtime tells one of them from another.

use quote::quote;

use super::doc::{Doc, code_list};
use super::scope::{RUNTIME, Scope};
use super::source::{allow, block, gate, pretty, tokens};
use crate::model::Ty;
use crate::sdk::{Module, Sdk, WebhookVariant};

const DOC: &str = "/// The payload of any of these webhooks, so that one URL can take them all.
///
/// A request does not say which webhook it is. So a payload is read as the variant that declares
/// the most of its members, and if it has only members that several declare, as the first of those.
/// One that is none of them is an error.
";

/// The name of the enum's file, which no extension may have.
pub const MODULE: &str = "webhook";

pub fn file(sdk: &Sdk, module: &Module) -> syn::Result<String> {
    let mut scope = Scope::new(sdk, Some(module.id), &[]);
    scope.import("crate::runtime::classifier", "webhooks");
    scope.import(RUNTIME, "wire");
    let (mut variants, mut rows) = (String::new(), String::new());
    for variant @ WebhookVariant { name, ty, .. } in &module.payloads {
        let mut doc = Doc::default();
        doc.own(code_list(variant.webhooks.iter().map(|own| &own.key)));
        if variant.webhooks.len() > 1 {
            doc.own("These cannot be told apart. If you need to know, give each its own URL.");
        }
        if let Some(other) = variant.covered_by.map(|at| &module.payloads[at].name) {
            doc.own(format!(
                "It cannot always be told apart from [`{other}`](Self::{other}), which declares all\n\
                 of its members too. If you need to know, give each its own URL and type."
            ));
        }
        let ty = scope.spell(&Ty::Named(sdk.types[ty.0].schemas[0]));
        variants += &format!("{}{name}(Box<{ty}>),\n", doc.0);
        rows += &format!("{name},\n");
    }
    let name = &module.webhook_enum;
    let allow = allow("enum_variant_names", "the document chooses the names");
    let head = format!("{DOC}#[derive(Clone, PartialEq)]\n#[non_exhaustive]\n#{allow}");
    let definition = block(&format!("{head}\npub enum {name} {{"), &variants, "}");
    let table = block(&format!("webhooks!({name} {{"), &rows, "});");
    scope.finish(vec![definition, table])
}

/// The function `webhook_payloads` of the crate's root.
pub fn payloads(sdk: &Sdk) -> syn::Result<String> {
    let with_rivals = sdk.modules.iter().filter(|own| own.payloads.len() > 1);
    let products = with_rivals.map(|module| {
        let (gate, path, name) = (gate(module), &module.name, &module.webhook_enum);
        tokens(&format!("{gate}{path}::{name}::PAYLOADS"))
    });
    pretty(quote! {
        #[doc = " The payloads of each product's webhooks, so that one is not read as another."]
        #[inline]
        fn webhook_payloads() -> &'static [&'static [runtime::classifier::Payload]] {
            const { &[#(#products),*] }
        }
    })
}
