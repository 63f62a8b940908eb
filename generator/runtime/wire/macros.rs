//! The tables that generated structs are written with.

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
                wire::Wire::inspect(&self.value, inspector, $limits);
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

pub(crate) use {object, parts, serde_impls, transparent};
