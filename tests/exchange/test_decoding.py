import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chevet.core.refusal import Refusal
from chevet.exchange.decoding import decode, decode_text, read_file, readings
from chevet.language.scene import read_scene

from .tools import ASTRALE, BRIGANDYNE, desk_of, explain, plan, sample, sheets

SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "windows": lambda text: text.encode("cp1252"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-le without a mark": lambda text: text.encode("utf-16-le"),
    "utf-16-be without a mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").replace(",\xa0g", ", g").encode(),
    "zero-width spaces": lambda text: text.replace("e", "e\u200b").encode(),
    "end-of-file mark": lambda text: text.encode() + b"\x1a",
}
SAMPLES = {
    "brigandyne.csv": BRIGANDYNE,
    "guerre-astrale.csv": ASTRALE,
    "pack.toml": BRIGANDYNE,
    "actor.json": BRIGANDYNE,
    "blocks.txt": ASTRALE,
}
SCENE = 'jeu brigandyne\najoute "Hélène d’Orme" pv=14\ndegats "Hélène d’Orme" 3 électrique\n'


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("name", SAMPLES)
def test_a_file_gives_the_same_result_however_it_was_saved(name, way):
    campaign, text = desk_of(SAMPLES[name]), sample(name)
    found, clean = plan(campaign, SAVED_AS[way](text)), plan(campaign, text)
    if way == "windows":
        assert "Windows-1252" in found.report.pop(0).text
    assert found == clean


@pytest.mark.parametrize("way", SAVED_AS)
def test_so_does_a_scene(way):
    scene = read_scene(decode_text(SAVED_AS[way](SCENE), "s"))
    campaign = desk_of(scene.game, *(line for _, line in scene.lines))
    assert sheets(campaign)["Hélène d’Orme"]["pv"] == "11/14"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
@pytest.mark.parametrize("text", ["Nom;Vitalité\nÉlise;3", "Hélène", "Anaïs", "Benoît", "Søren", "Mòrag"])
def test_one_accent_is_enough_to_tell_windows_text_from_utf_8(text, encoding):
    assert decode_text(text.encode(encoding), "f") == text


def test_windows_text_keeps_foreign_names():
    text = "Nom;PV\nÑuño;3\nBjørn;4\nJoão;5\nMärta;6\n« Cœur » — l’aîné…"
    assert decode_text(text.encode("cp1252"), "f") == text


@pytest.mark.parametrize(
    ("data", "word"),
    [
        ("add Cédric".encode("mac-roman"), "CŽdric"),
        ("add Cédric".encode("cp850"), "C\u201adric"),
        ("add Cédric\n".encode() + "add Zoé\n".encode("cp1252"), "CÃ©dric"),
    ],
)
def test_a_guess_shows_the_first_accented_word_as_it_was_read(data, word):
    assert decode(data)[1].word == readings(data)[0].word == word


@pytest.mark.parametrize("encoding", ["windows-1252", "mac-roman", "cp850"])
def test_one_of_the_readings_is_right_and_is_no_guess_once_chosen(encoding):
    data = "Nom;PV\nHélène;3".encode(encoding)
    assert [r.encoding for r in readings(data) if r.word == "Hélène"] == [encoding]
    assert decode(data, encoding) == ("Nom;PV\nHélène;3", None)


@pytest.mark.parametrize("word", ["klingon", "hex", "unicode-escape", "", "\0"])
def test_an_unknown_encoding_is_refused(word):
    with pytest.raises(Refusal, match="unknown-encoding"):
        decode(b"add A", word)


@pytest.mark.parametrize(
    ("data", "says"),
    [
        ("Léa\nHélène".encode("mac-roman"), "line 2"),
        ("Cédric\r".encode("utf-8-sig") + "Hélène".encode("cp1252"), "line 2 cannot be read as utf-8"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not readable text"),
    ],
)
def test_what_cannot_be_read_for_sure_is_refused(data, says):
    with pytest.raises(Refusal) as caught:
        decode_text(data, "notes.txt")
    assert says in explain(caught.value)
    assert "notes.txt" in explain(caught.value)


@pytest.mark.parametrize(("name", "code"), [("absent", "source-missing"), (".", "source-unreadable")])
def test_a_path_that_is_no_file_is_refused(tmp_path, name, code):
    with pytest.raises(Refusal, match=code):
        read_file(tmp_path / name)


@given(st.sampled_from([b"", b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf", b"\0"]), st.binary())
def test_any_bytes_give_text_or_a_refusal(mark, data):
    try:
        text = decode_text(mark + data, "f")
    except Refusal as refusal:
        explain(refusal)
    else:
        assert "\r" not in text
        assert unicodedata.is_normalized("NFC", text)
