"""The solver, which computes each value once and on demand, and takes cycles to a fixpoint."""

import sys
from collections.abc import Callable, Hashable
from functools import lru_cache, partial

from adflint.analysis.values.forms import NOTHING, ValueSet
from adflint.analysis.values.transfers import result_of
from adflint.analysis.values.widening import MAX_FORMS, form_limit, join, traits_of

Question = tuple[Callable[..., ValueSet], tuple[Hashable, ...]]
MAX_ITERATIONS = 4
"""Most fixpoint iterations for a cycle before it is widened. Two suffice, unless each one adds to its values."""
MAX_CHOICES = 2_048
MAX_FRAMES = 150
"""How deep the call stack may be for a question to be answered on top of it.

Python allows 1,000 frames. One question can need 2 for each of 100 levels of JSON, 3 for each of 100 levels of an
expression within it, and 300 for a deep constant within that.
"""


class Solver:
    """A question is a function with its arguments. It gets the solver first, and `ask`s it for what it depends on.

    What is not yet known is worked out at once. Where a long chain leaves no room for that on the stack, the question
    gets an empty value instead, and is put again once the answer is known.
    """

    def __init__(self, evaluate: Callable[..., ValueSet], *, lists_choices: bool = False) -> None:
        self.lists_choices = lists_choices
        """Whether values must hold for any run, even one started by hand or after a default was edited.

        Parameters are then unknown, every branch and write counts, and up to `MAX_CHOICES` forms are listed.
        """
        self.evaluate = partial(evaluate, self)
        """Gives the value of a setting. It is handed in, since its module imports those of the questions."""
        self.result_of = lru_cache(maxsize=256)(result_of)
        """Settings are often passed around as one JSON text, which each of their readers would parse again.

        Values lead back to their factory, so this cache must not outlive it.
        """
        self._answers: dict[Question, ValueSet] = {}
        self._provisional: dict[Question, None] = {}
        """The answers that rest on a cycle, in the order in which they were reached."""
        self._waiting: set[Question] = set()
        self._missing: list[Question] = []
        self._met_cycle = False

    def solve(self, function: Callable[..., ValueSet], *arguments: Hashable) -> ValueSet:
        """Answer a question from outside. Only the answers that it rests on are kept."""
        question: Question = (lambda solver: function(solver, *arguments), ())
        earlier_limit = form_limit.set(MAX_CHOICES if self.lists_choices else MAX_FORMS)
        try:
            self._work_out(question)
            self._settle()
        finally:
            form_limit.reset(earlier_limit)
            self._waiting.clear()
            self._provisional.clear()
        return self._answers.pop(question)

    def ask(self, function: Callable[..., ValueSet], *arguments: Hashable) -> ValueSet:
        question = (function, arguments)
        if question not in self._answers and question not in self._waiting:
            if _stack_has_room():
                self._work_out(question)
            else:
                self._missing.append(question)
        if question in self._waiting or question in self._provisional:
            self._met_cycle = True
        return self._answers.get(question, NOTHING)

    def _work_out(self, root: Question) -> None:
        pending, of_asker = [root], (self._missing, self._met_cycle)
        while pending:
            question = pending[-1]
            if question in self._answers and question not in self._waiting and question is not root:
                pending.pop()
                continue
            self._waiting.add(question)
            self._missing, self._met_cycle = [], False
            answer = question[0](self, *question[1])
            if self._missing:
                pending += self._missing
                continue
            self._answers[question] = answer
            self._waiting.remove(pending.pop())
            if self._met_cycle:
                self._provisional[question] = None
        self._missing, self._met_cycle = of_asker

    def _settle(self) -> None:
        for _ in range(MAX_ITERATIONS):
            before = {question: self._answers[question].key for question in self._provisional}
            for question in before:
                self._work_out(question)
            if all(self._answers[question].key == before.get(question) for question in self._provisional):
                return
        self._widen()

    def _widen(self) -> None:
        """Go on iterating, and join each answer with the last, until none gains a trait. Traits are finite."""
        traits: dict[Question, set[Hashable]] = {}
        is_growing = True
        while is_growing:
            is_growing = False
            for question in list(self._provisional):
                before = self._answers[question]
                self._work_out(question)
                joined = self._answers[question] = join([before, self._answers[question]], is_complete=False)
                known = traits.setdefault(question, set())
                count = len(known)
                known.update(*map(traits_of, joined.forms))
                is_growing = is_growing or len(known) > count


def _stack_has_room() -> bool:
    try:
        sys._getframe(MAX_FRAMES)
    except ValueError:
        return True
    return False
