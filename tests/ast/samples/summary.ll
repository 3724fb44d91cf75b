^0 = module: (path: "a.o", hash: (1, 2, 3, 4, 4294967295))
^1 = gv: (guid: 1, summaries: (function: (module: ^0, flags: (linkage: external, visibility: default, notEligibleToImport: 0, live: 1, dsoLocal: 0, canAutoHide: 0, importType: definition), insts: 2, funcFlags: (readNone: 1, noInline: 0), calls: ((callee: ^2, hotness: hot), (callee: ^1, hotness: none, tail: 1)), typeIdInfo: (typeTests: (^5), typeCheckedLoadConstVCalls: ((vFuncId: (^5, offset: 16), args: (42)))), params: ((param: 0, offset: [-1, 5])), refs: (^4, readonly ^3))))
^2 = gv : (guid : 18446744073709551615)
^3 = gv: (guid: 3, summaries: (variable: (module: ^0, flags: (linkage: weak_odr, live: 0), varFlags: (readonly: 1, writeonly: 0, constant: 0))))
^4 = gv: (guid: 4, summaries: (alias: (module: ^0, flags: (linkage: private), aliasee: ^3)))
^5 = typeid: (name: "_ZTS1A", summary: (typeTestRes: (kind: allOnes, sizeM1BitWidth: 7), wpdResolutions: ((offset: 0, wpdRes: (kind: singleImpl, singleImplName: "f")))))
^6 = flags: 8
^7 = blockcount: 1888
