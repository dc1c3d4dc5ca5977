"""Each row of the tables of secrets has an example here, which no other row finds."""

import pytest

from adflint.analysis.secrets import commands, text, vocabulary
from adflint.analysis.secrets.text import secrets_in_text
from adflint.analysis.secrets.vocabulary import Evidence, secret_kind_of
from adflint.analysis.secrets.written import secrets_in_data

KEY = "MadeUp0" * 6
# Each is a text with a gap, and the secret that fills it.
SHAPES = [
    ("Bearer {}", KEY),
    ("Basic {}", KEY),
    ("BEGIN PRIVATE KEY-----{}-----END", KEY),
    ("https://team.office.com/webhookb2/{}", KEY),
    ("https://hooks.slack.com/services/T1/B1/{}", KEY),
    ("{}", "dapi" + "0a" * 16),
    ("{}", f"eyJ{KEY}.eyJ{KEY}.{KEY}"),
    ("{}", "ghp_" + KEY[:36]),
    ("{}", "github_pat_" + KEY),
    ("{}", "abc8Q~" + KEY[:32]),
    ("create user etl identified by {}", KEY),
    ("<password>{}</password>", KEY),
]
COMMANDS = [
    "sqlcmd -S shop -P {}",
    "mysql -u etl -p{}",
    "sshpass -p {} ssh shop",
    "docker login -p {}",
    "curl -u etl:{} shop",
    "smbclient shop -U etl%{}",
    "sqlplus etl/{}@shop",
    "plink -pw {} shop",
    "redis-cli -a {}",
    "unzip -P {} all.zip",
    "openssl enc -k {}",
    "sqlpackage /tp:{}",
    "net use z: /user:etl {}",
    "ConvertTo-SecureString '{}' -AsPlainText",
    "azcopy /DestKey:{}",
]
NAMES = [
    ("usePassword", None),
    ("sftpPassword", ("a password", True)),
    ("accountKey", ("a key", True)),
    ("storageKey", ("a key", False)),
    ("continuationToken", None),
    ("refreshToken", ("a token", True)),
    ("token", ("a token", False)),
    ("clientSecret", ("a secret", True)),
    ("credential", ("a secret", False)),
    ("Authorization", ("credentials", True)),
]


def test_every_row_has_an_example():
    assert len(SHAPES) == len(text._SHAPES)
    assert len(COMMANDS) == len(commands._OPTIONS)
    assert len(NAMES) == len(vocabulary._KIND_BY_ENDING)


@pytest.mark.parametrize(("around", "secret"), SHAPES + [(command, KEY) for command in COMMANDS])
def test_a_secret_is_found_by_what_surrounds_it(around, secret):
    written = around.format(secret)
    assert [written[start:end] for (start, end), _, _ in secrets_in_text(written)] == [secret]


@pytest.mark.parametrize(("name", "expected"), NAMES)
def test_what_a_name_suggests(name, expected):
    kind = secret_kind_of(name)
    assert (kind and (kind.phrase, kind.is_strong)) == expected


def each(name, words):
    return pytest.mark.parametrize(name, words.split())


def evidence(data):
    return [secret.evidence for secret in secrets_in_data(data)]


CERTAIN, POSSIBLE = [Evidence.CERTAIN], [Evidence.POSSIBLE]
SHORT = "Wv3made8Up"
QUALIFIED = {
    ("Key", ("a key", True)): """api account access secret function functions subscription shared private principal
        consumer client sas auth""",
    (
        "Key",
        ("a key", False),
    ): "storage master app host encryption signing licence license blob lake adls service sp spn",
    (
        "Token",
        ("a token", True),
    ): "access refresh api user security session developer auth bearer sas private databricks",
    ("Token", None): "continuation delta page next skip sync change cancellation replace replacement date path",
}


@pytest.mark.parametrize(
    ("name", "expected"), [(it + noun, kind) for (noun, kind), words in QUALIFIED.items() for it in words.split()]
)
def test_what_the_word_before_key_or_token_suggests(name, expected):
    assert secret_kind_of(name) == expected


@each(
    "name",
    """password passphrase accountKey accessKey functionKey servicePrincipalKey secretAccessKey privateKey clientSecret
    sasToken accessToken refreshToken securityToken authorization""",
)
def test_a_slip_in_the_name_of_a_secret_property(name):
    assert vocabulary.is_misspelt_secret(name[:-2] + name[-1])


@each("name", "pass pwd apiKey token secret credential authorization sig code pfx")
def test_each_hint_leads_to_the_search_for_assignments(name):
    assert [kind for _, _, kind in secrets_in_text(f"?{name}=Wv3made8-Up5made2Up")] == CERTAIN


@pytest.mark.parametrize(
    ("name", "kind"),
    [("sig", "a signature"), ("signature", "a signature"), ("code", "a function key"), ("key", "a key")],
)
def test_the_parameters_of_an_address_that_hold_secrets(name, kind):
    assert [it[1:] for it in secrets_in_text(f"?{name}=Wv3made8-Up5made2Up")] == [(kind, Evidence.CERTAIN)]


@each("word", "no ask prompt skip with use")
def test_an_option_that_takes_no_secret(word):
    assert secrets_in_text(f"load --db-api-token {SHORT}")
    assert not secrets_in_text(f"load --{word}-api-token {SHORT}")


@pytest.mark.parametrize(
    "pair",
    [
        *(f"a.{method}('password', '{SHORT}')" for method in ("option", "set", "config")),
        f"['password' -> '{SHORT}']",
        f"password as string ('{SHORT}')",
        f"password as string('{SHORT}')",
    ],
)
def test_the_pairs_of_scripts(pair):
    assert evidence({"line": pair}) == CERTAIN


@each("key", "value Value defaultValue DefaultValue defaultvalue content Content")
def test_a_member_that_stands_under_the_name_of_its_object(key):
    assert evidence({"password": {key: SHORT}}) == CERTAIN


@each("holder", "typeProperties authentication")
@pytest.mark.parametrize(("key", "kind"), [("key", "a key"), ("credential", "credentials")])
def test_a_name_that_means_a_secret_only_where_the_service_chose_it(holder, key, kind):
    assert [it.kind for it in secrets_in_data({holder: {key: "word"}})] == [kind]
    assert evidence({holder: {key: "word"}}) == CERTAIN
    assert evidence({"other": {key: "word"}}) != CERTAIN


@each("key", "keyType name description metadata version note")
def test_what_stands_beside_a_secret_and_describes_it(key):
    assert evidence({"password": {"other": SHORT}}) == POSSIBLE
    assert evidence({"password": {key: SHORT}}) == []


@pytest.mark.parametrize(
    ("key", "sibling"),
    [
        ("dependsOn", "typeProperties"),
        ("policy", "typeProperties"),
        ("schema", "linkedServiceName"),
        ("structure", "linkedServiceName"),
        ("mappings", "typeConversion"),
    ],
)
def test_a_bulky_member_is_passed_over_only_where_it_is_the_services_own(key, sibling):
    assert evidence({key: {"password": SHORT}}) == CERTAIN
    assert evidence({key: {"password": SHORT}, sibling: {}}) == []


@each("key", "parameters arguments args")
def test_the_lists_of_a_programs_arguments(key):
    assert evidence({key: ["--password", SHORT]}) == CERTAIN


def test_the_lines_of_a_cell_are_read_together():
    assert evidence({"source": ["a.set('password',\n", f"'{SHORT}')"]}) == CERTAIN


@each("function", "resourceId reference listKeys")
def test_what_a_template_looks_up_by_is_no_secret(function):
    assert evidence({"password": f"[toLower('{SHORT}12')]"}) == CERTAIN
    assert evidence({"password": f"[{function}('{SHORT}12')]"}) == []


@each("function", "string trim toLower base64 encodeUriComponent")
def test_a_secret_is_seen_through_a_function(function):
    assert evidence({"body": f"@concat('password=', {function}('{SHORT}'))"}) == CERTAIN
