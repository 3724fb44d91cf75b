module Value = Value
module Type = Type
module Instruction = Instruction
module Op = Op
module Constant = Constant
module Operand = Operand
module Attribute = Attribute
module View = View
module Location = Location
module Dominators = Dominators
module Loop = Loop
module Call_graph = Call_graph
module Graphviz = Graphviz
include Sequences

let view = Blame.on "view" Value.view
