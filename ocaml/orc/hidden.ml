let mark = ".llvm_orc."
let emulated = "__emutls_v."
let name ~tag base = base ^ mark ^ tag
let thread_local name = emulated ^ name

let as_written message =
  let length = String.length message and shown = Buffer.create 80 in
  let has part at = at + String.length part <= length && String.sub message at (String.length part) = part in
  let rec skip_tag at =
    match if at < length then message.[at] else ' ' with '0' .. '9' | 'a' .. 'z' | '_' -> skip_tag (at + 1) | _ -> at
  in
  let rec copy at =
    if has mark at then copy (skip_tag (at + String.length mark))
    else if has emulated at then copy (at + String.length emulated)
    else if at < length then (Buffer.add_char shown message.[at]; copy (at + 1))
  in
  copy 0;
  Buffer.contents shown
