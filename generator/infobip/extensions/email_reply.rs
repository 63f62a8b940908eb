//! What became of a send of emails.

crate::acceptance::reply_to_a_send!(super::SendMessagesResponse);
