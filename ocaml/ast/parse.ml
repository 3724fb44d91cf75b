module Engine = Grammar.MenhirInterpreter

type error = { line : int; column : int; expected : string; found : string }

let max_depth = Lexer.max_depth
let message e = Printf.sprintf "%d:%d: expected %s, found %s" e.line e.column e.expected e.found

(* A lexer's buffer over the text from an offset on, without a copy of it all. *)
let lexbuf_at text offset =
  let next = ref offset in
  Lexing.from_function (fun chunk wanted ->
      let length = min wanted (String.length text - !next) in
      Bytes.blit_string text !next chunk 0 length;
      next := !next + length;
      length)

let other_formats =
  [ "BC\xC0\xDE", "bitcode"; "\xDE\xC0\x17\x0B", "bitcode"; "\xFF\xFE", "UTF-16"; "\xFE\xFF", "UTF-16" ]

let shown_length = 40

let token_at text offset =
  if offset >= String.length text then "the end of the text"
  else begin
    let lexbuf = lexbuf_at text offset in
    (try ignore (Lexer.create () lexbuf) with Check.Expected _ -> ());
    let length = Lexing.lexeme_end lexbuf in
    let visible c = if c < ' ' || c > '~' then Printf.sprintf "\\%02X" (Char.code c) else String.make 1 c in
    let shown = List.init (min length shown_length) (fun i -> visible text.[offset + i]) in
    Printf.sprintf "`%s%s`" (String.concat "" shown) (if length > shown_length then "..." else "")
  end

let locate text ~start offset expected =
  let line = ref 1 and line_start = ref start in
  for i = start to offset - 1 do
    let lone_return = text.[i] = '\r' && (i + 1 = String.length text || text.[i + 1] <> '\n') in
    if text.[i] = '\n' || lone_return then (incr line; line_start := i + 1)
  done;
  { line = !line; column = offset - !line_start + 1; expected; found = token_at text offset }

(* The monolithic parser is the faster, but only the incremental one can tell what it would have taken. *)
let explain incremental lexbuf =
  let fail before _ =
    let at = lexbuf.Lexing.lex_start_p in
    let acceptable token = try Engine.acceptable before token at with Check.Expected _ -> true in
    Check.expected at (Expectation.describe acceptable)
  in
  let supplier = Engine.lexer_lexbuf_to_supplier (Lexer.create ()) lexbuf in
  Engine.loop_handle_undo Fun.id fail supplier (incremental lexbuf.Lexing.lex_curr_p)

let run monolithic incremental text =
  let begins prefix = String.starts_with ~prefix text in
  let start = if begins "\xEF\xBB\xBF" then 3 else 0 in
  match List.find_opt (fun (magic, _) -> begins magic) other_formats with
  | Some (_, found) -> Error { line = 1; column = 1; expected = "LLVM assembly in UTF-8"; found }
  | None -> (
      try
        try Ok (monolithic (Lexer.create ()) (lexbuf_at text start))
        with Grammar.Error -> Ok (explain incremental (lexbuf_at text start))
      with Check.Expected (at, expected) -> Error (locate text ~start (start + at.Lexing.pos_cnum) expected))

let module_ = run Grammar.file Grammar.Incremental.file
let typ = run Grammar.type_alone Grammar.Incremental.type_alone
let operand = run Grammar.operand_alone Grammar.Incremental.operand_alone

(* In chunks, as a pipe has no length. *)
let contents channel =
  let all = Buffer.create 65536 in
  (try while true do Buffer.add_channel all channel 65536 done with End_of_file -> ());
  Buffer.contents all

let file path =
  let channel = open_in_bin path in
  module_ (Fun.protect ~finally:(fun () -> close_in channel) (fun () -> contents channel))
