import pytest

from tests.core_fixtures import engine  # noqa: F401
from tests.fuzz.setters import MAKERS, faults

pytestmark = pytest.mark.cpython_only


@pytest.mark.filterwarnings("ignore::bee_web.FallbackWarning")
@pytest.mark.parametrize("kind", MAKERS)
def test_a_bad_value_is_refused_or_harmless(kind):
    assert faults(kind) == []
