{
open Parser

let keywords =
  [ "int", PRIMITIVE Int; "bool", PRIMITIVE Bool; "float", PRIMITIVE Float; "string", PRIMITIVE String;
    "void", PRIMITIVE Void; "true", TRUTH true; "false", TRUTH false; "struct", STRUCT; "new", NEW; "null", NULL;
    "fun", FUN; "lambda", LAMBDA; "if", IF; "else", ELSE; "while", WHILE; "return", RETURN ]
}

let digits = ['0'-'9']+
let rest = ['a'-'z' 'A'-'Z' '0'-'9' '_']*

rule token = parse
  | [' ' '\t' '\r' '\n']+ | "//" [^ '\n']* { token lexbuf }
  | digits as n { INTEGER (int_of_string n) }
  | digits '.' digits as x { REAL (float_of_string x) }
  | '"' ([^ '"']* as text) '"' { TEXT text }
  | ['a'-'z'] rest as word { Option.value (List.assoc_opt word keywords) ~default:(NAME word) }
  | ['A'-'Z'] rest as word { CLASS word }
  | "[]" { BRACKETS } | '[' { LBRACKET } | ']' { RBRACKET }
  | '(' { LPAREN } | ')' { RPAREN } | '{' { LBRACE } | '}' { RBRACE }
  | ',' { COMMA } | ';' { SEMICOLON } | ':' { COLON } | '.' { DOT } | '=' { ASSIGN }
  | "==" { COMPARISON Equal } | "!=" { COMPARISON Differ } | '<' { COMPARISON Less }
  | '+' { SUM Add } | '-' { SUM Sub } | '*' { PRODUCT Mul } | '/' { PRODUCT Div }
  | eof { EOF }
