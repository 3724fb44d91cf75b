open Keyword
open Syntax

let symbol name =
  { name; linkage = Linkage.External; dso_local = false; visibility = Visibility.Default; dll_storage = None;
    thread_local = None; unnamed_addr = None; partition = None }

let placement = { space = None; section = None; comdat = None; alignment = None }
let access = { volatile = false; align = None }

let variable name content init =
  { variable_symbol = symbol name; variable_placement = placement; constant = false; externally_initialized = false;
    content; init; code_model = None; sanitizers = []; variable_attachments = []; variable_attributes = [] }

let parameter ?name parameter_type = { parameter_type; parameter_attributes = []; parameter_name = name }

let func name return_type parameters =
  { symbol = symbol name; placement; convention = Convention.Ccc; return_attributes = []; return_type; parameters;
    variadic = false; attributes = []; gc = None; prefix = None; prologue = None; personality = None;
    function_attachments = []; blocks = []; use_orders = [] }

let call call_type callee operands =
  { call_convention = Convention.Ccc; result_attributes = []; call_space = None; call_type; callee;
    arguments = List.map (fun operand -> { operand; argument_attributes = [] }) operands;
    forwards_varargs = false; call_attributes = []; bundles = [] }

let instruction ?result op = { records = []; result; op; attachments = [] }
let module_ items = { source_filename = None; data_layout = None; triple = None; items }
