"""The front door, a player's card and the podium, at their fullest."""

from random import Random

import pytest

from bot.render.pictures.door import DoorPicture
from tests.render.families.records import records

PICTURES = {screen.picture for screen in records(Random(0)) if screen.picture} | {DoorPicture()}


@pytest.mark.parametrize("kind", ["DoorPicture", "CardPicture", "PodiumPicture"])
def test_each_is_small_enough_to_send(kind):
    sizes = [len(picture.png()) for picture in PICTURES if type(picture).__name__ == kind]
    assert 0 < max(sizes) <= 60_000
