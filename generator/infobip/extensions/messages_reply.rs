//! What became of a send of messages over any channel.

crate::acceptance::reply_to_a_send!(super::SendResponse);
