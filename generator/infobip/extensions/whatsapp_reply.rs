//! What became of a send of one WhatsApp message.

crate::acceptance::reply_to_a_send!(super::SentMessage);
