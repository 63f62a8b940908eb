//! The code of a view: from the typed fields of a reply or a payload to the records of an extension.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::quote;

use super::scope::Scope;
use super::source::ident;
use crate::model::{Input, Ty};
use crate::sdk::{Method, Type, Walk};

/// What a type has for the views of the operations and webhooks that give it. It serves an extension only once.
pub fn of_type(ty: &Type, scope: &mut Scope<'_>) -> TokenStream {
    let (name, mut served) = (ident(&ty.name), HashSet::new());
    let views = scope.sdk.views.iter();
    let views = views.filter(|view| view.ty == ty.id && served.insert(&view.settings.extension));
    let views = views.map(|view| {
        let extension = ident(&view.settings.extension);
        let record = if let Walk::End = view.each {
            quote!(self)
        } else {
            quote!(value)
        };
        let members = view.members.iter().map(|(member, walk)| {
            let member = ident(member);
            let push = |text: &TokenStream| quote!(record.#member.push(#text.to_string()););
            visit(&record, walk, &push, scope)
        });
        let members: TokenStream = members.collect();
        let fill = |_: &TokenStream| {
            quote! {
                let mut record = crate::#extension::Record::default();
                #members
                records.push(record);
            }
        };
        let each = visit(&quote!(self), &view.each, &fill, scope);
        quote! {
            impl crate::#extension::View for #name {
                #[inline]
                #[allow(deprecated, unused)]
                fn records(&self) -> Vec<crate::#extension::Record> {
                    let mut records = Vec::new();
                    #each
                    records
                }
            }
            crate::#extension::methods!(#name);
        }
    });
    views.collect()
}

/// The step by which a call lets the view's extension decline its reply.
pub fn check(method: &Method, scope: &Scope<'_>) -> Option<TokenStream> {
    let settings = scope.sdk.view_of(method)?.settings;
    let (extension, check) = (ident(&settings.extension), ident(settings.check.as_ref()?));
    Some(quote!(.checked(crate::#extension::#check)))
}

/// The step that tells a call what it is about, if `input` has that. `given` is an `Option` of it.
pub fn subjects(
    method: &Method,
    input: Input,
    given: &TokenStream,
    scope: &mut Scope<'_>,
) -> Option<TokenStream> {
    let view = scope.sdk.view_of(method)?;
    let (_, walk) = view.subjects.as_ref().filter(|(own, _)| *own == input)?;
    let push = |text: &TokenStream| quote!(subjects.push(#text.to_string()););
    let statements = visit(&quote!(value), walk, &push, scope);
    Some(quote!(.about(#given, |value, subjects| { #statements })))
}

/// Statements that do `end` with each value that `walk` leads to from `place`.
fn visit(
    place: &TokenStream,
    walk: &Walk,
    end: &dyn Fn(&TokenStream) -> TokenStream,
    scope: &mut Scope<'_>,
) -> TokenStream {
    match walk {
        Walk::End => end(place),
        Walk::Blank => {
            let blank = end(&quote!(""));
            quote!(_ = &#place; #blank)
        }
        Walk::Json(pointers) => {
            let end = end(&quote!(text));
            quote!(for text in wire::texts_at(&#place, &[#(#pointers),*]) { #end })
        }
        Walk::Each(rest) => {
            let rest = visit(&quote!(value), rest, end, scope);
            quote!(for value in #place.iter() { #rest })
        }
        Walk::Fields(fields) => {
            let fields = fields.iter().map(|(name, rest)| (ident(name), rest));
            let fields = fields.map(|(name, rest)| visit(&quote!(#place.#name), rest, end, scope));
            fields.collect()
        }
        Walk::Variants(union, variants) => {
            let (union, blank) = (scope.ty(&Ty::Named(*union)), end(&quote!("")));
            let arms = variants.iter().map(|(name, rest)| {
                let (name, rest) = (ident(name), visit(&quote!(value), rest, end, scope));
                quote!(#union::#name(value) => { #rest })
            });
            quote!(match &#place { #(#arms)* _ => { #blank } })
        }
    }
}
