"""Prints the least seconds that some runs take, by whichever release of the engine is on the path."""

import io
import json
import sys

import numpy as np
from scipy.sparse import csr_array

import beliefscope as bs

given = np.load(io.BytesIO(sys.stdin.buffer.read()))
labels, indices = given["labels"], given["indices"]
links = csr_array((np.ones(len(indices)), indices, given["indptr"]), shape=(len(labels), len(labels)))
runs, repeats = json.loads(sys.argv[1]), range(int(sys.argv[2]))
bs.run(bs.from_arrays(links[:500, :500], labels[:500].clip(0)).with_known(0.1))  # pays for the imports
seconds = [min(bs.run(bs.from_arrays(links, labels), name, **how).seconds for _ in repeats) for name, how in runs]
print(json.dumps(seconds))
