//! Which of a module's globals can reach another one when their code runs.

use crate::{
    ir::{instructions::ConditionalBranch, *},
    ocaml::*,
    sys::*,
};
use std::collections::{HashMap, HashSet};

/// The answers for one valid module, which must not change meanwhile.
pub(super) struct Reach {
    /// Whatever may be a symbol in the module's own assembly, or in its inline assembly.
    pub words_of_assembly: HashSet<Vec<u8>>,
    live_blocks: HashMap<Function, HashSet<Block>>,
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

fn is_idle_personality(value: Value, function: Function) -> bool {
    let is_pad = |inside: Instruction| matches!(inside.op(), Some(Op::LandingPad | Op::CatchSwitch | Op::CleanupPad));
    function.operands().first().is_some_and(|first| first.value() == Some(value))
        && !function.instructions().any(is_pad)
}

impl Reach {
    pub fn new(module: Module) -> Self {
        Self { words_of_assembly: words_of_assembly(module), live_blocks: HashMap::new() }
    }

    /// The function or the constant that comes to need `value` because `user` uses it.
    fn dependent(&mut self, value: Value, user: Value) -> Option<Value> {
        let Some(instruction) = Instruction::cast(user) else {
            return (!Function::cast(user).is_some_and(|function| is_idle_personality(value, function)))
                .then_some(user);
        };
        let (block, function) = (instruction.block()?, instruction.function()?);
        self.live_blocks.entry(function).or_insert_with(|| live_blocks(function)).contains(&block).then_some(*function)
    }

    /// The globals whose code or contents lead to `global`, directly or through others.
    pub fn users_of(&mut self, global: Global) -> impl Iterator<Item = Value> + use<> {
        let (mut seen, mut work) = (HashSet::new(), vec![*global]);
        while let Some(value) = work.pop() {
            let dependents = value.uses().filter_map(|slot| self.dependent(value, *slot.user()));
            work.extend(dependents.filter(|&dependent| seen.insert(dependent)));
        }
        seen.into_iter().filter(|value| value.is_global())
    }
}
