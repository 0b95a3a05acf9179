"""Querist as another project's dependency, through FetchContent."""

import shutil

from outside import DIVISOR_RULES, ROOT, build, run


def test_an_outside_project_fetches_and_builds_just_what_it_links(tmp_path):
    # A new repository, so that the test sees the files as they are now, committed or not.
    origin = tmp_path / "origin"
    for folder in ("cli", "cmake", "formats", "learner", "logic", "oracles", "proto", "system"):
        shutil.copytree(ROOT / folder, origin / folder)
    shutil.copy(ROOT / "CMakeLists.txt", origin)
    git = ["git", "-C", origin, "-c", "user.name=Test", "-c", "user.email=test@example.org",
           "-c", "commit.gpgsign=false"]
    run(*git, "init", "--initial-branch=main")
    run(*git, "add", ".")
    run(*git, "commit", "--message=Querist")

    project = shutil.copytree(ROOT / "examples/library", tmp_path / "project")
    built = build(project, f"-DQUERIST_GIT={origin.as_uri()}")
    assert run(built / "divisors") == DIVISOR_RULES
    assert not list(built.rglob("libquerist_grpc.a"))
