//! The code of a view: from the typed fields of a reply or a payload to the records of an extension.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::quote;

use super::scope::Scope;
use super::source::ident;
use crate::model::{Input, Ty};
use crate::sdk::{Method, Sdk, Type, Walk};
use crate::text::escaped;

/// What a type has for the views of the operations and webhooks that give it. It serves an extension only once.
pub fn of_type(ty: &Type, scope: &mut Scope) -> Vec<String> {
    let (mut items, mut served) = (Vec::new(), HashSet::new());
    let views = scope.sdk.views.iter();
    for view in views.filter(|view| view.ty == ty.id && served.insert(&view.settings.extension)) {
        let (name, extension) = (ident(&ty.name), ident(&view.settings.extension));
        let record = match view.each {
            Walk::End => quote!(self),
            _ => quote!(value),
        };
        let mut fill = quote!(let mut record = crate::#extension::Record::default(););
        for (member, walk) in &view.members {
            let member = ident(member);
            let push = |text: &TokenStream| quote!(record.#member.push(#text.to_string()););
            fill.extend(visit(&record, walk, &push, scope));
        }
        let end = |_: &TokenStream| quote!(#fill records.push(record););
        let each = visit(&quote!(self), &view.each, &end, scope);
        items.push(scope.print(quote! {
            impl crate::#extension::View for #name {
                #[inline]
                #[allow(deprecated, unused)]
                fn records(&self) -> Vec<crate::#extension::Record> {
                    let mut records = Vec::new();
                    #each
                    records
                }
            }
        }));
        items.push(format!("crate::{extension}::methods!({name});"));
    }
    items
}

/// The step by which a call lets the view's extension decline its reply.
pub fn check(sdk: &Sdk, method: &Method) -> Option<String> {
    let settings = sdk.view_of(method)?.settings;
    let (extension, check) = (&settings.extension, escaped(settings.check.as_ref()?));
    Some(format!(".checked(crate::{extension}::{check})"))
}

/// The step that tells a call what it is about, if `input` has that. `given` is an `Option` of it.
pub fn subjects(method: &Method, input: Input, given: &str, scope: &mut Scope) -> Option<String> {
    let view = scope.sdk.view_of(method)?;
    let (_, walk) = view.subjects.as_ref().filter(|(own, _)| *own == input)?;
    let push = |text: &TokenStream| quote!(subjects.push(#text.to_string()););
    let statements = visit(&quote!(value), walk, &push, scope);
    // prettyplease prints nothing less than an item.
    let function = scope.print(quote!(fn about() { #statements }));
    let body = function.trim_start_matches("fn about() ").trim_end();
    Some(format!(".about({given}, |value, subjects| {body})"))
}

/// Gives the statement for a value that a walk has reached.
type Action<'a> = &'a dyn Fn(&TokenStream) -> TokenStream;

/// Statements that do `end` with each value that `walk` leads to from `place`.
fn visit(place: &TokenStream, walk: &Walk, end: Action, scope: &mut Scope) -> TokenStream {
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
