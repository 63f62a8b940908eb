//! A file of models.

use std::collections::BTreeSet;

use quote::quote;

use super::scope::{RUNTIME, Scope};
use super::source::{block, ident, implementation, list, table, text_if};
use super::{object, type_docs, views};
use crate::model::{ModuleId, Ty, Typed, reachable};
use crate::sdk::{EnumValue, Kind, Sdk, TypeId, Union, Variant};
use crate::text::code;

pub fn file(sdk: &Sdk, module: ModuleId, types: &[TypeId]) -> syn::Result<String> {
    let (mut scope, mut items) = (Scope::new(sdk, Some(module), types), Vec::new());
    for definition in types.iter().map(|&id| &sdk.types[id.0]) {
        let (name, doc) = (&definition.name, &type_docs::of(sdk, definition));
        if !matches!(definition.kind, Kind::Alias(_)) {
            scope.import(RUNTIME, "wire");
        }
        items.extend(match &definition.kind {
            Kind::Struct(object) => object::items(definition, object, doc, &mut scope),
            Kind::Enum(values) => enumeration(name, values, doc),
            Kind::Union(choice) => union(name, choice, doc, &mut scope),
            Kind::Wrapper(value) => wrapper(name, value, doc, &mut scope),
            Kind::Alias(ty) => vec![format!("{doc}pub type {name} = {};", scope.spell(ty))],
        });
        items.extend(views::of_type(definition, &mut scope));
    }
    scope.finish(items)
}

fn enumeration(name: &str, values: &[EnumValue], doc: &str) -> Vec<String> {
    // The table of strings gives the other traits more cheaply than their derives do.
    let (kind, unlisted, derives) = if values.iter().all(|value| value.number.is_some()) {
        ("integer_enum", "i64", "Debug, Clone, PartialEq, Eq, Hash")
    } else {
        ("string_enum", "String", "Clone, PartialEq")
    };
    let (mut variants, mut constants, mut rows) = (String::new(), String::new(), Vec::new());
    for value @ EnumValue { name, text, .. } in values {
        let doc = format!("/// {}\n", code(text));
        variants += &format!("{doc}{name},\n");
        if let Some(constant) = &value.constant {
            constants += &format!("{doc}pub const {constant}: Self = Self::{name};\n");
        }
        rows.push(match value.number {
            Some(number) if kind == "integer_enum" => format!("{name}: {number},"),
            _ => format!("{name}: {text:?},"),
        });
    }
    variants += "/// A value that the document does not list. It is written back.\n";
    variants += &format!("Unrecognized({unlisted}),");
    let open = format!("{doc}#[derive({derives})]\n#[non_exhaustive]\npub enum {name} {{");
    let mut items = vec![block(&open, &variants, "}")];
    items.extend((!constants.is_empty()).then(|| implementation(name, &[constants])));
    items.push(table(kind, name, &rows));
    items
}

fn union(name: &str, union: &Union, doc: &str, scope: &mut Scope) -> Vec<String> {
    let (mut variants, mut items, mut rows) = (String::new(), Vec::new(), Vec::new());
    for variant @ Variant { branch, .. } in &union.variants {
        variants += text_if(union.tag.is_some(), &format!("/// {}\n", code(&branch.key)));
        variants += &match scope.spell(&branch.value.ty) {
            ty if variant.boxed => format!("{}(Box<{ty}>),\n", variant.name),
            ty => format!("{}({ty}),\n", variant.name),
        };
        if variant.has_conversion {
            items.extend(conversions(name, union, variant, scope));
        }
        rows.push(match &union.tag {
            Some(property) => tagged_row(scope.sdk, variant, property),
            None => untagged_row(variant, scope),
        });
    }
    variants += "/// A value that is none of the others. It is written back.\n";
    variants += "Unrecognized(serde_json::Value),";
    let open = format!("{doc}#[derive(Clone, PartialEq)]\n#[non_exhaustive]\npub enum {name} {{");
    items.insert(0, block(&open, &variants, "}"));
    rows.extend(union.tag.iter().map(|tag| format!("..by({tag:?})")));
    let kind = union.tag.as_ref().map_or("untagged", |_| "tagged");
    items.push(table(kind, name, &rows));
    items
}

/// Each `impl From` that makes a union of what `variant` holds.
fn conversions(name: &str, union: &Union, variant: &Variant, scope: &mut Scope) -> Vec<String> {
    let (name, label, ty) = (ident(name), ident(&variant.name), &variant.branch.value.ty);
    let boxed = variant.boxed.then(|| quote!(Box::new(value)));
    let value = boxed.unwrap_or_else(|| quote!(value));
    let mut body = quote!(Self::#label(#value));
    // Where several tags lead to one type, the value's own tag picks among their variants.
    let twins = (union.variants.iter()).filter(|other| other.branch.value.ty == *ty);
    let twins = twins.skip(1).map(|own| (&own.branch.key, ident(&own.name)));
    let (tags, labels): (Vec<_>, Vec<_>) = twins.unzip();
    if let Some(property) = union.tag.as_ref().filter(|_| !tags.is_empty()) {
        let tag = quote!(wire::tag_of(&value, #property).as_deref());
        body = quote!(match #tag { #(Some(#tags) => Self::#labels(#value),)* _ => #body });
    }
    let of_str = (*ty == Ty::String).then(|| (quote!(&str), quote!(Self::#label(value.into()))));
    let all = [(scope.ty(ty), body)].into_iter().chain(of_str);
    let from = |(ty, body)| {
        scope.print(quote! {
            impl From<#ty> for #name {
                #[inline]
                fn from(value: #ty) -> Self { #body }
            }
        })
    };
    all.map(from).collect()
}

/// The variant's tag, and what else `new` sets `property` to, in its struct or in those of its union.
fn tagged_row(sdk: &Sdk, Variant { name, branch, .. }: &Variant, property: &str) -> String {
    let held = reachable(branch.value.ty.held(), |id| {
        let variants = sdk.type_of(id).variants().iter();
        variants.filter_map(|variant| variant.branch.value.ty.held())
    });
    let fields = held.into_iter().flat_map(|id| sdk.type_of(id).fields());
    let tags = fields.filter(|field| field.key == property);
    let mut presets: BTreeSet<_> = tags.flat_map(|field| &field.plan.preset).collect();
    presets.remove(&branch.key);
    let presets: String = presets.iter().map(|tag| format!(" | {tag:?}")).collect();
    format!("{name}: {:?}{presets},", branch.key)
}

fn untagged_row(Variant { name, branch, .. }: &Variant, scope: &mut Scope) -> String {
    if !branch.guards.is_empty() {
        scope.import("crate::runtime::wire::Guard", "*");
    }
    // The model's guards are spelt as the runtime's.
    let guards: Vec<_> = branch.guards.iter().map(|own| format!("{own:?}")).collect();
    let close = match &scope.constraints(&branch.value.constraints)[..] {
        [] => "),".into(),
        constraints => format!(").limits({}),", constraints.join(", ")),
    };
    list(&format!("{name}: when("), &guards, &close)
}

fn wrapper(name: &str, value: &Typed, doc: &str, scope: &mut Scope) -> Vec<String> {
    let open = format!("{doc}#[derive(Clone, PartialEq)]\npub struct {name} {{");
    let note = "/// What is sent. The struct exists because an alias cannot hold itself.";
    let field = format!("{note}\npub value: {},", scope.spell(&value.ty));
    let mut arguments = scope.constraints(&value.constraints);
    arguments.insert(0, name.into());
    let table = list("wire::transparent!(", &arguments, ");");
    vec![block(&open, &field, "}"), table]
}
