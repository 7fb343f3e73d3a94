"""A tournament's result. docs/lab.md lists what is public."""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from prophecies import catalog
from prophecies.api.game import Game
from prophecies.core.events import Notes
from prophecies.lab.tournaments import report
from prophecies.lab.tournaments.report import FaultReport
from prophecies.lab.tournaments.schedule import Plan
from prophecies.lab.tournaments.standings import FaultExample, Standings
from prophecies.pupil_bots.faults import STRIKES, Fault
from prophecies.records import storage
from prophecies.records.disk import write_bytes

if TYPE_CHECKING:
    import altair
    import pandas


class Leaderboard:
    """Get one from `tournament`. It draws itself in a notebook, and `print` tells it.

    >>> board = lab.tournament(["easy", "random", "random"], 30, jobs=1, progress=False)
    >>> board.faults
    []
    """

    def __init__(self, plan: Plan, standings: Standings) -> None:
        self._plan, self._standings = plan, standings
        self._kit = catalog.kit_for(plan.game)
        self.faults: list[FaultReport] = [
            self._fault_report(label, example)
            for label, score in zip(plan.labels, standings.scores, strict=True)
            for example in score.examples
        ]

    def result(self) -> dict[str, Any]:
        """Return what `prophecies tournament --json` prints. Bots are in the order given.

        >>> board = lab.tournament(["easy", "random", "random"], 30, jobs=1, progress=False)
        >>> board.result()["games"]
        30
        """
        plan, standings = self._plan, self._standings
        apart = standings.told_apart()
        shares = [round(score.wins / score.games, 12) for score in standings.scores]
        bots = []
        for bot, score in enumerate(standings.scores):
            low, high = standings.interval(bot, plan)
            others = sorted(set(range(len(shares))) - {bot}, key=lambda o: (-shares[o], o))
            points = {"points_per_round": score.points / max(score.rounds, 1)}
            bots.append(
                {
                    "name": plan.entrants[bot].name,
                    "label": plan.labels[bot],
                    "rank": 1 + sum(1 for share in shares if share > shares[bot]),
                    "games": score.games,
                    "win_share": shares[bot],
                    "low": round(low, 12),
                    "high": round(high, 12),
                    **(points if self._kit.stats.round_rows else {}),
                    "faults": score.faults,
                    "benched": score.strikes >= STRIKES,
                    "level_with": [plan.labels[o] for o in others if (bot, o) not in apart],
                }
            )
        return {
            "game": plan.game,
            "players": plan.players,
            "seed": plan.seed,
            "games": standings.games,
            "unfinished": standings.unfinished,
            "bots": bots,
        }

    def to_frame(self) -> "pandas.DataFrame":
        """Return a row for each bot, best first.

        >>> board = lab.tournament(["easy", "random", "random"], 30, jobs=1, progress=False)
        >>> board.to_frame().bot[0]
        'easy'
        """
        import pandas

        return pandas.DataFrame(report.ranked(self.result()))

    def chart(self) -> "altair.LayerChart":
        """Return an Altair chart of the win shares and their intervals.

        >>> board = lab.tournament(["easy", "random", "random"], 30, jobs=1, progress=False)
        >>> chart = board.chart()
        """
        from prophecies.lab.charts import leaderboard

        return leaderboard(report.ranked(self.result()), 1 / self._plan.players)

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write leaderboard.html, .csv and .svg, and the position of each fault.

        >>> board = lab.tournament(["easy", "random", "random"], 30, jobs=1, progress=False)
        >>> board.save("results")
        """
        from prophecies.lab.charts import svg

        path, result = report.make_folder(Path(folder)), self.result()
        report.save_faults(path, self.faults)
        write_bytes(path / "leaderboard.html", report.page(result, self.faults).encode())
        write_bytes(path / "leaderboard.csv", report.csv(result))
        write_bytes(path / "leaderboard.svg", svg(self.chart()).encode())

    def __repr__(self) -> str:
        return report.text(self.result(), self.faults)

    def _repr_html_(self) -> str:
        return report.notebook_output(self.result(), self.faults)

    def _fault_report(self, label: str, example: FaultExample) -> FaultReport:
        record = storage.loads(example.record)
        told = Fault(example.kind, example.reason, example.line, example.code).told(label)
        record = replace(
            record,
            events=record.events[: example.step],
            title=f"A fault of {label} in game {example.game + 1}",
        )
        remark = Notes(f"This record stops at the position in which {told}")
        record = record.annotated((), example.step, lambda _: remark)
        name = self._plan.file_name(example.game).removesuffix(".json")
        return FaultReport(
            label,
            told,
            example.line,
            example.count,
            Game(record),
            example.seat,
            f"fault-{name}-{example.step}.json",
        )
