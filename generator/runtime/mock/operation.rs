//! What a mock knows of an operation.

use super::RawAnswer;
use crate::runtime::describe::Operation;
use crate::runtime::wire::Wire;

/// An operation, by the type that its method returns. Each type in a `calls` module is one.
pub trait Mockable: 'static {
    /// What the call gives when it succeeds. For a download, the file's bytes.
    type Reply;

    #[doc(hidden)]
    const OPERATION: &'static Operation;

    /// The answer that the call reads as `reply`.
    #[doc(hidden)]
    fn write(reply: Self::Reply) -> RawAnswer;
}

/// An operation whose request has a body.
pub trait HasBody: Mockable {
    /// The body's type.
    type Body: Wire;
}

/// Implements [`Mockable`] from a call's type, its reply, and the form of the reply.
///
/// A form is a status and the method of [`RawAnswer`] that writes the body. An operation with several
/// kinds of success has one for each variant, without the method if the variant holds nothing.
macro_rules! mockable {
    ($call:ty, $reply:ty, $status:literal, $write:ident) => {
        mockable!(@impl $call, $reply, |reply| {
            $crate::runtime::mock::RawAnswer::new($status).$write(reply, Self::MOCKED)
        });
    };
    ($call:ty, $reply:ty $(, $variant:ident($status:literal $(, $write:ident)?))+) => {
        mockable!(@impl $call, $reply, |reply| {
            type Reply = $reply;
            match reply {
                $(Reply::$variant $(($write))? => {
                    $crate::runtime::mock::RawAnswer::new($status) $(.$write($write, Self::MOCKED))?
                })+
            }
        });
    };
    (@impl $call:ty, $reply:ty, |$value:ident| $answer:expr) => {
        impl $crate::runtime::mock::Mockable for $call {
            type Reply = $reply;

            const OPERATION: &'static $crate::runtime::describe::Operation = Self::MOCKED;

            #[inline]
            fn write($value: $reply) -> $crate::runtime::mock::RawAnswer {
                $answer
            }
        }
    };
}

pub(crate) use mockable;
