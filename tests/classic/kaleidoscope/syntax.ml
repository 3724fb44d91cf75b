type expr =
  | Number of float
  | Variable of string
  | Binary of string * expr * expr
  | Call of string * expr list
  | If of expr * expr * expr
  | For of string * expr * expr * expr
  | Var of string * expr * expr

type item = Extern of string * string list | Def of string * string list * expr | Evaluate of expr

let tokens text =
  let input = Scanf.Scanning.from_string text in
  let rec from found =
    match Scanf.bscanf input " %[a-z0-9.]" Fun.id with
    | "" when Scanf.Scanning.end_of_input input -> List.rev found
    | "" -> from (Scanf.bscanf input "%c" (String.make 1) :: found)
    | word -> from (word :: found)
  in
  from []

let precedences = [ (":", 1); ("=", 2); ("<", 3); ("+", 4); ("-", 4); ("*", 5) ]

let parse text =
  let rest = ref (tokens text) in
  let next () = let token = List.hd !rest in rest := List.tl !rest; token in
  let accept token = List.hd !rest = token && next () = token in
  let expect token = if not (accept token) then failwith ("expected " ^ token) in
  let rec until_closed element =
    if accept ")" then [] else let first = element () in ignore (accept ","); first :: until_closed element
  in
  let rec after token = expect token; expr 0
  and expr lowest = operators lowest (primary ())
  and operators lowest left =
    match List.assoc_opt (List.hd !rest) precedences with
    | Some level when level > lowest -> let op = next () in operators lowest (Binary (op, left, expr level))
    | _ -> left
  and primary () =
    match next () with
    | "(" -> let e = expr 0 in expect ")"; e
    | "if" -> let c = expr 0 in let yes = after "then" in If (c, yes, after "else")
    | "for" -> let v = next () in let first = after "=" in let test = after "," in For (v, first, test, after "in")
    | "var" -> let v = next () in let value = after "=" in Var (v, value, after "in")
    | word when accept "(" -> Call (word, until_closed (fun () -> expr 0))
    | word -> Option.fold (float_of_string_opt word) ~none:(Variable word) ~some:(fun x -> Number x)
  in
  let prototype () = let name = next () in expect "("; (name, until_closed next) in
  let item () =
    if accept "extern" then let name, formals = prototype () in Extern (name, formals)
    else if accept "def" then let name, formals = prototype () in Def (name, formals, expr 0)
    else Evaluate (expr 0)
  in
  let rec items () = if !rest = [] then [] else let first = item () in expect ";"; first :: items () in
  items ()
