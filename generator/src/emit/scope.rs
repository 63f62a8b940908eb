//! How types are written in one file, and the imports that this takes.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::TokenStream;

use super::source::{file, import, list, pretty, text_if, tokens};
use crate::model::{Constraint, ModuleId, Operand, Payload, SchemaId, Ty};
use crate::sdk::{Sdk, TypeId};
use crate::text::{escaped, translate_pattern};

pub const RUNTIME: &str = "crate::runtime";
const COLLECTIONS: &str = "std::collections";

pub struct Scope<'a> {
    pub sdk: &'a Sdk<'a>,
    /// The module whose types are written without a path.
    home: Option<ModuleId>,
    /// The types that the file defines, which need no import.
    defined: &'a [TypeId],
    /// Names, by the path that they are imported from.
    imports: BTreeMap<&'static str, BTreeSet<&'a str>>,
    /// Why some tokens could not be printed.
    fault: Option<syn::Error>,
}

impl<'a> Scope<'a> {
    pub fn new(sdk: &'a Sdk<'a>, home: Option<ModuleId>, defined: &'a [TypeId]) -> Self {
        Self {
            sdk,
            home,
            defined,
            imports: BTreeMap::new(),
            fault: None,
        }
    }

    /// The text of the file: its `use` lines, in groups, and then `items`.
    pub fn finish(mut self, items: Vec<String>) -> syn::Result<String> {
        let mut take = |path| import(path, self.imports.remove(path).unwrap_or_default());
        let (standard, mut own) = (take(COLLECTIONS), take("super"));
        own.extend(self.imports.iter().map(|(path, names)| import(path, names)));
        let text = file([standard, own].into_iter().chain(items));
        self.fault.map_or(Ok(text), Err)
    }

    /// Lays out items. If they are invalid, `finish` fails.
    pub fn print(&mut self, items: TokenStream) -> String {
        let text = pretty(items).map_err(|fault| self.fault = Some(fault));
        text.unwrap_or_default()
    }

    /// Gives `name`, which is then in scope.
    pub fn import(&mut self, path: &'static str, name: &'a str) -> &'a str {
        self.imports.entry(path).or_default().insert(name);
        name
    }

    pub fn module(&mut self, id: ModuleId) -> &'a str {
        self.import("crate", &self.sdk.module(id).name)
    }

    /// A hand-written function, by its path from `module`.
    pub fn hook(&mut self, module: ModuleId, path: &str) -> String {
        let path: Vec<_> = path.split("::").map(escaped).collect();
        format!("{}::{}", self.module(module), path.join("::"))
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
        self.import(COLLECTIONS, "BTreeMap");
        format!("BTreeMap<String, {}>", self.spell(value))
    }

    fn named(&mut self, id: SchemaId) -> String {
        let definition = self.sdk.type_of(id);
        if self.home != Some(definition.module) {
            return format!("{}::{}", self.module(definition.module), definition.name);
        }
        if !self.defined.contains(&definition.id) {
            self.import("super", &definition.name);
        }
        definition.name.clone()
    }

    /// The type that a reply is read as.
    pub fn payload(&mut self, payload: &Payload) -> String {
        match payload {
            Payload::Json(ty) => self.spell(ty),
            Payload::OptionalJson(ty) => format!("Option<{}>", self.spell(ty)),
            other => self.sdk.spell_payload(other, "crate::"),
        }
    }

    fn accepted(&mut self, ty: &Ty) -> String {
        match self.spell(ty) {
            own if self.sdk.is_convertible(ty) => format!("impl Into<{own}>"),
            own => own,
        }
    }

    /// How a function takes a value: the parameter, and the expression that gives the value its own type.
    pub fn argument(&mut self, name: &str, ty: &Ty) -> (String, String) {
        let name = escaped(name);
        let (item, collect) = match ty {
            Ty::List(item) => (self.accepted(item), "list"),
            Ty::Map(of) => (format!("(impl Into<String>, {})", self.accepted(of)), "map"),
            _ => {
                let into = text_if(self.sdk.is_convertible(ty), ".into()");
                return (format!("{name}: {}", self.accepted(ty)), name + into);
            }
        };
        self.import(RUNTIME, "wire");
        let parameter = format!("{name}: impl IntoIterator<Item = {item}>");
        (parameter, format!("wire::{collect}({name})"))
    }

    /// The constraints as a slice of the runtime's `Limit`.
    pub fn limits(&mut self, constraints: &[Constraint]) -> String {
        list("&[", &self.constraints(constraints), "]")
    }

    pub fn constraints(&mut self, rules: &[Constraint]) -> Vec<String> {
        rules.iter().map(|rule| self.constraint(rule)).collect()
    }

    /// A variant of the runtime's `Limit`. Among models they are imported, since they are many.
    pub fn limit(&mut self, name: &str) -> String {
        if self.home.is_some() {
            self.import("crate::runtime::wire::Limit", "*");
            return name.into();
        }
        format!("{}::{name}", self.import("crate::runtime::wire", "Limit"))
    }

    fn constraint(&mut self, constraint: &Constraint) -> String {
        let (_, mut name, operand) = constraint.parts();
        let value = match operand {
            Operand::Flag(_) => return self.limit(name),
            Operand::Count(count) => count.to_string(),
            Operand::Integer(bound) => bound.to_string(),
            Operand::Number(bound) => format!("{bound:?}"),
            Operand::Text(pattern) => match &translate_pattern(pattern).unwrap_or_default()[..] {
                [rule] if rule.regex == pattern => format!("{pattern:?}"),
                rules => {
                    name = "Translated";
                    let rules = rules.iter().map(|rule| (rule.must_match, &rule.regex));
                    format!("{pattern:?}, &{:?}", rules.collect::<Vec<_>>())
                }
            },
            Operand::Items(of_items) => format!("&[{}]", self.constraints(of_items).join(", ")),
        };
        format!("{}({value})", self.limit(name))
    }
}
