//! All the schemas that apply to one value, with `$ref` and `allOf` followed.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;

use super::site::{Site, Step};
use crate::document::{Document, Kind, Schema};

/// One schema that applies to a value.
#[derive(Debug, Clone)]
pub struct Facet<'a> {
    pub schema: &'a Schema,
    pub site: Site<'a>,
    /// The definition that it was reached through last, if by any `$ref`.
    pub through: Option<&'a str>,
    /// Whether its `$ref` and `allOf` are among the other facets already.
    pub is_expanded: bool,
    /// A choice is spent once one of its branches is among the other facets.
    pub spent: Spent,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Spent {
    pub one_of: bool,
    pub any_of: bool,
    pub discriminator: bool,
}

impl Spent {
    pub const ALL: Self = Self {
        one_of: true,
        any_of: true,
        discriminator: true,
    };
}

impl<'a> Facet<'a> {
    pub fn new(schema: &'a Schema, site: Site<'a>) -> Self {
        Self {
            schema,
            site,
            through: None,
            is_expanded: false,
            spent: Spent::default(),
        }
    }

    pub fn of_definition(document: &'a Document, key: &str) -> Option<Self> {
        let (key, definition) = document.schemas.get_key_value(key)?;
        let site = Site::schema(key, &definition.name, &definition.place);
        Some(Self::new(&definition.schema, site))
    }

    pub fn inner(&self, schema: &'a Schema, step: Step<'a>) -> Self {
        Self::new(schema, self.site.inside(step))
    }

    /// The keyword and the branches of the choice that it still offers.
    pub fn choice(&self) -> Option<(&'static str, &'a [Schema])> {
        let schema = self.schema;
        if !self.spent.one_of && !schema.one_of.is_empty() {
            return Some(("oneOf", &schema.one_of));
        }
        (!self.spent.any_of && !schema.any_of.is_empty()).then_some(("anyOf", &schema.any_of))
    }

    /// The branches of the choice that it still offers.
    pub fn members(&self) -> Vec<Self> {
        let (keyword, branches) = self.choice().unwrap_or_default();
        let branches = branches.iter().enumerate();
        branches
            .map(|(index, it)| self.inner(it, Step::Member(keyword, index, Default::default())))
            .collect()
    }

    /// Its branches, with each that is a choice and no more replaced by the branches of that.
    pub fn flat_members(&self) -> Vec<Self> {
        let is_bare_choice = |facet: &Self| {
            let schema = facet.schema;
            let spent = Self {
                spent: Spent::ALL,
                ..facet.clone()
            };
            schema.one_of.is_empty() != schema.any_of.is_empty()
                && !(spent.is_structural() || schema.nullable || schema.closed)
                && (schema.reference.is_none() && schema.all_of.is_empty())
                && (schema.kinds.is_none() && schema.bounds.is_none())
                && schema.discriminator.is_none()
        };
        let mut flat = Vec::new();
        for member in self.members() {
            if is_bare_choice(&member) {
                flat.extend(member.flat_members());
            } else {
                flat.push(member);
            }
        }
        flat
    }

    pub fn is_polymorphic(&self) -> bool {
        self.choice().is_some()
            || (!self.spent.discriminator && self.schema.discriminator.is_some())
    }

    /// Whether it shapes a type, and does not only describe or limit one.
    pub fn is_structural(&self) -> bool {
        let schema = self.schema;
        !schema.properties.is_empty()
            || !schema.required.is_empty()
            || schema.values.is_some()
            || schema.items.is_some()
            || schema.additional.is_some()
            || self.is_polymorphic()
    }
}

/// The most general come first, so that where they disagree the last one wins.
#[derive(Debug, Clone)]
pub struct Facets<'a>(pub Vec<Facet<'a>>);

impl<'a> Facets<'a> {
    pub fn gather(document: &'a Document, given: &[Facet<'a>]) -> Self {
        let mut seen = HashSet::new();
        let mut found = Vec::new();
        // Reversed, as a stack. A facet comes back expanded once all that it inherits is done.
        let mut pending: Vec<_> = given.iter().rev().cloned().collect();
        let mut entered = HashSet::new();
        while let Some(facet) = pending.pop() {
            let (schema, address) = (facet.schema, std::ptr::from_ref(facet.schema));
            if facet.is_expanded || (schema.reference.is_none() && schema.all_of.is_empty()) {
                if seen.insert(address) {
                    found.push(Facet {
                        is_expanded: true,
                        ..facet
                    });
                }
            } else if entered.insert(address) {
                pending.push(Facet {
                    is_expanded: true,
                    ..facet.clone()
                });
                for (index, member) in schema.all_of.iter().enumerate().rev() {
                    let member =
                        facet.inner(member, Step::Member("allOf", index, Default::default()));
                    pending.push(Facet {
                        through: facet.through,
                        ..member
                    });
                }
                let through = schema.reference.as_deref();
                let target = through.and_then(|key| Facet::of_definition(document, key));
                pending.extend(target.map(|target| Facet { through, ..target }));
            }
        }
        Self(found)
    }

    pub fn schemas(&self) -> impl DoubleEndedIterator<Item = &'a Schema> {
        self.0.iter().map(|facet| facet.schema)
    }

    pub fn any(&self, test: impl Fn(&'a Schema) -> bool) -> bool {
        self.schemas().any(test)
    }

    pub fn last<T>(&self, find: impl Fn(&'a Schema) -> Option<T>) -> Option<T> {
        self.schemas().rev().find_map(find)
    }

    /// Those that were not reached through a `$ref`.
    pub fn own(&self) -> impl DoubleEndedIterator<Item = &Facet<'a>> {
        self.0.iter().filter(|facet| facet.through.is_none())
    }

    pub fn includes(&self, key: &str) -> bool {
        self.0
            .iter()
            .any(|facet| facet.site.definition() == Some(key))
    }

    /// Each property, with all its declarations.
    pub fn properties(&self) -> IndexMap<&'a str, Vec<Facet<'a>>> {
        let mut properties = IndexMap::<_, Vec<_>>::new();
        for facet in &self.0 {
            for (key, schema) in &facet.schema.properties {
                let declaration = facet.inner(schema, Step::Property(key));
                properties
                    .entry(key.as_str())
                    .or_default()
                    .push(declaration);
            }
        }
        properties
    }

    pub fn property(&self, key: &str) -> Vec<Facet<'a>> {
        let declared = |facet: &Facet<'a>| {
            let (key, schema) = facet.schema.properties.get_key_value(key)?;
            Some(facet.inner(schema, Step::Property(key)))
        };
        self.0.iter().filter_map(declared).collect()
    }

    /// The declarations of a list's items or a map's values.
    pub fn inner(&self, pick: fn(&Schema) -> Option<&Schema>, step: &Step<'a>) -> Vec<Facet<'a>> {
        let declared = |facet: &Facet<'a>| Some(facet.inner(pick(facet.schema)?, step.clone()));
        self.0.iter().filter_map(declared).collect()
    }

    pub fn required(&self) -> IndexSet<&'a str> {
        self.schemas()
            .flat_map(|schema| &schema.required)
            .map(String::as_str)
            .collect()
    }

    /// The values that every `enum` allows or, if they have none in common, those of the last.
    pub fn values(&self) -> Option<Vec<&'a Value>> {
        let lists = self.schemas().filter_map(|schema| schema.values.as_ref());
        lists
            .map(|list| list.iter().collect::<Vec<_>>())
            .reduce(|earlier, later| {
                let earlier: HashSet<_> = earlier.into_iter().collect();
                let shared: Vec<_> = later
                    .iter()
                    .copied()
                    .filter(|it| earlier.contains(it))
                    .collect();
                if shared.is_empty() { later } else { shared }
            })
    }

    /// The JSON types that the value may have besides null, as declared or as implied.
    /// `None` if it may have any.
    pub fn kinds(&self) -> Option<Vec<Kind>> {
        let declared = self
            .schemas()
            .filter_map(|schema| schema.kinds.clone())
            .reduce(narrow);
        let is_object = self.any(|it| !it.properties.is_empty() || it.additional.is_some());
        let of_values = self.values().map(|values| {
            let kinds: IndexSet<_> = values.into_iter().filter_map(kind_of).collect();
            kinds.into_iter().collect::<Vec<_>>()
        });
        match (declared, of_values) {
            (Some(kinds), Some(of_values)) if kinds == [Kind::Object] && !is_object => {
                Some(of_values)
            }
            (Some(kinds), _) | (None, Some(kinds)) => Some(kinds),
            _ if is_object => Some(vec![Kind::Object]),
            _ if self.any(|schema| schema.items.is_some()) => Some(vec![Kind::Array]),
            _ if self.any(|schema| schema.format.as_deref() == Some("binary")) => {
                Some(vec![Kind::String])
            }
            _ => None,
        }
    }

    /// Whether the declared types have none in common.
    pub fn kinds_contradict(&self) -> bool {
        let mut declared = self.schemas().filter_map(|schema| schema.kinds.clone());
        let Some(first) = declared.next() else {
            return false;
        };
        let narrowed = declared.try_fold(first, |earlier, later| {
            let shared = shared_kinds(&earlier, &later);
            (!shared.is_empty() || earlier.is_empty() || later.is_empty()).then_some(shared)
        });
        narrowed.is_none()
    }

    pub fn is_only_null(&self) -> bool {
        self.kinds().is_some_and(|kinds| kinds.is_empty())
    }
}

fn narrow(earlier: Vec<Kind>, later: Vec<Kind>) -> Vec<Kind> {
    let shared = shared_kinds(&earlier, &later);
    if shared.is_empty() { later } else { shared }
}

fn shared_kinds(earlier: &[Kind], later: &[Kind]) -> Vec<Kind> {
    let within = |kind: Kind| match kind {
        _ if earlier.contains(&kind) => Some(kind),
        Kind::Integer if earlier.contains(&Kind::Number) => Some(Kind::Integer),
        Kind::Number if earlier.contains(&Kind::Integer) => Some(Kind::Integer),
        _ => None,
    };
    let shared: IndexSet<_> = later.iter().copied().filter_map(within).collect();
    shared.into_iter().collect()
}

fn kind_of(value: &Value) -> Option<Kind> {
    Some(match value {
        Value::Null => return None,
        Value::Bool(_) => Kind::Boolean,
        Value::Number(number) if number.is_f64() => Kind::Number,
        Value::Number(_) => Kind::Integer,
        Value::String(_) => Kind::String,
        Value::Array(_) => Kind::Array,
        Value::Object(_) => Kind::Object,
    })
}

/// A scalar as a tag or an enum's value spells it.
pub fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}
