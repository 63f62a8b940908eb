//! The answers that a mock was given, and which of them a request gets.

use std::collections::VecDeque;
use std::marker::PhantomData;
use std::sync::Arc;

use super::request::Record;
use super::{Answer, Mock, Mockable, RawAnswer, Request, is_same};
use crate::runtime::describe::Operation;
use crate::runtime::{Error, lock};

type Condition = Arc<dyn Fn(&Arc<Record>) -> bool + Send + Sync>;
type Responder = Arc<dyn Fn(&Arc<Record>) -> RawAnswer + Send + Sync>;

/// Adds answers for the operation `C`, from [`Mock::on`]. Each method takes effect at once.
pub struct Rule<C> {
    mock: Mock,
    /// The index of its script in the mock.
    script: usize,
    operation: PhantomData<fn() -> C>,
}

/// One sequence of answers.
pub(super) struct Script {
    operation: &'static Operation,
    condition: Option<Condition>,
    unused: VecDeque<Responder>,
    latest: Option<Responder>,
}

impl<C: Mockable> Rule<C> {
    pub(super) fn new(mock: Mock, condition: Option<Condition>) -> Self {
        Self {
            script: mock.script(C::OPERATION, condition),
            mock,
            operation: PhantomData,
        }
    }

    /// Begins a sequence of its own, for the requests that meet `condition`.
    ///
    /// Conditions are tried in the order in which they were added. A request that meets none gets
    /// the answers that have no condition.
    #[must_use = "a condition does nothing without an answer"]
    pub fn when(self, condition: impl Fn(&Request<C>) -> bool + Send + Sync + 'static) -> Self {
        let condition: Condition = Arc::new(move |record| condition(&Request::new(record)));
        Self::new(self.mock, Some(condition))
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
        (lock(&self.mock.0).scripts[self.script].unused).push_back(responder);
        self
    }
}

impl Mock {
    /// A new script for a condition. Without one, the operation's only such script.
    fn script(&self, operation: &'static Operation, condition: Option<Condition>) -> usize {
        let scripts = &mut lock(&self.0).scripts;
        let is_plain =
            |script: &Script| script.condition.is_none() && is_same(script.operation, operation);
        if let (None, Some(index)) = (&condition, scripts.iter().position(is_plain)) {
            return index;
        }
        scripts.push(Script {
            operation,
            condition,
            unused: VecDeque::new(),
            latest: None,
        });
        scripts.len() - 1
    }

    /// No lock is held while the test's own functions run, since they may use the mock.
    pub(super) fn answer(&self, record: &Arc<Record>) -> Result<RawAnswer, Error> {
        let mut conditions: Vec<_> = (lock(&self.0).scripts.iter().enumerate())
            .filter(|(_, script)| is_same(script.operation, record.operation))
            .map(|(index, script)| (index, script.condition.clone()))
            .collect();
        conditions.sort_by_key(|(_, condition)| condition.is_none());
        for (index, condition) in &conditions {
            if condition.as_ref().is_none_or(|holds| holds(record))
                && let Some(responder) = self.next_responder(*index)
            {
                return Ok(responder(record));
            }
        }
        let advice = match conditions.first() {
            Some((_, Some(_))) => "the request meets no `when` that has one",
            _ => "add one with `Mock::on`",
        };
        let id = record.operation.id;
        let text = format!("the mock has no answer for `{id}`: {advice}");
        Err(Error::config(text))
    }

    fn next_responder(&self, script: usize) -> Option<Responder> {
        let script = &mut lock(&self.0).scripts[script];
        script.latest = script.unused.pop_front().or(script.latest.take());
        script.latest.clone()
    }
}

debug_only!(Rule<C>, |rule| {
    operation: lock(&rule.mock.0).scripts[rule.script].operation.id,
});
