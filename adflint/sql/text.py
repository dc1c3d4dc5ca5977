"""What a text of SQL does, as far as its words tell. Comments, strings and quoted names never count as keywords."""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import pairwise

from adflint.sql.dialects import Syntax
from adflint.sql.keywords import AGGREGATES, BEFORE_TABLE
from adflint.sql.lexer import HOLE, SqlToken, TokenKind, code_tokens

_CHANGES = {"insert", "update", "delete", "merge", "truncate", "drop", "create", "alter"}
_MAY_RETURN_ROWS = {"select", "output", "exec", "execute", "returning", "call"}
_BEFORE_NAME = BEFORE_TABLE | {"select", "exists", ".", ","}
_BEFORE_VALUE = {"=", "<", ">", "top", "limit", "offset", "between", "like"}
_BEFORE_VALUE_LIST = {"in", "values", "top"}
_PARTITION_HOOK = r"(?i)\?(?:Adf|Df)\w*Partition\w+"


class SqlText:
    """One or more statements, with `HOLE` for each part that is not known."""

    def __init__(self, text: str, syntax: Syntax) -> None:
        self.text, self.syntax = text, syntax

    @cached_property
    def tokens(self) -> list[SqlToken]:
        """All but the comments."""
        return list(code_tokens(self.text, self.syntax))

    @cached_property
    def words(self) -> list[str]:
        """The text of each token, in lower case."""
        return [token.text.lower() for token in self.tokens]

    @property
    def has_row_limit(self) -> bool:
        """Whether it has TOP, LIMIT, FETCH FIRST or a row number anywhere."""
        return not {"rownum", "row_number"}.isdisjoint(self.words) or any(
            (word in ("top", "limit") and (following[0].isdigit() or following[0] in f"(@{HOLE}"))
            or (word == "fetch" and following in ("first", "next"))
            for word, following in pairwise(self.words)
        )

    @property
    def may_match_no_row(self) -> bool:
        """Whether it is a SELECT with a WHERE. An aggregate without GROUP BY gives a row, as do selected subqueries."""
        words = self.words
        if words[:1] != ["select"] or "where" not in words:
            return False
        pairs = list(pairwise(words))
        selects_subquery = ("(", "select") in pairs[: words.index("from") if "from" in words else None]
        aggregates = any((word in AGGREGATES or word == "exists") and following == "(" for word, following in pairs)
        return not selects_subquery and (not aggregates or ("group", "by") in pairs)

    @property
    def returns_no_rows(self) -> bool:
        """Whether it starts by changing something, and nothing in it can give a result set."""
        changes = not _CHANGES.isdisjoint(self.words[:1])
        return changes and _MAY_RETURN_ROWS.isdisjoint(self.words) and not self.has_clause_hole

    @property
    def ends_in_filter(self) -> bool:
        """Whether it breaks off where a WHERE clause needs the value to compare with, or in its quote."""
        words = self.words[:-1] if self.words[-1:] == ["'"] else self.words
        clauses = [word for word in words if word in ("where", "select", "set", "exec", "execute", "declare")]
        return clauses[-1:] == ["where"] and words[-1] in ("=", "<", ">")

    def partition_hooks(self, *, in_strings: bool) -> list[str]:
        """Return the placeholders, such as `?AdfHashPartitionCondition`, that a partitioned Copy fills in."""
        if "?" not in self.text:
            return []
        tokens = (token for token in self.tokens if in_strings or token.kind is not TokenKind.STRING)
        code = "".join(token.text if token.text == "?" else f"{token.text} " for token in tokens)
        return re.findall(_PARTITION_HOOK, code)

    @property
    def has_clause_hole(self) -> bool:
        """Whether a hole stands elsewhere than for a name or a value, so that it may be a clause or a statement."""
        return any(
            word == HOLE and not (self._takes_name(index) or self.takes_value(self.tokens[index].start))
            for index, word in enumerate(self.words)
        )

    def takes_value(self, offset: int) -> bool:
        """Tell whether what stands at an offset, outside quotes, is taken as data."""
        index = self._index_at(offset)
        third_last, _, last = ["", "", "", *self.words[max(index - 3, 0) : index]][-3:]
        if last in ("+", "-"):
            # Straight after a word, a dash is a part of a name.
            return re.match(r"[\s)]", self.text[self.tokens[index - 1].start - 1]) is not None
        is_upper_bound = last == "and" and third_last == "between"
        return last in _BEFORE_VALUE or is_upper_bound or self._list_around(index) in _BEFORE_VALUE_LIST

    def takes_list_or_pattern(self, offset: int) -> bool:
        """Tell whether what stands at an offset may be several values, or a pattern with its own quotes."""
        index = self._index_at(offset)
        before = self.words[max(index - 2, 0) : index] if self.words[index : index + 1] == [HOLE] else []
        return before[-1:] == ["like"] or before == ["values", "("] or self._list_around(index) == "in"

    def _takes_name(self, index: int) -> bool:
        last = self.words[index - 1] if index else ""
        return last in _BEFORE_NAME or (last.endswith("_") and self.tokens[index - 1].end == self.tokens[index].start)

    def _index_at(self, offset: int) -> int:
        """Return the index of the token that holds an offset."""
        return bisect_right(self.tokens, offset, key=lambda token: token.end)

    def _list_around(self, index: int) -> str:
        """Return the word before the parenthesis in which a token stands, if that holds a plain list."""
        for earlier in reversed(range(1, index)):
            if self.words[earlier] in ("(", ")", "select"):
                return self.words[earlier - 1] if self.words[earlier] == "(" else ""
        return ""
