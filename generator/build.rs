//! Lists `runtime/` and `infobip/` for `src/embedded.rs`.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    for folder in ["runtime", "infobip"] {
        println!("cargo::rerun-if-changed={folder}");
        let mut names = Vec::new();
        list(Path::new(folder), "", &mut names)?;
        names.sort();
        let entries = names.iter().map(|name| {
            let path = format!("/{folder}/{name}");
            format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),\n")
        });
        let list = format!("&[\n{}]\n", entries.collect::<String>());
        fs::write(out.join(format!("{folder}.rs")), list)?;
    }
    Ok(())
}

fn list(folder: &Path, prefix: &str, names: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        // Unit tests, and what editors and merges leave behind, must not reach a generated crate.
        if name.starts_with('.') || name == "tests" || name == "tests.rs" {
            continue;
        }
        if path.is_dir() {
            list(&path, &format!("{prefix}{name}/"), names)?;
        } else if ["rs", "toml", "yaml", "json", "md"].contains(&&*extension) {
            names.push(format!("{prefix}{name}"));
        }
    }
    Ok(())
}
