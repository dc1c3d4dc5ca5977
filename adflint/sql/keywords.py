"""The words of SQL, of all dialects together, and the keyword that a slip of the hand was meant to be."""

from collections.abc import Iterable


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


STATEMENTS = words("""
    select with insert update delete merge truncate exec execute call declare set if while begin create alter drop
    print throw raiserror return use commit rollback grant revoke deny copy refresh optimize vacuum analyze show
    describe explain open close fetch deallocate waitfor dbcc backup restore rename comment lock locking unlock
    enable disable bulk save goto break continue kill checkpoint reconfigure revert upsert replace unload put get list
    remove undrop collect sel ins upd del help do values table let raise msck cache uncache load export assert end
    else start abort reindex cluster reset desc repair reorg runstats flush check prepare from pragma define evaluate
""")
"""What a statement can start with."""

SQL_SERVER_TYPES = words("""
    bigint int integer smallint tinyint bit decimal dec numeric money smallmoney float real date time datetime datetime2
    smalldatetime datetimeoffset char character varchar nchar nvarchar text ntext binary varbinary image xml json
    uniqueidentifier sql_variant sysname timestamp rowversion geography geometry hierarchyid vector double national
""")

KEYWORDS = STATEMENTS | words("""
    where group order by having union all distinct distinctrow unique except intersect minus into top percent ties as
    join inner outer left right full cross natural semi anti asof any some apply lateral on using and or not xor is in
    like ilike rlike regexp glob similar likec like_regexpr to escape between symmetric exists case when then of for asc
    nulls first last limit offset next row rows only over partition subpartition within filter window qualify range
    preceding following unbounded current exclude ignore respect keep dense_rank siblings rollup cube grouping sets
    connect prior nocycle connect_by_root pivot unpivot include sample tablesample block seed repeatable system
    bernoulli option output returning matched collate at local zone without precision varying unsigned signed interval
    div mod date time timestamp timestamptz timestamp_ntz timestamp_ltz timestamp_tz datetime double character binary
    year years month months week weeks day days hour hours minute minutes second seconds quarter microsecond
    microseconds millisecond milliseconds leading trailing both placing default value struct array multiset member
    overlaps contains isnull notnull unknown format title named casespecific cs uppercase view ordinality final
    straight_join sql_no_cache sql_cache sql_calc_found_rows sql_buffer_result sql_small_result sql_big_result
    high_priority low_priority force index key separator sounds hash loop remote distribute sort model versions before
    changes match_recognize match_condition variadic conversion error passing columns path wrapper overflow eq ne gt ge
    lt le cursor session transaction tran version system_time scn recursive elseif elsif until nowait wait skip locked
    procedure sequence lazy large object per bytes measures less than against operator uescape scalar directed
    approximate zorder terminated
""")
"""Words that may join or qualify their neighbours in some dialect. Any other word is a name or a value."""

SQL_SERVER_RESERVED = words("""
    user key file plan order group index table view database schema procedure function rule trigger transaction primary
    foreign public percent current default column check identity rowcount lineno open close read print external
    authorization backup break browse cursor double national option statistics top values desc end left right full
""")
"""The reserved words that people take for names."""

NILADIC = words("""
    null true false default current_date current_time current_timestamp localtimestamp localtime sysdate systimestamp
    current_user session_user system_user user rownum level
""")
"""Values that look like columns."""

BEFORE_TABLE = words("from join into update table")
AGGREGATES = words("count count_big max min sum avg string_agg listagg")
_SHORTEST_MISSPELT = 4


def misspelt(word: str, candidates: Iterable[str]) -> str | None:
    """Return the candidate that one letter added, dropped, changed or swapped with its neighbour turns into `word`."""
    slips = (it for it in candidates if len(it) >= _SHORTEST_MISSPELT or sorted(it) == sorted(word))
    return min((it for it in slips if it != word and _is_one_slip(word, it)), default=None)


def _is_one_slip(word: str, meant: str) -> bool:
    same = next((at for at, pair in enumerate(zip(word, meant, strict=False)) if pair[0] != pair[1]), None)
    if same is None:
        return abs(len(word) - len(meant)) == 1
    rest, other = word[same:], meant[same:]
    return other in (rest[1:], other[0] + rest, other[0] + rest[1:], rest[1::-1] + rest[2:])
