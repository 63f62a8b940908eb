//! Where a schema stands, which gives its type a name and its warnings a place.

use std::cell::OnceCell;
use std::rc::Rc;

use crate::document::push_token;
use crate::model::{Origin, Root};
use crate::naming::singular;

#[derive(Debug, Clone)]
pub struct Site<'a>(Rc<Link<'a>>);

#[derive(Debug)]
enum Link<'a> {
    Root {
        id: String,
        place: String,
        root: Root,
        role: Option<String>,
    },
    Inside(Site<'a>, Step<'a>),
}

#[derive(Debug, Clone)]
pub enum Step<'a> {
    Property(&'a str),
    Item,
    MapValue,
    /// A member of `allOf`, `oneOf` or `anyOf`. It has a name once it turns out to be a variant.
    Member(&'static str, usize, OnceCell<String>),
    /// A variant of a union. It adds nothing to a place.
    Variant(String),
}

impl<'a> Site<'a> {
    pub fn schema(key: &str, name: &str, place: &str) -> Self {
        let root = Root::Schema {
            key: key.into(),
            name: name.into(),
        };
        Self(Rc::new(Link::Root {
            id: key.into(),
            place: place.into(),
            root,
            role: None,
        }))
    }

    /// A part of an endpoint. `id` tells it from every other, and `role` ends its name.
    pub fn endpoint(id: String, name: &str, role: &str, place: String) -> Self {
        let root = Root::Endpoint { name: name.into() };
        Self(Rc::new(Link::Root {
            id,
            place,
            root,
            role: Some(role.into()),
        }))
    }

    pub fn inside(&self, step: Step<'a>) -> Self {
        Self(Rc::new(Link::Inside(self.clone(), step)))
    }

    /// The key of the definition that this is the top of.
    pub fn definition(&self) -> Option<&str> {
        match &*self.0 {
            Link::Root {
                root: Root::Schema { key, .. },
                ..
            } => Some(key),
            _ => None,
        }
    }

    pub fn origin(&self) -> Origin {
        let (parent, step) = match &*self.0 {
            Link::Root {
                id,
                place,
                root,
                role,
            } => {
                return Origin {
                    id: id.clone(),
                    place: place.clone(),
                    root: root.clone(),
                    steps: role.iter().cloned().collect(),
                    title: None,
                    user: None,
                    shape: String::new(),
                };
            }
            Link::Inside(parent, step) => (parent, step),
        };
        let mut origin = parent.origin();
        match step {
            Step::Property(key) => {
                origin.id += &format!("/{key}");
                origin.place = push_token(origin.place + "/properties", key);
                origin.steps.push((*key).into());
            }
            Step::Item => {
                origin.id += "[]";
                origin.place += "/items";
                match origin
                    .steps
                    .last_mut()
                    .and_then(|last| Some((singular(last)?, last)))
                {
                    Some((one, last)) => *last = one,
                    None => origin.steps.push("item".into()),
                }
            }
            Step::MapValue => {
                origin.id += "{}";
                origin.place += "/additionalProperties";
                origin.steps.push("value".into());
            }
            Step::Member(keyword, index, label) => {
                origin.place += &format!("/{keyword}/{index}");
                label
                    .get()
                    .into_iter()
                    .for_each(|label| enter_variant(&mut origin, label));
            }
            Step::Variant(label) => enter_variant(&mut origin, label),
        }
        origin
    }

    /// Names the member that this is the site of, and so all that is inside it.
    pub fn label(&self, label: &str) {
        if let Link::Inside(_, Step::Member(_, _, cell)) = &*self.0 {
            cell.get_or_init(|| label.into());
        }
    }
}

fn enter_variant(origin: &mut Origin, label: &str) {
    origin.id += &format!("|{label}");
    origin.steps.push(label.into());
}
