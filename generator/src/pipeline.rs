//! A run, from its inputs to its files.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::config::{self, Config};
use crate::diagnostic::{Diagnostic, Error, gathering_warnings};
use crate::document::{self, Overlay};
use crate::manifest::{self, Lock, Manifest};
use crate::model::Api;
use crate::naming::{Namer, Speller};
use crate::{emit, lower, plan};

/// The files that a run reads.
#[derive(Debug, Clone)]
#[must_use]
pub struct Inputs {
    spec: PathBuf,
    overlays: Vec<PathBuf>,
    config: Option<PathBuf>,
    name: Option<String>,
    manifest: Option<PathBuf>,
}

impl Inputs {
    /// An OpenAPI 3.0 or 3.1 document, in JSON or YAML.
    pub fn new(spec: impl Into<PathBuf>) -> Self {
        Self {
            spec: spec.into(),
            overlays: Vec::new(),
            config: None,
            name: None,
            manifest: None,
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
    /// The profile's corrections that matched nothing. On a partial document most do not.
    #[doc(hidden)]
    pub unused_corrections: Vec<Diagnostic>,
    /// How many operations the crate has.
    pub operations: usize,
    /// How many webhooks it has.
    pub webhooks: usize,
    /// How many named types it has.
    pub types: usize,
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
    let lock = inputs.read_lock()?;
    let mut analysis = describe(inputs, warnings)?;
    analysis.name(&lock, warnings)?;
    let Analysis {
        mut api,
        config,
        unused_corrections,
    } = analysis;
    let package = plan::package(&mut api, &config, inputs.name.as_deref(), &lock, warnings)?;
    let speller = Speller::new(&config.settings.names.words);
    let (files, manifest) = rayon::join(
        || emit::files(&api, &package, &plan::layouts(&api, &speller)),
        || Manifest::new(&api, &package, lock),
    );
    let mut files = files?;
    let manifest = manifest.text(files.keys().cloned().collect())?;
    files.insert(manifest::FILE.into(), manifest);
    Ok(Generated {
        files,
        warnings: Vec::new(),
        unused_corrections,
        operations: api.operations.len(),
        webhooks: api.webhooks.len(),
        types: api.types.len(),
    })
}

/// A document's API.
pub(crate) struct Analysis {
    pub api: Api,
    pub config: Config,
    pub unused_corrections: Vec<Diagnostic>,
}

/// The API with a type for each schema, and no names yet.
pub(crate) fn describe(inputs: &Inputs, warnings: &mut Vec<Diagnostic>) -> Result<Analysis, Error> {
    let source = document::read(&inputs.spec)?;
    let config = config::load(inputs.config.as_deref(), source.title())?;
    let overlays = inputs
        .overlays
        .iter()
        .map(|file| Overlay::read(file))
        .collect::<Result<Vec<_>, _>>()?;
    let document = source.parse(config.overlays.iter().chain(&overlays), warnings)?;

    let api = lower::lower(&document, &config, warnings)?;
    Ok(Analysis {
        api,
        config,
        unused_corrections: document.unmatched,
    })
}

impl Analysis {
    /// Merges the types that are the same, plans the operations, and gives every name.
    pub(crate) fn name(
        &mut self,
        lock: &Lock,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<(), Error> {
        let namer = Namer::new(&self.config, lock);
        namer.name_types(&mut self.api, warnings)?;
        plan::plan(&mut self.api, &self.config, lock, warnings);
        namer.name_members(&mut self.api, warnings);
        Ok(())
    }
}
