//! A type's shape as bytes. Locks hold a digest of them, so every word here is part of the format.

use heck::ToTitleCase;

use super::{
    Access, Constraint, Field, Guard, Kind, Operand, SchemaId, Schemas, Struct, Ty, Typed, Union,
    Variant,
};

/// Ends a piece of text. UTF-8 never has it.
const END: u8 = 0xff;

/// All that shows in a type's code but its docs, with the named types that it uses left blank.
#[derive(Default)]
pub struct Shape {
    pub bytes: Vec<u8>,
    pub uses: Vec<SchemaId>,
}

impl Shape {
    pub fn of(kind: &Kind) -> Self {
        let mut shape = Self::default();
        match kind {
            Kind::Struct(Struct {
                fields,
                others,
                constraints,
            }) => {
                shape.text("struct");
                shape.ty(others);
                shape.constraints(constraints);
                sorted(fields, |field| &field.key).for_each(|field| shape.field(field));
            }
            Kind::Enum(values) => {
                shape.text("enum");
                sorted(values, |value| value).for_each(|value| shape.text(value));
                values.labels.values().for_each(|label| shape.text(label));
            }
            Kind::Union(Union { tag, variants }) => {
                shape.text("union");
                shape.optional(tag.as_deref());
                for Variant { key, value, guards } in sorted(variants, |variant| &variant.key) {
                    shape.text(key);
                    guards.iter().for_each(|guard| shape.guard(guard));
                    shape.typed(value);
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

    /// FNV-1a of the shape and of the names of what it uses. It is stored, so unlike the standard
    /// library's hashers it must be the same in every build.
    pub fn digest(&self, schemas: &Schemas) -> String {
        let names = (self.uses.iter()).flat_map(|&id| schemas[id].origin.bare_id.bytes());
        let bytes = self.bytes.iter().copied().chain(names);
        let hash = bytes.fold(0x811c_9dc5_u32, |hash, byte| {
            (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
        });
        format!("{hash:08x}")
    }

    fn text(&mut self, text: &str) {
        self.bytes.extend_from_slice(text.as_bytes());
        self.bytes.push(END);
    }

    fn optional(&mut self, text: Option<&str>) {
        self.bytes.push(text.is_some().into());
        self.text(text.unwrap_or_default());
    }

    fn field(&mut self, field: &Field) {
        let Field {
            key,
            value,
            required,
            access,
            preset,
            secret,
            docs: _,
        } = field;
        let access = match access {
            Access::Both => b'b',
            Access::ReadOnly => b'r',
            Access::WriteOnly => b'w',
        };
        self.text(key);
        (self.bytes).extend([u8::from(*required), u8::from(*secret), access]);
        self.optional(preset.as_deref());
        self.typed(value);
    }

    fn typed(&mut self, value: &Typed) {
        self.ty(&value.ty);
        self.constraints(&value.constraints);
    }

    fn ty(&mut self, ty: &Ty) {
        self.text(match ty {
            Ty::Bool => "bool",
            Ty::Int => "int",
            Ty::UInt => "uint",
            Ty::Float => "float",
            Ty::Decimal => "decimal",
            Ty::String => "string",
            Ty::Binary => "binary",
            Ty::Base64 => "base64",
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

    fn constraints(&mut self, constraints: &[Constraint]) {
        for (spellings, operand) in constraints.iter().map(Constraint::parts) {
            // `MinLength` is stored as "min length".
            let words = spellings.variant.to_title_case().to_lowercase();
            self.text(&words.replace("unique items", "unique"));
            match operand {
                Operand::Flag(_) => {}
                Operand::Count(count) => self.bytes.extend(count.to_le_bytes()),
                Operand::Integer(bound) => self.bytes.extend(bound.to_le_bytes()),
                Operand::Number(bound) => self.bytes.extend(bound.to_le_bytes()),
                Operand::Text(text) => self.text(text),
                Operand::Items(rules) => self.constraints(rules),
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

fn sorted<T>(members: &[T], key: fn(&T) -> &String) -> impl Iterator<Item = &T> {
    let mut sorted: Vec<_> = members.iter().collect();
    sorted.sort_by_key(|member| key(member));
    sorted.into_iter()
}
