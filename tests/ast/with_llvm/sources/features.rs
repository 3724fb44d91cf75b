use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

static CALLS: AtomicU64 = AtomicU64::new(0);

#[derive(Debug, Clone)]
pub enum Expression {
    Number(i128),
    Variable(String),
    Sum(Vec<Expression>),
}

pub fn evaluate(expression: &Expression, variables: &BTreeMap<String, i128>) -> Option<i128> {
    CALLS.fetch_add(1, Ordering::Relaxed);
    match expression {
        Expression::Number(n) => Some(*n),
        Expression::Variable(name) => variables.get(name).copied(),
        Expression::Sum(terms) => terms
            .iter()
            .try_fold(0i128, |sum, term| sum.checked_add(evaluate(term, variables)?)),
    }
}

pub fn describe(expression: Expression, weights: &[f32]) -> Box<dyn Fn(usize) -> String> {
    let total: f32 = weights.iter().map(|weight| weight * 0.1).sum();
    Box::new(move |width| format!("«{:?}» {total:width$}", expression.clone()))
}
