(* The syntax tree. Every value in the language is a double. *)

type position = { line : int; column : int }
type name = { text : string; at : position }

type operator = Add | Subtract | Multiply | Divide | Less | Defined of string

type expression =
  | Number of float
  | Variable of name
  | Assign of name * expression
  | Call of name * expression list
  (* Applied from the left. A list, so that a long sum is not a deep tree. *)
  | Operations of expression * (position * operator * expression) list
  | If of position * expression * expression * expression
  | For of { counter : name; start : expression; again : expression; step : expression; body : expression }
  | Var of (name * expression) list * expression

(* An operator is a function with a name such as "binary|" or "unary!". *)
type prototype = { name : name; parameters : name list; precedence : int option }

type item =
  | Extern of prototype
  | Definition of prototype * expression
  | Expression of position * expression

(* A mistake in the source. *)
exception Error of position * string

let error at fmt = Printf.ksprintf (fun message -> raise (Error (at, message))) fmt
let nullary text at = { name = { text; at }; parameters = []; precedence = None }
