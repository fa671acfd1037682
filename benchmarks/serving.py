"""Times the server's answers against its static files, over one kept-alive connection."""

import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from statistics import median
from time import perf_counter

from measure import inarow

ROUNDS = 300
CLIENTS = 20
PATHS = {
    "A static file": "/static/icon.svg",
    "3x3": "/api/analyze?games=0",
    "4x4": "/api/analyze?size=4&games=0",
}


def fetch(connection: HTTPConnection, path: str) -> tuple[float, bytes]:
    began = perf_counter()
    connection.request("GET", path)
    body = connection.getresponse().read()
    return perf_counter() - began, body


def measure() -> None:
    command = inarow("serve --port 0 --no-open")
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            host = re.search(r"http://([^/]+)", server.stdout.readline())[1]
            _alone(host)
            _in_a_crowd(host)
        finally:
            server.terminate()


def _alone(host: str) -> None:
    with closing(HTTPConnection(host)) as connection:
        rounds = [[fetch(connection, path)[0] for path in PATHS.values()] for _ in range(ROUNDS)]
    times = [median(column) for column in zip(*rounds, strict=True)]
    print("\n| Warm request | Milliseconds | Ratio |\n|---|--:|--:|")
    for name, seconds in zip(PATHS, times, strict=True):
        print(f"| {name} | {1000 * seconds:.2f} | {seconds / times[0]:.2f} |")


def _in_a_crowd(host: str) -> None:
    """Every answer must be the known one: X wins 4x4, k=3 on move 5."""
    path = "/api/analyze?size=4&k=3&games=0"

    def client(_: int) -> int:
        with closing(HTTPConnection(host)) as connection:
            documents = (json.loads(fetch(connection, path)[1]) for _ in range(ROUNDS))
            return sum(
                (each.get("outcome"), each.get("ends_on")) != ("win", 5) for each in documents
            )

    began = perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        wrong = sum(pool.map(client, range(CLIENTS)))
    rate = CLIENTS * ROUNDS / (perf_counter() - began)
    print(f"\n{CLIENTS} clients at once: {rate:,.0f} answers a second, {wrong} of them wrong.")
