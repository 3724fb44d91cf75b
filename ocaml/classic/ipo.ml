let add name passes pm =
  Pipeline.add ("Llvm_ipo.add_" ^ name) (List.map (fun pass -> Pipeline.On_module pass) passes) pm

let add_argument_promotion pm = add "argument_promotion" [ "cgscc(argpromotion)" ] pm
let add_constant_merge pm = add "constant_merge" [ "constmerge" ] pm
let add_merge_functions pm = add "merge_functions" [ "mergefunc" ] pm
let add_dead_arg_elimination pm = add "dead_arg_elimination" [ "deadargelim" ] pm
let add_function_attrs pm = add "function_attrs" [ "cgscc(function-attrs)" ] pm
let add_function_inlining pm = add "function_inlining" [ "cgscc(inline)" ] pm
let add_always_inliner pm = add "always_inliner" [ "always-inline" ] pm
let add_global_dce pm = add "global_dce" [ "globaldce" ] pm
let add_global_optimizer pm = add "global_optimizer" [ "globalopt" ] pm
let add_prune_eh pm = add "prune_eh" [ "cgscc(function-attrs),function(simplifycfg)" ] pm
let add_ipsccp pm = add "ipsccp" [ "ipsccp" ] pm
let add_ipc_propagation pm = add "ipc_propagation" [ "ipsccp" ] pm
let add_strip_dead_prototypes pm = add "strip_dead_prototypes" [ "strip-dead-prototypes" ] pm
let add_strip_symbols pm = add "strip_symbols" [ "strip" ] pm

let add_internalize pm ~all_but_main =
  add "internalize" [ (if all_but_main then "internalize<preserve-gv=main>" else "internalize") ] pm
