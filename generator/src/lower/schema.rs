//! From schemas to types.
//!
//! A named type gets its id as soon as it is met, and its body later, from a queue. So recursive
//! schemas need no special case, and a long chain of them needs no deep stack.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::fmt::Display;

use itertools::Itertools;

use super::branch::Branch;
use super::inheritance::Inheritance;
use super::site::Edge;
use super::subschemas::{Resolved, Subschema, Subschemas};
use super::unchecked::add_unchecked;
use crate::config::Settings;
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Key, Kind as JsonKind, Schema};
use crate::model::{Constraint, Enum, Kind, ModuleId, SchemaDef, SchemaId, Schemas, Ty, Typed};

/// Lists of lists go this deep before a named wrapper breaks the chain.
const MAX_CONTAINER_DEPTH: usize = 24;

/// Two values have the same type if the same subschemas shape them, with the same choices taken.
type Identity = (Vec<(*const Schema, Resolved)>, Option<JsonKind>);

/// The body of a named type, still to be made.
pub enum Pending<'a> {
    Struct,
    /// With the property that holds the tag, if there is one.
    Union(Option<String>, Vec<Branch<'a>>),
    Wrapper,
}

/// The state of one pass over a document. Each file of this module adds the methods of its topic.
pub struct Lowerer<'a> {
    pub document: &'a Document,
    pub settings: &'a Settings,
    pub inheritance: Inheritance<'a>,
    pub types: Schemas,
    /// How large the crate is so far, in fields.
    pub size: usize,
    pub warnings: &'a mut Vec<Diagnostic>,
    /// The media types that have been reported as passed raw by a method of their own.
    pub raw_media_types: HashSet<&'a str>,
    /// The patterns seen so far, each with the reason why it cannot be checked, if there is one.
    pub patterns: HashMap<String, Option<&'static str>>,
    cache: HashMap<Identity, Typed>,
    /// The type of each definition, by its key. Most values are references to one.
    definitions: HashMap<&'a str, Typed>,
    origin_ids: HashSet<String>,
    in_progress: Vec<Identity>,
    pending: VecDeque<(SchemaId, Subschemas<'a>, Pending<'a>)>,
}

impl<'a> Lowerer<'a> {
    pub fn new(
        document: &'a Document,
        settings: &'a Settings,
        warnings: &'a mut Vec<Diagnostic>,
    ) -> Self {
        Self {
            document,
            settings,
            inheritance: Inheritance::new(document),
            types: Schemas::default(),
            size: 0,
            warnings,
            raw_media_types: HashSet::new(),
            patterns: HashMap::new(),
            cache: HashMap::new(),
            definitions: HashMap::new(),
            origin_ids: HashSet::new(),
            in_progress: Vec::new(),
            pending: VecDeque::new(),
        }
    }

    pub fn warn(&mut self, place: &str, message: impl Display) {
        let warning = Diagnostic::new(&self.document.file, place, message);
        self.warnings.push(warning);
    }

    pub fn warn_at(&mut self, schemas: &Subschemas<'a>, message: impl Display) {
        self.warn(&schemas.site.origin().place, message);
    }

    /// What a definition is called, without its hash.
    pub fn name_of(&self, key: &str) -> Option<String> {
        Some(self.document.schemas.get(key)?.name.clone())
    }

    /// Makes the bodies of all the named types that were met, and hands the types over.
    pub fn finish(&mut self) -> Result<Schemas, Diagnostic> {
        while let Some((id, schemas, pending)) = self.pending.pop_front() {
            self.types[id].kind = match pending {
                Pending::Struct => Kind::Struct(self.object(&schemas)),
                Pending::Union(tag, branches) => self.union(tag, branches, &schemas.site),
                Pending::Wrapper => {
                    let site = schemas.site.inside(Edge::Variant("value".into()));
                    Kind::Wrapper(self.build(&schemas.at(site)))
                }
            };
            self.check_type(id)?;
        }
        self.check_size("", 0)?;
        Ok(std::mem::take(&mut self.types))
    }

    pub fn definition(&mut self, key: &'a str) -> Typed {
        if let Some(typed) = self.definitions.get(key) {
            return typed.clone();
        }
        let typed = self.lower(&Subschemas::of_definition(self.document, key));
        self.definitions.insert(key, typed.clone());
        typed
    }

    /// The type of a property, an item or a map's value that has these declarations.
    pub fn declared(&mut self, declarations: &[Subschema<'a>]) -> Typed {
        self.lower(&Subschemas::gather(self.without_overridden(declarations)))
    }

    /// The type of a value that all of `schemas` apply to.
    pub fn lower(&mut self, schemas: &Subschemas<'a>) -> Typed {
        let is_whole = schemas.only.is_none();
        let reference = self.sole_reference(schemas).filter(|_| is_whole);
        let mut typed = match reference {
            Some(key) => self.definition(key),
            None => self.cached(schemas),
        };
        self.add_constraints(&mut typed, schemas);
        if schemas.own().any(|part| part.schema.all_of.len() > 1) && schemas.shared_kinds().1 {
            let message = "no value has all the types that `allOf` asks for; the last is used";
            self.warn_at(schemas, message);
        }
        // A definition is warned of where it stands, and not at each use.
        if reference.is_none() && schemas.shared_values().1 {
            let message = "the `enum`s that apply here have no value in common; the last is used";
            self.warn_at(schemas, message);
        }
        add_unchecked(&mut typed, schemas);
        typed.or_null_if(is_whole && schemas.any(|schema| schema.nullable))
    }

    /// Builds a type once for each [`Identity`]. A list or map that turns out to hold itself, as
    /// `Tree: { type: array, items: { $ref: Tree } }` does, gets a named wrapper.
    fn cached(&mut self, schemas: &Subschemas<'a>) -> Typed {
        let kinds = |schema: &Schema| schema.kinds.as_ref().map(Vec::len);
        if !schemas.is_structural() && !schemas.any(|own| own.closed || kinds(own) > Some(1)) {
            return self.build(schemas);
        }
        let parts = schemas.parts.iter().filter(|part| {
            let is_typed = part.schema.closed || part.schema.kinds.is_some();
            is_typed || part.is_structural() || part.site.definition().is_some()
        });
        let parts = parts.map(|part| (std::ptr::from_ref(part.schema), part.resolved));
        let identity = (parts.collect(), schemas.only);
        if let Some(known) = self.cache.get(&identity) {
            return known.clone();
        }
        let is_too_deep = self.in_progress.len() > MAX_CONTAINER_DEPTH;
        let typed = if is_too_deep || self.in_progress.contains(&identity) {
            self.named(schemas, Pending::Wrapper)
        } else {
            self.in_progress.push(identity.clone());
            let typed = self.build(schemas);
            self.in_progress.pop();
            typed
        };
        // A wrapper that was made on the way, for these very schemas, takes precedence.
        self.cache.entry(identity).or_insert(typed).clone()
    }

    /// The type of the first choice that bears on it or, without one, of the JSON type.
    fn build(&mut self, declared: &Subschemas<'a>) -> Typed {
        use JsonKind::{Integer, Number};
        if let Some(kind) = declared.only {
            return self.of_kind(kind, declared);
        }
        let mut schemas = declared.clone();
        while let Some(owner) = schemas.take_choice() {
            if let Some(typed) = self.choice(&owner, &schemas, declared) {
                return typed;
            }
        }
        match &schemas.kinds().unwrap_or_default()[..] {
            [] => {
                self.warn_of_required(&schemas);
                Ty::Json.into()
            }
            [kind] => self.of_kind(*kind, &schemas),
            [Integer, Number] | [Number, Integer] => self.of_kind(Number, &schemas),
            kinds => {
                let branches = kinds.iter().map(|&kind| Branch::of_kind(kind, &schemas));
                self.named(&schemas, Pending::Union(None, branches.collect()))
            }
        }
    }

    fn of_kind(&mut self, kind: JsonKind, schemas: &Subschemas<'a>) -> Typed {
        match kind {
            JsonKind::Boolean => Ty::Bool.into(),
            JsonKind::Integer => self.integer(schemas).into(),
            JsonKind::Number => self.number(&[schemas.format()], schemas).into(),
            JsonKind::String => match (schemas.strings(), schemas.format()) {
                (values, _) if !values.is_empty() => self.enumeration(values, schemas),
                (_, Some("date-time")) => Ty::Timestamp.into(),
                (_, Some("date")) => Ty::Date.into(),
                (_, Some("binary")) => Ty::Binary.into(),
                (_, Some("byte" | "base64")) => Ty::Base64.into(),
                _ => Ty::String.into(),
            },
            JsonKind::Array => self.list(schemas),
            JsonKind::Object if schemas.has_properties() || schemas.any(|own| own.closed) => {
                self.named(schemas, Pending::Struct)
            }
            JsonKind::Object => {
                self.warn_of_required(schemas);
                if self.settings.document.bare_object_is_any && !schemas.has_entries() {
                    return Ty::Json.into();
                }
                let value = self.declared(&schemas.declarations(Edge::MapValue));
                contain(Ty::Map, value)
            }
        }
    }

    /// For a value that is no struct, and so has no field to require.
    fn warn_of_required(&mut self, schemas: &Subschemas<'a>) {
        if schemas.any(|schema| !schema.required.is_empty()) {
            let message = "`required` is not checked, since the object declares no properties";
            self.warn_at(schemas, message);
        }
    }

    fn list(&mut self, schemas: &Subschemas<'a>) -> Typed {
        let mut item = self.declared(&schemas.declarations(Edge::Item));
        // An `enum` of strings on an array can only be meant for its items.
        let (values, is_plain) = (schemas.strings(), matches!(item.ty, Ty::String | Ty::Json));
        if !values.is_empty() && is_plain && schemas.is(JsonKind::Array) {
            let site = schemas.site.inside(Edge::Item);
            item = self.enumeration(values, &schemas.clone().at(site));
        }
        contain(Ty::List, item)
    }

    pub fn enumeration(&mut self, values: Vec<String>, schemas: &Subschemas<'a>) -> Typed {
        let (values, labels) = (values.into_iter().unique().collect(), BTreeMap::new());
        Ty::Named(self.add(Kind::Enum(Enum { values, labels }), schemas)).into()
    }

    /// Adds a type whose body is made later.
    pub fn named(&mut self, schemas: &Subschemas<'a>, body: Pending<'a>) -> Typed {
        let id = self.add(Kind::Alias(Ty::Json), schemas);
        self.pending.push_back((id, schemas.clone(), body));
        Ty::Named(id).into()
    }

    pub fn add(&mut self, mut kind: Kind, schemas: &Subschemas<'a>) -> SchemaId {
        let mut origin = schemas.site.origin();
        // Two `allOf`s can make different types of one place, and the lock must tell them apart.
        while !self.origin_ids.insert(origin.id.clone()) {
            origin.id.push('+');
        }
        let Key { namespace, bare } = Key::of(&origin.id);
        (origin.namespace, origin.bare_id) = (namespace, bare);
        let mut own = schemas.clone();
        own.parts.retain(|part| part.through.is_none());
        let mut docs = self.docs(&own);
        (docs.default, docs.values) = (None, Vec::new());
        (own.parts).retain(|part| part.site.definition().is_none());
        origin.title = own.titles().next_back().filter(|_| origin.is_inline());
        self.count_type(&mut kind);
        self.types.add(SchemaDef {
            origin,
            docs,
            kind,
            module: ModuleId::COMMON,
        })
    }
}

/// A list or a map of `inner`, whose constraints become those of the items.
fn contain(container: fn(Box<Ty>) -> Ty, inner: Typed) -> Typed {
    let of_items = |rules| Constraint::on_items(rules).into_iter().collect();
    Typed {
        ty: container(Box::new(inner.ty)),
        constraints: of_items(inner.constraints),
        unchecked: of_items(inner.unchecked),
    }
}
