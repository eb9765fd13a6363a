import os
import random
from pathlib import Path

import dask
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster

from tie_widget import Taxonomy, distributed

TOPICS = [
    "apple pear plum cherry orchard harvest ripe juice",
    "train rail station ticket platform carriage delay signal",
    "piano guitar drum melody chord concert rhythm singer",
]


@pytest.fixture(scope="module")
def table():
    rng = random.Random(0)
    # A word of its own in each text: what a partition has not seen must not change its answers.
    texts = [f"{' '.join(rng.sample(TOPICS[row % 3].split(), 4))} word{row}" for row in range(300)]
    texts[7], texts[200], texts[201] = None, "", "wholly unknown matter"
    return pd.DataFrame({"Key": range(300), "Body": texts, "Team": "one"}, index=range(1000, 1300))


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 2}
    with LocalCluster(
        n_workers=2, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}, **options
    ) as cluster:
        yield cluster


@pytest.fixture
def client(cluster):
    with Client(cluster) as client:
        yield client


@pytest.mark.parametrize("policy", ["tie+", "tie"])
def test_workers_place_every_row_as_a_local_predict_does(client, table, policy):
    tax = Taxonomy(policy=policy).fit(table[:100], id="Key")
    tax.add(table[100:150])
    nodes = tax.predict(dd.from_pandas(table, npartitions=7)).compute()
    pd.testing.assert_series_equal(nodes, pd.Series(tax.predict(table), table.index, name="node"))
    assert nodes.nunique() >= 3


def test_an_encoder_runs_on_the_workers(client, table):
    class Letters:
        def encode(self, texts):
            return np.array([[1 + text.count(letter) for letter in "aeioulnrst"] for text in texts], float)

    tax = Taxonomy(encoder=Letters()).fit(table[:100])
    np.testing.assert_array_equal(
        tax.predict(dd.from_pandas(table, npartitions=3)).compute(), tax.predict(table)
    )


def test_the_work_is_lazy_and_happens_in_other_processes(client, table, tmp_path):
    def signed(partition):
        Path(tmp_path, str(os.getpid())).touch()
        return partition

    frame = dd.from_pandas(table, npartitions=4)
    nodes = Taxonomy().fit(table).predict(frame.map_partitions(signed, meta=frame._meta))
    assert not list(tmp_path.iterdir())
    assert len(frame.assign(node=nodes).compute()) == 300
    workers = set(client.run(os.getpid).values()) - {os.getpid()}
    assert set() < {int(path.name) for path in tmp_path.iterdir()} <= workers


def test_a_lazy_prediction_outlives_its_workers_and_its_client(cluster, table):
    tax = Taxonomy().fit(table)
    with Client(cluster) as client:
        lazy = tax.predict(dd.from_pandas(table, npartitions=3))
        client.restart_workers(list(client.nthreads()))
        client.wait_for_workers(2)
        np.testing.assert_array_equal(lazy.compute(), tax.predict(table))
    with Client(cluster):
        np.testing.assert_array_equal(lazy.compute(), tax.predict(table))


def test_fit_builds_from_a_sample_and_says_so(client, table, monkeypatch):
    monkeypatch.setattr(distributed, "SAMPLE", 60)
    tax = Taxonomy().fit(dd.from_pandas(table, npartitions=4), id="key")
    assert len(tax.documents) == 60
    assert tax.documents.index.min() < 75 < 225 <= tax.documents.index.max()
    assert tax.documents["text"].tolist() == table["Body"].fillna("").iloc[tax.documents.index].tolist()
    assert "sample of the Dask frame's 300 rows" in str(tax.history[0])


def test_a_small_frame_is_used_whole(table):
    tax = Taxonomy().fit(dd.from_pandas(table[:200], npartitions=3), id="Key")
    assert "sample" not in str(tax.history[0])
    assert tax.add(dd.from_pandas(table, npartitions=3)).added == 100


def test_a_sample_follows_the_seed_and_not_the_partitions(table):
    def keys(partitions, seed):
        frame = dd.from_pandas(table, npartitions=partitions)
        return distributed.sample(frame, 20, random_state=seed).table["Key"].tolist()

    assert keys(2, 0) == keys(9, 0) != keys(9, 1)


@pytest.mark.parametrize("scheduler", ["threads", "synchronous"])
def test_without_a_cluster_a_column_or_a_frame_with_empty_partitions_will_do(table, scheduler):
    tax = Taxonomy().fit(table["Body"].tolist())
    frame = dd.from_pandas(table, npartitions=6)
    late = frame[frame["Key"] >= 100]
    with dask.config.set(scheduler=scheduler):
        np.testing.assert_array_equal(tax.predict(late).compute(), tax.predict(table[100:]))
        np.testing.assert_array_equal(tax.predict(frame["Body"]).compute(), tax.predict(table))


def test_a_lazy_prediction_is_by_the_taxonomy_as_it_was(table):
    tax = Taxonomy().fit(table)
    expected, lazy = tax.predict(table), tax.predict(dd.from_pandas(table, npartitions=2))
    tax.fit(["something else"])
    np.testing.assert_array_equal(lazy.compute(), expected)


def test_mistakes_show_before_anything_is_computed(table):
    tax, frame = Taxonomy().fit(table), dd.from_pandas(table, npartitions=2)
    with pytest.raises(ValueError, match="no column 'Body'"):
        tax.predict(frame.drop(columns="Body"))
    with pytest.raises(ValueError, match="encoder="):
        tax.predict(frame, embeddings=np.ones((300, 2)))
