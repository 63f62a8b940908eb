//! Telling apart types of one name by what a reader knows of them: where they are used.

use std::collections::{BTreeSet, HashSet};

use super::types::{append, root_name};
use super::words::{style_of, with_symbols_named};
use super::{Case, Namespace, Speller, singular};
use crate::model::{Api, Direction, Kind, Operation, TypeId};

type Words = Vec<String>;

/// Words of tags and paths that tell nothing apart.
const NOISE: [&str; 22] = [
    "a",
    "an",
    "and",
    "api",
    "the",
    "of",
    "or",
    "for",
    "to",
    "get",
    "manage",
    "management",
    "operation",
    "public",
    "dto",
    "model",
    "doc",
    "data",
    "receive",
    "send",
    "profile",
    "service",
];

/// What can tell two types apart, the most telling first.
#[derive(Clone, Copy, PartialEq)]
enum Clue {
    Resource,
    Section,
    Direction,
    Version,
    Owner,
}

const CLUES: [Clue; 5] = [
    Clue::Resource,
    Clue::Section,
    Clue::Direction,
    Clue::Version,
    Clue::Owner,
];

/// Who uses each type.
pub struct Usage<'a> {
    api: &'a Api,
    speller: &'a Speller,
    owners: Vec<Vec<TypeId>>,
    endpoints: Vec<Vec<(&'a Operation, Direction)>>,
}

/// A type, with every endpoint that leads to it.
struct Namesake<'a> {
    id: TypeId,
    endpoints: Vec<(&'a Operation, Direction)>,
}

impl Namesake<'_> {
    fn weight(&self) -> (usize, usize) {
        let calls = self
            .endpoints
            .iter()
            .filter(|(endpoint, _)| !endpoint.is_webhook);
        (calls.count(), self.endpoints.len())
    }
}

impl<'a> Usage<'a> {
    pub fn new(api: &'a Api, speller: &'a Speller) -> Self {
        let mut owners = vec![Vec::new(); api.types.len()];
        for owner in api
            .types
            .ids()
            .filter(|&id| !matches!(api.types[id].kind, Kind::Alias(_)))
        {
            api.types[owner]
                .kind
                .uses()
                .for_each(|used| owners[used.0].push(owner));
        }
        let mut endpoints = vec![Vec::new(); api.types.len()];
        for endpoint in api.endpoints() {
            for (id, direction) in endpoint
                .uses()
                .filter_map(|it| Some((it.ty.named()?, it.direction)))
            {
                endpoints[id.0].push((endpoint, direction));
            }
        }
        Self {
            api,
            speller,
            owners,
            endpoints,
        }
    }

    /// Names those of `ids` that have no name yet.
    pub fn tell_apart(&self, ids: &[TypeId], space: &mut Namespace<'_>) -> Vec<(TypeId, String)> {
        let base = self.name_words(ids[0]);
        let all: Vec<_> = ids.iter().map(|&id| self.namesake(id)).collect();
        let clues = CLUES.map(|clue| self.qualifiers(clue, &all, &base));
        let name = |index: usize, chosen: &[usize]| {
            let words = chosen.iter().rev().fold(base.clone(), |name, &clue| {
                match (CLUES[clue], &clues[clue][index]) {
                    (Clue::Version, version) => [name, version.clone()].concat(),
                    (_, qualifier) => append(qualifier.clone(), name),
                }
            });
            self.speller.join(&words, Case::Pascal)
        };

        let singles = (0..CLUES.len()).map(|clue| vec![clue]);
        let pairs = (0..CLUES.len()).flat_map(|a| (a + 1..CLUES.len()).map(move |b| vec![a, b]));
        let mut choices: Vec<_> = singles.chain(pairs).collect();
        let preferred = self.preferred_clue(&all);
        choices
            .sort_by_key(|chosen| !matches!(chosen[..], [clue] if Some(CLUES[clue]) == preferred));
        let plain = self.speller.join(&base, Case::Pascal);
        let most_uses = all.iter().map(Namesake::weight).max();
        let mut waiting: Vec<_> = (0..ids.len())
            .filter(|&it| self.api.types[ids[it]].name.is_empty())
            .collect();
        let mut named = Vec::new();
        // Take the clues that name the most of them at once, and go on with the rest.
        while !waiting.is_empty() {
            let solutions = choices.iter().map(|chosen| {
                let names: Vec<_> = waiting
                    .iter()
                    .map(|&index| (index, name(index, chosen)))
                    .collect();
                let is_unique =
                    |name: &str| names.iter().filter(|(_, other)| other == name).count() == 1;
                names
                    .iter()
                    .filter(|(_, name)| space.is_free(name) && is_unique(name))
                    .cloned()
                    .collect::<Vec<_>>()
            });
            // The plain name may only stay with the type that users meet most.
            let solutions = solutions.map(|mut names| {
                names.retain(|(index, name)| {
                    *name != plain || Some(all[*index].weight()) == most_uses
                });
                names
            });
            let best = solutions
                .min_by_key(|names| std::cmp::Reverse(names.len()))
                .unwrap_or_default();
            if best.is_empty() {
                break;
            }
            waiting.retain(|index| best.iter().all(|(other, _)| other != index));
            named.extend(
                best.into_iter()
                    .filter(|(_, name)| space.take(name))
                    .map(|(index, name)| (ids[index], name)),
            );
        }
        for index in waiting {
            named.push((
                ids[index],
                space.take_first(self.last_resorts(&all[index], &all, &base)),
            ));
        }
        named
    }

    /// A type alone, whose name is merely reserved, goes by its owner. Types of different
    /// versions of one API go by the version.
    fn preferred_clue(&self, all: &[Namesake<'a>]) -> Option<Clue> {
        let first_words = |clue| {
            let shared = all
                .iter()
                .map(move |it| common_words(&self.words_of_each_use(clue, it)));
            shared
                .map(|words| words.into_iter().next())
                .collect::<HashSet<_>>()
        };
        let (versions, apis) = (first_words(Clue::Version), first_words(Clue::Resource));
        match all {
            [_] => Some(Clue::Owner),
            _ if versions.len() == all.len() && !versions.contains(&None) && apis.len() == 1 => {
                Some(Clue::Version)
            }
            _ => None,
        }
    }

    fn name_words(&self, id: TypeId) -> Words {
        let origin = self.api.types[id].origin();
        self.speller.words(&format!(
            "{} {}",
            root_name(origin),
            origin.steps.last().map_or("", String::as_str)
        ))
    }

    fn namesake(&self, id: TypeId) -> Namesake<'a> {
        let (mut seen, mut pending, mut endpoints) = (HashSet::from([id]), vec![id], Vec::new());
        while let Some(id) = pending.pop() {
            endpoints.extend(&self.endpoints[id.0]);
            pending.extend(
                self.owners[id.0]
                    .iter()
                    .filter(|&&owner| seen.insert(owner)),
            );
        }
        Namesake { id, endpoints }
    }

    /// For each namesake, the words that `clue` gives it and not all the others. Perhaps none.
    fn qualifiers(&self, clue: Clue, all: &[Namesake<'a>], base: &Words) -> Vec<Words> {
        let module = self.api.module(self.api.types[all[0].id].module);
        let obvious = [base.clone(), self.speller.words(&module.name)].concat();
        let is_obvious = |word: &String| {
            NOISE.contains(&word.as_str())
                || obvious
                    .iter()
                    .any(|it| it == word || singular(it).as_ref() == Some(word))
        };
        let uses: Vec<Vec<Words>> = all
            .iter()
            .map(|it| self.words_of_each_use(clue, it))
            .collect();
        let shared: Vec<Words> = uses.iter().map(|uses| common_words(uses)).collect();
        let qualifier = |(index, words): (usize, &Words)| {
            let rivals = || {
                shared
                    .iter()
                    .enumerate()
                    .filter(move |(other, _)| *other != index)
                    .map(|(_, words)| words)
            };
            let is_telling = |word: &&String| {
                !is_obvious(word) && (all.len() == 1 || !rivals().all(|it| it.contains(word)))
            };
            let mut telling: Words = words.iter().filter(is_telling).cloned().collect();
            // As few words as will do, from the most general on.
            let enough = (1..telling.len()).find(|&count| {
                rivals().all(|it| !telling[..count].iter().all(|word| it.contains(word)))
            });
            telling.truncate(enough.filter(|_| clue != Clue::Owner).unwrap_or(3));
            telling
        };
        shared.iter().enumerate().map(qualifier).collect()
    }

    fn words_of_each_use(&self, clue: Clue, namesake: &Namesake<'a>) -> Vec<Words> {
        let singulars = |text: &str| {
            self.speller
                .words(text)
                .into_iter()
                .map(|word| singular(&word).unwrap_or(word))
                .collect()
        };
        if clue == Clue::Owner {
            let owners = self.owners[namesake.id.0]
                .iter()
                .filter(|&&owner| owner != namesake.id);
            return owners.map(|&owner| self.name_words(owner)).collect();
        }
        let of_endpoint = |&(endpoint, direction): &(&Operation, Direction)| {
            let segments = endpoint
                .path
                .split('/')
                .filter(|it| !it.contains('{') && !endpoint.is_webhook);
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
        namesake.endpoints.iter().map(of_endpoint).collect()
    }

    /// For a type that is used in the same places as a namesake, or nowhere.
    fn last_resorts(
        &self,
        namesake: &Namesake<'a>,
        all: &[Namesake<'a>],
        base: &Words,
    ) -> Vec<String> {
        let def = &self.api.types[namesake.id];
        let (written, plain) = (super::without_hash(root_name(def.origin())), base.join(" "));
        let before = |words: Words| append(words, base.clone()).join(" ");
        let mut texts = vec![plain.clone(), with_symbols_named(&written)];
        if all.len() == 1 {
            texts.extend(
                (def.module.0 > 0)
                    .then(|| before(self.speller.words(&self.api.module(def.module).name))),
            );
            texts.push(format!("{plain} model"));
        }
        let owners: BTreeSet<_> = self.owners[namesake.id.0]
            .iter()
            .map(|&it| self.name_words(it))
            .collect();
        texts.extend(owners.into_iter().map(before));
        let operations: BTreeSet<_> = namesake.endpoints.iter().map(|(it, _)| &it.id).collect();
        texts.extend(
            operations
                .into_iter()
                .take(1)
                .map(|id| before(self.speller.words(id))),
        );

        let others = all
            .iter()
            .filter(|other| other.id != namesake.id)
            .map(|it| &self.api.types[it.id].kind);
        let theirs: HashSet<_> = others
            .flat_map(|kind| kind.members())
            .map(|(key, _)| key)
            .collect();
        let own = def
            .kind
            .members()
            .into_iter()
            .map(|(key, _)| key)
            .filter(|key| !theirs.contains(key) && *key != "*");
        texts.extend(own.take(1).map(|key| format!("{plain} with {key}")));
        texts.push(format!("{plain} {}", style_of(&written)));
        texts
    }
}

/// The words that every list has, in the order of the first.
fn common_words(lists: &[Words]) -> Words {
    let everywhere = lists
        .first()
        .into_iter()
        .flatten()
        .filter(|word| lists.iter().all(|list| list.contains(word)));
    everywhere
        .cloned()
        .collect::<indexmap::IndexSet<_>>()
        .into_iter()
        .collect()
}

/// `2` and `v2` are "v2".
fn version(segment: &str) -> Option<String> {
    let number: u8 = segment.strip_prefix('v').unwrap_or(segment).parse().ok()?;
    Some(format!("v{number}"))
}
