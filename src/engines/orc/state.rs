//! What a JIT has been given, and what is linked to what. It changes only under the JIT's lock.

use super::{
    archives::Library,
    compiler::{Ir, Recipe},
    dylibs::{Definition, Dylib, Key, MAIN},
    image::Image,
    life::Life,
    lists::{self, Hook},
    runtime::Kept,
    stubs::Stub,
    symbols::*,
    tasks::{Callback, Jobs, Transform},
};
use crate::ocaml::{root::Root, *};
use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque},
    ops::Range,
    sync::Arc,
};

pub struct Source {
    pub ir: Arc<Ir>,
    pub recipe: Recipe,
    pub expectations: Arc<Expectations>,
}

pub struct Compiled {
    pub object: Bytes,
    pub contents: Contents,
    pub expectations: Arc<Expectations>,
}

pub enum Stage {
    Waiting(Arc<Source>),
    Compiled(Arc<Compiled>),
    /// A stub that must get its body before anything is linked to it.
    Unbound,
    Linked,
}

pub enum Role {
    Plain,
    /// IR of our own making: a trampoline, or the function that calls a closure.
    Glue(Option<Box<Kept<Callback>>>),
    Bigarray {
        _array: Kept<Root>,
    },
    /// Taken from an archive, whose scope it has.
    Member,
    LazyStub(Stub),
    ReplaceableStub(Stub),
    /// A module whose functions are the bodies of such stubs.
    Replaceable,
}

/// One piece of added code: a module or a part of one, a stub, an object file, a closure or an address.
pub struct Code {
    pub dylib: Id,
    pub tracker: Option<Id>,
    /// Where its hidden names are. For a stub, that is where its body is.
    pub scope: Id,
    pub role: Role,
    pub stage: Stage,
    pub keys: Vec<Key>,
    pub sections: Vec<Bytes>,
    pub needs: BTreeSet<Id>,
    pub users: BTreeSet<Id>,
    pub life: Arc<Life>,
    /// Whether it can no longer be linked to. Its life ends earlier, before its destructors run.
    pub is_dead: bool,
    /// Whether OCaml has looked up one of its symbols.
    pub is_exposed: bool,
    pub image: Option<Image>,
}

impl Code {
    pub fn stub(&self) -> Option<&Stub> {
        match &self.role {
            Role::LazyStub(stub) | Role::ReplaceableStub(stub) => Some(stub),
            _ => None,
        }
    }

    /// The memory that it has.
    fn extents(&self) -> Vec<Range<usize>> {
        // A chain of iterators here compiles to code that valgrind reports.
        let of_image = |image: &Image| vec![image.memory.code.clone(), image.memory.data.clone()];
        let mut extents = self.image.as_ref().map(of_image).unwrap_or_default();
        extents.extend(self.stub().map(Stub::extent));
        extents.retain(|extent| !extent.is_empty());
        extents
    }

    fn key(&self, name: SymbolName) -> Key {
        if is_hidden(&name) || matches!(self.role, Role::Member) {
            Key::scoped(self.scope, name)
        } else {
            Key::public(name)
        }
    }
}

/// Code that waits to be freed, and the calls that may be in it. It also waits for all that was retired earlier, which
/// may still call it.
pub struct Retired {
    pub codes: Vec<Id>,
    pub running: Vec<Arc<Life>>,
}

pub struct Tracker {
    pub dylib: Id,
    pub members: BTreeSet<Id>,
}

/// Where code is added.
#[derive(Clone, Copy)]
pub struct Home {
    pub dylib: Id,
    pub tracker: Option<Id>,
    pub scope: Id,
}

#[derive(Default)]
pub struct State {
    pub is_disposed: bool,
    last_id: Id,
    pub dylibs: Vec<Dylib>,
    pub trackers: HashMap<Id, Tracker>,
    /// Removed code stays here until it is freed.
    pub codes: HashMap<Id, Code>,
    /// The end and the owner of each piece of memory, by its start.
    extents: BTreeMap<usize, (usize, Id)>,
    pub transform: Option<Arc<Kept<Transform>>>,
    pub jobs: Jobs,
    /// Code that a stub has led to, and may no longer.
    pub superseded: Vec<Id>,
    pub retired: VecDeque<Retired>,
    /// Trackers that a finaliser removed while their code was running.
    pub put_off: Vec<Id>,
    /// The constructors of archive members that were linked after the others had run.
    pub due: VecDeque<Hook>,
    pub trampolines: HashMap<Vec<u8>, Id>,
    pub system_archives: Option<Vec<Library>>,
    pub has_closures: bool,
    pub has_lazy_code: bool,
    pub starts_threads: bool,
}

impl State {
    pub fn fresh_ids(&mut self, count: usize) -> Range<Id> {
        self.last_id += count;
        self.last_id + 1 - count..self.last_id + 1
    }

    pub fn fresh_id(&mut self) -> Id {
        self.fresh_ids(1).start
    }

    pub fn code(&mut self, id: Id) -> &mut Code {
        self.codes.get_mut(&id).expect("the code has not been freed")
    }

    pub fn living(&self, id: Id) -> Option<&Code> {
        self.codes.get(&id).filter(|code| !code.is_dead)
    }

    pub fn new_tracker(&mut self, dylib: Id) -> Id {
        let id = self.fresh_id();
        self.trackers.insert(id, Tracker { dylib, members: BTreeSet::new() });
        id
    }

    pub fn default_tracker(&mut self, dylib: Id) -> Id {
        if self.tracker(self.dylibs[dylib].default_tracker).is_err() {
            self.dylibs[dylib].default_tracker = self.new_tracker(dylib);
        }
        self.dylibs[dylib].default_tracker
    }

    pub fn tracker(&self, id: Id) -> Result<&Tracker> {
        let tracker = self.trackers.get(&id).filter(|_| !self.put_off.contains(&id));
        tracker.ok_or_else(|| misuse!(Dead, "this tracker was removed"))
    }

    /// A new scope under `tracker`, or under the main dylib's own.
    pub fn home(&mut self, tracker: Option<Id>) -> Result<Home> {
        let tracker = tracker.unwrap_or_else(|| self.default_tracker(MAIN));
        Ok(Home { dylib: self.tracker(tracker)?.dylib, tracker: Some(tracker), scope: self.fresh_id() })
    }

    pub fn move_to_tracker(&mut self, id: Id, tracker: Option<Id>) {
        let before = std::mem::replace(&mut self.code(id).tracker, tracker);
        before.and_then(|before| self.trackers.get_mut(&before)).map(|before| before.members.remove(&id));
        tracker.and_then(|tracker| self.trackers.get_mut(&tracker)).map(|tracker| tracker.members.insert(id));
    }

    pub fn transfer(&mut self, from: Id, into: Id) -> Result<()> {
        let (source, destination) = (self.tracker(from)?, self.tracker(into)?);
        let [one, other] = [source, destination].map(|tracker| quoted(&self.dylibs[tracker.dylib].name));
        ensure!(
            source.dylib == destination.dylib,
            Wrong_context,
            "the trackers belong to the dylibs {one} and {other}"
        );
        Ok(source.members.clone().into_iter().for_each(|id| self.move_to_tracker(id, Some(into))))
    }

    pub fn add(&mut self, id: Id, home: Home, role: Role, stage: Stage, sections: Vec<Bytes>) {
        let Home { dylib, tracker, scope } = home;
        self.dylibs[dylib].count_sections(&sections, 1);
        if !matches!(role, Role::Member) && sections.iter().any(|name| lists::is_list(name)) {
            self.dylibs[dylib].with_unlinked_hooks.insert(id);
        }
        let (keys, needs, users, life, is_dead, is_exposed, image) = Default::default();
        let code = Code {
            dylib,
            tracker: None,
            scope,
            role,
            stage,
            keys,
            sections,
            needs,
            users,
            life,
            is_dead,
            is_exposed,
            image,
        };
        self.codes.insert(id, code);
        self.move_to_tracker(id, tracker);
        self.note_extents(id);
    }

    /// The caller has checked that the names are free.
    pub fn define(&mut self, id: Id, definitions: impl IntoIterator<Item = Defined>, address: usize) {
        for (name, kind, strength) in definitions.into_iter().filter(is_worth_defining) {
            let code = self.code(id);
            let (key, dylib) = (code.key(name.0), code.dylib);
            code.keys.push(key.clone());
            let definition = Definition { code: id, kind: Arc::new(kind), strength, address, is_bound: false };
            self.dylibs[dylib].define(key, definition);
        }
    }

    pub fn undefine(&mut self, id: Id, is_chosen: impl Fn(&Key, &Definition) -> bool) {
        let code = self.codes.get_mut(&id).expect("the code has not been freed");
        let dylib = &mut self.dylibs[code.dylib];
        code.keys.retain(|key| !dylib.undefine_if(key, id, |definition| is_chosen(key, definition)));
    }

    /// Gives a module the symbols of its object file, in place of those that its IR promised.
    pub fn settle(&mut self, id: Id, mut compiled: Compiled) -> Result<()> {
        let code = &self.codes[&id];
        let promised: HashSet<_> = code.keys.iter().map(|key| &key.name).collect();
        let (kept, added): (Vec<_>, Vec<_>) =
            compiled.contents.definitions.drain(..).partition(|(name, ..)| promised.contains(&name.0));
        self.dylibs[code.dylib].check_free(&added)?;
        let kept: HashSet<_> = kept.into_iter().map(|(name, ..)| name.0).collect();
        self.undefine(id, |key, _| !kept.contains(&key.name));
        self.define(id, added, 0);
        Ok(self.code(id).stage = Stage::Compiled(Arc::new(compiled)))
    }

    /// `id` can no longer be called once `on` is removed.
    pub fn depend(&mut self, id: Id, on: Id) {
        if id != on {
            self.code(id).needs.insert(on);
            self.code(on).users.insert(id);
        }
    }

    /// Returns what it had needed.
    pub fn drop_needs(&mut self, id: Id) -> BTreeSet<Id> {
        let needs = std::mem::take(&mut self.code(id).needs);
        needs.iter().for_each(|need| _ = self.codes.get_mut(need).map(|need| need.users.remove(&id)));
        needs
    }

    pub fn note_extents(&mut self, id: Id) {
        self.extents.extend(self.codes[&id].extents().into_iter().map(|extent| (extent.start, (extent.end, id))));
    }

    pub fn free(&mut self, id: Id) {
        for extent in self.codes.remove(&id).iter().flat_map(Code::extents) {
            self.extents.remove(&extent.start);
        }
    }

    pub fn owner_of(&self, address: usize) -> Option<Id> {
        self.extents.range(..=address).next_back().and_then(|(_, &(end, id))| (address < end).then_some(id))
    }

    pub fn function_at(&self, address: usize) -> Option<SymbolName> {
        let code = &self.codes[&self.owner_of(address)?];
        let Some(Image { functions, .. }) = &code.image else { return Some(code.keys.first()?.name.clone()) };
        let before = &functions[..functions.partition_point(|(_, extent)| extent.start <= address)];
        before.last().filter(|(_, extent)| extent.contains(&address)).map(|(name, _)| name.clone())
    }

    /// Each piece of loaded code's section of that name, in the order in which they were added.
    pub fn sections(&self, name: &[u8]) -> Vec<Range<usize>> {
        let of_code = |(id, code): (&Id, &Code)| {
            Some((*id, code.image.as_ref()?.sections.iter().find(|(own, _)| **own == *name)?.1.clone()))
        };
        self.codes.iter().filter_map(of_code).collect::<BTreeMap<_, _>>().into_values().collect()
    }

    /// Whether a thread that compiled code starts may need OCaml's runtime lock.
    pub fn has_threads_that_call_back(&self) -> bool {
        let has_user_steps = self.transform.is_some() || self.dylibs.iter().any(|dylib| !dylib.generators.is_empty());
        self.starts_threads && (self.has_closures || self.has_lazy_code && has_user_steps)
    }
}
