//! One binary for all tests of generated crates, since each binary takes seconds to link.
