//! The sorts of field that a class has, and how an element fills one.

use super::elements::{NodeElement, integer_constant};
use crate::{
    ir::{
        node_kinds::DiBound,
        nodes::{NodeClass, construct, debug_keyword},
    },
    lifetime::temporaries::{self, Expectation},
    stubs::prelude::*,
    sys::versions::Feature,
};

#[derive(Clone, Copy)]
pub enum Sort {
    Truth,
    /// From the least to the greatest.
    Number(i64, i64),
    /// An integer of any width.
    Wide,
    /// A number up to a limit, or the name of one, which has this prefix.
    Keyword(&'static str, i64),
    /// Likewise, with names joined by `|`.
    Flags(&'static str),
    /// These names, numbered from this on.
    Choice(&'static [&'static str], i64),
    /// A string, where an empty one is the same as none.
    Text,
    /// Any string.
    Source,
    Node(Expectation),
    /// A number from this on, or a node that computes one.
    Bound(i64),
    /// Likewise, but a number is held as an expression.
    ExpressionBound,
    /// A size or an offset, where LLVM can hold only a number for it.
    ConstantSize,
    Anything,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Arity {
    Optional,
    Required,
    /// The last field of a class may take all the elements that remain.
    Many,
}

#[derive(Clone, Copy)]
pub struct Field {
    pub name: &'static str,
    pub sort: Sort,
    pub arity: Arity,
    pub feature: Option<Feature>,
}

impl Field {
    pub(super) const fn required(self) -> Self {
        Self { arity: Arity::Required, ..self }
    }

    pub(super) const fn many(self) -> Self {
        Self { arity: Arity::Many, ..self }
    }

    pub(super) const fn needs(self, feature: Feature) -> Self {
        Self { feature: Some(feature), ..self }
    }

    /// What the installed LLVM would need to have this field.
    pub(super) fn lacked(self) -> Option<Feature> {
        self.feature.filter(|feature| !feature.is_present())
    }

    /// Whether the node keeps it as an operand, and not as a plain number.
    pub(super) fn is_operand(self) -> bool {
        use Sort::*;
        matches!(self.sort, Text | Source | Node(_) | Bound(_) | ExpressionBound | Anything) && self.lacked().is_none()
    }

    /// Binds a forward reference in this field to its kind. It comes after every check, so that a refused node
    /// leaves the reference free.
    pub(super) fn await_kind(self, operand: Option<Metadata>) -> Result<()> {
        let expectation = match self.sort {
            Sort::Node(expectation) => expectation,
            Sort::Bound(_) | Sort::ExpressionBound => Expectation::of::<DiBound>(),
            _ => return Ok(()),
        };
        operand.map_or(Ok(()), |operand| temporaries::expect(expectation, operand))
    }

    /// Whether giving this number is the same as leaving the field out.
    fn is_default(self, number: Option<i64>) -> bool {
        number == Some(0) && matches!(self.sort, Sort::Truth | Sort::Number(..)) && self.name != "coroSuspendIdx"
    }

    /// What `construct` wants for this field; `None` leaves it out.
    pub(super) fn fill(self, context: Context, class: NodeClass, element: &NodeElement) -> Result<Option<Metadata>> {
        let filled = element.operand(context).and_then(|operand| match (operand, self.sort) {
            (Some(operand), sort) => match self.lacked() {
                Some(_) if self.is_default(element.number(operand)) => Ok(None),
                Some(feature) => feature.require().map(|()| None),
                None => sort.convert(context, element, operand),
            },
            (None, Sort::Anything) => Ok(None),
            (None, _) if self.arity == Arity::Optional => Ok(None),
            (None, _) => Err(misuse!(Wrong_kind, "it is required, and cannot be null")),
        });
        filled.map_err(|error| error.concerning(format_args!("the field {} of {class:?}", self.name)))
    }
}

impl Sort {
    fn convert(self, context: Context, element: &NodeElement, operand: Metadata) -> Result<Option<Metadata>> {
        let constant = |number| Ok(Some(context.integer_metadata(64, number)));
        let within = |number, least, greatest| {
            ensure!(
                (least..=greatest).contains(&number),
                Out_of_range,
                "{number} is out of the range {least} to {greatest}"
            );
            constant(number)
        };
        let bits = integer_constant(operand).map(|(_, bits)| bits);
        match (self, element.number(operand), operand.text()) {
            (Self::Anything, ..) | (Self::Source, _, Some(_)) => Ok(Some(operand)),
            (Self::Text, _, Some(text)) => Ok(Some(operand).filter(|_| !text.is_empty())),
            (Self::Text | Self::Source, ..) => Err(wrong_kind("a string", operand)),
            (Self::Node(_), ..) if temporaries::is_stand_in(operand) => Ok(Some(operand)),
            (Self::Node(expectation), ..) => temporaries::expect(expectation, operand).map(|()| Some(operand)),

            (Self::Truth, ..) if bits == Some(1) => Ok(Some(operand)),
            (Self::Truth, Some(number), _) => within(number, 0, 1),
            (Self::Truth, ..) => Err(wrong_kind("an i1", operand)),

            (Self::Number(least, greatest), Some(number), _) => within(number, least, greatest),
            (Self::Wide, Some(number), _) => constant(number),
            (Self::Wide, ..) if bits > Some(64) => Ok(Some(operand)),
            (Self::Number(..) | Self::Wide, ..) => Err(wrong_kind("an integer", operand)),

            (Self::ConstantSize, Some(number), _) => within(number, 0, i64::MAX),
            (Self::ConstantSize, ..) => {
                Self::Bound(0).convert(context, element, operand)?;
                versions::COMPUTED_SIZES.require().map(|()| None)
            }
            (Self::Bound(least), Some(number), _) => within(number, least, i64::MAX),
            (Self::ExpressionBound, Some(number), _) => {
                let operations = [constant(keyword("DW_OP_", b"DW_OP_consts")?)?, constant(number)?];
                Ok(Some(construct(
                    context,
                    NodeClass::DIExpression,
                    false,
                    &operations.map(|word| ("operations", word)),
                )))
            }
            (Self::Bound(_) | Self::ExpressionBound, ..) if bits.is_none() => {
                Self::Node(Expectation::of::<DiBound>()).convert(context, element, operand)
            }
            (Self::Bound(_) | Self::ExpressionBound, ..) => Err(wrong_kind("an integer of 2 to 64 bits", operand)),

            (Self::Keyword(_, i64::MAX), Some(number), _) => constant(number),
            (Self::Keyword(_, greatest), Some(number), _) => within(number, 0, greatest),
            (Self::Keyword(prefix, _), _, Some(word)) => constant(keyword(prefix, &word)?),
            (Self::Flags(_), Some(number), _) => within(number, 0, i32::MAX.into()),
            (Self::Flags(prefix), _, Some(words)) => {
                constant(words.split(|&byte| byte == b'|').try_fold(0, |all, word| Ok(all | keyword(prefix, word)?))?)
            }
            (Self::Choice(names, first), Some(number), _) => within(number, first, first + names.len() as i64 - 1),
            (Self::Choice(names, first), _, Some(word)) => {
                match names.iter().position(|name| name.as_bytes() == &*word) {
                    Some(index) => constant(first + index as i64),
                    None => Err(misuse!(Bad_string, "expected one of {}, got \"{word}\"", names.join(", "))),
                }
            }
            (Self::Keyword(..) | Self::Flags(_) | Self::Choice(..), ..) => {
                Err(wrong_kind("an integer or a keyword", operand))
            }
        }
    }
}

fn keyword(prefix: &str, word: &[u8]) -> Result<i64> {
    let word = word.trim_ascii();
    let known =
        prefix.split(' ').any(|prefix| word.starts_with(prefix.as_bytes())).then(|| debug_keyword(word)).flatten();
    let (prefixes, word) = (prefix.replace(' ', " or "), Bytes(word.into()));
    known.ok_or_else(|| misuse!(Bad_string, "expected a known {prefixes} keyword, got \"{word}\""))
}
