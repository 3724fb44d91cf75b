//! Recording the remarks that passes make in a context.

use crate::{ir::*, ocaml::*, sys::*};
use std::ffi::c_void;

/// A part of a context, which ends its recording before it is disposed.
#[derive(Default)]
struct Recording(Option<usize>);

impl Recording {
    fn finish(&mut self) -> Bytes {
        self.0.take().map_or_else(Bytes::default, |raw| query!(ext::finish_remarks(raw as *mut c_void)))
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        self.finish();
    }
}

/// A regular expression that matches these names and no other.
fn any_of(names: &[Text]) -> Text {
    let escape = |byte: &u8| [b'\\', *byte].into_iter().skip(usize::from(!b"\\^$.|?*+()[]{}".contains(byte)));
    let names: Vec<Vec<u8>> = names.iter().map(|name| name.iter().flat_map(escape).collect()).collect();
    Text::up_to_nul(
        &[b"^$".into(), names.into_iter().flat_map(|name| [b"|^", &*name, b"$"].concat()).collect::<Vec<_>>()].concat(),
    )
}

/// Records the remarks of `passes`, or of all for `None`.
pub fn start(context: Context, passes: Option<&[Text]>) -> Result<()> {
    let raw: *mut c_void = query!(ext::record_remarks(context, passes.map(any_of).unwrap_or_default()));
    ensure!(!raw.is_null(), Bad_state, "the remarks of this context are being collected already");
    Ok(context.part(|recording: &mut Recording| recording.0 = Some(raw as usize)))
}

/// The remarks since `start`, as YAML.
pub fn finish(context: Context) -> Bytes {
    context.part(Recording::finish)
}
