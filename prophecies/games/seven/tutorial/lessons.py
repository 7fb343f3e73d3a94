"""The tutorial's text and positions. Most steps are moments of one round, made up for teaching."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from prophecies.games.seven.engine.cards import TRICKS, Card
from prophecies.games.seven.engine.moves import Deal, parse_move
from prophecies.games.seven.engine.rules import SevenProphecies
from prophecies.games.seven.engine.state import Round, State
from prophecies.games.seven.engine.view import View, view_of
from prophecies.games.seven.tutorial import judges
from prophecies.games.seven.tutorial.steps import YOU, Bidding, GuidedRound, Scoring, Tap
from prophecies.kit.board import Picks
from prophecies.kit.parts import Lesson

_DEAL = (
    "deal lead 1; future R G B R Y G B Y R G; hands R2 R8 R11 G1 G5 G8 G10 B3 B7 B9 / "
    "R5 R9 G3 G6 G7 G9 B5 B6 B8 B11 / R4 R10 B4 B10 Y1 Y2 Y3 Y9 Y10 Y11 / "
    "R1 R3 R6 R7 G2 G4 G11 B1 B2 Y6"
)
_BIDS = "2 3 0 2, 2 2 2 1, 2 1 2 2, 2 1 2 2"
_CARDS = (
    "R9 R4 R6 R11  G5 G9 Y11 G2  B5 B10 B1 B7  R10 R7 R2 R5  Y3 Y6 G8 B8  "
    "G4 G10 G7 Y9  B3 B6 B4 B2  G3 Y10 R1 B9"
)
_SLOW_BIDS = "3 4 0 0, 2 2 2 1, 2 1 2 2, 3 1 1 2"
_LAST_CARDS = " Y1 R3 R8 G6  G1 B11 Y2 G11"
_DEAL_FOR_THREE = (
    "deal lead 0; future Y Y G Y R B G R B R; hands Y2 Y7 G8 G4 R1 R5 R8 B2 B4 B6 / "
    "Y9 Y1 G3 B9 ? ? ? ? ? ? / Y5 R3 G6 R6 ? ? ? ? ? ?"
)
_DEAL_TO_BID = (
    "deal lead 2; future R G B R B G B Y Y Y; hands R11 R10 G11 G2 B10 B5 B1 Y3 Y6 Y8"
    + (" /" + " ?" * TRICKS) * 3
)
_GUIDED_DEAL = (
    "deal lead 3; future G R Y B R G Y B B R; hands R2 R9 R11 G4 G10 Y1 Y7 Y11 B3 B8 / "
    "R1 R6 G2 G7 G11 Y4 Y9 B1 B6 B10 / R4 R7 R10 G1 G6 Y2 Y6 B4 B7 B11 / "
    "R3 R8 G3 G5 G9 Y3 Y5 Y10 B2 B9"
)


def _states(deal: str, bids: str = "", cards: str = "") -> list[State]:
    """Play a script through the engine: the state after the bids, and after each card."""
    layout = Deal.parse(deal)
    rules = SevenProphecies(len(layout.hands))
    state = rules.apply(rules.start(), None, layout)
    for seat, bid in enumerate(filter(None, bids.split(","))):
        state = rules.apply(state, seat, parse_move(bid))
    states = [state]
    for card in cards.split():
        states.append(rules.apply(states[-1], states[-1].awaited[0], Card.parse(card)))
    return states


def _unranked(states: Sequence[State], trick: int) -> View:
    """Show a trick with all its cards played, but not yet sorted into its column."""
    last = trick * states[0].players
    before, after = view_of(states[last - 1], YOU), view_of(states[last], YOU)

    return replace(after, rounds=(replace(before.round, table=after.tricks[-1]),), awaited=())


def _then(state: State) -> Callable[[Picks], View]:
    return lambda picks: view_of(state, YOU)


def _play(state: State, title: str, text: str, task: str, praise: str, cube: bool = False) -> Tap:
    view = view_of(state, YOU)

    def after(picks: Picks) -> View:
        return view_of(SevenProphecies(view.players).apply(state, YOU, Card.parse(picks[0])), YOU)

    judge = (judges.earns_cube if cube else judges.legal_card)(view)
    return Tap(title, text, task, view, list(map(str, view.hand)), judge, praise, after=after)


def _rank(states: Sequence[State], trick: int, title: str, text: str, praise: str) -> Tap:
    view = _unranked(states, trick)
    return Tap(
        title,
        text,
        f"Tap the {view.players} played cards in order, 1st place first.",
        view,
        [str(card) for _, card in view.table],
        judges.ranking(view),
        praise,
        needed=view.players,
        in_order=True,
        after=_then(states[trick * view.players]),
    )


@cache
def lessons() -> Sequence[Lesson]:
    dealt, to_bid = (view_of(_states(deal)[0], YOU) for deal in (_DEAL, _DEAL_TO_BID))
    story = _states(_DEAL, _BIDS, _CARDS)
    slow = _states(_DEAL, _SLOW_BIDS, _CARDS + _LAST_CARDS)
    three = _states(_DEAL_FOR_THREE, "3 2 2, 2 2 3, 2 3 2", "Y2 Y9 Y5 Y1 R3 Y7 G8 G3 G6 G4 B9 R6")
    first_card, ended = view_of(story[3], YOU), view_of(story[-1], YOU)
    fourth, seventh = _unranked(story, 4), _unranked(story, 7)
    earlier = [Round(n, None, (), points=p) for n, p in ((1, (5, 1, 0, 1)), (2, (0, 1, 5, 5)))]
    last_round = view_of(replace(story[-1], rounds=(*earlier, replace(ended.round, number=3))), YOU)
    seats = [f"seat:{seat}" for seat in range(4)]
    return (
        Tap(
            "The future is face up",
            "You hold 10 of the cards 1 to 11 in four suits; a few stay out unseen. In each "
            "trick, everyone plays one card. The Future cards along the top tell you, before you "
            "start, which suit each trick will ask for.",
            "Tap the Future card of trick 5.",
            dealt,
            [f"future:{trick}" for trick in range(1, TRICKS + 1)],
            judges.future_of(5),
            "Trick 5 asks for Yellow. You hold none, and can plan for that now.",
        ),
        Bidding(
            "Make seven prophecies",
            "Every card in a trick takes a place: 1st, 2nd, 3rd or 4th. You do not try to win "
            "tricks, but to foretell your places. Each of your 7 cubes is one prophecy. All bid "
            "at once and in secret, and then the bids are shown.",
            "Place all 7 cubes, any way you like, and seal the bid.",
            dealt,
            lambda bid: None,
            "Your cubes wait on the Prophecy cards at the left. The next steps use our bid.",
        ),
        Tap(
            "Follow the Future",
            "East led the first trick, and play goes clockwise to you. The Future card is Red. "
            "If you hold a card of the Future suit, you must play one.",
            "Tap every card in your hand that you may play.",
            first_card,
            list(map(str, first_card.hand)),
            judges.legal_card(first_card),
            "Any of your Red cards, high or low, and no other.",
            needed=len(first_card.legal),
        ),
        _play(
            story[4],
            "The leader follows too",
            "In many games the leader chooses the suit. Not here: the Future card binds everyone.",
            "You lead trick 2. Play a card.",
            "The Future card is Green, so Green it is.",
        ),
        _rank(
            story,
            2,
            "Rank the trick",
            "Cards of the Future suit come first, high before low. Every other card comes after "
            "them, however high it is. South had no Green.",
            "The trick becomes a column under its Future card, with 1st place on top.",
        ),
        _play(
            story[11],
            "Fulfil a prophecy",
            "When you take a place on which you still have a cube, that cube moves onto your "
            "card. Your cubes are marked Y. You play last, so you can choose your place.",
            "Play a card that earns you a cube.",
            "2nd place, as foretold. One of your cubes has moved onto the card.",
            cube=True,
        ),
        Tap(
            "1st place leads",
            "Whoever comes 1st leads the next trick. Leading is hard, since you cannot see yet "
            "what the others will play.",
            "Tap the player who will lead trick 5.",
            fourth,
            seats,
            judges.next_leader(fourth),
            "South came 1st with the Red 10, and leads.",
            after=_then(story[16]),
        ),
        _play(
            story[18],
            "When you cannot follow",
            "This trick asks for Yellow, and you have none. Only then may you play another suit. "
            "Such a card ranks low, which is welcome when you have cubes on 4th.",
            "Play a card that is allowed.",
            "Right, and so was every other card in your hand.",
        ),
        _rank(
            story,
            5,
            "Equal numbers",
            "Cards outside the Future suit rank by number alone. If two are equal, the one played "
            "later is higher. South led, then came West, you and East.",
            "East's 8 came after yours, so it takes 3rd place.",
        ),
        Tap(
            "No cube, no harm",
            "If you have no cube on the place you get, nothing happens and nothing is lost, "
            "except time. Rank this trick, then look at the Prophecy cards on the left.",
            "Tap the two players who move a cube.",
            seventh,
            seats,
            judges.moves_cube(seventh),
            "East and West move one. You and South had no cube on your places.",
            needed=2,
            after=_then(story[28]),
        ),
        Scoring(
            "Score the round",
            "The round stops as soon as someone places their last cube. In trick 7 that scores 5 "
            "points; in trick 8, 3; in trick 9, 2; in trick 10, 1. Players who finish together "
            "each score in full. Of the rest, all with the fewest cubes left get 1 point.",
            "You just finished in trick 8. Give each player their points.",
            ended,
            "3 for you, and 1 each for East and West, who tie for second place.",
        ),
        Scoring(
            "A round of ten tricks",
            "With other bids, the same cards last all ten tricks. Then there is no second place. "
            "If nobody finishes at all, nobody scores.",
            "Give each player their points.",
            view_of(slow[-1], YOU),
            "1 point for you, and nothing for being close.",
        ),
        Tap(
            "The next round",
            "All cards are shuffled and dealt again, and the start moves one seat clockwise. "
            "East started this round.",
            "Tap the player who starts the next round.",
            ended,
            seats,
            judges.next_starter(ended),
            "South sits on East's left, and starts.",
        ),
        Tap(
            "Win the game",
            "The game ends after a round in which someone reaches 7 points, or after as many "
            "rounds as there are players. The highest total wins, and a tie is a shared win.",
            "This was round 3. Tap the winner.",
            last_round,
            seats,
            judges.winner(last_round),
            "You win with 8. Totals go on past 7, so West's 7 is not enough.",
        ),
        _rank(
            three,
            4,
            "Three players",
            "With three, the cards go from 1 to 9 and there is no 4th place. All else is the "
            "same. This trick is a rare one: it asks for Yellow, and nobody has any.",
            "With no card of the Future suit, the highest number is 1st.",
        ),
        Bidding(
            "Bid a hand",
            "Match your cards to the first seven Future cards. Here they call for exactly your "
            "Red, Green and Blue cards. Some of those cannot be beaten, and one can be beaten by "
            "a single card only. Low cards tend to come 3rd or 4th.",
            "Bid so that each of your strong cards has a cube to earn.",
            to_bid,
            judges.room_for_sure_cards(to_bid),
            "Three sure 1sts, and room for the Blue 10. For the three low cards, 3rd and 4th are "
            "the likeliest places.",
        ),
        GuidedRound(
            "Play a round",
            "Now for a whole round against three bots, with a tip at every turn. The cards that "
            "you may play stand out.",
            "Bid, then play the round to its end.",
            Deal.parse(_GUIDED_DEAL),
        ),
    )
