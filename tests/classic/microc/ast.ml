type typ = Int | Bool | Float | String | Void | Class of string | Array of typ | Closure of typ list * typ
type operator = Add | Sub | Mul | Div | Equal | Differ | Less
type binding = typ * string

type expr =
  | Integer of int
  | Real of float
  | Truth of bool
  | Text of string
  | Null of typ
  | Name of string
  | Binary of expr * operator * expr
  | Assign of expr * expr
  | Index of expr * expr
  | Field of expr * string
  | Call of expr * expr list
  | New of string
  | New_array of typ * expr
  | Lambda of routine

and stmt =
  | Expr of expr
  | Local of binding * expr
  | Return of expr option
  | If of expr * stmt list * stmt list
  | While of expr * stmt list

and routine = { name : string; result : typ; formals : binding list; body : stmt list }

type member = Data of binding | Method of routine
type declaration = Global of binding | Function of routine | Structure of string * string option * member list
