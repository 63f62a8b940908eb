//! A struct: its definition, constructor, setters and wire table.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::doc::Doc;
use super::scope::{Argument, Scope};
use super::source::{Source, ident};
use crate::model::{Access, Ty};
use crate::sdk::{Field, Presence, Struct, Type};
use crate::text::code;

pub fn emit(
    definition: &Type,
    object: &Struct,
    doc: &Doc,
    scope: &mut Scope<'_>,
    source: &mut Source,
) -> syn::Result<()> {
    let name = ident(&definition.name);
    let fields: Vec<_> = object
        .fields
        .iter()
        .map(|field| declaration(field, scope))
        .collect();
    let others = scope.map(&object.others);
    let constructor = constructor(object, scope);
    let setters: Vec<_> = object
        .fields
        .iter()
        .filter(|_| scope.sdk.has_setters(object))
        .filter_map(|field| setters(field, scope))
        .collect();

    let has_presets = object
        .fields
        .iter()
        .any(|field| field.plan.preset.is_some());
    let derived_default =
        (object.arguments.is_empty() && !has_presets).then(|| quote!(#[derive(Default)]));
    let written_default = (object.arguments.is_empty() && has_presets).then(|| {
        quote! {
            impl Default for #name {
                #[inline]
                fn default() -> Self { Self::new() }
            }
        }
    });
    source.items(quote! {
        #doc
        #derived_default
        #[non_exhaustive]
        pub struct #name {
            #(#fields,)*
            #[doc = " Properties that the document does not declare. They are written back."]
            pub additional_properties: #others,
            __originals: wire::Originals,
        }

        impl #name {
            #constructor
            #(#setters)*
        }

        #written_default
    })?;

    source.table("object", table(definition, object, scope))
}

fn table(definition: &Type, object: &Struct, scope: &mut Scope<'_>) -> TokenStream {
    let name = ident(&definition.name);
    let rows: Vec<_> = object
        .fields
        .iter()
        .map(|field| row(field, scope))
        .collect();
    let constraints = scope.constraints(&object.constraints);
    let check = object.check.as_ref().map(|path| {
        let hook = scope.hook(definition.module, path);
        quote!(.check(#hook))
    });
    let ty = (object.others != Ty::Json).then(|| {
        let ty = scope.ty(&object.others);
        quote!(as #ty)
    });
    let others = (!constraints.is_empty() || check.is_some() || ty.is_some())
        .then(|| quote!(..others(#(#constraints),*) #check #ty));
    quote!(#name { #(#rows,)* #others })
}

/// The type of a field whose property is present.
fn held(field: &Field, scope: &mut Scope<'_>) -> TokenStream {
    let mut ty = scope.ty(field.value.ty.non_null());
    if field.plan.boxed {
        ty = quote!(Box<#ty>);
    }
    match (field.plan.presence, &field.value.ty) {
        (Presence::Required, Ty::Nullable(_)) => quote!(Option<#ty>),
        _ => ty,
    }
}

fn declaration(field: &Field, scope: &mut Scope<'_>) -> TokenStream {
    let name = ident(&field.name);
    let held = held(field, scope);
    let ty = match field.plan.presence {
        Presence::Required => held,
        Presence::Nullable => quote!(crate::Nullable<#held>),
        Presence::Optional | Presence::Any => quote!(Option<#held>),
    };
    let mut notes = Vec::new();
    notes.extend(
        field
            .plan
            .preset
            .as_ref()
            .map(|value| format!("`new` sets it to {}.", code(value))),
    );
    notes.extend(
        (field.access == Access::ReadOnly)
            .then(|| "Set by the service, and left out of requests.".into()),
    );
    let mut doc = Doc::default();
    doc.value(&field.docs, &field.value.constraints, &notes);
    quote!(#doc pub #name: #ty)
}

/// `value`, which is not null, as the field holds it.
fn stored(field: &Field, value: TokenStream) -> TokenStream {
    let value = if field.plan.boxed {
        quote!(Box::new(#value))
    } else {
        value
    };
    match field.plan.presence {
        Presence::Required if !matches!(field.value.ty, Ty::Nullable(_)) => value,
        Presence::Nullable => quote!(crate::Nullable::Value(#value)),
        _ => quote!(Some(#value)),
    }
}

fn constructor(object: &Struct, scope: &mut Scope<'_>) -> TokenStream {
    let taken = object.arguments.iter().map(|&index| &object.fields[index]);
    let arguments: Vec<_> = taken
        .map(|field| scope.argument(&field.name, &field.value.ty))
        .collect();
    if arguments.is_empty()
        && object
            .fields
            .iter()
            .all(|field| field.plan.preset.is_none())
    {
        return quote! {
            #[doc = " With no field set."]
            #[inline]
            pub fn new() -> Self { Self::default() }
        };
    }
    let values = object.fields.iter().enumerate().map(|(index, field)| {
        let name = ident(&field.name);
        let argument = object
            .arguments
            .iter()
            .position(|&taken| taken == index)
            .map(|at| arguments[at].converted.clone());
        let value = match (argument, &field.plan.preset, field.plan.presence) {
            (Some(option), _, presence) if matches!(field.value.ty, Ty::Nullable(_)) => {
                let option = if field.plan.boxed {
                    quote!(#option.map(Box::new))
                } else {
                    option
                };
                if presence == Presence::Nullable {
                    quote!(#option.into())
                } else {
                    option
                }
            }
            (Some(value), _, _) => stored(field, value),
            (None, Some(preset), _) => stored(field, quote!(#preset.into())),
            (None, None, Presence::Nullable) => quote!(crate::Nullable::Absent),
            (None, None, _) => quote!(None),
        };
        let is_shorthand = value.clone().into_iter().count() == 1 && name == value.to_string();
        if is_shorthand {
            value
        } else {
            quote!(#name: #value)
        }
    });
    let inline = Argument::inline(&arguments);
    let declarations = arguments.iter().map(Argument::declaration);
    quote! {
        #[doc = " With only the required fields set."]
        #inline
        pub fn new(#(#declarations),*) -> Self {
            Self { #(#values,)* additional_properties: BTreeMap::new(), __originals: wire::Originals::NONE }
        }
    }
}

pub fn setters(field: &Field, scope: &mut Scope<'_>) -> Option<TokenStream> {
    if field.plan.presence == Presence::Required {
        return None;
    }
    let name = ident(&field.name);
    let argument = scope.argument("value", field.value.ty.non_null());
    let (declaration, value) = (
        argument.declaration(),
        stored(field, argument.converted.clone()),
    );
    let inline = Argument::inline(&[argument]);
    let deprecated = field.docs.deprecated.then(|| quote!(#[deprecated]));
    let (setter, doc) = (
        format_ident!("with_{}", field.name),
        format!(" Sets `{}`.", field.name),
    );
    let clearer = (field.plan.presence == Presence::Nullable).then(|| {
        let (clearer, doc) = (
            format_ident!("clear_{}", field.name),
            format!(" Sets `{}` to `null`.", field.name),
        );
        quote! {
            #[doc = #doc]
            #[inline]
            #deprecated
            pub fn #clearer(mut self) -> Self {
                self.#name = crate::Nullable::Null;
                self
            }
        }
    });
    Some(quote! {
        #[doc = #doc]
        #inline
        #deprecated
        pub fn #setter(mut self, #declaration) -> Self {
            self.#name = #value;
            self
        }
        #clearer
    })
}

fn row(field: &Field, scope: &mut Scope<'_>) -> TokenStream {
    let (name, key) = (ident(&field.name), &field.key);
    let presence = match field.plan.presence {
        Presence::Required => quote!(Required),
        Presence::Optional | Presence::Any => quote!(Optional),
        Presence::Nullable => quote!(Nullable),
    };
    let held = held(field, scope);
    let mut constraints = scope.constraints(&field.value.constraints);
    if field.is_needed_in_requests() && field.plan.presence != Presence::Required {
        constraints.push(scope.constraint_named("NeededInRequests"));
    }
    if field.access == Access::ReadOnly {
        constraints.push(scope.constraint_named("ReadOnly"));
    }
    if field.secret {
        constraints.push(scope.constraint_named("Secret"));
    }
    quote!(#name: #presence(#key #(, #constraints)*) as #held)
}
