//! The plain data of the runtime's `describe` module, as expressions. The model's schemes, rates and
//! styles are spelt as the runtime's, so `Debug` writes them.

use std::collections::BTreeSet;

use itertools::Itertools;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::scope::Scope;
use super::source::{block, file, ident, literal, pretty, tokens};
use crate::config::Tls;
use crate::model::{Location, Parameter, Part};
use crate::sdk::{Method, Paging, Sdk, Type};

pub fn service_file(sdk: &Sdk) -> syn::Result<String> {
    let settings = &sdk.config.settings.service;
    let base_url = literal(&sdk.api.service.base_url);
    let env_prefix = (settings.env_prefix.clone()).unwrap_or(sdk.package.ident.to_uppercase());
    let timestamp_format = literal(&settings.timestamp_format);
    let fields = sdk.types.iter().flat_map(Type::fields);
    let declared = fields.filter(|field| field.secret).map(|field| &field.key);
    let secret_keys: BTreeSet<_> = declared.chain(&settings.secret_fields).collect();
    let scheme = |(name, scheme): &(_, _)| tokens(&format!("({name:?}, Scheme::{scheme:?})"));
    let schemes = sdk.api.service.schemes.iter().map(scheme);
    let operations = sdk.methods.iter().map(|method| {
        let path = format!("{}.{}", sdk.module(method.module).name, method.names.method);
        let id = &method.id;
        quote!((#path, #id))
    });
    let (message, code) = (&settings.error_message, &settings.error_code);
    let (violations, lenient_scalars) = (&settings.error_violations, settings.lenient_scalars);
    let prepare_tls = match sdk.config.settings.package.tls {
        // It fails only if the program has chosen a provider already, which then serves.
        Tls::RustlsRing if sdk.has_client() => quote!(Some(|| {
            let _ = rustls::crypto::ring::default_provider().install_default();
        })),
        _ => quote!(None),
    };
    let service = pretty(quote! {
        pub(crate) static SERVICE: Service = Service {
            user_agent: concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION")),
            base_url: #base_url,
            env_prefix: #env_prefix,
            timestamp_format: #timestamp_format,
            lenient_scalars: #lenient_scalars,
            secret_keys: &[#(#secret_keys),*],
            schemes: &[#(#schemes),*],
            operations: &[#(#operations),*],
            error_message: &[#(#message),*],
            error_code: &[#(#code),*],
            error_violations: &[#(#violations),*],
            prepare_tls: #prepare_tls,
        };
    })?;
    let doc = "//! What the runtime knows of the service as a whole.".into();
    let import = "#[allow(unused_imports)]\nuse crate::runtime::describe::{Location::*, *};".into();
    Ok(file([doc, import, service]))
}

/// The constants of an operation's call. They leave out what the runtime has as a default.
pub fn constants(operation: &Method, scope: &mut Scope) -> TokenStream {
    let (id, method, path) = (&operation.id, &operation.method, &operation.path);
    let output = &operation.plan.output;
    let (accept, server) = (&output.accept, operation.server.as_ref());
    let range = |&(first, last): &(u16, u16)| literal(first..=last);
    let rate = |rate| tokens(&format!("Rate::{rate:?}"));
    let schemes = |names: &Vec<String>| quote!(&[#(#names),*]);
    let fields = [
        slice_field("security", operation.security.iter().map(schemes)),
        operation.plan.repeatable.then(|| quote!(repeatable: true)),
        slice_field("rates", operation.rates.iter().map(rate)),
        (operation.plan.limited_per_recipient).then(|| quote!(limited_per_recipient: true)),
        (accept != "application/json").then(|| quote!(accept: #accept)),
        slice_field("redirects", output.redirects.iter().map(literal)),
        slice_field("streamed", output.streamed.iter().map(range)),
        slice_field("bodiless", output.bodiless.iter().map(literal)),
        server.map(|url| quote!(server: Some(#url))),
    ];
    let is_partial = fields.iter().any(Option::is_none);
    let rest = is_partial.then(|| quote!(..Operation::DEFAULT));
    let fields = fields.iter().flatten();
    let paging = operation.plan.paging.as_ref().map(|own| paging(own, scope));
    quote! {
        #paging
        const OPERATION: &'static Operation =
            &Operation { id: #id, method: #method, path: #path, #(#fields,)* #rest };
    }
}

/// A field that holds a slice, unless that would be empty.
fn slice_field(name: &str, items: impl ExactSizeIterator<Item: ToTokens>) -> Option<TokenStream> {
    let name = ident(name);
    (items.len() > 0).then(|| quote!(#name: &[#(#items),*]))
}

fn paging(paging: &Paging, scope: &mut Scope) -> TokenStream {
    let target = paging.target.as_ref().map(|own| (&*own.key, own.location));
    let (parameter, location) = target.unwrap_or(("", Some(Location::Query)));
    // By its whole path, since a call may be named `Location`.
    let spelt = |own| quote!(Some(crate::runtime::describe::Location::#own));
    let location = location.map(literal).map_or(quote!(None), spelt);
    let (items, bare_list, lone_item) = (&paging.items, paging.bare_list, paging.lone_item);
    let (page, item) = (scope.ty(&paging.page), scope.ty(&paging.item));
    let (has_more, step) = (literal(&paging.has_more), literal(&paging.style));
    let wire = quote!(crate::runtime::wire::Wire);
    quote! {
        const PAGING: Paging = Paging {
            items: #items, page: <#page as #wire>::schema, item: <#item as #wire>::schema,
            bare_list: #bare_list, lone_item: #lone_item, has_more: #has_more,
            parameter: #parameter, location: #location, step: Step::#step,
        };
    }
}

pub fn parameter(parameter: &Parameter, position: usize) -> String {
    let position = format!("position: {}", position.min(u16::MAX.into()));
    let fields = [
        (parameter.location == Location::Query).then_some(position),
        (parameter.style).map(|(style, does)| format!("style: Style::{style:?}, explode: {does}")),
        (parameter.allow_reserved).then(|| "allow_reserved: true".into()),
        parameter.as_json.then(|| "json: true".into()),
        parameter.secret.then(|| "secret: true".into()),
        (parameter.is_required_list()).then(|| "required: true".into()),
    ];
    let plain = format!("Param::{}({:?})", parameter.location_name(), parameter.key);
    match fields.into_iter().flatten().join(", ") {
        fields if fields.is_empty() => plain,
        fields => format!("Param {{ {fields}, ..{plain} }}"),
    }
}

pub fn part(part: &Part) -> String {
    let style = |(style, explode)| format!("Some((Style::{style:?}, {explode}))");
    let style = part.style.map_or("None".into(), style);
    let fields = format!(
        "name: {:?},\ncontent_type: {:?},\nstyle: {style},\nallow_reserved: {},",
        part.name, part.content_type, part.allow_reserved
    );
    block("Part {", &fields, "}")
}
