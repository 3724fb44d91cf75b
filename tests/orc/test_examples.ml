open Harness

let example path want =
  test ("examples: " ^ path) @@ fun () -> check_string want (output_of ("../../examples/" ^ path ^ ".exe") [])
let () = example "exception/throw_catch" "attempt 10 = 5\nattempt 7 = -7\n"
let () = example "musttail/musttail" "1 + 2 + ... + 10000000 = 50000005000000\n"
let () = example "struct_passing/struct_passing" "source: 1 2 4\nresult: 3 6 12\n"
let () = example "atomic_counter/atomic_counter" "counter = 4000000\n"

let () =
  example "bigarray_kernel/bigarray_kernel"
    "2x^2 - 3x + 1 at 0 = 1\n2x^2 - 3x + 1 at 3 = 10\n2x^2 - 3x + 1 at 1000 = 1997001\n"
