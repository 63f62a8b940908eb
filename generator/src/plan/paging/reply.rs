//! Finding places in the type of a reply: its list, and the values that lead to the next page.

use indexmap::IndexSet;
use itertools::Itertools;

use super::names::{ASIDES, ITEMS, OTHER_ITEMS, is_one_of};
use crate::document::pointer_to;
use crate::merge::Merged;
use crate::model::{Field, Kind, Ty};

/// The type of a JSON value. Of a union, every variant is looked at.
#[derive(Clone, Copy)]
pub struct Json<'a> {
    pub merged: &'a Merged<'a>,
    pub ty: &'a Ty,
}

impl<'a> Json<'a> {
    pub fn with(self, ty: &'a Ty) -> Self {
        Self { ty, ..self }
    }

    /// The variants of a union, or else the type itself.
    pub fn forms(self) -> Vec<&'a Ty> {
        let union = |ty| (self.merged.kind(ty)).filter(|kind| matches!(kind, Kind::Union(_)));
        let (mut all, mut next) = (IndexSet::from([self.ty.non_null()]), 0);
        while let Some(&ty) = all.get_index(next) {
            let variants = union(ty).into_iter().flat_map(Kind::members);
            all.extend(variants.map(|(_, variant)| variant.non_null()));
            next += 1;
        }
        all.into_iter().filter(|ty| union(ty).is_none()).collect()
    }

    pub fn may_be_list(self) -> bool {
        self.forms().iter().any(|form| matches!(form, Ty::List(_)))
    }

    pub fn fields(self) -> impl Iterator<Item = &'a Field> {
        let objects = (self.forms().into_iter()).filter_map(|form| self.merged.as_struct(form));
        objects.flat_map(|object| &object.fields)
    }

    /// Each property with its pointer, down to `depth` levels, the outer ones first.
    pub fn places(self, depth: usize) -> Vec<(String, &'a Field)> {
        let mut places = Vec::new();
        for field in self.fields() {
            places.push((pointer(field), field));
            if depth > 1 {
                let inner = self.with(&field.value.ty).places(depth - 1).into_iter();
                places.extend(inner.map(|(at, inner)| (pointer(field) + &at, inner)));
            }
        }
        places.sort_by_cached_key(|(at, _)| at.matches('/').count());
        places
    }

    /// A pointer to a property that has one of `names`, and a type that `fits`.
    pub fn find(self, depth: usize, names: &[&str], fits: impl Fn(&Ty) -> bool) -> Option<String> {
        self.places(depth).into_iter().find_map(|(at, field)| {
            let forms = || self.with(&field.value.ty).forms().into_iter();
            (is_one_of(&field.key, names) && forms().all(&fits)).then_some(at)
        })
    }

    /// What can be at a pointer. Inside plain JSON, anything can.
    pub fn at(self, at: &str) -> Vec<&'a Ty> {
        let Some(path) = at.strip_prefix('/') else {
            return self.forms();
        };
        let (first, rest) = at.split_at(path.find('/').map_or(at.len(), |index| index + 1));
        let untyped = self.forms().into_iter().filter_map(|form| match form {
            Ty::Json => Some(form),
            Ty::Map(value) => Some(&**value),
            _ => None,
        });
        let declared = self.fields().filter(|field| pointer(field) == first);
        let inner = declared.map(|field| &field.value.ty).chain(untyped);
        inner.flat_map(|ty| self.with(ty).at(rest)).collect()
    }

    /// The type of the items of the list at a pointer.
    pub fn item_at(self, at: &str) -> Option<&'a Ty> {
        self.at(at).into_iter().find_map(|ty| match ty {
            Ty::List(item) => Some(&**item),
            Ty::Json => Some(ty),
            _ => None,
        })
    }

    /// A pointer to the list that a reply of the operation at `path` is a page of. The variants of
    /// a union must agree on the items, and may be one item itself.
    pub fn paged_list(self, path: &str) -> Option<String> {
        let lists = self.forms().into_iter().filter_map(|form| {
            let at = self.with(form).list(path, 2)?;
            Some((form, self.with(form).item_at(&at)?, at))
        });
        let all: Vec<_> = lists.collect();
        let is_item = |ty| all.iter().any(|(form, item, _)| *item == ty && *form != ty);
        let mut lists = all.iter().filter(|(form, ..)| !is_item(*form));
        let (_, item, at) = lists.clone().max_by_key(|(.., at)| at.len())?;
        let agree =
            lists.all(|(_, other, place)| other == item && (place.is_empty() || place == at));
        agree.then(|| at.clone())
    }

    fn list(self, path: &str, depth: usize) -> Option<String> {
        let is_list = |ty: &Ty| matches!(ty.non_null(), Ty::List(_));
        if is_list(self.ty) {
            return Some(String::new());
        }
        let resource = path.trim_end_matches('/').rsplit('/').next();
        let is_resource = |field: &Field| field.key.eq_ignore_ascii_case(resource.unwrap_or(""));
        let is_content = |field: &&Field| !is_one_of(&field.key, &[ASIDES]) || is_resource(field);
        let fields = self.fields().filter(is_content);
        let (lists, others): (Vec<_>, Vec<_>) = fields.partition(|field| is_list(&field.value.ty));
        let named = |names| lists.iter().find(|list| is_one_of(&list.key, names));
        match lists[..] {
            // The page may be in an envelope, as in `{"data": {"items": []}}`.
            [] if depth > 1 => {
                let within = |field: &Field| self.with(&field.value.ty).list(path, 1);
                let found = (others.iter()).filter_map(|own| Some(pointer(own) + &within(own)?));
                found.exactly_one().ok()
            }
            [only] => Some(pointer(only)),
            _ => (named(&[ITEMS]).or_else(|| named(&[OTHER_ITEMS])))
                .or_else(|| lists.iter().find(|list| is_resource(list)))
                .map(|list| pointer(list)),
        }
    }
}

fn pointer(field: &Field) -> String {
    pointer_to(&[&field.key])
}
