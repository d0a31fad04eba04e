import pytest

from blocfall_tools.packaging import image
from blocfall_tools.play.web.rig import wording


@pytest.mark.parametrize("phrase", [old for old, _ in wording._REWORDED])
def test_the_firmware_still_says_what_the_page_rewords(phrase):
    assert any(phrase.encode() in source for source in image.sources().values())
