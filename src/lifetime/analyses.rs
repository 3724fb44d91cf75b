//! Keeps the results of LLVM's analyses until the IR of their context changes.

use super::{
    context::{self, Number},
    scope::Scope,
    table::{self, Class},
    visit,
};
use crate::{ir::*, sys::*};
use std::{
    collections::{HashMap, HashSet},
    ffi::c_void,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

/// For each context, whether it keeps results and has had no edit since.
static IS_UNEDITED: [AtomicBool; 1 << Number::BITS] = [const { AtomicBool::new(false) }; 1 << Number::BITS];

/// How many edits may have been to any context, as those of a user's C stub may.
static UNPLACED_EDITS: AtomicU64 = AtomicU64::new(0);

fn on_edit(context: Option<LLVMContextRef>) {
    match context.map(|context| table::lookup(context as usize, Class::Context)) {
        Some(known) => known.into_iter().for_each(|(_, number)| mark_edited(number)),
        None => _ = UNPLACED_EDITS.fetch_add(1, Relaxed),
    }
}

fn mark_edited(context: Number) {
    let is_unedited = &IS_UNEDITED[usize::from(context)];
    // Domains share this cache line, so it is written only to change it.
    if is_unedited.load(Relaxed) && is_unedited.swap(false, Relaxed) {
        edits::stop_observing();
    }
}

/// Our own analysis managers, for one module: LLVM remembers the C library of the first that it meets.
struct Managers(*mut c_void);

impl Drop for Managers {
    fn drop(&mut self) {
        on_large_stack(|| query!(ext::free_analysis_managers(self.0)))
    }
}

/// The analyses of a running pipeline.
pub(super) struct Pipeline {
    pub manager: *mut c_void,
    /// What the pass is given. Results for anything else would not be kept up to date.
    pub scope: Scope,
    pub is_unedited: bool,
}

/// All that was worked out for a context in one stretch with no edit.
pub struct Kept {
    /// No other stretch of any context has it.
    pub serial: u64,
    /// The functions that were found fit to analyse.
    pub fit: HashSet<Function>,
    /// Whether each module that was verified as a whole is valid.
    pub verdicts: HashMap<Module, bool>,
    context: Number,
    unplaced_edits: u64,
    pipeline: Option<Pipeline>,
    own: HashMap<Module, Managers>,
}

// SAFETY: only the thread that has the context touches it.
unsafe impl Send for Kept {}

impl Kept {
    fn new(context: Number) -> Self {
        static SERIALS: AtomicU64 = AtomicU64::new(0);
        edits::observe(on_edit);
        IS_UNEDITED[usize::from(context)].store(true, Relaxed);
        Self {
            serial: SERIALS.fetch_add(1, Relaxed),
            fit: HashSet::new(),
            verdicts: HashMap::new(),
            context,
            unplaced_edits: UNPLACED_EDITS.load(Relaxed),
            pipeline: visit::running_analyses(context),
            own: HashMap::new(),
        }
    }

    fn is_current(&self) -> bool {
        IS_UNEDITED[usize::from(self.context)].load(Relaxed) && self.unplaced_edits == UNPLACED_EDITS.load(Relaxed)
    }

    fn pipeline_over(&self, function: Function) -> Option<&Pipeline> {
        let scopes = [Some(function.into()), function.module().map(Scope::Module)];
        self.pipeline.as_ref().filter(|pipeline| scopes.contains(&Some(pipeline.scope)))
    }

    /// Whether the function is just as a pipeline gave it to a pass.
    pub fn is_from_pipeline(&self, function: Function) -> bool {
        self.pipeline_over(function).is_some_and(|pipeline| pipeline.is_unedited)
    }

    /// The `FunctionAnalysisManager` to ask about the function.
    pub fn manager(&mut self, function: Function) -> *mut c_void {
        if let Some(pipeline) = self.pipeline_over(function) {
            return pipeline.manager;
        }
        let module = function.module().expect("a function is in a module");
        let managers = self.own.entry(module).or_insert_with(|| Managers(query!(ext::new_analysis_managers())));
        query!(ext::function_analyses(managers.0))
    }
}

impl Drop for Kept {
    fn drop(&mut self) {
        mark_edited(self.context)
    }
}

/// Gives `access` what is kept for the IR as it is now.
pub fn with_kept<T>(context: Context, access: impl FnOnce(&mut Kept) -> T) -> T {
    let number = context.number();
    context::part(number, |kept: &mut Option<Kept>| {
        kept.take_if(|kept| !kept.is_current());
        access(kept.get_or_insert_with(|| Kept::new(number)))
    })
}

/// Frees the results, as a pass starts or ends, or before much IR is deleted. They would survive a deletion, but search
/// their tables for each value.
pub fn forget(context: Number) {
    if !context::is_poisoned(context) {
        context::existing_part(context, Option::<Kept>::take);
    }
}
