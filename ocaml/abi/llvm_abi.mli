(** Calls C, and defines functions that C can call.

    LLVM passes numbers and pointers as C does, but leaves structs, unions and narrow integers to the front end. Here
    you describe a function by its {e natural type}, in which a C struct is an LLVM struct, and give and get values of
    those types. The module's triple decides the {e lowered type}, which the function has in the IR.

    {[
      open Llvm

      let () =
        let c = create_context () in
        let m = create_module c "example" and i32 = i32_type c in
        set_target_triple "x86_64-unknown-linux-gnu" m;
        let natural = function_type (struct_type c [| i32; i32 |]) [| i32; i32 |] in
        print_string (string_of_llvalue (Llvm_abi.declare_function "div" natural m))
    ]}
    {v
declare i64 @div(i32, i32)
    v}

    {b Targets.} These are x86-64 with System V's ABI or Windows', AArch64 with ELF's or Apple's, wasm32 and wasm64.
    For any other, a function raises {!Llvm.Misuse} with the cause [Unsupported]. A module with no triple is taken to be
    for the host, and one with no data layout to have its triple's. Declaring, defining or calling writes both into
    the module, so set another triple first. To find a layout, the library registers LLVM's back ends.

    {b Types.} A natural type is made of [i1] (C's [bool]), [i8] to [i128], floating-point types, [ptr], vectors,
    arrays and structs, packed or not. An array outside a struct is passed as a struct that holds it. A type that the
    target's C lacks raises with the cause [Unsupported], and one of over 1 GiB or 256 levels of nesting with
    [Out_of_range]. *)

open Llvm

type 'a with_options =
  ?unsigned:AttrIndex.t list -> ?unions:(lltype * lltype list) list -> ?vector_bits:int -> ?by_address:bool -> 'a
(** The optional arguments say what LLVM's types cannot.
    - [unsigned] lists the result and the natural parameters that are unsigned, as in [[Return; Param 0]]. It matters
      for [i8] and [i16], which are otherwise signed. A function that is already declared remembers its own.
    - [unions] pairs each struct type that holds a union, at any depth, with the types of the union's members. See
      {!union_type}.
    - [vector_bits] is the width of x86-64's vector registers: 128, which is the default, 256 if both sides are
      compiled for AVX, or 512 for AVX-512.
    - With [~by_address:true], you give and get a pointer in place of each struct, union or array of the natural type.
      C still gets a copy. Use it for large structs, which LLVM compiles slowly as values. A result stays at its
      address until the same call runs again, or the calling function returns. *)

(** {1 Calling C} *)

val declare_function : (string -> lltype -> llmodule -> llvalue) with_options
(** [declare_function name natural m] is the function [name] of [m], with the lowered type and its attributes. If there
    is none, it adds a declaration.
    @raise Llvm.Misuse if [m] has a function [name] that is passed its arguments in another way. *)

val build_call : (lltype -> llvalue -> llvalue array -> string -> llbuilder -> llvalue) with_options
(** [build_call natural callee arguments name b] calls [callee], which is a function or a pointer to one, and is the
    natural result. For [void] it is the [call]. The extra arguments of a variadic function get C's promotions: [float]
    becomes [double], and a narrow integer [i32]. Temporary copies are allocated in the entry block.
    @raise Llvm.Misuse if [b] is in no function, if [arguments] do not fit [natural], or if [callee] is a function that
    is passed its arguments in another way. *)

val build_invoke : (lltype -> llvalue -> llvalue array -> llbasicblock -> string -> llbuilder -> llvalue) with_options
(** [build_invoke natural callee arguments unwind name b] is {!build_call} with an [invoke], which goes on at [unwind]
    if [callee] throws. It adds the block for a normal return, and leaves [b] at the end of that block. *)

(** {1 Being called by C} *)

type definition
(** A function whose body is being built. *)

val define_function : (string -> lltype -> llmodule -> definition) with_options
(** [define_function name natural m] declares the function as {!declare_function} does, and gives it an entry block
    that unpacks the parameters. Build the body from the end of that block.
    @raise Llvm.Misuse also if the function already has a body. *)

val defined_function : definition -> llvalue
(** [defined_function d] is the function itself, which has the lowered type. *)

val natural_params : definition -> llvalue array
(** [natural_params d] is a value for each parameter of the natural type. *)

val build_ret : definition -> llvalue -> llbuilder -> llvalue
(** [build_ret d v b] returns the natural value [v], and is the [ret]. Where the natural result is [void], use
    {!Llvm.build_ret_void}.
    @raise Llvm.Misuse if [b] is not in the function of [d], or [v] does not have the result's type. *)

(** {1 Types} *)

val lowered_type : (lltype -> llmodule -> lltype) with_options
(** [lowered_type natural m] is the type that {!declare_function} would give the function. *)

val union_type : string -> lltype list -> llmodule -> lltype
(** [union_type name members m] is a new named struct that has the size and alignment of a union of [members] on the
    target of [m], and no padding in which a copy could lose bytes. Store a value of it to reach a member. Pair it with
    [members] in [~unions], or it is passed as the integers that it is made of. *)

val alignment_type : llcontext -> int -> lltype
(** [alignment_type c n] is a struct member that takes no room and is aligned to [n] bytes. Before another member, it is
    C's [alignas(n)] on that member. As the last, it is [__attribute__((aligned(n)))] on the struct. Use it in place of
    an array of bytes as padding, which would be passed as data.
    @raise Llvm.Misuse unless [n] is a power of two up to 16384. *)
