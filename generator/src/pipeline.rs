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
        (self.manifest.as_deref()).map_or(Ok(Lock::default()), manifest::read_lock)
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
    let (mut generated, warnings) = gathering_warnings(|warnings| {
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
    })?;
    generated.warnings = warnings;
    Ok(generated)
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
        let overlays: Vec<_> = overlays.collect::<Result<_, _>>()?;
        let document = source.parse(config.overlays.iter().chain(&overlays), warnings)?;
        let products = matching::earlier_products(&document, lock);
        let mut api = lower::lower(&document, &config, &products, warnings)?;
        // Nothing waits for it to be freed.
        rayon::spawn(move || drop(document));
        matching::keep_forms(&mut api, &config, lock);
        let whole = None;
        let mut lowered = Self { api, config, whole };
        if lowered.config.settings.only_operations.is_some() {
            // What is worth a warning in the chosen part is met again there.
            let whole = lowered.sdk(lock, inputs.name.as_deref(), &mut Vec::new())?;
            let ids = whole.api.schemas.ids();
            let homes: Vec<_> = ids.map(|id| whole.type_of(id).module).collect();
            lowered.whole = Some(manifest::record(&whole, lock.clone()));
            let earlier = lock.operations.iter().flat_map(|(route, locked)| {
                [Some(&route[..]), locked.id.as_deref(), locked.setting_id()]
            });
            let earlier: Vec<_> = earlier.flatten().collect();
            lowered.api = lower::choose(lowered.api, &homes, &lowered.config, &earlier, warnings)?;
        }
        Ok(lowered)
    }

    /// The middle of the generator. Each stage makes a new value from finished ones.
    pub fn sdk(
        &self,
        lock: &Lock,
        crate_name: Option<&str>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Sdk<'_>, Diagnostic> {
        let read @ (api, config) = (&self.api, &self.config);
        let lock = self.whole.as_ref().unwrap_or(lock);
        let modules = modules::name(api, config, lock, warnings);
        let matches = matching::matches(api, &modules, config, lock, warnings);
        let merged = merge::merge(api, &modules, &matches, config);
        let plan = plan::plan(&merged, &matches, config, warnings);
        let names = naming::name(&merged, &plan, &matches, modules, config, warnings);
        sdk::assemble(read, matches, merged, plan, names, crate_name, warnings)
    }
}
