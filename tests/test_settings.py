import os
from pathlib import Path

import pytest

from bot.errors import HostError
from bot.settings import Settings, load_settings


@pytest.fixture(autouse=True)
def bare(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("CRIBBAGE_", "DISCORD_"))]:
        monkeypatch.delenv(name)


@pytest.fixture(params=[".env", "environment"])
def given(request, monkeypatch):
    """One line of `.env`: in the file, or as `docker run --env-file` passes it on."""

    def load(name, written):
        if request.param == ".env":
            Path(".env").write_text(f"{name}={written}\n", "utf-8")
        else:
            monkeypatch.setenv(name, written)
        return getattr(load_settings(), name.lower())

    return load


@pytest.mark.parametrize("form", ["{}", '"{}"', "'{}'", "“{}”", " {} ", "{}\r", "{} # mine", '"{}" # "mine"'])
@pytest.mark.parametrize(
    ("name", "written", "value"),
    [
        ("CRIBBAGE_DATABASE", "my games.db", Path("my games.db")),
        ("CRIBBAGE_PAUSE", "2.5", 2.5),
        ("CRIBBAGE_LOG_LEVEL", "debug", "DEBUG"),
        ("CRIBBAGE_DATABASE", "", Path("cribbage.db")),
    ],
)
def test_a_setting_reads_the_same_from_either_place(given, form, name, written, value):
    assert given(name, form.format(written)) == value


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ('"games.db', "close any quotes"),
        (r'"C:\new\table.db"', "single quotes"),
        ("~no-such-user/games.db", "unknown user's home"),
    ],
)
def test_a_path_that_cannot_be_what_was_meant(given, written, cause):
    with pytest.raises(HostError, match=f"CRIBBAGE_DATABASE.*{cause}"):
        given("CRIBBAGE_DATABASE", written)


def test_a_windows_path_keeps_its_backslashes(given):
    assert str(given("CRIBBAGE_DATABASE", r"C:\new\table.db")) == r"C:\new\table.db"


@pytest.mark.parametrize("name", ['"cribbage.db"', "club #1.db"])
def test_a_database_that_already_has_an_odd_name_is_kept(monkeypatch, name):
    Path(name).touch()
    monkeypatch.setenv("CRIBBAGE_DATABASE", name)
    assert load_settings().cribbage_database == Path(name)


@pytest.mark.parametrize("line", ["{}: hush", "set {}=hush", "$env:{}='hush'", "{} hush", "{}＝hush"])
@pytest.mark.parametrize("name", ["CRIBBAGE_DATABASE", "DISCORD_TOKEN"])
def test_a_line_that_cannot_be_read_is_not_passed_over_or_quoted(line, name):
    Path(".env").write_text(line.format(name), "utf-8")
    with pytest.raises(HostError, match=f"cannot read {name} in .env") as refused:
        load_settings()
    assert "hush" not in str(refused.value)


def test_other_lines_are_no_concern_of_ours():
    Path(".env").write_text(
        "[bot]\nmy notes\n# CRIBBAGE_PAUSE: 3\nDATA=/srv\nexport CRIBBAGE_DATABASE=${DATA}/a.db"
    )
    assert load_settings().cribbage_database == Path("/srv/a.db")


def test_arguments_win_over_the_environment_and_a_file_is_read_only_if_named(monkeypatch):
    Path(".env").write_text("CRIBBAGE_BACKUPS=7\nCRIBBAGE_PAUSE=4")
    monkeypatch.setenv("CRIBBAGE_PAUSE", "2")
    assert Settings() == Settings(_env_file=None) == Settings.model_construct(cribbage_pause=2)
    assert Settings(_env_file=".env") == Settings.model_construct(cribbage_pause=2, cribbage_backups=7)
    assert Settings(cribbage_pause=0).cribbage_pause == Settings(CRIBBAGE_PAUSE=0).cribbage_pause == 0
