"""Reaching a scheduler, and making sure that its workers can do the job."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from tmplx.errors import TmplxError
from tmplx.extras import optional

Client: TypeAlias = Any
"""A `distributed.Client`. The library is optional, and slow to import."""

TIMEOUT = 5.0  # seconds to wait for a scheduler, or for its first worker


@contextmanager
def connected(address: str | None) -> Iterator[Client]:
    """Gives None for no address."""
    if address is None:
        yield None
        return
    distributed = optional("distributed")
    if not isinstance(address, str) or not address.rpartition(":")[2].isdecimal():
        raise TmplxError(f"{address!r} is not a scheduler's address. One looks like tcp://10.0.0.1:8786.")
    try:
        client = distributed.Client(address, timeout=TIMEOUT, set_as_default=False, name="tmplx")
    except (OSError, ValueError, TypeError, OverflowError) as error:
        raise TmplxError(
            f"Cannot reach a Dask scheduler at {address}. Check the address, and that `dask scheduler` runs there."
        ) from error
    try:
        _check_versions(client)
        yield client
    finally:
        client.close()


def threads(client: Client) -> dict[str, int]:
    """Of each worker, by its address. There is at least one."""
    deadline = time.monotonic() + TIMEOUT
    while True:
        try:
            if client.status != "running":
                raise ConnectionError(client.status)
            found = client.sync(client.scheduler.ncores, callback_timeout=6 * TIMEOUT)
        except OSError as error:
            raise TmplxError("The connection to the scheduler was lost. Run again when it is back.") from error
        if found:
            return found
        if time.monotonic() > deadline:
            address = client.scheduler.address
            raise TmplxError(f"The scheduler at {address} has no workers. Start one with `dask worker {address}`.")
        time.sleep(0.1)


def _check_versions(client: Client) -> None:
    from tmplx.compute.cluster.remote import code_version

    threads(client)
    found = {
        f"The worker at {address}": answer for address, answer in client.run(code_version, on_error="return").items()
    }
    try:
        found["The scheduler"] = client.run_on_scheduler(code_version)  # it unpickles each task
    except ImportError as error:
        found["The scheduler"] = error
    for machine, answer in found.items():
        if answer != code_version() and not isinstance(answer, OSError):  # a worker that has just gone does no harm
            has = f"has tmplx {answer}" if isinstance(answer, str) else f"cannot load tmplx ({answer})"
            raise TmplxError(f"{machine} {has}, but this is {code_version()}. Install the same on every machine.")
