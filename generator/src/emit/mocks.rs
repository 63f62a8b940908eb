//! What the feature `mock` adds to a module. It has a file of its own, which the compiler does not
//! even read while the feature is off.

use proc_macro2::TokenStream;
use quote::quote;

use super::scope::Scope;
use super::source::{ident, integer};
use super::{calls, object};
use crate::model::Payload;
use crate::sdk::{Case, Kind, Method, Module, Presence, Sdk, Struct, Type};

/// No extension can have this name, since it does not begin with a letter.
pub const MODULE: &str = "_mock";
/// Stands for a success that the document does not declare.
const UNDECLARED_STATUS: u16 = 299;

pub fn is_needed(sdk: &Sdk, module: &Module) -> bool {
    !module.calls.is_empty() || without_setters(sdk, module).next().is_some()
}

pub fn file(sdk: &Sdk, module: &Module) -> syn::Result<String> {
    let mut scope = Scope::new(sdk, None, &[]);
    let positions = module.calls.iter().flat_map(|(_, positions)| positions);
    let mut items = Vec::new();
    for method in positions.map(|&at| &sdk.methods[at]) {
        items.push(mockable(method, &mut scope));
        items.extend(has_body(method, &mut scope));
    }
    items.extend(without_setters(sdk, module).map(|(ty, object)| setters(ty, object, &mut scope)));
    let mut source = scope.imports()?;
    source.items(quote!(#(#items)*))?;
    Ok(source.finish())
}

fn mockable(method: &Method, scope: &mut Scope<'_>) -> TokenStream {
    scope.import("mock::mockable");
    let (module, call) = (scope.module(method.module), ident(&method.names.call));
    let cases = &method.plan.output.cases;
    let Some(reply) = method.names.reply.as_deref().map(ident) else {
        let Case {
            payload,
            usual_status,
            ..
        } = &cases[0];
        let (reply, writer) = match payload {
            Payload::Download => (quote!(Vec<u8>), quote!(file)),
            _ => (calls::payload(scope, payload), calls::reader(payload)),
        };
        let status = integer(*usual_status);
        return quote!(mockable!(#module::calls::#call, #reply, #status, #writer););
    };
    let variants = cases.iter().zip(&method.names.cases).map(|(case, name)| {
        let (name, status) = (ident(name), integer(case.usual_status));
        let writer = calls::reader(&case.payload);
        match case.payload {
            Payload::Empty => quote!(#name(#status)),
            Payload::OptionalJson(_) => quote!(#name(#status, json_if_any)),
            _ => quote!(#name(#status, #writer)),
        }
    });
    let undeclared = integer(UNDECLARED_STATUS);
    quote!(mockable!(#module::calls::#call, #module::calls::#reply, #(#variants,)* Unrecognized(#undeclared, bytes));)
}

fn has_body(method: &Method, scope: &mut Scope<'_>) -> Option<TokenStream> {
    let body = scope.ty(&method.body()?.value.ty);
    scope.import("mock::HasBody");
    let (module, call) = (scope.module(method.module), ident(&method.names.call));
    Some(quote!(impl HasBody for #module::calls::#call { type Body = #body; }))
}

/// Only a test builds a struct that is only ever received, so only the feature gives it setters.
fn without_setters<'a>(
    sdk: &'a Sdk,
    module: &'a Module,
) -> impl Iterator<Item = (&'a Type, &'a Struct)> {
    let ids = module.models.iter().flat_map(|(_, ids)| ids);
    let structs = ids.filter_map(|id| match &sdk.types[id.0] {
        ty @ Type {
            kind: Kind::Struct(object),
            ..
        } => Some((ty, object)),
        _ => None,
    });
    structs.filter(|(_, object)| {
        let mut fields = object.fields.iter();
        !sdk.has_setters(object) && fields.any(|field| field.plan.presence != Presence::Required)
    })
}

fn setters(ty: &Type, object: &Struct, scope: &mut Scope<'_>) -> TokenStream {
    let (module, name) = (scope.module(ty.module), ident(&ty.name));
    let setters = (object.fields.iter()).filter_map(|field| object::setters(field, scope));
    quote! {
        #[doc = " With the feature `mock`."]
        impl #module::#name { #(#setters)* }
    }
}
