//! Routes, such as `GET /pets/{id}`.

/// A path or key with `{}` for each placeholder, whose name is not sent.
pub fn without_placeholders(path: &str) -> String {
    let pieces = path
        .split('{')
        .map(|piece| piece.split_once('}').map_or(piece, |(_, rest)| rest));
    pieces.collect::<Vec<_>>().join("{}")
}
