"""Running a tournament: games go out in batches, and are counted strictly in order."""

import os
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from pathlib import Path

from prophecies import catalog
from prophecies.lab.tournaments import workers
from prophecies.lab.tournaments.checkpoint import Checkpoint
from prophecies.lab.tournaments.leaderboard import Leaderboard
from prophecies.lab.tournaments.match import PlayedGame, play_games
from prophecies.lab.tournaments.report import make_folder
from prophecies.lab.tournaments.schedule import Pairing, Plan, check_count, make_plan
from prophecies.lab.tournaments.standings import Standings
from prophecies.pupil_bots.entrants import BotSpec
from prophecies.pupil_bots.process import SECONDS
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

    >>> board = lab.tournament(["easy", "random", "random"], 30, jobs=1, progress=False)
    >>> board.result()["bots"][0]["rank"]
    1
    """
    from tqdm import tqdm

    plan = make_plan(bots, games, seed, game, players, seconds, options)
    jobs = workers.local_cores() if jobs is None else check_count(jobs, "jobs", MAX_JOBS)
    folder = None if save is None else make_folder(Path(save))
    checkpoint = Checkpoint(plan, folder)
    standings = checkpoint.read()
    if standings.games and progress:
        print(f"Resuming after {standings.games:,} of {plan.games:,} games.", file=sys.stderr)
    bar = tqdm(
        total=plan.games,
        initial=standings.games,
        unit=" games",
        disable=not progress,
        mininterval=0.2 if sys.stderr.isatty() else 1.0,
    )
    with bar, workers.started(min(jobs, plan.games), scheduler) as started:
        written = time.monotonic()
        for played in in_order(plan, standings, started, keep=folder is not None):
            if folder:
                write_bytes(folder / plan.file_name(played.pairing.number), played.record)
            standings.add(played)
            bar.update()
            # Only here, between games, are the sums sure to agree. Ctrl+C can come anywhere.
            if time.monotonic() - written > _CHECKPOINT_SECONDS:
                checkpoint.write(standings)
                written = time.monotonic()
    checkpoint.remove()
    return Leaderboard(plan, standings)


def in_order(
    plan: Plan, standings: Standings, started: workers.Workers, keep: bool
) -> Iterator[PlayedGame]:
    """Yield each game as one worker alone would play it. The caller counts it before the next.

    Workers run ahead, not knowing whom an earlier game will bench. Such games are played again.
    """
    pairings = plan.pairings(standings.games)
    under_way: deque[tuple[list[Pairing], Callable[[], workers.PlayedBatch]]] = deque()
    size, sent = 1, standings.games

    def send(batch: list[Pairing]) -> tuple[list[Pairing], Callable[[], workers.PlayedBatch]]:
        strikes = [score.strikes for score in standings.scores]
        return batch, started.submit(partial(play_games, plan, batch, strikes, keep))

    while standings.games < plan.games:
        ahead = started.ahead()
        while len(under_way) < ahead and sent < plan.games:
            # Batches shrink towards the end, so that the workers finish together.
            batch = list(islice(pairings, min(size, (plan.games - sent) // ahead + 1)))
            under_way.append(send(batch))
            sent += len(batch)
        batch, wait = under_way.popleft()
        results, seconds = wait()
        size = min(int(_BATCH_SECONDS * len(batch) / (seconds + 1e-6)) + 1, _LARGEST_BATCH)
        for index, played in enumerate(results):
            if not standings.has_right_bench(played):
                under_way.appendleft(send(batch[index:]))
                break
            yield played
