//! What became of a send of a PIN by email.

crate::acceptance::reply_to_a_send!(super::SendEmailPinResponse);
