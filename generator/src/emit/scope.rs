//! How types are written in one file, and the imports that this takes.

use std::collections::BTreeSet;

use proc_macro2::{Ident, TokenStream};

use super::source::{Source, ident, import, tokens};
use crate::model::{Constraint, ModuleId, Operand, SchemaId, Ty};
use crate::sdk::{Sdk, TypeId};
use crate::text::{Rule, escaped, translate_pattern};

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
    pub ty: String,
    /// The value as its own type.
    pub converted: String,
    pub is_generic: bool,
}

impl Argument {
    pub fn declaration(&self) -> String {
        format!("{}: {}", self.name, self.ty)
    }

    /// `#[inline]` keeps a function, like a generic one, from being compiled unless it is called.
    pub fn need_inline(arguments: &[Self]) -> bool {
        !arguments.iter().any(|argument| argument.is_generic)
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
    pub fn hook(&mut self, module: ModuleId, path: &str) -> String {
        let path: Vec<_> = path.split("::").map(escaped).collect();
        format!("{}::{}", self.module(module), path.join("::"))
    }

    /// The start of the file: its `use` lines, in groups.
    pub fn imports(&self) -> Source {
        let mut source = Source::default();
        source.paragraph(&import(
            "std::collections",
            self.uses_map.then_some("BTreeMap"),
        ));
        let mut own = import("super", &self.siblings) + &import("crate", &self.modules);
        own.extend(
            self.runtime
                .iter()
                .map(|path| format!("use crate::runtime::{path};\n")),
        );
        source.paragraph(&own);
        source
    }

    pub fn ty(&mut self, ty: &Ty) -> TokenStream {
        tokens(&self.spell(ty))
    }

    pub fn spell(&mut self, ty: &Ty) -> String {
        match ty {
            Ty::List(item) => format!("Vec<{}>", self.spell(item)),
            Ty::Map(value) => self.map(value),
            Ty::Nullable(value) => format!("Option<{}>", self.spell(value)),
            Ty::Named(id) => self.named(*id),
            scalar => self.sdk.spell(scalar, "crate::"),
        }
    }

    pub fn map(&mut self, value: &Ty) -> String {
        self.uses_map = true;
        format!("BTreeMap<String, {}>", self.spell(value))
    }

    fn named(&mut self, id: SchemaId) -> String {
        let definition = self.sdk.type_of(id);
        if self.home != Some(definition.module) {
            return format!("{}::{}", self.module(definition.module), definition.name);
        }
        if !self.defined.contains(&definition.id) {
            self.siblings.insert(&definition.name);
        }
        definition.name.clone()
    }

    fn accepted(&mut self, ty: &Ty) -> String {
        let written = self.spell(ty);
        if self.sdk.is_convertible(ty) {
            format!("impl Into<{written}>")
        } else {
            written
        }
    }

    pub fn argument(&mut self, name: &str, ty: &Ty) -> Argument {
        let name = ident(name);
        let is_collection = matches!(ty, Ty::List(_) | Ty::Map(_));
        if is_collection {
            self.import("wire");
        }
        let is_generic = is_collection || self.sdk.is_convertible(ty);
        let (ty, converted) = match ty {
            Ty::List(item) => (
                format!("impl IntoIterator<Item = {}>", self.accepted(item)),
                format!("wire::list({name})"),
            ),
            Ty::Map(value) => (
                format!(
                    "impl IntoIterator<Item = (impl Into<String>, {})>",
                    self.accepted(value)
                ),
                format!("wire::map({name})"),
            ),
            _ if is_generic => (self.accepted(ty), format!("{name}.into()")),
            _ => (self.spell(ty), name.to_string()),
        };
        Argument {
            name,
            ty,
            converted,
            is_generic,
        }
    }

    /// The constraints as a slice of the runtime's `Limit`.
    pub fn limits(&mut self, constraints: &[Constraint]) -> TokenStream {
        tokens(&self.slice(constraints))
    }

    fn slice(&mut self, constraints: &[Constraint]) -> String {
        format!("&[{}]", self.constraints(constraints).join(", "))
    }

    pub fn constraints(&mut self, constraints: &[Constraint]) -> Vec<String> {
        constraints
            .iter()
            .map(|rule| self.constraint(rule))
            .collect()
    }

    /// A variant of the runtime's `Limit`. Among models they are imported, since they are many.
    pub fn constraint_named(&mut self, name: &str) -> String {
        if self.home.is_some() {
            self.import("wire::Limit::*");
            return name.into();
        }
        self.import("wire::Limit");
        format!("Limit::{name}")
    }

    fn constraint(&mut self, constraint: &Constraint) -> String {
        let (spellings, operand) = constraint.parts();
        let mut name = spellings.variant;
        let value = match operand {
            Operand::Flag(_) => return self.constraint_named(name),
            Operand::Count(count) => count.to_string(),
            Operand::Integer(bound) => bound.to_string(),
            Operand::Number(bound) => format!("{bound:?}"),
            Operand::Text(pattern) => match &translate_pattern(pattern).unwrap_or_default()[..] {
                [rule] if rule.regex == pattern => format!("{pattern:?}"),
                rules => {
                    name = "Translated";
                    let rules = rules
                        .iter()
                        .map(|Rule { must_match, regex }| (must_match, regex));
                    format!("{pattern:?}, &{:?}", rules.collect::<Vec<_>>())
                }
            },
            Operand::Items(of_items) => self.slice(of_items),
        };
        format!("{}({value})", self.constraint_named(name))
    }
}
