let pp to_string formatter handle =
  match to_string handle with
  | text ->
    let lines = String.split_on_char '\n' (String.trim text) in
    Format.(fprintf formatter "@[<v>%a@]" (pp_print_list pp_print_string) lines)
  | exception Errors.Misuse { message; _ } -> Format.fprintf formatter "<%s>" message

let pp_llmodule = pp Raw.string_of_llmodule
let pp_lltype = pp Raw.string_of_lltype
let pp_llvalue = pp Raw.string_of_llvalue
let pp_llbasicblock = pp (fun block -> Raw.string_of_llvalue (Raw.value_of_block block))
