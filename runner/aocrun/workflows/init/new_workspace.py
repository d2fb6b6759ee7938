"""Makes a workspace. Whatever is there already stays as it is."""

import os
from pathlib import Path

from aocrun.adoption.path_names import patterns_for, read_name
from aocrun.adoption.proposing.seen_inputs import seen_inputs
from aocrun.adoption.proposing.survey import Survey
from aocrun.common.names import EXAMPLE
from aocrun.core.errors import AocError
from aocrun.core.listener import Listener
from aocrun.core.units import count
from aocrun.files.formats import TOML_HEADER
from aocrun.files.git import deciding_rules, is_encrypted, newly_staged, repository_of, untracked
from aocrun.files.ignore_files import (
    Private,
    append_rules,
    is_saved_as_utf16,
    rules_in,
    utf16_advice,
)
from aocrun.files.ignoring import real_folder, real_path
from aocrun.files.secrets import token_variables, variable_with_token
from aocrun.files.shared_rules import share_rules
from aocrun.files.storage import cannot_write, write_file
from aocrun.files.targets import checked_target
from aocrun.files.text import skim_text
from aocrun.puzzles.catalog import Catalog
from aocrun.puzzles.example_files import examples_in, inputs_by_name, let_git_take_examples
from aocrun.puzzles.input_files import input_paths
from aocrun.puzzles.likely_inputs import announce, keep_pasted_inputs_private, likely_inputs
from aocrun.sites import SITES
from aocrun.workspace.examples import FileFinder
from aocrun.workspace.holders import just_named
from aocrun.workspace.inputs import (
    empty_submodule,
    keep_inputs_folder_private,
    keep_inputs_private,
    placeholders_around,
    private_input,
    untrack_command,
)
from aocrun.workspace.layout_rules import input_patterns, spared_by
from aocrun.workspace.root import Workspace, find_workspace
from aocrun.workspace.settings import Settings
from aocrun.workspace.stray_tokens import keep_stray_tokens_private, refuse_staged_tokens
from aocrun.workspace.users import refuse_tracked_env

# The rules of a new workspace, by a file that they are for.
USUAL_RULES = {
    ".env": [".env"],
    ".env~": [".env~"],
    ".env.old": [".env.*", "!.env.example"],
    ".aoc/any": [".aoc/"],
    ".venv/any": [".venv/"],
    "__pycache__/any": ["__pycache__/"],
}
ENV_EXAMPLE = """\
# What .env may hold. `aoc login` writes that file, which stays out of git. Put no token here.

# Your login token. Log in at adventofcode.com, open the browser's developer tools (F12), and
# look under Application (Chrome) or Storage (Firefox, Safari), then Cookies. Copy the value of
# the cookie named "session". It is as good as your password, and it expires.
AOC_SESSION=

# For Everybody Codes: the session cookie that your profile there shows.
EC_SESSION=

# How the site's owner can reach you, such as an email address. It goes into the User-Agent.
AOC_CONTACT=
"""


def refuse_inner_folder(folder: Path) -> None:
    """Raise if the folder belongs to a workspace further up, which a second one would hide."""
    outer = find_workspace(folder)
    is_in_solutions = folder.is_relative_to(outer.root / "solutions")
    if not outer.bundled and (is_in_solutions or folder.is_relative_to(outer.inputs)):
        raise AocError(f"This folder is part of the workspace at {outer.root}. Run it there.")
    if outer.settings.adopted and outer.root != folder:
        raise AocError(f"This folder is part of the repo adopted at {outer.root}. Run it there.")


def make_workspace(survey: Survey, listener: Listener) -> list[str]:
    """Make what the folder lacks of a workspace, and return the names of what was made."""
    folder = survey.root
    nearest = find_workspace(folder)
    workspace = Workspace(folder, nearest.settings if nearest.root == folder else Settings())
    # An empty submodule must stay empty, or git cannot check it out.
    awaits_submodule = empty_submodule(workspace, workspace.input_path("any"))
    made = []

    subfolders = [folder / "solutions"]
    if not awaits_submodule:
        subfolders.append(workspace.inputs)
    for path in subfolders:
        if not path.is_dir():
            make_subfolder(path)
            made.append(f"{path.relative_to(folder).as_posix()}/")

    # Git keeps no empty folder, and this one is what makes a clone a workspace.
    if not os.listdir(folder / "solutions"):
        write_file(folder / "solutions" / ".gitkeep", "")

    files = {".env.example": ENV_EXAMPLE}
    if find_workspace(folder).root != folder:  # an aoc.toml further up would win
        files["aoc.toml"] = TOML_HEADER
    for name, text in files.items():
        if not (folder / name).exists():
            write_file(folder / name, text)
            made.append(name)

    if add_usual_rules(workspace, for_inputs=not awaits_submodule):
        made.append("the rules in .gitignore")
    keep_present_files_private(workspace, survey, listener)
    return made


def make_subfolder(path: Path) -> None:
    try:
        checked_target(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(path, error) from None


def add_usual_rules(workspace: Workspace, *, for_inputs: bool) -> bool:
    """Add the rules that `.gitignore` lacks, and say whether there were any."""
    root = real_folder(workspace.root)
    rules_by_file = {root / name: rules for name, rules in USUAL_RULES.items()}
    for site in SITES.values():
        an_input = workspace.input_path(site.input_names.replace("*", ""))
        is_elsewhere = repository_of(an_input.parent) != repository_of(workspace.root)
        if for_inputs and not is_elsewhere and not is_encrypted(an_input):
            file = private_input(workspace, an_input)
            if file.layout:  # the whole folder's rules, which a rule for one site does not replace
                any_file = file._replace(path=root / workspace.settings.inputs / "any.txt")
                rules_by_file[any_file.path] = any_file.rules(root)
            else:
                rules_by_file[an_input] = [file.rule(workspace.root)]
            keep_inputs_private(workspace, [an_input])
    gitignore = workspace.root / ".gitignore"
    if is_saved_as_utf16(gitignore):
        return False
    covered = ignored_by(gitignore, list(rules_by_file))
    rules = []
    for path, its_rules in rules_by_file.items():
        if path not in covered:
            rules += its_rules
    with workspace.locked():
        return append_rules(gitignore, rules, unless_present=True)


def ignored_by(gitignore: Path, paths: list[Path]) -> set[Path]:
    """Return the files that this `.gitignore` ignores already, however its rules are spelled."""
    top = repository_of(gitignore.parent)
    if top is None or rules_in(gitignore).is_local:
        return set()
    # Git answers for no file behind a link.
    paths = [path for path in paths if path == real_path(path) and top in path.parents]
    return {path for path, rule in deciding_rules(top, paths).items() if rule.source == gitignore}


def keep_present_files_private(workspace: Workspace, survey: Survey, listener: Listener) -> None:
    """Make git ignore the tokens, and each input that `aoc init` has seen or has spoken of."""
    env = Private(workspace.root / ".env")
    workspace.keep_private([env], to_be_written=True)
    catalog = Catalog(workspace)
    paths = input_paths(workspace, catalog.entries, catalog.users)
    inputs = [private_input(workspace, path) for path in paths]
    shared = [file for file in inputs if file.layout or os.path.lexists(file.path)]
    shared = [file for file in shared if not empty_submodule(workspace, file.path)]
    share_rules(workspace.root, [env, *shared], workspace.locked)
    keep_inputs_private(workspace, [*paths, *inputs_beside(catalog)])
    keep_seen_inputs_private(catalog, survey, set(paths), listener)
    keep_inputs_folder_private(workspace)
    for entry, examples in examples_in(catalog):
        let_git_take_examples(entry, examples)
    keep_stray_tokens_private(workspace, listener)
    gitignore = workspace.root / ".gitignore"
    if is_saved_as_utf16(gitignore):
        listener.note(utf16_advice(gitignore))
    # Only now, or the next `git add -A` would undo the remedy.
    refuse_what_git_holds(workspace, catalog)


def inputs_beside(catalog: Catalog) -> list[Path]:
    """Return where aoc.toml expects inputs above the workspace, whether or not they are there."""
    places = catalog.repo.places.values() if catalog.repo else ()
    names = [place.input(str(part)) for place in places for part in place.puzzle.parts]
    return [catalog.workspace.root / name for name in names if name.startswith("../")]


def keep_seen_inputs_private(
    catalog: Catalog, survey: Survey, placed: set[Path], listener: Listener
) -> None:
    """Make git ignore the new inputs that no solution is known to read, and those of later days."""
    workspace = catalog.workspace
    root = workspace.root
    new_files = untracked(root) if repository_of(root) else {root / name for name in survey.files}
    new_names = [path.relative_to(root).as_posix() for path in sorted(new_files)]
    keep_pasted_inputs_private(workspace, catalog.entries, new_files - placed, listener)
    likely = likely_inputs(workspace, catalog.entries, new_files)
    names = {path: read_name(path.relative_to(root).as_posix(), survey.site) for path in likely}
    names |= {root / name.path: name for name in seen_inputs(survey, new_names)}
    paths = (names.keys() - placed - just_named) & new_files
    if not paths:
        return
    example_files = {path for entry in catalog.entries for path in FileFinder(entry).find()}
    paths -= {Path(os.path.normpath(path)) for path in example_files}

    files = []
    for path in sorted(paths):
        # Another day's module of such a name may be code, and its file under tests/ an example.
        stands_alone = path.suffix == ".py" or EXAMPLE.search(names[path].path)
        patterns = () if stands_alone else input_patterns("", patterns_for(names[path])[0])
        files.append(Private(path, root, layout=patterns, spared=spared_by(patterns)))
    share_rules(root, files, workspace.locked)
    workspace.keep_private(files)
    if files:
        announce(workspace, sorted(paths), listener)


def refuse_what_git_holds(workspace: Workspace, catalog: Catalog) -> None:
    """Refuse a tracked token, and a site's inputs that are staged but were never committed."""
    staged = newly_staged(workspace.root)
    entries_of_sites = [entry for entry in catalog.entries if entry.puzzle.site]
    inputs = staged.intersection(input_paths(workspace, entries_of_sites, catalog.users))
    inputs |= inputs_by_name(catalog, staged)
    filled = [path for path in inputs if path not in placeholders_around(path.parent)]
    exposed = sorted(path for path in filled if not is_encrypted(path))
    keep_inputs_private(workspace, exposed)

    env = workspace.root / ".env"
    has_token = env.is_file() and variable_with_token(skim_text(env), token_variables())
    if exposed:
        also_env = [env] if has_token and env in staged and not is_encrypted(env) else []
        what = count(len(exposed), "real input") + (" and your token" if also_env else "")
        raise AocError(
            f"The next commit would hold {what}, which git has staged.\n"
            f"Run `{untrack_command([*also_env, *exposed])}`, and then `aoc init` again.\n"
            "To share an input instead, commit it."
        )
    if has_token:
        refuse_tracked_env(env)
    refuse_staged_tokens(workspace)
