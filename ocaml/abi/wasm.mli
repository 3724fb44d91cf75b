(** WebAssembly's Basic C ABI, from its tool conventions. *)

val rules : Passing.rules
(** The rules for both wasm32 and wasm64. *)
