//! What a successful call returns.

use std::fmt;
use std::sync::Arc;

use bytes::Bytes;
use http::{HeaderMap, StatusCode};

use crate::runtime::wire::Deviation;

/// A successful reply. It derefs to its body.
#[derive(Clone)]
pub struct Response<T> {
    pub(super) status: StatusCode,
    pub(super) headers: HeaderMap,
    pub(super) body: T,
    pub(super) body_bytes: Bytes,
    pub(super) deviations: Vec<Deviation>,
    pub(super) subjects: Option<Arc<Vec<String>>>,
}

impl<T> Response<T> {
    /// What the request was about, if an extension checks its reply.
    pub(crate) fn subjects(&self) -> &[String] {
        self.subjects.as_deref().map_or(&[], Vec::as_slice)
    }

    /// The status: any 2xx, or a redirect that the operation declares.
    pub fn status(&self) -> StatusCode {
        self.status
    }

    /// The headers.
    pub fn headers(&self) -> &HeaderMap {
        &self.headers
    }

    /// The body as it came, also where the document declares none. It is empty for a
    /// [`Download`](crate::Download), which has the bytes itself.
    pub fn body_bytes(&self) -> &[u8] {
        &self.body_bytes
    }

    /// Each place where the body differed from the document, and so was filled in, converted or
    /// left out.
    pub fn deviations(&self) -> &[Deviation] {
        &self.deviations
    }

    /// Takes the body.
    pub fn into_inner(self) -> T {
        self.body
    }
}

derefs_to!(Response, body);

/// Leaves out the headers, which may hold cookies and signed URLs.
impl<T: fmt::Debug> fmt::Debug for Response<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = f.debug_struct("Response");
        shown
            .field("status", &self.status)
            .field("body", &self.body);
        if !self.deviations.is_empty() {
            shown.field("deviations", &self.deviations);
        }
        shown.finish_non_exhaustive()
    }
}
