//! The rules that propose a name for a method.

use itertools::chain;

use super::context::Context;
use super::phrases::{Replacements, Words, is_preposition, is_version};
use crate::model::{ModuleId, Operation};
use crate::text::{Case, escaped, is_one_of};

const VERBS: &str = "add cancel check create delete download fetch find get list patch post put query \
    read remove replace reset retrieve search send set start stop submit update upload verify";
/// Words that need the product's name before them, as in `get_files_id` and `create_order_batch`.
const DEPENDENT: &str = "id ids batch list count";

/// The rules of one module. Given an operation and its plain name, they propose names, the best first.
pub fn of(context: &Context, module: ModuleId) -> impl Fn(&Operation, &str) -> Vec<String> {
    let (tag, speller) = (context.tags[module.0], &context.speller);
    let phrases = Replacements::new(context.config, speller, tag, Case::Snake);
    let (product, is_resource) = (speller.words(tag), context.is_resource(module));
    move |operation, plain| {
        // Any other name was chosen by a person, or has outlasted the id that it came from.
        if !operation.has_id || plain != speller.spell(&operation.id, Case::Snake) {
            return Vec::new();
        }
        let id = without_framework(operation);
        let words = without_articles(phrases.apply(&speller.words(id)));
        let shorter = without_product(&words, &product, id, is_resource);
        let all = chain(shorter, [words]).map(|words| speller.join(&words, Case::Snake));
        all.filter(|name| escaped(name) == *name).collect()
    }
}

/// `repos_get` is `get`, and `send_sms_message` is `send_message`. The product stays where it is
/// the object, as in `list_events` and `get_pet_by_id`, and where it is the verb.
fn without_product(words: &Words, product: &Words, id: &str, is_resource: bool) -> Option<Words> {
    let at = (0..words.len()).find(|&at| words[at..].starts_with(product))?;
    let (before, after) = (&words[..at], &words[at + product.len()..]);
    let next = after.first()?;
    let leans_on_it = is_preposition(next) || is_version(next) || is_one_of(DEPENDENT, next);
    let is_needed = match before.last() {
        None => !id.contains(['/', '.']) && !after.iter().any(|word| is_one_of(VERBS, word)),
        Some(previous) => is_resource || is_preposition(previous) || leans_on_it,
    };
    (!is_needed).then(|| [before, after].concat())
}

/// The id as the server's author wrote it, without what a framework has added.
fn without_framework(operation: &Operation) -> &str {
    let (id, method) = (&operation.id[..], &operation.method);
    // FastAPI: `create_artifact_artifacts__post`.
    let path = operation.path.replace(|c: char| !c.is_alphanumeric(), "_");
    let fast_api = id.strip_suffix(&format!("{path}_{}", method.to_lowercase()));
    // Springfox: `createArtifactUsingPOST_1`.
    let springfox = id.split_once(&format!("Using{}", method.to_uppercase()));
    // NestJS: `ArtifactsController_create`.
    let nest = id.split_once("Controller_");
    let own = fast_api.or(springfox.map(|(own, _)| own));
    let own = own.or(nest.map(|(_, own)| own));
    own.filter(|own| !own.is_empty()).unwrap_or(id)
}

/// `create_a_new_tag` is `create_tag`.
fn without_articles(mut words: Words) -> Words {
    for at in (1..words.len().saturating_sub(1)).rev() {
        if is_one_of("a an the", &words[at]) && (at == 1 || is_preposition(&words[at - 1])) {
            let has_filler = is_one_of("new single", &words[at + 1]) && at + 2 < words.len();
            words.drain(at..=at + usize::from(has_filler));
        }
    }
    words
}
