(* opam, with its sandbox on. The tests of what the package depends on use opam-repository itself. The others have an
   empty repository, and leave the dependencies out. *)

open Harness
open Shell

(* A new opam root with an empty switch: its variables, and its folder. *)
let new_opam ?repository env =
  let folder = fresh () and home = Sys.getenv "HOME" in
  (* The sandbox of opam 2.1 hides what is outside the usual folders, such as root's home. *)
  let lent = Option.to_list (List.assoc_opt "LLVM_OCAML_PREBUILT" env) in
  let visible = String.concat ":" ([ home ^ "/.cargo"; home ^ "/.rustup"; Unix.realpath (Tools.path "..") ] @ lent) in
  let env =
    [ "OPAMROOT", folder ^ "/opam"; "OPAMYES", "1"; "OPAMROOTISOK", "1"; "OPAMNODEPEXTS", "1";
      "OPAM_USER_PATH_RO", visible; "REPOSITORY", Option.value repository ~default:(folder ^ "/empty") ]
    @ env
  in
  ignore (sh ~env folder {|mkdir -p empty/packages; echo 'opam-version: "2.0"' >empty/repo
                           opam init --bare --no-setup --no-opamrc default "$REPOSITORY"
                           opam switch create test --empty|});
  env, folder

let with_opam_repository env =
  let repository = Sys.getenv_opt "LLVM_OCAML_OPAM_REPOSITORY" in
  require (repository <> None) Opam_repository;
  new_opam ?repository env

(* It is told that it has this machine's OCaml and libraries, which would take long to build. *)
let with_system_packages env =
  let env, folder = with_opam_repository env in
  ignore (sh ~env folder "opam install --fake ocaml-system dune ctypes ocamlfind");
  env, folder

let installs_and_removes (env, folder) source =
  require_library "ctypes";
  ignore (sh ~env folder ("opam pin add llvm " ^ Filename.quote source));
  let script = {|eval "$(opam env)"; export OCAMLPATH=$OPAM_SWITCH_PREFIX/lib; dune exec ./hello.exe|} in
  check_hello (sh ~env (client "hello") script);
  check_contains "llvm_executionengine.cmxa" (sh folder "ls opam/test/lib/llvm/executionengine");
  ignore (sh ~env folder "opam remove llvm");
  check_string "" (sh folder "find opam/test -name .opam-switch -prune -o -iname '*llvm*' -print")

let without_dependencies () =
  let folder = unpack_in (fresh ()) in
  ignore (sh folder {|sed '/^depends:/,/^]/d' "$ROOT/llvm.opam" >llvm.opam|});
  folder

let release_url () =
  let folder = Filename.dirname (without_dependencies ()) in
  ignore (sh folder "tar -cf - llvm | gzip -1 >llvm.tar.gz");
  "file://" ^ folder ^ "/llvm.tar.gz"

(* A repository of the working tree's files, with no crates. *)
let git_url () =
  let folder = without_dependencies () in
  ignore (sh folder "rm -r vendor .cargo; git init -q; git add -A; git -c user.name=test -c user.email=test@test commit -qm test");
  "git+file://" ^ folder

let pin_the_description = {|mkdir source; cp "$ROOT/llvm.opam" source; opam pin add --no-action llvm source|}

let register () =
  test "opam: lint is clean" (fun () ->
      List.iter (fun file -> check_contains "Passed." (sh root ("opam lint " ^ file))) [ "llvm.opam"; "llvm-ast.opam" ]);

  slow_test "opam: other systems are ruled out" (fun () ->
      let env, folder = new_opam [] in
      ignore (sh ~env folder pin_the_description);
      let available (arch, os) =
        sh ~env:(("OPAMVAR_arch", arch) :: ("OPAMVAR_os", os) :: env) folder "opam list --short --available llvm"
      in
      check_string "llvm\n" (available ("arm64", "macos"));
      [ "x86_32", "linux"; "s390x", "linux"; "x86_64", "freebsd"; "x86_64", "win32" ]
      |> List.iter (fun system -> check_string "" (available system)));

  slow_test "opam-repository: the newest OCaml will do, but on arm64 not 5.0 to 5.2.0" (fun () ->
      let env, folder = with_opam_repository [] in
      ignore (sh ~env folder pin_the_description);
      let solves arch ocaml =
        let script = "opam install --show-actions llvm ocaml." ^ ocaml ^ " >/dev/null 2>&1 && echo true || echo false" in
        bool_of_string (String.trim (sh ~env:(("OPAMVAR_arch", arch) :: env) folder script))
      in
      check_strings [ "4.14.2"; "5.2.1"; "5.5.0" ]
        (List.filter (solves "arm64") [ "4.14.2"; "5.0.0"; "5.2.0"; "5.2.1"; "5.5.0" ]);
      check_bool true (solves "x86_64" "5.2.0"));

  slow_test "opam-repository: the release installs, and asks for no LLVM of its own" (fun () ->
      installs_and_removes (with_system_packages [ "LLVM_OCAML_PREBUILT", prebuilt ]) ("file://" ^ tarball ()));

  slow_test "opam-repository: the LLVM that opam chose is taken, though there is a newer one" (fun () ->
      require (fst (command "llvm-config-19" [ "--version" ]) = 0) (Program "llvm-config-19");
      let env, folder = with_system_packages [ "LLVM_CONFIG", "" ] in
      let stop_at_the_choice = {|opam install conf-llvm-shared.19; dune=$(opam var bin)/dune
                                 printf '#!/bin/sh\nbash ocaml/raw/find-llvm.sh; exit 1' >"$dune"; chmod +x "$dune"|} in
      ignore (sh ~env folder stop_at_the_choice);
      check_contains "/llvm-config-19\n" (sh_failing ~env folder ("opam pin add llvm file://" ^ tarball ())));

  test "opam: the release installs, and leaves nothing when removed" (fun () ->
      installs_and_removes (new_opam [ "LLVM_OCAML_PREBUILT", prebuilt ]) (release_url ()));

  slow_test "opam: the release builds from nothing, with no network" (fun () ->
      installs_and_removes (new_opam (("CARGO_HOME", fresh ()) :: from_nothing)) (release_url ()));

  slow_test "opam: a git pin builds with the crates that cargo has fetched" (fun () ->
      installs_and_removes (new_opam (with_own_rust ())) (git_url ()));

  slow_test "opam: a git pin without them says what to run" (fun () ->
      let env, folder = new_opam ([ "CARGO_HOME", fresh (); "CARGO_NET_OFFLINE", "true" ] @ with_own_rust ()) in
      check_contains "cargo fetch" (sh_failing ~env folder ("opam pin add llvm " ^ git_url ())))
