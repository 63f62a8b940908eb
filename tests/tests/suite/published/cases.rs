//! The requests to make of an operation, from the document alone.

use serde_json::Value;

use super::sample::Sampler;

/// In the order that the generator prefers them.
const MEDIA_TYPES: [&str; 4] = [
    "application/json",
    "application/x-www-form-urlencoded",
    "multipart/form-data",
    "application/octet-stream",
];

pub struct Case<'a> {
    pub name: String,
    pub method: String,
    pub path: &'a str,
    pub parameters: Vec<Parameter<'a>>,
    pub body: Option<Body<'a>>,
    /// Whether the body is one of the document's examples, and not made up.
    pub is_example: bool,
}

pub struct Parameter<'a> {
    pub location: &'a str,
    pub name: &'a str,
    pub value: Value,
}

pub struct Body<'a> {
    pub media_type: &'a str,
    pub value: Value,
    /// The properties that are files.
    pub files: Vec<String>,
}

/// One request with only what is required, one with everything, one for each further branch of a
/// body that is a union, and one for each example. `arguments` are the method's, as the lock lists them.
pub fn of<'a>(
    document: &'a Value,
    method: &str,
    path: &'a str,
    arguments: &Value,
) -> Vec<Case<'a>> {
    let operation = &document["paths"][path][method.to_lowercase()];
    let content = &operation["requestBody"]["content"];
    let media = MEDIA_TYPES
        .into_iter()
        .find_map(|name| Some((name, content.get(name)?)));

    let schema = media.map_or(&Value::Null, |(_, media)| &media["schema"]);

    let case = |name: &str, full: bool, schema, example: Option<&Value>| {
        let sampler = Sampler { document, full };
        let body = match media {
            Some((media_type, _)) => Some(body(sampler, media_type, schema, example)?),
            None => None,
        };
        Some(Case {
            name: name.into(),
            method: method.into(),
            path,
            parameters: parameters(sampler, operation, arguments)?,
            body,
            is_example: example.is_some(),
        })
    };
    let mut cases = Vec::from_iter(case("required inputs", false, schema, None));
    let size = |case: &Case| {
        (
            case.parameters.len(),
            case.body.as_ref().map(|it| it.value.clone()),
        )
    };
    let full = case("all inputs", true, schema, None);
    cases.extend(full.filter(|full| cases.first().is_none_or(|it| size(it) != size(full))));

    let branches = Sampler {
        document,
        full: true,
    }
    .branches(schema);
    for (index, branch) in branches.iter().enumerate().skip(1) {
        cases.extend(case(&format!("branch {index}"), true, branch, None));
    }

    // The examples that are text are shell commands and code, not bodies.
    let examples = media.and_then(|(_, media)| media["examples"].as_object());
    for (name, example) in examples.into_iter().flatten() {
        if example["value"].is_object() || example["value"].is_array() {
            cases.extend(case(
                &format!("example {name:?}"),
                false,
                schema,
                Some(&example["value"]),
            ));
        }
    }
    if path.starts_with("/messenger/1/audiences/") {
        cases
            .iter_mut()
            .filter(|it| !it.is_example)
            .for_each(use_digests);
    }
    cases
}

/// The document says only in words that these are digests, and the client sends nothing else.
fn use_digests(case: &mut Case) {
    let parameters = case.parameters.iter_mut();
    let phones = parameters
        .filter(|it| it.name == "hashedPhoneNumber")
        .map(|it| &mut it.value);
    let users = case
        .body
        .as_mut()
        .and_then(|it| it.value.pointer_mut("/data/0"));
    for value in phones.chain(users) {
        *value = "0".repeat(64).into();
    }
}

fn parameters<'a>(
    sampler: Sampler<'a>,
    operation: &'a Value,
    arguments: &Value,
) -> Option<Vec<Parameter<'a>>> {
    let mut parameters = Vec::new();
    for declared in operation["parameters"].as_array().into_iter().flatten() {
        let [location, name] = ["in", "name"].map(|key| declared[key].as_str().unwrap());
        // The profile requires some that the document calls optional.
        let mut arguments = arguments.as_array().into_iter().flatten();
        let is_required =
            declared["required"] == true || arguments.any(|id| *id == format!("{location} {name}"));
        match sampler.value(&declared["schema"]) {
            Some(value) if is_required || sampler.full => parameters.push(Parameter {
                location,
                name,
                value,
            }),
            None if is_required => return None,
            _ => {}
        }
    }
    Some(parameters)
}

fn body<'a>(
    sampler: Sampler<'a>,
    media_type: &'a str,
    schema: &'a Value,
    example: Option<&Value>,
) -> Option<Body<'a>> {
    let value = example.cloned().or_else(|| sampler.value(schema))?;
    let names = value.as_object().into_iter().flat_map(|it| it.keys());
    let is_file = |name: &&String| {
        sampler
            .property(schema, name)
            .is_some_and(|it| sampler.is_file(it))
    };
    let files = names.filter(is_file).cloned().collect();
    Some(Body {
        media_type,
        value,
        files,
    })
}
