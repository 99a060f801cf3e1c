"""Runs a rule for many nodes at once. All that exists for speed, or for extreme numbers, is here.

The rule is called once for a whole block, with a stand-in for its nodes (`stand_ins`). `node.neighbours` then yields
one stand-in for all the block's edges, and `total` and `product` reduce by owner (`values`). `plan` picks the blocks,
and `sweep` runs them.
"""
