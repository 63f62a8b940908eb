//! Whether a value has enough of a union's branch to be repaired into it.

/// What the members or items of a value show of whether it is of its type at all.
#[derive(Clone, Copy, Default)]
pub(super) struct Evidence {
    pub recognized: usize,
    pub undeclared: usize,
    /// Those that were filled in or left out.
    pub lost: usize,
    /// The required members that were read, and those that were filled in.
    pub required: usize,
    pub filled: usize,
}

impl Evidence {
    /// Anything could be turned into any struct. So where a value's place does not vouch for its
    /// type, as at the top and in a union, its required members must, or half of them all.
    pub fn is_convincing(self) -> bool {
        self.lost == 0
            || (self.required > 0 && self.filled == 0)
            || self.recognized >= self.undeclared.max(1)
    }
}
