(* The calls on which we depart from the official bindings, though they survive. Each has its reason. *)

type difference = {
  call : string;  (* The function, then its arguments. *)
  is_valid : bool;  (* Whether their module verifies, and its text parses. *)
  theirs : string;
  ours : string;  (* By default if theirs is valid, and otherwise with the switch off. *)
  unchecked : string;  (* Ours with the switch off. *)
}

let words d = String.split_on_char ' ' d.call
let is_one_of names d = List.mem (List.hd (words d)) names
let has_argument prefixes d = List.exists (fun prefix -> List.exists (String.starts_with ~prefix) (words d)) prefixes
let says parts text = List.exists (Harness.contains text) parts

(* We refuse it by default, and give their answer with the switch off. *)
let needs_switch d = d.is_valid && d.unchecked = d.theirs

(* We refuse it even with the switch off, in one of these words. *)
let always_refused parts d = String.starts_with ~prefix:"refused" d.unchecked && says parts d.unchecked

let theirs_is_wrong =
  [ ("They cut the size to 32 bits.",
     fun d -> is_one_of [ "build_array_malloc" ] d && says [ "@malloc(i64" ] d.unchecked);
    ("They make an invalid cast of a constant to its own type. We give the constant, as their builder does.",
     fun d ->
       match words d with
       | [ cast; constant; ty ] ->
         String.starts_with ~prefix:"const_" cast && String.ends_with ~suffix:(":" ^ ty) constant && not d.is_valid
       | _ -> false);
    ("They leave bits set past the width of an i1, and print it as true though its one bit is 0.",
     fun d -> says [ "i1 true" ] d.theirs && says [ "i1 false" ] d.ours && needs_switch d);
    ("They ignore a body that contains the struct itself, which stays opaque.", always_refused [ "is recursive" ]) ]

let bad_memory =
  [ ("LLVM reads a vector's or an array's length and element past the end of another type.",
     always_refused [ "expected a vector, got"; "expected a struct or an array"; "or a vector of them, got";
                      "expected an integer or floating-point type" ]);
    ("LLVM's folder reads a constant or a type as one of another class or width. We refuse by the operands' types, \
      though on a few values it happens to stop in time.",
     always_refused [ "LLVM cannot fold" ]);
    ("LLVM follows a constant index that leads nowhere.",
     fun d ->
       is_one_of [ "build_gep"; "const_gep"; "build_struct_gep"; "build_extractvalue" ] d
       && always_refused [ "too many indices"; "for a field of"; "is out of range" ] d);
    ("A literal struct is shared by all that have its fields, and a new body changes them all.",
     fun d -> is_one_of [ "struct_set_body" ] d && has_argument [ "empty" ] d && always_refused [ "has a body" ] d) ]

let valid_but_harmful =
  List.map (fun (reason, holds) -> (reason, fun d -> needs_switch d && holds d))
    [ ("The verifier misses it, and the back ends take it for granted.",
       is_one_of [ "build_va_arg"; "build_empty_phi" ]);
      ("What was made from the old body would be read past its end.", is_one_of [ "struct_set_body" ]);
      ("The number that LLVM keeps is not the one that was given: an alignment of 12 is 8.",
       is_one_of [ "set_alignment"; "add_function_attr" ]);
      ("The width is whatever the other type keeps in that place, such as a struct's flags.",
       is_one_of [ "const_int" ]);
      ("The type of element cannot be one, and LLVM ignores it only because the members can be packed.",
       fun d -> is_one_of [ "const_array" ] d && says [ "can hold" ] d.ours);
      ("The call is several operations, and the ill-typed one vanishes only because another operand is zero or undef.",
       fun d -> is_one_of [ "build_array_malloc"; "build_ptrdiff" ] d
                && has_argument [ "zero:"; "undef:"; "poison:" ] d);
      ("The call is ill-typed, and folds only because it names a lane that is not there.",
       fun d ->
         says [ "_insertelement "; "_extractelement "; "_shufflevector " ] d.call
         && has_argument [ "zero:"; "undef:" ] d && has_argument [ "i32:7"; "9" ] d);
      ("Only a trial shows that LLVM folds the global away, and a trial that failed would leave a use on the global.",
       has_argument [ "address:"; "const:ptr"; "const:far" ]) ]

(* Each gives valid IR, so only the switch gives their answer. *)
let not_what_was_asked =
  List.map (fun (reason, holds) -> (reason, fun d -> needs_switch d && says [ "TYPE_CHECKS=off" ] d.ours && holds d))
    [ ("They read text that is no integer as some integer.", is_one_of [ "const_int_of_string" ]);
      ("They read text that is no number as zero.", is_one_of [ "const_float_of_string" ]);
      ("They lay out a struct with no body as an empty one, and a label as a pointer.",
       fun d -> has_argument [ "opaque"; "holder"; "label" ] d && says [ "has a size" ] d.ours);
      ("They ignore the linkage Ghost.", is_one_of [ "set_linkage" ]);
      ("They ignore a request for debug intrinsics.", is_one_of [ "set_is_new_dbg_info_format" ]);
      ("They replace no use of a number.", fun d -> says [ "keeps no uses" ] d.ours);
      ("They ignore a function's being thread-local.", fun d -> says [ "can be thread-local" ] d.ours);
      ("They ignore a name for metadata.", fun d -> says [ "cannot be named" ] d.ours);
      ("They compile a module for another architecture than its own.", fun d -> says [ "another architecture" ] d.ours);
      ("They ignore a feature that they do not know.", fun d -> says [ "has no feature" ] d.ours);
      ("They fold ill-typed constants to one that need not be the number that was meant.",
       fun d -> has_argument [ "const:" ] d && not (has_argument [ "param:" ] d)) ]

let all = theirs_is_wrong @ bad_memory @ valid_but_harmful @ not_what_was_asked
let reason d = List.find_map (fun (why, holds) -> if holds d then Some why else None) all
