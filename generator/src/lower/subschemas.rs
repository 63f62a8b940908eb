//! All the schemas that apply to one value, with `$ref` and `allOf` followed.
//!
//! ```yaml
//! Dog:
//!   allOf:
//!     - $ref: '#/components/schemas/Pet'
//!     - properties: { bark: { type: boolean } }
//! ```
//!
//! Three subschemas apply to a dog: `Pet`, the inline member, and `Dog` itself. They are never
//! merged into one schema. Each question, such as "which properties?", is put to the whole list,
//! and so one mechanism serves references, `allOf`, inheritance and the branches of a union.

use std::collections::HashSet;
use std::hash::Hash;

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use serde_json::Value;

use super::site::{Edge, Link, Site};
use crate::document::{Constraint, Discriminator, Document, Kind, Schema};

/// One schema that applies to a value.
#[derive(Clone)]
pub struct Subschema<'a> {
    document: &'a Document,
    pub schema: &'a Schema,
    pub site: Site<'a>,
    /// The key of the last `$ref` that was followed to reach it.
    pub through: Option<&'a str>,
    pub resolved: Resolved,
}

/// The keywords of a subschema that offer a choice no longer, since a branch has been taken.
/// Its discriminator goes with the first of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Resolved {
    None,
    OneOf,
    /// It has no `oneOf`, and perhaps only a discriminator.
    AnyOf,
    All,
}

impl<'a> Subschema<'a> {
    pub fn new(document: &'a Document, schema: &'a Schema, site: Site<'a>) -> Self {
        Self {
            document,
            schema,
            site,
            through: None,
            resolved: Resolved::None,
        }
    }

    pub fn of_definition(document: &'a Document, key: &str) -> Option<Self> {
        let (key, definition) = document.schemas.get_key_value(key)?;
        let site = Site::new(Link::Definition(key, definition));
        Some(Self::new(document, &definition.schema, site))
    }

    pub fn gather(&self) -> Subschemas<'a> {
        Subschemas::gather(std::slice::from_ref(self))
    }

    /// Adds it after all that it takes in. The reader has limited how deep that goes.
    fn add_to(self, parts: &mut Vec<Self>, seen: &mut HashSet<*const Schema>) {
        if seen.insert(self.schema) {
            let through = self.schema.reference.as_deref();
            let target = through.and_then(|key| Self::of_definition(self.document, key));
            let target = target.map(|target| Self { through, ..target });
            let (members, through) = (self.members("allOf", &self.schema.all_of), self.through);
            let members = members.into_iter().map(|member| Self { through, ..member });
            (target.into_iter().chain(members)).for_each(|own| own.add_to(parts, seen));
            parts.push(self);
        }
    }

    fn inner(&self, schema: &'a Schema, edge: Edge<'a>) -> Self {
        Self::new(self.document, schema, self.site.inside(edge))
    }

    fn members(&self, keyword: &'static str, members: &'a [Schema]) -> Vec<Self> {
        let edge = |index| Edge::Member(keyword, index, Default::default());
        let member = |(index, schema)| self.inner(schema, edge(index));
        members.iter().enumerate().map(member).collect()
    }

    /// The keyword and the branches of the choice that it still offers.
    pub fn choice(&self) -> Option<(&'static str, &'a [Schema])> {
        let Schema { one_of, any_of, .. } = self.schema;
        match self.resolved {
            Resolved::None if !one_of.is_empty() => Some(("oneOf", one_of)),
            Resolved::None | Resolved::OneOf if !any_of.is_empty() => Some(("anyOf", any_of)),
            _ => None,
        }
    }

    /// Its discriminator, unless that has picked a branch already.
    pub fn discriminator(&self) -> Option<&'a Discriminator> {
        let discriminator = self.schema.discriminator.as_deref();
        discriminator.filter(|_| self.resolved == Resolved::None)
    }

    /// The branches of the choice that it still offers. Unless a discriminator picks them, a
    /// branch that is only a further choice is replaced by its own: `oneOf: [A, {oneOf: [B, C]}]`
    /// has three.
    pub fn branches(&self) -> Vec<Self> {
        let (keyword, members) = self.choice().unwrap_or_default();
        let mut branches = Vec::new();
        for branch in self.members(keyword, members) {
            if self.discriminator().is_none() && branch.schema.is_only_a_choice() {
                branches.extend(branch.branches());
            } else {
                branches.push(branch);
            }
        }
        branches
    }

    pub fn is_polymorphic(&self) -> bool {
        self.choice().is_some() || self.discriminator().is_some()
    }

    /// Whether it shapes a type, and does not only describe or constrain one.
    pub fn is_structural(&self) -> bool {
        self.schema.has_members() || self.is_polymorphic()
    }
}

#[derive(Clone, Default)]
pub struct Subschemas<'a> {
    /// The most general come first, so that where they disagree the last one wins.
    pub parts: Vec<Subschema<'a>>,
    /// Where the value stands. A new type is named after it.
    pub site: Site<'a>,
    /// For a branch of `type: [string, integer]`, the type that it stands for.
    pub only: Option<Kind>,
}

impl<'a> Subschemas<'a> {
    /// `given` and all that they take in through `$ref` and `allOf`, each once, parents first.
    /// The value stands at the last of `given` that shapes it.
    pub fn gather(given: &[Subschema<'a>]) -> Self {
        let shapes = |part: &&Subschema| part.is_structural() || !part.schema.all_of.is_empty();
        let Some(last) = given.iter().rfind(shapes).or(given.last()) else {
            return Self::default();
        };
        let (mut seen, mut parts) = (HashSet::new(), Vec::new());
        (given.iter().cloned()).for_each(|own| own.add_to(&mut parts, &mut seen));
        let (site, only) = (last.site.clone(), None);
        Self { parts, site, only }
    }

    pub fn of_definition(document: &'a Document, key: &str) -> Self {
        Self::gather(Subschema::of_definition(document, key).as_slice())
    }

    /// These and the `others`, for the same value.
    pub fn and(&self, others: &Self) -> Self {
        let all = self.parts.iter().chain(&others.parts).cloned();
        let distinct = all.unique_by(|part| std::ptr::from_ref(part.schema));
        let (parts, site, only) = (distinct.collect(), self.site.clone(), None);
        Self { parts, site, only }
    }

    pub fn at(self, site: Site<'a>) -> Self {
        Self { site, ..self }
    }

    /// The declarations of a property, of a list's items, or of a map's values.
    pub fn declarations(&self, edge: Edge<'a>) -> Vec<Subschema<'a>> {
        let declaration = |owner: &Subschema<'a>| {
            let schema = match edge {
                Edge::Property(key) => owner.schema.properties.get(key),
                Edge::Item => owner.schema.items.as_deref(),
                Edge::MapValue => owner.schema.additional.as_deref(),
                Edge::Member(..) | Edge::Variant(_) => None,
            };
            Some(owner.inner(schema?, edge.clone()))
        };
        self.parts.iter().filter_map(declaration).collect()
    }

    /// All that applies to a property, to a list's items, or to a map's values.
    pub fn inner(&self, edge: Edge<'a>) -> Self {
        Self::gather(&self.declarations(edge))
    }

    /// Each property, with all its declarations.
    pub fn properties(&self) -> IndexMap<&'a str, Vec<Subschema<'a>>> {
        let mut properties = IndexMap::<_, Vec<_>>::new();
        for owner in &self.parts {
            for (key, schema) in &owner.schema.properties {
                let declarations = properties.entry(key.as_str()).or_default();
                declarations.push(owner.inner(schema, Edge::Property(key)));
            }
        }
        properties
    }

    /// The branches of every choice that is still open.
    pub fn branches(&self) -> Vec<Subschema<'a>> {
        self.parts.iter().flat_map(Subschema::branches).collect()
    }

    /// Marks the most specific choice as resolved, and gives its subschema as it was before.
    pub fn take_choice(&mut self) -> Option<Subschema<'a>> {
        let owner = self.parts.iter_mut().rfind(|part| part.is_polymorphic())?;
        let before = owner.clone();
        owner.resolved = match before.resolved {
            Resolved::None if before.schema.one_of.is_empty() => Resolved::AnyOf,
            Resolved::None => Resolved::OneOf,
            _ => Resolved::All,
        };
        Some(before)
    }

    pub fn resolve_all(&mut self) {
        for part in &mut self.parts {
            part.resolved = Resolved::All;
        }
    }

    pub fn keywords(&self) -> impl DoubleEndedIterator<Item = &'a Schema> {
        self.parts.iter().map(|part| part.schema)
    }

    pub fn any(&self, test: impl Fn(&'a Schema) -> bool) -> bool {
        self.keywords().any(test)
    }

    pub fn last<T>(&self, find: impl Fn(&'a Schema) -> Option<T>) -> Option<T> {
        self.keywords().rev().find_map(find)
    }

    /// Those that were not reached through a `$ref`.
    pub fn own(&self) -> impl DoubleEndedIterator<Item = &Subschema<'a>> {
        self.parts.iter().filter(|part| part.through.is_none())
    }

    /// Their own titles. That of a choice is not the title of its branches.
    pub fn titles(&self) -> impl DoubleEndedIterator<Item = String> {
        let open = self.own().filter(|part| part.resolved == Resolved::None);
        open.filter_map(|part| part.schema.title.clone())
    }

    /// The keys that their own `$ref`s lead to.
    pub fn references(&self) -> impl Iterator<Item = &'a str> {
        self.own().flat_map(|part| part.schema.reference.as_deref())
    }

    /// Whether the definition with this key is among them.
    pub fn includes(&self, key: &str) -> bool {
        (self.parts.iter()).any(|part| part.site.definition() == Some(key))
    }

    pub fn contains(&self, schema: &Schema) -> bool {
        self.any(|own| std::ptr::eq(own, schema))
    }

    pub fn is_structural(&self) -> bool {
        self.parts.iter().any(Subschema::is_structural)
    }

    /// Whether they say nothing about the value's type.
    pub fn is_anything(&self) -> bool {
        self.kinds().is_none() && !self.is_structural()
    }

    pub fn has_properties(&self) -> bool {
        self.any(|schema| !schema.properties.is_empty())
    }

    /// Whether they give a schema to a property, by its name or as an undeclared one.
    pub fn has_entries(&self) -> bool {
        self.has_properties() || self.any(|schema| schema.additional.is_some())
    }

    pub fn has_format(&self, format: &str) -> bool {
        self.any(|schema| schema.format.as_deref() == Some(format))
    }

    pub fn format(&self) -> Option<&'a str> {
        self.last(|schema| schema.format.as_deref())
    }

    pub fn constraints(&self) -> impl Iterator<Item = &'a Constraint> {
        self.keywords().flat_map(|schema| &schema.constraints)
    }

    pub fn required(&self) -> IndexSet<&'a str> {
        let names = self.keywords().flat_map(|schema| &schema.required);
        names.map(String::as_str).collect()
    }

    /// The values that every `enum` allows or, if they have none in common, those of the last.
    pub fn values(&self) -> Option<Vec<&'a Value>> {
        self.shared_values().0
    }

    /// The same, and whether the lists contradict each other.
    pub fn shared_values(&self) -> (Option<Vec<&'a Value>>, bool) {
        let lists = self.keywords().filter_map(|schema| schema.values.as_ref());
        let lists = lists.map(|values| values.keys().collect());
        intersect(lists, |earlier, value| earlier.get(value).copied())
    }

    /// The strings among those values. If the type is `string`, other scalars count as their text.
    pub fn strings(&self) -> Vec<String> {
        let is_text = self.is(Kind::String);
        let values = self.values().into_iter().flatten();
        let strings = values.filter(|value| value.is_string() || is_text);
        strings.map(text_of).collect()
    }

    /// The JSON types that the value may have besides null, as declared or as other keywords
    /// imply. `None` if it may have any.
    pub fn kinds(&self) -> Option<Vec<Kind>> {
        match (self.shared_kinds().0, self.values()) {
            // Some tools write `type: object` on every `enum`.
            (Some(kinds), Some(_)) if kinds != [Kind::Object] || self.has_entries() => Some(kinds),
            (_, Some(values)) => Some(values.into_iter().flat_map(Kind::of).unique().collect()),
            (Some(kinds), None) => Some(kinds),
            _ if self.has_entries() => Some(vec![Kind::Object]),
            _ if self.any(|schema| schema.items.is_some()) => Some(vec![Kind::Array]),
            _ => self.has_format("binary").then(|| vec![Kind::String]),
        }
    }

    /// Whether the value has exactly this JSON type.
    pub fn is(&self, kind: Kind) -> bool {
        self.kinds().is_some_and(|kinds| kinds == [kind])
    }

    /// Whether no value but null fits.
    pub fn is_null(&self) -> bool {
        self.kinds().is_some_and(|kinds| kinds.is_empty())
    }

    /// The types that every `type` allows, and whether those contradict each other.
    pub fn shared_kinds(&self) -> (Option<Vec<Kind>>, bool) {
        let lists = self.keywords().filter_map(|schema| schema.kinds.clone());
        intersect(lists, |earlier, kind| match kind {
            _ if earlier.contains(kind) => Some(*kind),
            Kind::Integer if earlier.contains(&Kind::Number) => Some(Kind::Integer),
            Kind::Number if earlier.contains(&Kind::Integer) => Some(Kind::Integer),
            _ => None,
        })
    }
}

/// What all the lists share, where `within` finds an entry among the earlier ones. A list that
/// shares nothing with those before it replaces them, and the flag tells of that contradiction.
/// An empty list stands for null alone, which contradicts nothing.
fn intersect<T: Copy + Hash + Eq>(
    lists: impl Iterator<Item = Vec<T>>,
    within: impl Fn(&HashSet<T>, &T) -> Option<T>,
) -> (Option<Vec<T>>, bool) {
    let mut contradict = false;
    let list = lists.reduce(|earlier, later| {
        let earlier = earlier.into_iter().collect();
        let shared = later.iter().flat_map(|new| within(&earlier, new));
        let shared = shared.unique().collect_vec();
        contradict |= shared.is_empty() && !earlier.is_empty() && !later.is_empty();
        if shared.is_empty() { later } else { shared }
    });
    (list, contradict)
}

/// A scalar as a tag or an enum's value spells it.
pub fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}
