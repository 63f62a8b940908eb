//! How types are written in one file, and the imports that this takes.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::source::{float, ident, integer};
use crate::model::{Api, Kind, Limit, ModuleId, Ty, TypeId};

/// clippy's default for `too_many_arguments`.
const MOST_ARGUMENTS: usize = 7;
/// clippy's default for `type_complexity`, less what may be written around a type.
const MOST_COMPLEXITY: usize = 220;
/// clippy's default for `disallowed_names`.
const PLACEHOLDERS: [&str; 3] = ["foo", "baz", "quux"];

pub struct Scope<'a> {
    pub api: &'a Api,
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
    pub fn new(api: &'a Api, home: Option<ModuleId>, defined: &'a [TypeId]) -> Self {
        let (siblings, modules, runtime) = Default::default();
        Self {
            api,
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
        let name = &self.api.module(id).name;
        self.modules.insert(name);
        ident(name)
    }

    /// The file's attributes and `use` lines, in groups.
    pub fn imports(&self) -> syn::Result<[TokenStream; 3]> {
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
        Ok([
            quote!(#(#![allow(clippy::#excused, reason = "the document has it so")])*),
            quote!(#map),
            quote!(#siblings #modules #(use crate::runtime::#runtime;)*),
        ])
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

    fn named(&mut self, id: TypeId) -> TokenStream {
        let def = &self.api.types[id];
        let name = ident(&def.name);
        if self.home != Some(def.module) {
            let module = self.module(def.module);
            return quote!(#module::#name);
        }
        if !self.defined.contains(&id) {
            self.siblings.insert(&def.name);
        }
        quote!(#name)
    }

    /// Whether other types convert to it. A number does not count: `impl Into` would make a
    /// literal's type ambiguous.
    fn is_convertible(&self, ty: &Ty) -> bool {
        matches!(
            ty,
            Ty::String | Ty::Timestamp | Ty::Date | Ty::Upload | Ty::Json
        ) || matches!(
            self.api.types.kind(ty),
            Some(Kind::Enum(_) | Kind::Union(_))
        )
    }

    fn accepted(&mut self, ty: &Ty) -> TokenStream {
        let written = self.ty(ty);
        if self.is_convertible(ty) {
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
            _ if self.is_convertible(ty) => (self.accepted(ty), quote!(#name.into())),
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

    pub fn limits(&mut self, limits: &[Limit]) -> Vec<TokenStream> {
        limits.iter().map(|limit| self.limit(limit)).collect()
    }

    /// A variant of the runtime's `Limit`. Among models they are imported, since they are many.
    pub fn limit_named(&mut self, name: &str) -> TokenStream {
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

    fn limit(&mut self, limit: &Limit) -> TokenStream {
        let whole = |value: i128| {
            let value = integer(value);
            quote!(#value)
        };
        let (name, value) = match limit {
            Limit::UniqueItems => return self.limit_named("UniqueItems"),
            Limit::Closed => return self.limit_named("Closed"),
            Limit::MinLength(count) => ("MinLength", whole((*count).into())),
            Limit::MaxLength(count) => ("MaxLength", whole((*count).into())),
            Limit::MinItems(count) => ("MinItems", whole((*count).into())),
            Limit::MaxItems(count) => ("MaxItems", whole((*count).into())),
            Limit::MinProperties(count) => ("MinProperties", whole((*count).into())),
            Limit::MaxProperties(count) => ("MaxProperties", whole((*count).into())),
            Limit::Minimum(bound) => ("Minimum", whole(*bound)),
            Limit::Maximum(bound) => ("Maximum", whole(*bound)),
            Limit::AtLeast(bound) => ("AtLeast", self.float(*bound)),
            Limit::AtMost(bound) => ("AtMost", self.float(*bound)),
            Limit::Above(bound) => ("Above", self.float(*bound)),
            Limit::Below(bound) => ("Below", self.float(*bound)),
            Limit::MultipleOf(step) => ("MultipleOf", self.float(*step)),
            Limit::Pattern(pattern) => ("Pattern", quote!(#pattern)),
            Limit::Items(limits) => {
                let limits = self.limits(limits);
                ("Items", quote!(&[#(#limits),*]))
            }
        };
        let name = self.limit_named(name);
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
