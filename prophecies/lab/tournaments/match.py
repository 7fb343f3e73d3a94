"""Playing a tournament's games. This is what a worker does."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from hashlib import sha256
from random import Random
from threading import Lock
from typing import Any, NamedTuple

from prophecies import catalog
from prophecies.api.setting_up import begin
from prophecies.core.rules import AnyBot, Audience
from prophecies.kit.parts import Rows
from prophecies.lab.tournaments.schedule import Pairing, Plan
from prophecies.pupil_bots.faults import STRIKES, Fault
from prophecies.pupil_bots.process import BotProcess
from prophecies.pupil_bots.seated import SeatedBot
from prophecies.records import storage
from prophecies.records.record import Player, Record
from prophecies.tables.table import Table

_MOST_IDLE = 64  # processes that one worker keeps loaded


class MoveFault(NamedTuple):
    seat: int
    step: int  # the events before the move
    fault: Fault


class PlayedGame(NamedTuple):
    pairing: Pairing
    benched: tuple[bool, ...]  # by seat, as the game began
    winners: tuple[int, ...]
    finished: bool
    rounds: Rows
    stand_ins: tuple[int, ...]  # by seat, the moves made at random
    faults: tuple[MoveFault, ...]
    record: bytes  # if it was asked for, or shows a fault


class _BuiltInBot(SeatedBot):
    """A built-in bot can fail too, as when the coach cannot run."""

    def __init__(self, bot: AnyBot) -> None:
        super().__init__(None)
        self._bot = bot

    def __call__(self, view: Any, moves: Sequence[Any], rng: Random) -> Any:
        try:
            return self._bot(view, moves, rng)
        except Exception as error:
            self.fault = Fault("error", f"raised {type(error).__name__}: {error}")
            self.stand_ins += 1
            return rng.choice(moves)


class BotProcessPool:
    """The bots' processes, kept between games, since a bot may be slow to load."""

    def __init__(self) -> None:
        self._idle: list[tuple[int, BotProcess]] = []
        self._lock = Lock()  # a Dask worker may have several threads

    def lend(self, plan: Plan, bot: int) -> BotProcess:
        with self._lock:
            for index, (whose, _) in enumerate(self._idle):
                if whose == bot:
                    return self._idle.pop(index)[1]
        seed = Random(f"load {plan.seed} {bot}").getrandbits(62)
        return BotProcess(plan.entrants[bot], plan.game, plan.seconds, seed)

    def give_back(self, bot: int, process: BotProcess) -> None:
        process.end_game()
        with self._lock:
            self._idle.append((bot, process))
            if len(self._idle) > _MOST_IDLE:
                self._idle.pop(0)[1].close()

    def close(self) -> None:
        with self._lock:
            while self._idle:
                self._idle.pop()[1].close()


def play_games(
    plan: Plan,
    pairings: Sequence[Pairing],
    strikes: Sequence[int],
    keep: bool,
    pool: BotProcessPool,
    prints: bool = False,
) -> list[PlayedGame]:
    """Play games in order, given each bot's strikes so far. `keep` asks for the records."""
    results, tally = [], Counter(dict(enumerate(strikes)))
    for pairing in pairings:
        benched = tuple(tally[bot] >= STRIKES for bot in pairing.seats)
        results.append(_play_one(plan, pairing, benched, keep, pool, prints))
        for found in results[-1].faults:
            tally[pairing.seats[found.seat]] += found.fault.strikes
    return results


def _play_one(
    plan: Plan,
    pairing: Pairing,
    benched: tuple[bool, ...],
    keep: bool,
    pool: BotProcessPool,
    prints: bool,
) -> PlayedGame:
    """Play a game. Faults go into its record as comments, and with `prints` so does `print`."""
    kit = catalog.kit_for(plan.game)
    entrants = [plan.entrants[bot] for bot in pairing.seats]
    players = [Player(plan.labels[bot], plan.entrants[bot].origin) for bot in pairing.seats]
    blank = catalog.new_record(kit, players, plan.options)
    pupils = [seat for seat, entrant in enumerate(entrants) if entrant.code is not None]
    processes = {seat: pool.lend(plan, pairing.seats[seat]) for seat in pupils if not benched[seat]}
    seated = {
        seat: SeatedBot(processes.get(seat))
        if seat in pupils
        else _BuiltInBot(kit.bots.by_name[entrant.name])
        for seat, entrant in enumerate(entrants)
    }
    deals, choices = f"deal {plan.seed} {pairing.deal}", f"game {plan.seed} {pairing.number}"
    table = Table(catalog.rules_for(blank), blank, seated, Random(deals), Random(choices))
    faults: list[MoveFault] = []
    comments = defaultdict[int, list[str]](list)
    for seat in (seat for seat in pupils if benched[seat]):
        comments[0].append(f"{players[seat].name} is benched, and moves at random.")

    def note(step: int) -> None:
        for seat, bot in seated.items():
            if bot.printed and (prints or bot.fault):
                comments[step].append(f"{players[seat].name} printed: {bot.printed}")
            if bot.fault:
                faults.append(MoveFault(seat, step, bot.fault))
                comments[step].append(f"Fault: {bot.fault.told(players[seat].name)}")
            bot.fault, bot.printed = None, ""

    try:
        if plan.start:
            begin(table, plan.start, Random(f"start {deals}"))
            note(1)
        while (step := table.steps) < kit.engine.max_steps and table.advance():
            note(step)
    except BaseException:  # Ctrl+C may have cut an exchange in half
        for process in processes.values():
            process.close()
        raise
    for seat, process in processes.items():
        pool.give_back(pairing.seats[seat], process)
    return PlayedGame(
        pairing,
        benched,
        table.winners,
        table.finished,
        kit.stats.round_rows(table.look(Audience.PUBLIC)) if kit.stats.round_rows else [],
        tuple(bot.stand_ins for bot in seated.values()),
        tuple(faults),
        _stored(table.record, pairing, comments) if keep or faults else b"",
    )


def _stored(record: Record, pairing: Pairing, comments: dict[int, list[str]]) -> bytes:
    """The id comes from the moves, so that one seed gives one file, and a changed bot another."""
    played = ascii((pairing, record.players, record.options, record.events))
    record = replace(record, id=sha256(played.encode()).hexdigest()[:16])
    for step, lines in comments.items():
        record = record.annotated((), step, partial(replace, comment="\n".join(lines)))
    return storage.dumps(record)
