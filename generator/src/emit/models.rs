//! A file of models.

use std::collections::HashSet;

use proc_macro2::TokenStream;
use quote::quote;

use super::doc::Doc;
use super::inline::code;
use super::object;
use super::scope::Scope;
use super::source::{Source, ident};
use crate::model::{
    Api, EnumValue, Guard, Kind, ModuleId, Ty, TypeDef, TypeId, Typed, Union, Variant,
};

pub fn file(api: &Api, module: ModuleId, types: &[TypeId]) -> syn::Result<String> {
    let mut scope = Scope::new(api, Some(module), types);
    let mut body = Source::default();
    for def in types.iter().map(|&id| &api.types[id]) {
        let name = ident(&def.name);
        let mut doc = Doc::default();
        doc.value(&def.docs, &[], &[]);
        if !matches!(def.kind, Kind::Alias(_)) {
            scope.import("wire");
        }
        match &def.kind {
            Kind::Struct(object) => object::emit(def, object, &doc, &mut scope, &mut body)?,
            Kind::Enum(values) => enumeration(def, values, &doc, &mut body)?,
            Kind::Union(it) => union(def, it, doc, &mut scope, &mut body)?,
            Kind::Wrapper(value) => wrapper(def, value, &doc, &mut scope, &mut body)?,
            Kind::Alias(ty) => {
                let ty = scope.ty(ty);
                body.items(quote!(#doc pub type #name = #ty;))?;
            }
        }
    }
    let mut source = Source::default();
    scope
        .imports()?
        .into_iter()
        .try_for_each(|group| source.items(group))?;
    source.append(&body);
    Ok(source.finish())
}

fn enumeration(
    def: &TypeDef,
    values: &[EnumValue],
    doc: &Doc,
    source: &mut Source,
) -> syn::Result<()> {
    let name = ident(&def.name);
    let variants: Vec<_> = values.iter().map(|value| ident(&value.name)).collect();
    let texts = values.iter().map(|value| &value.text);
    let docs = texts.clone().map(|text| format!(" {}", code(text)));
    source.items(quote! {
        #doc
        #[derive(Debug, Clone, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum #name {
            #(#[doc = #docs] #variants,)*
            #[doc = " A value that the document does not list. It is written back."]
            Unrecognized(String),
        }
    })?;
    source.table("string_enum", quote!(#name { #(#variants: #texts,)* }))
}

fn union(
    def: &TypeDef,
    union: &Union,
    mut doc: Doc,
    scope: &mut Scope<'_>,
    source: &mut Source,
) -> syn::Result<()> {
    let name = ident(&def.name);
    doc.own(match &union.tag {
        Some(property) => format!("The property {} picks the variant.", code(property)),
        None => "A value is read as the variant that fits it best.".into(),
    });
    let mut converted = HashSet::new();
    let (mut variants, mut conversions) = (Vec::new(), Vec::new());
    for variant in &union.variants {
        let (label, ty) = (ident(&variant.name), scope.ty(&variant.value.ty));
        // A box keeps every variant small, and ends any cycle.
        let is_boxed = scope.api.types.is_boxable(&variant.value.ty);
        let (held, value) = if is_boxed {
            (quote!(Box<#ty>), quote!(Box::new(value)))
        } else {
            (ty.clone(), quote!(value))
        };
        let doc = union.tag.as_ref().map(|_| Doc::of(code(&variant.key)));
        variants.push(quote!(#doc #label(#held)));
        if converted.insert(&variant.value.ty) {
            let from_text =
                (variant.value.ty == Ty::String).then(|| (quote!(&str), quote!(value.into())));
            conversions.extend(
                [(ty, value)]
                    .into_iter()
                    .chain(from_text)
                    .map(|(ty, value)| {
                        quote! {
                            impl From<#ty> for #name {
                                #[inline]
                                fn from(value: #ty) -> Self { Self::#label(#value) }
                            }
                        }
                    }),
            );
        }
    }
    source.items(quote! {
        #doc
        #[derive(Debug, Clone, PartialEq)]
        #[non_exhaustive]
        pub enum #name {
            #(#variants,)*
            #[doc = " A value that is none of the others. It is written back."]
            Unrecognized(serde_json::Value),
        }
        #(#conversions)*
    })?;

    let labels = union.variants.iter().map(|variant| ident(&variant.name));
    if let Some(property) = &union.tag {
        let tags = union.variants.iter().map(|variant| &variant.key);
        return source.table(
            "tagged",
            quote!(#name { #(#labels: #tags,)* ..by(#property) }),
        );
    }
    let conditions: Vec<_> = union
        .variants
        .iter()
        .map(|variant| condition(variant, scope))
        .collect();
    source.table("untagged", quote!(#name { #(#labels: #conditions,)* }))
}

fn condition(variant: &Variant, scope: &mut Scope<'_>) -> TokenStream {
    if !variant.guards.is_empty() {
        scope.import("wire::Guard::*");
    }
    let guards = variant.guards.iter().map(|guard| match guard {
        Guard::IsScalar => quote!(IsScalar),
        Guard::IsList => quote!(IsList),
        Guard::IsMap => quote!(IsMap),
        Guard::IsObject => quote!(IsObject),
        Guard::Has(key) => quote!(Has(#key)),
        Guard::Fixed(key, value) => quote!(Fixed(#key, #value)),
    });
    let limits = scope.limits(&variant.value.limits);
    let limits = (!limits.is_empty()).then(|| quote!(.limits(#(#limits),*)));
    quote!(when(#(#guards),*) #limits)
}

fn wrapper(
    def: &TypeDef,
    value: &Typed,
    doc: &Doc,
    scope: &mut Scope<'_>,
    source: &mut Source,
) -> syn::Result<()> {
    let (name, ty, limits) = (
        ident(&def.name),
        scope.ty(&value.ty),
        scope.limits(&value.limits),
    );
    source.items(quote! {
        #doc
        #[derive(Debug, Clone, PartialEq)]
        pub struct #name {
            #[doc = " What is sent. The struct exists because an alias cannot hold itself."]
            pub value: #ty,
        }

        wire::transparent!(#name #(, #limits)*);
    })
}
