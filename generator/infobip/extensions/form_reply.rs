//! What became of a send of an email as a form or as MIME.

crate::acceptance::reply_to_a_send!(super::SendFormResponse);
