"""Drives time-problems, which times every algorithm of a random problem in turns."""
import dataclasses
import json
import pathlib
import subprocess
import sys

MAX_SIZE = 4_000_000


@dataclasses.dataclass
class Algorithm:
    """One with neither time is one that the device cannot run."""
    name: str
    ms: float = 0
    at_least_ms: float = 0  # it took this long on a shorter input, and was left out
    steps: list[tuple[str, list[float]]] = dataclasses.field(default_factory=list)


@dataclasses.dataclass
class Problem:
    id: str
    backend: str
    driver: str
    dropped: float  # the share of the input that misses the range or the grid
    algorithms: list[Algorithm]  # that of `tuned` comes first

    def timed(self) -> list[Algorithm]:
        return [algorithm for algorithm in self.algorithms if algorithm.ms]


def read_problem(line: str) -> Problem:
    fields = json.loads(line)
    return Problem(**fields | {"algorithms": [Algorithm(**each) for each in fields["algorithms"]]})


class Timer:
    def __init__(self, build: pathlib.Path, seed: int) -> None:
        """Builds the program first, since it holds the kernels and the constants."""
        if subprocess.run(["meson", "compile", "-C", build, "time-problems"], stdout=sys.stderr).returncode:
            sys.exit(f"cannot build time-problems in {build}")
        self.seed = seed
        self.process = subprocess.Popen(build.resolve() / "measurements/costs/time-problems", text=True,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def time(self, index: int, turns: int, max_size: int = MAX_SIZE) -> Problem:
        assert self.process.stdin and self.process.stdout
        print(self.seed, index, max_size, turns, file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        if not line:
            sys.exit(f"time-problems stopped at problem {index} of seed {self.seed}")
        return read_problem(line)
