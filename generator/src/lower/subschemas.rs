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

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use super::site::{Edge, Site};
use crate::document::{Constraints, Discriminator, Document, Kind, Schema};
use crate::model::Enum;

/// One schema that applies to a value.
#[derive(Debug, Clone)]
pub struct Subschema<'a> {
    pub schema: &'a Schema,
    pub site: Site<'a>,
    /// The key of the last `$ref` that was followed to reach it.
    pub through: Option<&'a str>,
    /// Whether its `$ref` and `allOf` have been followed already.
    pub is_expanded: bool,
    pub resolved: Resolved,
}

/// The keywords of a subschema that offer a choice no longer, since a branch has been taken.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Resolved {
    pub one_of: bool,
    pub any_of: bool,
    pub discriminator: bool,
}

impl Resolved {
    pub const ALL: Self = Self {
        one_of: true,
        any_of: true,
        discriminator: true,
    };
}

impl<'a> Subschema<'a> {
    pub fn new(schema: &'a Schema, site: Site<'a>) -> Self {
        Self {
            schema,
            site,
            through: None,
            is_expanded: false,
            resolved: Resolved::default(),
        }
    }

    pub fn of_definition(document: &'a Document, key: &str) -> Option<Self> {
        let definition = document.schemas.get(key)?;
        let site = Site::schema(key, &definition.name, &definition.place);
        Some(Self::new(&definition.schema, site))
    }

    fn inner(&self, schema: &'a Schema, edge: Edge<'a>) -> Self {
        Self::new(schema, self.site.inside(edge))
    }

    fn members(&self, keyword: &'static str, members: &'a [Schema]) -> Vec<Self> {
        let member = |(index, it)| self.inner(it, Edge::Member(keyword, index, Default::default()));
        members.iter().enumerate().map(member).collect()
    }

    /// The keyword and the branches of the choice that it still offers.
    pub fn choice(&self) -> Option<(&'static str, &'a [Schema])> {
        let Schema { one_of, any_of, .. } = self.schema;
        if !self.resolved.one_of && !one_of.is_empty() {
            return Some(("oneOf", one_of));
        }
        (!self.resolved.any_of && !any_of.is_empty()).then_some(("anyOf", any_of))
    }

    /// Its discriminator, unless that has picked a branch already.
    pub fn discriminator(&self) -> Option<&'a Discriminator> {
        let discriminator = self.schema.discriminator.as_deref();
        discriminator.filter(|_| !self.resolved.discriminator)
    }

    /// The branches of the choice that it still offers. Unless a discriminator picks them, a
    /// branch that is only a further choice is replaced by its own: `oneOf: [A, {oneOf: [B, C]}]`
    /// has three.
    pub fn branches(&self) -> Vec<Self> {
        let (keyword, branches) = self.choice().unwrap_or_default();
        let flatten = |branch: Self| {
            if self.discriminator().is_none() && branch.schema.is_only_a_choice() {
                branch.branches()
            } else {
                vec![branch]
            }
        };
        let branches = self.members(keyword, branches);
        branches.into_iter().flat_map(flatten).collect()
    }

    pub fn is_polymorphic(&self) -> bool {
        self.choice().is_some() || self.discriminator().is_some()
    }

    /// Whether it shapes a type, and does not only describe or constrain one.
    pub fn is_structural(&self) -> bool {
        self.schema.has_members() || self.is_polymorphic()
    }
}

/// The most general come first, so that where they disagree the last one wins.
#[derive(Debug, Clone, Default)]
pub struct Subschemas<'a>(pub Vec<Subschema<'a>>);

impl<'a> Subschemas<'a> {
    /// `given` and all that they take in through `$ref` and `allOf`, each once, parents first.
    pub fn gather(document: &'a Document, given: &[Subschema<'a>]) -> Self {
        let (mut entered, mut seen, mut found) = (HashSet::new(), HashSet::new(), Vec::new());
        // A subschema goes back on the stack, under its parents, so that it is found after them.
        let mut stack: Vec<_> = given.iter().rev().cloned().collect();
        while let Some(mut next) = stack.pop() {
            let (schema, address) = (next.schema, std::ptr::from_ref(next.schema));
            let was_expanded = std::mem::replace(&mut next.is_expanded, true);
            if was_expanded || (schema.reference.is_none() && schema.all_of.is_empty()) {
                found.extend(seen.insert(address).then_some(next));
            } else if entered.insert(address) {
                let members = next.members("allOf", &schema.all_of).into_iter().rev();
                let through = next.through;
                stack.push(next);
                stack.extend(members.map(|it| Subschema { through, ..it }));
                let through = schema.reference.as_deref();
                let target = through.and_then(|key| Subschema::of_definition(document, key));
                stack.extend(target.map(|it| Subschema { through, ..it }));
            }
        }
        Self(found)
    }

    /// These and one more, not yet gathered.
    pub fn and(&self, other: &Subschema<'a>) -> Vec<Subschema<'a>> {
        self.0.iter().chain([other]).cloned().collect()
    }

    /// Marks the most specific choice as resolved, and gives its subschema as it was before.
    pub fn take_choice(&mut self) -> Option<Subschema<'a>> {
        let owner = self.0.iter_mut().rfind(|it| it.is_polymorphic())?;
        let before = owner.clone();
        owner.resolved.discriminator = true;
        match before.choice() {
            Some(("oneOf", _)) => owner.resolved.one_of = true,
            _ => owner.resolved.any_of = true,
        }
        Some(before)
    }

    pub fn with_all_resolved(mut self) -> Self {
        self.0.iter_mut().for_each(|it| it.resolved = Resolved::ALL);
        self
    }

    pub fn keywords(&self) -> impl DoubleEndedIterator<Item = &'a Schema> {
        self.0.iter().map(|it| it.schema)
    }

    pub fn any(&self, test: impl Fn(&'a Schema) -> bool) -> bool {
        self.keywords().any(test)
    }

    pub fn last<T>(&self, find: impl Fn(&'a Schema) -> Option<T>) -> Option<T> {
        self.keywords().rev().find_map(find)
    }

    /// Those that were not reached through a `$ref`.
    pub fn own(&self) -> impl DoubleEndedIterator<Item = &Subschema<'a>> {
        self.0.iter().filter(|it| it.through.is_none())
    }

    /// The keys that their own `$ref`s lead to.
    pub fn references(&self) -> impl Iterator<Item = &'a str> {
        self.own().filter_map(|it| it.schema.reference.as_deref())
    }

    /// Whether the definition with this key is among them.
    pub fn includes(&self, key: &str) -> bool {
        self.0.iter().any(|it| it.site.definition() == Some(key))
    }

    pub fn contains(&self, schema: &Schema) -> bool {
        self.any(|it| std::ptr::eq(it, schema))
    }

    pub fn is_structural(&self) -> bool {
        self.0.iter().any(Subschema::is_structural)
    }

    pub fn has_properties(&self) -> bool {
        self.any(|it| !it.properties.is_empty())
    }

    pub fn has_format(&self, format: &str) -> bool {
        self.any(|it| it.format.as_deref() == Some(format))
    }

    pub fn format(&self) -> Option<&'a str> {
        self.last(|it| it.format.as_deref())
    }

    pub fn constraints(&self) -> impl Iterator<Item = &'a Constraints> {
        self.keywords().filter_map(|it| it.constraints.as_deref())
    }

    /// Each property, with all its declarations.
    pub fn properties(&self) -> IndexMap<&'a str, Vec<Subschema<'a>>> {
        let mut properties = IndexMap::<_, Vec<_>>::new();
        for owner in &self.0 {
            for (key, schema) in &owner.schema.properties {
                let declarations = properties.entry(key.as_str()).or_default();
                declarations.push(owner.inner(schema, Edge::Property(key)));
            }
        }
        properties
    }

    /// The declarations of a property, of a list's items, or of a map's values.
    pub fn inner(&self, edge: &Edge<'a>) -> Vec<Subschema<'a>> {
        let declaration = |owner: &Subschema<'a>| {
            let schema = match edge {
                Edge::Property(key) => owner.schema.properties.get(*key),
                Edge::Item => owner.schema.items.as_deref(),
                Edge::MapValue => owner.schema.additional.as_deref(),
                Edge::Member(..) | Edge::Variant(_) => None,
            };
            Some(owner.inner(schema?, edge.clone()))
        };
        self.0.iter().filter_map(declaration).collect()
    }

    pub fn required(&self) -> IndexSet<&'a str> {
        let names = self.keywords().flat_map(|it| &it.required);
        names.map(String::as_str).collect()
    }

    /// The values that every `enum` allows or, if they have none in common, those of the last.
    pub fn values(&self) -> Option<Vec<&'a Value>> {
        self.shared_values().0
    }

    /// The same, and whether the lists contradict each other.
    pub fn shared_values(&self) -> (Option<Vec<&'a Value>>, bool) {
        let lists = self.keywords().filter_map(|schema| schema.values.as_ref());
        intersect(
            lists.map(|values| values.keys().collect()),
            |earlier, later| {
                let earlier: HashSet<_> = earlier.iter().collect();
                later
                    .iter()
                    .filter(|value| earlier.contains(value))
                    .copied()
                    .collect()
            },
        )
    }

    /// The strings among those values. If the type is `string`, other scalars count as their text.
    pub fn strings(&self) -> Vec<String> {
        let is_text = self.is(Kind::String);
        let values = self.values().unwrap_or_default().into_iter();
        let strings = values.filter(|value| value.is_string() || is_text);
        strings.map(text_of).collect()
    }

    /// The last `enum` of integers that has a name for each, after the subschema that lists them.
    pub fn named_integers(&self) -> Option<(&Subschema<'a>, Enum)> {
        self.0.iter().rev().find_map(|owner| {
            let named = owner.schema.values.as_ref()?.iter();
            let named =
                named.map(|(value, name)| Some((value.as_i64()?.to_string(), name.clone()?)));
            let named: Vec<_> = named.collect::<Option<_>>()?;
            let values = named.iter().map(|(value, _)| value.clone()).collect();
            let labels = named.into_iter().collect();
            Some((owner, Enum { values, labels })).filter(|(_, named)| !named.is_text())
        })
    }

    /// The JSON types that the value may have besides null, as declared or as other keywords
    /// imply. `None` if it may have any.
    pub fn kinds(&self) -> Option<Vec<Kind>> {
        let is_object = self.any(|it| !it.properties.is_empty() || it.additional.is_some());
        let of_values = self.values().map(|values| {
            let kinds: IndexSet<_> = values.into_iter().filter_map(Kind::of).collect();
            Vec::from_iter(kinds)
        });
        match (self.shared_kinds().0, of_values) {
            // Some tools write `type: object` on every `enum`.
            (Some(kinds), Some(of_values)) if kinds == [Kind::Object] && !is_object => {
                Some(of_values)
            }
            (Some(kinds), _) | (None, Some(kinds)) => Some(kinds),
            _ if is_object => Some(vec![Kind::Object]),
            _ if self.any(|it| it.items.is_some()) => Some(vec![Kind::Array]),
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
        intersect(lists, |earlier, later| {
            let within = |&kind| match kind {
                _ if earlier.contains(&kind) => Some(kind),
                Kind::Integer if earlier.contains(&Kind::Number) => Some(Kind::Integer),
                Kind::Number if earlier.contains(&Kind::Integer) => Some(Kind::Integer),
                _ => None,
            };
            let shared: IndexSet<_> = later.iter().filter_map(within).collect();
            shared.into_iter().collect()
        })
    }
}

/// What all the lists share. One that shares nothing with those before it replaces them, and the
/// flag tells of that contradiction. An empty list stands for null alone, which contradicts nothing.
fn intersect<T>(
    lists: impl Iterator<Item = Vec<T>>,
    shared: impl Fn(&[T], &[T]) -> Vec<T>,
) -> (Option<Vec<T>>, bool) {
    let mut contradict = false;
    let list = lists.reduce(|earlier, later| {
        let shared = shared(&earlier, &later);
        contradict |= shared.is_empty() && !earlier.is_empty() && !later.is_empty();
        if shared.is_empty() { later } else { shared }
    });
    (list, contradict)
}

/// A scalar as a tag or an enum's value spells it.
pub fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}
