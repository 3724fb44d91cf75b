module Keyword = Keyword
module Syntax = Syntax
include Keyword
include Syntax
module Parse = Parse
module Print = Print
module Make = Make
module Traverse = Traverse
module Dsl = Dsl
module Spelling = Spelling
