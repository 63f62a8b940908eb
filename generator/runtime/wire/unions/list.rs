//! A list whose items are different variants of a union.

/// An item of [`list!`](crate::list). Each union converts from an `Item` of itself alone, so the
/// compiler can tell which union is meant. From a bare `.into()` it cannot.
pub struct Item<U>(pub U);

/// Puts values of different types in one list, for a method that takes a list of a union.
///
/// `list![text, image]` does what `[Content::from(text), Content::from(image)]` does, where `Content` is
/// the union that the method takes.
#[macro_export]
macro_rules! list {
    ($($item:expr),+ $(,)?) => {
        [$($crate::runtime::wire::Item(::std::convert::Into::into($item))),+]
    };
}
