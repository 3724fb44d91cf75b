//! The attributes of global variables, attributes that hold ranges, and parsing an attribute from its text.

use crate::stubs::{llvm::attributes::*, prelude::*};

#[binding]
pub fn is_flag_kind(kind: AttrKind) -> bool {
    is_flag(kind)
}

#[binding]
pub fn variable_attributes(variable: GlobalVariable) -> Array<Attribute> {
    (0..).map_while(|index: u32| query!(ext::variable_attribute(variable, index))).collect()
}

/// Of two attributes of one name, the later stays.
#[binding]
pub fn set_variable_attributes(variable: GlobalVariable, attributes: Array<Attribute>) {
    ffi!(ext::set_variable_attributes(variable, attributes, attributes.count()))
}

/// The lower and upper bound of each range that it holds.
#[binding]
pub fn attribute_ranges(context: Context, attribute: Attribute) -> List<(Value, Value)> {
    if is_enum_attr(attribute) || is_string_attr(attribute) || is_type_attr(attribute) {
        return List(vec![]);
    }
    let bound = |index: u32| -> Option<Value> { query!(ext::attribute_bound(context, attribute, index)) };
    List((0..).map_while(|range| bound(2 * range).zip(bound(2 * range + 1))).collect())
}

#[binding]
pub fn initializes_attribute(context: Context, ranges: List<(Int64, Int64)>) -> Result<Attribute> {
    let bounds: Vec<i64> = ranges.0.iter().flat_map(|(from, to)| [from.0, to.0]).collect();
    let is_rising = !bounds.is_empty() && bounds.is_sorted_by(|before, after| before < after);
    ensure!(is_rising, Out_of_range, "initializes takes ranges that are in order, apart and not empty");
    Ok(query!(ext::initializes_attribute(context, bounds.as_ptr(), bounds.len())))
}

#[binding(deep)]
pub fn parse_attribute(context: Context, text: Text) -> Result<Attribute> {
    let trimmed = text.trim_ascii();
    let length = trimmed.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
    let (keyword, rest) = trimmed.split_at(length);
    if !keyword.is_empty() {
        enum_attr_kind(Bytes(keyword.into()))?;
    }
    // A group of attributes writes `alignstack(8)` as `alignstack=8`.
    let source = match (keyword, rest.trim_ascii().strip_prefix(b"=")) {
        (b"align" | b"alignstack", Some(value)) => [keyword, b"(", value, b")"].concat(),
        _ => trimmed.into(),
    };
    let mut message = std::ptr::null_mut();
    let parsed: Option<Attribute> =
        query!(ext::parse_attribute(context, Text::up_to_nul(&source), Text::up_to_nul(keyword), &raw mut message));
    parsed.ok_or_else(|| misuse!(Bad_string, "\"{text}\" is not an attribute: {}", Bytes::take(message)))
}
