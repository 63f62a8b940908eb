//! A file of models.

use std::collections::BTreeSet;

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::aliases;
use super::doc::Doc;
use super::object;
use super::scope::Scope;
use super::source::{Source, ident};
use crate::model::{Guard, ModuleId, Ty, Typed, Variant, reachable};
use crate::sdk::{EnumValue, Kind, Sdk, Type, TypeId, Union};
use crate::text::code;

pub fn file(sdk: &Sdk, module: ModuleId, types: &[TypeId]) -> syn::Result<String> {
    let mut scope = Scope::new(sdk, Some(module), types);
    let mut body = Source::default();
    for definition in types.iter().map(|&id| &sdk.types[id.0]) {
        let name = ident(&definition.name);
        let mut doc = super::type_docs::summary(sdk, definition);
        doc.value(&definition.docs, &[], &[]);
        if !matches!(definition.kind, Kind::Alias(_)) {
            scope.import("wire");
        }
        doc.attributes = aliases::of_type(sdk, definition);
        match &definition.kind {
            Kind::Struct(object) => object::emit(definition, object, &doc, &mut scope, &mut body)?,
            Kind::Enum(values) => enumeration(definition, values, &doc, &mut body)?,
            Kind::Union(choice) => union(sdk, definition, choice, doc, &mut scope, &mut body)?,
            Kind::Wrapper(value) => wrapper(definition, value, &doc, &mut scope, &mut body)?,
            Kind::Alias(ty) => {
                let ty = scope.ty(ty);
                body.items(quote!(#doc pub type #name = #ty;))?;
            }
        }
        body.items(super::views::of_type(definition, &mut scope))?;
    }
    let mut source = scope.imports()?;
    source.append(&body);
    Ok(source.finish())
}

fn enumeration(
    definition: &Type,
    values: &[EnumValue],
    doc: &Doc,
    source: &mut Source,
) -> syn::Result<()> {
    let name = ident(&definition.name);
    let variants: Vec<_> = values.iter().map(|value| ident(&value.name)).collect();
    let texts = values.iter().map(|value| &value.text);
    let docs = texts.clone().map(|text| format!(" {}", code(text)));
    let numbers = values
        .iter()
        .map(|value| value.number.map(Literal::i64_unsuffixed));
    let (table, unlisted, literals): (_, _, Vec<_>) = match numbers.collect() {
        Some(numbers) => ("integer_enum", quote!(i64), numbers),
        None => (
            "string_enum",
            quote!(String),
            texts.map(|text| Literal::string(text)).collect(),
        ),
    };
    source.items(quote! {
        #doc
        #[derive(Debug, Clone, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum #name {
            #(#[doc = #docs] #variants,)*
            #[doc = " A value that the document does not list. It is written back."]
            Unrecognized(#unlisted),
        }
    })?;
    let constants: Vec<_> = values
        .iter()
        .filter_map(|value| {
            let (constant, variant) = (ident(value.constant.as_ref()?), ident(&value.name));
            let doc = Doc::of(code(&value.text));
            Some(quote!(#doc pub const #constant: Self = Self::#variant;))
        })
        .collect();
    if !constants.is_empty() {
        source.items(quote!(impl #name { #(#constants)* }))?;
    }
    source.table(table, quote!(#name { #(#variants: #literals,)* }))
}

fn union(
    sdk: &Sdk,
    definition: &Type,
    union: &Union,
    mut doc: Doc,
    scope: &mut Scope<'_>,
    source: &mut Source,
) -> syn::Result<()> {
    let name = ident(&definition.name);
    doc.own(match &union.tag {
        Some(property) => format!("The property {} picks the variant.", code(property)),
        None => "A value is read as the variant that fits it best.".into(),
    });
    let (mut variants, mut conversions) = (Vec::new(), Vec::new());
    for variant in &union.variants {
        let (label, ty) = (ident(&variant.name), scope.ty(&variant.branch.value.ty));
        let (held, value) = if variant.boxed {
            (quote!(Box<#ty>), quote!(Box::new(value)))
        } else {
            (ty.clone(), quote!(value))
        };
        let doc = union
            .tag
            .as_ref()
            .map(|_| Doc::of(code(&variant.branch.key)));
        variants.push(quote!(#doc #label(#held)));
        if !variant.has_conversion {
            continue;
        }
        let from = |ty, body| {
            quote! {
                impl From<#ty> for #name {
                    #[inline]
                    fn from(value: #ty) -> Self { #body }
                }
            }
        };
        // Where several tags lead to one type, the value's own tag picks among their variants.
        let twins = union.variants.iter();
        let twins = twins.filter(|other| other.branch.value.ty == variant.branch.value.ty);
        let arms: Vec<_> = twins
            .skip(1)
            .map(|twin| {
                let (label, tag) = (ident(&twin.name), &twin.branch.key);
                quote!(Some(#tag) => Self::#label(#value),)
            })
            .collect();
        let first = quote!(Self::#label(#value));
        conversions.push(match &union.tag {
            Some(property) if !arms.is_empty() => {
                let tag = quote!(wire::tag_of(&value, #property).as_deref());
                from(ty, quote!(match #tag { #(#arms)* _ => #first }))
            }
            _ => from(ty, first),
        });
        if variant.branch.value.ty == Ty::String {
            conversions.push(from(quote!(&str), quote!(Self::#label(value.into()))));
        }
    }
    source.items(quote! {
        #doc
        #[derive(Clone, PartialEq)]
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
        let tags = union.variants.iter().map(|variant| {
            let Variant { key, value, .. } = &variant.branch;
            let presets = presets(sdk, &value.ty, property).filter(|preset| *preset != key);
            quote!(#key #(| #presets)*)
        });
        return source.table(
            "tagged",
            quote!(#name { #(#labels: #tags,)* ..by(#property) }),
        );
    }
    let conditions: Vec<_> = union
        .variants
        .iter()
        .map(|variant| condition(&variant.branch, scope))
        .collect();
    source.table("untagged", quote!(#name { #(#labels: #conditions,)* }))
}

/// What `new` sets `property` to, in the struct `ty` or in those of the union `ty`.
fn presets<'a>(
    sdk: &'a Sdk,
    ty: &Ty,
    property: &str,
) -> impl Iterator<Item = &'a String> + use<'a> {
    let kind = |id| &sdk.type_of(id).kind;
    let held = reachable(ty.held(), |id| {
        let variants = match kind(id) {
            Kind::Union(union) => &union.variants[..],
            _ => &[],
        };
        variants
            .iter()
            .filter_map(|variant| variant.branch.value.ty.held())
    });
    let fields = held.into_iter().filter_map(|id| match kind(id) {
        Kind::Struct(object) => object.fields.iter().find(|field| field.key == property),
        _ => None,
    });
    let presets: BTreeSet<_> = fields
        .filter_map(|field| field.plan.preset.as_ref())
        .collect();
    presets.into_iter()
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
    let constraints = scope.constraints(&variant.value.constraints);
    let constraints = (!constraints.is_empty()).then(|| quote!(.limits(#(#constraints),*)));
    quote!(when(#(#guards),*) #constraints)
}

fn wrapper(
    definition: &Type,
    value: &Typed,
    doc: &Doc,
    scope: &mut Scope<'_>,
    source: &mut Source,
) -> syn::Result<()> {
    let (name, ty, constraints) = (
        ident(&definition.name),
        scope.ty(&value.ty),
        scope.constraints(&value.constraints),
    );
    source.items(quote! {
        #doc
        #[derive(Clone, PartialEq)]
        pub struct #name {
            #[doc = " What is sent. The struct exists because an alias cannot hold itself."]
            pub value: #ty,
        }

        wire::transparent!(#name #(, #constraints)*);
    })
}
