(* An intrinsic's name used to spell a pointer with its pointee, as in [p0i8]. It now has only [p0]. *)
let without_pointee part =
  try Scanf.sscanf part "p%[0-9]%_[a-z]" (fun space -> if space = "" then part else "p" ^ space)
  with Scanf.Scan_failure _ | End_of_file -> part

let modern name =
  match String.split_on_char '.' name with
  | [ "llvm"; ("stacksave" | "stackrestore" | "va_start" | "va_end" | "va_copy" | "frameaddress" | "prefetch") ]
  | [ "llvm"; "eh"; "typeid"; "for" ] | [ "llvm"; "thread"; "pointer" ] -> name ^ ".p0"
  | [ "llvm"; "powi"; _ ] -> name ^ ".i32"
  | "llvm" :: _ as parts -> String.concat "." (List.map without_pointee parts)
  | _ -> name
