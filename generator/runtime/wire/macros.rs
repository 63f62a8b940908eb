//! The tables that generated models are written with.

/// Maps a struct's fields to properties, and makes it `Clone`, `PartialEq` and `Debug`.
///
/// A row has a [`Presence`](super::Presence), the property's name, its limits and its type. Last,
/// `others` may give the limits of the whole object, and the type of its undeclared properties.
macro_rules! object {
    ($name:ident { ..$($others:tt)* }) => {
        wire::object!($name { , ..$($others)* });
    };
    ($name:ident {
        $($field:ident: $presence:ident($key:tt $(, $($limit:tt)*)?) as $type:ty),*
        $(, $(..others($($own:expr),* $(,)?) $(.check($check:path $(,)?))? $(as $other:ty)?)?)?
    }) => {
        impl wire::Object for $name {
            wire::parts!([$($field)*] $([$field wire::$presence<$type>])*);
            type Other = wire::Other<$($($($other)?)?)?>;

            $($(const LIMITS: &'static [wire::Limit] = &[$($own),*];)?)?

            #[inline]
            fn table() -> &'static [wire::Field] {
                &[$(wire::Field { key: $key, $(limits: &[$($limit)*],)? ..wire::rows::$presence }),*]
            }

            $($($(
                #[inline]
                fn check(&self, inspector: &mut wire::Inspector) {
                    $check(self, inspector);
                }
            )?)?)?
        }

        impl Clone for $name {
            #[inline]
            fn clone(&self) -> Self {
                wire::clone_object::<Self>(self)
            }
        }

        impl PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                wire::objects_equal::<Self>(self, other)
            }
        }

        impl ::std::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                wire::debug_object::<Self>(self, stringify!($name $($field)*), f)
            }
        }

        // Not by `serde_impls!`, since a call of a macro for each struct adds up.
        impl<'de> wire::Deserialize<'de> for $name {
            fn deserialize<D: wire::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                wire::read_object::<Self, D>(input)
            }
        }

        impl wire::Serialize for $name {
            fn serialize<S: wire::Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
                wire::write_object::<Self, S>(self, output)
            }
        }
    };
}

/// Converts a struct to [`Parts`](super::Parts) and back. It takes the fields' names, and then each
/// part's pattern and type in brackets. Where there are more than four parts, each four become one.
macro_rules! parts {
    ([$($field:ident)*] $([$a:tt $($A:tt)*] $([$b:tt $($B:tt)*] $([$c:tt $($C:tt)*] $([$d:tt $($D:tt)*])?)?)?)?) => {
        type Parts = ($($($A)*, $($($B)*, $($($C)*, $($($D)*,)?)?)?)?);

        #[inline]
        fn parts(&self) -> wire::Borrowed<'_, Self> {
            let Self { $($field,)* additional_properties, __originals } = self;
            wire::Borrowed {
                parts: ($($a, $($b, $($c, $($d,)?)?)?)?),
                others: additional_properties,
                originals: __originals,
            }
        }

        #[inline]
        fn from_parts(
            ($($a, $($b, $($c, $($d,)?)?)?)?): Self::Parts,
            additional_properties: wire::Others<Self>,
            __originals: wire::Originals,
        ) -> Self {
            Self { $($field,)* additional_properties, __originals }
        }
    };
    ($fields:tt $([$a:tt $($A:tt)*] [$b:tt $($B:tt)*] [$c:tt $($C:tt)*] [$d:tt $($D:tt)*])+) => {
        wire::parts!($fields $([(($a, $b, $c, $d),) (($($A)*, $($B)*, $($C)*, $($D)*),)])+);
    };
    ($fields:tt [$x:tt $($X:tt)*] $([$a:tt $($A:tt)*] [$b:tt $($B:tt)*] [$c:tt $($C:tt)*] [$d:tt $($D:tt)*])+) => {
        wire::parts!($fields [(($x,),) (($($X)*,),)] $([(($a, $b, $c, $d),) (($($A)*, $($B)*, $($C)*, $($D)*),)])+);
    };
    ($fields:tt [$x:tt $($X:tt)*] [$y:tt $($Y:tt)*] $([$a:tt $($A:tt)*] [$b:tt $($B:tt)*] [$c:tt $($C:tt)*] [$d:tt $($D:tt)*])+) => {
        wire::parts!($fields [(($x, $y),) (($($X)*, $($Y)*),)] $([(($a, $b, $c, $d),) (($($A)*, $($B)*, $($C)*, $($D)*),)])+);
    };
    ($fields:tt [$x:tt $($X:tt)*] [$y:tt $($Y:tt)*] [$z:tt $($Z:tt)*] $([$a:tt $($A:tt)*] [$b:tt $($B:tt)*] [$c:tt $($C:tt)*] [$d:tt $($D:tt)*])+) => {
        wire::parts!($fields [(($x, $y, $z),) (($($X)*, $($Y)*, $($Z)*),)] $([(($a, $b, $c, $d),) (($($A)*, $($B)*, $($C)*, $($D)*),)])+);
    };
}

/// Maps an enum's variants to strings, and makes it `Eq`, `Hash` and `Debug`.
macro_rules! string_enum {
    ($name:ident { $($variant:ident: $text:literal),* $(,)? }) => {
        impl $name {
            /// The value as it is sent.
            #[inline]
            pub fn as_str(&self) -> &str {
                match self {
                    $(Self::$variant => $text,)*
                    Self::Unrecognized(text) => text,
                }
            }
        }

        impl From<&str> for $name {
            #[inline]
            fn from(text: &str) -> Self {
                match text {
                    $($text => Self::$variant,)*
                    _ => Self::Unrecognized(String::from(text)),
                }
            }
        }

        impl From<String> for $name {
            #[inline]
            fn from(text: String) -> Self {
                Self::from(String::as_str(&text))
            }
        }

        impl ::std::str::FromStr for $name {
            type Err = ::std::convert::Infallible;

            #[inline]
            fn from_str(text: &str) -> Result<Self, ::std::convert::Infallible> {
                Ok(Self::from(text))
            }
        }

        impl ::std::fmt::Display for $name {
            #[inline]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                ::std::fmt::Formatter::pad(f, Self::as_str(self))
            }
        }

        impl ::std::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                wire::debug_enum::<Self>(self, stringify!($($variant)*), f)
            }
        }

        impl ::std::cmp::Eq for $name {}

        impl ::std::hash::Hash for $name {
            fn hash<H: ::std::hash::Hasher>(&self, state: &mut H) {
                <str as ::std::hash::Hash>::hash::<H>(Self::as_str(self), state);
            }
        }

        impl wire::Wire for $name {
            #[inline]
            fn schema() -> wire::Schema {
                wire::Schema::Enum(&[$($text),*])
            }
        }

        wire::serde_impls!(
            $name,
            |deserializer| wire::read_text::<Self, _>(deserializer),
            |self, serializer| wire::Serializer::serialize_str(serializer, Self::as_str(self))
        );
    };
}

/// Maps an enum's variants to integers.
macro_rules! integer_enum {
    ($name:ident { $($variant:ident: $number:literal),* $(,)? }) => {
        impl $name {
            /// The value as it is sent.
            #[inline]
            pub fn as_i64(&self) -> i64 {
                match self {
                    $(Self::$variant => $number,)*
                    Self::Unrecognized(number) => *number,
                }
            }
        }

        impl From<i64> for $name {
            #[inline]
            fn from(number: i64) -> Self {
                match number {
                    $($number => Self::$variant,)*
                    _ => Self::Unrecognized(number),
                }
            }
        }

        impl wire::Wire for $name {
            #[inline]
            fn schema() -> wire::Schema {
                <i64 as wire::Wire>::schema()
            }
        }

        wire::serde_impls!(
            $name,
            |deserializer| <i64 as wire::Wire>::read(deserializer).map(Self::from),
            |self, serializer| serializer.serialize_i64(self.as_i64())
        );
    };
}

/// Maps a union's variants to the values of the property that tells them apart. After a `|` stands
/// another tag, which the `new` of the variant's type sets.
#[cfg(feature = "_unions")]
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
#[cfg(feature = "_unions")]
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
                    $(Self::$variant(value) => inspector.value(value, &[$($($limit),*)?]),)*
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

/// Makes a struct travel as the one value that it wraps.
macro_rules! transparent {
    (@wire $holder:ty, $name:ident, $limits:expr) => {
        impl wire::Wire for $holder {
            #[inline]
            fn schema() -> wire::Schema {
                wire::schema_of(|value| $name { value })()
            }

            #[inline]
            fn inspect(&self, inspector: &mut wire::Inspector, _: &'static [wire::Limit]) {
                inspector.value(&self.value, $limits);
            }

            fn fields<V: wire::Fields>(&self, visitor: &mut V) {
                wire::Wire::fields(&self.value, visitor);
            }
        }
    };
    ($name:ident $(, $limit:expr)* $(,)?) => {
        wire::transparent!(@wire $name, $name, &[$($limit),*]);
        wire::transparent!(@wire Box<$name>, $name, &[$($limit),*]);

        impl ::std::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                let mut shown = f.debug_struct(stringify!($name));
                shown.field("value", &wire::Shown(&self.value)).finish()
            }
        }

        wire::serde_impls!(
            $name,
            |deserializer| wire::Wire::read(deserializer).map(|value| Self { value }),
            |self, serializer| wire::Wire::write(&self.value, serializer)
        );
    };
}

/// What unions with a tag and without one share: the conversion that `list!` needs, and `Debug` as the
/// derive does it, but without the secrets in plain JSON and in maps.
#[cfg(feature = "_unions")]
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

/// Implements serde's two traits with these bodies.
macro_rules! serde_impls {
    ($name:ident, |$input:ident| $read:expr, |$self:ident, $output:ident| $write:expr) => {
        impl<'de> wire::Deserialize<'de> for $name {
            fn deserialize<D: wire::Deserializer<'de>>($input: D) -> Result<Self, D::Error> {
                $read
            }
        }

        impl wire::Serialize for $name {
            fn serialize<S: wire::Serializer>(&$self, $output: S) -> Result<S::Ok, S::Error> {
                $write
            }
        }
    };
}

pub(crate) use {integer_enum, object, parts, serde_impls, string_enum, transparent};
#[cfg(feature = "_unions")]
pub(crate) use {tagged, union_impls, untagged};
