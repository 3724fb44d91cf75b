include Raw
include Annotations
open Support

type t = {
  context : Llvm.llcontext;
  mutable cls : Class.t;
  mutable distinct : bool;
  mutable latest_first : (string option * element) list;
  mutable count : int;
  mutable finished : bool;
}

let create context = { context; cls = Plain; distinct = false; latest_first = []; count = 0; finished = false }

let using name b act =
  within name @@ fun () ->
  if b.finished then refuse Bad_state "this builder is finished";
  act ()

let set_class b cls = using "set_class" b (fun () -> b.cls <- cls)
let set_distinct b = using "set_distinct" b (fun () -> b.distinct <- true)
let count b = using "count" b (fun () -> b.count)
let reverse b = using "reverse" b (fun () -> b.latest_first <- List.rev b.latest_first)

let adder name element_of ?field b x =
  using name b @@ fun () ->
  let element = element_of x in
  check_element b.context element;
  b.latest_first <- (field, element) :: b.latest_first;
  b.count <- b.count + 1

let halves (high, low) = I64 (join_halves high low)
let add = adder "add" Fun.id
let add_null ?field b = adder "add_null" Fun.id ?field b Null
let add_i1 = adder "add_i1" (fun truth -> I1 truth)
let add_i32 = adder "add_i32" (fun n -> I32 n)
let add_i64 = adder "add_i64" (fun n -> I64 n)
let add_i64_pair = adder "add_i64_pair" halves
let add_i64_halves ?field b ~low ~high = adder "add_i64_halves" halves ?field b (high, low)
let add_string = adder "add_string" (fun text -> String text)
let add_metadata = adder "add_metadata" (fun md -> Metadata md)
let add_value = adder "add_value" (fun v -> Value v)

let finish ?into b =
  using "finish" b @@ fun () ->
  let node = make b.context b.cls b.distinct into (List.rev b.latest_first) in
  b.finished <- true;
  node

let tuple ?(distinct = false) ?into c elements = within "tuple" (fun () -> plain ~distinct ?into c elements)

let node ?(distinct = false) ?into c cls fields =
  within "node" (fun () -> make c cls distinct into (map (fun (name, element) -> (Some name, element)) fields))

let check_closed c =
  within "check_closed" @@ fun () ->
  match open_references c with
  | [] -> ()
  | names -> refuse Bad_state "forward references were never finished: %s" (String.concat ", " (map (Printf.sprintf "%S") names))
