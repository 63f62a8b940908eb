//! The table by which the runtime tells one of a product's webhooks from another.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;

use super::source::ident;
use crate::sdk::{Module, Sdk};

/// The function `webhook_payloads` of the crate's root.
pub fn payloads(sdk: &Sdk) -> TokenStream {
    let products = sdk.modules.iter().filter_map(|module| product(sdk, module));
    quote! {
        #[doc = " The payloads of each product's webhooks, so that one is not read as another."]
        #[inline]
        fn webhook_payloads() -> &'static [&'static [runtime::classifier::Payload]] {
            const { &[#(#products),*] }
        }
    }
}

fn product(sdk: &Sdk, module: &Module) -> Option<TokenStream> {
    let webhooks = (sdk.api.webhooks.iter()).filter(|webhook| webhook.module == module.id);
    let types = webhooks.filter_map(|webhook| Some(sdk.type_of(webhook.body()?.value.ty.named()?)));
    let paths: BTreeSet<_> = types
        .map(|ty| (&sdk.module(ty.module).name, &ty.name))
        .collect();
    let payloads = paths.iter().map(|(module, name)| {
        let (module, ty) = (ident(module), ident(name));
        quote!(runtime::classifier::Payload::of::<#module::#ty>(#name))
    });
    let feature = &module.feature;
    let gate = (!module.always_on).then(|| quote!(#[cfg(feature = #feature)]));
    (paths.len() > 1).then(|| quote!(#gate &[#(#payloads),*]))
}
