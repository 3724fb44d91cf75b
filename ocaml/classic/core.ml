type ('a, 'b) llpos = ('a, 'b) Llvm.llpos = At_end of 'a | Before of 'b
type ('a, 'b) llrev_pos = ('a, 'b) Llvm.llrev_pos = At_start of 'a | After of 'b

include Unchanged
include Types
include Values
include Constants
include Globals
include Instructions
include Explicit

module PassManager = struct
  include Pass_manager

  let run_function f = run_function (Llvalue.raw f)
end
