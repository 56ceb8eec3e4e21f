//! Lends the interpreted agent to a callback.
//!
//! A `Context` holds only the compiled machine, which is `Copy` and so can own nothing. For what it
//! needs the interpreter for, the agent waits here under a number that its inbox has.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use fsm_runtime::Value;

use super::reloaded::Reloaded;
use super::{Compiled, EditedFormulas};
use crate::file::lock;

static LOANS: Mutex<BTreeMap<u64, Reloaded>> = Mutex::new(BTreeMap::new());

/// Runs `callback`, and returns the agent with what that has written.
pub(super) fn lend<M: Compiled, T>(
    reloaded: Reloaded,
    compiled: &mut M,
    callback: impl FnOnce(&mut M) -> T,
) -> (Reloaded, T) {
    static LOANS_MADE: AtomicU64 = AtomicU64::new(0);
    let loan = LOANS_MADE.fetch_add(1, Ordering::Relaxed);
    reloaded.show(compiled);
    lock(&LOANS).insert(loan, reloaded);
    compiled.inbox().loan = Some(loan);

    let outcome = callback(compiled);

    compiled.inbox().loan = None;
    let mut reloaded = lock(&LOANS).remove(&loan).expect("only this takes it back");
    reloaded.take_writes(compiled);
    (reloaded, outcome)
}

/// `None` if the callback is one of compiled code.
fn borrow<M: Compiled, T>(
    compiled: &mut M,
    work: impl FnOnce(&mut Reloaded, &mut M) -> T,
) -> Option<T> {
    let loan = compiled.inbox().loan?;
    Some(work(lock(&LOANS).get_mut(&loan)?, compiled))
}

/// A `Context`'s way to fire a trigger that carries `value`.
pub fn carry_in_callback<M: Compiled>(compiled: &mut M, trigger: M::Param, value: Value) {
    if borrow(compiled, |it, compiled| it.carry(compiled, trigger, value)).is_none() {
        let fired = compiled.fire_with(trigger, value);
        fired.expect("the setter has the type that was built");
    }
}

/// What the edited machine makes of the formulas of a `Context`.
pub fn formulas_in_callback<M: Compiled>(mut compiled: M) -> EditedFormulas {
    let edited = borrow(&mut compiled, |reloaded, compiled| {
        let mut reloaded = reloaded.clone();
        reloaded.take_writes(compiled);
        reloaded.formulas()
    });
    edited.unwrap_or_default()
}
