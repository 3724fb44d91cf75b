(* opam, with its sandbox on, and a repository that declares only the system's OCaml and dune. *)

open Harness
open Shell

let initialise = {|
  package() { mkdir -p "repository/packages/$1/$1.$2"; echo 'opam-version: "2.0"' >"repository/packages/$1/$1.$2/opam"; }
  package ocaml "$(ocamlopt -version)"
  package dune "$(dune --version)"
  echo 'opam-version: "2.0"' >repository/repo
  opam init --bare --no-setup --no-opamrc local "$PWD/repository"
  opam switch create test --empty|}

(* A new opam root, and a function that runs scripts on it. *)
let new_opam ~env =
  let folder = fresh () in
  let home = Sys.getenv "HOME" in
  (* The sandbox of opam 2.1 hides what is outside the usual folders, such as root's home. *)
  let visible = String.concat ":" [ home ^ "/.cargo"; home ^ "/.rustup"; prebuilt ] in
  let env = [ "OPAMROOT", folder ^ "/opam"; "OPAMYES", "1"; "OPAMROOTISOK", "1"; "OPAM_USER_PATH_RO", visible ] @ env in
  ignore (sh ~env folder initialise);
  env, folder

let installs_and_removes (env, folder) source =
  ignore (sh ~env folder ("opam pin add llvm " ^ Filename.quote source));
  let script = {|eval "$(opam env)"; export OCAMLPATH=$OPAM_SWITCH_PREFIX/lib; dune exec ./hello.exe|} in
  check_hello (sh ~env (client "hello") script);
  ignore (sh ~env folder "opam remove llvm");
  check_string "" (sh folder "find opam/test -name .opam-switch -prune -o -iname '*llvm*' -print")

(* A repository of the working tree's files, with no crates. *)
let git_url () =
  let folder = unpack_in (fresh ()) in
  ignore (sh folder "rm -r vendor .cargo; git init -q; git add -A; git -c user.name=test -c user.email=test@test commit -qm test");
  "git+file://" ^ folder

let register () =
  on_system_ocaml "opam: lint is clean" (fun () ->
      List.iter (fun file -> check_contains "Passed." (sh root ("opam lint " ^ file))) [ "llvm.opam"; "llvm-ast.opam" ]);

  on_system_ocaml "opam: the release installs, and leaves nothing when removed" (fun () ->
      installs_and_removes (new_opam ~env:[ "LLVM_OCAML_PREBUILT", prebuilt ]) ("file://" ^ tarball ()));

  slow "opam: the release builds from nothing, with no network" (fun () ->
      let env = ("CARGO_HOME", fresh ()) :: from_nothing in
      installs_and_removes (new_opam ~env) ("file://" ^ tarball ()));

  slow "opam: a git pin builds with the crates that cargo has fetched" (fun () ->
      installs_and_removes (new_opam ~env:from_nothing) (git_url ()));

  slow "opam: a git pin without them says what to run" (fun () ->
      let env, folder = new_opam ~env:([ "CARGO_HOME", fresh (); "CARGO_NET_OFFLINE", "true" ] @ from_nothing) in
      check_contains "cargo fetch" (sh_failing ~env folder ("opam pin add llvm " ^ git_url ())))
