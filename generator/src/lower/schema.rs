//! From schemas to types.
//!
//! A named type gets its id as soon as it is met, and its body later, from a queue. So recursive
//! schemas need no special case, and a long chain of them needs no deep stack.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use indexmap::IndexSet;

use super::branch::Branch;
use super::constraints::{self, Patterns};
use super::inheritance::Inheritance;
use super::site::{Edge, Site};
use super::size::Size;
use super::subschemas::{Resolved, Subschema, Subschemas};
use crate::config::Settings;
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Key, Kind as JsonKind, Schema};
use crate::model::{
    Constraint, Docs, Enum, Kind, ModuleId, SchemaDef, SchemaId, Schemas, Ty, Typed,
};

/// `allOf` over `oneOf` multiplies types.
const MAX_TYPES: usize = 200_000;
/// A small document is refused sooner: it may have this many, and a few for each of its objects.
const FREE_TYPES: usize = 10_000;
const TYPES_PER_OBJECT: usize = 4;
/// Lists of lists go this deep before a named wrapper breaks the chain.
const MAX_CONTAINER_DEPTH: usize = 24;
/// An inline schema is this many steps from its root at most, unless it feeds on itself.
const MAX_SITE_DEPTH: usize = 256;

/// Two values have the same type if the same subschemas shape them, with the same choices taken.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Identity(Vec<(*const Schema, Resolved)>, Option<JsonKind>);

/// The body of a named type, still to be made.
pub(super) enum Pending<'a> {
    Struct(Subschemas<'a>),
    Union(Option<String>, Vec<Branch<'a>>),
    Wrapper(Subschemas<'a>, Option<JsonKind>),
}

/// The state of one pass over a document. Each file of this module adds the methods of its topic.
pub struct Lowerer<'a> {
    pub(super) document: &'a Document,
    pub(super) settings: &'a Settings,
    pub(super) inheritance: Inheritance<'a>,
    pub(super) types: Schemas,
    pub(super) size: Size,
    pub(super) warnings: Vec<Diagnostic>,
    /// The media types that have been reported as passed raw by a method of their own.
    pub(super) raw_media_types: HashSet<&'a str>,
    patterns: Patterns,
    cache: HashMap<Identity, Typed>,
    /// The type of each definition, by its key. Most values are references to one.
    definitions: HashMap<String, Typed>,
    origin_ids: HashSet<String>,
    in_progress: Vec<Identity>,
    pending: VecDeque<(SchemaId, Site<'a>, Pending<'a>)>,
}

impl<'a> Lowerer<'a> {
    pub fn new(document: &'a Document, settings: &'a Settings) -> Self {
        Self {
            document,
            settings,
            inheritance: Inheritance::new(document),
            types: Schemas::default(),
            size: Size::default(),
            warnings: Vec::new(),
            raw_media_types: HashSet::new(),
            patterns: Patterns::default(),
            cache: HashMap::new(),
            definitions: HashMap::new(),
            origin_ids: HashSet::new(),
            in_progress: Vec::new(),
            pending: VecDeque::new(),
        }
    }

    pub(super) fn warn(&mut self, place: &str, message: impl std::fmt::Display) {
        self.warnings
            .push(Diagnostic::new(&self.document.file, place, message));
    }

    pub(super) fn warn_at(&mut self, site: &Site<'a>, message: impl std::fmt::Display) {
        self.warn(&site.origin().place, message);
    }

    /// What a definition is called, without its hash.
    pub(super) fn name_of(&self, key: &str) -> Option<String> {
        Some(self.document.schemas.get(key)?.name.clone())
    }

    pub(super) fn gather_definition(&self, key: &str) -> Subschemas<'a> {
        self.gather(Subschema::of_definition(self.document, key).as_slice())
    }

    pub(super) fn gather(&self, given: &[Subschema<'a>]) -> Subschemas<'a> {
        Subschemas::gather(self.document, given)
    }

    /// Makes the bodies of all the named types that were met.
    pub fn finish(&mut self) -> Result<(), Diagnostic> {
        let max_types = MAX_TYPES.min(FREE_TYPES + TYPES_PER_OBJECT * self.document.size);
        while let Some((id, site, pending)) = self.pending.pop_front() {
            let kind = match pending {
                Pending::Struct(schemas) => Kind::Struct(self.object(&schemas, &site)),
                Pending::Union(tag, branches) => Kind::Union(self.union(tag, branches, &site)),
                Pending::Wrapper(schemas, only) => {
                    let site = site.inside(Edge::Variant("value".into()));
                    Kind::Wrapper(self.build(&schemas, &site, only))
                }
            };
            self.size.count_members(&kind);
            self.types[id].kind = kind;
            let origin = &self.types[id].origin;
            self.size.check(&self.document.file, &origin.place)?;
            if self.types.len() > max_types || origin.steps.len() > MAX_SITE_DEPTH {
                let message = format!(
                    "the schemas expand to more than {max_types} types or \
                     {MAX_SITE_DEPTH} levels; look for an `allOf` of several `oneOf`s"
                );
                return Err(Diagnostic::new(&self.document.file, &origin.place, message));
            }
        }
        self.size.check(&self.document.file, "")
    }

    pub fn definition(&mut self, key: &str) -> Typed {
        if let Some(typed) = self.definitions.get(key) {
            return typed.clone();
        }
        let Some(subschema) = Subschema::of_definition(self.document, key) else {
            return Ty::Json.into();
        };
        let typed = self.lower(std::slice::from_ref(&subschema), &subschema.site);
        self.definitions.insert(key.into(), typed.clone());
        typed
    }

    /// The type of a value that all of `given` apply to. A new named type is named after `site`.
    pub fn lower(&mut self, given: &[Subschema<'a>], site: &Site<'a>) -> Typed {
        self.lower_gathered(&self.gather(given), site, None)
    }

    /// With `only`, the value is taken to be of that JSON type.
    pub(super) fn lower_gathered(
        &mut self,
        schemas: &Subschemas<'a>,
        site: &Site<'a>,
        only: Option<JsonKind>,
    ) -> Typed {
        let reference = self
            .sole_reference(schemas, site)
            .filter(|_| only.is_none());
        let mut typed = match reference {
            Some(key) => self.definition(key),
            None => self.cached(schemas, site, only),
        };
        for pattern in constraints::add(&mut typed, schemas, &self.types, &mut self.patterns) {
            let message = format!(
                "the pattern {pattern:?} is not valid ECMAScript or has a backreference, so it is not checked"
            );
            self.warn_at(site, message);
        }
        if schemas.own().any(|it| it.schema.all_of.len() > 1) && schemas.shared_kinds().1 {
            let message = "no value has all the types that `allOf` asks for; the last is used";
            self.warn_at(site, message);
        }
        // A definition is warned of where it stands, and not at each use.
        if reference.is_none() && schemas.shared_values().1 {
            let message = "the `enum`s that apply here have no value in common; the last is used";
            self.warn_at(site, message);
        }
        self.add_unchecked(&mut typed, schemas);
        typed.or_null_if(only.is_none() && schemas.any(|schema| schema.nullable))
    }

    /// Builds a type once for each [`Identity`]. A list or map that turns out to hold itself, as
    /// `Tree: { type: array, items: { $ref: Tree } }` does, gets a named wrapper.
    fn cached(
        &mut self,
        schemas: &Subschemas<'a>,
        site: &Site<'a>,
        only: Option<JsonKind>,
    ) -> Typed {
        let is_simple = !schemas.is_structural()
            && !schemas
                .any(|it| it.closed || it.kinds.as_ref().is_some_and(|kinds| kinds.len() > 1));
        if is_simple {
            return self.build(schemas, site, only);
        }
        let shapes = |it: &&Subschema| {
            it.is_structural()
                || it.schema.closed
                || it.schema.kinds.is_some()
                || it.site.definition().is_some()
        };
        let parts = schemas.0.iter().filter(shapes);
        let parts = parts.map(|it| (std::ptr::from_ref(it.schema), it.resolved));
        let identity = Identity(parts.collect(), only);
        if let Some(known) = self.cache.get(&identity) {
            return known.clone();
        }
        let typed = if self.in_progress.contains(&identity)
            || self.in_progress.len() > MAX_CONTAINER_DEPTH
        {
            self.named(schemas, site, Pending::Wrapper(schemas.clone(), only))
        } else {
            self.in_progress.push(identity.clone());
            let typed = self.build(schemas, site, only);
            self.in_progress.pop();
            typed
        };
        // A wrapper that was made on the way, for these very schemas, takes precedence.
        self.cache.entry(identity).or_insert(typed).clone()
    }

    /// The type of the first choice that bears on it or, without one, of the JSON type.
    fn build(
        &mut self,
        schemas: &Subschemas<'a>,
        site: &Site<'a>,
        only: Option<JsonKind>,
    ) -> Typed {
        use JsonKind::{Integer, Number};
        let (declared, mut schemas) = (schemas, schemas.clone());
        while only.is_none()
            && let Some(owner) = schemas.take_choice()
        {
            if let Some(typed) = self.choice(&owner, &schemas, declared, site) {
                return typed;
            }
        }
        match (only, schemas.kinds().as_deref()) {
            (Some(kind), _) | (None, Some(&[kind])) => self.of_kind(kind, &schemas, site),
            (None, None | Some([])) => {
                self.warn_of_required(&schemas, site);
                Ty::Json.into()
            }
            (None, Some([Integer, Number] | [Number, Integer])) => {
                self.of_kind(Number, &schemas, site)
            }
            (None, Some(kinds)) => {
                let branch = |&kind| Branch::of_kind(kind, &schemas);
                let branches = kinds.iter().map(branch).collect();
                self.named(&schemas, site, Pending::Union(None, branches))
            }
        }
    }

    fn of_kind(&mut self, kind: JsonKind, schemas: &Subschemas<'a>, site: &Site<'a>) -> Typed {
        match kind {
            JsonKind::Boolean => Ty::Bool.into(),
            JsonKind::Integer => self.integer(schemas, site).into(),
            JsonKind::Number => self.number(&[schemas], site).into(),
            JsonKind::String => match (schemas.strings(), schemas.format()) {
                (values, _) if !values.is_empty() => self.enumeration(values, schemas, site),
                (_, Some("date-time")) => Ty::Timestamp.into(),
                (_, Some("date")) => Ty::Date.into(),
                (_, Some("binary")) => Ty::Binary.into(),
                _ => Ty::String.into(),
            },
            JsonKind::Array => self.list(schemas, site),
            JsonKind::Object => {
                if schemas.any(|schema| !schema.properties.is_empty() || schema.closed) {
                    return self.named(schemas, site, Pending::Struct(schemas.clone()));
                }
                self.warn_of_required(schemas, site);
                if self.settings.document.bare_object_is_any
                    && !schemas.any(|it| it.additional.is_some())
                {
                    Ty::Json.into()
                } else {
                    contain(Ty::Map, self.declared(&schemas.inner(&Edge::MapValue)))
                }
            }
        }
    }

    /// For a value that is no struct, and so has no field to require.
    fn warn_of_required(&mut self, schemas: &Subschemas<'a>, site: &Site<'a>) {
        if schemas.any(|schema| !schema.required.is_empty()) {
            let message = "`required` is not checked, since the object declares no properties";
            self.warn_at(site, message);
        }
    }

    fn list(&mut self, schemas: &Subschemas<'a>, site: &Site<'a>) -> Typed {
        let mut item = self.declared(&schemas.inner(&Edge::Item));
        // An `enum` of strings on an array can only be meant for its items.
        let values = schemas.strings();
        if !values.is_empty()
            && matches!(item.ty, Ty::String | Ty::Json)
            && schemas.kinds().is_some_and(|it| it.len() == 1)
        {
            item = self.enumeration(values, schemas, &site.inside(Edge::Item));
        }
        contain(Ty::List, item)
    }

    /// The type of a value with these declarations, named after the last that shapes it.
    pub(super) fn declared(&mut self, declarations: &[Subschema<'a>]) -> Typed {
        let declarations = self.without_overridden(declarations);
        let shaping = declarations
            .iter()
            .rfind(|it| it.is_structural() || !it.schema.all_of.is_empty());
        match shaping.or(declarations.last()) {
            Some(subschema) => self.lower(declarations, &subschema.site),
            None => Ty::Json.into(),
        }
    }

    pub(super) fn enumeration(
        &mut self,
        values: Vec<String>,
        schemas: &Subschemas<'a>,
        site: &Site<'a>,
    ) -> Typed {
        let distinct: IndexSet<_> = values.into_iter().collect();
        let (values, labels) = (distinct.into_iter().collect(), BTreeMap::new());
        Ty::Named(self.add(Kind::Enum(Enum { values, labels }), schemas, site)).into()
    }

    /// Adds a type whose body is made later.
    pub(super) fn named(
        &mut self,
        schemas: &Subschemas<'a>,
        site: &Site<'a>,
        body: Pending<'a>,
    ) -> Typed {
        let id = self.add(Kind::Alias(Ty::Json), schemas, site);
        self.pending.push_back((id, site.clone(), body));
        Ty::Named(id).into()
    }

    pub(super) fn add(
        &mut self,
        kind: Kind,
        schemas: &Subschemas<'a>,
        site: &Site<'a>,
    ) -> SchemaId {
        let mut origin = site.origin();
        // Two `allOf`s can make different types of one place, and the lock must tell them apart.
        while !self.origin_ids.insert(origin.id.clone()) {
            origin.id.push('+');
        }
        let Key { namespace, bare } = Key::of(&origin.id);
        (origin.namespace, origin.bare_id) = (namespace, bare);
        let is_inline =
            |it: &&Subschema| it.site.definition().is_none() && it.resolved == Resolved::default();
        let mut inline = schemas.own().rev().filter(is_inline);
        origin.title = inline.find_map(|it| it.schema.title.clone().filter(|_| origin.is_inline()));
        let own = Subschemas(schemas.own().cloned().collect());
        let docs = Docs {
            default: None,
            values: Vec::new(),
            ..self.docs(&own)
        };
        self.types.add(SchemaDef {
            origin,
            docs,
            kind: self.size.count_type(kind),
            module: ModuleId::COMMON,
        })
    }

    pub(super) fn docs(&self, schemas: &Subschemas<'a>) -> Docs {
        let flag = self.settings.document.early_access_key.as_ref();
        let values = schemas.values().unwrap_or_default().into_iter();
        let count = values.len();
        let other_values = values.filter(|value| !value.is_string());
        // An enum of named integers shows its values itself, unless this use of it allows fewer.
        let all_named = schemas.named_integers().map(|(_, named)| named.len());
        let other_values = other_values.filter(|_| all_named != Some(count));
        let is_written = |text: &String| !text.trim().is_empty();
        self.size.count_docs(Docs {
            hints: self.hints(schemas),
            description: schemas.last(|it| it.description.clone().filter(is_written)),
            default: schemas.last(|it| Some(it.default.as_ref()?.to_string())),
            is_url: schemas.format().is_some_and(|it| it.starts_with("ur")),
            values: other_values.map(ToString::to_string).collect(),
            deprecated: schemas.own().any(|it| it.schema.deprecated),
            early_access: flag
                .is_some_and(|flag| schemas.own().any(|it| it.schema.flags.contains(flag))),
        })
    }
}

/// A list or a map of `inner`, whose constraints become those of the items.
fn contain(container: fn(Box<Ty>) -> Ty, inner: Typed) -> Typed {
    let of_items = |rules: Vec<_>| (!rules.is_empty()).then_some(Constraint::Items(rules));
    Typed {
        ty: container(Box::new(inner.ty)),
        constraints: of_items(inner.constraints).into_iter().collect(),
        unchecked: of_items(inner.unchecked).into_iter().collect(),
    }
}
