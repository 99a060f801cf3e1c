"""Sum-product loopy BP by PGMax, compiled. Runs in the peers' environment."""

import sys
import time
from importlib import import_module
from types import SimpleNamespace

import numpy as np

jax = import_module("jax")
jax.lib.xla_bridge = SimpleNamespace(get_backend=import_module("jax.extend.backend").get_backend)  # it moved
fgraph, fgroup, infer, vgroup = (import_module(f"pgmax.{m}") for m in ("fgraph", "fgroup", "infer", "vgroup"))

given = np.load(sys.argv[1])
labels, potential, iterations = given["labels"], given["potential"], int(given["iterations"])
sources, targets = np.arange(len(labels)).repeat(np.diff(given["indptr"])), given["indices"]
once = sources < targets

variables = vgroup.NDVarArray(num_states=len(potential), shape=(len(labels),))
each = variables[:]
pairs = [[each[u], each[v]] for u, v in zip(sources[once].tolist(), targets[once].tolist(), strict=True)]
network = fgraph.FactorGraph(variable_groups=variables)
network.add_factors(fgroup.PairwiseFactorGroup(variables_for_factors=pairs, log_potential_matrix=np.log(potential)))
ruled_out = (labels[:, None] >= 0) & (labels[:, None] != np.arange(len(potential)))
bp = infer.build_inferer(network.bp_state, backend="bp")
start = bp.init(evidence_updates={variables: -1e4 * ruled_out})
run = jax.jit(lambda arrays: bp.run(arrays, num_iters=iterations, damping=0.0, temperature=1.0))

times = []
for _ in range(1 + int(given["repeats"])):  # the first compiles
    began = time.perf_counter()
    end = jax.block_until_ready(run(start))
    times.append(time.perf_counter() - began)
beliefs = infer.get_marginals(bp.get_beliefs(end))[variables]
np.savez(sys.argv[2], seconds=min(times) / iterations, beliefs=beliefs)
