//! A type's shape as bytes. Locks hold a digest of them, so every word here is part of the format.

use crate::model::{Access, Field, Guard, Kind, Limit, Ty, TypeId, Typed};

/// Ends a piece of text. UTF-8 never has it.
const END: u8 = 0xff;

/// All that shows in a type's code but its docs, with the named types that it uses left blank.
#[derive(Default)]
pub struct Shape {
    pub bytes: Vec<u8>,
    pub uses: Vec<TypeId>,
}

impl Shape {
    pub fn of(kind: &Kind) -> Self {
        let mut shape = Self::default();
        match kind {
            Kind::Struct(object) => {
                shape.text("struct");
                shape.ty(&object.others);
                shape.limits(&object.limits);
                for field in sorted(&object.fields, |it| &it.key) {
                    shape.field(field);
                }
            }
            Kind::Enum(values) => {
                shape.text("enum");
                for value in sorted(values, |it| &it.text) {
                    shape.text(&value.text);
                }
            }
            Kind::Union(union) => {
                shape.text("union");
                shape.optional(union.tag.as_deref());
                for variant in sorted(&union.variants, |it| &it.key) {
                    shape.text(&variant.key);
                    variant.guards.iter().for_each(|it| shape.guard(it));
                    shape.typed(&variant.value);
                }
            }
            Kind::Wrapper(value) => {
                shape.text("wrapper");
                shape.typed(value);
            }
            Kind::Alias(ty) => {
                shape.text("alias");
                shape.ty(ty);
            }
        }
        shape
    }

    fn text(&mut self, text: &str) {
        self.valued(text, &[]);
    }

    fn valued(&mut self, word: &str, value: &[u8]) {
        self.bytes.extend_from_slice(word.as_bytes());
        self.bytes.push(END);
        self.bytes.extend_from_slice(value);
    }

    fn optional(&mut self, text: Option<&str>) {
        self.bytes.push(text.is_some().into());
        self.text(text.unwrap_or_default());
    }

    fn field(&mut self, field: &Field) {
        let access = match field.access {
            Access::Both => b'b',
            Access::ReadOnly => b'r',
            Access::WriteOnly => b'w',
        };
        self.valued(
            &field.key,
            &[field.required.into(), field.secret.into(), access],
        );
        self.optional(field.preset.as_deref());
        self.typed(&field.value);
    }

    fn typed(&mut self, value: &Typed) {
        self.ty(&value.ty);
        self.limits(&value.limits);
    }

    fn ty(&mut self, ty: &Ty) {
        self.text(match ty {
            Ty::Bool => "bool",
            Ty::Int => "int",
            Ty::UInt => "uint",
            Ty::Float => "float",
            Ty::String => "string",
            Ty::Binary => "binary",
            Ty::Timestamp => "timestamp",
            Ty::Date => "date",
            Ty::Upload => "upload",
            Ty::Json => "json",
            Ty::List(_) => "list",
            Ty::Map(_) => "map",
            Ty::Nullable(_) => "nullable",
            Ty::Named(_) => "named",
        });
        match ty {
            Ty::List(inner) | Ty::Map(inner) | Ty::Nullable(inner) => self.ty(inner),
            Ty::Named(id) => self.uses.push(*id),
            _ => {}
        }
    }

    fn limits(&mut self, limits: &[Limit]) {
        for limit in limits {
            match limit {
                Limit::MinLength(it) => self.valued("min length", &it.to_le_bytes()),
                Limit::MaxLength(it) => self.valued("max length", &it.to_le_bytes()),
                Limit::Minimum(it) => self.valued("minimum", &it.to_le_bytes()),
                Limit::Maximum(it) => self.valued("maximum", &it.to_le_bytes()),
                Limit::AtLeast(it) => self.valued("at least", &it.to_le_bytes()),
                Limit::AtMost(it) => self.valued("at most", &it.to_le_bytes()),
                Limit::Above(it) => self.valued("above", &it.to_le_bytes()),
                Limit::Below(it) => self.valued("below", &it.to_le_bytes()),
                Limit::MultipleOf(it) => self.valued("multiple of", &it.to_le_bytes()),
                Limit::MinItems(it) => self.valued("min items", &it.to_le_bytes()),
                Limit::MaxItems(it) => self.valued("max items", &it.to_le_bytes()),
                Limit::MinProperties(it) => self.valued("min properties", &it.to_le_bytes()),
                Limit::MaxProperties(it) => self.valued("max properties", &it.to_le_bytes()),
                Limit::UniqueItems => self.text("unique"),
                Limit::Closed => self.text("closed"),
                Limit::Pattern(pattern) => {
                    self.text("pattern");
                    self.text(pattern);
                }
                Limit::Items(limits) => {
                    self.text("items");
                    self.limits(limits);
                }
            }
        }
        self.bytes.push(END);
    }

    fn guard(&mut self, guard: &Guard) {
        let words: &[&str] = match guard {
            Guard::IsScalar => &["is scalar"],
            Guard::IsList => &["is list"],
            Guard::IsMap => &["is map"],
            Guard::IsObject => &["is object"],
            Guard::Has(key) => &["has", key],
            Guard::Fixed(key, value) => &["fixed", key, value],
        };
        words.iter().for_each(|word| self.text(word));
    }
}

fn sorted<T>(members: &[T], key: fn(&T) -> &String) -> Vec<&T> {
    let mut sorted = Vec::from_iter(members);
    sorted.sort_by_key(|member| key(member));
    sorted
}
