; A C runtime with typed pointers. %struct.list = type { i64* } in a comment defines nothing.
source_filename = "define i8* @push(i8*)"

%struct.table = type { [4 x %struct.list*], i32 (i8*)*, { i8**, double }, %struct.FILE* }
%struct.list = type { i8*, %struct.list* }
%struct.pair = type { i32*, double* }
%struct.FILE = type opaque
%"a \22name\22" = type { i32 addrspace(3)*, <2 x i16*>, void (i8*, ...)* }
%unused = type { %unused*, x86_fp80* }
%packed = type <{ i8, float* }>

@stdout = external global %struct.FILE*, align 8
@current = dso_local thread_local(initialexec) global %struct.table* null, align 8
@.str = private unnamed_addr constant [7 x i8] c"load *\00"
@names = global [1 x i8*] [i8* getelementptr inbounds ([7 x i8], [7 x i8]* @.str, i32 0, i32 0)]
@"odd name" = external addrspace(2) global %"a \22name\22"*
@nil = global %struct.list zeroinitializer
@origin = global %struct.pair zeroinitializer
@0 = global i16** null
@1 = global <{ %unused*, %packed* }> zeroinitializer
@other = alias %struct.table*, %struct.table** @current

declare noalias dereferenceable_or_null(16) i8* @malloc(i64 noundef) #0
declare i32 @fprintf(%struct.FILE* nocapture, i8* readonly, ...)
declare void @by_value(%struct.list* byval(%struct.list) align 8, i32 (i8*)* (i32)*)
declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i1)
declare i32 @personality(...)

define %struct.list* @push(%struct.list* %rest, i8* %text) {
  %slot = alloca %struct.list*, align 8
  %memory = tail call noalias align 8 i8* @malloc(i64 16)
  %cell = bitcast i8* %memory to %struct.list*
  %head = getelementptr inbounds %struct.list, %struct.list* %cell, i32 0, i32 0
  store i8* %text, i8** %head
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %memory, i8* %text, i64 0, i1 false)
  store %struct.list* %cell, %struct.list** %slot
  %result = load volatile %struct.list*, %struct.list** %slot
  ret %struct.list* %result
}

define i32* @first(%struct.pair* %pair) {
  %field = getelementptr %struct.pair, %struct.pair* %pair, i32 0, i32 0
  %first = load i32*, i32** %field
  ret i32* %first
}

define i32 @main(i32 %argc, i8** %argv) personality i32 (...)* @personality {
call:
  %small = trunc i32 %argc to i8
  %out = load atomic %struct.FILE*, %struct.FILE** @stdout acquire, align 8
  %punned = load double*, double** bitcast (%struct.table** @current to double**)
  %count = call i32 (%struct.FILE*, i8*, ...) @fprintf(%struct.FILE* %out, i8* null)
  %cast = call i64* bitcast (i8* (i64)* @malloc to i64* (i64)*)(i64 8)
  %view = bitcast i8* getelementptr ([7 x i8], [7 x i8]* @.str, i32 0, i32 1) to i16*
  %made = inttoptr i32 %argc to float**
  %far = addrspacecast i8** %argv to i32 addrspace(1)*
  %extra = va_arg i8** %argv, i16**
  %list = invoke %struct.list* @push(%struct.list* null, i8* null) to label %load unwind label %pad
load:
  %cursor = phi half* [ null, %call ], [ %later, %more ]
  br label %more
early:
  %forward = bitcast half* %later to i1*
  %read = load half, half* %later
  br label %early
more:
  %later = getelementptr half, half* %cursor, i32 1
  %either = select i1 true, half* %later, half* null
  br label %load
pad:
  %caught = landingpad { i8*, i32 } cleanup
  %exception = extractvalue { i8*, i32 } %caught, 0
  %again = insertvalue { i8*, i32 } undef, i8* %exception, 0
  ret i32 0
}

attributes #0 = { nounwind "frame-pointer"="all" }
