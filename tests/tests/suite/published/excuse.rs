//! Proof that a failed call is the fault of Prism or of the document.

use serde_json::Value;

use super::caller::Failure;
use super::cases::Case;
use super::prism::Answer;
use super::sample::Sampler;

/// `raw` answers the same request, made without generated code. `None` means that the fault is ours.
pub fn find(document: &Value, case: &Case, failure: &Failure, raw: &Answer) -> Option<String> {
    let Answer {
        status,
        violations,
        body,
    } = raw;
    let is_same = match failure.status {
        Some(ours) => ours == u64::from(*status),
        // The client refused to send it, and Prism must find it invalid too.
        None => violations.contains(r#"["request""#) || *status == 422,
    };
    if !is_same {
        return None;
    }
    if *status >= 400 {
        return Some(format!("{status} {violations} {body}"));
    }
    let operation = &document["paths"][case.path][case.method.to_lowercase()];
    let response = &operation["responses"][status.to_string()];
    let media = &response["content"]["application/json"];
    let reply = serde_json::from_str(body).ok();
    if failure.message.contains("has none of the declared members")
        && (reply.as_ref()).is_some_and(|reply| is_unlike_examples(media, reply))
    {
        return Some(format!(
            "the reply shares no member with the operation's own examples {violations}"
        ));
    }
    if violations.contains(r#"["response""#) {
        return Some(violations.clone());
    }

    // Prism finds its reply valid, but it does not check all that the document says.
    let reply = reply?;
    let schemas = Sampler {
        document,
        full: false,
    };
    let lacking = lacking_in_subtype(schemas, &media["schema"], &reply);
    let message = failure.message.replace(": is missing", ": missing");
    let is_named = |name: &&&str| message.contains(&format!(".{name}: missing"));
    let name = lacking.iter().find(is_named)?;
    Some(format!(
        "the reply lacks `{name}`, which its subtype requires"
    ))
}

/// The missing properties that are required by the subtypes which discriminators name.
fn lacking_in_subtype<'a>(schemas: Sampler<'a>, schema: &'a Value, value: &Value) -> Vec<&'a str> {
    let mut lacking = Vec::new();
    for part in schemas.parts(&[schema]) {
        let discriminator = &part["discriminator"];
        let tag = discriminator["propertyName"]
            .as_str()
            .and_then(|name| value[name].as_str());
        if let Some(subtype) = tag.and_then(|tag| discriminator["mapping"][tag].as_str()) {
            let parts = schemas.parts(&[schemas.follow(subtype)]);
            let required = parts
                .iter()
                .filter_map(|it| it["required"].as_array())
                .flatten();
            lacking.extend(
                required
                    .filter_map(Value::as_str)
                    .filter(|name| value.get(name).is_none()),
            );
        }
        for item in value.as_array().into_iter().flatten() {
            lacking.extend(lacking_in_subtype(schemas, &part["items"], item));
        }
        for (name, property) in value.as_object().into_iter().flatten() {
            if let Some(schema) = part["properties"].get(name) {
                lacking.extend(lacking_in_subtype(schemas, schema, property));
            }
        }
    }
    lacking
}

/// Whether the operation has examples, and the reply is an object with none of their members.
fn is_unlike_examples(media: &Value, reply: &Value) -> bool {
    let (Some(examples), Some(members)) = (media["examples"].as_object(), reply.as_object()) else {
        return false;
    };
    let is_unlike = |example: &Value| {
        example["value"].is_object()
            && members
                .keys()
                .all(|key| example["value"].get(key).is_none())
    };
    !examples.is_empty() && !members.is_empty() && examples.values().all(is_unlike)
}
