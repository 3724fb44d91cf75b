//! Generates each OCaml library's `Raw` module, with the types that the library owns and an external for each stub.

use crate::scan::{Bindings, Stub, Variant, parts};
use std::collections::{BTreeMap, BTreeSet};
use syn::Type;

pub fn library(bindings: &Bindings, library: &str) -> Result<String, String> {
    let writer = Writer { bindings, own: format!("{library}.") };
    let mut modules: BTreeMap<String, String> = BTreeMap::new();
    let mut text =
        String::from("(* Generated from the stubs by build.rs. *)\n[@@@warning \"-33\"]\nmodule Types = struct\n");

    // Types come first, under flat names, as a submodule's functions may name any of them.
    let mut declare = |path: &str, parameters: &str, definition: String| {
        let (module, name) = path.rsplit_once('.').unwrap_or(("", path));
        text += &format!("type {parameters}{}{definition}\n", flat(path));
        *modules.entry(module.into()).or_default() +=
            &format!("type {parameters}{name} = {parameters}{}{definition}\n", flat(path));
    };
    let is_variant = |name: &String| bindings.variants.iter().any(|variant| variant.ocaml_name == *name);
    let abstract_types: BTreeSet<_> = bindings.types.values().filter(|name| !is_variant(name)).collect();
    for path in abstract_types.iter().filter_map(|name| name.strip_prefix(&writer.own)) {
        declare(path, "", String::new());
    }
    let mut variants: Vec<_> = bindings.variants.iter().collect();
    variants.sort_by_key(|variant| variant.constructors.iter().any(|(_, fields)| !fields.is_empty()));
    for variant in variants {
        if let Some(path) = variant.ocaml_name.strip_prefix(&writer.own) {
            let parameters: Vec<_> = variant.parameters.iter().map(|name| type_variable(name)).collect();
            declare(path, &applied(&parameters, ""), writer.constructors(variant)?);
        }
    }
    text += "end\nopen Types\n";

    for stub in bindings.stubs.iter().filter(|stub| stub.ocaml_module[0] == library) {
        let external = writer.external(stub).map_err(|problem| format!("{}: {problem}", stub.ocaml_name()))?;
        *modules.entry(stub.ocaml_module[1..].join(".")).or_default() += &external;
    }
    for (name, items) in modules {
        text += &if name.is_empty() { items } else { format!("module {name} = struct\n{items}end\n") };
    }
    Ok(text)
}

fn flat(path: &str) -> String {
    path.replace('.', "_").to_lowercase() + "'"
}

fn type_variable(name: &str) -> String {
    format!("'{}", name.to_lowercase())
}

fn applied(arguments: &[String], name: &str) -> String {
    if arguments.is_empty() { name.into() } else { format!("({}) {name}", arguments.join(", ")) }
}

struct Writer<'a> {
    bindings: &'a Bindings,
    /// The prefix of the types that this library declares.
    own: String,
}

impl Writer<'_> {
    fn external(&self, stub: &Stub) -> Result<String, String> {
        let mut types = vec![];
        for (name, ty) in &stub.parameters {
            types.push(match parts(ty) {
                Some((wrapper, inner)) if wrapper == "Labelled" => format!("{name}:{}", self.ocaml_type(inner[0])?),
                Some((wrapper, inner)) if wrapper == "Optional" => format!("?{name}:{}", self.ocaml_type(inner[0])?),
                _ => self.ocaml_type(ty)?,
            });
        }
        if types.is_empty() {
            types.push("unit".into());
        }
        types.push(match &stub.result {
            None => "unit".into(),
            Some(_) if stub.returns_unboxed() => "(int64 [@unboxed])".into(),
            Some(ty) => self.ocaml_type(ty)?,
        });
        let bytecode = stub.bytecode_symbol().map(|symbol| format!("{symbol:?} ")).unwrap_or_default();
        // Never `[@@noalloc]`: on OCaml 4, a runaway recursion would then crash in the stub and not raise.
        Ok(format!("external {} : {} = {bytecode}{:?}\n", stub.name, types.join(" -> "), stub.symbol()))
    }

    fn constructors(&self, variant: &Variant) -> Result<String, String> {
        let mut text = String::from(" =");
        for (name, fields) in &variant.constructors {
            text += &format!(" | {name}");
            if !fields.is_empty() {
                text += &format!(" of {}", self.ocaml_types(fields)?.join(" * "));
            }
        }
        Ok(text)
    }

    fn ocaml_types<'t>(&self, types: impl IntoIterator<Item = &'t Type>) -> Result<Vec<String>, String> {
        types.into_iter().map(|ty| self.ocaml_type(ty)).collect()
    }

    fn ocaml_type(&self, ty: &Type) -> Result<String, String> {
        if let Type::Tuple(tuple) = ty {
            let fields = self.ocaml_types(&tuple.elems)?;
            return Ok(if fields.is_empty() { "unit".into() } else { format!("({})", fields.join(" * ")) });
        }
        let (name, arguments) = parts(ty).ok_or("a stub takes and returns named types and tuples only")?;
        let arguments = self.ocaml_types(arguments)?;
        let ocaml = match name.as_str() {
            "bool" => "bool",
            "f64" => "float",
            "u8" | "u16" | "u32" | "u64" | "usize" | "i32" | "i64" => "int",
            "String" => "string",
            "Option" => "option",
            "Result" => "_",
            "Closure" => return Ok(format!("({})", arguments.join(" -> "))),
            _ if name.len() == 1 => return Ok(type_variable(&name)),
            _ => match (self.bindings.types.get(&name), self.bindings.bases.get(&name)) {
                (Some(ocaml), _) => ocaml,
                (None, Some(base)) => return self.ocaml_type(base),
                (None, None) => return Err(format!("{name} has no OCaml name: give it one with #[ocaml_name(…)]")),
            },
        };
        Ok(match ocaml.strip_prefix(&self.own) {
            // A wrapper called `_` is, to OCaml, the type that it wraps.
            _ if ocaml == "_" => arguments[0].clone(),
            Some(path) => applied(&arguments, &flat(path)),
            None => applied(&arguments, ocaml),
        })
    }
}
