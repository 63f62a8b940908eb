//! A type's shape as bytes. Locks hold a digest of them, so every word here is part of the format.

use heck::ToTitleCase;
use itertools::Itertools;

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
                (fields.iter().sorted_by_key(|own| &own.key)).for_each(|own| shape.field(own));
            }
            Kind::Enum(values) => {
                shape.text("enum");
                let texts = values.iter().sorted().chain(values.labels.values());
                texts.for_each(|text| shape.text(text));
            }
            Kind::Union(Union { tag, variants }) => {
                shape.text("union");
                shape.optional(tag.as_deref());
                for Variant { key, value, guards } in variants.iter().sorted_by_key(|own| &own.key)
                {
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
        let (word, inner) = match ty {
            Ty::List(inner) => ("list", inner),
            Ty::Map(inner) => ("map", inner),
            Ty::Nullable(inner) => ("nullable", inner),
            Ty::Named(id) => {
                self.uses.push(*id);
                return self.text("named");
            }
            // `UInt` is stored as "uint".
            scalar => return self.text(&format!("{scalar:?}").to_ascii_lowercase()),
        };
        self.text(word);
        self.ty(inner);
    }

    fn constraints(&mut self, constraints: &[Constraint]) {
        for (_, variant, operand) in constraints.iter().map(Constraint::parts) {
            // `MinLength` is stored as "min length".
            let words = variant.to_title_case().to_lowercase();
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

#[cfg(test)]
mod tests {
    use super::{Kind, Shape, Ty::*};

    #[test]
    fn a_scalar_keeps_the_word_that_locks_know_it_by() {
        let scalars = [
            Bool, Int, UInt, Float, Decimal, String, Binary, Base64, Timestamp, Date, Upload, Json,
        ];
        let words = "bool int uint float decimal string binary base64 timestamp date upload json";
        for (ty, word) in scalars.into_iter().zip(words.split(' ')) {
            let expected = [b"alias\xff", word.as_bytes(), b"\xff"].concat();
            assert_eq!(Shape::of(&Kind::Alias(ty)).bytes, expected);
        }
    }
}
