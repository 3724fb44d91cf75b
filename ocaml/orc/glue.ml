open Printf

let global name =
  let escape = function
    | ('a' .. 'z' | 'A' .. 'Z' | '0' .. '9') as plain -> String.make 1 plain
    | other -> sprintf "\\%02X" (Char.code other)
  in
  sprintf "@\"%s\"" (String.concat "" (List.of_seq (Seq.map escape (String.to_seq name))))

let lines = String.concat "\n"

(* [%result] becomes [%value], of type [ty], as a word; or the other way. *)
let to_word ty ~value ~result =
  match ty with
  | "void" -> sprintf "%%%s = add i64 0, 0" result
  | "i64" | "double" -> sprintf "%%%s = bitcast %s %%%s to i64" result ty value
  | "ptr" -> sprintf "%%%s = ptrtoint ptr %%%s to i64" result value
  | "float" ->
    sprintf "%%%s.bits = bitcast float %%%s to i32\n%%%s = zext i32 %%%s.bits to i64" value value result value
  | _ -> sprintf "%%%s = zext %s %%%s to i64" result ty value

let of_word ty ~value ~result =
  match ty with
  | "i64" | "double" -> sprintf "%%%s = bitcast i64 %%%s to %s" result value ty
  | "ptr" -> sprintf "%%%s = inttoptr i64 %%%s to ptr" result value
  | "float" ->
    sprintf "%%%s.bits = trunc i64 %%%s to i32\n%%%s = bitcast i32 %%%s.bits to float" value value result value
  | _ -> sprintf "%%%s = trunc i64 %%%s to %s" result value ty

let slot i ~index = sprintf "%%slot%d = getelementptr i64, ptr %%words, i64 %d" i index

let arguments parameters =
  String.concat ", " (List.mapi (fun i { Shape.ty; attributes } -> sprintf "%s %s %%a%d" ty attributes i) parameters)

let trampoline ?callee (call : Shape.t) ~name =
  let callee : Shape.t = Option.value callee ~default:call in
  let parameters =
    List.mapi (fun i given -> Option.value (List.nth_opt callee.parameters i) ~default:given) call.parameters
  in
  let load i { Shape.ty; _ } =
    lines
      [ slot i ~index:(List.length parameters - 1 - i);
        sprintf "%%w%d = load i64, ptr %%slot%d" i i;
        of_word ty ~value:(sprintf "w%d" i) ~result:(sprintf "a%d" i) ]
  in
  lines
    [ sprintf "define i64 %s(ptr %%f, ptr %%words) {" (global name);
      lines (List.mapi load parameters);
      sprintf "%scall cc %d %s %%f(%s)"
        (if call.result = "void" then "" else "%result = ")
        callee.convention (Shape.to_string callee) (arguments parameters);
      to_word call.result ~value:"result" ~result:"word";
      "ret i64 %word }" ]

let call_closure (entry, closure) ~count =
  sprintf
    "%%word = call i64 inttoptr (i64 %Ld to ptr)(ptr inttoptr (i64 %Ld to ptr), ptr %%words, i64 %d)" entry closure
    count

let closure ({ result; parameters; _ } : Shape.t) ~name addresses =
  let store i { Shape.ty; _ } =
    lines
      [ to_word ty ~value:(sprintf "a%d" i) ~result:(sprintf "w%d" i);
        slot i ~index:i;
        sprintf "store i64 %%w%d, ptr %%slot%d" i i ]
  in
  let count = List.length parameters in
  let unextended = List.map (fun parameter -> { parameter with Shape.attributes = "" }) parameters in
  lines
    [ sprintf "define %s%s %s(%s) {" (if result = "i1" then "zeroext " else "") result (global name)
        (arguments unextended);
      sprintf "%%words = alloca i64, i64 %d" count;
      lines (List.mapi store parameters);
      call_closure addresses ~count;
      (if result = "void" then "ret void }"
       else sprintf "%s\nret %s %%result }" (of_word result ~value:"word" ~result:"result") result) ]

(* A musttail call from a variadic thunk passes on every argument register, whatever the function's type. *)
let lazy_stubs functions addresses =
  let stub index (name, is_weak) =
    sprintf
      {|define %s void %s(...) "thunk" {
          %%body = call ptr @0(i64 %d)
          musttail call void (...) %%body(...)
          ret void }|}
      (if is_weak then "weak" else "") (global name) index
  in
  sprintf
    {|define private ptr @0(i64 %%index) {
        %%words = alloca i64
        %%slot = getelementptr ptr, ptr @1, i64 %%index
        %%known = load atomic ptr, ptr %%slot acquire, align 8
        %%is_first = icmp eq ptr %%known, null
        br i1 %%is_first, label %%compile, label %%ready
      ready:
        ret ptr %%known
      compile:
        store i64 %%index, ptr %%words
        %s
        %%body = inttoptr i64 %%word to ptr
        store atomic ptr %%body, ptr %%slot release, align 8
        ret ptr %%body }
      @1 = private global [%d x ptr] zeroinitializer
      %s|}
    (call_closure addresses ~count:1) (List.length functions) (lines (List.mapi stub functions))
