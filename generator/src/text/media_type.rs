//! The names of media types.

pub use crate::terms::{essence, is_json};

/// Whether it stands for a file of any kind.
pub fn is_any_file(media_type: &str) -> bool {
    ["application/octet-stream", "*/*"].contains(&&*essence(media_type))
}

/// What people call a media type, as text to make a name of: `text/csv` is "csv".
pub fn media_words(media_type: &str) -> String {
    let essence = essence(media_type);
    let name = match essence.split_once('/').unwrap_or_default() {
        _ if is_any_file(media_type) => "file",
        ("multipart", "form-data") => "multipart",
        (_, "x-www-form-urlencoded") => "form",
        (kind, "*" | "plain") => kind,
        (_, subtype) => match subtype.split_once('+') {
            Some((patch, _)) if patch.ends_with("patch") => patch,
            _ => subtype.trim_start_matches("x-").trim_start_matches("vnd."),
        },
    };
    let parameters = media_type.split(';').skip(1).map(str::trim);
    let parameters = parameters.filter(|text| !text.to_lowercase().starts_with("charset"));
    parameters.fold(name.into(), |words, text| format!("{words} {text}"))
}
