import pytest

from tests.monkey.run import run

# The monkey itself tells the errors that its trouble explains from those that it does not.
pytestmark = [pytest.mark.logs_errors, pytest.mark.usefixtures("expert")]


@pytest.mark.parametrize("seed", range(3))
def test_a_monkey_finds_nothing_wrong(seed, tmp_path):
    report = run(seed, 500, tmp_path)
    if report.findings:
        pytest.fail(str(report), pytrace=False)


def test_a_seed_gives_the_same_run_again(tmp_path_factory):
    first, second = (run(3, 150, tmp_path_factory.mktemp("run")) for _ in range(2))
    assert first == second
