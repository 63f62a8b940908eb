//! Lists `runtime/` and `infobip/` for `src/embedded.rs`.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    for folder in ["runtime", "infobip"] {
        println!("cargo::rerun-if-changed={folder}");
        let root = format!("env!(\"CARGO_MANIFEST_DIR\"), \"/{folder}/\"");
        let entry = |name| format!("({name:?}, include_str!(concat!({root}, {name:?}))),\n");
        let entries: String = list(folder, "")?.into_iter().map(entry).collect();
        fs::write(out.join(format!("{folder}.rs")), format!("[{entries}]"))?;
    }
    Ok(())
}

/// The sorted paths, from the top of `folder`, of the files under `prefix`.
fn list(folder: &str, prefix: &str) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(format!("{folder}/{prefix}"))? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match path.extension().and_then(|extension| extension.to_str()) {
            // Unit tests, and what editors and merges leave behind, must not reach a generated crate.
            _ if name.starts_with('.') || name == "tests" || name == "tests.rs" => {}
            _ if path.is_dir() => names.extend(list(folder, &format!("{prefix}{name}/"))?),
            Some("rs" | "toml" | "yaml" | "json" | "md") => names.push(format!("{prefix}{name}")),
            _ => {}
        }
    }
    names.sort();
    Ok(names)
}
