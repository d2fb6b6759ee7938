"""`aoc login` stores a live token, shows it nowhere, and otherwise leaves `.env` alone."""

import stat

import pytest

from harness import room_for
from stand_in import OTHER_TOKEN, TOKEN
from stand_in_quests import QUEST_TOKEN
from terminal import Session

BEFORE = f"# mine\nAOC_SESSION={OTHER_TOKEN}\nEDITOR=vi\n"


@pytest.fixture
def guest(lamps, site):
    """A workspace whose user has no token yet."""
    del lamps.env["AOC_SESSION"]
    return lamps


@pytest.mark.parametrize(
    "pasted", [f"{TOKEN}\r\n", f' "session={TOKEN};"\n', f"\ufeffexport AOC_SESSION='{TOKEN}'"]
)
def test_a_piped_token_is_stored_and_then_used(guest, pasted):
    run = guest.aoc("login", stdin=pasted)
    assert run.code == 0, run
    assert "as user 4242" in run.text
    assert TOKEN[:12] not in run.text
    assert guest.read(".env") == f"AOC_SESSION={TOKEN}\n"
    assert guest.aoc("submit").code == 0


@pytest.mark.windows
def test_everybody_codes_has_a_token_of_its_own(guest):
    guest.write(".env", BEFORE)
    assert guest.aoc("login", "ec", stdin=QUEST_TOKEN).code == 0
    assert guest.read(".env") == f"{BEFORE}EC_SESSION={QUEST_TOKEN}\n"


def test_on_a_terminal_the_token_is_unseen_and_the_contact_is_asked_for(guest, site):
    with Session(guest, "login") as session:
        assert "developer tools" in session.expect("unseen")
        session.type(f"{TOKEN}\n")
        session.expect("Enter for none")
        session.type("Ada O'Neil #1 <ada@example.invalid>\n")
        assert session.exit_code() == 0
        assert TOKEN[:12] not in session.text
    guest.aoc("fetch")
    assert "(Ada O'Neil #1 <ada@example.invalid>)" in site.requests[-1].headers["User-Agent"]


def test_enter_keeps_the_token_and_a_token_is_no_contact(guest):
    guest.write(".env", BEFORE)
    with Session(guest, "login") as session:
        session.expect("keep yours")
        session.type("\n")
        session.expect("Enter for none")
        session.type(f"{OTHER_TOKEN}\n")
        session.expect("(?s)That is a token.*Enter for none")
        session.type("me@example.invalid\n")
        assert session.exit_code() == 0
    assert guest.read(".env") == f"{BEFORE}AOC_CONTACT=me@example.invalid\n"


@pytest.mark.parametrize("at_the_contact", [False, True])
def test_an_interruption_writes_nothing(guest, at_the_contact):
    guest.write(".env", BEFORE)
    with Session(guest, "login") as session:
        session.expect("unseen")
        if at_the_contact:
            session.type(f"{TOKEN}\n")
            session.expect("Enter for none")
        session.type("\x03")
        assert session.exit_code() == 130
    assert guest.read(".env") == BEFORE


@pytest.mark.parametrize(
    ("words", "pasted", "cause"),
    [
        ([], "dead" * 24, "refused the token"),
        (["ec"], "dead" * 24, "does not know the token"),
        ([], "hunter2", "too short"),
        ([], f"{TOKEN}\nme@example.invalid", "characters that no token has"),
        ([], f"Cookie: _ga=1; session={TOKEN}", "and nothing else"),
        ([TOKEN], "", "never an argument"),
    ],
)
def test_what_is_no_live_token_is_not_stored(guest, words, pasted, cause):
    guest.write(".env", BEFORE)
    run = guest.aoc("login", *words, stdin=pasted)
    assert run.code == 2
    assert cause in run.text
    assert "aoc login" in run.text
    assert TOKEN[:12] not in run.text
    assert guest.read(".env") == BEFORE


@pytest.mark.windows
def test_with_no_reply_nothing_is_stored(guest, site):
    site.faults["/settings"] = "drop"
    run = guest.aoc("login", stdin=TOKEN)
    assert run.code == 2
    assert "Nothing was written" in run.text
    assert not (guest.root / ".env").exists()


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ("<html>Down for maintenance</html>", "Try again later"),
        ('<a href="/auth/login">[Log In]</a>', "refused the token"),
    ],
)
def test_only_a_logged_out_page_is_blamed_on_the_token(guest, site, page, cause):
    site.faults["/settings"] = (200, page)
    run = guest.aoc("login", stdin=TOKEN)
    assert run.code == 2
    assert cause in run.text


def test_a_full_disk_leaves_the_file_and_no_draft(guest):
    guest.aoc("init")
    guest.write(".env", BEFORE)
    run = guest.aoc("login", stdin=TOKEN, **room_for(60))
    assert "Cannot write .env" in run.text
    assert guest.read(".env") == BEFORE
    assert not [name for name, data in guest.files().items() if TOKEN[:20].encode() in data]


@pytest.mark.parametrize(
    ("before", "after", "encoding"),
    [
        ("A=1", "A=1\nAOC_SESSION=@\n", "utf-8"),
        ("# AOC_SESSION=x\n\nAOC_SESSION=\nB=2", "# AOC_SESSION=x\n\nAOC_SESSION=@\nB=2", "utf-8"),
        ("export AOC_SESSION = 'x'  # old\n", "export AOC_SESSION=@  # old\n", "utf-8"),
        ("AOC_SESSION=x\nAOC_SESSION=y # b", "AOC_SESSION=@\nAOC_SESSION=@ # b", "utf-8"),
        ("AOC_SESSION=# note\n", "AOC_SESSION=@ # note\n", "utf-8"),
        ("AOC_SESSION='x'# note\n", "AOC_SESSION=@ # note\n", "utf-8"),
        ("AOC_SESSION_ADA=x\r\n", "AOC_SESSION_ADA=x\r\nAOC_SESSION=@\r\n", "utf-8"),
        ("# café\r\nAOC_SESSION=x\r\n", "# café\r\nAOC_SESSION=@\r\n", "cp1252"),
        ("AOC_SESSION=x\r\n# é\r\n", "AOC_SESSION=@\r\n# é\r\n", "utf-16"),
        ("AOC_SESSION=x\n", "AOC_SESSION=@\n", "utf-8-sig"),
    ],
)
def test_every_other_byte_stays(guest, before, after, encoding):
    path = guest.write(".env", before.encode(encoding))
    assert guest.aoc("login", stdin=TOKEN).code == 0
    assert path.read_bytes() == after.replace("@", TOKEN).encode(encoding)


@pytest.mark.posix
def test_only_the_user_can_read_it_and_git_ignores_it(guest):
    guest.git("init")
    path = guest.write(".env", BEFORE)
    path.chmod(0o644)
    assert guest.aoc("login", stdin=TOKEN).code == 0
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert ".env" not in guest.git("status", "--short")


def test_git_still_ignores_it_once_the_workspaces_folder_is_renamed(guest):
    guest.git("init")
    guest.write("py/aoc.toml", "format = 1\n")
    assert guest.aoc("login", stdin=TOKEN, cwd=guest.root / "py").code == 0
    (guest.root / "py").rename(guest.root / "python")
    assert TOKEN in guest.read("python/.env")
    assert ".env" not in guest.git("add", "-A", "--dry-run")


@pytest.mark.posix
@pytest.mark.parametrize("tracked", [".env", "notes.txt"])
def test_no_token_goes_into_a_file_that_git_tracks(guest, site, tracked):
    guest.git("init")
    guest.write(tracked, "A=1\n")
    if tracked != ".env":
        (guest.root / ".env").symlink_to(tracked)
    guest.git("add", "-f", tracked)
    run = guest.aoc("login", stdin=TOKEN)
    assert run.code == 2
    assert "would commit" in run.text
    assert guest.read(tracked) == "A=1\n"
    assert site.requests == []


def test_a_token_in_the_environment_is_said_to_win(guest):
    assert "that one wins" in guest.aoc("login", stdin=TOKEN, env={"AOC_SESSION": OTHER_TOKEN}).text
    assert "wins" not in guest.aoc("login", stdin=TOKEN, env={"AOC_SESSION": TOKEN}).text


def test_a_dead_token_names_the_step_that_replaces_it(guest):
    guest.write(".env", "AOC_SESSION=" + "dead" * 24)
    assert "To replace it, run `aoc login`." in guest.aoc("fetch").text
    exported = guest.aoc("fetch", env={"AOC_SESSION": "dead" * 24})
    assert "unset AOC_SESSION and run `aoc login`" in exported.text
