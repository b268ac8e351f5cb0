import pytest
from PIL import Image

from bee_web.testing.screenshots import Screenshots

pytestmark = pytest.mark.cpython_only


def picture(blue=0, size=(10, 10)):
    image = Image.new("RGB", size)
    image.putpixel((3, 4), (0, 0, blue))
    return image


@pytest.fixture
def shots(tmp_path):
    Screenshots(tmp_path, update=True).check(picture(), "a", 0, 16)
    return Screenshots(tmp_path)


def test_a_missing_picture_fails(shots):
    with pytest.raises(AssertionError, match="--bee-update-screenshots"):
        shots.check(picture(), "b", 0, 16)
    assert not (shots.folder / "b.png").exists()


def test_a_difference_leaves_a_diff_until_it_is_gone(shots):
    with pytest.raises(AssertionError, match="differs in 1 pixels"):
        shots.check(picture(17), "a", 0, 16)
    with Image.open(shots.folder / "a.diff.png") as diff:
        assert (diff.getpixel((3, 4)), diff.getpixel((0, 0))) == ((255, 0, 64), (170, 170, 170))
    shots.check(picture(16), "a", 0, 16)
    shots.check(picture(255), "a", 0.01, 16)
    assert [path.name for path in shots.folder.iterdir()] == ["a.png"]


def test_another_size_fails_until_it_is_updated(shots):
    wide = picture(size=(20, 10))
    with pytest.raises(AssertionError, match="is 20×10, not 10×10"):
        shots.check(wide, "a", 0.5, 16)
    Screenshots(shots.folder, update=True).check(wide, "a", 0, 16)
    shots.check(wide, "a", 0, 0)


@pytest.mark.parametrize("arguments", [("../a", 0, 0), ("a", 5, 0), ("a", 0, 255)])
def test_a_bad_name_or_a_check_that_cannot_fail_is_refused(shots, arguments):
    with pytest.raises(ValueError, match="not "):
        shots.check(picture(), *arguments)
