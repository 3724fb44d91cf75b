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
module Post_dominators = Post_dominators
module Loop = Loop
module Call_graph = Call_graph
module Graphviz = Graphviz
module Alias_analysis = Alias_analysis
module Scalar_evolution = Scalar_evolution
module Value_facts = Value_facts
module Constant_range = Constant_range
module Block_frequency = Block_frequency
include Sequences

let demangle = Raw.demangle
let view = Blame.on "view" Value.view
