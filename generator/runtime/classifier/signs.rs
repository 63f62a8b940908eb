//! The words by which JSON reports an error. They are compared in lower case, without punctuation.

use crate::runtime::{letters, wire::RawJson};

/// Members that report an error of the reply itself, unlike a record's `lastError`.
const ERRORS: &str = "error errors errorcode errormessage errormsg errordescription errordetails \
                      requesterror exception fault";
const MESSAGES: &str = "message msg detail title description reason";
const CODES: &str = "code status statuscode";
/// What else an error has, in RFC 9457, at Infobip and by habit.
const TRIMMINGS: &str = "type success ok instance timestamp path action violations resources \
                         details requestid traceid correlationid errorid documentationurl";
/// What services put in an error member when there is no error.
const NO_ERROR: &str = "false none noerror noerrors ok success";
/// A `status` or a message that can only mean a refusal. The longer ones are HTTP's own phrases.
const REFUSALS: &str = "error fail failed failure forbidden unauthorized accessdenied badrequest \
                        notfound toomanyrequests internalservererror badgateway \
                        serviceunavailable gatewaytimeout invalid notauthorized notallowed \
                        unauthenticated permissiondenied authenticationfailed";

/// No word of the lists is longer, even with punctuation, so longer text is not compared.
const LONGEST_WORD: usize = 32;

fn is_one_of(text: &str, words: &str) -> bool {
    text.len() <= LONGEST_WORD && words.split(' ').any(|word| word == letters(text))
}

fn ends_in_error(key: &str) -> bool {
    let name = letters(key);
    ERRORS.split(' ').take(4).any(|word| name.ends_with(word))
}

/// Whether an error envelope may have this member, so that it is no evidence of anything else.
pub fn belongs_to_envelope(key: &str) -> bool {
    let lists = [ERRORS, MESSAGES, CODES, TRIMMINGS];
    ends_in_error(key) || lists.iter().any(|words| is_one_of(key, words))
}

pub fn is_message(key: &str, value: RawJson<'_>) -> bool {
    is_one_of(key, MESSAGES) && !value.is_empty()
}

/// Whether text is nothing but a refusal, such as `Forbidden`.
pub fn is_refusal(text: &str) -> bool {
    is_one_of(text.trim(), REFUSALS)
}

/// Whether text begins with one, as `Invalid login details` and `403 Access denied for this key` do.
pub fn opens_with_refusal(text: &str) -> bool {
    let text = match text.trim_matches('"').split_once(' ') {
        Some((status, rest)) if matches!(status.parse(), Ok(400..600)) => rest,
        _ => text,
    };
    let ends = text.match_indices([' ', ':']).map(|(at, _)| at);
    (ends.chain([text.len()]).take(3)).any(|end| is_refusal(&text[..end]))
}

/// The name of the root of XML, without its prefix, if the text goes on past that name.
pub fn xml_root(text: &str) -> Option<&str> {
    let mut tags = text.strip_prefix('<')?.split('<');
    let root = tags.find(|tag| !tag.starts_with(['?', '!']))?;
    let (name, _) = root.split_once([' ', '\t', '\r', '\n', '/', '>'])?;
    name.rsplit(':').next()
}

/// Whether text is XML whose root is an error, such as `<requestError>` or S3's `<Error>`.
pub fn is_xml_error(text: &str) -> bool {
    xml_root(text).is_some_and(|name| {
        name.ends_with("Error") || is_one_of(name, "error errors errorresponse")
    })
}

/// Whether a member reports an error, whatever stands beside it.
pub fn reports_error(key: &str, value: RawJson<'_>) -> bool {
    (is_one_of(key, ERRORS) && is_set(value))
        || (is_one_of(key, "success ok") && is_one_of(value.as_str(), "false 0"))
}

/// Whether a member is the status of a refusal. Beside a message, that is an envelope.
pub fn is_error_status(key: &str, value: RawJson<'_>) -> bool {
    let status = value.as_str().trim_matches('"');
    is_one_of(key, CODES) && (matches!(status.parse(), Ok(400..600)) || is_one_of(status, "error"))
}

/// Whether a member reports an error if only an envelope's members stand beside it. In a record, a
/// `lastError` or a `status` of `FAILED` is about the record.
pub fn hints_at_error(key: &str, value: RawJson<'_>) -> bool {
    let is_about_reply = is_one_of(key, CODES) || is_one_of(key, MESSAGES);
    // `maxErrors: 5` and `stopOnError: true` are settings.
    let is_setting = !value.as_str().starts_with(['"', '[', '{'])
        && !is_one_of(key, "haserror haserrors iserror");
    (ends_in_error(key) && is_set(value) && !is_setting)
        || is_error_status(key, value)
        || (is_about_reply && opens_with_refusal(value.as_str()))
}

fn is_set(value: RawJson<'_>) -> bool {
    let says_none = |value: RawJson<'_>| {
        let text = value.as_str().trim_matches('"');
        value.is_empty() || is_one_of(text, NO_ERROR) || matches!(text.parse(), Ok(0 | 200))
    };
    let name = value.pointer("/name").filter(|name| !name.is_empty());
    let is_blank =
        value.is_object() && value.members().iter().all(|(_, member)| says_none(*member));
    !says_none(value) && !name.is_some_and(says_none) && !is_blank
}
