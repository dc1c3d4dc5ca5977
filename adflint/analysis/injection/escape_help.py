"""What to write instead, for the very place where a value stands.

Code is offered only where it ends the finding and leaves an ordinary value as it was. Elsewhere the help is in words.
"""

import re

from adflint.analysis.injection.exposures import Exposure, exposures_in
from adflint.analysis.injection.quote_context import HolePlace, Spot
from adflint.analysis.values.forms import Site
from adflint.analysis.values.queries import value_of_term
from adflint.analysis.values.taint import Source, Trust
from adflint.catalog import languages as lang
from adflint.catalog.languages import Threat
from adflint.expressions.strings import quote
from adflint.expressions.tree import Access, Literal, Text
from adflint.findings import Edit, Fix, Location
from adflint.model import Activity, ReadKind, read_at
from adflint.sql.lexer import HOLE

_LONGEST_SHOWN = 60
_JSON_CONTROLS = (("%0A", "\\n"), ("%0D", "\\r"), ("%09", "\\t"))
_PATH_WORDS = frozenset({"path", "folder", "directory", "dir", "prefix", "scope", "resource", "route", "location"})
_ADDRESS_WORDS = frozenset({"url", "uri", "link", "endpoint", "query", "params", "sas", "filter"})
_NUMBER_WORDS = frozenset(
    {"id", "key", "no", "nr", "num", "number", "count", "year", "month", "day", "days", "hours", "minutes", "offset"}
    | {"top", "limit", "size", "rows", "batch", "page", "version"}
)

_ALLOW_LIST = "an If on contains(createArray('a', 'b'), {0}) whose other branch is a Fail"
_CHECK = f"Check it first against the values that you expect, with {_ALLOW_LIST}."
_WHOLE_QUERY = "Keep the statement in the pipeline, and take only the values in it from outside."
_WHOLE_URL = "If you do not trust whoever supplies it, keep the address in the pipeline, and take only values from it."
_IN_DATA_FLOW = (
    """In the data flow, write replace($parameter, "'", "''") where it joins the SQL. In the argument, put a """
    "backslash before each backslash and quote of the value."
)
_BODY_AS_OBJECT = "Write the body as a JSON object whose members are expressions: the service escapes those."


def help_for(exposure: Exposure) -> str:
    spot, threat = exposure.spot, exposure.threat
    if exposure.is_by_design:
        return _WHOLE_QUERY if exposure.is_query else _WHOLE_URL
    if threat is Threat.DELETE and exposure.trust < Trust.OUTSIDE:
        return help_for_empty_folder(exposure.activity, exposure.location)
    site = _site_to_escape(exposure)
    escaped = _escaped(exposure, site, _shown(site), with_controls=False) if site else None
    as_object = f"{_BODY_AS_OBJECT} " if threat is Threat.JSON and exposure.sink.node.pointer.count("body") else ""
    if site is None or escaped is None:
        return as_object.strip() or _without_code(exposure)
    where = _where(exposure, site)
    if spot.lacks_only_backslashes:
        return f"Double the backslashes too: {escaped}{where}."
    if threat is Threat.JSON:
        return f"{as_object}As text it needs {escaped}{where}, and its line breaks replaced."
    others = _other_escapes(exposure, escaped)
    if None in others:
        return f"It also stands where no escape helps. {_CHECK.format(_shown(site))}"
    if escaped.startswith("int("):
        where += " if it is a whole number"
    binding = _binding(exposure)
    likewise = f" Also write {' and '.join(filter(None, others))}." if others else ""
    return f"Write {escaped}{where}{f', or better, {binding}' if binding else ''}.{likewise}"


def _other_escapes(exposure: Exposure, escaped: str) -> list[str | None]:
    """Return what the other values that are reported with this one need, with None where there is no such code."""
    found: dict[str | None, None] = {}
    for other in exposures_in(exposure.activity.pipeline):
        if other.cause == exposure.cause and other.activity is exposure.activity and other is not exposure:
            site = _site_to_escape(other)
            found[_escaped(other, site, _shown(site), with_controls=False) if site else None] = None
    return [it for it in found if it != escaped]


def help_for_empty_folder(delete: Activity, location: Location) -> str:
    """A prefix would end the finding too, but then the Delete would empty another folder."""
    return f"Run the Delete only if not(empty({_shown(_term_at(delete, location))})), in an If Condition."


def fix_for(exposure: Exposure) -> Fix | None:
    """Return the edit that escapes the value, if the pipeline itself puts it into the text."""
    if (site := _site_to_escape(exposure)) is None:
        return None
    expression, term = site
    code = expression.text[term.start : term.end]
    # Text takes null for "", and replace() refuses it.
    if exposure.spot.closer and _may_be_null(site):
        code = f"string({code})"
    escaped, location = _escaped(exposure, site, code), expression.at(term.span)
    if escaped is None or location.span is None or expression.resource is not exposure.activity.pipeline:
        return None
    certain = _keeps_ordinary_values(exposure, escaped)
    return Fix("Escape the value for its place", (Edit(location, escaped),), certain=certain)


def _may_be_null(site: Site) -> bool:
    expression, term = site
    if not isinstance(term, Access):
        return False
    read = read_at(term)
    parameter = expression.resource.parameters.get(read.name) if read and read.kind is ReadKind.PARAMETER else None
    return "?" in expression.text[term.start : term.end] or (parameter is not None and not parameter.default)


def _keeps_ordinary_values(exposure: Exposure, escaped: str) -> bool:
    """Tell whether the place alone shows that an escape is right, with no guess at what the value looks like."""
    spot = exposure.spot
    if exposure.threat is Threat.URL:
        # A value in a path may hold slashes, and a reply's token may be encoded already.
        is_file_name = spot.hole.origin.source in (Source.EVENT_FILE, Source.LISTED_NAME)
        is_own_value = spot.place is HolePlace.QUERY_STRING and spot.hole.origin.source is Source.PARAMETER
        return is_file_name or is_own_value or escaped.startswith("replace(")
    if spot.place is HolePlace.BARE:
        # int() fails a run on anything but a whole number, and brackets break a name that brings its own.
        return False
    # What stands in IN ('…') is often a list that brings its inner quotes along.
    return not (exposure.is_query and spot.text.takes_list_or_pattern(spot.offset))


def _site_to_escape(exposure: Exposure) -> Site | None:
    """Text that is built for no sink in particular may be a path or a name too, which an escape would change."""
    site, spot = exposure.spot.site, exposure.spot
    if exposure.sink.statement and spot.place is HolePlace.STRING:
        return None  # The argument is data flow source, in which a doubled quote is no escape.
    if site is None or site[0].activity is exposure.activity or site[0].location == exposure.sink.location:
        return site
    root = site[0].term
    written = "".join(str(it.value) for it in (root.walk() if root else ()) if isinstance(it, (Literal, Text)))
    signs = "://|[?&]" if exposure.threat is Threat.URL else re.escape(spot.closer) or r"(?i)\b(from|where|set)\b"
    return site if re.search(signs, written) else None


def _without_code(exposure: Exposure) -> str:
    spot, threat, activity = exposure.spot, exposure.threat, exposure.activity
    is_here = spot.site is not None and spot.site[0].activity is activity
    term = _shown(spot.site if is_here else _term_at(activity, exposure.location))
    if exposure.sink.statement and spot.place is HolePlace.STRING:
        return _IN_DATA_FLOW
    if threat is Threat.COMMAND:
        other_way = " or in extendedProperties," if activity.type == "Custom" else ""
        return f"Pass the value in base64,{other_way} and have the program read it that way."
    if threat is Threat.ARGUMENT:
        return "Have the program take it as the value of a named option, as in --file=…."
    if threat is Threat.URL and spot.place is HolePlace.HOST:
        return "Write the host in the pipeline or in a setting that deployment replaces, not in what a run is given."
    if threat is Threat.DELETE:
        return _CHECK.format(term)
    if (spot.closer or threat is Threat.URL) and _site_to_escape(exposure) is None and not spot.is_alone:
        return "Escape the value by itself, before it joins other text, in a copy that only this activity uses."
    if threat is Threat.URL:
        return "Pass the parts of the address one by one, and encode each name or value by itself."
    if threat is Threat.JSON:
        return "Put the value in quotes, and escape its backslashes and quotes."
    if binding := _binding(exposure):
        return f"Take it out of the text, and {binding}."
    return _CHECK.format(term if is_here or spot.is_alone else "…")


def _term_at(activity: Activity, location: Location) -> Site | None:
    expression = activity.pipeline.expression_at(location.pointer)
    if expression is None or expression.term is None:
        return None
    terms = [it for it in expression.term.walk() if location.span and expression.at(it.span) == location]
    root = expression.term
    if expression.text.startswith("@{") and len(root.children) == 1:
        root = root.children[0]
    return expression, terms[0] if terms else root


def _shown(site: Site | None) -> str:
    written = site[0].text[site[1].start : site[1].end] if site else ""
    return written if 0 < len(written) <= _LONGEST_SHOWN and "\n" not in written and "@{" not in written else "…"


def _where(exposure: Exposure, site: Site) -> str:
    activity, resource = site[0].activity, site[0].resource
    if activity is exposure.activity:
        return ""
    return f" in {activity.label}" if activity else f" in {resource.kind} '{resource.name}'"


def _binding(exposure: Exposure) -> str:
    """Return how to keep a value out of the text, where this very setting has a way."""
    spot, activity = exposure.spot, exposure.activity
    is_one_value = spot.is_value and not spot.text.takes_list_or_pattern(spot.offset)
    if not is_one_value or spot.language not in (lang.T_SQL, lang.ANY_SQL):
        return ""
    if activity.type == "Script":
        return "pass it as a Script parameter"
    has_procedures = "source" in exposure.sink.node.pointer and activity.source_connector.family == "SqlServer"
    return "pass it as a stored procedure parameter" if has_procedures else ""


def _escaped(exposure: Exposure, site: Site, term: str, *, with_controls: bool = True) -> str | None:
    spot, threat = exposure.spot, exposure.threat
    if spot.lacks_only_backslashes:
        return _replace(term, "\\", "\\\\")
    # What the term is in other runs, its default among them, shows what an ordinary value looks like.
    known = [part for form in value_of_term(*site).forms for part in form.parts if isinstance(part, str)]
    if threat is Threat.URL:
        return _encoded(exposure, term, "".join(known))
    # replace() takes nothing but a string.
    is_text = spot.hole.origin.source.is_text and spot.hole.origin.source is not Source.OUTSIDE_ROWS
    text = term if is_text or term.lower().startswith("string(") else f"string({term})"
    if spot.place in (HolePlace.STRING, HolePlace.NAME) and threat not in (Threat.COMMAND, Threat.ARGUMENT):
        is_escaped_by_hand = any(spot.closer in it for it in known)
        return None if is_escaped_by_hand else _within_quotes(spot, text, with_controls=with_controls)
    if spot.place is not HolePlace.BARE or not exposure.is_query:
        return None
    if spot.is_value:
        return f"int({term})" if _may_be_number(exposure, known) else None
    # Only what stands between a dot and the end of a name is sure to be one part, and not `schema.table`.
    is_one_part = re.search(r"[\w\]\0]\.\Z", spot.before) and not re.match(rf"[\w{HOLE}]", spot.after)
    is_schema = re.search(r"\s\Z", spot.before) and spot.after.startswith(".") and "schema" in exposure.words
    if spot.language is lang.T_SQL and (is_one_part or is_schema) and not re.search(r'[.\["\s]', "".join(known)):
        return f"concat('[', {_replace(text, ']', ']]')}, ']')"
    return None


def _may_be_number(exposure: Exposure, known: list[str]) -> bool:
    spot, source = exposure.spot, exposure.spot.hole.origin.source
    is_name = source in (Source.EVENT_FILE, Source.EVENT_FOLDER, Source.LISTED_NAME) and spot.hole.is_intact
    if source is Source.ERROR_MESSAGE or is_name or spot.text.takes_list_or_pattern(spot.offset):
        return False
    if texts := [it for it in known if it]:
        return all(re.fullmatch(r"-?(0|[1-9][0-9]*)", it) for it in texts)
    return not _NUMBER_WORDS.isdisjoint(exposure.words[-1:])


def _encoded(exposure: Exposure, term: str, known: str) -> str | None:
    spot, words = exposure.spot, set(exposure.words)
    source, encoded = spot.hole.origin.source, f"encodeUriComponent({term})"
    if not spot.can_be_encoded or re.search(r"[?&#%=]", known):
        return None
    if spot.place is HolePlace.QUERY_STRING:
        # After `?` or `&` comes a whole pair or several, such as a signature.
        return encoded if "=" in re.split("[?&]", spot.before)[-1] else None
    if source is Source.REPLY_LINK or words & _ADDRESS_WORDS or "://" in known:
        return None
    if spot.place is HolePlace.HOST:
        return encoded
    is_path = (source is Source.EVENT_FOLDER and "/" not in spot.hole.escapes.absent) or words & _PATH_WORDS
    if is_path or "/" in known:
        return _replace(encoded, "%2F", "/")
    # What directly follows a base address may be all the rest of it.
    return encoded if spot.before.strip(HOLE) or source in (Source.EVENT_FILE, Source.LISTED_NAME) else None


def _within_quotes(spot: Spot, text: str, *, with_controls: bool) -> str:
    language, closer = spot.language, spot.closer
    if language is lang.FETCH_XML:
        for character, entity in (("&", "&amp;"), ("<", "&lt;"), (closer, "&quot;" if closer == '"' else "&apos;")):
            text = _replace(text, character, entity)
        return text
    if not language.syntax.backslashes or spot.place is HolePlace.NAME:
        return _replace(text, closer, closer * 2)
    text = _replace(_replace(text, "\\", "\\\\"), closer, "\\" + closer)
    for encoded, escape in _JSON_CONTROLS if with_controls and not language.syntax.doubles else ():
        text = f"replace({text}, decodeUriComponent('{encoded}'), '{escape}')"
    return text


def _replace(text: str, old: str, new: str) -> str:
    return f"replace({text}, {quote(old)}, {quote(new)})"
