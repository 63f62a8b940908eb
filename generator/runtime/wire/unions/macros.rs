//! The tables that generated unions are written with.

/// Maps a union's variants to the values of the property that tells them apart. After a `|` stands
/// another tag, which the `new` of the variant's type sets.
macro_rules! tagged {
    ($name:ident { $($variant:ident: $tag:literal $(| $preset:literal)*,)* ..by($property:literal $(,)?) }) => {
        impl wire::Wire for $name {
            #[inline]
            fn schema() -> wire::Schema {
                wire::Schema::Tagged($property, const { &[$(($tag, wire::schema_of(Self::$variant))),*] })
            }

            fn read_map<'de, A: wire::MapAccess<'de>>(map: A) -> Result<Self, A::Error> {
                let (tag, map) = wire::find_tag(map, $property)?;
                match tag.as_deref() {
                    $(Some($tag) => wire::read_variant(map, Self::$variant),)*
                    _ => wire::read_variant(map, Self::Unrecognized),
                }
            }

            fn fields<V: wire::Fields>(&self, visitor: &mut V) {
                match self {
                    $(Self::$variant(value) => V::tagged(visitor, $property, &[$tag $(, $preset)*], value),)*
                    Self::Unrecognized(json) => wire::Wire::fields(json, visitor),
                }
            }
        }

        wire::union_impls!($name $($variant)*);

        wire::serde_impls!(
            $name,
            |deserializer| wire::read_open(deserializer, Self::Unrecognized),
            |self, serializer| match self {
                Self::Unrecognized(json) => wire::Wire::write(json, serializer),
                _ => wire::write_object(self, serializer),
            }
        );
    };
}

/// Lists a union's variants, each with what a value must be for it to be tried.
macro_rules! untagged {
    ($name:ident {
        $($variant:ident: when($($guard:expr),* $(,)?) $(.limits($($limit:expr),* $(,)?))?),* $(,)?
    }) => {
        impl wire::Wire for $name {
            #[inline]
            fn schema() -> wire::Schema {
                // The constant's address tells the union from others.
                const BRANCHES: &[wire::Branch] = &[$(wire::Branch {
                    schema: wire::schema_of($name::$variant),
                    guards: &[$($guard),*],
                    limits: &[$($($limit),*)?],
                }),*];
                wire::Schema::Untagged(BRANCHES)
            }

            #[inline]
            fn inspect(&self, inspector: &mut wire::Inspector, _: &'static [wire::Limit]) {
                match self {
                    $(Self::$variant(value) => wire::Wire::inspect(value, inspector, &[$($($limit),*)?]),)*
                    Self::Unrecognized(_) => {}
                }
            }

            fn fields<V: wire::Fields>(&self, visitor: &mut V) {
                match self {
                    $(Self::$variant(value) => wire::Wire::fields(value, visitor),)*
                    Self::Unrecognized(json) => wire::Wire::fields(json, visitor),
                }
            }
        }

        wire::union_impls!($name $($variant)*);

        wire::serde_impls!(
            $name,
            |deserializer| wire::best_fit(
                deserializer,
                &[$(&wire::Variant(Self::$variant)),*],
                Self::Unrecognized,
            ),
            |self, serializer| match self {
                $(Self::$variant(value) => wire::Wire::write(value, serializer),)*
                Self::Unrecognized(json) => wire::Wire::write(json, serializer),
            }
        );
    };
}

/// What unions with a tag and without one share: the conversion that `list!` needs, and `Debug` as the
/// derive does it, but without the secrets in plain JSON and in maps.
macro_rules! union_impls {
    ($name:ident $($variant:ident)*) => {
        #[doc(hidden)]
        impl From<wire::Item<$name>> for $name {
            #[inline]
            fn from(item: wire::Item<$name>) -> Self {
                item.0
            }
        }

        impl ::std::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                match self {
                    $(Self::$variant(value) => wire::debug_variant(stringify!($variant), value, f),)*
                    Self::Unrecognized(json) => wire::debug_variant("Unrecognized", json, f),
                }
            }
        }
    };
}

pub(crate) use {tagged, union_impls, untagged};
