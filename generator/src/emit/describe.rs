//! The plain data of the runtime's `describe` module, as expressions.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::source::{Source, ident, integer, option, tokens};
use crate::config::Tls;
use crate::model::{Location, Parameter, Part, Rate, Scheme, Style};
use crate::sdk::{Method, Paging, PagingStyle, Sdk, Target};

pub fn service_file(sdk: &Sdk) -> syn::Result<String> {
    let settings = &sdk.package.settings.service;
    let base_url = option(sdk.api.service.base_url.as_ref());
    let env_prefix = &sdk.package.env_prefix;
    let timestamp_format = option(settings.timestamp_format.as_ref());
    let lenient_scalars = settings.lenient_scalars;
    let secret_keys = sdk.secret_keys();
    let schemes = sdk.api.service.schemes.iter();
    let (names, schemes): (Vec<_>, Vec<_>) =
        schemes.map(|(name, kind)| (name, scheme(kind))).unzip();
    let operations = sdk.methods.iter().map(|method| {
        let (module, id) = (&sdk.module(method.module).name, &method.id);
        let path = format!("{module}.{}", method.names.method);
        quote!((#path, #id))
    });
    let (message, code) = (&settings.error_message, &settings.error_code);
    let violations = &settings.error_violations;
    let prepare_tls = match sdk.package.settings.package.tls {
        // It fails only if the program has chosen a provider already, which then serves.
        Tls::RustlsRing if sdk.has_client() => quote!(Some(|| {
            let _ = rustls::crypto::ring::default_provider().install_default();
        })),
        _ => quote!(None),
    };
    let mut source = Source::default();
    source.items(quote! {
        #![doc = " What the runtime knows of the service as a whole."]
        use crate::runtime::describe::*;

        pub(crate) static SERVICE: Service = Service {
            user_agent: concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION")),
            base_url: #base_url,
            env_prefix: #env_prefix,
            timestamp_format: #timestamp_format,
            lenient_scalars: #lenient_scalars,
            secret_keys: &[#(#secret_keys),*],
            schemes: &[#((#names, #schemes)),*],
            operations: &[#(#operations),*],
            error_message: &[#(#message),*],
            error_code: &[#(#code),*],
            error_violations: &[#(#violations),*],
            prepare_tls: #prepare_tls,
        };
    })?;
    Ok(source.finish())
}

fn scheme(scheme: &Scheme) -> TokenStream {
    match scheme {
        Scheme::ApiKey {
            location,
            name,
            prefix,
        } => {
            let location = ident(&format!("{location:?}"));
            quote!(Scheme::ApiKey { location: Location::#location, name: #name, prefix: #prefix })
        }
        Scheme::Basic => quote!(Scheme::Basic),
        Scheme::Bearer => quote!(Scheme::Bearer),
        Scheme::OAuth2 {
            token_url,
            credentials_in_body,
        } => {
            quote!(Scheme::OAuth2 { token_url: #token_url, credentials_in_body: #credentials_in_body })
        }
    }
}

/// Leaves out what equals `Operation::DEFAULT`.
pub fn operation(operation: &Method) -> TokenStream {
    let (id, method, path) = (&operation.id, &operation.method, &operation.path);
    let output = &operation.plan.output;
    let (accept, server) = (&output.accept, operation.server.as_ref());
    let status = |&status: &u16| integer(status);
    let range = |&(first, last): &(u16, u16)| tokens(&format!("{first}..={last}"));
    let schemes = |names: &Vec<String>| quote!(&[#(#names),*]);
    let fields = [
        slice_field("security", operation.security.iter().map(schemes)),
        operation.plan.repeatable.then(|| quote!(repeatable: true)),
        slice_field("rates", operation.rates.iter().map(rate)),
        (operation.plan.limited_per_recipient).then(|| quote!(limited_per_recipient: true)),
        (accept != "application/json").then(|| quote!(accept: #accept)),
        slice_field("redirects", output.redirects.iter().map(status)),
        slice_field("streamed", output.streamed.iter().map(range)),
        slice_field("bodiless", output.bodiless.iter().map(status)),
        server.map(|url| quote!(server: Some(#url))),
    ];
    let is_partial = fields.iter().any(Option::is_none);
    let rest = is_partial.then(|| quote!(..Operation::DEFAULT));
    let fields = fields.iter().flatten();
    quote!(Operation { id: #id, method: #method, path: #path, #(#fields,)* #rest })
}

/// A field that holds a slice, unless that would be empty.
fn slice_field(name: &str, items: impl ExactSizeIterator<Item: ToTokens>) -> Option<TokenStream> {
    let name = ident(name);
    (items.len() > 0).then(|| quote!(#name: &[#(#items),*]))
}

fn rate(rate: &Rate) -> TokenStream {
    match *rate {
        Rate::Window { requests, seconds } => {
            let (requests, seconds) = (integer(requests), integer(seconds));
            quote!(Rate::Window { requests: #requests, seconds: #seconds })
        }
        Rate::Bucket {
            capacity,
            per_second,
        } => {
            let (capacity, per_second) = (integer(capacity), tokens(&format!("{per_second:?}")));
            quote!(Rate::Bucket { capacity: #capacity, per_second: #per_second })
        }
    }
}

fn style((style, explode): (Style, bool)) -> TokenStream {
    let style = ident(&format!("{style:?}"));
    quote!(Style::#style, #explode)
}

pub fn parameter(parameter: &Parameter, position: usize) -> TokenStream {
    let (location, key) = (ident(parameter.location_name()), &parameter.key);
    let position = integer(u16::try_from(position).unwrap_or(u16::MAX));
    let options = [
        (parameter.location == Location::Query).then(|| quote!(position(#position))),
        parameter
            .style
            .map(style)
            .map(|style| quote!(style(#style))),
        parameter.allow_reserved.then(|| quote!(allow_reserved())),
        parameter.as_json.then(|| quote!(json())),
        parameter.secret.then(|| quote!(secret())),
        parameter.is_required_list().then(|| quote!(required())),
    ];
    let options = options.iter().flatten();
    quote!(Param::#location(#key) #(.#options)*)
}

pub fn part(part: &Part) -> TokenStream {
    let (key, content_type) = (&part.key, option(part.content_type.as_ref()));
    let style = option(part.style.map(style).map(|style| quote!((#style))));
    let allow_reserved = part.allow_reserved;
    quote!(Part { name: #key, content_type: #content_type, style: #style, allow_reserved: #allow_reserved })
}

/// Leaves out what `defaults` has.
pub fn paging(paging: &Paging, defaults: &TokenStream) -> TokenStream {
    let Paging {
        page: _,
        item: _,
        items,
        bare_list,
        lone_item,
        has_more,
        target,
        style,
    } = paging;
    let number = |first: &Option<u64>| option(first.map(integer));
    let step = match style {
        PagingStyle::Number { first, total_pages } => {
            let (first, total_pages) = (number(first), option(total_pages.as_ref()));
            quote!(Number { first: #first, total_pages: #total_pages })
        }
        PagingStyle::Offset { first } => {
            let first = number(first);
            quote!(Offset { first: #first })
        }
        PagingStyle::Cursor { next, switch } => {
            let switch = option(switch.as_ref());
            quote!(Cursor { next: #next, switch: #switch })
        }
        PagingStyle::Header { name } => quote!(Header { name: #name }),
        PagingStyle::LastItem { id } => quote!(LastItem { id: #id }),
        PagingStyle::Url { next } => quote!(Url { next: #next }),
        PagingStyle::Link { is_certain } => quote!(Link { is_certain: #is_certain }),
    };
    let fields = [
        bare_list.then(|| quote!(bare_list: true)),
        lone_item.then(|| quote!(lone_item: true)),
        has_more
            .as_ref()
            .map(|pointer| quote!(has_more: Some(#pointer))),
        target.as_ref().map(|target| match target {
            Target::Query(name) => quote!(parameter: #name),
            Target::Header(name) => {
                quote!(parameter: #name, location: Some(crate::runtime::describe::Location::Header))
            }
            Target::Body(pointer) => quote!(parameter: #pointer, location: None),
        }),
    ];
    let fields = fields.iter().flatten();
    quote!(Paging { items: #items, #(#fields,)* step: Step::#step, ..#defaults })
}
