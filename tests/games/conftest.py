import pytest

# For a test of what a rule file says. CI compares the two engines elsewhere.
interpreter_is_slow = pytest.mark.parametrize("engine", [pytest.param("interpreter", marks=pytest.mark.slow), "native"])


@pytest.fixture(params=["interpreter", "native"])
def engine(request):
    return request.param
