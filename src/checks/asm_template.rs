//! Checks the `$` escapes of inline assembly. A mistake in one would make the back end stop the process.

/// Checks a template against the constraints that give it its operands.
pub fn well_formed(template: &str, constraints: &str) -> Result<(), &'static str> {
    let operands = constraints.split(',').filter(|code| !code.is_empty() && !code.starts_with('~')).count();
    let (mut rest, mut in_variants) = (template, false);
    while let Some((_, escape)) = rest.split_once('$') {
        rest = match escape.as_bytes().first() {
            Some(b'(') if in_variants => return Err("nested $( variants"),
            Some(&mark @ (b'$' | b'(' | b'|' | b')')) => {
                in_variants = mark == b'(' || (in_variants && mark != b')');
                &escape[1..]
            }
            Some(b'{') => {
                let (inside, after) = escape[1..].split_once('}').ok_or("a ${ with no }")?;
                braced(inside, operands)?;
                after
            }
            _ => after_operand(escape, operands)?,
        };
    }
    Ok(())
}

fn braced(inside: &str, operands: usize) -> Result<(), &'static str> {
    if matches!(inside, ":uid" | ":comment" | ":private") {
        return Ok(());
    }
    match after_operand(inside, operands)?.as_bytes() {
        [] | [b':', _] => Ok(()),
        _ => Err("a modifier that is not a colon and one letter"),
    }
}

fn after_operand(text: &str, operands: usize) -> Result<&str, &'static str> {
    let after = text.trim_start_matches(|c: char| c.is_ascii_digit());
    match text[..text.len() - after.len()].parse::<usize>() {
        Ok(number) if number < operands => Ok(after),
        _ => Err("a $ that names no operand ($$ is a dollar sign)"),
    }
}
