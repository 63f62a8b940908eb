//! The styles of paging. The generator compiles this file too, and finds one of them for each list.

/// Where the position of the next page comes from.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Step<Text = &'static str> {
    /// Pages are counted from `first`, which is `None` if it could be 0 or 1.
    Number {
        first: Option<u64>,
        total_pages: Option<Text>,
    },
    /// Items are counted from `first`, which is `None` if it could be 0 or 1.
    Offset { first: Option<u64> },
    /// A token in the reply's body.
    Cursor {
        next: Text,
        /// A parameter that must be `true` for cursors to be given.
        switch: Option<Text>,
    },
    /// A token in a header of the reply.
    Header { name: Text },
    /// A value in the page's last item.
    LastItem { id: Text },
    /// A URL in the reply's body.
    Url { next: Text },
    /// The URL with `rel="next"` in the `Link` header.
    Link {
        /// `false` if it is only inferred that the server sends the header.
        is_certain: bool,
    },
}
