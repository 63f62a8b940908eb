//! A run, from its inputs to its files.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::config::{Config, Layers};
use crate::diagnostic::{Diagnostic, Error, gathering_warnings};
use crate::document::{self, Overlay};
use crate::lock::{Lock, RunFiles};
use crate::manifest::{self, Manifest};
use crate::model::Api;
use crate::sdk::{self, Sdk};
use crate::{emit, lower, matching, merge, modules, naming, plan};

/// How many levels of inline schemas keep their types when all of them move out to `components`.
const MOST_ROUNDS: usize = 8;

/// The files that a run reads.
#[derive(Debug, Clone)]
#[must_use]
pub struct Inputs {
    spec: PathBuf,
    overlays: Vec<PathBuf>,
    config: Option<PathBuf>,
    name: Option<String>,
    manifest: Option<PathBuf>,
    /// What the manifest is to remember of this run. Without it, it keeps what it has.
    pub(crate) run: Option<RunFiles>,
}

impl Inputs {
    /// An OpenAPI 3.0, 3.1 or 3.2 document, in JSON or YAML.
    pub fn new(spec: impl Into<PathBuf>) -> Self {
        Self {
            spec: spec.into(),
            overlays: Vec::new(),
            config: None,
            name: None,
            manifest: None,
            run: None,
        }
    }

    /// Adds an OpenAPI Overlay, which applies after those of the configuration.
    pub fn overlay(mut self, file: impl Into<PathBuf>) -> Self {
        self.overlays.push(file.into());
        self
    }

    /// A configuration, in place of the profile that the document's title would choose.
    pub fn config(mut self, file: impl Into<PathBuf>) -> Self {
        self.config = Some(file.into());
        self
    }

    /// The crate's name.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }

    /// The `manifest.json` of an earlier run, whose names are kept. It must exist.
    pub fn manifest(mut self, file: impl Into<PathBuf>) -> Self {
        self.manifest = Some(file.into());
        self
    }

    pub(crate) fn read_lock(&self) -> Result<Lock, Error> {
        self.manifest
            .as_deref()
            .map_or(Ok(Lock::default()), manifest::read_lock)
    }
}

/// A crate, not yet written.
#[derive(Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The text of each file, by its path in the crate, with `/`.
    pub files: BTreeMap<String, String>,
    /// What could not be typed or checked, and settings that had no effect.
    pub warnings: Vec<Diagnostic>,
    /// How many operations the crate has.
    pub operations: usize,
    /// How many webhooks it has.
    pub webhooks: usize,
    /// How many named types it has.
    pub types: usize,
    pub(crate) earlier_run: RunFiles,
}

/// Makes the crate. The same inputs always give the same text.
pub fn generate(inputs: &Inputs) -> Result<Generated, Error> {
    let (generated, warnings) = gathering_warnings(|warnings| make_crate(inputs, warnings))?;
    Ok(Generated {
        warnings,
        ..generated
    })
}

fn make_crate(inputs: &Inputs, warnings: &mut Vec<Diagnostic>) -> Result<Generated, Error> {
    let mut lock = inputs.read_lock()?;
    let earlier_run = lock.run.clone();
    lock.run = inputs.run.clone().unwrap_or(lock.run);
    let lowered = Lowered::read(inputs, &lock, warnings)?;
    let sdk = lowered.sdk(&lock, inputs.name.as_deref(), warnings)?;
    let (files, manifest) = rayon::join(|| emit::files(&sdk), || Manifest::new(&sdk, lock));
    let mut files = files?;
    let manifest = manifest.text(files.keys().cloned().collect())?;
    files.insert(manifest::FILE.into(), manifest);
    Ok(Generated {
        files,
        warnings: Vec::new(),
        operations: sdk.methods.len(),
        webhooks: sdk.api.webhooks.len(),
        types: sdk.types.len(),
        earlier_run,
    })
}

/// What a document and its configuration say.
pub(crate) struct Lowered {
    pub api: Api,
    pub config: Config,
    /// If `api` is a choice of operations, the lock that a crate of all of them would leave.
    whole: Option<Lock>,
}

impl Lowered {
    pub fn read(
        inputs: &Inputs,
        lock: &Lock,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Error> {
        let source = document::read(&inputs.spec)?;
        let layers = Layers::read(inputs.config.as_deref(), source.title())?;
        let renames = matching::follow(source.root(), &layers, lock, warnings);
        let config = layers.combine(&renames)?;
        let overlays = inputs.overlays.iter().map(|file| Overlay::read(file));
        let overlays = overlays.collect::<Result<Vec<_>, _>>()?;
        let document = source.parse(config.overlays.iter().chain(&overlays), warnings)?;
        let mut lowered = Self {
            api: lower::lower(
                &document,
                &config,
                &matching::earlier_products(&document, lock),
                warnings,
            )?,
            config,
            whole: None,
        };
        // Nothing waits for it to be freed.
        rayon::spawn(move || drop(document));
        lowered.keep_forms(lock);
        if lowered.config.settings.only_operations.is_some() {
            // What is worth a warning in the chosen part is met again there.
            let whole = lowered.sdk(lock, inputs.name.as_deref(), &mut Vec::new())?;
            let homes: Vec<_> = whole
                .api
                .schemas
                .ids()
                .map(|id| whole.type_of(id).module)
                .collect();
            lowered.whole = Some(manifest::record(&whole, lock.clone()));
            let earlier = lock.operations.iter().flat_map(|(route, locked)| {
                [Some(&route[..]), locked.id.as_deref(), locked.setting_id()]
            });
            let earlier: Vec<_> = earlier.flatten().collect();
            lowered.api = lower::choose(lowered.api, &homes, &lowered.config, &earlier, warnings)?;
        }
        Ok(lowered)
    }

    /// Gives the model the forms that the last run had. One round is made for each level of inline
    /// schemas, since a schema can get its copy only once its owner has.
    fn keep_forms(&mut self, lock: &Lock) {
        let Self { api, config, .. } = self;
        let rounds = if lock.is_migrated || lock.types.is_empty() {
            0
        } else {
            MOST_ROUNDS
        };
        for _ in 0..rounds {
            // What is worth a warning is met again in `sdk`.
            let modules = modules::name(api, config, lock, &mut Vec::new());
            let matches = matching::matches(api, &modules, config, lock, &mut Vec::new());
            let edits = matching::edits(api, &matches).into_iter();
            if edits
                .map(|edit| edit.apply(api))
                .filter(|done| *done)
                .count()
                == 0
            {
                break;
            }
        }
    }

    /// The middle of the generator. Each stage makes a new value from finished ones.
    pub fn sdk(
        &self,
        lock: &Lock,
        crate_name: Option<&str>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Sdk<'_>, Diagnostic> {
        let Self { api, config, .. } = self;
        let lock = self.whole.as_ref().unwrap_or(lock);
        let modules = modules::name(api, config, lock, warnings);
        let matches = matching::matches(api, &modules, config, lock, warnings);
        let merged = merge::merge(api, &modules, &matches, config);
        let plan = plan::plan(&merged, &matches, config, warnings);
        let names = naming::name(&merged, &plan, &matches, modules, config, warnings);
        sdk::assemble(
            (api, config),
            matches,
            merged,
            plan,
            names,
            crate_name,
            warnings,
        )
    }
}
