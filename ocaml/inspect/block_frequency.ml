let relative = Blame.on "Block_frequency.relative" Raw.block_frequency
let profile_count = Blame.on "Block_frequency.profile_count" Raw.profile_count
let edge_probability a = Blame.on "Block_frequency.edge_probability" (Raw.edge_probability a)
