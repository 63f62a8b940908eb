//! `generated/` is the snapshot of what `spec/openapi.yaml` gives.

use std::process::Command;

#[test]
fn the_checked_in_crate_is_up_to_date() {
    let mut xtask = Command::new(env!("CARGO_BIN_EXE_xtask"));
    let output = xtask.args(["codegen", "--check"]).output().unwrap();
    assert!(
        output.status.success(),
        "\n{}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr),
    );
}
