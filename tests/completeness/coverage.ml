(* Each public value is used by a test. The compiler's typed trees say which declaration each name stands for. *)

open Harness

let declaration ({ val_loc = { loc_start; _ }; _ } : Types.value_description) =
  (loc_start.pos_fname, loc_start.pos_cnum)

(* These call everything, and say of no call what its result should be. *)
let is_blind path = List.exists (contains path) [ "/fuzz/"; "/differential/" ]

let used_by_tests () =
  let used = Hashtbl.create 4096 in
  let expr iterator (expression : Typedtree.expression) =
    (match expression.exp_desc with Texp_ident (_, _, value) -> Hashtbl.replace used (declaration value) () | _ -> ());
    Tast_iterator.default_iterator.expr iterator expression
  in
  let iterator = { Tast_iterator.default_iterator with expr } in
  let read path =
    match (Cmt_format.read_cmt path).cmt_annots with
    | Implementation structure -> iterator.structure iterator structure
    | _ -> ()
  in
  let is_test path = Filename.extension path = ".cmt" && not (is_blind path) in
  List.iter read (List.filter is_test (files_below ".."));
  fun value -> Hashtbl.mem used (declaration value)

let all_are_used () =
  (* Most of llvm.classic is generated from these same values. *)
  let is_classic (name, _) = String.starts_with ~prefix:"Llvm_classic." name in
  let values = List.filter (Fun.negate is_classic) (Installed.values ()) and is_used = used_by_tests () in
  check "the interfaces were read" (List.mem_assoc "Llvm_target.DataLayout.abi_size" values);
  match List.filter (fun (_, value) -> not (is_used value)) values with
  | [] -> Printf.printf "coverage: tests use all %d public values\n" (List.length values)
  | unused -> fail "no test uses these %d:\n%s" (List.length unused) (String.concat "\n" (List.map fst unused))

let register () = test "coverage: a test uses each public value" all_are_used
