//! Which types have a name already, from a pin or from the lock.

use std::collections::HashMap;

use super::trace::{Trace, traces};
use super::{Namer, pins, shape};
use crate::model::{Api, ModuleId};

/// A type's right to a name.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Claim {
    pub module: ModuleId,
    pub name: String,
}

#[derive(Default)]
pub struct Claims {
    pub of: Vec<Option<Claim>>,
    /// Among types that claim one name and cannot share it, the lowest rank keeps it.
    pub rank: Vec<Rank>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Pinned,
    Unchanged,
    Changed,
    Newcomer,
}

impl Namer<'_> {
    pub(super) fn claims(&self, api: &mut Api) -> Claims {
        let modules: HashMap<_, _> = api
            .module_ids()
            .map(|id| (api.module(id).name.clone(), id))
            .collect();
        // A module that a pin has renamed takes its types along.
        let by_tag: HashMap<_, _> = api
            .module_ids()
            .map(|id| (api.module(id).tag.clone(), id))
            .collect();
        let renamed: HashMap<_, _> = self
            .lock
            .modules
            .iter()
            .filter_map(|(tag, name)| Some((name.as_str(), *by_tag.get(tag)?)))
            .collect();

        let mut claims = Claims::default();
        for (id, Trace { locked, user }) in api.types.ids().zip(traces(api, self.lock)) {
            let digest = shape::digest(api, id);
            let def = &mut api.types[id];
            let from_lock = locked.and_then(|(path, _)| {
                let (module, name) = path.split_once("::")?;
                Some(Claim {
                    module: *renamed.get(module).or(modules.get(module))?,
                    name: name.into(),
                })
            });
            let pinned = self
                .config
                .settings
                .names
                .types
                .get(&def.origin().id)
                .map(|pin| {
                    let (module, name) = pins::split(pin);
                    let module = module.and_then(|name| modules.get(name).copied());
                    Claim {
                        module: module
                            .or(from_lock.as_ref().map(|it| it.module))
                            .unwrap_or(def.module),
                        name: name.into(),
                    }
                });
            claims.rank.push(match (&pinned, locked) {
                (Some(_), _) if pinned != from_lock => Rank::Pinned,
                (_, Some((_, earlier))) if earlier.shape == digest => Rank::Unchanged,
                (_, Some(_)) => Rank::Changed,
                _ => Rank::Newcomer,
            });
            claims.of.push(pinned.or(from_lock));
            def.origins[0].user = user;
            def.origins[0].shape = digest;
        }
        claims
    }
}
