"""Learn Seven Prophecies from the PettingZoo environment, and measure it against `random`.

It is Monte Carlo control with a table: an action's value is the mean of the points that its
rounds have earned. That mostly learns which bids tend to come true. Use the observation to do
better.
"""

import numpy as np

from prophecies import rl


def play(env, choose, seed):
    """Play a game, and yield an agent's actions and points whenever one of its rounds ends."""
    env.reset(seed=seed)
    taken = {agent: [] for agent in env.agents}
    for agent in env.agent_iter():
        seen, reward, over, cut_off, _ = env.last()
        legal = np.flatnonzero(seen["action_mask"])
        bidding = len(legal) > 10  # a hand never has more cards than that
        if taken[agent] and (bidding or over or cut_off):
            yield taken[agent], reward
            taken[agent] = []
        action = None if over or cut_off else choose(agent, legal)
        taken[agent].append(action)
        env.step(action)


def train(games=500):
    """Let four copies of the agent play each other, exploring less and less."""
    env, rng = rl.env("seven", players=4), np.random.default_rng(0)
    actions = env.action_space("player_0").n
    points, tries = np.zeros(actions), np.ones(actions)

    def choose(agent, legal):
        doubt = rng.normal(size=len(legal)) / np.sqrt(tries[legal])
        return legal[np.argmax(points[legal] / tries[legal] + doubt)]

    for seed in range(games):
        for taken, reward in play(env, choose, seed):
            points[taken] += reward
            tries[taken] += 1
    return points / tries


def evaluate(values, games=400):
    """Return the agent's share of wins against three random players, and its 95% error."""
    env, rng, wins = rl.env("seven", players=4), np.random.default_rng(1), []

    def choose(agent, legal):
        return legal[np.argmax(values[legal])] if agent == "player_0" else rng.choice(legal)

    for seed in range(10**6, 10**6 + games):  # deals that it has not trained on
        list(play(env, choose, seed))
        winners = env.unwrapped.game().winners
        wins.append(1 / len(winners) if 0 in winners else 0)
    return np.mean(wins), 1.96 * np.std(wins, ddof=1) / np.sqrt(games)


if __name__ == "__main__":
    share, error = evaluate(train())
    print(f"The agent won {share:.0%} ± {error:.0%} of its games. A random player wins 25%.")
