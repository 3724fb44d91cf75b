(* Random signatures are called in both directions between Llvm_abi's code and gcc's, and every byte must arrive. *)

open Llvm
open Harness
open Generate

(* gcc and clang disagree about vectors of one lane, of under 8 bytes, and too wide for a register, about arrays
   of no elements, and about packed structs among arrays, over-aligned members and 16-byte ones. *)
let portable =
  let avoids ~bytes:_ holds =
    holds No_elements || (holds Packed && (holds Array || holds Alignment || holds Sixteen_bytes))
  in
  { has_int128 = true; long_double = fp128_type; floats = [ ("_Float16", half_type) ]; wide_vectors = []; avoids;
    vectors = [ ("float", 2); ("signed short", 4); ("float", 4); ("signed long long", 2) ] }

(* [flags] tell gcc what [options] tell LLVM, as the manual's page on shipping lists them. *)
type target = {
  triple : string;
  options : Llvm_target.TargetMachineOptions.t;
  dialect : dialect;
  gcc : string;
  flags : string list;
  emulator : string option;
}

let target ?(abi = "") ?(features = "") ?(flags = []) ?emulator triple prefix dialect =
  let options = { Llvm_target.TargetMachineOptions.default with abi; features; reloc_mode = PIC } in
  { triple; options; dialect; gcc = prefix ^ "-gcc"; flags; emulator }

let with_x87 = { portable with long_double = x86fp80_type; floats = ("__float128", fp128_type) :: portable.floats }
let x86 = target Machines.x86 "x86_64-linux-gnu" with_x87
let aarch64 = target Machines.aarch64 "aarch64-linux-gnu" portable ~emulator:"qemu-aarch64"

let also_avoiding more dialect =
  { dialect with avoids = (fun ~bytes holds -> more bytes holds || dialect.avoids ~bytes holds) }

(* Unlike clang, gcc lets an empty union keep a struct out of the floating-point registers. *)
let riscv64 =
  also_avoiding (fun _ holds -> holds Union && holds Empty) { portable with floats = [] }
  |> target Machines.riscv64 "riscv64-linux-gnu" ~abi:"lp64d" ~features:"+m,+a,+f,+d,+c" ~emulator:"qemu-riscv64"

(* The driver needs __builtin_clear_padding, which on 32 bits loses its place after an array of over 32 bytes. *)
let on_32_bits dialect =
  also_avoiding (fun bytes holds -> bytes > 32 && holds Array) { dialect with has_int128 = false }

(* gcc aligns a struct on the stack if it holds a 16-byte vector, and passes an 8-byte one in an MMX register. *)
let i386 =
  on_32_bits { with_x87 with floats = portable.floats; vectors = [ ("float", 4); ("signed long long", 2) ] }
  |> also_avoiding (fun _ holds -> holds Sixteen_bytes)
  |> target "i686-unknown-linux-gnu" "i686-linux-gnu" ~features:"+sse2" ~flags:[ "-msse2" ] ~emulator:"qemu-i386"

(* gcc skips a register for an empty argument that is over-aligned. *)
let arm =
  on_32_bits { portable with long_double = double_type; floats = [] }
  |> also_avoiding (fun bytes holds -> bytes = 0 && holds Alignment)

(* LLVM passes vectors as the standard says only if it may use NEON. *)
let soft_arm =
  { arm with vectors = [] }
  |> target "armv7-unknown-linux-gnueabi" "arm-linux-gnueabi" ~features:"+soft-float,-fpregs" ~emulator:"qemu-arm"

(* gcc aligns a result's memory to 8 bytes at most, and NEON's stores trap on that if the type asks for more. It also
   aligns a packed struct of doubles or vectors less than clang does. *)
let hard_arm =
  also_avoiding (fun bytes holds -> (bytes >= 16 && holds Alignment) || (bytes mod 8 = 0 && holds Packed)) arm
  |> target "armv7-unknown-linux-gnueabihf" "arm-linux-gnueabihf" ~features:"+neon" ~emulator:"qemu-arm"

let cell table row one = sprintf "*(%s *)%s[%d]" one.name table row

let read_variadic one =
  match one.name with
  | "float" -> "__builtin_va_arg(list, double)"
  | _ when classify_type one.ty = Integer && integer_bitwidth one.ty < 32 -> "__builtin_va_arg(list, int)"
  | name -> sprintf "__builtin_va_arg(list, %s)" name

(* C defines gcc_N and calls ours_N. We define ours_N, and call gcc_N from to_gcc_N. *)
let c_functions i ({ result; named; extra } as signature) =
  let count = List.length named and receive i one value = sprintf "%s = %s;" (cell "received" (i + 1) one) value in
  let variadic extra =
    (sprintf "__builtin_va_list list; __builtin_va_start(list, p%d);" (count - 1)
     :: List.mapi (fun i one -> receive (count + i) one (read_variadic one)) extra)
    @ [ "__builtin_va_end(list);" ]
  in
  let body = List.mapi (fun i one -> receive i one (sprintf "p%d" i)) named in
  let body = body @ Option.fold ~none:[] ~some:variadic extra in
  let of_result show = Option.fold ~none:"" ~some:show result in
  sprintf "%s { %s %s }\n%s;\nvoid to_gcc_%d(void);\nstatic void from_gcc_%d(void) { %sours_%d(%s); }\n"
    (prototype (sprintf "gcc_%d" i) signature) (String.concat " " body)
    (of_result (fun one -> sprintf "return %s;" (cell "sent" 0 one)))
    (prototype (sprintf "ours_%d" i) signature) i i
    (of_result (fun one -> cell "received" 0 one ^ " = ")) i
    (String.concat ", " (List.mapi (fun i -> cell "sent" (i + 1)) (arguments signature)))

let source { typedefs; signatures; _ } =
  let text = Buffer.create 65536 and described = Hashtbl.create 256 in
  let describe one =
    if not (Hashtbl.mem described one.name) then begin
      let n = Hashtbl.length described and to_bool = sprintf "*(char *)&(*p)%s &= 1;" in
      Hashtbl.add described one.name n;
      Printf.bprintf text "static void tidy%d(void *v) { %s *p = v; __builtin_clear_padding(p); %s }\n" n one.name
        (String.concat " " (List.map to_bool one.bools));
      Printf.bprintf text "static const struct type type%d = { sizeof(%s), tidy%d };\n" n one.name n
    end;
    sprintf "&type%d" (Hashtbl.find described one.name)
  in
  let calls i signature =
    let row name types =
      let rows = Option.fold ~none:"0" ~some:describe signature.result :: List.map describe types in
      sprintf "{ %S, %s, { %s } },\n" (prototype name signature) name (String.concat ", " rows)
    in
    [ row (sprintf "to_gcc_%d" i) (arguments signature); row (sprintf "from_gcc_%d" i) signature.named ]
  in
  let table = String.concat "" (List.concat (List.mapi calls signatures)) in
  sprintf "%s%s%sstatic const struct call calls[] = {\n%s};\n" typedefs (Buffer.contents text)
    (String.concat "" (List.mapi c_functions signatures)) table

let build_ours { m; unions; _ } i signature =
  let c = module_context m and natural = natural m signature and unsigned = unsigned signature in
  let by_address = i mod 3 = 0 and row_type = array_type (i8_type c) 512 in
  let row table n = const_in_bounds_gep row_type (declare_global row_type table m) [| const_int (i32_type c) n |] in
  let is_address n one = by_address && n <= List.length signature.named && classify_type one.ty = Struct in
  let send b n one = if is_address n one then row "sent" n else build_load one.ty (row "sent" n) "" b in
  let receive b n one value =
    ignore @@
    if is_address n one then build_memcpy (row "received" n) 1 value 1 (size_of one.ty) b
    else build_store value (row "received" n) b
  in
  let caller = define_function (sprintf "to_gcc_%d" i) (function_type (void_type c) [||]) m in
  let b = builder_at_end c (entry_block caller) in
  let callee = Llvm_abi.declare_function ~unsigned ~unions (sprintf "gcc_%d" i) natural m in
  let values = Array.of_list (List.mapi (fun i -> send b (i + 1)) (arguments signature)) in
  let returned = Llvm_abi.build_call ~unsigned ~unions ~by_address natural callee values "" b in
  Option.iter (fun one -> receive b 0 one returned) signature.result;
  ignore (build_ret_void b);
  let ours = Llvm_abi.define_function ~unsigned ~unions ~by_address (sprintf "ours_%d" i) natural m in
  let b = builder_at_end c (entry_block (Llvm_abi.defined_function ours)) in
  List.iteri (fun i one -> receive b (i + 1) one (Llvm_abi.natural_params ours).(i)) signature.named;
  ignore (match signature.result with Some one -> Llvm_abi.build_ret ours (send b 0 one) b | None -> build_ret_void b)

let with_temp_folder f =
  with_temp_file ".d" @@ fun folder ->
  Sys.remove folder;
  Sys.mkdir folder 0o700;
  Fun.protect (fun () -> f (Filename.concat folder)) ~finally:(fun () ->
      List.iter Sys.remove (files_below folder);
      Sys.rmdir folder)

let calls_are_right { triple; options; dialect; gcc; flags; emulator } ~optimise ~count seed =
  let generated = signatures ~seed ~count dialect (module_for triple) in
  List.iteri (build_ours generated) generated.signatures;
  let options = { options with level = (if optimise then Default else None) } in
  let machine = Machines.machine ~options triple in
  if optimise then Llvm_passbuilder.optimize generated.m machine;
  with_temp_folder @@ fun path ->
  write_file (path "generated.c") (source generated);
  write_file (path "ours.o") (Machines.emit ObjectFile machine generated.m);
  let link = [ gcc; "-w"; "-Wno-psabi"; "-static"; "-I"; path ""; "driver.c"; path "ours.o"; "-o"; path "main" ] in
  (* That variable may name a linker that knows only this machine. *)
  ignore (output_of "env" ("-u" :: "COMPILER_PATH" :: link @ flags));
  (* If this suite is itself emulated, its own processor is in that variable. *)
  let output = output_of "env" ([ "-u"; "QEMU_CPU" ] @ Option.to_list emulator @ [ path "main" ]) in
  if output <> sprintf "%d calls are right\n" (2 * count) then fail "with seed %d: %s" seed output

let () =
  let is_slow = Sys.getenv_opt "LLVM_OCAML_TEST_SLOW" <> None in
  let add target name ~optimise ~count =
    test (sprintf "gcc: %s, %s" target.triple name) @@ fun () ->
    List.iter (calls_are_right target ~optimise ~count:(max 1 (scaled (if is_slow then 1000 else count)))) seeds
  in
  add x86 "unoptimised" ~optimise:false ~count:1000;
  add x86 "optimised" ~optimise:true ~count:100;
  [ aarch64; riscv64; i386; hard_arm; soft_arm ] |> List.iter @@ fun target ->
  add target "unoptimised" ~optimise:false ~count:200;
  add target "optimised" ~optimise:true ~count:(if target == aarch64 then 100 else 40)
