//! The former names of types and methods, which go on compiling but are not shown.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{FnArg, Ident, ImplItemFn};

use super::doc::Doc;
use super::source::ident;
use crate::naming::MethodNames;
use crate::sdk::{Module, Sdk};

/// A pin can bring back a first name, which is then both shown and former.
fn aliases<'a>(shown: &'a str, former: &'a [String]) -> impl Iterator<Item = &'a String> {
    former.iter().filter(move |it| *it != shown)
}

/// The attributes by which rustdoc's search finds a thing under its former names.
pub fn attributes(shown: &str, former: &[String]) -> TokenStream {
    let aliases = aliases(shown, former);
    quote!(#(#[doc(alias = #aliases)])*)
}

/// The same for a method, a call or a reply.
pub fn of_name(names: &MethodNames, shown: &str) -> TokenStream {
    attributes(shown, names.former(shown))
}

/// The end of a module's `models/mod.rs`.
pub fn of_models(sdk: &Sdk, module: &Module) -> TokenStream {
    let types = sdk.types.iter().filter(|it| it.module == module.id);
    re_exports(types.map(|it| (&it.name, &it.former_names[..])))
}

/// The end of a module's `calls/mod.rs`.
pub fn of_calls(sdk: &Sdk, module: &Module) -> TokenStream {
    let methods = sdk.methods.iter().filter(|it| it.module == module.id);
    re_exports(methods.flat_map(|method| {
        let names = &method.names;
        let types = names.reply.iter().chain([&names.call]);
        types.map(|it| (it, names.former(it)))
    }))
}

fn re_exports<'a>(types: impl Iterator<Item = (&'a String, &'a [String])>) -> TokenStream {
    let pairs = types.flat_map(|(shown, former)| aliases(shown, former).map(move |it| (shown, it)));
    let mut pairs: Vec<_> = pairs.collect();
    if pairs.is_empty() {
        return TokenStream::new();
    }
    pairs.sort();
    let (shown, former): (Vec<_>, Vec<_>) =
        pairs.iter().map(|it| (ident(it.0), ident(it.1))).unzip();
    quote!(#[doc(hidden)] pub use self::{#(#shown as #former),*};)
}

/// The method that is shown, and for each of its former names one that calls it.
pub fn method(
    shown: &str,
    former: &[String],
    doc: Doc,
    signature: TokenStream,
    body: TokenStream,
) -> TokenStream {
    let forwarders = aliases(shown, former).map(|alias| {
        forwarder(&signature, ident(alias)).unwrap_or_else(syn::Error::into_compile_error)
    });
    let attributes = attributes(shown, former);
    quote!(#doc #attributes #signature { #body } #(#forwarders)*)
}

fn forwarder(signature: &TokenStream, alias: Ident) -> syn::Result<TokenStream> {
    let ImplItemFn { attrs, mut sig, .. } = syn::parse2(quote!(#signature {}))?;
    let target = std::mem::replace(&mut sig.ident, alias);
    let arguments = sig.inputs.iter().filter_map(|it| match it {
        FnArg::Typed(argument) => Some(&argument.pat),
        FnArg::Receiver(_) => None,
    });
    let is_deprecated = attrs.iter().any(|it| it.path().is_ident("deprecated"));
    let allow = is_deprecated.then(|| quote!(#[allow(deprecated)]));
    Ok(quote!(#[doc(hidden)] #(#attrs)* #allow pub #sig { self.#target(#(#arguments),*) }))
}
