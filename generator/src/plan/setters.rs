//! Setters are for making requests. More than half of them would be on structs that no program
//! sends, and cost compile time for nothing.

use crate::manifest::Lock;
use crate::model::{Api, Direction, Kind};

/// A struct that an earlier run gave setters keeps them.
pub fn drop_from_replies(api: &mut Api, lock: &Lock) {
    let sent = api.reachable(Direction::Sent);
    for id in &api.reachable(Direction::Received) - &sent {
        let had_setters = lock.types.get(&api.path(id)).is_some_and(|it| it.setters);
        if let Kind::Struct(object) = &mut api.types[id].kind {
            object.has_setters = had_setters;
        }
    }
}
