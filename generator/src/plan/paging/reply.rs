//! Finding places in the type of a reply: its list, and the values that lead to the next page.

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
    pub fn forms(self) -> Vec<Self> {
        let (mut forms, mut next) = (vec![self.ty.non_null()], 0);
        let union = |ty| match self.merged.kind(ty) {
            Some(Kind::Union(union)) => Some(union),
            _ => None,
        };
        while let Some(&ty) = forms.get(next) {
            for variant in union(ty).iter().flat_map(|it| &it.variants) {
                let variant = variant.value.ty.non_null();
                if !forms.contains(&variant) {
                    forms.push(variant);
                }
            }
            next += 1;
        }
        let forms = forms.into_iter().filter(|ty| union(ty).is_none());
        forms.map(|ty| self.with(ty)).collect()
    }

    pub fn fields(self) -> impl Iterator<Item = &'a Field> {
        let objects = self.forms().into_iter();
        (objects.filter_map(move |it| self.merged.as_struct(it.ty))).flat_map(|it| &it.fields)
    }

    /// Each property with its pointer, down to `depth` levels, the outer ones first.
    pub fn places(self, depth: usize) -> Vec<(String, &'a Field)> {
        let (mut places, mut level) = (Vec::new(), vec![(String::new(), self)]);
        for _ in 0..depth {
            let start = places.len();
            for (parent, object) in level {
                places.extend(
                    object
                        .fields()
                        .map(|it| (format!("{parent}{}", pointer(it)), it)),
                );
            }
            let inner = places[start..].iter();
            level = inner
                .map(|(at, it)| (at.clone(), self.with(&it.value.ty)))
                .collect();
        }
        places
    }

    /// A pointer to a property that has one of `names`, and a type that `fits`.
    pub fn find(self, depth: usize, names: &[&str], fits: impl Fn(&Ty) -> bool) -> Option<String> {
        let mut places = self.places(depth).into_iter();
        let found = places.find(|(_, field)| {
            let forms = self.with(&field.value.ty).forms();
            is_one_of(&field.key, names) && forms.iter().all(|it| fits(it.ty))
        });
        found.map(|(at, _)| at)
    }

    /// What can be at a pointer. Inside plain JSON, anything can.
    pub fn at(self, at: &str) -> Vec<&'a Ty> {
        let Some(path) = at.strip_prefix('/') else {
            return self.forms().into_iter().map(|it| it.ty).collect();
        };
        let (first, rest) = at.split_at(path.find('/').map_or(at.len(), |index| index + 1));
        let untyped = self.forms().into_iter().filter_map(|it| match it.ty {
            Ty::Json => Some(it.ty),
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
            let at = form.list(path, 2)?;
            Some((form.ty, form.item_at(&at)?, at))
        });
        let all: Vec<_> = lists.collect();
        let is_item = |form| {
            all.iter()
                .any(|(other, item, _)| *item == form && *other != form)
        };
        let lists: Vec<_> = all.iter().filter(|(form, ..)| !is_item(*form)).collect();
        let (_, item, at) = lists.iter().max_by_key(|(.., at)| at.len())?;
        let agrees = |it: &&(_, &Ty, String)| it.1 == *item && (it.2.is_empty() || it.2 == *at);
        lists.iter().all(agrees).then(|| at.clone())
    }

    fn list(self, path: &str, depth: usize) -> Option<String> {
        let is_list = |ty: &Ty| matches!(ty.non_null(), Ty::List(_));
        if is_list(self.ty) {
            return Some(String::new());
        }
        let resource = path.trim_end_matches('/').rsplit('/').next();
        let is_resource = |key: &str| resource.is_some_and(|it| it.eq_ignore_ascii_case(key));
        let fields = self
            .fields()
            .filter(|it| !is_one_of(&it.key, ASIDES) || is_resource(&it.key));
        let (lists, others): (Vec<_>, Vec<_>) = fields.partition(|it| is_list(&it.value.ty));
        let named = |names| lists.iter().find(|it| is_one_of(&it.key, names));
        match lists[..] {
            // The page may be in an envelope, as in `{"data": {"items": []}}`.
            [] if depth > 1 => {
                let inner =
                    |it: &Field| Some(pointer(it) + &self.with(&it.value.ty).list(path, 1)?);
                let found: Vec<_> = others.into_iter().filter_map(inner).collect();
                <[String; 1]>::try_from(found).ok().map(|[only]| only)
            }
            [only] => Some(pointer(only)),
            _ => (named(ITEMS).or_else(|| named(OTHER_ITEMS)))
                .or_else(|| lists.iter().find(|it| is_resource(&it.key)))
                .map(|it| pointer(it)),
        }
    }
}

pub fn pointer(field: &Field) -> String {
    pointer_to(&[&field.key])
}
