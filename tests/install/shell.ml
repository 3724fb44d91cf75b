(* Commands as a user types them, in folders that last for one run of the suite. *)

open Harness

let root = Sys.getcwd ()
let scratch = Unix.realpath (String.trim (output_of "mktemp" [ "-d" ]))
let () = at_exit (fun () -> ignore (output_of "rm" [ "-rf"; scratch ]))

(* The project's own build lends its Rust and C++ to the others, which would each spend minutes on them. *)
let prebuilt =
  match Sys.getenv_opt "LLVM_OCAML_PREBUILT" with
  | Some folder -> folder
  | None -> Unix.realpath (Option.value (Sys.getenv_opt "DUNE_BUILD_DIR") ~default:"_build") ^ "/default"

let bash ~env folder script =
  let settings = [ "ROOT", root; "SCRATCH", scratch; "MAKEFLAGS", ""; "MAKELEVEL", "" ] @ env in
  let arguments = List.map (fun (name, value) -> name ^ "=" ^ value) settings in
  let elsewhere = if folder = root then [] else [ "-u"; "DUNE_BUILD_DIR" ] in
  (* CI chooses a quicker linker for the suites, but a user has the default one. *)
  [ "-u"; "COMPILER_PATH" ] @ elsewhere @ arguments @ [ "bash"; "-ec"; "cd " ^ Filename.quote folder ^ "; " ^ script ]

(* What a script that must succeed printed. *)
let sh ?(env = []) ?input folder script =
  match command ?input "env" (bash ~env folder script) with
  | 0, output -> output
  | status, output -> fail "%S ended with status %d: %s" script status output

(* What a script that must fail printed. *)
let sh_failing ?(env = []) folder script =
  match command "env" (bash ~env folder script) with
  | 0, output -> fail "expected %S to fail, but it printed %s" script output
  | _, output -> output

(* A folder that the first test to need it fills. *)
let shared name fill =
  let folder = Filename.concat scratch name in
  if not (Sys.file_exists folder) then (Unix.mkdir folder 0o755; fill folder);
  folder

let fresh () = String.trim (sh scratch "mktemp -d \"$SCRATCH/XXXXXX\"")

(* A fresh copy of a folder of the project. *)
let copy_of path =
  let folder = fresh () in
  ignore (sh folder (Printf.sprintf {|cp -R "$ROOT/%s/." .|} path));
  folder

let client name = copy_of ("tests/install/clients/" ^ name)

let check_hello printed =
  check_contains "$42, %eax" printed;
  check_contains "refused by Llvm.params" printed

let tarball () = shared "dist" (fun folder -> ignore (sh root ("scripts/dist " ^ Filename.quote (folder ^ "/llvm")))) ^ "/llvm.tar.gz"

(* A fresh copy of the release, in [parent]/llvm. *)
let unpack_in parent =
  ignore (sh parent ("tar -xzf " ^ Filename.quote (tarball ())));
  parent ^ "/llvm"

(* For a build that borrows nothing. *)
let from_nothing =
  [ "DUNE_CACHE", "disabled"; "LLVM_OCAML_CARGO_PROFILE", "dev"; "CARGO_PROFILE_DEV_BUILD_OVERRIDE_OPT_LEVEL", "0" ]

let cxx_alone () = shared "cxx" @@ fun folder ->
  ignore (sh ~env:[ "BUILT", prebuilt ] folder {|mkdir -p src/sys/ext; cp "$BUILT/src/sys/ext/libext.a" src/sys/ext|})

(* For a test of where cargo gets its crates. It must really run, but the C++ is the same as ever. *)
let with_own_rust () = ("LLVM_OCAML_PREBUILT", cxx_alone ()) :: from_nothing
