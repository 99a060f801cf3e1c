"""The Markov network that `ica`, `mean-field`, `loopy-bp` and `exact` share.

    P(y) ~ prod_i phi_i(y_i) * prod_{edges ij} psi(y_i, y_j)        psi = exp(w)

The known nodes are clamped to their classes, and an edge's weight multiplies its w.
"""
