"""An abstract interpreter: which constants a setting can be, and which taint the rest of its text holds.

Ask `queries.py`. An answer is a `ValueSet` of `forms.py`, whose holes carry `taint.py`. `evaluation.py` computes it
from `sources.py`, `transfers.py` and `guards.py`. `fixpoint.py` computes each name once and iterates cycles, and
`widening.py` bounds the number of forms.
"""
