//! A file of models.

use std::collections::BTreeSet;

use quote::quote;

use super::aliases;
use super::doc::Doc;
use super::object;
use super::scope::Scope;
use super::source::{INDENT, Source, ident, list};
use crate::model::{ModuleId, Ty, Typed, Variant, reachable};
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
        doc.aliases = aliases::of_type(sdk, definition);
        match &definition.kind {
            Kind::Struct(object) => object::emit(definition, object, &doc, &mut scope, &mut body),
            Kind::Enum(values) => enumeration(&definition.name, values, &doc, &mut body),
            Kind::Union(choice) => union(sdk, definition, choice, doc, &mut scope, &mut body)?,
            Kind::Wrapper(value) => wrapper(definition, value, &doc, &mut scope, &mut body)?,
            Kind::Alias(ty) => {
                let ty = scope.ty(ty);
                body.items(quote!(#doc pub type #name = #ty;))?;
            }
        }
        body.items(super::views::of_type(definition, &mut scope))?;
    }
    let mut source = scope.imports();
    source.append(&body);
    Ok(source.finish())
}

fn enumeration(name: &str, values: &[EnumValue], doc: &Doc, source: &mut Source) {
    // The table of strings gives the other traits more cheaply than their derives do.
    let (table, unlisted, derives) = if values.iter().all(|value| value.number.is_some()) {
        ("integer_enum", "i64", "Debug, Clone, PartialEq, Eq, Hash")
    } else {
        ("string_enum", "String", "Clone, PartialEq")
    };
    let (mut variants, mut constants, mut rows) = (String::new(), String::new(), Vec::new());
    for value @ EnumValue { name, text, .. } in values {
        let doc = format!("    /// {}\n", code(text));
        variants += &format!("{doc}    {name},\n");
        if let Some(constant) = &value.constant {
            constants += &format!("{doc}    pub const {constant}: Self = Self::{name};\n");
        }
        rows.push(match value.number {
            Some(number) if table == "integer_enum" => format!("    {name}: {number},\n"),
            _ => format!("    {name}: {text:?},\n"),
        });
    }
    source.paragraph(&format!(
        "{}#[derive({derives})]
#[non_exhaustive]
pub enum {name} {{
{variants}    /// A value that the document does not list. It is written back.
    Unrecognized({unlisted}),
}}
",
        doc.comment("")
    ));
    if !constants.is_empty() {
        source.block(&format!("impl {name} {{"), &constants, "}");
    }
    source.table(table, name, &rows);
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
        let doc = (union.tag.is_some()).then(|| Doc::of(code(&variant.branch.key)));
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

    let Some(property) = &union.tag else {
        let rows = union.variants.iter();
        let rows: Vec<_> = rows
            .map(|variant| condition(&variant.name, &variant.branch, scope))
            .collect();
        source.table("untagged", &definition.name, &rows);
        return Ok(());
    };
    let rows = union.variants.iter().map(|variant| {
        let Variant { key, value, .. } = &variant.branch;
        let presets = presets(sdk, &value.ty, property).filter(|preset| *preset != key);
        let presets: String = presets.map(|preset| format!(" | {preset:?}")).collect();
        format!("    {}: {key:?}{presets},\n", variant.name)
    });
    let rows: Vec<_> = rows.chain([format!("    ..by({property:?})\n")]).collect();
    source.table("tagged", &definition.name, &rows);
    Ok(())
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

fn condition(name: &str, variant: &Variant, scope: &mut Scope<'_>) -> String {
    if !variant.guards.is_empty() {
        scope.import("wire::Guard::*");
    }
    // The model's guards are spelt as the runtime's.
    let guards = variant.guards.iter().map(|guard| format!("{guard:?}"));
    let guards: Vec<_> = guards.collect();
    let constraints = scope.constraints(&variant.value.constraints);
    let close = match &constraints[..] {
        [] => "),".into(),
        _ => format!(").limits({}),", constraints.join(", ")),
    };
    list(INDENT, &format!("{name}: when("), &guards, &close)
}

fn wrapper(
    definition: &Type,
    value: &Typed,
    doc: &Doc,
    scope: &mut Scope<'_>,
    source: &mut Source,
) -> syn::Result<()> {
    let (name, ty) = (ident(&definition.name), scope.ty(&value.ty));
    source.items(quote! {
    #doc
    #[derive(Clone, PartialEq)]
    pub struct #name {
        #[doc = " What is sent. The struct exists because an alias cannot hold itself."]
        pub value: #ty,
    }

    })?;
    let mut arguments = scope.constraints(&value.constraints);
    arguments.insert(0, name.to_string());
    source.paragraph(&list("", "wire::transparent!(", &arguments, ");"));
    Ok(())
}
