"""Any game that has an encoding, as a PettingZoo environment. It needs the `rl` extra."""

from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar

from prophecies import catalog
from prophecies.api.dealing import new_game
from prophecies.api.game import Game, record_of
from prophecies.bundled import install_command
from prophecies.core.errors import IllegalMove, PropheciesError, quoted
from prophecies.core.rules import Audience
from prophecies.kit.board import Scene
from prophecies.tables.table import Table

try:
    import numpy
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers
except ImportError as error:
    raise ImportError(f"prophecies.rl needs PettingZoo: {install_command('pettingzoo')}") from error

__all__ = ["env"]


def env(
    game: str = catalog.DEFAULT_GAME,
    players: int | None = None,
    *,
    options: Mapping[str, int] | None = None,
    render_mode: str | None = None,
) -> Any:
    """Return a turn-by-turn (AEC) environment in which one episode is one game.

    >>> env = rl.env(players=3)
    >>> env.reset(seed=1)
    >>> seen, reward, over, cut_off, info = env.last()
    >>> env.step(env.action_space("player_0").sample(seen["action_mask"]))
    >>> env.agent_selection
    'player_1'
    """
    return wrappers.OrderEnforcingWrapper(_Environment(game, players, options, render_mode))


class _Environment(AECEnv):  # type: ignore[misc]
    """Rewards are each round's points where a game has them, and else the share of the win."""

    metadata: ClassVar[dict[str, Any]] = {
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        game: str,
        players: int | None,
        options: Mapping[str, int] | None,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        self._kit = kit = catalog.kit_for(game)
        if kit.bots.encoding is None:
            raise PropheciesError(f"{kit.title} has no encoding for reinforcement learning.")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise PropheciesError(f"The render mode is ansi or human, not {quoted(render_mode)}.")
        count = kit.engine.usual_players if players is None else players
        self._blank = record_of(new_game(count, game=game, options=options)).with_line((), ())
        self._encoding = kit.bots.encoding(self._blank)
        self._rng = Random()
        self.metadata = {**self.metadata, "name": f"prophecies_{game}_v0"}  # type: ignore[misc]
        self.render_mode = render_mode
        self.actions = tuple(self._encoding.actions)  # each action's move, in notation
        self._index = {move: index for index, move in enumerate(self.actions)}
        self.possible_agents = [f"player_{seat}" for seat in range(count)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: spaces.Discrete(len(self.actions)) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (self._encoding.size,), numpy.float32),
                action_mask=spaces.Box(0, 1, (len(self.actions),), numpy.int8),
            )
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[numpy.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = Random(int(seed))
        self._table = Table(catalog.rules_for(self._blank), self._blank, {}, self._rng)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self._paid = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict(self._paid)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._go_on()

    def observe(self, agent: str) -> dict[str, Any]:
        view = self._table.look(self._seats[agent])
        mask = numpy.zeros(len(self.actions), numpy.int8)
        if agent == self.agent_selection:
            mask[[self._index[str(move)] for move in self._table.rules.moves(view)]] = 1
        numbers = numpy.array(self._encoding.observe(view), numpy.float32)
        return {"observation": numbers, "action_mask": mask}

    def step(self, action: Any) -> None:
        """Make a move. One that the mask forbids raises IllegalMove, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action not in range(len(self.actions)):
            last = len(self.actions) - 1
            raise IllegalMove(f"An action is a number from 0 to {last}, not {quoted(action)}.")
        self._table.submit(self._seats[agent], self._table.rules.parse(self.actions[int(action)]))
        self._cumulative_rewards[agent] = 0.0
        self._go_on()
        if self.render_mode == "human":
            self.render()

    def _go_on(self) -> None:
        """Let chance move, pay what has been earned, and select the next agent."""
        table = self._table
        table.run(self._kit.engine.max_steps)
        earned = dict(zip(self.agents, self._earned(), strict=True))
        self.rewards = {agent: earned[agent] - self._paid[agent] for agent in self.agents}
        self._paid = earned
        self._accumulate_rewards()
        cut_off = not table.finished and table.steps >= self._kit.engine.max_steps
        self.terminations = dict.fromkeys(self.agents, table.finished)
        self.truncations = dict.fromkeys(self.agents, cut_off)
        if table.awaited:
            self.agent_selection = self.agents[table.awaited[0]]

    def _earned(self) -> list[float]:
        earned = [0.0] * len(self.agents)
        if self._kit.stats.round_rows:
            for row in self._kit.stats.round_rows(self._table.look(Audience.PUBLIC)):
                earned[row["seat"]] += row["points"]
        else:
            for seat in self._table.winners:
                earned[seat] = 1 / len(self._table.winners)
        return earned

    def game(self) -> Game:
        """Return the episode so far, all hands included, to save or replay."""
        return Game(self._table.record)

    def render(self) -> str | None:
        """Say what everyone at the table can see is happening."""
        view = self._table.look(Audience.PUBLIC)
        board = self._kit.board
        text = f"{board.moment(view).label}: {board.prompt(view, Scene(self._blank.names))}"
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        """Nothing is held open."""
