//! Content that is sent as it is: a file part, or a whole body.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::{fmt, io, mem};

use bytes::Bytes;
use futures_util::stream::{BoxStream, Stream, StreamExt};
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::wire::{Schema, Wire};

type Chunks = BoxStream<'static, io::Result<Bytes>>;

/// A file to send, from memory, from disk or from a stream. A file that a webhook brings is one too.
///
/// Bytes and paths can be sent again when a call is retried. A stream can be read only once,
/// by one of its clones.
///
/// Bytes and paths convert to it. Text does not, since it could be meant as either.
#[derive(Debug, Clone, PartialEq)]
pub struct Upload {
    pub(super) source: Source,
    pub(super) name: Option<String>,
    pub(super) media_type: Option<String>,
}

#[derive(Clone)]
pub(super) enum Source {
    Bytes(Bytes),
    /// The flag is set once it has turned out to be a pipe or a device, which cannot be read again.
    Path(PathBuf, Arc<AtomicBool>),
    Stream(Arc<Mutex<Option<Chunks>>>),
}

impl Upload {
    fn new(source: Source) -> Self {
        Self {
            source,
            name: None,
            media_type: None,
        }
    }

    /// Content that is in memory.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Self {
        Self::new(Source::Bytes(bytes.into().into()))
    }

    /// A file, which is opened when the call is sent and is never held in memory whole.
    ///
    /// A call is not retried once it has opened a pipe.
    pub fn from_path(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self {
            name: path.file_name().map(|name| name.to_string_lossy().into()),
            ..Self::new(Source::Path(path, Arc::default()))
        }
    }

    /// Content of unknown length. A call is not retried once it has begun to read the stream.
    pub fn from_stream<B, E>(stream: impl Stream<Item = Result<B, E>> + Send + 'static) -> Self
    where
        B: Into<Bytes>,
        E: Into<Box<dyn std::error::Error + Send + Sync>>,
    {
        let chunks = stream.map(|chunk| chunk.map(Into::into).map_err(io::Error::other));
        Self::new(Source::Stream(Arc::new(Mutex::new(Some(chunks.boxed())))))
    }

    /// Sets the file name that the server sees. The default is the path's, or else the field's.
    #[must_use]
    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// Sets the media type. The default is the one that the API declares. Failing that, a product
    /// that takes files goes by the name.
    #[must_use]
    pub fn with_media_type(mut self, media_type: impl Into<String>) -> Self {
        self.media_type = Some(media_type.into());
        self
    }

    /// The content, if it is in memory.
    pub fn bytes(&self) -> Option<&[u8]> {
        match &self.source {
            Source::Bytes(bytes) => Some(bytes),
            Source::Path(..) | Source::Stream(_) => None,
        }
    }

    /// The file name, if it has one. In a webhook it is the sender's text, and no safe path.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The media type, if one was set or received.
    pub fn media_type(&self) -> Option<&str> {
        self.media_type.as_deref()
    }

    /// The media type to send. `declared` may be a range or a list, which names no one type.
    pub(super) fn media_type_or<'a>(&'a self, declared: Option<&'a str>) -> &'a str {
        let declared = declared.filter(|text| !text.is_empty() && !text.contains(['*', ',']));
        let known = self.media_type().or(declared);
        #[cfg(feature = "_file_types")]
        let known = known.or_else(|| mime_guess::from_path(self.name()?).first_raw());
        known.unwrap_or("application/octet-stream")
    }
}

/// The files of a multipart body, each under the text that stands for it in the body's JSON.
///
/// Models are written and read only as JSON, which cannot hold a file, and serde passes no state
/// along. So while a multipart body is written or read, an [`Upload`] finds this table in a
/// thread-local.
#[derive(Clone, Default)]
pub struct Files(pub HashMap<String, Upload>);

thread_local! {
    static FILES: RefCell<Option<Files>> = const { RefCell::new(None) };
}

impl Files {
    /// Gives the file's placeholder. It is random, so that no other text is taken for it.
    pub fn add(&mut self, file: Upload) -> String {
        let placeholder = format!("file {:032x}", fastrand::u128(..));
        self.0.insert(placeholder.clone(), file);
        placeholder
    }

    pub fn get(&self, placeholder: &str) -> Option<Upload> {
        self.0.get(placeholder).cloned()
    }

    /// Lends the table to the uploads that `work` writes or reads.
    pub fn during<R>(&mut self, work: impl FnOnce() -> R) -> R {
        let outer = FILES.replace(Some(mem::take(self)));
        let outcome = work();
        *self = FILES.replace(outer).unwrap_or_default();
        outcome
    }
}

/// A file belongs in a multipart body. In JSON it is a string, where it can be one.
impl Serialize for Upload {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let placeholder = FILES.with_borrow_mut(|files| Some(files.as_mut()?.add(self.clone())));
        if let Some(placeholder) = placeholder {
            return serializer.serialize_str(&placeholder);
        }
        let is_bare = self.name.is_none() && self.media_type.is_none();
        match self.bytes().map(str::from_utf8) {
            Some(Ok(text)) if is_bare => serializer.serialize_str(text),
            _ => Err(S::Error::custom(
                "JSON or a form can hold a file only as UTF-8 bytes, with no name or media type",
            )),
        }
    }
}

impl<'de> Deserialize<'de> for Upload {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::read(deserializer)?;
        let file = FILES.with_borrow(|files| files.as_ref()?.get(&text));
        Ok(file.unwrap_or_else(|| Self::from_bytes(text)))
    }
}

impl Wire for Upload {
    fn schema() -> Schema {
        Schema::File
    }
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Bytes(a), Self::Bytes(b)) => a == b,
            (Self::Path(a, _), Self::Path(b, _)) => a == b,
            (Self::Stream(a), Self::Stream(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

/// Leaves out the content.
impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bytes(bytes) => write!(f, "{} bytes", bytes.len()),
            Self::Path(path, _) => path.fmt(f),
            Self::Stream(_) => f.write_str("a stream"),
        }
    }
}

impl From<Vec<u8>> for Upload {
    fn from(bytes: Vec<u8>) -> Self {
        Self::from_bytes(bytes)
    }
}

impl From<&[u8]> for Upload {
    fn from(bytes: &[u8]) -> Self {
        Self::from_bytes(bytes)
    }
}

impl From<Bytes> for Upload {
    fn from(bytes: Bytes) -> Self {
        Self::new(Source::Bytes(bytes))
    }
}

impl From<PathBuf> for Upload {
    fn from(path: PathBuf) -> Self {
        Self::from_path(path)
    }
}

impl From<&Path> for Upload {
    fn from(path: &Path) -> Self {
        Self::from_path(path)
    }
}
