"""A real scheduler and two workers, all on 127.0.0.1."""

import json
import subprocess
from contextlib import ExitStack

import psutil
from distributed import Client

from prophecies import lab
from tests.lab.running import alive, contents, started, until

PRIVATE = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def test_dask_gives_the_same_result_though_a_worker_is_killed(bot, tmp_path):
    # Each process notes its worker, and while `hold` exists a game cannot get past its start.
    notes, hold, found = tmp_path / "notes", tmp_path / "hold", tmp_path / "scheduler.json"
    notes.mkdir()
    body = f"""open(os.path.join({str(notes)!r}, str(worker)), "w").close()
while os.path.exists({str(hold)!r}): time.sleep(0.01)
return random.choice(view.legal)"""
    bots = [bot("mine", body, after="worker = os.getppid()"), "easy", "random", "random"]
    with ExitStack() as stack:

        def start(*arguments, **more):
            return stack.enter_context(started(*arguments, cwd=tmp_path, **more))

        start("dask", "scheduler", *PRIVATE, "--port", 0, "--scheduler-file", found)
        joining = ["--scheduler-file", found, "--nthreads", 1, "--no-nanny"]
        joining += ["--local-directory", tmp_path]
        workers = [start("dask", "worker", *PRIVATE, *joining) for _ in range(2)]
        with Client(scheduler_file=str(found), timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        settings = ["--games", 40, "--time-limit", 120, "--save", tmp_path / "dask", "--json"]
        command = ["prophecies", "tournament", *bots, *settings, "--scheduler", address]
        run = start(*command, stdout=subprocess.PIPE)
        until(lambda: contents(tmp_path / "dask"))
        hold.touch()
        until(lambda: (notes / str(workers[0].pid)).exists())
        orphans = psutil.Process(workers[0].pid).children(recursive=True)
        assert run.poll() is None
        workers[0].kill()
        hold.unlink()
        on_dask = json.loads(run.communicate()[0])
        until(lambda: not any(map(alive, orphans)))
        assert (notes / str(workers[1].pid)).exists()
        assert psutil.Process(workers[1].pid).children() == []
    local = lab.tournament(bots, 40, jobs=1, seconds=120, save=tmp_path / "local")
    assert on_dask == local.result()
    assert contents(tmp_path / "dask") == contents(tmp_path / "local")
