"""Running a tournament: games go out in batches, and are counted strictly in order."""

import os
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path

from prophecies import catalog
from prophecies.lab.bots.entrants import BotSpec
from prophecies.lab.bots.process import SECONDS
from prophecies.lab.tournaments import workers
from prophecies.lab.tournaments.checkpoint import Checkpoint
from prophecies.lab.tournaments.leaderboard import Leaderboard
from prophecies.lab.tournaments.match import Outcome
from prophecies.lab.tournaments.report import make_folder
from prophecies.lab.tournaments.schedule import Job, Pairing, plan, whole
from prophecies.lab.tournaments.standings import Standings
from prophecies.records.disk import write_bytes

MAX_JOBS = 512
_BATCH_SECONDS = 0.25
_LARGEST_BATCH = 100
_CHECKPOINT_SECONDS = 1.0


def tournament(
    bots: BotSpec | Iterable[BotSpec],
    games: int | None = None,
    *,
    seed: int = 0,
    jobs: int | None = None,
    game: str = catalog.DEFAULT_GAME,
    players: int | None = None,
    options: Mapping[str, int] | None = None,
    seconds: float = SECONDS,
    save: str | os.PathLike[str] | None = None,
    scheduler: str | None = None,
    progress: bool = True,
) -> Leaderboard:
    """Play bots against each other over the same deals. Called again, an interrupted one resumes.

    `bots` are built-in names, files, folders or what `make_bot` returns.
    """
    from tqdm import tqdm

    job = plan(bots, games, seed, game, players, seconds, options)
    jobs = workers.local_cores() if jobs is None else whole(jobs, "jobs", MAX_JOBS)
    folder = None if save is None else make_folder(Path(save))
    checkpoint = Checkpoint(job, folder)
    standings = checkpoint.read()
    if standings.games and progress:
        print(f"Resuming after {standings.games:,} of {job.games:,} games.", file=sys.stderr)
    bar = tqdm(
        total=job.games,
        initial=standings.games,
        unit=" games",
        disable=not progress,
        mininterval=0.2 if sys.stderr.isatty() else 1.0,
    )
    with bar, workers.crew(job, folder is not None, min(jobs, job.games), scheduler) as crew:
        written = time.monotonic()
        for outcome in _in_order(job, standings, crew):
            if folder:
                write_bytes(folder / job.file_name(outcome.pairing.number), outcome.record)
            standings.add(outcome)
            bar.update()
            # Only here, between games, are the sums sure to be whole. Ctrl+C can come anywhere.
            if time.monotonic() - written > _CHECKPOINT_SECONDS:
                checkpoint.write(standings)
                written = time.monotonic()
    checkpoint.remove()
    return Leaderboard(job, standings)


def _in_order(job: Job, standings: Standings, crew: workers.Crew) -> Iterator[Outcome]:
    """Yield each game as one worker alone would play it. The caller counts it before the next.

    Workers run ahead, not knowing whom an earlier game will bench. Such games are played again.
    """
    pairings = job.pairings(standings.games)
    under_way: deque[tuple[list[Pairing], Callable[[], workers.Done]]] = deque()
    size, sent = 1, standings.games

    def send(batch: list[Pairing]) -> tuple[list[Pairing], Callable[[], workers.Done]]:
        return batch, crew.submit(batch, [score.strikes for score in standings.scores])

    while standings.games < job.games:
        ahead = crew.ahead()
        while len(under_way) < ahead and sent < job.games:
            # Batches shrink towards the end, so that the workers finish together.
            batch = list(islice(pairings, min(size, (job.games - sent) // ahead + 1)))
            under_way.append(send(batch))
            sent += len(batch)
        batch, wait = under_way.popleft()
        outcomes, seconds = wait()
        size = min(int(_BATCH_SECONDS * len(batch) / (seconds + 1e-6)) + 1, _LARGEST_BATCH)
        for index, outcome in enumerate(outcomes):
            if not standings.stands(outcome):
                under_way.appendleft(send(batch[index:]))
                break
            yield outcome
