//! Which schemas have a claim to a type's name, from a pin or from the lock.

use std::collections::HashMap;

use itertools::Itertools;

use super::combine::{Definition, combine};
use crate::config::{Config, split_pin};
use crate::matching::Matches;
use crate::model::{Api, ModuleId, SchemaId};
use crate::modules::ModuleNames;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Claim<'a> {
    pub module: ModuleId,
    pub name: &'a str,
}

/// Among schemas that claim one name and cannot share a type, the first in this order keeps it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Pinned,
    Unchanged,
    Changed,
    New,
}

pub struct Claims<'a> {
    claims: Vec<Option<Claim<'a>>>,
    ranks: Vec<Rank>,
    /// Schemas of the same name, shape and module have the same class. Without claims they are one type.
    classes: Vec<(usize, ModuleId)>,
}

impl<'a> Claims<'a> {
    pub fn new(
        api: &Api,
        modules: &[ModuleNames],
        matches: &Matches<'a>,
        config: &'a Config,
        classes: Vec<(usize, ModuleId)>,
    ) -> Self {
        let names = modules.iter().map(|module| &module.name[..]);
        let today: HashMap<_, _> = names.zip((0..).map(ModuleId)).collect();
        // A module that a pin has renamed takes its types along.
        let mut earlier = today.clone();
        for (tag, name) in &matches.lock.modules {
            earlier.extend(api.product(tag).map(|id| (&name[..], id)));
        }

        let (mut claims, mut ranks) = (Vec::new(), Vec::new());
        for id in api.schemas.ids() {
            let found = &matches[id];
            let locked = found.earlier.and_then(|old| {
                let (module, name) = old.path.split_once("::")?;
                earlier.get(module).map(|&module| Claim { module, name })
            });
            // The user's pin wins over the lock, and the lock over the profile's.
            let is_settled =
                locked.is_some() && found.earlier.is_some_and(|old| !old.locked.provisional);
            let of_profile = config.profile_pins.types.get(&api.schemas[id].origin.id);
            let pinned = found.pin.or(of_profile.filter(|_| !is_settled)).map(|pin| {
                let (module, name) = split_pin(pin);
                let module = module.and_then(|name| today.get(name).copied());
                let module = module.or(locked.map(|claim| claim.module));
                let module = module.unwrap_or(api.schemas[id].module);
                Claim { module, name }
            });
            ranks.push(match found.earlier {
                _ if found.pin.is_some() && pinned != locked => Rank::Pinned,
                Some(old) if old.fingerprint.shape == found.fingerprint.shape => Rank::Unchanged,
                Some(_) => Rank::Changed,
                None => Rank::New,
            });
            claims.push(pinned.or(locked));
        }

        // A new schema that equals one with a claim shares that claim.
        let claimed = classes.iter().zip(&claims).rev();
        let by_class: HashMap<_, _> =
            (claimed.filter_map(|(class, own)| Some((class, (*own)?)))).collect();
        for (class, claim) in classes.iter().zip(&mut claims) {
            *claim = claim.or_else(|| by_class.get(class).copied());
        }
        Self {
            claims,
            ranks,
            classes,
        }
    }

    pub fn of(&self, id: SchemaId) -> Option<&Claim<'a>> {
        self.claims[id.0].as_ref()
    }

    /// Takes the claim from each schema that can no longer share a type with the others that have it.
    /// True if there was any, since the schemas that use it may then have to part too.
    pub fn split(&mut self, definitions: &[Definition]) -> bool {
        let claimed = (self.claims.iter().zip(0..)).filter_map(|(claim, at)| claim.zip(Some(at)));
        let groups = claimed.into_group_map();
        let owner = |id: SchemaId| self.of(id).ok_or(self.classes[id.0]);
        let is_one_type = |a, b| owner(a) == owner(b);
        let has_parted = |id: SchemaId| self.of(id).is_none() && self.ranks[id.0] != Rank::New;
        let mut parting = Vec::new();
        for mut group in groups.into_values().filter(|group| group.len() > 1) {
            group.sort_by_key(|&at| (self.ranks[at], definitions[at].kind.uses().any(has_parted)));
            let mut shared = definitions[group[0]].clone();
            for &index in &group[1..] {
                match combine(&shared, &definitions[index], is_one_type) {
                    Some(wider) => shared = wider,
                    None => parting.push(index),
                }
            }
        }
        parting.iter().for_each(|&index| self.claims[index] = None);
        !parting.is_empty()
    }
}
