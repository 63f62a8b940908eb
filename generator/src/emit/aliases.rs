//! The document's own names, by which rustdoc's search and the compiler's hints find a thing.

use heck::{ToSnakeCase, ToUpperCamelCase};

use crate::sdk::{Method, Sdk, Type};
use crate::text::letters;

pub fn of_type(sdk: &Sdk, ty: &Type) -> Vec<String> {
    let origin = &sdk.api.schemas[ty.schemas[0]].origin;
    let written = (!origin.is_inline()).then(|| origin.root_name());
    spellings(&ty.name, written, str::to_upper_camel_case)
}

pub fn of_method(method: &Method) -> Vec<String> {
    spellings(
        &method.names.method,
        method.declared_id(),
        str::to_snake_case,
    )
}

/// The name as it is written and in Rust's case, unless `name` differs from it in case alone.
fn spellings(name: &str, written: Option<&str>, in_case: fn(&str) -> String) -> Vec<String> {
    let written = written.filter(|written| letters(written) != letters(name));
    let mut aliases: Vec<_> = written
        .iter()
        .flat_map(|text| [text.to_string(), in_case(text)])
        .collect();
    aliases.dedup();
    // rustdoc refuses quotes and most white space.
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_./".contains(c);
    aliases.retain(|alias| !alias.is_empty() && alias.chars().all(is_plain));
    aliases
}
