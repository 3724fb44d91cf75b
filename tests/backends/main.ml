open Llvm_target
open Harness

let names () = List.sort compare (List.map Target.name (Target.all ()))

(* Registration is for good, so this is one test. *)
let () = test "backends: each library registers its own targets, once" @@ fun () ->
  check "none is there at first" (Target.first () = None);
  check_raises [ "Llvm_target.Error" ] (fun () -> Target.by_triple "x86_64-linux-gnu");
  Llvm_X86.initialize ();
  Llvm_X86.initialize ();
  check_strings [ "x86"; "x86-64" ] (names ());
  Llvm_WebAssembly.initialize ();
  check_strings [ "wasm32"; "wasm64"; "x86"; "x86-64" ] (names ());
  Built.all |> List.iter (fun (name, initialize) ->
      let before = names () in
      initialize ();
      check_bool (List.mem name [ "X86"; "WebAssembly" ]) (names () = before));
  let one_by_one = names () in
  Llvm_all_backends.initialize ();
  check_strings one_by_one (names ());
  let listed = output_of (Tools.path "llc") [ "--version" ] in
  let is_target line = String.starts_with ~prefix:"    " line in
  let first_word line = List.hd (String.split_on_char ' ' (String.trim line)) in
  check_strings (List.sort compare (List.map first_word (List.filter is_target (String.split_on_char '\n' listed)))) (names ())

let () = run "backends"
