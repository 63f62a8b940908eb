// The one list of the names that hold secrets: of fields, parameters, undeclared properties and
// headers. The generator includes this file, so it must use nothing else.

const SECRET_ENDINGS: [&str; 17] = [
    "accesskey",
    "apikey",
    "appkey",
    "authkey",
    "authorization",
    "cookie",
    "credential",
    "jwt",
    "passphrase",
    "passwd",
    "password",
    "privatekey",
    "pwd",
    "secret",
    "secretkey",
    "signature",
    "token",
];

/// These mark a place in a list or a repeated request, and open nothing.
const HARMLESS_ENDINGS: [&str; 7] = [
    "continuationtoken",
    "idempotencykey",
    "nexttoken",
    "pagetoken",
    "paginationtoken",
    "pagingtoken",
    "synctoken",
];

/// Whether a value of this name is a secret by habit. `api_key`, `apiKeys` and `X-API-Key` are alike.
pub fn names_a_secret(name: &str) -> bool {
    let name = name.strip_suffix(['s', 'S']).unwrap_or(name);
    // Each header of each reply comes here, so nothing is allocated.
    let backwards = name.bytes().rev().map(|byte| byte.to_ascii_lowercase());
    let letters = backwards.filter(u8::is_ascii_alphanumeric);
    let ends_with = |end: &str| letters.clone().take(end.len()).eq(end.bytes().rev());
    // A field such as `numberKey` is an id, but a header such as `Subscription-Key` is a credential.
    let is_key_header = name.contains('-') && ends_with("key");
    (is_key_header || SECRET_ENDINGS.into_iter().any(ends_with))
        && !HARMLESS_ENDINGS.into_iter().any(ends_with)
}
