(* The IR that real compilers make of the files in sources. *)

open Harness

let with_ir source options f =
  with_temp_file ".ll" @@ fun path ->
  let compiler, emit =
    if Filename.check_suffix source ".rs" then ("rustc", [ "--emit=llvm-ir"; "--crate-type=lib"; "--edition=2021" ])
    else (Tools.path "clang", [ "-S"; "-emit-llvm"; "-w"; "--target=x86_64-linux-gnu" ])
  in
  ignore (output_of compiler (emit @ options @ [ "-g"; "sources/" ^ source; "-o"; path ]));
  f path

let parse source options = with_ir source options (fun path -> Fixture.parse (read_file path))
let lines text = List.filter (( <> ) "") (String.split_on_char '\n' text)

let test_on source = if Filename.check_suffix source ".rs" then Version.test_on_rust else test
