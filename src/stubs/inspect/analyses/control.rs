//! Post-dominators, and how often blocks run.

use crate::{engines::analyses::Analyses, stubs::prelude::*};

/// That of each block, in order.
#[binding]
pub fn immediate_post_dominators(function: Function) -> Result<Array<Option<Block>>> {
    let blocks: Vec<_> = function.blocks().collect();
    let mut found = vec![None; blocks.len()];
    if !blocks.is_empty() {
        let analyses = Analyses::of(function)?;
        analyses.ask(|| {
            for (slot, &block) in found.iter_mut().zip(&blocks) {
                *slot = query!(ext::immediate_post_dominator(analyses.manager, block));
            }
        })?;
    }
    Ok(found.into_iter().collect())
}

#[binding]
pub fn block_frequency(block: Block) -> Result<f64> {
    let analyses = Analyses::around_block(block)?;
    analyses.ask(|| query!(ext::block_frequency(analyses.manager, block)))
}

#[binding]
pub fn profile_count(block: Block) -> Result<Option<Int64>> {
    let (analyses, mut count) = (Analyses::around_block(block)?, 0);
    let is_known: bool = analyses.ask(|| query!(ext::profile_count(analyses.manager, block, &raw mut count)))?;
    Ok(is_known.then(|| Int64(count.try_into().unwrap_or(i64::MAX))))
}

#[binding]
pub fn edge_probability(from: Block, to: Block) -> Result<f64> {
    let analyses = Analyses::around_block(from)?;
    analyses.ensure_in_scope(*to)?;
    // LLVM divides by the number of successors.
    if from.successors().next().is_none() {
        return Ok(0.0);
    }
    analyses.ask(|| query!(ext::edge_probability(analyses.manager, from, to)))
}
