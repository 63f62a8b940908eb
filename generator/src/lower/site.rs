//! Where a schema stands, which gives its type a name and its warnings a place.
//!
//! A site is a cheap link to the site around it. It is spelt out as an [`Origin`] only for the
//! few schemas that become a named type or get a warning.

use std::cell::OnceCell;
use std::rc::Rc;

use crate::document::{Definition, push_token};
use crate::model::{Origin, Root};
use crate::text::singular;

pub type Site<'a> = Rc<Link<'a>>;

#[derive(Default)]
pub enum Link<'a> {
    /// For a value that no schema describes.
    #[default]
    Nowhere,
    /// The top of the definition with this key.
    Definition(&'a str, &'a Definition),
    Endpoint(Origin),
    Inside(Site<'a>, Edge<'a>),
}

/// The way from a schema to one that is directly inside it.
#[derive(Clone)]
pub enum Edge<'a> {
    Property(&'a str),
    Item,
    MapValue,
    /// A member of `allOf`, `oneOf` or `anyOf`. It has a name once it turns out to be a variant.
    Member(&'static str, usize, OnceCell<String>),
    /// A variant of a union. Its label goes into the type's id and name, but not into the JSON pointer
    /// of a warning, since the document has no such key.
    Variant(String),
}

impl<'a> Link<'a> {
    /// A part of an endpoint. `id` tells it from every other, and `role` ends its name.
    pub fn endpoint(id: &str, name: &str, role: &str, place: &str) -> Site<'a> {
        let root = Root::Endpoint { name: name.into() };
        Rc::new(Self::Endpoint(top(id, place, root, vec![role.into()])))
    }

    pub fn inside(self: &Site<'a>, edge: Edge<'a>) -> Site<'a> {
        Rc::new(Self::Inside(self.clone(), edge))
    }

    /// The key of the definition that this is the top of.
    pub fn definition(&self) -> Option<&'a str> {
        match self {
            Self::Definition(key, _) => Some(key),
            _ => None,
        }
    }

    /// For the items of the property `tags` of `Pet`, the id is `Pet/tags[]` and the name ends in
    /// `tag`.
    pub fn origin(&self) -> Origin {
        match self {
            Self::Nowhere => Self::endpoint("", "", "", "").origin(),
            Self::Definition(id, Definition { name, place, .. }) => {
                let (key, name) = (id.to_string(), name.clone());
                top(id, place, Root::Schema { key, name }, Vec::new())
            }
            Self::Endpoint(origin) => origin.clone(),
            Self::Inside(parent, edge) => follow(parent.origin(), edge),
        }
    }

    /// Names the member that this is the site of, and so all that is inside it.
    pub fn label(&self, label: &str) {
        if let Self::Inside(_, Edge::Member(_, _, cell)) = self {
            cell.get_or_init(|| label.into());
        }
    }
}

fn top(id: &str, place: &str, root: Root, steps: Vec<String>) -> Origin {
    Origin {
        id: id.into(),
        bare_id: String::new(),
        namespace: None,
        place: place.into(),
        root,
        steps,
        title: None,
    }
}

fn follow(mut origin: Origin, edge: &Edge) -> Origin {
    match edge {
        Edge::Property(key) => {
            origin.id += &format!("/{key}");
            origin.place = push_token(origin.place + "/properties", key);
            origin.steps.push((*key).into());
        }
        Edge::Item => {
            origin.id += "[]";
            origin.place += "/items";
            let one = origin.steps.last().and_then(|last| singular(last));
            origin.steps.pop_if(|_| one.is_some());
            origin.steps.push(one.unwrap_or_else(|| "item".into()));
        }
        Edge::MapValue => {
            origin.id += "{}";
            origin.place += "/additionalProperties";
            origin.steps.push("value".into());
        }
        Edge::Member(keyword, index, label) => {
            origin.place += &format!("/{keyword}/{index}");
            if let Some(label) = label.get() {
                return follow(origin, &Edge::Variant(label.clone()));
            }
        }
        Edge::Variant(label) => {
            origin.id += &format!("|{label}");
            origin.steps.push(label.clone());
        }
    }
    origin
}
