//! How types are written in one file, and the imports that this takes.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::source::{Source, float, ident, integer};
use crate::model::{Constraint, ModuleId, Operand, SchemaId, Ty};
use crate::sdk::{Sdk, TypeId};
use crate::text::{Rule, translate_pattern};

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

    /// `#[inline]` keeps a function, like a generic one, from being compiled unless it is called.
    pub fn inline(arguments: &[Self]) -> Option<TokenStream> {
        let is_generic = arguments.iter().any(|argument| argument.is_generic);
        (!is_generic).then(|| quote!(#[inline]))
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
        }
    }

    /// Imports a path below `crate::runtime`.
    pub fn import(&mut self, path: &'static str) {
        self.runtime.insert(path);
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

    /// The start of the file: its `use` lines, in groups.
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
        let mut source = Source::default();
        source.items(quote!(#map))?;
        source.items(quote!(#siblings #modules #(use crate::runtime::#runtime;)*))?;
        Ok(source)
    }

    pub fn ty(&mut self, ty: &Ty) -> TokenStream {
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
        constraints
            .iter()
            .map(|rule| self.constraint(rule))
            .collect()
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

    fn constraint(&mut self, constraint: &Constraint) -> TokenStream {
        let (spellings, operand) = constraint.parts();
        let name = spellings.variant;
        let value = match operand {
            Operand::Flag(_) => return self.constraint_named(name),
            Operand::Count(count) => integer(count).into_token_stream(),
            Operand::Integer(bound) => integer(bound).into_token_stream(),
            Operand::Number(bound) => float(bound),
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
            Operand::Items(of_items) => {
                let constraints = self.constraints(of_items);
                quote!(&[#(#constraints),*])
            }
        };
        let name = self.constraint_named(name);
        quote!(#name(#value))
    }
}
