//! Finds which of a module's globals can reach another one when their code runs.

use crate::{
    ir::{instructions::ConditionalBranch, *},
    ocaml::*,
    sys::*,
};
use std::collections::{HashMap, HashSet};

/// What makes a global need a missing symbol.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Need {
    /// Its code or its contents may lead there.
    AnyUse,
    /// It calls it on every way through.
    CertainCall,
}

/// The answers for one valid module, which must not change meanwhile.
pub(super) struct Reach {
    /// Whatever may be a symbol in the module's own assembly, or in its inline assembly.
    pub words_of_assembly: HashSet<Vec<u8>>,
    live_blocks: HashMap<Function, HashSet<Block>>,
    unavoidable_blocks: HashMap<Function, HashSet<Block>>,
}

fn words_of_assembly(module: Module) -> HashSet<Vec<u8>> {
    let operands = module.functions().flat_map(|function| function.instructions()).flat_map(|inside| inside.operands());
    let inline = operands.filter_map(|slot| slot.value()).filter(|value| value.id() == ValueId::InlineAsm);
    let texts = inline.map(|value| Bytes::sized(|length| query!(LLVMGetInlineAsmAsmString(value, length))));
    let texts: Vec<_> = texts.chain([Bytes::sized(|length| query!(LLVMGetModuleInlineAsm(module, length)))]).collect();
    let is_separator = |byte: &u8| !byte.is_ascii_alphanumeric() && !b"_.".contains(byte);
    texts.iter().flat_map(|text| text.split(is_separator)).filter(|word| !word.is_empty()).map(Vec::from).collect()
}

/// A branch on a constant has one, although unoptimised machine code keeps both.
fn successors(block: Block) -> impl Iterator<Item = Block> {
    let terminator: Value = query!(LLVMGetBasicBlockTerminator(block));
    let condition = ConditionalBranch::cast(terminator).map(|branch| -> Value { query!(LLVMGetCondition(branch)) });
    let taken = condition.filter(|condition| condition.id() == ValueId::ConstantInt).map(|condition| {
        let is_false: bool = query!(LLVMIsNull(condition));
        u32::from(is_false)
    });
    let indices = taken.map_or_else(|| 0..query!(LLVMGetNumSuccessors(terminator)), |index| index..index + 1);
    indices.map(move |index| query!(LLVMGetSuccessor(terminator, index)))
}

fn live_blocks(function: Function) -> HashSet<Block> {
    let mut work = Vec::from_iter(function.blocks().next());
    let mut live = HashSet::from_iter(work.clone());
    while let Some(block) = work.pop() {
        work.extend(successors(block).filter(|&next| live.insert(next)));
    }
    live
}

/// One way from the entry to a block with no successor. It is the entry alone if the function never ends.
fn way_out(entry: Block) -> Vec<Block> {
    let (mut work, mut came_from) = (vec![entry], HashMap::new());
    while let Some(block) = work.pop() {
        if successors(block).next().is_none() {
            let mut way: Vec<_> = std::iter::successors(Some(block), |step| came_from.get(step).copied()).collect();
            way.reverse();
            return way;
        }
        for next in successors(block) {
            came_from.entry(next).or_insert_with(|| {
                work.push(next);
                block
            });
        }
    }
    vec![entry]
}

/// The blocks on every way out of a function: those on one way that no detour from an earlier block passes by.
fn unavoidable_blocks(function: Function) -> HashSet<Block> {
    let way = function.blocks().next().map(way_out).unwrap_or_default();
    let places: HashMap<Block, usize> = way.iter().copied().zip(0..).collect();
    let (mut unavoidable, mut seen, mut furthest) = (HashSet::new(), HashSet::new(), 0);
    for (place, &block) in way.iter().enumerate() {
        unavoidable.extend((place >= furthest).then_some(block));
        let mut detours: Vec<_> = successors(block).collect();
        while let Some(next) = detours.pop() {
            match places.get(&next) {
                Some(&rejoined) => furthest = furthest.max(rejoined),
                None if successors(next).next().is_none() => return unavoidable,
                None if seen.insert(next) => detours.extend(successors(next)),
                None => {}
            }
        }
    }
    unavoidable
}

impl Reach {
    pub fn new(module: Module) -> Self {
        Self {
            words_of_assembly: words_of_assembly(module),
            live_blocks: HashMap::new(),
            unavoidable_blocks: HashMap::new(),
        }
    }

    /// The function or the constant that comes to need what `user` uses.
    fn dependent(&mut self, user: Value) -> Option<Value> {
        let Some(instruction) = Instruction::cast(user) else { return Some(user) };
        let (block, function) = (instruction.block()?, instruction.function()?);
        self.live_blocks.entry(function).or_insert_with(|| live_blocks(function)).contains(&block).then_some(*function)
    }

    /// The function or the alias that is certain to call `value` because `user` uses it.
    fn certain_caller(&mut self, value: Value, user: Value) -> Option<Value> {
        let Some(call) = Instruction::cast(user).filter(|user| matches!(user.op(), Some(Op::Call | Op::Invoke))) else {
            return (user.id() == ValueId::GlobalAlias).then_some(user);
        };
        let (callee, block, function): (Value, _, _) =
            (query!(LLVMGetCalledValue(call)), call.block()?, call.function()?);
        let unavoidable = self.unavoidable_blocks.entry(function).or_insert_with(|| unavoidable_blocks(function));
        (callee == value && unavoidable.contains(&block)).then_some(*function)
    }

    /// The globals that need `global`, directly or through others.
    pub fn users_of(&mut self, global: Global, need: Need) -> impl Iterator<Item = Value> + use<> {
        let (mut seen, mut work) = (HashSet::new(), vec![*global]);
        while let Some(value) = work.pop() {
            let dependents = value.uses().filter_map(|slot| match need {
                Need::AnyUse => self.dependent(*slot.user()),
                Need::CertainCall => self.certain_caller(value, *slot.user()),
            });
            work.extend(dependents.filter(|&dependent| seen.insert(dependent)));
        }
        seen.into_iter().filter(|value| value.is_global())
    }
}
