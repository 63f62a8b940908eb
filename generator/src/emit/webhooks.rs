//! The enum of a product's webhooks, and the table by which the runtime tells one of them from another.

use proc_macro2::TokenStream;
use quote::quote;

use super::doc::Doc;
use super::scope::Scope;
use super::source::{INDENT, gate, ident};
use crate::model::Ty;
use crate::sdk::{Sdk, WebhookEnum, WebhookVariant};
use crate::text::code;

/// The name of the enum's file, which no extension may have.
pub const MODULE: &str = "webhook";

pub fn file(sdk: &Sdk, webhooks: &WebhookEnum) -> syn::Result<String> {
    let mut scope = Scope::new(sdk, Some(webhooks.module), &[]);
    scope.import("classifier::webhooks");
    scope.import("wire");
    let name = ident(&webhooks.name);
    let mut doc =
        Doc::of("The payload of any of these webhooks, so that one URL can take them all.");
    doc.own(
        "A request does not say which webhook it is. So a payload is read as the variant that declares\n\
         the most of its members, and if it has only members that several declare, as the first of those.\n\
         One that is none of them is an error.",
    );

    let variants = webhooks.variants.iter().map(|variant| {
        let keys: Vec<_> = variant.webhooks.iter().map(|own| code(&own.key)).collect();
        let mut doc = Doc::of(keys.join(", "));
        if keys.len() > 1 {
            doc.own("These cannot be told apart. If you need to know, give each its own URL.");
        }
        if let Some(other) = variant.covered_by.map(|at| &webhooks.variants[at].name) {
            doc.own(format!(
                "It cannot always be told apart from [`{other}`](Self::{other}), which declares all\n\
                 of its members too. If you need to know, give each its own URL and type."
            ));
        }
        let (label, ty) = (ident(&variant.name), &sdk.types[variant.ty.0]);
        let ty = scope.ty(&Ty::Named(ty.schemas[0]));
        quote!(#doc #label(Box<#ty>))
    });
    let variants: Vec<_> = variants.collect();
    let mut source = scope.imports();
    source.items(quote! {
    #doc
    #[derive(Clone, PartialEq)]
    #[non_exhaustive]
    #[allow(clippy::enum_variant_names, reason = "the document chooses the names")]
    pub enum #name { #(#variants,)* }

    })?;
    let row = |variant: &WebhookVariant| format!("{INDENT}{},\n", variant.name);
    let rows: String = webhooks.variants.iter().map(row).collect();
    source.block(&format!("webhooks!({name} {{"), &rows, "});");
    Ok(source.finish())
}

/// The function `webhook_payloads` of the crate's root.
pub fn payloads(sdk: &Sdk) -> TokenStream {
    let with_rivals = (sdk.webhook_enums.iter()).filter(|webhooks| webhooks.variants.len() > 1);
    let products = with_rivals.map(|webhooks| {
        let module = sdk.module(webhooks.module);
        let (gate, path, name) = (gate(module), ident(&module.name), ident(&webhooks.name));
        quote!(#gate #path::#name::PAYLOADS)
    });
    quote! {
        #[doc = " The payloads of each product's webhooks, so that one is not read as another."]
        #[inline]
        fn webhook_payloads() -> &'static [&'static [runtime::classifier::Payload]] {
            const { &[#(#products),*] }
        }
    }
}
