//! The bound on the memory that reading one reply may take.
//!
//! Two bytes, `{}`, can stand for a struct of a thousand. So whatever allocates for a list, a map
//! or a box counts its bytes here first. Strings are not counted, since the body bounds them.

use std::cell::Cell;

use serde::de::Error;

/// What any reply may take, unless the client allows larger bodies than this.
const BASE: usize = 64 << 20;
/// What each byte of the body adds to that.
const PER_BYTE: usize = 16;
/// The entries that one node of a `BTreeMap` has room for. All but the first are about half full.
const NODE: usize = 11;

thread_local! {
    /// `None` under plain serde, which has no bound. Once it is zero it stays so, whoever
    /// swallows the error.
    static LEFT: Cell<Option<usize>> = const { Cell::new(None) };
}

/// The bound for a body of `length` bytes.
pub(crate) fn bound(length: usize, max_reply_size: usize) -> usize {
    (BASE.max(max_reply_size)).saturating_add(length.saturating_mul(PER_BYTE))
}

/// Runs `read`, and fails if it needed more than `bound` bytes.
pub(crate) fn within<T>(bound: usize, read: impl FnOnce() -> T) -> serde_json::Result<T> {
    let outer = LEFT.replace(Some(bound));
    let value = read();
    match LEFT.replace(outer) {
        Some(0) => Err(exceeded(bound)),
        _ => Ok(value),
    }
}

#[cold]
fn exceeded(bound: usize) -> serde_json::Error {
    Error::custom(format_args!(
        "$: its values would take more than {} MiB of memory; a larger `max_reply_size` allows more",
        bound >> 20
    ))
}

/// Counts `bytes`, and says whether there was room for them.
#[inline]
pub(crate) fn has_room(bytes: usize) -> bool {
    let left = LEFT.get().map(|left| left.saturating_sub(bytes));
    LEFT.set(left);
    left != Some(0)
}

#[inline]
pub(crate) fn count<E: Error>(bytes: usize) -> Result<(), E> {
    if has_room(bytes) {
        Ok(())
    } else {
        Err(E::custom("out of memory"))
    }
}

/// Adds an item to a list, and counts what the list grows by.
#[inline]
pub(crate) fn push<T, E: Error>(list: &mut Vec<T>, item: T) -> Result<(), E> {
    if list.len() == list.capacity() {
        count(list.len().max(4) * size_of::<T>())?;
    }
    list.push(item);
    Ok(())
}

/// Counts one more entry of a map that has `entries`.
#[inline]
pub(crate) fn count_entry<T, E: Error>(entries: usize) -> Result<(), E> {
    count(size_of::<(String, T)>() * if entries == 0 { NODE } else { 2 })
}
