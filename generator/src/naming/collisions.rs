//! Telling apart types of one name by what a reader knows of them: where they are used.
//!
//! People has two schemas named `BatchDeleteRequest`, one under `/persons` and one under `/companies`.
//! The word that differs goes before the name, which gives `CompanyBatchDeleteRequest`.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

use indexmap::IndexSet;

use super::phrases::append;
use super::{Context, Words};
use crate::merge::TypeId;
use crate::model::{Direction, Kind, ModuleId, Operation, reachable};
use crate::text::{self, Case, Namespace, singular};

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

/// Who uses each type directly.
pub struct Usage<'a> {
    context: &'a Context<'a>,
    owners: Vec<Vec<TypeId>>,
    endpoints: Vec<Vec<(&'a Operation, Direction)>>,
}

/// One of the types of a name, with every endpoint that leads to it.
struct Namesake<'a> {
    id: TypeId,
    endpoints: Vec<(&'a Operation, Direction)>,
}

impl Namesake<'_> {
    /// How often users meet it. Calls count for more than webhooks.
    fn weight(&self) -> (usize, usize) {
        let calls = self.endpoints.iter().filter(|it| !it.0.is_webhook);
        (calls.count(), self.endpoints.len())
    }
}

impl<'a> Usage<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        let merged = context.merged;
        let mut owners = vec![Vec::new(); merged.types.len()];
        for owner in merged.ids() {
            if !matches!(merged[owner].kind, Kind::Alias(_)) {
                merged.uses(owner).for_each(|it| owners[it.0].push(owner));
            }
        }
        let mut endpoints = vec![Vec::new(); merged.types.len()];
        for (schema, endpoint, direction) in merged.api.plain_roots() {
            endpoints[merged.type_of(schema).0].push((endpoint, direction));
        }
        Self {
            context,
            owners,
            endpoints,
        }
    }

    /// Names those of `ids` that have no name yet.
    pub fn tell_apart(&self, ids: &[TypeId], space: &mut Namespace, names: &mut [Option<String>]) {
        let base = self.name_words(ids[0]);
        let plain = self.context.speller.join(&base, Case::Pascal);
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
            self.context.speller.join(&words, Case::Pascal)
        };

        let mut choices = Vec::from(CLUES.map(|clue| vec![clue]));
        for (at, &first) in CLUES.iter().enumerate() {
            choices.extend(CLUES[at + 1..].iter().map(|&second| vec![first, second]));
        }
        let preferred = Vec::from_iter(self.preferred_clue(&all));
        choices.sort_by_key(|clues| *clues != preferred);

        // Take the clues that name the most of them at once, and go on with the rest.
        let mut waiting: Vec<_> = (0..ids.len())
            .filter(|&at| names[ids[at].0].is_none())
            .collect();
        while !waiting.is_empty() {
            let solutions = choices.iter().map(|clues| {
                let tried: Vec<_> = waiting
                    .iter()
                    .map(|&at| (at, qualified(at, clues)))
                    .collect();
                let is_usable = |(at, name): &&(usize, String)| {
                    space.is_free(name)
                        && tried.iter().filter(|it| it.1 == *name).count() == 1
                        // The plain name may only stay with the type that users meet most.
                        && (*name != plain || Some(all[*at].weight()) == most_uses)
                };
                tried.iter().filter(is_usable).cloned().collect::<Vec<_>>()
            });
            let best = solutions.min_by_key(|it| Reverse(it.len()));
            let Some(best) = best.filter(|it| !it.is_empty()) else {
                break;
            };
            for (at, name) in best {
                waiting.retain(|&it| it != at);
                names[ids[at].0] = space.take(&name).then_some(name);
            }
        }
        for at in waiting {
            names[ids[at].0] = Some(space.take_first(self.last_resorts(&all[at], &all, &base)));
        }
    }

    /// A type alone, whose name is merely reserved, goes by its owner. Types of different
    /// versions of one API go by the version.
    fn preferred_clue(&self, all: &[Namesake<'a>]) -> Option<Clue> {
        let first_words = |clue| -> HashSet<_> {
            let first = |it| self.words(clue, it).into_iter().next();
            all.iter().map(first).collect()
        };
        let (versions, apis) = (first_words(Clue::Version), first_words(Clue::Resource));
        let differ_in_version = versions.len() == all.len() && !versions.contains(&None);
        match all {
            [_] => Some(Clue::Owner),
            _ => (differ_in_version && apis.len() == 1).then_some(Clue::Version),
        }
    }

    fn name_words(&self, id: TypeId) -> Words {
        let origin = self.context.merged.origin(id);
        let step = origin.steps.last().map_or("", String::as_str);
        (self.context.speller).words(&format!("{} {step}", origin.root_name()))
    }

    fn module_words(&self, id: TypeId) -> Words {
        (self.context.speller).words(&self.context.modules[self.context.merged[id].module.0].name)
    }

    fn namesake(&self, id: TypeId) -> Namesake<'a> {
        let holders = reachable([id], |it| self.owners[it.0].iter().copied());
        let endpoints = holders.iter().flat_map(|it| &self.endpoints[it.0]);
        let endpoints = endpoints.copied().collect();
        Namesake { id, endpoints }
    }

    /// For each namesake, the words that `clue` gives it and not all the others. Perhaps none.
    fn qualifiers(&self, clue: Clue, all: &[Namesake<'a>], base: &Words) -> Vec<Words> {
        let obvious = [base.clone(), self.module_words(all[0].id)].concat();
        let is_obvious = |word: &String| {
            let is_it = |it: &String| it == word || singular(it).as_ref() == Some(word);
            NOISE.split(' ').any(|it| it == word) || obvious.iter().any(is_it)
        };
        let lists: Vec<_> = all.iter().map(|it| self.words(clue, it)).collect();
        let qualifier = |(index, words): (usize, &Words)| {
            let rivals = || lists[..index].iter().chain(&lists[index + 1..]);
            let is_everywhere = |word| all.len() > 1 && rivals().all(|it| it.contains(word));
            let telling = words
                .iter()
                .filter(|it| !is_obvious(it) && !is_everywhere(it));
            let mut telling: Words = telling.cloned().collect();
            // As few words as will do, from the most general on.
            let enough = (1..telling.len()).find(|&count| {
                rivals().all(|it| !telling[..count].iter().all(|word| it.contains(word)))
            });
            telling.truncate(enough.filter(|_| clue != Clue::Owner).unwrap_or(3));
            telling
        };
        lists.iter().enumerate().map(qualifier).collect()
    }

    /// The words that `clue` gives for every use of the type, in the order of the first.
    fn words(&self, clue: Clue, namesake: &Namesake<'a>) -> Words {
        let singulars = |text: &str| {
            let words = self.context.speller.words(text).into_iter();
            words.map(|word| singular(&word).unwrap_or(word)).collect()
        };
        let of_endpoint = |&(endpoint, direction): &(&Operation, Direction)| -> Words {
            let path = if endpoint.is_webhook {
                ""
            } else {
                &endpoint.path
            };
            let segments = path.split('/').filter(|it| !it.contains('{'));
            let (versions, resources): (Vec<_>, Vec<_>) =
                segments.partition(|it| version(it).is_some());
            match (clue, direction) {
                (Clue::Resource, _) => singulars(&resources.join(" ")),
                (Clue::Section, _) => singulars(&endpoint.sections.join(" ")),
                (Clue::Version, _) => versions.into_iter().filter_map(version).take(1).collect(),
                _ if endpoint.is_webhook => vec!["webhook".into()],
                (_, Direction::Sent) => vec!["request".into()],
                (_, Direction::Received) => vec!["response".into()],
            }
        };
        let owners = self.owners[namesake.id.0]
            .iter()
            .filter(|it| **it != namesake.id);
        let lists: Vec<_> = match clue {
            Clue::Owner => owners.map(|&owner| self.name_words(owner)).collect(),
            _ => namesake.endpoints.iter().map(of_endpoint).collect(),
        };
        let is_everywhere = |word: &&String| lists.iter().all(|list| list.contains(word));
        let shared: IndexSet<_> = lists
            .iter()
            .take(1)
            .flatten()
            .filter(is_everywhere)
            .collect();
        shared.into_iter().cloned().collect()
    }

    /// For a type that is used in the same places as a namesake, or nowhere.
    fn last_resorts(
        &self,
        namesake: &Namesake<'a>,
        all: &[Namesake<'a>],
        base: &Words,
    ) -> Vec<String> {
        let (id, merged, plain) = (namesake.id, self.context.merged, base.join(" "));
        let written = merged.origin(id).root_name();
        let before = |words: Words| append(words, base.clone()).join(" ");
        let mut texts = vec![plain.clone(), text::with_symbols_named(written)];
        if all.len() == 1 {
            let is_in_product = merged[id].module != ModuleId::COMMON;
            texts.extend(is_in_product.then(|| before(self.module_words(id))));
            texts.push(format!("{plain} model"));
        }
        let owners: BTreeSet<_> = self.owners[id.0]
            .iter()
            .map(|&it| self.name_words(it))
            .collect();
        texts.extend(owners.into_iter().map(before));
        let operation = namesake.endpoints.iter().map(|(it, _)| &it.id).min();
        texts.extend(operation.map(|id| before(self.context.speller.words(id))));

        let keys = |id: TypeId| merged[id].kind.members().into_iter().map(|(key, _)| key);
        let others = all.iter().filter(|other| other.id != id);
        let theirs: HashSet<_> = others.flat_map(|it| keys(it.id)).collect();
        let own = keys(id).find(|key| !theirs.contains(key) && *key != "*");
        texts.extend(own.map(|key| format!("{plain} with {key}")));
        texts.push(format!("{plain} {}", text::style_of(&written)));
        texts
    }
}

/// `2` and `v2` are "v2".
fn version(segment: &str) -> Option<String> {
    let number: u8 = segment.strip_prefix('v').unwrap_or(segment).parse().ok()?;
    Some(format!("v{number}"))
}
