//! Telling apart types of one name by what a reader knows of them: where they are used.
//!
//! People has two schemas named `BatchDeleteRequest`, one under `/persons` and one under `/companies`.
//! The word that differs goes before the name, which gives `CompanyBatchDeleteRequest`.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

use indexmap::IndexSet;

use super::context::Context;
use super::phrases::{Words, append};
use crate::merge::TypeId;
use crate::model::{Direction, Kind, ModuleId, Operation, reachable};
use crate::text::{self, Namespace, is_one_of, singular};

/// Words of tags and paths that tell nothing apart.
const NOISE: &str = "a an and api the of or for to get manage management operation public dto model doc \
    data receive send profile service";

/// What can tell two types apart, the most telling first.
#[derive(Clone, Copy, PartialEq)]
enum Clue {
    Resource,
    Section,
    Direction,
    Version,
    /// The types that hold it.
    Owner,
}

const CLUES: [Clue; 5] = [
    Clue::Resource,
    Clue::Section,
    Clue::Direction,
    Clue::Version,
    Clue::Owner,
];

/// An endpoint, and whether it sends the type or receives it.
type Use<'a> = (&'a Operation, Direction);

/// One of the types of a name, with every endpoint that leads to it.
struct Namesake<'a> {
    id: TypeId,
    uses: Vec<Use<'a>>,
}

impl Namesake<'_> {
    /// How often users meet it. Calls count for more than webhooks.
    fn weight(&self) -> (usize, usize) {
        let calls = self.uses.iter().filter(|(user, _)| !user.is_webhook);
        (calls.count(), self.uses.len())
    }
}

/// Who uses each type directly.
pub struct Usage<'a> {
    context: &'a Context<'a>,
    owners: Vec<Vec<TypeId>>,
    uses: Vec<Vec<Use<'a>>>,
}

impl<'a> Usage<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        let merged = context.merged;
        let mut owners = vec![Vec::new(); merged.types.len()];
        let is_alias = |id: TypeId| matches!(merged[id].kind, Kind::Alias(_));
        for owner in merged.ids().filter(|&id| !is_alias(id)) {
            merged.uses(owner).for_each(|id| owners[id.0].push(owner));
        }
        let mut uses = vec![Vec::new(); merged.types.len()];
        for (schema, endpoint, direction) in merged.api.plain_roots() {
            uses[merged.type_of(schema).0].push((endpoint, direction));
        }
        Self {
            context,
            owners,
            uses,
        }
    }

    /// Names those of `ids` that have no name yet.
    pub fn tell_apart(&self, ids: &[TypeId], space: &mut Namespace, names: &mut [Option<String>]) {
        let base = self.context.written(ids[0]);
        let plain = self.context.pascal(&base);
        let all: Vec<_> = ids.iter().map(|&id| self.namesake(id)).collect();
        let most_uses = all.iter().map(Namesake::weight).max();
        let qualifiers = CLUES.map(|clue| self.qualifiers(clue, &all, &base));
        let qualified = |index: usize, clues: &[Clue]| {
            let words = clues.iter().rev().fold(base.clone(), |name, &clue| {
                let qualifier = qualifiers[clue as usize][index].clone();
                match clue {
                    Clue::Version => [name, qualifier].concat(),
                    _ => append(qualifier, name),
                }
            });
            (index, self.context.pascal(&words))
        };

        let mut choices = Vec::from(CLUES.map(|clue| vec![clue]));
        for (at, &first) in CLUES.iter().enumerate() {
            choices.extend(CLUES[at + 1..].iter().map(|&second| vec![first, second]));
        }
        let preferred = self.preferred_clue(&all);
        choices.sort_by_key(|clues| clues != preferred.as_slice());

        // Take the clues that name the most of them at once, and go on with the rest.
        let mut waiting: Vec<_> = (0..ids.len()).collect();
        loop {
            waiting.retain(|&at| names[ids[at].0].is_none());
            let solutions = choices.iter().map(|clues| {
                let tried: Vec<_> = waiting.iter().map(|&at| qualified(at, clues)).collect();
                let is_usable = |(at, name): &&(usize, String)| {
                    space.is_free(name)
                        && tried.iter().filter(|(_, other)| other == name).count() == 1
                        // The plain name may only stay with the type that users meet most.
                        && (*name != plain || Some(all[*at].weight()) == most_uses)
                };
                tried.iter().filter(is_usable).cloned().collect::<Vec<_>>()
            });
            let best = solutions.min_by_key(|named| Reverse(named.len()));
            let Some(best) = best.filter(|named| !named.is_empty()) else {
                break;
            };
            for (at, name) in best {
                names[ids[at].0] = space.take(&name).then_some(name);
            }
        }
        for at in waiting {
            names[ids[at].0] = Some(space.take_first(self.last_resorts(&all[at], &all)));
        }
    }

    /// A type alone, whose name is merely reserved, goes by its owner. Types of different
    /// versions of one API go by the version.
    fn preferred_clue(&self, all: &[Namesake]) -> Option<Clue> {
        let first_words = |clue| -> HashSet<_> {
            let first = |namesake| self.words(clue, namesake).into_iter().next();
            all.iter().map(first).collect()
        };
        let (versions, apis) = (first_words(Clue::Version), first_words(Clue::Resource));
        let differ_in_version = versions.len() == all.len() && !versions.contains(&None);
        match all {
            [_] => Some(Clue::Owner),
            _ => (differ_in_version && apis.len() == 1).then_some(Clue::Version),
        }
    }

    /// What the document calls each other type that holds this one.
    fn owner_words(&self, id: TypeId) -> impl Iterator<Item = (TypeId, Words)> {
        self.owners[id.0].iter().map(|&owner| {
            let origin = self.context.merged.origin(owner);
            let step = origin.steps.last().map_or("", String::as_str);
            let text = format!("{} {step}", origin.root_name());
            (owner, self.context.words(&text))
        })
    }

    fn module_words(&self, id: TypeId) -> Words {
        let module = self.context.merged[id].module;
        self.context.words(&self.context.modules[module.0].name)
    }

    fn namesake(&self, id: TypeId) -> Namesake<'a> {
        let holders = reachable([id], |held| self.owners[held.0].iter().copied());
        let uses = holders.iter().flat_map(|holder| &self.uses[holder.0]);
        let uses = uses.copied().collect();
        Namesake { id, uses }
    }

    /// For each namesake, the words that `clue` gives it and not all the others. Perhaps none.
    fn qualifiers(&self, clue: Clue, all: &[Namesake], base: &Words) -> Vec<Words> {
        let mut obvious = [base.clone(), self.module_words(all[0].id)].concat();
        obvious.extend(obvious.clone().iter().filter_map(|word| singular(word)));
        let lists: Vec<_> = all.iter().map(|one| self.words(clue, one)).collect();
        let qualifier = |(index, mut telling): (usize, Words)| {
            let rivals = || lists[..index].iter().chain(&lists[index + 1..]);
            telling.retain(|word| {
                let is_everywhere = all.len() > 1 && rivals().all(|rival| rival.contains(word));
                !(is_everywhere || is_one_of(NOISE, word) || obvious.contains(word))
            });
            // As few words as will do, from the most general on.
            let enough = (1..telling.len()).find(|&count| {
                rivals().all(|rival| !telling[..count].iter().all(|word| rival.contains(word)))
            });
            telling.truncate(enough.filter(|_| clue != Clue::Owner).unwrap_or(3));
            telling
        };
        lists.iter().cloned().enumerate().map(qualifier).collect()
    }

    /// The words that `clue` gives for every use of the type, in the order of the first.
    fn words(&self, clue: Clue, Namesake { id, uses }: &Namesake) -> Words {
        let singulars = |parts: String| {
            let words = self.context.words(&parts).into_iter();
            words.map(|word| singular(&word).unwrap_or(word)).collect()
        };
        let of_use = |&(user, direction): &Use| -> Words {
            let segments = user.path.split('/');
            let segments = segments.filter(|part| !user.is_webhook && !part.contains('{'));
            let (versions, resources): (Vec<_>, Vec<_>) =
                segments.partition(|part| version(part).is_some());
            match (clue, direction) {
                (Clue::Resource, _) => singulars(resources.join(" ")),
                (Clue::Section, _) => singulars(user.sections.join(" ")),
                (Clue::Version, _) => versions.into_iter().filter_map(version).take(1).collect(),
                _ if user.is_webhook => vec!["webhook".into()],
                (_, Direction::Sent) => vec!["request".into()],
                (_, Direction::Received) => vec!["response".into()],
            }
        };
        let owners = self.owner_words(*id).filter(|(owner, _)| owner != id);
        let lists: Vec<_> = match clue {
            Clue::Owner => owners.map(|(_, words)| words).collect(),
            _ => uses.iter().map(of_use).collect(),
        };
        let mut shared: IndexSet<_> = lists.iter().take(1).flatten().collect();
        shared.retain(|word| lists.iter().all(|list| list.contains(word)));
        shared.into_iter().cloned().collect()
    }

    /// For a type that is used in the same places as a namesake, or nowhere.
    fn last_resorts(&self, &Namesake { id, ref uses }: &Namesake, all: &[Namesake]) -> Vec<String> {
        let (merged, base) = (self.context.merged, self.context.written(all[0].id));
        let (written, plain) = (merged.origin(id).root_name(), base.join(" "));
        let before = |words: Words| append(words, base.clone()).join(" ");
        let mut texts = vec![plain.clone(), text::with_symbols_named(written)];
        if all.len() == 1 {
            let is_in_product = merged[id].module != ModuleId::COMMON;
            texts.extend(is_in_product.then(|| before(self.module_words(id))));
            texts.push(format!("{plain} model"));
        }
        let owners: BTreeSet<_> = self.owner_words(id).map(|(_, words)| words).collect();
        texts.extend(owners.into_iter().map(before));
        let operation = uses.iter().map(|(user, _)| &user.id).min();
        texts.extend(operation.map(|id| before(self.context.words(id))));

        let keys = |id: TypeId| merged[id].kind.members().into_iter().map(|(key, _)| key);
        let others = all.iter().filter(|other| other.id != id);
        let theirs: HashSet<_> = others.flat_map(|other| keys(other.id)).collect();
        let own = keys(id).find(|key| !theirs.contains(key) && *key != "*");
        texts.extend(own.map(|key| format!("{plain} with {key}")));
        texts.push(format!("{plain} {}", text::style_of(written)));
        texts
    }
}

/// `2` and `v2` are "v2".
fn version(segment: &str) -> Option<String> {
    let number: u8 = segment.strip_prefix('v').unwrap_or(segment).parse().ok()?;
    Some(format!("v{number}"))
}
