(* Registers tests and runs each in a child process, so that a crash costs one
   test. Arguments select tests by prefix; --no-fork runs them in this process. *)

exception Failed of string

let fail fmt = Printf.ksprintf (fun message -> raise (Failed message)) fmt

(* What some tests cannot do without. *)
type need =
  | Ctypes | Ocaml_5 | Llvm_ast | Slow | No_valgrind | Full_speed | Tidy_end | No_emulator | Newer_llvm
  | Opam_repository
  | Program of string
  | Library of string
  | Official of { major : int; reason : string }

(* A need's name, which LLVM_OCAML_MAY_SKIP and dune rules use, and its reason. *)
let rec describe_need = function
  | Ctypes -> describe_need (Library "ctypes.foreign")
  | Ocaml_5 -> ("ocaml-5", "domains came with OCaml 5")
  | Llvm_ast -> ("llvm-ast", "dune -p llvm does not see that package")
  | Slow -> ("slow", "make test-all runs the slow tests")
  | No_valgrind -> ("no-valgrind", "valgrind would report the crash that it causes")
  | Full_speed -> ("full-speed", "valgrind would take too long over it")
  | Tidy_end -> ("tidy-end", "a fatal error or a fork leaves memory behind")
  | No_emulator -> ("no-emulator", "it is too slow under an emulator, or needs what that lacks")
  | Newer_llvm -> ("newer-llvm", "it relies on what this version or build of LLVM does not have")
  | Opam_repository -> ("opam-repository", "LLVM_OCAML_OPAM_REPOSITORY does not say where it is")
  | Program name -> (name, "that program is not installed")
  | Library name -> (name, "this OCaml does not have that library")
  | Official { major; reason } -> (Printf.sprintf "official-%d" major, reason)

let need_named name = List.find (fun need -> fst (describe_need need) = name) [ Ocaml_5; Llvm_ast; No_emulator ]

(* Says that a suite or a test does not run, in the line that scripts/tally collects. *)
let skip need what =
  let name, reason = describe_need need in
  Printf.printf "SKIP %s (needs %s: %s)\n%!" what name reason

exception Lacking of need

(* Ends the test that is running as skipped, unless the need is met. *)
let require is_met need = if not is_met then raise (Lacking need)

let contains text part =
  let length = String.length part in
  let rec from i = i + length <= String.length text && (String.sub text i length = part || from (i + 1)) in
  from 0

let repeat count text = String.concat "" (List.init count (fun _ -> text))

let check what holds = if not holds then fail "expected that %s" what
let check_equal show want got = if got <> want then fail "expected %s, got %s" (show want) (show got)
let check_int = check_equal string_of_int
let check_int64 = check_equal Int64.to_string
let check_bool = check_equal string_of_bool
let check_float = check_equal string_of_float
let check_string = check_equal (Printf.sprintf "%S")
let check_strings = check_equal (fun all -> "[" ^ String.concat "; " all ^ "]")
let check_contains part text = if not (contains text part) then fail "expected %S in %S" part text

(* A panic, or a crash that was caught: it raises, but is never a refusal. *)
let is_accident text = contains text "panic" || contains text "it crashed"

(* [check_raises parts f]: [f ()] raises, and the exception's text has every one of [parts]. *)
let check_raises parts f =
  match f () with
  | _ -> fail "expected an exception with %S" (String.concat ", " parts)
  | exception ((Failed _ | Lacking _ | Stack_overflow | Out_of_memory) as e) -> raise e
  | exception e ->
    let text = Printexc.to_string e in
    if is_accident text then fail "%s" text;
    List.iter (fun part -> check_contains part text) parts

let read_file path =
  let channel = open_in_bin path in
  Fun.protect ~finally:(fun () -> close_in channel) (fun () -> really_input_string channel (in_channel_length channel))

let write_file path text =
  let channel = open_out_bin path in
  Fun.protect ~finally:(fun () -> close_out channel) (fun () -> output_string channel text)

(* In order of name. A broken link counts as a file. *)
let rec files_below path =
  if Sys.file_exists path && Sys.is_directory path then
    Sys.readdir path |> Array.to_list |> List.sort compare
    |> List.concat_map (fun name -> files_below (Filename.concat path name))
  else [ path ]

let with_temp_file suffix f =
  let path = Filename.temp_file "llvm-test" suffix in
  Fun.protect ~finally:(fun () -> if Sys.file_exists path then Sys.remove path) (fun () -> f path)

(* The program that runs these tests, if they were built for another processor. *)
let emulator = Sys.getenv_opt "LLVM_OCAML_TEST_EMULATOR"
let is_emulated = emulator <> None

(* A program that a test has just linked is for that processor too. *)
let with_emulator program arguments =
  match emulator with
  | Some emulator when String.starts_with ~prefix:(Filename.get_temp_dir_name ()) program ->
    (emulator, program :: arguments)
  | _ -> (program, arguments)

(* The programs that `make test` does not install. *)
let is_optional name =
  List.mem name [ "gdb"; "lli-14"; "llvm-as-14"; "ocamlbuild"; "opam"; "valgrind" ]
  (* The LLVM 23 of scripts/with-llvm lacks these. *)
  || List.mem (Filename.basename name)
    [ "ld.lld"; "llc"; "lli"; "llvm-as"; "llvm-bcanalyzer"; "llvm-cat"; "llvm-dis"; "llvm-link";
      "llvm-profdata"; "opt" ]
  || String.starts_with ~prefix:"qemu-" name
  || (contains name "-linux-" && String.ends_with ~suffix:"-gcc" name)

(* A test is skipped if it names such a program, even inside a shell's command, and the machine lacks it. *)
let require_programs words =
  let split_at c = List.concat_map (String.split_on_char c) in
  split_at '=' (split_at ' ' words) |> List.filter is_optional |> List.iter @@ fun name ->
  require (Sys.command ("command -v " ^ Filename.quote name ^ " >/dev/null") = 0) (Program (Filename.basename name))

(* The exit status of a program, and what it wrote to both of its outputs. *)
let command ?(input = "") program arguments =
  (* The host's debugger would see the emulator. *)
  require (not (is_emulated && program = "gdb")) No_emulator;
  require_programs (program :: arguments);
  with_temp_file ".in" @@ fun stdin ->
  with_temp_file ".out" @@ fun out ->
  write_file stdin input;
  let program, arguments = with_emulator program arguments in
  let status = Sys.command (Filename.quote_command program ~stdin ~stdout:out ~stderr:out arguments) in
  (status, read_file out)

(* What a program that must succeed wrote. *)
let output_of ?input program arguments =
  match command ?input program arguments with
  | 0, output -> output
  | status, output -> fail "%s ended with status %d: %s" program status output

let require_library name = require (fst (command "ocamlfind" [ "query"; "-r"; name ]) = 0) (Library name)

(* Linux has a file for it, and may lack ps. *)
let resident_kilobytes pid =
  match Scanf.Scanning.open_in (Printf.sprintf "/proc/%d/status" pid) with
  | exception Sys_error _ -> int_of_string (String.trim (output_of "ps" [ "-o"; "rss="; "-p"; string_of_int pid ]))
  | status ->
    let rec find () =
      match Scanf.bscanf status "%s@: %s@\n" (fun key value -> (key, value)) with
      | "VmRSS", value -> Scanf.sscanf value "%d" Fun.id
      | _ -> find ()
    in
    Fun.protect find ~finally:(fun () -> Scanf.Scanning.close_in status)

(* What [f] wrote to the standard error's descriptor. *)
let stderr_of f =
  with_temp_file ".err" @@ fun path ->
  let saved = Unix.dup Unix.stderr and file = Unix.openfile path [ Unix.O_WRONLY ] 0 in
  Unix.dup2 file Unix.stderr;
  Fun.protect f ~finally:(fun () ->
      flush stderr;
      Unix.dup2 saved Unix.stderr;
      List.iter Unix.close [ saved; file ]);
  read_file path

(* Whether a tool such as valgrind runs the tests. *)
let is_brief = Sys.getenv_opt "LLVM_OCAML_TEST_BRIEF" <> None

(* A number of rounds, cut down where that tool or an emulator makes each slow. *)
let scaled rounds = if is_brief || is_emulated then max 1 (rounds / 100) else rounds

let registered = ref []
let test name body = registered := (name, body) :: !registered

let test_if is_met need name body = if is_met then test name body else skip need name
let slow_test name body = test_if (Sys.getenv_opt "LLVM_OCAML_TEST_SLOW" <> None) Slow name body

(* Only there to end a hang: wide enough for valgrind on a busy machine. *)
let seconds_allowed = 600

type outcome = Pass | Fail | Skip

let outcome (name, body) =
  match body () with
  | () -> Pass
  | exception Lacking need -> skip need name; Skip
  | exception e ->
    Printf.printf "FAIL %s: %s\n%!" name (match e with Failed why -> why | e -> Printexc.to_string e);
    Fail

(* LLVM exits with 0 or 1, so a child that reached its end says so with other statuses. *)
let statuses = [ (Pass, 40); (Fail, 41); (Skip, 42) ]

let outcome_in_child ((name, _) as case) =
  flush_all ();
  match Unix.fork () with
  | 0 ->
    ignore (Unix.alarm seconds_allowed);
    let status = List.assoc (outcome case) statuses in
    flush_all ();
    Unix._exit status
  | child -> (
      let died how = Printf.printf "FAIL %s: %s\n%!" name how; Fail in
      match snd (Unix.waitpid [] child) with
      | Unix.WEXITED status -> (
          match List.find_opt (fun (_, own) -> own = status) statuses with
          | Some (outcome, _) -> outcome
          | None -> died (Printf.sprintf "the process exited with status %d" status))
      | Unix.WSIGNALED signal when signal = Sys.sigalrm -> died "it hung"
      | Unix.WSIGNALED signal | Unix.WSTOPPED signal -> died (Printf.sprintf "it crashed (OCaml signal %d)" signal))

(* How many of [cases] pass, one after another in one child, before one does not. *)
let passes_in_shared_child cases =
  with_temp_file ".count" @@ fun path ->
  flush_all ();
  match Unix.fork () with
  | 0 ->
    let run index (_, body) =
      ignore (Unix.alarm seconds_allowed);
      body ();
      write_file path (string_of_int (index + 1))
    in
    (try List.iteri run cases with _ -> ());
    flush_all ();
    Unix._exit 0
  | child ->
    ignore (Unix.waitpid [] child);
    Option.value (int_of_string_opt (read_file path)) ~default:0

(* An emulator translates LLVM's code anew in each child, so tests share one. A test that fails there may have met
   what an earlier one left, and so is judged in a child of its own. *)
let rec outcomes_sharing_children cases =
  let passed = passes_in_shared_child cases in
  let passes = List.init passed (Fun.const Pass) in
  match List.filteri (fun index _ -> index >= passed) cases with
  | [] -> passes
  | doubted :: rest ->
    let judged = outcome_in_child doubted in
    passes @ (judged :: outcomes_sharing_children rest)

(* The start of a case's name, if [tests] lists it. *)
let listed_as tests suite (name, _) =
  Option.map snd (List.find_opt (fun (own, prefix) -> own = suite && String.starts_with ~prefix name) tests)

let is_listed tests suite case = listed_as tests suite case <> None

(* The cases that [tests] does not list. Each group that it lists is named once, as skipped after the words [what]. *)
let skip_listed ?(what = "") need tests suite cases =
  let groups = List.filter_map (listed_as tests suite) cases in
  List.sort_uniq compare groups |> List.iter (fun prefix ->
      let count = List.length (List.filter (( = ) prefix) groups) in
      skip need (Printf.sprintf "%s%s: %S, %d of its tests" what suite prefix count));
  List.filter (Fun.negate (is_listed tests suite)) cases

(* The cases for this one of the two runs of scripts/valgrind. *)
let for_valgrind suite cases =
  let cases = skip_listed Full_speed Valgrind.too_slow suite cases in
  if Sys.getenv "LLVM_OCAML_TEST_BRIEF" = "leaking" then List.filter (is_listed Valgrind.leaking suite) cases
  else skip_listed ~what:"the search for leaks in " Tidy_end Valgrind.leaking suite cases

let run suite =
  let flags, prefixes = List.partition (( = ) "--no-fork") (List.tl (Array.to_list Sys.argv)) in
  let wanted (name, _) = prefixes = [] || List.exists (fun prefix -> String.starts_with ~prefix name) prefixes in
  let asked_for = List.filter wanted (List.rev !registered) in
  let chosen = if is_brief then for_valgrind suite asked_for else asked_for in
  let chosen = if is_emulated then skip_listed No_emulator Emulation.skipped suite chosen else chosen in
  let shares case = flags = [] && is_emulated && not (is_listed Emulation.isolated suite case) in
  let sharing, alone = List.partition shares chosen in
  let forks case = flags = [] || (is_brief && is_listed Valgrind.isolated suite case) in
  let outcomes = List.map (fun case -> if forks case then outcome_in_child case else outcome case) alone in
  let outcomes = outcomes @ if is_emulated then outcomes_sharing_children sharing else [] in
  let count kind = List.length (List.filter (( = ) kind) outcomes) in
  Printf.printf "%s: %d passed, %d failed\n" suite (count Pass) (count Fail);
  let is_left_to_second_run = is_brief && List.exists (is_listed Valgrind.leaking suite) asked_for in
  exit (if count Fail = 0 && (outcomes <> [] || is_left_to_second_run) then 0 else 1)
