"""Each row of the tables of SQL. A test lists the words or dialects that behave in one way, among some that do not."""

import pytest

from adflint.sql.checks import slots_of, sql_faults, starts_statement
from adflint.sql.clauses import blocks_of
from adflint.sql.columns import selected_columns
from adflint.sql.dialects import T_SQL, SqlDialect
from adflint.sql.foreign import FUNCTIONS, WORDS
from adflint.sql.keywords import KEYWORDS, STATEMENTS
from adflint.sql.lexer import HOLE
from adflint.sql.nesting import KEYWORD, nested
from adflint.sql.text import SqlText


def sql(text):
    return SqlText(text.replace("§", HOLE), T_SQL)


def faults(text, dialect="SQL_SERVER"):
    return " ".join(it.message + it.help for it in sql_faults(text.replace("§", HOLE), SqlDialect[dialect]))


def clauses(text):
    return [[it.name for it in block.clauses] for block in blocks_of(nested(sql(text), SqlDialect.DB2), SqlDialect.DB2)]


def holds_only_for(words, test):
    assert [word for word in [*words.split(), "plain"] if bool(test(word))] == words.split()


def test_what_starts_a_statement():
    words = """
        abort alter analyze assert backup begin break bulk cache call check checkpoint close cluster collect comment
        commit continue copy create dbcc deallocate declare define del delete deny desc describe disable do drop
        else enable end evaluate exec execute explain export fetch flush from get goto grant help if ins insert kill
        let list load lock locking merge msck open optimize pragma prepare print put raise raiserror reconfigure
        refresh reindex remove rename reorg repair replace reset restore return revert revoke rollback runstats save
        sel select set show start table throw truncate uncache undrop unload unlock upd update upsert use vacuum
        values waitfor while with
    """
    assert set(words.split()) == STATEMENTS
    opening = set(words.split()) - {"desc", "replace", "table"}
    holds_only_for(" ".join(opening), lambda it: len(clauses(f"1 {it} 2")[0]) == 2)


def test_the_other_keywords():
    words = """
        against all and anti any apply approximate array as asc asof at before bernoulli between binary block both
        by bytes case casespecific changes character collate columns connect connect_by_root contains conversion
        cross cs cube current cursor date datetime day days default dense_rank directed distinct distinctrow
        distribute div double elseif elsif eq error escape except exclude exists filter final first following for
        force format full ge glob group grouping gt hash having high_priority hour hours ignore ilike in include
        index inner intersect interval into is isnull join keep key large last lateral lazy le leading left less
        like like_regexpr likec limit local locked loop low_priority lt match_condition match_recognize matched
        measures member microsecond microseconds millisecond milliseconds minus minute minutes mod model month
        months multiset named natural ne next nocycle not notnull nowait nulls object of offset on only operator
        option or order ordinality outer output over overflow overlaps partition passing path per percent pivot
        placing preceding precision prior procedure qualify quarter range recursive regexp remote repeatable respect
        returning right rlike rollup row rows sample scalar scn second seconds seed semi separator sequence session
        sets siblings signed similar skip some sort sounds sql_big_result sql_buffer_result sql_cache
        sql_calc_found_rows sql_no_cache sql_small_result straight_join struct subpartition symmetric system
        system_time tablesample terminated than then ties time timestamp timestamp_ltz timestamp_ntz timestamp_tz
        timestamptz title to top trailing tran transaction uescape unbounded union unique unknown unpivot unsigned
        until uppercase using value variadic varying version versions view wait week weeks when where window within
        without wrapper xor year years zone zorder
    """
    assert set(words.split()) == KEYWORDS - STATEMENTS
    holds_only_for(words, lambda it: nested(sql(f"from {it}"), SqlDialect.DB2)[1].shape is KEYWORD)


def test_what_else_opens_a_clause():
    words = """
        ; apply connect distribute elseif elsif except for having intersect into join lateral limit loop
        match_recognize minus model offset on option output partition pivot qualify returning sample sort then union
        unpivot until using versions when where window
    """
    holds_only_for(words, lambda it: len(clauses(f"1 {it} 2")[0]) == 2)


def test_the_types_of_sql_server():
    words = """
        bigint binary bit char character date datetime datetime2 datetimeoffset dec decimal double float geography
        geometry hierarchyid image int integer json money national nchar ntext numeric nvarchar real rowversion
        smalldatetime smallint smallmoney sql_variant sysname text time timestamp tinyint uniqueidentifier varbinary
        varchar vector xml
    """
    holds_only_for(words, lambda it: not faults(f"SELECT CAST(a AS {it})"))


def test_the_reserved_words_of_sql_server():
    words = """
        authorization backup break browse check close column current cursor database default desc double end
        external file foreign full function group identity index key left lineno national open option order percent
        plan primary print procedure public read right rowcount rule schema statistics table top transaction trigger
        user values view
    """
    holds_only_for(words, lambda it: "reserved" in faults(f"SELECT t.{it} FROM t"))


def test_values_that_look_like_columns():
    words = """
        current_date current_time current_timestamp current_user default false level localtime localtimestamp null
        rownum session_user sysdate system_user systimestamp true user
    """
    holds_only_for(words, lambda it: not faults(f"SELECT {it}, MAX(a) FROM t"))


def test_the_keywords_that_a_slip_may_mean():
    words = """
        and asc between case cross desc distinct else end exists from group having inner join left like limit not
        order outer over partition right select set then union values when where
    """

    def is_offered(word):
        return f"mean {word.upper()}?" in faults(f"SELECT 1 WHERE a = 1 {word[1]}{word[0]}{word[2:]} b")

    holds_only_for(words, is_offered)


def test_functions_with_a_grammar_of_their_own():
    words = """
        against array except exclude filter identity json_array json_arrayagg json_exists json_object json_objectagg
        json_query json_value keep over rename replace struct translate treat weight_string xmlagg xmlattributes
        xmlcast xmlelement xmlexists xmlforest xmlparse xmlpi xmlquery xmlroot xmlserialize
    """
    holds_only_for(words, lambda it: clauses(f"SELECT 1, {it}(a b)")[1] == [""])


AGGREGATES = "count count_big max min sum avg string_agg listagg"
COMPARISONS = "= <> != < > <= >= == !< !> ^="


@pytest.mark.parametrize(
    ("words", "test"),
    [
        (
            "alter begin create declare delete drop exec execute insert merge select truncate update with",
            starts_statement,
        ),
        (AGGREGATES, lambda it: faults(f"SELECT a, {it}(b) FROM t")),
        (f"{AGGREGATES} exists", lambda it: not sql(f"SELECT {it}(b) FROM t WHERE a").may_match_no_row),
        (f"{COMPARISONS} like between", lambda it: slots_of(f"SELECT 1 WHERE a {it} 1", SqlDialect.DB2)),
        (
            f"{COMPARISONS} + - || and or like ilike between in is not",
            lambda it: "not followed" in faults(f"SELECT a {it}", "HANA"),
        ),
        (f"{COMPARISONS} and or between is / ||", lambda it: "left" in faults(f"SELECT ({it} 1)", "HANA")),
        ("union except intersect minus", lambda it: "2 column" in faults(f"SELECT 1 {it} SELECT 1, 2")),
        ("where having", lambda it: "NULL" in faults(f"SELECT 1 FROM t {it} a = NULL")),
        ("grant revoke deny show copy optimize", lambda it: "where" not in clauses(f"{it} 1 WHERE 2")[0]),
        ("conflict duplicate commit", lambda it: "options" in clauses(f"SELECT 1 FROM t ON {it}")[0]),
        ("from join update insert delete merge", lambda it: "with" not in clauses(f"SELECT 1 {it} t WITH (a)")[0]),
        ("table view procedure function index schema", lambda it: faults(f"DROP {it[1]}{it[0]}{it[2:]} t")),
        (
            "n e x b r u br rb _utf8 _utf8mb4 _binary _latin1",
            lambda it: len(nested(sql(f"{it}'a'"), SqlDialect.DB2)) == 1,
        ),
        ("from join into update table exec execute", lambda it: "runs into" in faults(f"SELECT a {it}§")),
        ("from where set join and order group values", lambda it: "runs into" in faults(f"SELECT a FROM §{it}")),
        ("= < > like ( , n between and select", lambda it: "two quotes" in faults(f"SELECT a {it} ''b''")),
        (
            "cast try_cast to_date to_timestamp in concat",
            lambda it: slots_of(f"SELECT {it}(a)", SqlDialect.DB2),
        ),
        ("convert try_convert in concat", lambda it: slots_of(f"SELECT {it}(1 + 1, a)", SqlDialect.DB2)),
        ("insert update delete merge truncate drop create alter", lambda it: sql(f"{it} t").returns_no_rows),
        ("select output exec execute returning call", lambda it: not sql(f"DELETE t {it}").returns_no_rows),
        ("select from join table into update exists . ,", lambda it: not sql(f"a {it} §").has_clause_hole),
        ("= < > top limit offset between like", lambda it: sql(f"a {it} §").takes_value(len(it) + 3)),
        ("in values top", lambda it: sql(f"a {it} (§)").takes_value(len(it) + 4)),
        (
            "for into exec execute insert update delete merge ;",
            lambda it: not selected_columns(sql(f"SELECT a FROM t {it} u")),
        ),
        ("end null true false", lambda it: not selected_columns(sql(f"SELECT {it} FROM t"))),
    ],
)
def test_short_lists(words, test):
    holds_only_for(words, test)


ALL = {it.name for it in SqlDialect}


@pytest.mark.parametrize(
    ("text", "dialects"),
    [
        ("SELECT a FROM t WHERE live", "SQL_SERVER ORACLE"),
        ("SELECT a FROM t JOIN u", "SQL_SERVER ORACLE POSTGRESQL DB2"),
        ("SELECT a, FROM t", ALL - {"BIGQUERY", "SNOWFLAKE", "UNKNOWN"}),
        ("SELECT a, MAX(b) FROM t", ALL - {"MYSQL", "UNKNOWN"}),
        ('SELECT a FROM t WHERE b = "c%"', ALL - {"MYSQL", "BIGQUERY", "SPARK", "UNKNOWN"}),
        ("SELECT [a] FROM t", ALL - {"SQL_SERVER", "SNOWFLAKE", "BIGQUERY", "UNKNOWN"}),
        ("SELECT a FROM [t]", ALL - {"SQL_SERVER", "UNKNOWN"}),
        ("SELECT a FROM t LIMIT 1", "SQL_SERVER TERADATA ORACLE"),
        ("SELECT TOP 1 a FROM t", "POSTGRESQL MYSQL BIGQUERY SPARK ORACLE DB2"),
        ("SELECT `a` FROM t", "SQL_SERVER ORACLE POSTGRESQL"),
        ("SELECT a FROM t WITH (NOLOCK)", "ORACLE POSTGRESQL MYSQL SNOWFLAKE BIGQUERY"),
        ("SELECT a FROM t AS u", "ORACLE"),
        ("SELECT a AS 'b' FROM t", "ORACLE POSTGRESQL SNOWFLAKE"),
        *(
            (f"SELECT a FROM t {clause} FETCH FIRST 1 ROWS ONLY", "SQL_SERVER")
            for clause in ("", "WHERE a = 1", "JOIN u ON a = b", "GROUP BY a", "ORDER BY a")
        ),
        # What the lexer cannot read leaves the stray comma unreported.
        ("SELECT ,a, q'x'", ALL - {"ORACLE", "UNKNOWN"}),
        ("SELECT ,a, $$x$$", ALL - {"POSTGRESQL", "SNOWFLAKE", "SPARK", "UNKNOWN"}),
        ("SELECT ,a # x", ALL - {"MYSQL", "BIGQUERY", "UNKNOWN"}),
    ],
)
def test_the_dialects_in_which_a_text_is_faulty(text, dialects):
    assert {it for it in ALL if faults(text, it)} == set(dialects.split() if isinstance(dialects, str) else dialects)


def test_the_foreign_words_are_all_listed():
    names = "getdate getutcdate isnull dateadd len now utcnow nvl ifnull length substr to_date to_char to_timestamp"
    assert set(FUNCTIONS) == set(names.split())
    assert set(WORDS) == {"==", "=<", "=>", "&&", "ilike"}


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("SELECT a FROM t WHERE a = 1 GROUP BY a WHERE b = 1", "cannot come after GROUP BY"),
        ("SELECT a FROM t GROUP BY a HAVING a = 1 WHERE b = 1", "cannot come after HAVING"),
        ("SELECT a FROM t JOIN u ON a = b FROM v", "cannot come after ON"),
        ("SELECT a FROM t JOIN 'u' ON a = b", "not the name of a table"),
        ("CREATE TABEL t", "mean TABLE"),
        ("ALTER TABEL t", "mean TABLE"),
        ("EXECUTE p(1)", "without parentheses"),
        ("SELECT a FROM t WHERE a = 1 CASE WHEN b = 1 THEN 1 END = 1", "nothing to join"),
        ("SELECT a FROM t WHERE (a = 1) b = 1", "nothing to join"),
        ("SELECT a FROM [s].[t] [u] [v]", "nothing to join"),
    ],
)
def test_clauses_and_units_that_no_other_test_needs(text, says):
    assert says in faults(text)


@pytest.mark.parametrize("text", ["EXECUTE AS CALLER", "INSERT INTO t VALUES AS x"])
def test_what_may_begin_with_as(text):
    assert not faults(text, "SNOWFLAKE")
