//! A file of operations: for each, its method, its call and what the transport needs to know.

use super::call_docs::{self, link_in};
use super::doc::Doc;
use super::scope::{RUNTIME, Scope};
use super::source::{allow, block, chain, function, implementation, list, text_if};
use super::{describe, views};
use crate::model::{BodyFormat, Input, Payload, Reply, RequestBody};
use crate::sdk::{Batch, Method, Module, Sdk};
use crate::text::{code, escaped};

pub fn file(sdk: &Sdk, module: &Module, positions: &[usize]) -> syn::Result<String> {
    let mut scope = Scope::new(sdk, None, &[]);
    scope.import(RUNTIME, "Call");
    scope.import(RUNTIME, "call");
    scope.import("crate::runtime::describe", "*");
    let client = format!("{}::{}", scope.module(module.id), module.client);
    let (mut methods, mut items) = (Vec::new(), Vec::new());
    for operation in positions.iter().map(|&at| &sdk.methods[at]) {
        let scope = &mut scope;
        let mut emitter = Emitter { operation, scope };
        methods.extend(emitter.methods());
        items.extend(emitter.call(&client));
        items.extend(emitter.reply());
    }
    items.insert(0, implementation(&client, &methods));
    scope.finish(items)
}

struct Emitter<'s, 'a> {
    operation: &'a Method<'a>,
    scope: &'s mut Scope<'a>,
}

/// A function that puts inputs in a request, while it is being written.
#[derive(Default)]
struct Draft {
    attributes: String,
    parameters: Vec<String>,
    /// They give an argument its own type, where its step cannot infer it.
    statements: String,
    /// The runtime's `Call`, and the methods that it calls on that.
    start: String,
    steps: Vec<String>,
}

impl Draft {
    /// Its value is `maker`, called with what the steps give and with `more`.
    fn finish(self, name: &str, output: &str, maker: &str, more: &[String]) -> String {
        let arguments = [&[chain(&self.start, &self.steps)], more].concat();
        let body = self.statements + &list(&format!("{maker}("), &arguments, ")");
        self.attributes + &function(name, &self.parameters, output, &body)
    }
}

impl Emitter<'_, '_> {
    /// The operation's own method, one like it for each further media type of its body, and its batches.
    fn methods(&mut self) -> Vec<String> {
        let operation @ Method { names, plan, .. } = self.operation;
        let (call, plain) = (&names.call, link_in("Self", operation));
        let doc = call_docs::of_method(self.scope.sdk, operation);
        let body = (operation.body()).filter(|_| plan.arguments.contains(&Input::Body));
        let mut methods = vec![doc + &self.method(body).finish(&names.method, call, call, &[])];
        for (body, name) in operation.bodies.iter().skip(1).zip(&names.other_bodies) {
            let doc = format!("/// {plain} with a body of {}.\n", code(&body.media_type));
            methods.push(doc + &self.method(Some(body)).finish(name, call, call, &[]));
        }
        if let (Some(batch), Some(name)) = (&plan.batch, &names.batch_method) {
            let limit = batch.max_entries;
            let doc = format!("/// {plain} for any number of entries,\n/// {limit} to a call.\n");
            methods.push(doc + &self.batch_method(name, batch));
        }
        methods
    }

    fn batch_method(&mut self, name: &str, batch: &Batch) -> String {
        self.scope.import(RUNTIME, "batch");
        let (entry, output) = (self.scope.spell(&batch.entry), self.output());
        let media_type = self.operation.body().map_or("", |body| &body.media_type);
        let limits = self.scope.limits(&batch.entry_constraints);
        let fields = format!(
            "media_type: {media_type:?},\nproperty: {:?},\nlimit: {},\nentry_limits: {limits},",
            batch.property, batch.max_entries
        );
        let judge = (self.operation.judge).map(|path| self.scope.hook(self.operation.module, path));
        let judge = judge.map_or("None".into(), |hook| format!("Some({hook})"));
        let more = [block("batch::ListBody {", &fields, "}"), judge];
        let output = format!("batch::Batcher<{entry}, {output}>");
        (self.method(None)).finish(name, &output, "batch::Batcher::new", &more)
    }

    /// A method of the product's client, which starts a call.
    fn method(&mut self, body: Option<&RequestBody>) -> Draft {
        let (operation, mut draft) = (self.operation, Draft::default());
        draft.parameters.push("&self".into());
        draft.steps.extend(views::check(self.scope.sdk, operation));
        draft.steps.extend(switch(operation, false));
        let mut inputs = operation.plan.arguments.clone();
        inputs.extend((!inputs.contains(&Input::Body)).then_some(Input::Body));
        for input in inputs {
            match (input, body) {
                (Input::Parameter(index), _) => self.bind_parameter(index, true, &mut draft),
                (Input::Body, Some(body)) => self.bind_body(body, body.required, &mut draft),
                (Input::Body, None) => {}
            }
        }
        let description = format!("{}::OPERATION", operation.names.call);
        let arguments = ["&self.client".into(), description, self.decoder()];
        draft.start = list("Call::new(", &arguments, ")");
        draft.attributes = call_docs::deprecation(self.scope.sdk, operation);
        draft
    }

    fn bind_parameter(&mut self, index: usize, is_argument: bool, draft: &mut Draft) {
        let (operation, input) = (self.operation, Input::Parameter(index));
        let parameter = &operation.parameters[index];
        let own = operation.names.input(input);
        let name = escaped(if is_argument { own } else { "value" });
        let (declaration, converted) = self.scope.argument(&name, &parameter.value.ty);
        draft.parameters.push(declaration);
        if converted != name {
            let ty = self.scope.spell(&parameter.value.ty);
            draft.statements += &format!("let {name}: {ty} = {converted};\n");
        }
        let mut param = describe::parameter(parameter, index);
        if !is_argument {
            draft.statements += &format!("let param = {param};\n");
            param = "param".into();
        }
        let about = views::subjects(operation, input, &format!("Some(&{name})"), self.scope);
        let limits = self.scope.limits(&parameter.value.constraints);
        let step = list(".param(", &[param, format!("&{name}"), limits], ")");
        draft.steps.extend(about.into_iter().chain([step]));
    }

    fn bind_body(&mut self, body: &RequestBody, is_required: bool, draft: &mut Draft) {
        let name = escaped(self.operation.names.input(Input::Body));
        let own = self.scope.spell(&body.value.ty);
        let given = if is_required {
            format!("Some(&{name})")
        } else {
            format!("{name}.as_ref()")
        };
        let is_plain = (self.operation.body()).is_some_and(|plain| plain.value == body.value);
        let subjects = || views::subjects(self.operation, Input::Body, &given, self.scope);
        let about = is_plain.then(subjects).flatten();

        let optional = format!("impl Into<Option<{own}>>");
        let (ty, value) = match (is_required, body.format) {
            (true, BodyFormat::Raw) => {
                (format!("impl Into<{own}>"), format!("Some(&{name}.into())"))
            }
            (true, _) => (own, given),
            (false, _) if about.is_none() => (optional, format!("{name}.into().as_ref()")),
            // An optional body that is used twice is converted first.
            (false, _) => {
                draft.statements += &format!("let {name}: Option<{own}> = {name}.into();\n");
                (optional, given)
            }
        };
        let media_type = format!("{:?}", body.media_type);
        let parts: Vec<_> = body.parts.iter().map(describe::part).collect();
        let step = match body.format {
            BodyFormat::Json => {
                let limits = self.scope.limits(&body.value.constraints);
                list(".json(", &[media_type, value, limits], ")")
            }
            BodyFormat::Form => list(&format!(".form({value}, &["), &parts, "])"),
            BodyFormat::Multipart => list(&format!(".multipart({value}, &["), &parts, "])"),
            BodyFormat::Raw => list(".raw(", &[media_type, value], ")"),
        };
        draft.parameters.push(format!("{name}: {ty}"));
        draft.steps.extend(about.into_iter().chain([step]));
    }

    /// The struct that the methods of `client` give, and all that it offers.
    fn call(&mut self, client: &str) -> [String; 3] {
        let operation @ Method { names, plan, .. } = self.operation;
        let (name, method, output) = (&names.call, link_in(client, operation), self.output());
        let must_use = "#[must_use = \"nothing is sent until the call is awaited\"]";
        let head = format!("/// A call of {method}.\n{must_use}\n");
        let fields = [format!("Call<{output}>")];
        let definition = head + &list(&format!("pub struct {name}("), &fields, ");");
        let optional = (operation.inputs()).filter(|input| !plan.arguments.contains(input));
        let mut members: Vec<_> = optional.map(|input| self.setter(input)).collect();
        if let Some(paging) = &plan.paging {
            let page = "/// Every page, from the first or from the one that a setter chose.\n";
            let item = "/// Every item of every page.\n";
            let items = format!("crate::Items<{}>", self.scope.spell(&paging.item));
            let pages = format!("crate::Pages<{output}>");
            for (doc, name, output) in [(page, "pages", pages), (item, "items", items)] {
                let body = format!("self.0.{name}(&Self::PAGING)");
                members.push(adapter(doc, name, &output, &body));
            }
        }
        for (reply, name) in operation.other_replies().zip(&names.other_replies) {
            members.push(self.other_reply(reply, name));
        }
        let constants = describe::constants(operation, self.scope);
        members.push(self.scope.print(constants));
        let awaiting = format!("call!({name}, {output});");
        [definition, awaiting, implementation(name, &members)]
    }

    fn setter(&mut self, input: Input) -> String {
        let (operation, name) = (self.operation, self.operation.names.input(input));
        let (mut doc, mut draft) = (Doc::default(), Draft::default());
        draft.start = "self.0".into();
        draft.parameters.push("self".into());
        if let Input::Parameter(index) = input {
            let parameter = &operation.parameters[index];
            self.bind_parameter(index, false, &mut draft);
            doc.value(&parameter.docs, &parameter.value.constraints, Vec::new());
            draft.attributes += text_if(parameter.docs.deprecated, "#[deprecated]\n");
        } else if let Some(body) = operation.body() {
            self.bind_body(body, true, &mut draft);
        }
        if doc.0.is_empty() {
            doc.own(format!("Sets `{name}`."));
        }
        doc.0 + &draft.finish(&format!("with_{name}"), "Self", "Self", &[])
    }

    /// The method of the call that asks for `reply`.
    fn other_reply(&mut self, reply: &Reply, name: &str) -> String {
        let doc = call_docs::of_other_reply(self.scope.sdk, self.operation, reply);
        let (media_type, output) = (reply.media_type(), self.scope.payload(&reply.payload));
        let Some(framing) = reply.framing else {
            let send = match reply.payload {
                Payload::Text => ".send_for(|reply| reply.text())",
                Payload::Download => ".send_for_download(|reply| reply.download())",
                _ => ".send_for(|reply| reply.json())",
            };
            let body = chain("self.0", &[format!(".accept({media_type:?})"), send.into()]);
            return adapter(&doc, name, &format!("crate::Sending<{output}>"), &body);
        };
        let read = match reply.payload {
            Payload::Text => format!(".text_events({media_type:?})"),
            _ => format!(".json_events({media_type:?}, {RUNTIME}::events::Framing::{framing:?})"),
        };
        let mut steps: Vec<_> = switch(self.operation, true).into_iter().collect();
        steps.extend([read, ".await".into()]);
        let output = format!("Result<crate::Events<{output}>, crate::Error>");
        let events = format!("{doc}pub async fn events(self) -> {output} {{");
        let blocking = format!(
            "/// [`events`](Self::events), blocking the thread until the stream begins.\n\
             #[cfg(feature = \"blocking\")]\n\
             pub fn events_blocking(self) -> {output} {{"
        );
        let wait = "crate::runtime::blocking::block_on(self.events())?";
        block(&events, &chain("self.0", &steps), "}\n\n") + &block(&blocking, wait, "}")
    }

    fn output(&mut self) -> String {
        let Method { names, plan, .. } = self.operation;
        (names.reply.clone()).unwrap_or_else(|| self.scope.payload(&plan.output.cases[0].payload))
    }

    /// The enum of an operation with several success types.
    fn reply(&mut self) -> Option<String> {
        let Method { names, plan, .. } = self.operation;
        let (name, call, mut variants) = (names.reply.as_ref()?, &names.call, String::new());
        for (case, name) in plan.output.cases.iter().zip(&names.cases) {
            variants += &match case.statuses {
                (first, last) if first == last => format!("/// Status {first}.\n"),
                (first, last) => format!("/// Any other status from {first} to {last}.\n"),
            };
            variants += &match &case.payload {
                Payload::Empty => format!("{name},\n"),
                other => format!("{name}({}),\n", self.scope.payload(other)),
            };
        }
        variants += "/// The body of a success that the document does not declare.\n";
        variants += "Unrecognized(Vec<u8>),";
        let why = "there is one for each call, and it is taken apart at once";
        let allow = allow("large_enum_variant", why);
        let open = format!(
            "/// What [`{call}`] gives, by status.\n\
             #[derive(Debug)]\n#[non_exhaustive]\n#{allow}\npub enum {name} {{"
        );
        Some(block(&open, &variants, "}"))
    }

    fn decoder(&mut self) -> String {
        let Method { names, plan, .. } = self.operation;
        let mut reply = String::from("reply");
        if let Some(path) = self.operation.reshape {
            reply += &format!(".reshape({})", self.scope.hook(self.operation.module, path));
        }
        if !plan.output.texts.is_empty() {
            reply += &format!(".or_text(&{:?})", plan.output.texts);
        }
        let Some(name) = &names.reply else {
            self.scope.import(RUNTIME, "Reply");
            return match reader(&plan.output.cases[0].payload) {
                reader if reply == "reply" => format!("Reply::{reader}"),
                reader => format!("|reply| Reply::{reader}({reply})"),
            };
        };
        let mut arms = String::new();
        for (case, variant) in plan.output.cases.iter().zip(&names.cases) {
            let ((first, last), reader) = (case.statuses, reader(&case.payload));
            let range = format!("{first}{}", text_if(first != last, &format!("..={last}")));
            let unit = text_if(case.payload == Payload::Empty, "|()| ");
            arms += &format!("{range} => reply.{reader}().map({unit}{name}::{variant}),\n");
        }
        arms += &format!("_ => reply.bytes().map({name}::Unrecognized),");
        block(&format!("|reply| match {reply}.status() {{"), &arms, "}")
    }
}

/// The method of the runtime's `Reply` that reads it.
pub fn reader(payload: &Payload) -> &'static str {
    match payload {
        Payload::Empty => "empty",
        Payload::Json(_) => "json",
        Payload::OptionalJson(_) => "optional_json",
        Payload::Text => "text",
        Payload::Download => "download",
    }
}

/// A method that turns a call into something else.
fn adapter(doc: &str, name: &str, output: &str, body: &str) -> String {
    format!("{doc}{}", function(name, &["self".into()], output, body))
}

/// The step that turns on the switch of an operation's stream, or that prepares it for the plain call.
/// The latter comes before the arguments, so that a value that the caller gives replaces it.
fn switch(operation: &Method, is_on: bool) -> Option<String> {
    let switch = operation.plan.output.switch.as_ref()?;
    let (key, needs_turning_off) = (&switch.key, switch.needs_turning_off);
    if let Some(index) = switch.parameter {
        let param = describe::parameter(&operation.parameters[index], index);
        return (is_on || needs_turning_off).then(|| format!(".param({param}, &{is_on}, &[])"));
    }
    let media_type = &operation.body()?.media_type;
    let prepare = format!(".switch({key:?}, {needs_turning_off}, {media_type:?})");
    Some(if is_on { ".switch_on()" } else { &prepare }.into())
}
