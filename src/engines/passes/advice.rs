//! How to mend a pipeline that does not parse. A pipeline is suggested only if LLVM accepts it.

use crate::ocaml::*;

/// `accepts` tells whether a pipeline can run in the place of `written`.
#[cold]
pub fn cure(written: &Text, is_for_function: bool, accepts: impl Fn(&Text) -> bool) -> String {
    let written = String::from_utf8_lossy(written);
    if written.matches('(').count() != written.matches(')').count() {
        return "its parentheses do not pair up".into();
    }
    let elements = elements(&written);
    let Some((first, rest)) = elements.split_first() else {
        return "name at least one pass, or a pipeline such as \"default<O2>\"".into();
    };
    // LLVM takes the whole list to be for the unit of IR that its first pass runs on.
    let nested = ["function", "cgscc", "loop-mssa"].map(|unit| format!("{unit}({first})"));
    let mut candidates =
        [first].into_iter().chain(&nested).map(|first| [std::slice::from_ref(first), rest].concat().join(","));
    match candidates.find(|candidate| accepts(&Text::up_to_nul(candidate.as_bytes()))) {
        Some(candidate) => format!("did you mean \"{candidate}\"?"),
        None if is_for_function => {
            format!("{LISTING}, and a module pass or a pipeline such as default<O2> needs run_passes")
        }
        None if written.contains('(') => format!("{LISTING}, and a module pass cannot be inside function(...)"),
        None => LISTING.into(),
    }
}

const LISTING: &str = "opt --print-passes lists the passes of each kind";

/// The outermost elements, which may have been written as on a command line.
fn elements(written: &str) -> Vec<String> {
    let written = written.trim().trim_start_matches('-');
    let mut depth = 0;
    let separates = |letter: char| {
        depth += i64::from(letter == '(') - i64::from(letter == ')');
        depth == 0 && (letter == ',' || letter.is_whitespace())
    };
    let parts = written.strip_prefix("passes=").unwrap_or(written).split(separates);
    let tidy = |part: &str| part.trim_start_matches('-').replace(char::is_whitespace, "");
    parts.map(tidy).filter(|part| !part.is_empty()).map(|part| standard_pipeline(&part).unwrap_or(part)).collect()
}

/// For a level of optimisation in another spelling, such as `O2` or `default<2>`.
fn standard_pipeline(element: &str) -> Option<String> {
    let level = match element {
        "default" => "2",
        _ => element.trim_start_matches("default").trim_matches(['<', '>', '(', ')']).trim_start_matches(['O', 'o']),
    };
    matches!(level, "0" | "1" | "2" | "3" | "s" | "z").then(|| format!("default<O{level}>"))
}
