//! How schemas become types, and what those types do on the wire.

mod checked_in;
mod compiled;
mod constructs;
pub mod documents;
mod lenient;
mod names;
mod patterns;
pub mod published;
mod random_schemas;
mod random_values;
pub mod samples;
mod spellings;
mod tags;
mod timestamps;
