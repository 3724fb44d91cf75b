open Old_ir
open Old_tokens

type reader = {
  context : Llvm.llcontext;
  lexbuf : Lexing.lexbuf;
  mutable token : Old_tokens.t;
  types : (id, ty) Hashtbl.t;
  ids : (ty, id) Hashtbl.t;
  names : (name, id) Hashtbl.t;
  mutable symbols : symbol list;  (* The latest first, as in each body. *)
}

exception Not_a_type

let deepest_type = 1000
let advance r = r.token <- next r.lexbuf
let accept r token = r.token = token && (advance r; true)
let expect r token = if not (accept r token) then raise Not_a_type
let number r = match r.token with Number n -> advance r; n | _ -> raise Not_a_type
let spelled = function Name name -> name | Numbered _ -> ""

let add r ty =
  let id = Hashtbl.length r.types in
  Hashtbl.replace r.types id ty;
  id

let intern r ty = Memo.find r.ids ty (fun () -> add r ty)
let named r name = Memo.find r.names name (fun () -> add r (Named { name = spelled name; fields = None }))

(* Moves past one token, or past a parenthesis and all that it holds. *)
let skip r =
  let rec from depth =
    let depth = match r.token with Sign '(' -> depth + 1 | Sign ')' -> depth - 1 | End -> 0 | _ -> depth in
    advance r;
    if depth > 0 then from depth
  in
  from 0

let rec skip_until r is_wanted = if not (r.token = End || is_wanted r.token) then (skip r; skip_until r is_wanted)

let plain_type = function
  | "void" -> Some Llvm.void_type
  | "half" -> Some Llvm.half_type
  | "bfloat" -> Some Llvm.bfloat_type
  | "float" -> Some Llvm.float_type
  | "double" -> Some Llvm.double_type
  | "x86_fp80" -> Some Llvm.x86fp80_type
  | "fp128" -> Some Llvm.fp128_type
  | "ppc_fp128" -> Some Llvm.ppc_fp128_type
  | "x86_amx" -> Some Llvm.x86_amx_type
  | "label" -> Some Llvm.label_type
  | "metadata" -> Some Llvm.metadata_type
  | "token" -> Some Llvm.token_type
  | word when word.[0] = 'i' ->
    int_of_string_opt (String.sub word 1 (String.length word - 1))
    |> Option.map (fun width context -> Llvm.integer_type context width)
  | _ -> None

let starts_type = function
  | Local _ | Sign ('[' | '{' | '<') | Word ("ptr" | "target") -> true
  | Word word -> Option.is_some (plain_type word)
  | _ -> false

let address_space r =
  if not (accept r (Word "addrspace")) then 0
  else (
    expect r (Sign '(');
    let space = number r in
    expect r (Sign ')');
    space)

let rec ty r depth = if depth > deepest_type then raise Not_a_type else suffixed r depth (unsuffixed r depth)

and unsuffixed r depth =
  let first = r.token in
  let sequence closing =
    let length = number r in
    expect r (Word "x");
    let element = ty r (depth + 1) in
    expect r (Sign closing);
    intern r (if closing = ']' then Array { length; element } else Vector { length; element })
  in
  advance r;
  match first with
  | Local name -> named r name
  | Sign '[' -> sequence ']'
  | Sign '{' -> intern r (Struct { packed = false; fields = fst (members r depth '}') })
  | Sign '<' when accept r (Sign '{') ->
    let fields, _ = members r depth '}' in
    expect r (Sign '>');
    intern r (Struct { packed = true; fields })
  | Sign '<' -> sequence '>'
  | Word "ptr" -> intern r (Plain (Llvm.qualified_pointer_type r.context (address_space r)))
  | Word word -> (match plain_type word with Some make -> intern r (Plain (make r.context)) | None -> raise Not_a_type)
  | _ -> raise Not_a_type

and suffixed r depth id =
  match r.token with
  | Sign '*' | Word "addrspace" ->
    let space = address_space r in
    expect r (Sign '*');
    suffixed r depth (intern r (Pointer { pointee = id; space }))
  | Sign '(' -> suffixed r depth (signature r depth id)
  | _ -> id

and signature r depth result =
  expect r (Sign '(');
  let parameters, variadic = members r depth ')' in
  intern r (Function { variadic; result_and_parameters = Array.append [| result |] parameters })

(* The types up to [closing], and whether dots end them. A parameter's attributes and name follow its type. *)
and members r depth closing =
  let rec from found variadic =
    if accept r (Sign closing) then (Array.of_list (List.rev found), variadic)
    else if accept r (Sign ',') then from found variadic
    else if accept r Ellipsis then from found true
    else
      let member = ty r (depth + 1) in
      skip_until r (fun token -> token = Sign ',' || token = Sign closing);
      from (member :: found) variadic
  in
  from [] false

(* The first type after any keywords and attributes. *)
let next_type r =
  skip_until r starts_type;
  try ty r 0 with Not_a_type -> intern r Unreadable

let type_definition r name =
  let define fields = Hashtbl.replace r.types (named r name) (Named { name = spelled name; fields }) in
  if accept r (Word "opaque") then define None
  else
    let id = next_type r in
    match Hashtbl.find r.types id with
    | Struct { fields; _ } -> define (Some fields)
    | _ -> Hashtbl.replace r.names name id

let add_symbol r kind name content = r.symbols <- { kind; name = spelled name; content; body = [] } :: r.symbols

let global r name =
  skip_until r (function Word ("global" | "constant" | "alias" | "ifunc") -> true | _ -> false);
  let kind = match r.token with Word "alias" -> Alias | Word "ifunc" -> Ifunc | _ -> Variable in
  add_symbol r kind name (next_type r)

let routine r =
  let result = next_type r in
  skip_until r (function Global _ -> true | _ -> false);
  match r.token with
  | Global name ->
    advance r;
    add_symbol r Routine name (try signature r 0 result with Not_a_type -> intern r Unreadable)
  | _ -> ()

(* A parenthesis after the operator makes it a constant expression. *)
let instruction r kind =
  if kind = Gep || kind = Cast then skip_until r (fun token -> token = Sign '(' || starts_type token);
  match r.symbols with
  | current :: earlier when r.token <> Sign '(' ->
    if kind = Cast then skip_until r (( = ) (Word "to"));
    if kind = Va_arg then (ignore (next_type r); skip_until r (( = ) (Sign ',')));
    r.symbols <- { current with body = (kind, next_type r) :: current.body } :: earlier
  | _ -> ()

let step r =
  let first = r.token in
  advance r;
  match first with
  | Local name -> if accept r (Sign '=') && accept r (Word "type") then type_definition r name
  | Global name -> if accept r (Sign '=') then global r name
  | Word ("declare" | "define") -> routine r
  | Word "alloca" -> instruction r Alloca
  | Word "getelementptr" -> instruction r Gep
  | Word "load" -> instruction r Load
  | Word ("bitcast" | "inttoptr" | "addrspacecast") -> instruction r Cast
  | Word "phi" -> instruction r Phi
  | Word ("call" | "invoke") -> instruction r Call
  | Word "va_arg" -> instruction r Va_arg
  | Word "landingpad" -> instruction r Landing_pad
  | _ -> ()

let read context text : Old_ir.t =
  let table () = Hashtbl.create 64 and lexbuf = Lexing.from_string ~with_positions:false text in
  let r = { context; lexbuf; token = Other; types = table (); ids = table (); names = table (); symbols = [] } in
  if String.contains text '*' then while r.token <> End do step r done;
  { types = Array.init (Hashtbl.length r.types) (Hashtbl.find r.types);
    symbols = List.rev_map (fun symbol -> { symbol with body = List.rev symbol.body }) r.symbols }
