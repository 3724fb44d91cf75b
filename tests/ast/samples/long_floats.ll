; LLVM takes more digits than a format has.
@quad = global fp128 0xL00000000000000003FFF00000000000000
@pair = global ppc_fp128 0xM3FF000000000000000000000000000001234
@extended = global x86_fp80 0xK3FFF800000000000000012
@padded = global double 0x0003FF0000000000000
@shifted = global double 0x123456789ABCDEF012
@wrapped = global double 0x10000000000000001
@single = global float 0x10000000000000000
@half = global half 0xH1000000000000000003C00
@brain = global bfloat 0xR000000000000000000003F80
