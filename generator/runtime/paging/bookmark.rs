//! A place in a list, which can be kept as text.

use std::fmt;
use std::str::FromStr;

use crate::runtime::Error;

/// Where a stream of pages or items stands. `to_string` and `parse` carry it across a restart.
///
/// It holds no filter or page size: resume a call that has the same arguments.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Bookmark {
    /// The page's position, in the forms that `position` describes.
    pub(super) page: String,
    /// How many items of that page have been handed out.
    pub(super) skip: usize,
}

impl fmt::Display for Bookmark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.skip, self.page)
    }
}

impl FromStr for Bookmark {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parsed = text.split_once(':').and_then(|(skip, page)| {
            let (skip, page) = (skip.parse().ok()?, page.to_owned());
            Some(Self { page, skip })
        });
        parsed.ok_or_else(|| Error::invalid(format!("{text:?} is not a bookmark")))
    }
}
