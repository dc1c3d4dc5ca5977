"""Each row of the tables of the rules on committed secrets and connections."""

import pytest
from adflint_rules.secrets._examples import FROM_VAULT
from adflint_rules.secrets.certificate_check_off import CertificateCheckOff
from adflint_rules.secrets.committed_secret import CommittedSecret
from adflint_rules.secrets.credentials_over_http import CredentialsOverHttp

from adflint.api.examples import SYNAPSE, Example, File, linked_service, pipeline, resource
from adflint.testing import findings_of


def only(rule, *files):
    [(finding, _)] = findings_of(rule, Example(*files))
    return finding


@pytest.mark.parametrize(
    ("key", "value", "effect"),
    [
        ("disableCertValidation", True, "any server's certificate"),
        ("trustServerCertificate", True, "any server's certificate"),
        ("allowSelfSignedServerCert", True, "any server's certificate"),
        ("enableServerCertificateValidation", False, "any server's certificate"),
        ("usePeerVerification", False, "any server's certificate"),
        ("enableSsl", False, "without encryption"),
        ("useEncryptedEndpoints", False, "without encryption"),
        ("allowHostNameCNMismatch", True, "another host"),
        ("useHostVerification", False, "another host"),
        ("skipHostKeyValidation", True, "host key"),
    ],
)
def test_the_switches_of_certificate_checks(key, value, effect):
    assert effect in only(CertificateCheckOff, linked_service("It", "Hive", **{key: value})).message
    assert not findings_of(CertificateCheckOff, Example(linked_service("It", "Hive", **{key: not value})))


@pytest.mark.parametrize("key", ["host", "server", "url", "endpoint", "connectionString"])
def test_the_settings_that_show_a_server_to_be_in_house(key):
    service = linked_service("It", "Hive", trustServerCertificate=True, **{key: "10.0.0.4"})
    assert only(CertificateCheckOff, service).severity == "advice"


@pytest.mark.parametrize("host", ["test.rebex.net", "demo.wftpserver.com"])
def test_the_public_demo_servers(host):
    assert "demo" in only(CertificateCheckOff, linked_service("It", "Sftp", host=host, skipHostKeyValidation=True)).help


@pytest.mark.parametrize(
    "key", ["url", "functionAppUrl", "endpoint", "serviceUri", "serviceEndpoint", "siteUrl", "host", "tokenEndpoint"]
)
def test_the_addresses_that_credentials_go_to(key):
    service = linked_service("It", "RestService", password=FROM_VAULT, **{key: "http://api.example.com"})
    assert only(CredentialsOverHttp, service).subject == key


SETTINGS = {"typeProperties": {"password": "made-up-1"}}


@pytest.mark.parametrize(
    ("file", "cure"),
    [
        (resource("linkedService", "It", **SETTINGS), "AzureKeyVaultSecret"),
        (resource("notebook", "It", **SETTINGS), "mssparkutils"),
        (resource("dataset", "It", **SETTINGS), "Let the linked service sign in"),
        (resource("dataflow", "It", **SETTINGS), "Let the linked service sign in"),
        (File("dataset/It.json", '{"typeProperties": {"password": "made-up-1"},}'), "Take it out of the file"),
    ],
)
def test_each_kind_of_file_has_its_cure(file, cure):
    assert cure in only(CommittedSecret, file, pipeline(), SYNAPSE).help
