"""A real scheduler and its workers, each a process of its own on loopback."""

import json
import os
import subprocess
import sys
import time

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
BLINDFOLD = """
import sys

def refuse(event, arguments):
    if event in ("open", "os.listdir", "os.scandir", "sqlite3.connect") and {hidden!r} in str(arguments[0]):
        raise PermissionError("the client's files are on another machine")

sys.addaudithook(refuse)
"""


class Machines:
    """The processes work in `folder`, and cannot open anything in `hidden`."""

    def __init__(self, folder, hidden):
        self.folder, self.processes = folder, []
        (folder / "blindfold.py").write_text(BLINDFOLD.format(hidden=str(hidden)), "utf-8")

    def start_scheduler(self):
        from distributed import Client

        card = self.folder / "scheduler.json"
        self.scheduler = self._start("dask_scheduler", "--port", "0", "--scheduler-file", card)
        wait_until(lambda: card.exists() and card.read_text().endswith("}"))
        self.address = json.loads(card.read_text())["address"]
        self.client = Client(self.address, set_as_default=False)

    def start_workers(self, count, **environment):
        before = set(self.client.nthreads())
        arguments = "dask_worker", self.address, "--no-nanny", "--nthreads", "1"
        started = [self._start(*arguments, **environment) for _ in range(count)]
        wait_until(lambda: len(set(self.client.nthreads()) - before) == count)
        return started

    def _start(self, program, *arguments, **environment):
        command = [sys.executable, "-m", f"distributed.cli.{program}", *arguments, *LOOPBACK]
        environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(self.folder)} | environment
        with (self.folder / f"{len(self.processes)}.log").open("w") as log:
            process = subprocess.Popen(
                [*command, "--preload", "blindfold.py"], cwd=self.folder, env=environment, stdout=log, stderr=log
            )
        self.processes.append(process)
        return process

    def close(self):
        if hasattr(self, "client"):
            self.client.close()
        for process in self.processes:
            process.kill()
            process.wait()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "the cluster did not get ready"
        time.sleep(0.05)
