//! The two guarantees of `docs/upgrading.md`, under random edits of every kind.

mod edits;
mod oracle;
mod program;
#[expect(dead_code, reason = "the workspace's tests use the rest")]
#[path = "../../../../../tests/src/scratch.rs"]
mod scratch;
mod slice;

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use infobip_codegen::{Inputs, generate};
use serde_json::Value;

use self::edits::Kind;
use self::oracle::Files;
use self::scratch::Scratch;
use super::{CONFIG, document};
use crate::reference::shared;
use crate::{BINARY, Desk, assert_has};

/// A document and its crate, against which edited documents are tried.
struct Baseline {
    desk: Desk,
    has_config: bool,
    document: Value,
    files: Files,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    NoChanges,
    Compatible,
    Breaking,
    /// The edits left no valid document.
    Refused,
}

impl Baseline {
    fn new(document: Value, config: Option<&str>) -> Self {
        let desk = Desk::new();
        desk.write("config.toml", config.unwrap_or_default());
        desk.write("old.json", &document.to_string());
        let mut baseline = Self {
            desk,
            has_config: config.is_some(),
            document,
            files: Files::new(),
        };
        baseline.files = generate(&baseline.inputs("old.json")).unwrap().files;
        baseline
            .desk
            .write("manifest.json", &baseline.files["manifest.json"]);
        baseline
    }

    fn shop() -> Self {
        let mut shop = document::shop();
        let additions = "@A.Card/properties/number/format = password
            dropLine/parameters/3/schema/format = password
            @A.NewOrder/properties/tip = {type: [integer, 'null']}";
        document::edit(&mut shop, additions);
        Self::new(shop, Some(CONFIG))
    }

    fn inputs(&self, spec: &str) -> Inputs {
        let config = self.has_config.then(|| self.desk.path("config.toml"));
        let manifest = Some(self.desk.path("manifest.json")).filter(|it| it.exists());
        let inputs = config
            .iter()
            .fold(Inputs::new(self.desk.path(spec)), Inputs::config);
        manifest.iter().fold(inputs, Inputs::manifest)
    }

    /// Writes the document after these edits. Returns it, with those that found something to work on.
    fn edit(&self, kinds: &[Kind], rng: &mut Rng) -> (Value, Vec<Kind>) {
        let (mut document, mut made) = (self.document.clone(), kinds.to_vec());
        made.retain(|it| edits::apply(it, &mut document, rng));
        self.desk.write("new.json", &document.to_string());
        (document, made)
    }

    /// Makes these edits, runs `diff`, and holds it to what it says.
    fn attempt(&self, kinds: &[Kind], rng: &mut Rng) -> Option<Attempt> {
        let (document, edits) = Some(self.edit(kinds, rng)).filter(|it| !it.1.is_empty())?;
        let mut command = self.desk.command(BINARY);
        command.args("diff old.json new.json --manifest manifest.json".split(' '));
        command.args(self.has_config.then_some("--config=config.toml"));
        let output = command.output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        let verdict = match output.status.code() {
            Some(0) if report.starts_with("No changes") => Verdict::NoChanges,
            Some(0) => Verdict::Compatible,
            Some(1) => Verdict::Breaking,
            Some(2) => Verdict::Refused,
            _ => panic!("{edits:?}: {}", String::from_utf8_lossy(&output.stderr)),
        };
        let generated = || generate(&self.inputs("new.json")).map(|it| it.files);
        let (mut files, mut broken) = (Files::new(), Vec::new());
        match verdict {
            Verdict::NoChanges => {
                broken = oracle::differences(&self.files, &generated().unwrap());
                let rules = [&self.document, &document].map(edits::marked_rules);
                broken.extend(rules[0].symmetric_difference(&rules[1]).cloned());
            }
            Verdict::Compatible => {
                files = generated().unwrap();
                broken = oracle::losses(&self.files, &files);
                if !edits.iter().any(|it| edits::MAY_LIFT_A_LIMIT.contains(it)) {
                    broken.extend(oracle::lost_limits(&self.files, &files));
                }
            }
            Verdict::Breaking if edits.iter().all(|it| edits::HARMLESS.contains(it)) => {
                broken.push("these break nothing".into());
            }
            Verdict::Breaking => {}
            Verdict::Refused => broken.extend(generated().ok().map(|_| "it is valid".into())),
        }
        let fault = (!broken.is_empty()).then(|| {
            let folder = tempfile::tempdir().unwrap().keep();
            for name in ["old.json", "new.json"] {
                std::fs::copy(self.desk.path(name), folder.join(name)).unwrap();
            }
            format!("{edits:?}, kept in {folder:?}: {broken:#?}, but:\n{report}")
        });
        Some(Attempt {
            edits,
            document,
            files,
            verdict,
            fault,
        })
    }
}

struct Attempt {
    edits: Vec<Kind>,
    document: Value,
    /// The new crate, if it is compatible.
    files: Files,
    verdict: Verdict,
    fault: Option<String>,
}

#[derive(Default)]
struct Tally {
    rounds: usize,
    edits: usize,
    kinds: BTreeSet<Kind>,
    /// The kinds that `diff` has let pass.
    passed: BTreeSet<Kind>,
    verdicts: BTreeMap<Verdict, usize>,
    faults: Vec<String>,
}

impl Tally {
    /// The next kind: alone, and then with up to five more. Those are kinds that have passed, since one
    /// change that is plainly breaking would leave nothing to check.
    fn round(&mut self, baseline: &Baseline, rng: &mut Rng) {
        let kinds = edits::kinds();
        let kind = kinds[self.rounds % kinds.len()];
        self.rounds += 1;
        let others = (0..rng.usize(1..=5)).filter_map(|_| rng.choice(&self.passed).copied());
        for chosen in [vec![kind], others.chain([kind]).collect()] {
            let Some(attempt) = baseline.attempt(&chosen, rng) else {
                return;
            };
            if attempt.verdict <= Verdict::Compatible {
                self.passed.extend(&attempt.edits);
            }
            self.edits += attempt.edits.len();
            self.kinds.extend(attempt.edits);
            *self.verdicts.entry(attempt.verdict).or_default() += 1;
            self.faults
                .extend(attempt.fault.inspect(|it| println!("{it}")));
        }
    }

    fn assert_sound(&self) {
        let (edits, kinds) = (self.edits, self.kinds.len());
        println!("{edits} edits of {kinds} kinds: {:?}", self.verdicts);
        assert_eq!(self.faults.len(), 0);
        for verdict in [Verdict::NoChanges, Verdict::Compatible, Verdict::Breaking] {
            assert!(self.verdicts.contains_key(&verdict), "{verdict:?}");
        }
    }
}

#[test]
fn both_hold_for_every_kind_of_edit() {
    let (mut tally, shop, mut rng) = (Tally::default(), Baseline::shop(), Rng::with_seed(1));
    edits::kinds()
        .iter()
        .for_each(|_| tally.round(&shop, &mut rng));
    tally.assert_sound();
    assert_eq!(tally.kinds, edits::kinds().into_iter().collect());
}

/// Else the guarantees would hold because the oracle is blind.
#[test]
fn the_oracle_sees_what_is_lost() {
    let shop = Baseline::shop();
    let after = |script| {
        let mut document = shop.document.clone();
        document::edit(&mut document, script);
        shop.desk.write("new.json", &document.to_string());
        generate(&shop.inputs("new.json")).unwrap().files
    };
    let files = after(
        "- @A.Card/properties/number/format
         - dropLine/parameters/3/schema/format
         - dropLine/parameters/2/schema/maxLength
         - @C.Shelf/properties/items/maxItems
         - @A.Order/properties/total",
    );
    let mut lost = oracle::losses(&shop.files, &files);
    lost.extend(oracle::lost_limits(&shop.files, &files));
    assert_has(
        &lost.join("\n"),
        &[
            "Card hides number",
            "drop_line hides",
            "drop_line checks MaxLength",
            "Shelf checks MaxItems",
            "Order.total",
        ],
    );
    assert_ne!(oracle::differences(&shop.files, &files), [""; 0]);

    let mut retried = shop.files.clone();
    for text in retried.values_mut() {
        *text = text.replace(r#"method: "POST","#, r#"method: "POST", repeatable: true,"#);
    }
    assert_eq!(
        oracle::losses(&shop.files, &retried),
        ["orders::PlaceOrder is not retried"]
    );
}

#[test]
#[ignore = "needs ../shared"]
fn exhaustive_both_hold_on_product_documents() {
    try_slices_of("infobip/products", "messenger.json sms.json people.json");
}

#[test]
#[ignore = "needs ../shared"]
fn exhaustive_both_hold_on_corpus_documents() {
    let names = "redocly.yaml ollama.yaml adyen.yaml twilio.yaml komga.json kratos.json \
        kubernetes.json oxide.json prefect.json discord.json box.json";
    try_slices_of("corpus", names);
}

/// `UPGRADE_SEED` gives other slices and edits.
fn try_slices_of(folder: &str, names: &str) {
    const EDITS: usize = 1000;
    const ROUNDS_PER_SLICE: usize = 8;
    let seed = std::env::var("UPGRADE_SEED").map_or(1, |it| it.parse().unwrap());
    let (mut tally, mut rng) = (Tally::default(), Rng::with_seed(seed));
    let documents: Vec<_> = names
        .split(' ')
        .map(|name| {
            let text = std::fs::read_to_string(shared(folder).join(name)).unwrap();
            let document = text
                .parse()
                .or_else(|_| serde_yaml::from_str::<Value>(&text));
            (name, document.unwrap())
        })
        .collect();
    for (name, document) in documents.iter().cycle() {
        let baseline = Baseline::new(slice::of(document, &mut rng), None);
        (0..ROUNDS_PER_SLICE).for_each(|_| tally.round(&baseline, &mut rng));
        println!("{name}: {} edits so far", tally.edits);
        if tally.edits >= EDITS {
            return tally.assert_sound();
        }
    }
}

/// Each edit that `diff` lets pass makes the next version. So one build tries them all: the last crate
/// must take the program of every version.
#[test]
fn the_compiler_agrees_with_the_second() {
    let (mut baseline, mut rng) = (Baseline::shop(), Rng::with_seed(2));
    let mut programs = vec![program::using_all_of(&baseline.files)];
    for kind in edits::kinds() {
        let Some(attempt) = baseline.attempt(&[kind], &mut rng) else {
            continue;
        };
        assert_eq!(attempt.fault, None);
        if attempt.verdict == Verdict::Compatible {
            baseline
                .desk
                .write("old.json", &attempt.document.to_string());
            baseline
                .desk
                .write("manifest.json", &attempt.files["manifest.json"]);
            programs.push(program::using_all_of(&attempt.files));
            (baseline.document, baseline.files) = (attempt.document, attempt.files);
        }
    }
    assert!(programs.len() > 10, "only {} versions", programs.len());
    let versions = programs.iter().enumerate();
    let source = versions
        .map(|(at, it)| format!("mod version_{at} {{\n{it}}}\n"))
        .collect::<String>();
    let scratch = Scratch::generate("guarantees", &baseline.inputs("old.json"));
    scratch.write(
        "tests/versions.rs",
        &format!("#![allow(warnings)]\n{source}"),
    );
    scratch.cargo("check", &["--test", "versions"]);
}
