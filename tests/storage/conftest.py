import multiprocessing

import pytest

import chevet


@pytest.fixture
def path(tmp_path):
    """A campaign with a little history, closed."""
    path = tmp_path / "hiver.chevet"
    with chevet.Campaign.create("brigandyne", path, seed=1) as campaign:
        for line in ("add A,B pv=900 END=40", "apply A verdasse save=no", "damage B 1d6"):
            campaign.do(line)
    return path


@pytest.fixture
def spawn():
    """Runs a function in another process, which gets a pipe to report on. No campaign may be open here."""
    if "fork" not in multiprocessing.get_all_start_methods():
        pytest.skip("these tests fork, to start hundreds of processes quickly")
    context, started = multiprocessing.get_context("fork"), []

    def start(function, *arguments):
        ours, theirs = context.Pipe()
        process = context.Process(target=function, args=(theirs, *arguments))
        process.start()
        theirs.close()
        started.append(process)
        return process, ours

    yield start
    for process in started:
        process.kill()
        process.join()
