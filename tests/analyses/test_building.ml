(* MemorySSA's answers, and instructions for scalar evolutions. *)

open Llvm
open Llvm_inspect
open Harness
open Scene

let () = with_ir "memory SSA: a load's clobber is the store to its own memory" @@ fun _ f find ->
  let store = List.find (fun i -> instr_opcode i = Store) (Fixture.instructions f) in
  (* To LLVM 19, a call of an unknown function may write to the slot. *)
  delete_instruction (find "root");
  ignore (build_store (find "same") (find "slot") (builder_before (value_context f) (find "local")));
  check "the store clobbers it" (Memory_ssa.clobbering (find "local") = Some (Def store));
  check "nothing writes the constant" (Memory_ssa.clobbering (find "seven") = Some (Entry f));
  check "an add has no access" (Memory_ssa.access (find "same") = None);
  refused "Memory_ssa.users" "no memory access" (fun () -> Memory_ssa.users (Def (find "same")));
  delete_instruction store;
  check "the answer follows an edit" (match Memory_ssa.clobbering (find "local") with Some (Def i) -> instr_opcode i = Call | Some (Entry _) -> true | _ -> false)

let counting =
  {|define i64 @f(i64 %n, i64 %d) {
    entry:
      %part = udiv i64 %n, %d
      %late = freeze i64 %n
      br label %loop
    loop:
      %i = phi i64 [ 3, %entry ], [ %next, %loop ]
      %next = add nuw i64 %i, 1
      %again = icmp ne i64 %next, %n
      br i1 %again, label %loop, label %done
    done:
      ret i64 %i
    }|}

let () = with_ir ~text:counting "scalar evolution: a count and an exit value become instructions" @@ fun m f find ->
  let loop = the_loop f and expression = Scalar_evolution.of_value f in
  let count = Option.get (Scalar_evolution.backedge_count loop) in
  let final = Option.get (Scalar_evolution.at_exit (expression (find "i")) loop) in
  let built = Scalar_evolution.build_all [ (count, last "entry" f); (final, last "done" f) ] in
  check_strings [ "%0 = add i64 %n, -4"; "%1 = add i64 %n, -1" ] (List.map Value.text built);
  refused "Scalar_evolution.build" "before an edit" (fun () -> Scalar_evolution.build count ~before:(last "done" f));
  check_value "%late" (Scalar_evolution.build (expression (find "late")) ~before:(last "entry" f));
  Fixture.check_valid m

let () = with_ir ~text:counting "scalar evolution: what cannot be built there is refused" @@ fun _ f find ->
  let refused part name before =
    refused "Scalar_evolution.build" part (fun () -> Scalar_evolution.(build (of_value f (find name)) ~before))
  in
  refused "dominate" "i" (last "entry" f);
  refused "dominate" "late" (find "part");
  refused "divide by zero" "part" (last "done" f);
  refused "nothing may be built" "late" (find "i")

let () =
  let text =
    {|define i64 @f(i64 %n) {
      entry:
        %sum = add i64 %n, 1
        %again = musttail call i64 @f(i64 %sum)
        ret i64 %again
      dead:
        unreachable
      }|}
  in
  with_ir ~text "scalar evolution: nothing is built after a musttail call, or where no path leads" @@ fun _ f find ->
  let build before () = Scalar_evolution.(build (of_value f (find "sum")) ~before) in
  refused "Scalar_evolution.build" "between a musttail call" (build (last "entry" f));
  refused "Scalar_evolution.build" "is unreachable" (build (last "dead" f))
