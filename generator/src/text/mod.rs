//! Words, identifiers and other small pieces of text. It knows nothing of OpenAPI.

mod allowed_names;
mod code_span;
mod forms;
mod hex;
mod media_type;
mod namespace;
mod pattern;
mod plural;
mod route;
mod secret;
mod suggest;
mod words;

pub use self::allowed_names::*;
pub use self::code_span::*;
pub use self::forms::*;
pub use self::hex::*;
pub use self::media_type::*;
pub use self::namespace::*;
pub use self::pattern::*;
pub use self::plural::*;
pub use self::route::*;
pub use self::secret::*;
pub use self::suggest::*;
pub use self::words::*;
