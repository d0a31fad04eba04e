"""With the first release's arguments, every game goes as it did then."""

import hashlib

import pytest

from support.random_games import Chance, any_game, mashing, seen

# Made by `digest` with the core of commit dcefaf2. Never change one.
DIGESTS = {
    "standard": "1ca88711f2db93a5",
    "original": "1bd6639a183f0e54",
    "classic": "1b79077036d09f3d",
    "modern": "28a3aff44215445e",
    "trs80": "712e51d39535b0c5",
    "pic": "906b3c9d045a98fa",
    "matrix": "f17c7368ead4e2bb",
    "calc": "3de359a3e5a13442",
    "scratch": "0946745515c82d00",
}


def digest(rules, games=20):
    story = hashlib.sha256()
    for seed in range(games):
        chance = Chance(seed)
        game = any_game(chance, rules, ("marathon", "dig", "sprint", "ultra", "lucky")[seed % 5])
        for keys in mashing(chance, 1500):
            happened = game.tick(keys)
            if happened:
                story.update(repr((happened, game.ticks, game.piece(), game.score)).encode())
        story.update(repr(seen(game)).encode())
    return story.hexdigest()[:16]


@pytest.mark.parametrize("rules", DIGESTS)
def test_random_games_go_as_they_did(rules):
    assert digest(rules) == DIGESTS[rules]
