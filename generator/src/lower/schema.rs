//! From schemas to types.
//!
//! A named type gets its id as soon as it is met, and its body later, from a queue. So recursive
//! schemas need no special case, and a long chain of them needs no deep stack.

use std::collections::{HashMap, HashSet, VecDeque};

use indexmap::IndexSet;

use super::choice::{Alternatives, Branch, Choice};
use super::facets::{Facet, Facets, Spent, text_of};
use super::family::Families;
use super::limits::{self, Patterns};
use super::site::{Site, Step};
use crate::config::Settings;
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Kind as JsonKind, Schema};
use crate::model::{Docs, EnumValue, Kind, Limit, ModuleId, Ty, TypeDef, TypeId, Typed, Types};

/// `allOf` over `oneOf` multiplies types, and inheritance multiplies fields.
const MOST_TYPES: usize = 200_000;
/// A small document is refused sooner: it may have this many, and a few for each of its objects.
const FREE_TYPES: usize = 10_000;
const TYPES_PER_OBJECT: usize = 4;
const MOST_MEMBERS: usize = 2_000_000;
/// Lists of lists go this deep before a named wrapper breaks the chain.
const DEEPEST_CONTAINER: usize = 24;
/// An inline schema is this many steps from its root at most, unless it feeds on itself.
const DEEPEST_SITE: usize = 256;

/// Tells apart the sets of facets that give different types.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Identity(Vec<(*const Schema, Spent)>, Option<JsonKind>);

/// The body of a named type, still to be made.
pub(super) enum Pending<'a> {
    Struct(Facets<'a>),
    Union(Option<String>, Vec<Branch<'a>>),
    Wrapper(Facets<'a>, Option<JsonKind>),
}

pub struct Lowerer<'a> {
    pub(super) document: &'a Document,
    pub(super) settings: &'a Settings,
    pub(super) families: Families<'a>,
    pub(super) types: Types,
    pub(super) warnings: Vec<Diagnostic>,
    patterns: Patterns,
    known: HashMap<Identity, Typed>,
    origins: HashSet<String>,
    in_progress: Vec<Identity>,
    pending: VecDeque<(TypeId, Site<'a>, Pending<'a>)>,
}

impl<'a> Lowerer<'a> {
    pub fn new(document: &'a Document, settings: &'a Settings) -> Self {
        Self {
            document,
            settings,
            families: Families::new(document),
            types: Types::default(),
            warnings: Vec::new(),
            patterns: Patterns::default(),
            known: HashMap::new(),
            origins: HashSet::new(),
            in_progress: Vec::new(),
            pending: VecDeque::new(),
        }
    }

    pub(super) fn warn(&mut self, place: &str, message: impl std::fmt::Display) {
        self.warnings
            .push(Diagnostic::new(&self.document.file, place, message));
    }

    pub(super) fn gather(&self, given: &[Facet<'a>]) -> Facets<'a> {
        Facets::gather(self.document, given)
    }

    /// Makes the bodies of all the named types that were met.
    pub fn finish(&mut self) -> Result<(), Diagnostic> {
        let most_types = MOST_TYPES.min(FREE_TYPES + TYPES_PER_OBJECT * self.document.size);
        let mut members = 0;
        while let Some((id, site, pending)) = self.pending.pop_front() {
            let kind = match pending {
                Pending::Struct(facets) => Kind::Struct(self.object(&facets, &site)),
                Pending::Union(tag, branches) => Kind::Union(self.union(tag, branches, &site)),
                Pending::Wrapper(facets, only) => Kind::Wrapper(self.build(
                    &facets,
                    &site.inside(Step::Variant("value".into())),
                    only,
                )),
            };
            members += kind.members().len();
            self.types[id].kind = kind;
            let origin = self.types[id].origin();
            if self.types.len() > most_types
                || members > MOST_MEMBERS
                || origin.steps.len() > DEEPEST_SITE
            {
                let message = format!(
                    "the schemas expand to more than {most_types} types, {MOST_MEMBERS} fields or \
                     {DEEPEST_SITE} levels; look for an `allOf` of several `oneOf`s"
                );
                return Err(Diagnostic::new(&self.document.file, &origin.place, message));
            }
        }
        Ok(())
    }

    pub fn definition(&mut self, key: &str) -> Typed {
        match Facet::of_definition(self.document, key) {
            Some(facet) => self.lower(std::slice::from_ref(&facet), &facet.site),
            None => Ty::Json.into(),
        }
    }

    /// The type of a value that all of `given` apply to. A new named type is named after `site`.
    pub fn lower(&mut self, given: &[Facet<'a>], site: &Site<'a>) -> Typed {
        self.lower_facets(&self.gather(given), site, None)
    }

    /// With `only`, the value is taken to be of that JSON type.
    pub(super) fn lower_facets(
        &mut self,
        facets: &Facets<'a>,
        site: &Site<'a>,
        only: Option<JsonKind>,
    ) -> Typed {
        let mut typed = match self.sole_reference(facets, site).filter(|_| only.is_none()) {
            Some(key) => self.definition(key),
            None => self.remembered(facets, site, only),
        };
        for pattern in limits::add(&mut typed, facets, &mut self.patterns) {
            let message =
                format!("the pattern {pattern:?} is not valid ECMAScript, so it is not checked");
            self.warn(&site.origin().place, message);
        }
        if facets.own().any(|it| it.schema.all_of.len() > 1) && facets.kinds_contradict() {
            let message = "no value has all the types that `allOf` asks for; the last is used";
            self.warn(&site.origin().place, message);
        }
        if only.is_none() && facets.any(|schema| schema.nullable) {
            typed.ty = typed.ty.or_null();
        }
        typed
    }

    /// The definition that the facets merely refer to, perhaps with words and limits added.
    fn sole_reference(&self, facets: &Facets<'a>, site: &Site<'a>) -> Option<&'a str> {
        let keys: IndexSet<_> = facets
            .own()
            .filter_map(|it| it.schema.reference.as_deref())
            .collect();
        let last = *keys.last()?;
        let is_own_type = |key| key == last || self.families.is_child(key, facets);
        if site.definition().is_some_and(is_own_type) {
            return None;
        }
        let overriding = || self.overrides_with_scalar(facets, last).then_some(last);
        if facets.own().any(Facet::is_structural) {
            return overriding();
        }
        if keys.len() == 1 {
            return Some(last);
        }
        let extends_the_rest = |key: &&str| {
            let inherited = self.families.facets(key);
            keys.iter().all(|other| inherited.includes(other))
        };
        let fullest = keys.iter().rev().copied().find(extends_the_rest);
        fullest.or_else(overriding)
    }

    /// A child that declares a scalar again, by a reference to `key`, replaces what its parent
    /// declared.
    fn overrides_with_scalar(&self, facets: &Facets<'a>, key: &str) -> bool {
        let from_last = || facets.own().rev();
        let is_reference = |it: &&Facet| it.schema.reference.is_some();
        let after_references = from_last().take_while(|it| !is_reference(it));
        let mut overriding = facets.own().filter(is_reference).chain(after_references);
        let is_branch = from_last().next().is_none_or(|it| it.spent.one_of);
        let is_scalar = |kinds: Vec<JsonKind>| {
            !kinds.contains(&JsonKind::Object) && !kinds.contains(&JsonKind::Array)
        };
        !is_branch
            && !overriding.any(Facet::is_structural)
            && self.families.facets(key).kinds().is_some_and(is_scalar)
    }

    fn remembered(
        &mut self,
        facets: &Facets<'a>,
        site: &Site<'a>,
        only: Option<JsonKind>,
    ) -> Typed {
        let is_simple = !facets.0.iter().any(Facet::is_structural)
            && !facets
                .any(|it| it.closed || it.kinds.as_ref().is_some_and(|kinds| kinds.len() > 1));
        if is_simple {
            return self.build(facets, site, only);
        }
        let shapes = |it: &&Facet| {
            it.is_structural()
                || it.is_polymorphic()
                || it.schema.closed
                || it.schema.kinds.is_some()
                || it.site.definition().is_some()
        };
        let parts = facets
            .0
            .iter()
            .filter(shapes)
            .map(|it| (std::ptr::from_ref(it.schema), it.spent));
        let identity = Identity(parts.collect(), only);
        if let Some(known) = self.known.get(&identity) {
            return known.clone();
        }
        let typed =
            if self.in_progress.contains(&identity) || self.in_progress.len() > DEEPEST_CONTAINER {
                self.named(facets, site, Pending::Wrapper(facets.clone(), only))
            } else {
                self.in_progress.push(identity.clone());
                let typed = self.build(facets, site, only);
                self.in_progress.pop();
                typed
            };
        // A wrapper that was made on the way, for these very facets, takes precedence.
        self.known.entry(identity).or_insert(typed).clone()
    }

    fn build(&mut self, facets: &Facets<'a>, site: &Site<'a>, only: Option<JsonKind>) -> Typed {
        let (declared, mut facets) = (facets, facets.clone());
        while only.is_none()
            && let Some(Alternatives {
                choice,
                allows_null,
            }) = self.choice(&mut facets, site)
        {
            let mut typed = match choice {
                Choice::Ignored => continue,
                Choice::Single(given) => self.lower(&given, site),
                Choice::Scalar(ty) => ty.into(),
                Choice::Strings(values) => self.enumeration(values, declared, site),
                Choice::Union(tag, branches) => {
                    self.named(declared, site, Pending::Union(tag, branches))
                }
            };
            if allows_null {
                typed.ty = typed.ty.or_null();
            }
            return typed;
        }
        match (only, facets.kinds().as_deref()) {
            (Some(kind), _) | (None, Some(&[kind])) => self.of_kind(kind, &facets, site),
            (None, None | Some([])) => {
                self.warn_of_required(&facets, site);
                Ty::Json.into()
            }
            (
                None,
                Some([JsonKind::Integer, JsonKind::Number] | [JsonKind::Number, JsonKind::Integer]),
            ) => Ty::Float.into(),
            (None, Some(kinds)) => {
                let branches = kinds
                    .iter()
                    .map(|&kind| Branch::of_kind(kind, &facets))
                    .collect();
                self.named(&facets, site, Pending::Union(None, branches))
            }
        }
    }

    fn of_kind(&mut self, kind: JsonKind, facets: &Facets<'a>, site: &Site<'a>) -> Typed {
        let format = facets.last(|schema| schema.format.as_deref());
        match kind {
            JsonKind::Boolean => Ty::Bool.into(),
            JsonKind::Integer if limits::needs_unsigned(facets) => Ty::UInt.into(),
            JsonKind::Integer => Ty::Int.into(),
            JsonKind::Number => Ty::Float.into(),
            JsonKind::String => match (strings(facets), format) {
                (values, _) if !values.is_empty() => self.enumeration(values, facets, site),
                (_, Some("date-time")) => Ty::Timestamp.into(),
                (_, Some("date")) => Ty::Date.into(),
                (_, Some("binary")) => Ty::Binary.into(),
                _ => Ty::String.into(),
            },
            JsonKind::Array => self.list(facets, site),
            JsonKind::Object => {
                if facets.any(|schema| !schema.properties.is_empty() || schema.closed) {
                    return self.named(facets, site, Pending::Struct(facets.clone()));
                }
                self.warn_of_required(facets, site);
                if self.settings.document.bare_object_is_any
                    && !facets.any(|it| it.additional.is_some())
                {
                    Ty::Json.into()
                } else {
                    contain(Ty::Map, self.others(facets))
                }
            }
        }
    }

    /// For a value that is no struct, and so has no field to require.
    fn warn_of_required(&mut self, facets: &Facets<'a>, site: &Site<'a>) {
        if facets.any(|schema| !schema.required.is_empty()) {
            let message = "`required` is not checked, since the object declares no properties";
            self.warn(&site.origin().place, message);
        }
    }

    fn list(&mut self, facets: &Facets<'a>, site: &Site<'a>) -> Typed {
        let declarations = facets.inner(|schema| schema.items.as_deref(), &Step::Item);
        let mut item = self.declared(&declarations);
        // An `enum` of strings on an array can only be meant for its items.
        let values = strings(facets);
        if !values.is_empty()
            && matches!(item.ty, Ty::String | Ty::Json)
            && facets.kinds().is_some_and(|it| it.len() == 1)
        {
            item = self.enumeration(values, facets, &site.inside(Step::Item));
        }
        contain(Ty::List, item)
    }

    /// The type of an object's undeclared properties.
    pub(super) fn others(&mut self, facets: &Facets<'a>) -> Typed {
        self.declared(&facets.inner(|schema| schema.additional.as_deref(), &Step::MapValue))
    }

    /// The type of a value with these declarations, named after the last that shapes it.
    pub(super) fn declared(&mut self, declarations: &[Facet<'a>]) -> Typed {
        let shaping = declarations
            .iter()
            .rfind(|it| it.is_structural() || !it.schema.all_of.is_empty());
        match shaping.or(declarations.last()) {
            Some(facet) => self.lower(declarations, &facet.site),
            None => Ty::Json.into(),
        }
    }

    fn enumeration(&mut self, values: Vec<String>, facets: &Facets<'a>, site: &Site<'a>) -> Typed {
        let distinct: IndexSet<_> = values.into_iter().collect();
        let values = distinct.into_iter().map(|text| EnumValue {
            text,
            name: String::new(),
        });
        Ty::Named(self.add(Kind::Enum(values.collect()), facets, site)).into()
    }

    fn named(&mut self, facets: &Facets<'a>, site: &Site<'a>, body: Pending<'a>) -> Typed {
        let id = self.add(Kind::Alias(Ty::Json), facets, site);
        self.pending.push_back((id, site.clone(), body));
        Ty::Named(id).into()
    }

    pub(super) fn add(&mut self, kind: Kind, facets: &Facets<'a>, site: &Site<'a>) -> TypeId {
        let mut origin = site.origin();
        // Two `allOf`s can make different types of one place, and the lock must tell them apart.
        while !self.origins.insert(origin.id.clone()) {
            origin.id.push('+');
        }
        let inline = facets
            .own()
            .rev()
            .filter(|it| it.site.definition().is_none() && it.spent == Spent::default());
        origin.title = inline
            .filter_map(|it| it.schema.title.clone())
            .next()
            .filter(|_| origin.is_inline());
        let own = Facets(facets.own().cloned().collect());
        let docs = Docs {
            default: None,
            values: Vec::new(),
            ..self.docs(&own)
        };
        self.types.add(TypeDef {
            origins: vec![origin],
            docs,
            kind,
            module: ModuleId::COMMON,
            name: String::new(),
        })
    }

    pub(super) fn docs(&self, facets: &Facets<'a>) -> Docs {
        let flag = self.settings.document.early_access_key.as_ref();
        let values = facets.values().unwrap_or_default();
        Docs {
            description: facets.last(|it| {
                it.description
                    .clone()
                    .filter(|text| !text.trim().is_empty())
            }),
            default: facets
                .last(|schema| schema.default.as_ref())
                .map(ToString::to_string),
            values: values
                .iter()
                .filter(|it| !it.is_string())
                .map(ToString::to_string)
                .collect(),
            deprecated: facets.own().any(|it| it.schema.deprecated),
            early_access: flag
                .is_some_and(|flag| facets.own().any(|it| it.schema.flags.contains(flag))),
        }
    }
}

/// The strings among the values of an `enum`.
pub(super) fn strings(facets: &Facets<'_>) -> Vec<String> {
    let is_mixed = facets
        .kinds()
        .is_none_or(|kinds| kinds != [JsonKind::String]);
    let values = facets.values().unwrap_or_default().into_iter();
    values
        .filter(|value| value.is_string() || !is_mixed)
        .map(text_of)
        .collect()
}

fn contain(container: fn(Box<Ty>) -> Ty, inner: Typed) -> Typed {
    let limits = Some(inner.limits).filter(|limits| !limits.is_empty());
    Typed {
        ty: container(Box::new(inner.ty)),
        limits: limits.map(Limit::Items).into_iter().collect(),
    }
}
