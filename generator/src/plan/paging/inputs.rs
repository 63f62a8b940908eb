//! The values of a request that could say which page is meant.

use super::names::is_one_of;
use super::reply::Json;
use crate::merge::Merged;
use crate::model::{Constraint, Docs, Location, Operation, Ty, Typed};

/// A parameter in the query or a header, or a property of a JSON body.
pub struct Input<'a> {
    pub name: &'a str,
    pub target: Target,
    value: &'a Typed,
    docs: &'a Docs,
}

/// Where a request has the position of its page.
#[derive(Debug, Clone)]
pub struct Target {
    /// A parameter's name, or a JSON pointer into the body.
    pub key: String,
    /// `None` stands for the body.
    pub location: Option<Location>,
}

/// The parameters come first, and the outer properties of the body before the inner.
pub fn all<'a>(operation: &'a Operation, merged: &'a Merged) -> Vec<Input<'a>> {
    let input = |name: &'a String, (key, location), value, docs| Input {
        name,
        target: Target { key, location },
        value,
        docs,
    };
    let parameters = operation.parameters.iter().filter_map(|own| {
        let target = (own.key.clone(), Some(own.location));
        let may_page = matches!(own.location, Location::Query | Location::Header);
        may_page.then(|| input(&own.key, target, &own.value, &own.docs))
    });
    let body = operation.json_body().into_iter().map(|body| &body.ty);
    let properties = (body.flat_map(|ty| Json { merged, ty }.places(2)))
        .map(|(at, field)| input(&field.key, (at, None), &field.value, &field.docs));
    parameters.chain(properties).collect()
}

impl Input<'_> {
    /// Whether its name is one of `names`, and it stands where a name is enough to go by: in the
    /// query, at the top of the body, or in a part of the body that is about paging.
    pub fn is_called(&self, names: &[&str]) -> bool {
        let is_in_place = match self.target.location {
            Some(location) => location == Location::Query,
            None => (self.target.key.rsplit_once('/'))
                .is_some_and(|(parent, _)| is_one_of(parent, &["", "paging pagination page"])),
        };
        is_in_place && is_one_of(self.name, names)
    }

    /// Whether a setting means it: by its name, or in a body by its pointer.
    pub fn is_given_as(&self, setting: &str) -> bool {
        let key = &self.target.key;
        key == setting || key.strip_prefix('/') == Some(setting)
    }

    pub fn is_integer(&self) -> bool {
        matches!(self.value.ty.non_null(), Ty::Int | Ty::UInt)
    }

    pub fn is_text(&self) -> bool {
        self.value.ty.non_null().is_string()
    }

    /// Whether its description says so. Times are often plain integers or text.
    pub fn is_time(&self) -> bool {
        let description = self.docs.description.as_deref().unwrap_or_default();
        let mut words = description.split_whitespace();
        words.any(|word| is_one_of(word, &["timestamp", "epoch", "unix", "date", "time"]))
    }

    pub fn is_switch(&self) -> bool {
        self.value.ty == Ty::Bool && self.target.location == Some(Location::Query)
    }

    /// Whether a token can be written to it. In a body, that takes a string.
    pub fn takes_token(&self) -> bool {
        self.is_text() || (self.is_integer() && self.target.location.is_some())
    }

    /// The number that it counts from, by its default or its minimum.
    pub fn declared_first(&self) -> Option<u64> {
        let minimum = self.value.constraints.iter().find_map(|rule| match rule {
            Constraint::Minimum(least) => u64::try_from(*least).ok(),
            _ => None,
        });
        let default = self.docs.default.as_ref();
        default.and_then(|text| text.parse().ok()).or(minimum)
    }

    /// The number that it counts from, where its description leaves no doubt.
    pub fn described_first(&self) -> Option<u64> {
        let text = self.docs.description.as_ref()?.to_lowercase();
        let says = |phrases: [&str; 4]| phrases.iter().any(|phrase| text.contains(phrase));
        let zero = says(["zero-based", "0-based", "(0..n)", "starting with 0"]);
        let one = says(["one-based", "1-based", "(1..n)", "starting with 1"]);
        (zero != one).then_some(one.into())
    }
}
