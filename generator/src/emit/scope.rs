//! How types are written in one file, and the imports that this takes.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::source::{Source, float, ident, integer};
use crate::model::{Constraint, ModuleId, Operand, SchemaId, Ty};
use crate::sdk::{Sdk, TypeId};
use crate::text::{Rule, translate_pattern};

/// clippy's default for `too_many_arguments`.
const MOST_ARGUMENTS: usize = 7;
/// clippy's default for `type_complexity`, less what may be written around a type.
const MOST_COMPLEXITY: usize = 220;
/// clippy's default for `disallowed_names`.
const PLACEHOLDERS: [&str; 3] = ["foo", "baz", "quux"];

pub struct Scope<'a> {
    pub sdk: &'a Sdk<'a>,
    /// The module whose types are written without a path.
    home: Option<ModuleId>,
    /// The types that the file defines, which need no import.
    defined: &'a [TypeId],
    siblings: BTreeSet<&'a str>,
    modules: BTreeSet<&'a str>,
    runtime: BTreeSet<&'static str>,
    uses_map: bool,
    /// The lints of clippy that the document's own types and numbers may set off.
    excused: BTreeSet<&'static str>,
}

/// How a function takes a value.
pub struct Argument {
    pub name: Ident,
    pub ty: TokenStream,
    /// The value as its own type.
    pub converted: TokenStream,
    pub is_generic: bool,
}

impl Argument {
    pub fn declaration(&self) -> TokenStream {
        let Self { name, ty, .. } = self;
        quote!(#name: #ty)
    }

    /// The attributes of a function with these arguments. `#[inline]` keeps it, like a generic
    /// one, from being compiled unless it is called.
    pub fn attributes(arguments: &[Self], has_receiver: bool) -> TokenStream {
        let inline = arguments
            .iter()
            .all(|it| !it.is_generic)
            .then(|| quote!(#[inline]));
        let many = (arguments.len() + usize::from(has_receiver) > MOST_ARGUMENTS)
            .then(|| quote!(#[allow(clippy::too_many_arguments)]));
        let is_placeholder = |it: &Self| PLACEHOLDERS.iter().any(|name| it.name == name);
        let named = arguments
            .iter()
            .any(is_placeholder)
            .then(|| quote!(#[allow(clippy::disallowed_names)]));
        quote!(#inline #many #named)
    }
}

impl<'a> Scope<'a> {
    pub fn new(sdk: &'a Sdk<'a>, home: Option<ModuleId>, defined: &'a [TypeId]) -> Self {
        let (siblings, modules, runtime) = Default::default();
        Self {
            sdk,
            home,
            defined,
            siblings,
            modules,
            runtime,
            uses_map: false,
            excused: BTreeSet::new(),
        }
    }

    /// Imports a path below `crate::runtime`.
    pub fn import(&mut self, path: &'static str) {
        self.runtime.insert(path);
    }

    /// Notes that a table makes a local variable of this name.
    pub fn binds(&mut self, name: &str) {
        if PLACEHOLDERS.contains(&name) {
            self.excused.insert("disallowed_names");
        }
    }

    pub fn module(&mut self, id: ModuleId) -> Ident {
        let name = &self.sdk.module(id).name;
        self.modules.insert(name);
        ident(name)
    }

    /// A hand-written function, by its path from `module`.
    pub fn hook(&mut self, module: ModuleId, path: &str) -> TokenStream {
        let (module, path) = (self.module(module), path.split("::").map(ident));
        quote!(#module #(::#path)*)
    }

    /// The start of the file: its attributes and `use` lines, in groups.
    pub fn imports(&self) -> syn::Result<Source> {
        let group = |root: TokenStream, names: Vec<TokenStream>| match &names[..] {
            [] => quote!(),
            [only] => quote!(use #root::#only;),
            _ => quote!(use #root::{#(#names),*};),
        };
        let idents = |names: &BTreeSet<&str>| {
            names
                .iter()
                .map(|name| ident(name))
                .map(|name| quote!(#name))
                .collect()
        };
        let runtime = self
            .runtime
            .iter()
            .map(|path| path.parse::<TokenStream>())
            .collect::<Result<Vec<_>, _>>()?;
        let siblings = group(quote!(super), idents(&self.siblings));
        let modules = group(quote!(crate), idents(&self.modules));
        let map = self.uses_map.then(|| {
            quote!(
                use std::collections::BTreeMap;
            )
        });
        let excused = self.excused.iter().map(|lint| ident(lint));
        let mut source = Source::default();
        source.items(quote!(#(#![allow(clippy::#excused, reason = "the document has it so")])*))?;
        source.items(quote!(#map))?;
        source.items(quote!(#siblings #modules #(use crate::runtime::#runtime;)*))?;
        Ok(source)
    }

    pub fn ty(&mut self, ty: &Ty) -> TokenStream {
        if complexity(ty, 3) > MOST_COMPLEXITY {
            self.excused.insert("type_complexity");
        }
        match ty {
            Ty::Bool => quote!(bool),
            Ty::Int => quote!(i64),
            Ty::UInt => quote!(u64),
            Ty::Float => quote!(f64),
            Ty::Decimal => quote!(serde_json::Number),
            Ty::String | Ty::Binary => quote!(String),
            Ty::Timestamp => quote!(crate::Timestamp),
            Ty::Date => quote!(crate::Date),
            Ty::Upload => quote!(crate::Upload),
            Ty::Json => quote!(serde_json::Value),
            Ty::List(item) => {
                let item = self.ty(item);
                quote!(Vec<#item>)
            }
            Ty::Map(value) => self.map(value),
            Ty::Nullable(value) => {
                let value = self.ty(value);
                quote!(Option<#value>)
            }
            Ty::Named(id) => self.named(*id),
        }
    }

    pub fn map(&mut self, value: &Ty) -> TokenStream {
        self.uses_map = true;
        let value = self.ty(value);
        quote!(BTreeMap<String, #value>)
    }

    fn named(&mut self, id: SchemaId) -> TokenStream {
        let definition = self.sdk.type_of(id);
        let name = ident(&definition.name);
        if self.home != Some(definition.module) {
            let module = self.module(definition.module);
            return quote!(#module::#name);
        }
        if !self.defined.contains(&definition.id) {
            self.siblings.insert(&definition.name);
        }
        quote!(#name)
    }

    fn accepted(&mut self, ty: &Ty) -> TokenStream {
        let written = self.ty(ty);
        if self.sdk.is_convertible(ty) {
            quote!(impl Into<#written>)
        } else {
            written
        }
    }

    pub fn argument(&mut self, name: &str, ty: &Ty) -> Argument {
        let name = ident(name);
        let (accepted, converted) = match ty {
            Ty::List(item) => {
                self.import("wire");
                let item = self.accepted(item);
                (
                    quote!(impl IntoIterator<Item = #item>),
                    quote!(wire::list(#name)),
                )
            }
            Ty::Map(value) => {
                self.import("wire");
                let value = self.accepted(value);
                (
                    quote!(impl IntoIterator<Item = (impl Into<String>, #value)>),
                    quote!(wire::map(#name)),
                )
            }
            _ if self.sdk.is_convertible(ty) => (self.accepted(ty), quote!(#name.into())),
            _ => {
                return Argument {
                    ty: self.ty(ty),
                    converted: quote!(#name),
                    name,
                    is_generic: false,
                };
            }
        };
        Argument {
            name,
            ty: accepted,
            converted,
            is_generic: true,
        }
    }

    pub fn constraints(&mut self, constraints: &[Constraint]) -> Vec<TokenStream> {
        constraints.iter().map(|it| self.constraint(it)).collect()
    }

    /// A variant of the runtime's `Limit`. Among models they are imported, since they are many.
    pub fn constraint_named(&mut self, name: &str) -> TokenStream {
        let name = ident(name);
        if self.home.is_some() {
            self.import("wire::Limit::*");
            return quote!(#name);
        }
        self.import("wire::Limit");
        quote!(Limit::#name)
    }

    fn float(&mut self, value: f64) -> TokenStream {
        // The constants of `f64::consts` lie between log10(2) and tau, and clippy wants two decimals.
        if (0.3..6.3).contains(&value.abs()) && value.abs().to_string().len() > 3 {
            self.excused.insert("approx_constant");
        }
        float(value)
    }

    fn constraint(&mut self, constraint: &Constraint) -> TokenStream {
        let (spellings, operand) = constraint.parts();
        let name = spellings.variant;
        let value = match operand {
            Operand::Flag(_) => return self.constraint_named(name),
            Operand::Count(it) => integer(it).into_token_stream(),
            Operand::Integer(it) => integer(it).into_token_stream(),
            Operand::Number(it) => self.float(it),
            Operand::Text(pattern) => {
                let rules = translate_pattern(pattern).unwrap_or_default();
                if !matches!(&rules[..], [rule] if rule.regex == pattern) {
                    let rules = rules
                        .iter()
                        .map(|Rule { must_match, regex }| quote!((#must_match, #regex)));
                    let name = self.constraint_named("Translated");
                    return quote!(#name(#pattern, &[#(#rules),*]));
                }
                quote!(#pattern)
            }
            Operand::Items(it) => {
                let constraints = self.constraints(it);
                quote!(&[#(#constraints),*])
            }
        };
        let name = self.constraint_named(name);
        quote!(#name(#value))
    }
}

/// clippy's score for a type that stands `depth` levels inside others.
fn complexity(ty: &Ty, depth: usize) -> usize {
    10 * depth
        + match ty {
            Ty::List(inner) | Ty::Nullable(inner) => complexity(inner, depth + 1),
            Ty::Map(value) => 10 * (depth + 1) + complexity(value, depth + 1),
            _ => 0,
        }
}
