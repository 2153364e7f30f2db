"""Playing lines in a test."""

import pytest

import chevet


def play(game, *lines, seed=None, language="fr"):
    """A campaign after these lines. Without a seed, every die must be queued."""
    campaign = chevet.Campaign.create(game, seed=seed, strict_dice=seed is None, language=language)
    for line in lines:
        campaign.do(line)
    return campaign


def brigandyne(*lines, **options):
    return play("brigandyne", *lines, **options)


def guerre_astrale(*lines, **options):
    return play("guerre-astrale", *lines, **options)


def sheet(campaign, name="A"):
    return campaign.state()["characters"][name]


def refused(campaign, command):
    """The refusal of a command, having checked that it changed nothing."""
    before = campaign.state()
    with pytest.raises(chevet.Refusal) as caught:
        campaign.do(command)
    assert campaign.state() == before
    assert caught.value.message
    return caught.value
