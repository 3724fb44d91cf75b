module Value = Value
module Type = Type
module Instruction = Instruction
module Op = Op
module Constant = Constant
module Operand = Operand
module Attribute = Attribute
module View = View
module Location = Location
module Metadata_view = Metadata_view
module Metadata = Metadata
module Source_type = Source_type
module Source_variable = Source_variable
module Source_member = Source_member
module Dominators = Dominators
module Loop = Loop
module Call_graph = Call_graph
module Graphviz = Graphviz
include Sequences

let demangle = Raw.demangle
let view = Blame.on "view" Value.view
