(* Tokens to items, by recursive descent. It reads one item at a time, since a
   definition can add an operator to the grammar. *)

open Ast

type t = {
  lexbuf : Lexing.lexbuf;
  mutable ahead : Lexer.token option;
  (* Each function and operator so far, with its precedence if it is binary. *)
  defined : (string, int option) Hashtbl.t;
  mutable defining : prototype option;
  mutable depth : int;
}

let create lexbuf = { lexbuf; ahead = None; defined = Hashtbl.create 8; defining = None; depth = 0 }

(* Tokens *)

let peek p =
  let token = match p.ahead with Some token -> token | None -> Lexer.token p.lexbuf in
  p.ahead <- Some token;
  token

let here p = ignore (peek p); Lexer.position p.lexbuf
let advance p = p.ahead <- None
let accept p token = peek p = token && (advance p; true)
let expected p what = error (here p) "expected %s, found %s" what (Lexer.describe (peek p))
let expect p token = if not (accept p token) then expected p (Lexer.describe token)

let identifier p what =
  match peek p with
  | Identifier text -> let at = here p in advance p; { text; at }
  | _ -> expected p what

let comma_separated p element =
  let rec from earlier =
    let all = element p :: earlier in
    if accept p (Symbol ',') then from all else List.rev all
  in
  from []

(* Operators *)

let is_operator symbol = not (String.contains "(),;" symbol)
let operator_name kind symbol = Printf.sprintf "%s%c" kind symbol

let built_in =
  [ ('=', (2, `Assign)); ('<', (10, `Apply Less)); ('+', (20, `Apply Add)); ('-', (20, `Apply Subtract));
    ('*', (40, `Apply Multiply)); ('/', (40, `Apply Divide)) ]

(* A definition hides a built-in operator, but only after its own body. *)
let binary_operator p =
  match peek p with
  | Symbol symbol -> (
      let name = operator_name "binary" symbol in
      match (Hashtbl.find_opt p.defined name, List.assoc_opt symbol built_in, p.defining) with
      | Some (Some precedence), _, _ -> Some (precedence, `Apply (Defined name))
      | None, None, Some { name = { text; _ }; precedence = Some precedence; _ } when text = name ->
        Some (precedence, `Apply (Defined name))
      | _, operator, _ -> operator)
  | _ -> None

let is_unary p symbol =
  let name = operator_name "unary" symbol in
  Hashtbl.mem p.defined name || Option.map (fun prototype -> prototype.name.text) p.defining = Some name

(* Expressions *)

let deepest = 1000

let nested p parse =
  if p.depth >= deepest then error (here p) "expressions are nested more than %d deep" deepest;
  p.depth <- p.depth + 1;
  Fun.protect parse ~finally:(fun () -> p.depth <- p.depth - 1)

let rec expression p = binding_tighter_than 0 p

and binding_tighter_than floor p =
  nested p @@ fun () ->
  let finish first = function [] -> first | rest -> Operations (first, List.rev rest) in
  let rec extend first rest =
    match binary_operator p with
    | Some (precedence, operator) when precedence > floor -> (
        let at = here p in
        advance p;
        match (operator, first, rest) with
        | `Apply operator, _, _ -> extend first ((at, operator, binding_tighter_than precedence p) :: rest)
        | `Assign, Variable name, [] -> extend (Assign (name, binding_tighter_than (precedence - 1) p)) []
        | `Assign, _, _ -> error at "only a variable can be assigned to")
    | Some _ -> finish first rest
    | None -> (
        (* A unary operator may start the next item. *)
        match peek p with
        | Symbol symbol when is_operator symbol && not (is_unary p symbol) ->
          error (here p) "unknown binary operator '%c'" symbol
        | _ -> finish first rest)
  in
  extend (operand p) []

and operand p =
  let at = here p in
  match peek p with
  | Number number -> advance p; Number number
  | Identifier text ->
    advance p;
    if accept p (Symbol '(') then Call ({ text; at }, arguments p) else Variable { text; at }
  | Symbol '(' ->
    advance p;
    let inner = expression p in
    expect p (Symbol ')');
    inner
  | Symbol symbol when is_operator symbol ->
    if not (is_unary p symbol) then error at "unknown unary operator '%c'" symbol;
    advance p;
    Call ({ text = operator_name "unary" symbol; at }, [ nested p (fun () -> operand p) ])
  | Keyword "if" ->
    advance p;
    let condition = expression p in
    let yes = after (Lexer.Keyword "then") p in
    If (at, condition, yes, after (Lexer.Keyword "else") p)
  | Keyword "for" ->
    advance p;
    let counter = identifier p "the loop's variable" in
    let start = after (Lexer.Symbol '=') p in
    let again = after (Lexer.Symbol ',') p in
    let step = if accept p (Symbol ',') then expression p else Number 1. in
    For { counter; start; again; step; body = after (Lexer.Keyword "in") p }
  | Keyword "var" ->
    advance p;
    let bindings = comma_separated p binding in
    Var (bindings, after (Lexer.Keyword "in") p)
  | _ -> expected p "an expression"

and after token p = expect p token; expression p

and arguments p =
  let all = if peek p = Symbol ')' then [] else comma_separated p expression in
  if accept p (Symbol ')') then all else expected p "',' or ')'"

and binding p =
  let name = identifier p "a variable" in
  (name, if accept p (Symbol '=') then expression p else Number 0.)

(* Items *)

let most_parameters = 255

let parameters p =
  let rec from earlier =
    if accept p (Symbol ')') then List.rev earlier
    else
      let name = identifier p "a parameter or ')'" in
      if List.exists (fun other -> other.text = name.text) earlier then
        error name.at "the parameter '%s' appears twice" name.text;
      if List.length earlier = most_parameters then
        error name.at "a function has at most %d parameters" most_parameters;
      from (name :: earlier)
  in
  expect p (Symbol '(');
  from []

let precedence p =
  match peek p with
  | Number n when Float.is_integer n && n >= 1. && n <= 100. -> advance p; int_of_float n
  | Number _ -> error (here p) "a precedence is a whole number from 1 to 100"
  | _ -> 30

let prototype p =
  let at = here p in
  match peek p with
  | Keyword (("unary" | "binary") as kind) ->
    advance p;
    let text =
      match peek p with
      | Symbol symbol when is_operator symbol -> advance p; operator_name kind symbol
      | _ -> expected p "an operator"
    in
    let operands, precedence = if kind = "binary" then (2, Some (precedence p)) else (1, None) in
    let parameters = parameters p in
    if List.length parameters <> operands then error at "'%s' must have %d parameter(s)" text operands;
    { name = { text; at }; parameters; precedence }
  | _ ->
    let name = identifier p "a function's name" in
    { name; parameters = parameters p; precedence = None }

let rec item p =
  p.defining <- None;
  let at = here p in
  match peek p with
  | End -> None
  | Symbol ';' -> advance p; item p
  | Keyword "extern" -> advance p; Some (Extern (prototype p))
  | Keyword "def" ->
    advance p;
    let prototype = prototype p in
    p.defining <- Some prototype;
    Some (Definition (prototype, expression p))
  | _ -> Some (Expression (at, expression p))

(* Drops what is left of an item that had a mistake. *)
let recover p =
  match p.ahead with
  | Some (End | Symbol ';' | Keyword ("def" | "extern")) -> ()
  | _ -> advance p; Lexer.skip p.lexbuf

(* Gives the next item to [handle], and is false at the end of the input. An
   operator joins the grammar only once [handle] has accepted it. *)
let next p handle =
  match item p with
  | exception (Error _ as mistake) -> recover p; raise mistake
  | None -> false
  | Some item ->
    handle item;
    (match item with
     | Extern { name; precedence; _ } | Definition ({ name; precedence; _ }, _) ->
       Hashtbl.replace p.defined name.text precedence
     | Expression _ -> ());
    true
