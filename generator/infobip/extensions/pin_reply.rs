//! What became of a send of a PIN.

crate::acceptance::reply_to_a_send!(super::SendPinResponse);
