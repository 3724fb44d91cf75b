(* Builds from the release's sources: vendored, static, without LLVM, and with the wrong one. *)

open Harness
open Shell

let vendored_hello ~env script =
  let folder = client "hello" in
  ignore (sh folder "mkdir third_party; echo '(vendored_dirs third_party)' >>dune");
  ignore (unpack_in (folder ^ "/third_party"));
  sh ~env folder ("dune build ./hello.exe; " ^ script)

(* A PATH of the programs that a build of OCaml alone needs. *)
let path_without_llvm_or_cargo () =
  let folder = fresh () in
  ignore (sh folder {|IFS=:; for bin in $PATH; do ln -s "$bin"/* . 2>/dev/null || true; done
                      rm -f cargo* rust* llvm* clang*|});
  folder

let build_fails ~env = sh_failing ~env (shared "failing" (fun folder -> ignore (unpack_in folder)) ^ "/llvm") "dune build -p llvm"

let fake_llvm_config script =
  let path = fresh () ^ "/llvm-config" in
  write_file path ("#!/bin/sh\n" ^ script);
  Unix.chmod path 0o755;
  path

let register () =
  test "vendored: in a client's workspace" (fun () ->
      check_hello (vendored_hello ~env:[ "LLVM_OCAML_PREBUILT", prebuilt ] "_build/default/hello.exe"));

  slow_test "vendored: with the release's crates alone" (fun () ->
      let env = [ "CARGO_HOME", fresh (); "CARGO_NET_OFFLINE", "true" ] @ from_nothing in
      check_hello (vendored_hello ~env "_build/default/hello.exe"));

  slow_test "static: a program needs no libLLVM" (fun () ->
      let env = [ "LLVM_OCAML_PREBUILT", prebuilt; "LLVM_OCAML_LINK", "static" ] in
      let printed = vendored_hello ~env "_build/default/hello.exe; ldd _build/default/hello.exe" in
      check_hello printed;
      check_contains "libc.so" printed;
      check "libLLVM is not loaded" (not (contains printed "libLLVM")));

  test "dist: the release has every crate" (fun () ->
      let env = [ "CARGO_HOME", fresh () ] in
      check_contains "llvm-sys" (sh ~env (unpack_in (fresh ())) "cargo tree --offline --locked"));

  test "llvm-ast: builds and passes its tests with no LLVM and no cargo" (fun () ->
      let env = [ "PATH", path_without_llvm_or_cargo (); "LLVM_CONFIG", "/nonexistent" ] in
      check_contains "passed, 0 failed" (sh ~env (unpack_in (fresh ())) "dune build -p llvm-ast @install @runtest"));

  test "finding LLVM: an older one is named, with what to install" (fun () ->
      let printed = build_fails ~env:[ "LLVM_CONFIG", fake_llvm_config "echo 14.0.6" ] in
      List.iter (Fun.flip check_contains printed) [ "llvm-config is LLVM 14.0.6"; "llvm-22-dev" ]);

  let finding config = sh_failing ~env:[ "LLVM_CONFIG", config ] root "bash ocaml/raw/find-llvm.sh" in
  test "finding LLVM: a missing one, and one without headers" (fun () ->
      check_contains "/nonexistent, which does not run" (finding "/nonexistent");
      check_contains "without its headers" (finding (fake_llvm_config "echo 22.1.0")));

  test "finding LLVM: the newest that is supported, wherever it is in the path" (fun () ->
      let folder = fresh () and headers = String.trim (output_of (Tools.path "llvm-config") [ "--includedir" ]) in
      [ "llvm-config", "99.1.0"; "llvm-config-19", "19.1.7"; "llvm-config-21", "21.1.8"; "llvm-config-22", "22.1.0" ]
      |> List.iter (fun (name, version) ->
          let script = Printf.sprintf "[ $1 = --version ] && echo %s || echo %s" version (Filename.quote headers) in
          Sys.rename (fake_llvm_config script) (Filename.concat folder name));
      let env = [ "LLVM_CONFIG", ""; "PATH", folder ^ ":" ^ Sys.getenv "PATH" ] in
      check_string (folder ^ "/llvm-config-22\n") (sh ~env root "bash ocaml/raw/find-llvm.sh");
      [ "is LLVM 99.1.0"; "llvm-22-dev"; "set LLVM_CONFIG" ]
      |> List.iter (Fun.flip check_contains (finding (folder ^ "/llvm-config")));
      let preferring list = sh ~env:(("LLVM_OCAML_PREFER", list) :: env) root "bash ocaml/raw/find-llvm.sh" in
      check_string (folder ^ "/llvm-config-21\n") (preferring ":llvm-config-21");
      List.iter (fun none -> check_string (preferring "") (preferring none)) [ ":"; "llvm-config:/nonexistent" ];
      let env = [ "LLVM_CONFIG", folder ^ "/llvm-config-19" ] in
      check_string (folder ^ "/llvm-config-19\n") (sh ~env root "bash ocaml/raw/find-llvm.sh"));

  test "finding LLVM: setup stops at once for an LLVM_CONFIG that cannot serve" (fun () ->
      check_contains "is LLVM 18.1.8"
        (sh_failing ~env:[ "LLVM_CONFIG", fake_llvm_config "echo 18.1.8" ] root "scripts/setup build"));

  test "finding LLVM: an unknown way to link is refused" (fun () ->
      check_contains "shared or static" (build_fails ~env:[ "LLVM_OCAML_LINK", "both" ]))
