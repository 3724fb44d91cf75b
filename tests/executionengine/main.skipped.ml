let () = print_endline "executionengine: skipped, as ctypes is not installed"
