//! Walks through constants, which share their parts and may nest deeply.

use super::{uses::Use, *};
use rustc_hash::FxHashSet;
use std::iter::{from_fn, once};

fn is_compound(value: Value) -> bool {
    value.is_constant() && !value.is_global() && !value.operands().is_empty()
}

/// `start`, then what each step from it leads to, going on through constants. Each item costs a constant time.
fn reached<Step: Iterator<Item = Value>>(start: Value, step: fn(Value) -> Step) -> impl Iterator<Item = Value> {
    let (mut path, mut seen) = (vec![step(start)], FxHashSet::default());
    once(start).chain(from_fn(move || {
        loop {
            let Some(value) = path.last_mut()?.next() else {
                path.pop();
                continue;
            };
            if is_compound(value) && seen.insert(value) {
                path.push(step(value));
            }
            return Some(value);
        }
    }))
}

/// `whole`, and what it is built from if it is a constant.
pub fn parts(whole: Value) -> impl Iterator<Item = Value> {
    reached(whole, |value| value.operands().iter().take_while(move |_| is_compound(value)).filter_map(Use::value))
}

/// Whether `whole` is a value that is sought, or a constant built from one.
pub fn is_built_from(whole: Value, is_sought: impl Fn(Value) -> bool) -> bool {
    if is_compound(whole) { parts(whole).any(is_sought) } else { is_sought(whole) }
}

/// `value`, and what uses it directly or through constants.
pub fn users(value: Value) -> impl Iterator<Item = Value> {
    reached(value, |value| value.uses().map(|slot| *slot.user()))
}

/// It searches from both ends, and stops with the shorter search, as either may be long. `part` has a list of uses.
pub fn contains(whole: Value, part: Value) -> bool {
    let meet = |(inner, outer)| inner == part || outer == whole;
    whole == part || part.is_constant() && is_compound(whole) && parts(whole).zip(users(part)).any(meet)
}
