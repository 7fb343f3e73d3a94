"""A tournament's running sums. Their size does not grow with the number of games."""

from dataclasses import dataclass, field
from itertools import combinations

from prophecies.lab import intervals
from prophecies.lab.tournaments.match import MoveFault, PlayedGame
from prophecies.lab.tournaments.schedule import Plan
from prophecies.pupil_bots.faults import STRIKES

_MOST_EXAMPLES = 10  # kinds of fault shown for one bot


@dataclass
class FaultExample:
    """The first of a bot's faults of one kind on one line, and how many there were."""

    kind: str
    reason: str
    line: int
    code: str
    game: int
    step: int
    seat: int
    record: str
    count: int = 0


@dataclass
class BotSums:
    games: int = 0
    wins: float = 0.0
    points: float = 0.0
    rounds: int = 0
    faults: int = 0
    strikes: int = 0
    on_deal: float = 0.0  # wins on the deal under way
    dealt_wins: float = 0.0  # and on the deals that are complete
    examples: list[FaultExample] = field(default_factory=list)


@dataclass
class Standings:
    """Games on one deal share its luck, so the deal is the unit of every interval and test."""

    scores: list[BotSums]
    products: list[list[float]]  # of two bots' wins on a deal, summed; row a has b up to a
    games: int = 0
    unfinished: int = 0

    @classmethod
    def blank(cls, bots: int) -> "Standings":
        return cls([BotSums() for _ in range(bots)], [[0.0] * (a + 1) for a in range(bots)])

    @property
    def deals(self) -> int:
        return self.games // len(self.scores)

    def has_right_bench(self, played: PlayedGame) -> bool:
        """Say whether a game, played ahead of its turn, had the right bots on the bench."""
        benched = tuple(self.scores[bot].strikes >= STRIKES for bot in played.pairing.seats)
        return played.benched == benched

    def add(self, played: PlayedGame) -> None:
        seated = [self.scores[bot] for bot in played.pairing.seats]
        for score, stand_ins in zip(seated, played.stand_ins, strict=True):
            score.games += 1
            score.faults += stand_ins
        for seat in played.winners:
            seated[seat].wins += 1 / len(played.winners)
            seated[seat].on_deal += 1 / len(played.winners)
        for row in played.rounds:
            seated[row["seat"]].points += row["points"]
            seated[row["seat"]].rounds += 1
        for found in played.faults:
            _count_fault(seated[found.seat], found, played)
        self.games += 1
        if not played.finished:
            self.unfinished += 1
        if self.games % len(self.scores) == 0:
            self._close_deal()

    def _close_deal(self) -> None:
        wins = [score.on_deal for score in self.scores]
        for score, row in zip(self.scores, self.products, strict=True):
            row[:] = [old + score.on_deal * won for old, won in zip(row, wins, strict=False)]
            score.dealt_wins += score.on_deal
            score.on_deal = 0.0

    def interval(self, bot: int, plan: Plan) -> tuple[float, float]:
        """Return Wilson's interval for a win share, widened if the deals' spread asks for it."""
        score = self.scores[bot]
        share, trials = score.wins / score.games, float(score.games)
        if self.deals >= intervals.FEWEST_DEALS:
            squares = self.products[bot][bot]
            variance = intervals.variance_of_mean(score.dealt_wins, squares, self.deals)
            if variance > 1e-12:
                trials = min(trials, share * (1 - share) * plan.players**2 / variance)
        return intervals.wilson(share, trials)

    def told_apart(self) -> set[tuple[int, int]]:
        """Return the pairs of bots whose wins, deal by deal, differ by more than luck explains."""
        products, scores = self.products, self.scores
        found = intervals.significant(
            {
                (a, b): intervals.p_value(
                    scores[a].dealt_wins - scores[b].dealt_wins,
                    products[a][a] + products[b][b] - 2 * products[b][a],
                    self.deals,
                )
                for a, b in combinations(range(len(scores)), 2)
            }
        )
        return found | {(b, a) for a, b in found}


def _count_fault(score: BotSums, found: MoveFault, played: PlayedGame) -> None:
    fault = found.fault
    score.strikes += fault.strikes
    for example in score.examples:
        if (example.kind, example.line) == (fault.kind, fault.line):
            example.count += 1
            return
    if len(score.examples) < _MOST_EXAMPLES:
        where = (played.pairing.number, found.step, found.seat)
        score.examples.append(FaultExample(*fault, *where, played.record.decode(), 1))
