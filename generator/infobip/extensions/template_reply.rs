//! What became of a send of WhatsApp templates.

crate::acceptance::reply_to_a_send!(super::SendTemplateResponse);
