//! The rows that run the generated crate. They are a program of their own, so that xtask need not
//! wait for that crate, and they print their own figures.

use super::Result;
use super::workshop::Workshop;

/// Not `cargo bench`, which would optimise every dependency of the tests and turn on `mock`.
const MANIFEST: &str = r#"
[package]
name = "runtime-bench"
edition = "2024"

[[bin]]
name = "runtime-bench"
path = "../../../tests/benches/runtime/main.rs"

[dependencies]
futures-util = { version = "0.3", default-features = false, features = ["std"] }
http-body-util = "0.1"
hyper = { version = "1", features = ["http1", "server"] }
hyper-util = { version = "0.1", features = ["tokio"] }
infobip = { path = "../../../generated", default-features = false, features = ["people"] }
serde = { version = "1", features = ["derive"] }
serde_json = "1"
tokio = { version = "1", features = ["net", "rt"] }
"#;

pub fn measure(workshop: &Workshop, row: &str) -> Result {
    let package = workshop.empty_folder("runtime")?;
    workshop.write("runtime/Cargo.toml", MANIFEST)?;
    workshop.lock_versions(&package)?;
    let mut command = workshop.cargo(&package, &["run", "--quiet", "--release", "--", row]);
    match command.status()? {
        status if status.success() => Ok(()),
        status => Err(format!("{command:?} failed ({status})").into()),
    }
}
