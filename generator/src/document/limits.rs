//! The most that a document may ask for, chosen so that a run fits in 4 GB of memory.
//! `docs/openapi-support.md` states these for users.

/// The size of one file, and of its text once YAML aliases are expanded.
pub const MAX_MIB: usize = 256;
pub const MAX_BYTES: usize = MAX_MIB << 20;

/// The values in all the files of a document, and those that one overlay adds.
pub const MAX_VALUES: usize = 3_000_000;

/// The JSON pointers of all the values in a file, together. Any of them may be kept for a message.
pub const MAX_PLACE_MIB: usize = 384;

/// How many times larger than its file a YAML document may grow through aliases…
pub const MAX_ALIAS_GROWTH: usize = 20;

/// …and the growth in bytes that is allowed however small the file is.
pub const FREE_ALIAS_GROWTH: usize = 8 << 20;

/// Objects and lists inside each other. Both parsers give up at 128 with a vaguer message.
pub const MAX_NESTING: usize = 120;

/// The `[` and `{` that are open in a YAML file. Those in text count too, so it is far above
/// [`MAX_NESTING`], which it guards.
pub const MAX_OPEN_BRACKETS: usize = 5000;

/// The bytes in a key, which is repeated in the place of everything under it.
pub const MAX_KEY_BYTES: usize = 4096;

/// The files that a document refers to.
pub const MAX_FILES: usize = 10_000;

/// The steps from a schema through references, compositions, items and map values.
pub const MAX_CHAIN: usize = 200;

/// The schemas that one schema takes in through `allOf` and references, repeats included.
pub const MAX_MERGED: usize = 10_000;

/// The schemas, parameters and bodies that are read, counting each use of a shared one.
pub const MAX_OBJECTS: usize = 1_000_000;

/// This much text counts as one more object, and so does each line of it after the first.
pub const TEXT_BYTES_PER_OBJECT: usize = 64;
