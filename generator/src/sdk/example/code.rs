//! The Rust of an example, as a tree that says nothing of lines.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use crate::text::escaped;

/// A value that is longer than this gets a `let` of its own.
const LONGEST_NESTED: usize = 44;

#[derive(Default)]
pub struct Example {
    /// Names, by the path that they are imported from.
    pub imports: BTreeMap<String, BTreeSet<String>>,
    /// Each with the variable that it binds.
    pub statements: Vec<(Option<String>, Expr)>,
}

/// `open`, then `items` with commas between them, then `close`, then a chain of `methods`.
#[derive(Default)]
pub struct Expr {
    pub open: String,
    pub items: Vec<Expr>,
    pub close: &'static str,
    pub methods: Vec<Expr>,
    /// The path and the name of what `open` needs in scope.
    import: Option<(String, String)>,
    /// What to call it, if it gets a `let`.
    name: Option<String>,
    /// Whether it gets one however short it is.
    is_bound: bool,
}

impl Expr {
    pub(super) fn atom(text: impl Into<String>) -> Self {
        Self::group(text, Vec::new(), "")
    }

    pub(super) fn group(open: impl Into<String>, items: Vec<Self>, close: &'static str) -> Self {
        Self {
            open: open.into(),
            items,
            close,
            ..Self::default()
        }
    }

    pub(super) fn call(function: &str, arguments: Vec<Self>) -> Self {
        Self::group(format!("{function}("), arguments, ")")
    }

    /// Debug escapes all that could end the literal or the comment around it.
    pub(super) fn text(text: &str) -> Self {
        Self::atom(format!("{text:?}"))
    }

    pub(super) fn then(mut self, method: &str, arguments: Vec<Self>) -> Self {
        let call = Self::call(&format!(".{method}"), arguments);
        self.methods.push(call);
        self
    }

    /// As the value of a field or an entry.
    pub(super) fn after(mut self, label: &str) -> Self {
        self.open.insert_str(0, label);
        self
    }

    pub(super) fn importing(mut self, path: &str, name: &str) -> Self {
        self.import = Some((path.into(), name.into()));
        self
    }

    pub(super) fn named(mut self, name: &str) -> Self {
        self.name = Some(name.into());
        self
    }

    pub(super) fn bound_to(mut self, name: &str) -> Self {
        self.is_bound = true;
        self.named(name)
    }

    /// Gives another name to the outermost values in it that have one.
    pub(super) fn rename(&mut self, better: &impl Fn(&str) -> Option<String>) {
        match &self.name {
            Some(own) => self.name = better(own).or(self.name.take()),
            None => self.items.iter_mut().for_each(|item| item.rename(better)),
        }
    }

    pub(super) fn size(&self) -> usize {
        let inner = self.items.iter().chain(&self.methods);
        1 + inner.map(Self::size).sum::<usize>()
    }

    pub fn on_one_line(&self) -> String {
        let methods: String = self.methods.iter().map(Self::on_one_line).collect();
        self.without_methods() + &methods
    }

    pub fn without_methods(&self) -> String {
        let items: Vec<_> = self.items.iter().map(Self::on_one_line).collect();
        format!("{}{}{}", self.open, items.join(", "), self.close)
    }
}

impl Example {
    pub(super) fn new(mut call: Expr, has_reply: bool) -> Self {
        let mut example = Self::default();
        example.take_apart(&mut call);
        let reply = has_reply.then(|| "reply".into());
        example.statements.push((reply, call));
        example
    }

    /// Gathers the imports, and moves long values into variables, the innermost first.
    fn take_apart(&mut self, expr: &mut Expr) {
        if let Some((path, name)) = expr.import.take() {
            self.imports.entry(path).or_default().insert(name);
        }
        for inner in expr.items.iter_mut().chain(&mut expr.methods) {
            self.take_apart(inner);
        }
        if let Some(name) = expr.name.take()
            && (expr.is_bound || expr.on_one_line().len() > LONGEST_NESTED)
        {
            let name = self.free_variable(&name);
            let value = mem::replace(expr, Expr::atom(&name));
            self.statements.push((Some(name), value));
        }
    }

    fn free_variable(&self, name: &str) -> String {
        let is_taken = |name: &str| {
            let mut bound = self.statements.iter().flat_map(|statement| &statement.0);
            name == "client" || bound.any(|variable| variable == name)
        };
        let (mut free, mut number) = (escaped(name), 1);
        while is_taken(&free) {
            number += 1;
            free = format!("{}_{number}", name.trim_end_matches('_'));
        }
        free
    }
}
