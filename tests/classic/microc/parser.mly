%{ open Ast %}

%token <int> INTEGER
%token <float> REAL
%token <bool> TRUTH
%token <string> TEXT NAME CLASS
%token <Ast.typ> PRIMITIVE
%token <Ast.operator> COMPARISON SUM PRODUCT
%token STRUCT NEW NULL FUN LAMBDA IF ELSE WHILE RETURN EOF
%token BRACKETS LBRACKET RBRACKET LPAREN RPAREN LBRACE RBRACE COMMA SEMICOLON COLON DOT ASSIGN

%right ASSIGN
%left COMPARISON
%left SUM
%left PRODUCT
%left DOT LPAREN LBRACKET

%start program
%type <Ast.declaration list> program
%%

program: EOF { [] } | declaration program { $1 :: $2 };

declaration:
  | member { match $1 with Data binding -> Global binding | Method routine -> Function routine }
  | STRUCT CLASS parent LBRACE members RBRACE { Structure ($2, $3, $5) };

parent: { None } | COLON CLASS { Some $2 };
members: { [] } | member members { $1 :: $2 };

member:
  | binding SEMICOLON { Data $1 }
  | binding LPAREN formals RPAREN block { Method { name = snd $1; result = fst $1; formals = $3; body = $5 } };

binding: typ NAME { ($1, $2) };
formals: { [] } | binding { [ $1 ] } | binding COMMA formals { $1 :: $3 };
types: { [] } | typ { [ $1 ] } | typ COMMA types { $1 :: $3 };

typ:
  | PRIMITIVE { $1 }
  | CLASS { Class $1 }
  | typ BRACKETS { Array $1 }
  | FUN LPAREN types COLON typ RPAREN { Closure ($3, $5) };

block: LBRACE statements RBRACE { $2 };
statements: { [] } | statement statements { $1 :: $2 };

statement:
  | expr SEMICOLON { Expr $1 }
  | binding ASSIGN expr SEMICOLON { Local ($1, $3) }
  | RETURN SEMICOLON { Return None }
  | RETURN expr SEMICOLON { Return (Some $2) }
  | IF LPAREN expr RPAREN block { If ($3, $5, []) }
  | IF LPAREN expr RPAREN block ELSE block { If ($3, $5, $7) }
  | WHILE LPAREN expr RPAREN block { While ($3, $5) };

arguments: { [] } | expr { [ $1 ] } | expr COMMA arguments { $1 :: $3 };

expr:
  | INTEGER { Integer $1 }
  | REAL { Real $1 }
  | TRUTH { Truth $1 }
  | TEXT { Text $1 }
  | NAME { Name $1 }
  | NULL LPAREN typ RPAREN { Null $3 }
  | LPAREN expr RPAREN { $2 }
  | expr COMPARISON expr { Binary ($1, $2, $3) }
  | expr SUM expr { Binary ($1, $2, $3) }
  | expr PRODUCT expr { Binary ($1, $2, $3) }
  | expr ASSIGN expr { Assign ($1, $3) }
  | expr LBRACKET expr RBRACKET { Index ($1, $3) }
  | expr DOT NAME { Field ($1, $3) }
  | expr LPAREN arguments RPAREN { Call ($1, $3) }
  | NEW CLASS LPAREN RPAREN { New $2 }
  | NEW typ LBRACKET expr RBRACKET { New_array ($2, $4) }
  | LAMBDA typ LPAREN formals RPAREN block { Lambda { name = "lambda"; result = $2; formals = $4; body = $6 } };
