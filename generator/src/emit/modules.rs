//! The files that tie the others together: `lib.rs` and each `mod.rs`.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;

use super::call_docs::{link, method_link};
use super::doc::Doc;
use super::inline::Inline;
use super::mocks;
use super::source::{Source, gate, ident, import};
use crate::model::{BodyFormat, ModuleId, Operation, Ty};
use crate::sdk::{Files, Method, Module, Package, Sdk};
use crate::text::code;

pub fn lib(sdk: &Sdk) -> syn::Result<String> {
    let mut doc = Doc::default();
    doc.text(&format!(
        "{} {}, version {}.",
        sdk.offering(),
        sdk.api.title,
        sdk.api.version
    ));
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
    let products = sdk.products().iter().map(|module| {
        let (name, gate) = (ident(&module.name), gate(module));
        quote!(#gate pub mod #name;)
    });
    let mut source = Source::default();
    let doc = doc.inner();
    source.items(quote! {
        #doc
        #![recursion_limit = "512"]
        #![allow(
            clippy::approx_constant,
            clippy::disallowed_names,
            clippy::too_many_arguments,
            clippy::type_complexity,
            reason = "the document chooses the numbers, names, arguments and types"
        )]
    })?;
    source.items(quote!(pub mod common; #(#products)*))?;
    let extensions = extensions(&sdk.package, None);
    let renamed = sdk.package.renamed_modules.iter().map(|(own, name)| {
        let gate = (*own == "mock").then(|| quote!(#[cfg(feature = "mock")]));
        let (own, name) = (ident(own), ident(name));
        quote!(#gate #[doc(inline)] pub use self::runtime::exports::#own as #name;)
    });
    source.items(quote! {
        #[doc(hidden)]
        pub mod runtime;
        mod service;
        #extensions
        #[doc(inline)]
        pub use self::runtime::exports::*;
        #(#renamed)*
    })?;
    if sdk.package.parts.has("payloads") {
        source.items(super::webhooks::payloads(sdk))?;
    }
    Ok(source.finish())
}

fn extensions(package: &Package<'_>, module: Option<ModuleId>) -> TokenStream {
    let here = package
        .extensions
        .iter()
        .filter(|extension| extension.module == module);
    here.map(|extension| {
        let name = ident(extension.name);
        let part = extension.settings.needs_part.as_ref();
        let of_part = part.and_then(|part| package.parts.gate(part));
        let features = extension.settings.feature.iter().chain(&of_part);
        let gate = quote!(#(#[cfg(feature = #features)])*);
        let export = extension
            .settings
            .exports
            .then(|| quote!(#gate pub use self::#name::*;));
        // It may have a hook for an operation or a type that this document lacks.
        quote!(#gate #[allow(dead_code)] mod #name; #export)
    })
    .collect()
}

pub fn module(sdk: &Sdk, module: &Module) -> syn::Result<String> {
    let id = module.id;
    let mut doc = Doc::default();
    if id == ModuleId::COMMON {
        doc.own("Types that several products use.");
    }
    doc.text(&module.product.title)
        .markdown(module.product.description.as_ref());
    operations(sdk, module, &mut doc);
    webhooks(sdk, id, &mut doc);

    let (doc, extensions) = (doc.inner(), extensions(&sdk.package, Some(id)));
    let calls = (!module.calls.is_empty()).then(|| {
        quote!(
            pub mod calls;
        )
    });
    let models = (!module.models.is_empty()).then(|| {
        quote!(
            mod models;
            pub use self::models::*;
        )
    });
    let client = calls.is_some().then(|| {
        let (name, client) = (ident(&module.name), ident(&module.client));
        let client_doc = Doc::of(format!(
            "The operations of this product, from [`Client::{name}`](crate::Client::{name})."
        ));
        let method_doc = Doc::of(format!("The operations of [`{name}`](crate::{name})."));
        quote! {
            #client_doc
            #[derive(Debug, Clone)]
            pub struct #client {
                client: crate::Client,
            }

            impl crate::Client {
                #method_doc
                pub fn #name(&self) -> #client {
                    #client { client: self.clone() }
                }
            }
        }
    });
    let mock = mocks::is_needed(sdk, module).then(|| {
        let name = ident(mocks::MODULE);
        quote!(#[cfg(feature = "mock")] mod #name;)
    });
    let webhook = sdk.webhook_enum(id).map(|own| {
        let (file, name) = (ident(super::webhooks::MODULE), ident(&own.name));
        quote!(mod #file; pub use self::#file::#name;)
    });
    // An extension goes on using the name that it was written for.
    let here = sdk.package.extensions.iter();
    let here = here.filter(|extension| extension.module.unwrap_or(ModuleId::COMMON) == id);
    let renamed: BTreeSet<_> = here.flat_map(|extension| &extension.renamed).collect();
    let renamed = renamed.into_iter().map(|(known, name)| {
        let (known, name) = (ident(known), ident(name));
        quote!(#[allow(unused_imports)] pub(crate) use self::#name as #known;)
    });
    let mut source = Source::default();
    source.items(quote!(#doc #calls #models #(#renamed)* #webhook #mock #extensions #client))?;
    Ok(source.finish())
}

fn operations(sdk: &Sdk, module: &Module, doc: &mut Doc) {
    if module.calls.is_empty() {
        return;
    }
    let line = |text: &str| {
        let mut inline = Inline::default();
        inline.text(text);
        inline.take_line()
    };
    let link = |method: &Method| method_link(sdk, module.id, method);
    let item = |method: &&Method| {
        let summary = method.summary.as_deref().map(line);
        let summary = summary.filter(|text| !text.is_empty());
        let summary = summary.unwrap_or_else(|| code(&method.key));
        let remark = match method.successor {
            Some(at) => format!(" (superseded by {})", link(&sdk.methods[at])),
            None if method.is_superseded() => " (deprecated)".into(),
            None => String::new(),
        };
        format!("- {}: {summary}{remark}\n", link(method))
    };
    doc.own("# Operations");
    for section in sdk.sections(module) {
        if !section.titles.is_empty() {
            doc.own(format!("## {}", line(&section.titles.join(": "))));
        }
        doc.own(section.methods.iter().map(item).collect::<String>());
    }
}

fn webhooks(sdk: &Sdk, module: ModuleId, doc: &mut Doc) {
    let item = |webhook: &Operation| {
        let Some(body) = webhook.body() else {
            return format!("- {}: no body\n", code(&webhook.key));
        };
        let payload = match &body.value.ty {
            // rustdoc warns of a target that it would have found by itself.
            Ty::Named(own) if sdk.type_of(*own).module == module => {
                format!("[`{}`]", sdk.type_of(*own).name)
            }
            other => link(sdk, other),
        };
        let format = match body.format {
            BodyFormat::Json => String::new(),
            _ => format!(", sent as {}", code(&body.media_type)),
        };
        format!("- {}: {payload}{format}\n", code(&webhook.key))
    };
    let own = sdk
        .api
        .webhooks
        .iter()
        .filter(|webhook| webhook.module == module);
    let items: String = own.map(item).collect();
    if !items.is_empty() {
        let how = "[`webhook::read`](crate::webhook::read) reads a request's payload. With the feature \
                   `signatures`, `webhook::Verifier` checks its signature too.";
        doc.own("# Webhooks").own(how).own(items);
    }
    if let Some(own) = sdk.webhook_enum(module) {
        doc.own(format!("[`{}`] is any of these payloads.", own.name));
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
        exports += &format!(
            "pub {}",
            import(&format!("self::{file}"), items.iter().flat_map(&names))
        );
    }
    let mut source = Source::default();
    for text in [&format!("//! {doc}\n"), &modules, &exports] {
        source.paragraph(text);
    }
    source.finish()
}
