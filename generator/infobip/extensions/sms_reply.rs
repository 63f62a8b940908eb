//! What became of a send of SMS messages.

crate::acceptance::reply_to_a_send!(super::SendResponse);
