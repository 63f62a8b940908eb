//! Telling apart types of one name by what a reader knows of them: where they are used.
//!
//! People has two schemas named `BatchDeleteRequest`, one under `/persons` and one under `/companies`.
//! The word that differs goes before the name, which gives `CompanyBatchDeleteRequest`.

use std::cmp::Reverse;
use std::collections::HashSet;

use itertools::Itertools;

use self::Clue::{Owner, Resource, Section, Version, Way};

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
    /// Whether it is in a request, a response or a webhook.
    Way,
    Version,
    /// The types that hold it.
    Owner,
}

const CLUES: [Clue; 5] = [Resource, Section, Way, Version, Owner];

/// An endpoint, and whether it sends the type or receives it.
type Use<'a> = (&'a Operation, Direction);

/// One of the types of a name, with every endpoint that leads to it.
struct Namesake<'a> {
    id: TypeId,
    uses: Vec<Use<'a>>,
    /// How often users meet it. Calls count for more than webhooks.
    weight: (usize, usize),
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
        let most_uses = all.iter().map(|one| one.weight).max();
        let qualifiers = CLUES.map(|clue| self.qualifiers(clue, &all, &base));
        let qualified = |index: usize, clues: &[Clue]| {
            let words = clues.iter().rev().fold(base.clone(), |name, &clue| {
                let qualifier = qualifiers[clue as usize][index].clone();
                match clue {
                    Version => [name, qualifier].concat(),
                    _ => append(qualifier, name),
                }
            });
            (index, self.context.pascal(&words))
        };

        let preferred = self.preferred_clue(&all);
        let choices = (1..=2).flat_map(|count| CLUES.into_iter().combinations(count));
        let choices = choices.sorted_by_key(|clues| clues != preferred.as_slice());

        // Take the clues that name the most of them at once, and go on with the rest.
        let mut waiting: Vec<_> = (0..ids.len()).collect();
        loop {
            waiting.retain(|&at| names[ids[at].0].is_none());
            let solutions = choices.as_slice().iter().map(|clues| {
                let tried: Vec<_> = waiting.iter().map(|&at| qualified(at, clues)).collect();
                let counts = tried.iter().counts_by(|(_, name)| name);
                let is_usable = |(at, name): &&(usize, String)| {
                    // The plain name may only stay with the type that users meet most.
                    let may_have_it = *name != plain || Some(all[*at].weight) == most_uses;
                    space.is_free(name) && counts[name] == 1 && may_have_it
                };
                tried.iter().filter(is_usable).cloned().collect_vec()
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
        let first = |clue| (all.iter()).map(move |one| self.words(clue, one).into_iter().next());
        if all.len() == 1 {
            return Some(Owner);
        }
        let differ_in_version = first(Version).flatten().unique().count() == all.len();
        (differ_in_version && first(Resource).all_equal()).then_some(Version)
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
        let uses = uses.copied().collect_vec();
        let calls = uses.iter().filter(|(user, _)| !user.is_webhook);
        let weight = (calls.count(), uses.len());
        Namesake { id, uses, weight }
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
            telling.truncate(enough.filter(|_| clue != Owner).unwrap_or(3));
            telling
        };
        lists.iter().cloned().enumerate().map(qualifier).collect()
    }

    /// The words that `clue` gives for every use of the type, in the order of the first.
    fn words(&self, clue: Clue, Namesake { id, uses, .. }: &Namesake) -> Words {
        let singulars = |parts: String| {
            let words = self.context.words(&parts).into_iter();
            words.map(|word| singular(&word).unwrap_or(word)).collect()
        };
        let of_use = |&(user, direction): &Use| -> Words {
            let segments = user.path.split('/');
            let segments = segments.filter(|part| !user.is_webhook && !part.contains('{'));
            match (clue, direction) {
                (Resource, _) => singulars(segments.filter(|own| version(own).is_none()).join(" ")),
                (Section, _) => singulars(user.sections.join(" ")),
                (Version, _) => segments.filter_map(version).take(1).collect(),
                _ if user.is_webhook => vec!["webhook".into()],
                (_, Direction::Sent) => vec!["request".into()],
                (_, Direction::Received) => vec!["response".into()],
            }
        };
        let owners = self.owner_words(*id).filter(|(owner, _)| owner != id);
        let lists: Vec<_> = match clue {
            Owner => owners.map(|(_, words)| words).collect(),
            _ => uses.iter().map(of_use).collect(),
        };
        let first = lists.iter().take(1).flatten().unique();
        let shared = first.filter(|word| lists.iter().all(|list| list.contains(word)));
        shared.cloned().collect()
    }

    /// For a type that is used in the same places as a namesake, or nowhere.
    fn last_resorts(&self, one @ &Namesake { id, .. }: &Namesake, all: &[Namesake]) -> Vec<String> {
        let (merged, base) = (self.context.merged, self.context.written(all[0].id));
        let (written, plain) = (merged.origin(id).root_name(), base.join(" "));
        let before = |words: Words| append(words, base.clone()).join(" ");
        let mut texts = vec![plain.clone(), text::with_symbols_named(written)];
        if all.len() == 1 {
            let is_in_product = merged[id].module != ModuleId::COMMON;
            texts.extend(is_in_product.then(|| before(self.module_words(id))));
            texts.push(format!("{plain} model"));
        }
        let owners = self.owner_words(id).map(|(_, words)| words);
        texts.extend(owners.sorted().map(before));
        let operation = one.uses.iter().map(|(user, _)| &user.id).min();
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
