//! Where a schema stands, which gives its type a name and its warnings a place.
//!
//! A site is a cheap link to the site around it. It is spelt out as an [`Origin`] only for the
//! few schemas that become a named type or get a warning.

use std::cell::OnceCell;
use std::rc::Rc;

use crate::document::push_token;
use crate::model::{Origin, Root};
use crate::text::singular;

#[derive(Debug, Clone)]
pub struct Site<'a>(Rc<Link<'a>>);

#[derive(Debug)]
enum Link<'a> {
    Root(Origin),
    Inside(Site<'a>, Edge<'a>),
}

/// The way from a schema to one that is directly inside it.
#[derive(Debug, Clone)]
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

/// The site of a value that no schema describes.
impl Default for Site<'_> {
    fn default() -> Self {
        Self::schema("", "", "")
    }
}

impl<'a> Site<'a> {
    /// The top of a definition.
    pub fn schema(key: &str, name: &str, place: &str) -> Self {
        let root = Root::Schema {
            key: key.into(),
            name: name.into(),
        };
        Self::root(key.into(), place.into(), root, Vec::new())
    }

    /// A part of an endpoint. `id` tells it from every other, and `role` ends its name.
    pub fn endpoint(id: String, name: &str, role: &str, place: String) -> Self {
        let root = Root::Endpoint { name: name.into() };
        Self::root(id, place, root, vec![role.into()])
    }

    fn root(id: String, place: String, root: Root, steps: Vec<String>) -> Self {
        Self(Rc::new(Link::Root(Origin {
            id,
            bare_id: String::new(),
            namespace: None,
            place,
            root,
            steps,
            title: None,
        })))
    }

    pub fn inside(&self, edge: Edge<'a>) -> Self {
        Self(Rc::new(Link::Inside(self.clone(), edge)))
    }

    /// The key of the definition that this is the top of.
    pub fn definition(&self) -> Option<&str> {
        match &*self.0 {
            Link::Root(top) if matches!(top.root, Root::Schema { .. }) => Some(&top.id),
            _ => None,
        }
    }

    /// For the items of the property `tags` of `Pet`, the id is `Pet/tags[]` and the name ends in
    /// `tag`.
    pub fn origin(&self) -> Origin {
        let (mut origin, edge) = match &*self.0 {
            Link::Root(origin) => return origin.clone(),
            Link::Inside(parent, edge) => (parent.origin(), edge),
        };
        let mut variant = None;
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
                variant = label.get();
            }
            Edge::Variant(label) => variant = Some(label),
        }
        if let Some(label) = variant {
            origin.id += &format!("|{label}");
            origin.steps.push(label.clone());
        }
        origin
    }

    /// Names the member that this is the site of, and so all that is inside it.
    pub fn label(&self, label: &str) {
        if let Link::Inside(_, Edge::Member(_, _, cell)) = &*self.0 {
            cell.get_or_init(|| label.into());
        }
    }
}
