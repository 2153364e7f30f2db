"""One name stands for one disease or poison."""

import pytest

import chevet
from chevet.commands import Brew


def entry(name, **more):
    return {"kind": "poison", "name": name, "phases": [{"duration": "1h"}], **more}


@pytest.fixture
def campaign():
    campaign = chevet.Campaign.create("brigandyne")
    campaign.do("add A pv=9")
    campaign.do(Brew({"fiel": entry("Fiel de vouivre", aliases=["bile"])}))
    return campaign


@pytest.mark.parametrize(
    ("entries", "code"),
    [
        ({"autre": entry("fiel de Vouivre")}, "entry-name-taken"),
        ({"autre": entry("Autre", aliases=["Fiel"])}, "entry-name-taken"),
        ({"bile": entry("Bile noire")}, "entry-name-taken"),
        ({"un": entry("Même"), "deux": entry({"fr": "Deux", "en": "meme"})}, "entry-name-taken"),
        ({"autre": entry("Grippe")}, "entry-name-taken"),
        ({"autre": entry("Sonné")}, "id-reserved"),
    ],
)
def test_a_name_that_is_taken_is_refused(campaign, entries, code):
    with pytest.raises(chevet.Refusal) as caught:
        campaign.do(Brew(entries))
    assert caught.value.code == code


def test_an_entry_may_replace_itself_or_a_built_in_one_and_take_its_alias(campaign):
    campaign.do(Brew({"fiel": entry("Fiel de vouivre"), "grippe": entry("Grippe"), "x": entry("Vérole")}))
    campaign.do("apply A vérole save=no")
    assert campaign.state()["characters"]["A"]["afflictions"] == ["x"]
