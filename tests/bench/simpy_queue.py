"""One queue with random arrivals and several servers, in SimPy: python simpy_queue.py RATE SERVERS WORK SECONDS

It prints the latencies in milliseconds, as JSON.
"""

import json
import math
import random
import sys
from collections.abc import Iterator

import simpy


def latencies(rate: float, servers: int, work: float, seconds: float) -> list[float]:
    env = simpy.Environment()
    queue = simpy.Store(env)
    draw = random.Random(1).expovariate
    times: list[float] = []

    def producer() -> Iterator[simpy.Event]:
        while True:
            yield env.timeout(draw(rate))
            queue.put(env.now)

    def consumer() -> Iterator[simpy.Event]:
        while True:
            entered = yield queue.get()
            yield env.timeout(draw(1 / work))
            times.append(env.now - entered)

    env.process(producer())
    for _ in range(servers):
        env.process(consumer())
    env.run(until=seconds)
    return times


rate, servers, work, seconds = map(float, sys.argv[1:])
times = sorted(latencies(rate, int(servers), work, seconds))
figures = {f"p{share}": times[math.ceil(share / 100 * len(times)) - 1] for share in (50, 95, 99)}
figures |= {"mean": sum(times) / len(times), "max": times[-1]}
print(json.dumps({name: 1000 * time for name, time in figures.items()}))
