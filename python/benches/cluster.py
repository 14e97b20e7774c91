"""Two Dask workers against two local threads, taking turns: python python/benches/cluster.py"""

import time

from distributed import Client, LocalCluster

from cellwright import life

SOUPS = 1_000_000
ROUNDS = 3


def soups_a_second(client: Client | None, threads: int) -> float:
    began = time.perf_counter()
    life.census("4555", SOUPS, seed=1, client=client, threads=threads)
    return SOUPS / (time.perf_counter() - began)


def main() -> None:
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
        rounds = [(soups_a_second(client, 1), soups_a_second(None, 2)) for _ in range(ROUNDS)]
    spread, local = map(max, zip(*rounds, strict=True))
    print("| Work | Figure | Against | Ratio |\n|---|---|---|---|")
    against = f"two local threads, {local:,.0f} soups/s"
    figures = f"{spread:,.0f} soups/s | {against} | {spread / local:.2f}"
    print(f"| A census on two workers | {figures} |")


if __name__ == "__main__":
    main()
