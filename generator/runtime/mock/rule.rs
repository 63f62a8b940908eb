//! The answers that a mock was given, and which of them a request gets.

use std::collections::VecDeque;
use std::fmt;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex};

use super::request::Record;
use super::{Answer, Mock, Mockable, RawAnswer, Request, is_same};
use crate::runtime::describe::Operation;
use crate::runtime::{Error, lock};

type Condition = Box<dyn Fn(&Arc<Record>) -> bool + Send + Sync>;
type Responder = Arc<dyn Fn(&Arc<Record>) -> RawAnswer + Send + Sync>;

/// Adds answers for the operation `C`, from [`Mock::on`]. Each method takes effect at once.
pub struct Rule<C> {
    mock: Mock,
    script: Arc<Script>,
    operation: PhantomData<fn() -> C>,
}

/// One sequence of answers.
pub(super) struct Script {
    operation: &'static Operation,
    condition: Option<Condition>,
    queue: Mutex<Queue>,
}

#[derive(Default)]
struct Queue {
    unused: VecDeque<Responder>,
    latest: Option<Responder>,
}

impl<C: Mockable> Rule<C> {
    pub(super) fn new(mock: Mock) -> Self {
        Self {
            script: mock.script(C::OPERATION, None),
            mock,
            operation: PhantomData,
        }
    }

    /// Begins a sequence of its own, for the requests that meet `condition`.
    ///
    /// Conditions are tried in the order in which they were added. A request that meets none gets
    /// the answers that have no condition.
    #[must_use = "a condition does nothing without an answer"]
    pub fn when(mut self, condition: impl Fn(&Request<C>) -> bool + Send + Sync + 'static) -> Self {
        let condition: Condition = Box::new(move |record| condition(&Request::new(record)));
        self.script = self.mock.script(C::OPERATION, Some(condition));
        self
    }

    /// Adds a success. It is short for [`Answer::reply`].
    pub fn reply(self, reply: C::Reply) -> Self {
        self.answer(Answer::reply(reply))
    }

    /// Adds a status with no body. It is short for [`Answer::status`].
    pub fn status(self, status: u16) -> Self {
        self.answer(Answer::status(status))
    }

    /// Adds a lost connection. It is short for [`Answer::disconnect`].
    pub fn disconnect(self) -> Self {
        self.answer(Answer::disconnect())
    }

    /// Adds any answer.
    pub fn answer(self, answer: Answer<C>) -> Self {
        self.answer_with(move |_| answer.clone())
    }

    /// Adds an answer that is made from the request.
    pub fn answer_with(
        self,
        answer: impl Fn(&Request<C>) -> Answer<C> + Send + Sync + 'static,
    ) -> Self {
        let responder: Responder = Arc::new(move |record| answer(&Request::new(record)).raw);
        lock(&self.script.queue).unused.push_back(responder);
        self
    }
}

impl Mock {
    /// A new script for a condition. Without one, the operation's only such script.
    fn script(&self, operation: &'static Operation, condition: Option<Condition>) -> Arc<Script> {
        let scripts = &mut lock(&self.0).scripts;
        let is_shared = |script: &&Arc<Script>| {
            condition.is_none()
                && script.condition.is_none()
                && is_same(script.operation, operation)
        };
        if let Some(script) = scripts.iter().find(is_shared) {
            return Arc::clone(script);
        }
        let script = Arc::new(Script {
            operation,
            condition,
            queue: Mutex::default(),
        });
        scripts.push(Arc::clone(&script));
        script
    }

    /// No lock is held while the test's own functions run, since they may use the mock.
    pub(super) fn answer(&self, record: &Arc<Record>) -> Result<RawAnswer, Error> {
        let mut scripts = lock(&self.0).scripts.clone();
        scripts.retain(|script| is_same(script.operation, record.operation));
        scripts.sort_by_key(|script| script.condition.is_none());
        let mut applicable = (scripts.iter())
            .filter(|script| script.condition.as_ref().is_none_or(|holds| holds(record)));
        if let Some(responder) = applicable.find_map(|script| script.next()) {
            return Ok(responder(record));
        }
        let advice = if scripts.iter().any(|script| script.condition.is_some()) {
            "the request meets no `when` that has one"
        } else {
            "add one with `Mock::on`"
        };
        let id = record.operation.id;
        Err(Error::config(format!(
            "the mock has no answer for `{id}`: {advice}"
        )))
    }
}

impl Script {
    fn next(&self) -> Option<Responder> {
        let mut queue = lock(&self.queue);
        if let Some(next) = queue.unused.pop_front() {
            queue.latest = Some(next);
        }
        queue.latest.clone()
    }
}

impl<C> fmt::Debug for Rule<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rule")
            .field("operation", &self.script.operation.id)
            .finish_non_exhaustive()
    }
}
