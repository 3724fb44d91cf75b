(* Text to tokens. *)

{
type token = Keyword of string | Identifier of string | Number of float | Symbol of char | End

let keywords = [ "def"; "extern"; "if"; "then"; "else"; "for"; "in"; "var"; "binary"; "unary" ]

let position lexbuf =
  let start = Lexing.lexeme_start_p lexbuf in
  { Ast.line = start.pos_lnum; column = start.pos_cnum - start.pos_bol + 1 }

let describe = function
  | Keyword word | Identifier word -> Printf.sprintf "'%s'" word
  | Symbol symbol -> Printf.sprintf "'%c'" symbol
  | Number _ -> "a number"
  | End -> "the end of the input"
}

let newline = "\r\n" | '\n' | '\r'
let comment = '#' [^ '\r' '\n']*
let letter = ['a'-'z' 'A'-'Z' '_']
let digit = ['0'-'9']
let byte_order_mark = "\xEF\xBB\xBF"
let no_break_space = "\xC2\xA0"

rule token = parse
  | [' ' '\t' '\012']+ | no_break_space | comment { token lexbuf }
  | newline { Lexing.new_line lexbuf; token lexbuf }
  | byte_order_mark
    { lexbuf.lex_curr_p <- { lexbuf.lex_curr_p with pos_bol = lexbuf.lex_curr_p.pos_cnum };
      token lexbuf }
  | letter (letter | digit)* as word { if List.mem word keywords then Keyword word else Identifier word }
  | (digit | '.')+ (['e' 'E'] ['+' '-']? digit+)? as text
    { match float_of_string_opt text with
      | Some number -> Number number
      | None -> Ast.error (position lexbuf) "'%s' is not a number" text }
  | ['!'-'~'] as symbol { Symbol symbol }
  | eof { End }
  | _ as byte
    { Ast.error (position lexbuf) "unexpected byte 0x%02X: the source must be UTF-8, and ASCII outside comments"
        (Char.code byte) }

(* After a mistake: drops the input up to a semicolon or the end of the line. *)
and skip = parse
  | newline { Lexing.new_line lexbuf }
  | ';' | eof { () }
  | comment | _ { skip lexbuf }
