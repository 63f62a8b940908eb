//! What every reader of JSON needs: paths, numbers, the bound on memory, and what a reading noticed.

pub mod memory;
pub mod notes;
pub mod numbers;
pub mod originals;
pub mod path;
pub mod raw;
