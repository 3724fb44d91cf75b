external digits : int -> int = "own_digits"

let () = print_endline Llvm.(string_of_lltype (integer_type (create_context ()) (digits 1234567)))
