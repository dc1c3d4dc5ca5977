"""The functions of the data flow language, with their signatures.

A signature lists the parameters' types, then the result's. `?` marks an optional parameter, and `*` one that is
given any number of times. Where Microsoft's reference and its examples disagree, the wider reading is taken.
"""

from enum import Enum, auto
from functools import cache
from typing import NamedTuple


class DataType(Enum):
    """The types that no function confuses. All numbers are one of them, and so are dates and timestamps."""

    STRING = "a string"
    NUMBER = "a number"
    BOOLEAN = "a boolean"
    TIME = "a date or time"
    ARRAY = "an array"


DECLARED_TYPES = {
    **dict.fromkeys(("byte", "short", "integer", "long", "float", "double", "decimal"), DataType.NUMBER),
    **dict.fromkeys(("date", "timestamp"), DataType.TIME),
    "string": DataType.STRING,
    "boolean": DataType.BOOLEAN,
    "array": DataType.ARRAY,
}
"""The type of a column or parameter, by the word after its `as`."""


class Rows(Enum):
    """What a function reads, which decides the transformations that can call it."""

    ONE = auto()
    GROUP = auto()
    WINDOW = auto()


class Signature(NamedTuple):
    """A type of None is any type."""

    name: str
    parameters: tuple[DataType | None, ...]
    least: int
    most: int | None
    result: DataType | None
    rows: Rows

    def parameter(self, index: int) -> DataType | None:
        return self.parameters[min(index, len(self.parameters) - 1)]

    def takes(self, count: int) -> bool:
        return self.least <= count and (self.most is None or count <= self.most)


_OF_ONE_ROW = {
    # Logic and comparison
    "-> boolean": "true false",
    "-> any": "null assertErrorMessages",
    "boolean -> boolean": "not",
    "boolean boolean -> boolean": "and or xor",
    "boolean any any? -> any": "iif",
    "boolean any any* -> any": "case",
    "any any* -> any": "coalesce iifNull greatest least",
    "any -> boolean": "isNull notNull isNan",
    "any any -> boolean": "equals notEquals greater greaterOrEqual lesser lesserOrEqual",
    "any any any -> boolean": "between",
    "any any -> number": "compare",
    # Numbers
    "any any -> any": "add minus multiply divide mod pMod bitwiseAnd bitwiseOr bitwiseXor at",
    "number -> number": "abs acos asin atan cbrt ceil cos cosh degrees factorial floor log10 negate radians sin sinh "
    "sqrt tan tanh milliseconds seconds minutes hours days weeks",
    "number number -> number": "atan2 power",
    "number number? -> number": "log",
    "number number? number? -> number": "round",
    "number? -> number": "random",
    # Text
    "-> string": "uuid",
    "string -> string": "initCap lower upper normalize reverse soundex",
    "string -> number": "ascii length",
    "number -> string": "char",
    "string string* -> string": "concat",
    "string string string* -> string": "concatWS",
    "string number -> string": "left right dropLeft dropRight",
    "string number number? -> string": "substring",
    "string number string -> string": "lpad rpad",
    "string string? -> string": "trim ltrim rtrim",
    "string string -> string": "escape unescape",
    "string string string? -> string": "replace",
    "string string string -> string": "regexReplace translate",
    "string string number -> string": "substringIndex",
    "string string number? -> string": "regexExtract",
    "string string -> boolean": "startsWith endsWith equalsIgnoreCase like rlike regexMatch typeMatch",
    "string string -> number": "instr jaroWinkler levenshtein",
    "string string number? -> number": "locate",
    "string string -> array": "split regexSplit",
    # Hashes and encodings
    "any any* -> string": "md5 sha1",
    "any any* -> number": "crc32",
    "number any any* -> string": "sha2 blake2b",
    "number any any* -> any": "blake2bBinary",
    "any string? -> any": "encode decode toBase64 fromBase64",
    "any -> string": "hex",
    "any -> any": "toBinary unhex unfold",
    # Conversions, and the tests of whether they would work
    "any string? string? -> string": "toString",
    "any string? string? -> number": "toByte toShort toInteger toLong toFloat toDouble",
    "any number? number? string? string? -> number": "toDecimal",
    "any string? string? -> time": "toDate",
    "any string? string? string? -> time": "toTimestamp",
    "any any* -> boolean": "toBoolean isBoolean isByte isShort isInteger isLong isFloat isDouble isDecimal isDate "
    "isTimestamp isDistinct",
    # Dates and times
    "-> time": "currentTimestamp",
    "string? -> time": "currentDate currentUTC",
    "time -> time": "lastDayOfMonth",
    "time string? -> time": "fromUTC toUTC",
    "time number string? -> time": "addDays addMonths subDays subMonths",
    "time string? -> number": "year month weekOfYear dayOfMonth dayOfWeek dayOfYear hour minute second millisecond",
    "time time boolean? string? -> number": "monthsBetween",
    # Arrays and maps
    "any* -> array": "array",
    "any* -> any": "associate",
    "any -> number": "size",
    "array -> array": "distinct toBitSet",
    "array any* -> array": "flatten",
    "array array -> array": "except intersect union setBitSet",
    "array array -> any": "keyValues",
    "array any -> boolean": "in contains isBitSet",
    "array any -> array": "filter map mapIndex sort",
    "array any -> any": "find",
    "array any any -> array": "mapIf",
    "array any any any -> any": "reduce",
    "array number number? -> array": "slice",
    "number any -> array": "mapLoop",
    "any any -> array": "mapAssociation",
    "any any any? -> any": "reassociate",
    # The stream and the row
    "string -> any": "expr originColumns",
    "string? -> any": "columns",
    "string? boolean? -> array": "columnNames",
    "string string? -> any": "byName byOrigin byPath",
    "array string? -> any": "byNames byOrigins",
    "any string -> any": "byItem",
    "number string? -> any": "byPosition",
    "string string? -> boolean": "hasColumn hasPath",
    "string? -> boolean": "hasError",
    "number? -> boolean": "isInsert isUpdate isUpsert isDelete isIgnore isError isMatch",
    "-> number": "nextSequence partitionId",
}
_OF_A_GROUP = {
    "any* -> number": "count countAll",
    "any any* -> number": "countDistinct countAllDistinct",
    "any number? -> number": "approxDistinctCount",
    "boolean any* -> number": "countIf",
    "any -> any": "min max",
    "boolean any -> any": "minIf maxIf",
    "any boolean? -> any": "first last",
    "any -> array": "collect collectUnique",
    "any number number -> array": "topN",
    "number -> number": "sum sumDistinct avg mean kurtosis skewness stddev stddevPopulation stddevSample variance "
    "variancePopulation varianceSample",
    "boolean number -> number": "sumIf sumDistinctIf avgIf meanIf kurtosisIf skewnessIf stddevIf stddevPopulationIf "
    "stddevSampleIf varianceIf variancePopulationIf varianceSampleIf",
    "number number -> number": "covariancePopulation covarianceSample",
    "boolean number number? -> number": "covariancePopulationIf covarianceSampleIf",
}
_OF_A_WINDOW = {
    # These once took the columns to order by.
    "any* -> number": "rank denseRank rowNumber cumeDist",
    "number? -> number": "nTile",
    "any number? any? -> any": "lag lead",
}
TABLES = {Rows.ONE: _OF_ONE_ROW, Rows.GROUP: _OF_A_GROUP, Rows.WINDOW: _OF_A_WINDOW}


@cache
def signatures() -> dict[str, Signature]:
    """Return every function by its name in lower case, since calls may use any case."""
    found: dict[str, Signature] = {}
    for rows, table in TABLES.items():
        for written, names in table.items():
            *parameters, _, result = written.split()
            types = tuple(DataType.__members__.get(it.rstrip("?*").upper()) for it in parameters)
            least = sum(it[-1] not in "?*" for it in parameters)
            most = None if "*" in written else len(parameters)
            gives = DataType.__members__.get(result.upper())
            found |= {name.lower(): Signature(name, types, least, most, gives, rows) for name in names.split()}
    return found
