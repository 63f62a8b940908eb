//! What became of a send of Messenger messages.

crate::acceptance::reply_to_a_send!(super::SendResponse);
