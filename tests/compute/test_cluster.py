import pkgutil
import shutil
import socket
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import pytest

import tmplx
from support.arrays import as_lists, as_ragged
from support.clusters import Machines
from support.corpora import COLOURS
from support.needs import needs
from support.paths import MANUAL, ROOT
from tmplx.alignment import aligner
from tmplx.compute.cluster import connection
from tmplx.compute.cluster.executor import REMOTE, Cluster
from tmplx.compute.cluster.remote import ShardRows, run_shard
from tmplx.compute.workers import Workers, shards
from tmplx.errors import TmplxError
from tmplx.pipeline.settings import Settings
from tmplx.pipeline.stages import Pipeline
from tmplx.similarity import neighbours
from tmplx.templates.generalise import comparison
from tmplx.templates.score import evidence, judging


@contextmanager
def started(folders):
    needs("distributed")
    with closing(Machines(folders.mktemp("machines"), folders.getbasetemp() / "test_")) as machines:
        machines.start_scheduler()
        yield machines


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with started(tmp_path_factory) as machines:
        machines.start_workers(2)
        yield machines


@pytest.fixture
def bare(tmp_path_factory):
    """A scheduler without workers."""
    with started(tmp_path_factory) as machines:
        yield machines


@pytest.fixture(autouse=True)
def many_shards(monkeypatch):
    """A small corpus then has work left when a worker dies."""
    for module in (neighbours, comparison, evidence, judging):
        monkeypatch.setattr(module, "shards", lambda rows, size: shards(rows, rows // 12 + 1))


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(connection, "TIMEOUT", 1)


def templates(**options):
    with tmplx.extract(tmplx.read(*MANUAL), **options) as project:
        found = list(project.templates())
    assert found
    return found


def killing(victims, fatal_step):
    def progress(step, share):
        if step == fatal_step and share > 0.2:
            for victim in victims:
                victim.kill()
                victim.wait()

    return progress


def test_a_run_equals_a_local_one_though_workers_cannot_see_its_files(cli, cluster):
    files = [Path(shutil.copy(file, ".")).resolve() for file in MANUAL]
    with pytest.raises(PermissionError):
        cluster.client.run(files[0].read_text)
    for name, options in {"local": [], "far": ["--scheduler", cluster.address]}.items():
        cli("run", *files, "-p", name, *options)
        cli("export", "-p", name, "-o", f"{name}.jsonl")
    assert Path("far.jsonl").read_bytes() == Path("local.jsonl").read_bytes() != b""
    assert all(cluster.client.run(lambda dask_worker: dask_worker.state.executed_count).values())


@pytest.mark.parametrize("options", [{"method": "baseline"}, {"measure": "jaccard"}, {"semantics": "wordnet"}])
def test_other_methods_agree_too(cluster, options):
    needs(*["wordnet"] * ("semantics" in options))
    assert templates(scheduler=cluster.address, **options) == templates(**options)


def test_no_pairs_are_no_trouble(cluster):
    assert not tmplx.extract([("Yes", "Ja")], scheduler=cluster.address).templates()


def test_each_heavy_step_runs_on_the_cluster(cluster):
    workers = Cluster(cluster.client, Workers())
    Pipeline(tmplx.read(*MANUAL), Settings(), workers=workers).select(Settings())
    assert {name for name in REMOTE if "baseline" not in name and "rewording" not in name} == set(workers.costs)
    assert all(map(pkgutil.resolve_name, REMOTE))


def test_the_aligner_sends_its_sentences_once_for_all_rounds(cluster, monkeypatch):
    workers, sent = Cluster(cluster.client, Workers()), []
    rows_of = ShardRows.of
    monkeypatch.setattr(ShardRows, "of", lambda *arguments: sent.append(rows_of(*arguments)) or sent[-1])
    Pipeline(tmplx.read(*MANUAL), Settings(), workers=workers).links  # noqa: B018
    costs = workers.costs["tmplx.alignment.em:e_step"]
    distinct = {(part.first, part.rows.values.tobytes()): sum(array.nbytes for array in part.rows) for part in sent}
    assert len(distinct) < len(sent) and costs["divided"] == sum(distinct.values())


def test_shared_data_is_sent_once_for_all_shards_and_again_when_it_changes(cluster):
    workers = Cluster(cluster.client, Workers())
    search = neighbours.prepare_search(as_ragged([[n % 7, n % 11 + 7, n % 13 + 18] for n in range(2000)]))
    sent = []
    for change in (0, 0, 1):
        search.sentences[:] += change
        arguments = neighbours.all_nearest, shards(2000, 200), search, 3
        assert all(map(np.array_equal, workers.gather(*arguments), Workers().gather(*arguments)))
        sent.append(workers.costs["tmplx.similarity.neighbours:all_nearest"]["whole"])
    assert 0 < sent[0] == sent[1] == sent[2] - search.sentences.nbytes


def test_the_rows_of_a_shard_keep_their_numbers():
    rows = [[1], [2, 3], [], [4], [5, 6]]
    assert as_lists(ShardRows.of(as_ragged(rows), 1, 4).in_place())[1:4] == rows[1:4]


@pytest.mark.parametrize("step", [aligner.STEP, neighbours.FINDING, "Counting evidence"])
def test_a_killed_worker_changes_nothing(bare, step):
    victim, _ = bare.start_workers(2)
    assert templates(scheduler=bare.address, progress=killing([victim], step)) == templates()
    assert victim.returncode is not None


def test_losing_all_workers_is_reported(bare, impatient):
    with pytest.raises(TmplxError, match="has no workers"):
        templates(scheduler=bare.address, progress=killing(bare.start_workers(1), aligner.STEP))


def test_losing_the_scheduler_is_reported(bare):
    bare.start_workers(1)
    with pytest.raises(TmplxError, match="scheduler was lost"):
        templates(scheduler=bare.address, progress=killing([bare.scheduler], neighbours.FINDING))


def test_a_scheduler_without_workers_is_reported(bare, impatient):
    with pytest.raises(TmplxError, match="has no workers"):
        tmplx.extract(COLOURS, scheduler=bare.address)


@pytest.mark.parametrize(
    ("version", "message"), [('VERSION = "0.0.1"', r"has tmplx 0\.0\.1"), ("import absent", "cannot load tmplx")]
)
def test_a_worker_with_another_tmplx_is_refused(bare, version, message):
    other = shutil.copytree(ROOT / "tmplx", bare.folder / "other/tmplx", ignore=shutil.ignore_patterns("__pycache__"))
    (other / "version.py").write_text(version, "utf-8")
    bare.start_workers(1, PYTHONPATH=str(other.parent))
    with pytest.raises(TmplxError, match=f"The worker at .* {message}"):
        tmplx.extract(COLOURS, scheduler=bare.address)


def test_a_late_worker_with_another_tmplx_runs_no_shard():
    with pytest.raises(TmplxError, match="Install the same"):
        run_shard("0.0.1", "tmplx.alignment.em:e_step", b"", 0, 0)


def test_an_unreachable_scheduler_is_reported_and_leaves_no_project(cli, impatient):
    needs("distributed")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        result = cli("run", *MANUAL, "--scheduler", address, code=2)
    assert f"Cannot reach a Dask scheduler at {address}" in result.stderr
    assert not list(Path().iterdir())


@pytest.mark.parametrize("address", ["", "127.0.0.1", "tcp://127.0.0.1:port"])
def test_an_address_needs_a_port(cli, address):
    needs("distributed")
    assert "is not a scheduler's address" in cli("run", *MANUAL, "--scheduler", address, code=2).stderr


def test_without_dask_one_line_says_how_to_get_it(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    (line,) = cli("run", *MANUAL, "--scheduler", "", code=2).stderr.splitlines()
    assert 'pip install ".[cluster]"' in line


@pytest.mark.parametrize("options", [{"method": "baseline"}, {"semantics": "wordnet"}])
def test_the_baseline_and_semantics_give_the_templates_of_a_local_run(cluster, options):
    needs("wordnet")
    assert templates(scheduler=cluster.address, **options) == templates(**options)
