"""Learn the coach's policy by self-play, on one core, and write its weights into the package.

At each decision every card (or a few bids) is played out on the same deal with the same random
numbers. The policy moves toward those that gained most on the rivals: a policy gradient with an
entropy bonus, so that a move which costs `warmth` points is e times rarer than the best.

With `--medium` it learns to imitate that bot instead. A card then gains what `medium` expects of
it: its points in random play, on deals that are drawn evenly. A bid is learned as an example.
"""

import argparse
import time
from math import log
from pathlib import Path

import numpy as np
from numba import njit

from prophecies.games.seven.coach.kernel import features
from prophecies.games.seven.coach.kernel.arrays import WIDTH, Doubles, Floats, Ints, Weights
from prophecies.games.seven.coach.kernel.chance import fraction, noise, pick
from prophecies.games.seven.coach.kernel.deals import HOLDERS, draw_future
from prophecies.games.seven.coach.kernel.features import AIMS, BID_OUT
from prophecies.games.seven.coach.kernel.jit import helper, inlined, plus, row, set_row
from prophecies.games.seven.coach.kernel.players import any_card
from prophecies.games.seven.coach.kernel.policy import (
    BIDS,
    Policy,
    choose_bid,
    choose_card,
    weigh_bids,
    weigh_cards,
)
from prophecies.games.seven.coach.kernel.reading import holder_of
from prophecies.games.seven.coach.kernel.rules import (
    BYTES,
    SEATS,
    PackedRound,
    deck_of,
    filled_in,
    is_over,
    play,
    playable,
    points_of,
    seat_at,
    suit_of,
)
from prophecies.games.seven.coach.network import (
    blank_weights,
    policy_with,
    weights_file,
)
from prophecies.games.seven.engine.cards import CUBES, PLAYER_COUNTS, TRICKS
from prophecies.games.seven.engine.scoring import POINTS_BY_TRICK

ROUNDS_A_STEP = 96
BIDS_TRIED = 5
ODD_BIDS = 0.06  # people make poor bids too, and the coach must know how to play them
WHOLE_FUTURE_DECK = 0x0007000700070007
CARD_DEALS, BID_DEALS = 20, 256  # on which a move of `medium` is judged
EAGERNESS = 3.5  # moves differ less in random play, and `medium` takes the best all the same
BIDS_IN_BYTES = np.sum([(BIDS >> 4 * place & 15) << 8 * place for place in range(SEATS)], axis=0)
SOONER = -np.diff([*POINTS_BY_TRICK.values(), 0])  # what each trick pays more than the next


@helper
def lead_after(policy: Policy, now: PackedRound, hands: Ints, seat: int, seed: int) -> float:
    """Play to the end, and return a seat's points less the mean of its rivals'."""
    while not is_over(now):
        hand = hands[seat_at(now, now.turn)] & ~now.gone
        bits = noise(seed, now.trick * SEATS + seat_at(now, now.turn))
        now = play(now, choose_card(policy, now, hand, 2.0, bits))
    rivals = 0
    for rival in range(now.players):
        if rival != seat:
            rivals += points_of(now, rival)
    return points_of(now, seat) - rivals / (now.players - 1)


@helper
def redeal(now: PackedRound, hands: Ints, seat: int, seed: int, swaps: int) -> None:
    """Swap cards that a seat cannot see, where the voids allow. The last holder is the pile."""
    unseen = deck_of(now.players) & ~now.gone & ~hands[seat]
    for attempt in range(swaps):
        bits = noise(seed, attempt)
        card, other = any_card(unseen, bits), any_card(unseen, bits >> 16)
        giver, taker = holder_of(hands, card), holder_of(hands, other)
        if not (now.voids >> 4 * taker + (card >> 4) | now.voids >> 4 * giver + (other >> 4)) & 1:
            hands[giver] ^= 1 << card | 1 << other
            hands[taker] ^= 1 << card | 1 << other


@inlined
def random_card(now: PackedRound, hands: Ints, seed: int) -> PackedRound:
    seat = seat_at(now, now.turn)
    cards = playable(hands[seat] & ~now.gone, suit_of(now))
    return play(now, any_card(cards, noise(seed, now.trick * SEATS + seat)))


@njit(error_model="numpy")
def mediums_cards(now: PackedRound, dealt: Ints, cards: Ints, seed: int) -> Doubles:
    seat, hands, gains = seat_at(now, now.turn), dealt.copy(), np.zeros(len(cards))
    for deal in range(CARD_DEALS):
        own = noise(seed, deal)
        redeal(now, hands, seat, noise(own, 50), 10 if deal else 80)
        for index in range(len(cards)):
            end = play(now, cards[index])
            while not is_over(end):
                end = random_card(end, hands, own)
            gains[index] += points_of(end, seat) * EAGERNESS / CARD_DEALS
    return gains


@njit(error_model="numpy")
def mediums_bid(start: PackedRound, dealt: Ints, seat: int, seed: int) -> int:
    """`medium` bids as if no rival could end the round."""
    hands, points = dealt.copy(), np.zeros(len(BIDS), np.int64)
    for deal in range(BID_DEALS):
        own, now, taken = noise(seed, deal), start, 0x80 * BYTES
        redeal(start, hands, seat, noise(own, 50), 10 if deal else 80)
        while now.trick < TRICKS:
            for _ in range(now.players):
                now = random_card(now, hands, own)
            taken += 1 << 8 * (now.places >> 2 * seat & 3)
            for index in range(len(BIDS) if now.trick >= CUBES else 0):
                is_met = taken - BIDS_IN_BYTES[index] & 0x80 * BYTES == 0x80 * BYTES
                points[index] += is_met * SOONER[now.trick - CUBES]
    return int(BIDS[points.argmax()])


@inlined
def add_rows(weights: Weights, facts: Ints, start: int, stop: int, total: Floats) -> None:
    vector = row(total, 0)
    for index in range(start, stop):
        vector = plus(vector, row(weights, facts[index]))
    set_row(total, 0, vector)


@inlined
def push_rows(gradient: Floats, facts: Ints, start: int, stop: int, push: Floats) -> None:
    vector = row(push, 0)
    for index in range(start, stop):
        set_row(gradient, facts[index], plus(row(gradient, facts[index]), vector))


@njit(error_model="numpy")
def learn_card(
    policy: Policy,
    now: PackedRound,
    hands: Ints,
    seed: int,
    warmth: float,
    medium: bool,
    gradient: Floats,
) -> None:
    seat = seat_at(now, now.turn)
    hand, weights, facts = hands[seat] & ~now.gone, policy.weights, policy.facts
    size = weigh_cards(policy, now, hand, 1.0)
    cards, shares, gains = policy.options.copy(), policy.shares[:size].copy(), np.zeros(size)
    mean = 0.0
    if medium:
        gains = mediums_cards(now, hands, cards[:size], seed)
    for index in range(size):
        if not medium:
            gains[index] = lead_after(policy, play(now, cards[index]), hands, seat, seed)
        gains[index] -= warmth * log(shares[index] + 1e-30)
        mean += shares[index] * gains[index]
    room = np.zeros((6, WIDTH), np.float32)
    aim, shared, hidden, to_aim, to_shared = room[0], room[1], room[2], room[3], room[4]
    to_own = room[5]
    known = features.seat_facts(now, hand, facts)
    add_rows(weights, facts, 0, AIMS, aim)
    add_rows(weights, facts, AIMS, known, shared)
    for index in range(size):
        push = np.float32(shares[index] * (gains[index] - mean))
        stop = features.card_facts(now, hand, cards[index], facts, known)
        set_row(hidden, 0, row(shared, 0))
        add_rows(weights, facts, known, stop, hidden)
        for lane in range(WIDTH):
            to_own[lane] = push * aim[lane] if hidden[lane] > 0 else np.float32(0)
            to_shared[lane] += to_own[lane]
            to_aim[lane] += push * max(hidden[lane], np.float32(0))
        push_rows(gradient, facts, known, stop, to_own)
    push_rows(gradient, facts, 0, AIMS, to_aim)
    push_rows(gradient, facts, AIMS, known, to_shared)


@njit(error_model="numpy")
def learn_bid(
    policy: Policy,
    start: PackedRound,
    hands: Ints,
    seat: int,
    seed: int,
    warmth: float,
    medium: bool,
    gradient: Floats,
) -> None:
    size = weigh_bids(policy, start, seat, hands[seat], 1.0 if medium else 0.7)  # to try more
    tried, gains = np.zeros(BIDS_TRIED, np.int64), np.zeros(BIDS_TRIED)
    for index in range(BIDS_TRIED):
        drawn = pick(policy.shares, size, noise(seed, 100 + index))
        tried[index], gains[index] = BIDS[drawn], -warmth * log(policy.shares[drawn] + 1e-12) / 0.7
    if medium:  # toward its bid and away from the policy's own, which makes its bid likeliest
        gains[:] = 0
        tried[0], gains[0] = mediums_bid(start, hands, seat, seed), BIDS_TRIED
    for index in range(0 if medium else BIDS_TRIED):
        cubes = start.cubes & ~(0xFFFF << 16 * seat) | tried[index] << 16 * seat
        now = filled_in(start, start.future, cubes, start.leader)
        gains[index] += lead_after(policy, now, hands, seat, seed)
    hidden, to_hidden = np.zeros(WIDTH, np.float32), np.zeros(WIDTH, np.float32)
    known = features.bid_facts(start, seat, hands[seat], policy.facts)
    add_rows(policy.weights, policy.facts, 0, known, hidden)
    for index in range(BIDS_TRIED):
        push = np.float32((gains[index] - gains.mean()) / BIDS_TRIED)
        for place in range(start.players):
            out = BID_OUT + place * 8 + (tried[index] >> 4 * place & 15)
            for lane in range(WIDTH):
                gradient[out, lane] += push * max(hidden[lane], np.float32(0))
                if hidden[lane] > 0:
                    to_hidden[lane] += push * policy.weights[out, lane]
    push_rows(gradient, policy.facts, 0, known, to_hidden)


@njit(error_model="numpy")
def self_play(
    policy: Policy, deals: Ints, seed: int, warmth: float, medium: bool, gradient: Floats
) -> float:
    """Play a round on each deal, add up the gradient, and return the mean points of a seat."""
    players, points = deals.shape[1] - 1, 0
    for index in range(len(deals)):
        hands, own = np.zeros(HOLDERS, np.int64), noise(seed, index)
        hands[:players], hands[SEATS] = deals[index, :players], deals[index, players]
        future = draw_future(0, 2**TRICKS - 1, WHOLE_FUTURE_DECK, noise(own, 0))
        now, cubes = PackedRound(players, future, 0, 0, 0, 0, 0, 0, 0, 0), 0
        for seat in range(players):
            sharpness = 0.15 if fraction(noise(own, 1 + seat)) < ODD_BIDS else 1.0
            bid = choose_bid(policy, now, seat, hands[seat], sharpness, noise(own, 5 + seat))
            cubes |= bid << 16 * seat
        now = filled_in(now, future, cubes, now.leader)
        for seat in range(1 if medium else players):  # its bid takes long to find
            bidder = index % players if medium else seat
            learn_bid(
                policy, now, hands, bidder, noise(own, 10 + seat), 1.5 * warmth, medium, gradient
            )
        while not is_over(now):
            hand = hands[seat_at(now, now.turn)] & ~now.gone
            cards, bits = (
                playable(hand, suit_of(now)),
                noise(own, 20 + now.trick * SEATS + now.turn),
            )
            if cards & cards - 1:
                learn_card(policy, now, hands, bits, warmth, medium, gradient)
            now = play(now, choose_card(policy, now, hand, 1.0, bits))
        for seat in range(players):
            points += points_of(now, seat)
    return points / len(deals) / int(players)


@njit(error_model="numpy", fastmath=True)
def adam(weights: Floats, gradient: Floats, mean: Floats, square: Floats, rate: float) -> None:
    for fact in range(len(weights)):
        for lane in range(WIDTH):
            slope = gradient[fact, lane] + np.float32(1e-12)  # subnormal floats are very slow
            mean[fact, lane] += np.float32(0.1) * (slope - mean[fact, lane])
            square[fact, lane] += np.float32(0.005) * (slope * slope - square[fact, lane])
            step = mean[fact, lane] / (np.sqrt(square[fact, lane]) + np.float32(0.01))
            weights[fact, lane] += np.float32(rate) * (
                step - np.float32(0.01) * weights[fact, lane]
            )
            gradient[fact, lane] = 0


def train(players: int, steps: int, rate: float, seed: int, medium: bool) -> Floats:
    rng = np.random.default_rng(seed)
    weights = blank_weights()
    weights[:] = rng.normal(0, 0.03, weights.shape)
    policy = policy_with(weights)
    gradient, mean, square = (blank_weights() for _ in range(3))
    numbers = range(1, 12 if players == 4 else 10)
    deck = np.array([1 << 16 * suit + number for suit in range(4) for number in numbers])
    points, began = [], time.process_time()
    for step in range(steps):
        done = step / steps
        shuffled = rng.permuted(np.tile(deck, (ROUNDS_A_STEP, 1)), axis=1)
        deals = np.add.reduceat(shuffled, TRICKS * np.arange(players + 1), axis=1)  # the pile last
        warmth = 0.07 + 0.09 * (1 - done) ** 2
        points.append(self_play(policy, deals, int(rng.integers(2**62)), warmth, medium, gradient))
        adam(weights, gradient, mean, square, rate * min((step + 1) / 100, 1 - done))
        if (step + 1) % max(steps // 10, 1) == 0:
            spent = time.process_time() - began
            print(
                f"step {step + 1}: {np.mean(points):.3f} points a seat, {spent:.0f} s", flush=True
            )
            points.clear()
    weights[square.max(axis=1) < 1e-20] = 0  # facts that never hold need no room in the file
    return weights


def save_weights(weights: Floats, path: Path) -> None:
    """Store a byte for each weight and a scale for each row, as `weights_for` reads them."""
    scale = np.abs(weights).max(axis=1, keepdims=True) / 127
    steps = np.round(weights / np.maximum(scale, 1e-12)).astype(np.int8)
    np.savez_compressed(path, steps=steps, scale=scale)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", type=int, choices=PLAYER_COUNTS)
    parser.add_argument("--medium", action="store_true", help="imitate that bot")
    parser.add_argument("--steps", type=int, default=3_500)
    parser.add_argument("--rate", type=float, default=0.003)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, help="instead of the package's own file")
    given = parser.parse_args()
    weights = train(given.players, given.steps, given.rate, given.seed, given.medium)
    save_weights(weights, given.out or weights_file(given.players, given.medium))


if __name__ == "__main__":
    main()
