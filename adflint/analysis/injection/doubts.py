"""Why an exposure may be harmless, so that it is advice and does not fail a run."""

import re

from adflint.analysis.injection.date_checks import has_passed_date_function
from adflint.analysis.injection.deletes import spares_some_files
from adflint.analysis.injection.exposures import Exposure, sends_credentials
from adflint.analysis.injection.listings import lists_own_names
from adflint.analysis.injection.quote_context import HolePlace
from adflint.analysis.values.queries import value_of
from adflint.analysis.values.taint import Source, Trust
from adflint.catalog.languages import Threat
from adflint.expressions.tree import Access, Call, Literal
from adflint.model import Activity, Declaration

_FREE_TEXT = (
    r"(message|msg|subject|body|text|description|desc|comment|note|remark|error|exception|reason|title|content"
    r"|detail|summary|html)s?"
)
_SQL_NAME = r"(table|tbl|schema|database|db|view|column|col|procedure|proc|sp|object|entity|catalog)s?"
_OWN_HOST = r"(?i)\.(azurewebsites\.net|logic\.azure\.com|azure-api\.net)\b"
_NAME_SUFFIXES = ("name", "names", "list", "prefix", "suffix")
_ISSUED = r"(id|guid|uuid|key|token|date|time|timestamp|count|total|number|status|state|code|version|at)s?"


def doubt_about(exposure: Exposure) -> str | None:
    """Return a sentence that says why the exposure may be harmless, or None if it deserves its rule's severity."""
    trust = exposure.spot.hole.trust
    if trust is Trust.OUTSIDE:
        return _about_outside_data(exposure)
    if trust is not Trust.CALLER or exposure.is_by_design:
        return None
    declared = exposure.parameter
    if declared and not exposure.activity.factory.knows_users_of(declared.node.resource):
        return "A pipeline or trigger that was not read may give it a fixed value."
    return _about_place(exposure) or (_about_parameter(declared) if declared else _about_reply(exposure))


def _about_outside_data(exposure: Exposure) -> str | None:
    hole, lister = exposure.spot.hole, exposure.producer
    if has_passed_date_function(hole):
        return "An activity that must succeed first reads it as a date, so only a date gets here."
    if hole.origin.source is Source.LISTED_NAME:
        if lister and lists_own_names(lister):
            return "The factory's own copies fill that folder, so an outsider may never choose a name there."
        if exposure.spot.place is HolePlace.PATH and _picks_piece(exposure):
            return "A piece of a file's name is most often an id or a date, with nothing to encode."
    if exposure.threat is Threat.URL and hole.origin.source is Source.OUTSIDE_ROWS:
        is_id = exposure.spot.place is not HolePlace.HOST and exposure.words[-1:] in (["id"], ["guid"], ["uuid"])
        return "An id that goes back to the service that issued it has nothing to encode." if is_id else None
    if exposure.threat is Threat.JSON and hole.context_unknown and _picks_piece(exposure, after_first=True):
        return "The piece that is picked may be another than this value."
    return None


def _picks_piece(exposure: Exposure, *, after_first: bool = False) -> bool:
    """Tell whether the value's term has a `split(…)[n]`."""
    site = exposure.spot.hole.site
    picks = (it for it in (site[1].walk() if site else ()) if isinstance(it, Access) and isinstance(it.key, Literal))
    pieces = (it.key for it in picks if isinstance(it.target, Call) and it.target.function == "split")
    return any(not after_first or (isinstance(key, Literal) and key.value != 0) for key in pieces)


def _about_place(exposure: Exposure) -> str | None:
    spot, threat = exposure.spot, exposure.threat
    if threat is Threat.URL:
        if spot.place is not HolePlace.HOST:
            return "Ids, names and dates, which most such values are, have nothing to encode."
        if not exposure.has_credentials:
            return "The request carries no credentials of the factory."
        return "The host stays within a fixed domain for any ordinary name." if spot.can_be_encoded else None
    if threat is Threat.DELETE:
        takes_all = spot.can_empty_path and not spares_some_files(exposure.activity)
        return None if takes_all else "Another part of the path limits what is deleted."
    if threat is Threat.JSON:
        is_free_text = spot.place is not HolePlace.BARE and _ends_in(exposure.words, _FREE_TEXT)
        return None if is_free_text else "Only free text is likely to hold a quote or a line break."
    if threat is Threat.SQL:
        is_data = spot.is_value or spot.place is HolePlace.UNKNOWN
        is_name = not is_data or _ends_in([it for it in exposure.words if it not in _NAME_SUFFIXES], _SQL_NAME)
        return "To choose a table, a column or a clause is what such a value is for." if is_name else None
    if threat is Threat.COMMAND:
        return None
    return "To choose what is read or run is what such a value is for."


def _about_parameter(declared: Declaration) -> str | None:
    is_setting = declared.default and declared.default.value != ""
    return (
        "A parameter with a default is a setting, which only those who run the factory change." if is_setting else None
    )


def _about_reply(exposure: Exposure) -> str | None:
    if exposure.threat is Threat.URL:
        return "Services commonly answer with the address to call next."
    if _ends_in(exposure.words, _FREE_TEXT) or exposure.threat is Threat.DELETE:
        return None
    if exposure.threat is not Threat.SQL:
        return None
    if (producer := exposure.producer) and _calls_known_service(producer):
        return "The reply of a service that the team runs or signs in to is much like a control table."
    if _ends_in(exposure.words, _ISSUED):
        return "An id, a date or a code that a service issues holds no quotes."
    return None


def _calls_known_service(activity: Activity) -> bool:
    texts = (template.text for template in value_of(activity.settings["url"]).templates)
    is_own = activity.type == "AzureFunctionActivity" or any(re.search(_OWN_HOST, text) for text in texts)
    return is_own or sends_credentials(activity.settings)


def _ends_in(words: list[str], pattern: str) -> bool:
    return bool(words and re.fullmatch(pattern, words[-1]))
