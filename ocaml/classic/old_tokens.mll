{
type t =
  | Word of string
  | Number of int
  | Local of name
  | Global of name
  | Sign of char
  | Ellipsis
  | Other
  | End

and name = Name of string | Numbered of string

let named sigil name = if sigil = '%' then Local name else Global name
}

let digit = ['0'-'9']
let hex = ['0'-'9' 'a'-'f' 'A'-'F']
let letter = ['a'-'z' 'A'-'Z' '_']
let name = (letter | digit | ['-' '$' '.'])+

rule next = parse
  | [' ' '\t' '\r' '\n']+ | ';' [^ '\r' '\n']* | "/*" ([^ '*'] | '*'+ [^ '*' '/'])* '*'+ '/' { next lexbuf }
  | (['%' '@'] as sigil) (digit+ as number) { named sigil (Numbered number) }
  | (['%' '@'] as sigil) (name as name) { named sigil (Name name) }
  | (['%' '@'] as sigil) '"' { named sigil (Name (quoted (Buffer.create 16) lexbuf)) }
  | digit+ as digits { match int_of_string_opt digits with Some n -> Number n | None -> Other }
  | letter (letter | digit)* as word { Word word }
  | "..." { Ellipsis }
  | ['(' ')' '[' ']' '{' '}' '<' '>' ',' '*' '='] as sign { Sign sign }
  | name ':' | ['!' '$' '#'] name | '"' [^ '"']* '"' | _ { Other }
  | eof { End }

and quoted text = parse
  | '"' | eof { Buffer.contents text }
  | '\\' (hex hex as code) { Buffer.add_uint8 text (int_of_string ("0x" ^ code)); quoted text lexbuf }
  | '\\' ('\\' as byte) | (_ as byte) { Buffer.add_char text byte; quoted text lexbuf }
