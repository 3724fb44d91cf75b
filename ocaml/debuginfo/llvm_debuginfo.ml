include Raw

let dibuild_create_compile_unit2 dib language = dibuild_create_compile_unit2 dib (Newer language)
let dibuild_create_compile_unit dib language = dibuild_create_compile_unit dib (Official language)
