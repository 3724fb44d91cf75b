(* A module that many tests read, and assertions on lists of handles. *)

open Llvm
open Llvm_inspect
open Harness

let text = {|
  @counter = internal global i32 0
  @outside = external global i32
  @other = alias i32, ptr @counter
  @chosen = ifunc void (), ptr @resolve
  declare ptr @resolve()
  define i32 @f(i32 %x, i32) {
  entry:
    %double = add i32 %x, %x
    %small = icmp ult i32 %x, 10
    store i32 %double, ptr @counter
    br i1 %small, label %done, label %1
  1:
    switch i32 %0, label %done [ i32 7, label %done ]
  done:
    ret i32 0
  } |}

let with_ir ?(text = text) name body = test name (fun () ->
    let m = Fixture.parse text in
    body m (Fixture.find_function "f" m))

let label block = Value.reference (value_of_block block)
let block name f = List.find (fun block -> label block = "%" ^ name) (List.of_seq (blocks f))
let instruction = Fixture.find_instruction
let check_values want values = check_strings want (List.map Value.reference values)
let check_blocks want all = check_strings want (List.map label all)
let refused name part f = Fixture.check_misuse ("Llvm_inspect." ^ name) part f
