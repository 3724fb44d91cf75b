(** Empty: the execution engine needs ctypes, which was not installed when this library was built. *)
