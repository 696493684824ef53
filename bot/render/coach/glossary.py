"""Cribbage's terms, variants and advice. The examples carry no scores: the engine counts them."""

from typing import NamedTuple


class Topic(NamedTuple):
    name: str
    text: str
    # Four cards and a starter.
    hand: str = ""
    # Cards laid in turn, on one count.
    play: str = ""
    also_called: str = ""


LESSONS = (
    Topic(
        "The race",
        "Two players race to 121 points, pegged on a board. Each deal scores twice: in **the play**, where you "
        "take turns to lay cards, and in **the show**, where hands are counted. An ace is 1 and always low. "
        "Tens and court cards are 10.",
    ),
    Topic(
        "The throw",
        "You get six cards, and throw two to **the crib**, an extra hand that belongs to the dealer. Then a "
        "**starter** is turned, which counts with every hand. Keep cards that make 15, pairs and runs.",
        hand="7C 8D 8S KH 2C",
    ),
    Topic(
        "The play",
        "Take turns to lay a card, adding up as you go and never passing 31. Making 15 or 31 scores 2, a pair 2, "
        "and a run its length. If you can't play, that is a **go**, and whoever laid last takes 1.",
        play="7D 8C 6H 9D AH",
    ),
    Topic(
        "The show",
        "Each hand is counted with the starter: 2 for each way to make 15, 2 a pair, and 1 a card for runs and "
        "flushes. The dealer counts second, and then counts the crib.",
        hand="4H 5C 6D JS 5S",
    ),
    Topic(
        "Winning",
        "The first to 121 wins on the spot, even in the middle of a deal. I do all the counting, so you can learn "
        "as you go. Try `/cribbage vs-bot level:beginner`, and tap **Hint** when in doubt.",
    ),
)

TOPICS = (
    Topic(
        "Cut for deal",
        "The lowest rank cut deals first, and a tie is cut again. Then the deal passes left.",
        also_called="first deal",
    ),
    Topic("Dealer", "The player who owns this deal's crib. The dealer plays second and counts last."),
    Topic(
        "Pone",
        "The player who is not dealing. The pone leads, and counts first, which decides close games.",
        also_called="non-dealer",
    ),
    Topic(
        "Crib",
        "The cards thrown by all the players. The dealer counts them as a second hand.",
        also_called="box throw discard",
    ),
    Topic(
        "Starter",
        "The card turned after the throw. It counts as a fifth card in every hand and the crib.",
        also_called="cut",
    ),
    Topic("His heels", "A jack turned as the starter. The dealer pegs 2 at once, and can win by it."),
    Topic(
        "His nobs",
        "The jack of the starter's suit, in a hand or the crib. It scores 1.",
        hand="JH 2C 4D 8S QH",
    ),
    Topic("Nibs", "His heels, to the American Cribbage Congress. Some tables use it for his nobs."),
    Topic(
        "The play",
        "Laying cards in turn, without passing 31. Whoever can play must.",
        play="7D 8C 6H 9D AH",
        also_called="pegging count",
    ),
    Topic(
        "Go",
        "What you say when no card fits under 31. When nobody can play, whoever laid last pegs 1, and the next player leads from 0.",
    ),
    Topic("Last card", "The last card of the play pegs 1, unless it makes 31."),
    Topic(
        "Thirty-one",
        "Making the count exactly 31 pegs 2, with no extra point for the go.",
        play="KS QD 5H 6C",
        also_called="31",
    ),
    Topic("Renege", "To say go when you could have played. Here it can't happen: gos are said for you."),
    Topic(
        "The show",
        "Counting the hands from the dealer's left, then the crib. The order is fifteens, pairs, runs, flush and nobs.",
        hand="4H 5C 6D JS 5S",
        also_called="counting scoring",
    ),
    Topic(
        "Fifteen",
        "Each set of cards that adds up to 15 scores 2. So does making the count 15 in the play.",
        hand="5C TD KH 9S 6D",
        also_called="15",
    ),
    Topic(
        "Pair",
        "Two cards of one rank score 2. In the play they must be laid one after the other.",
        play="4C 4D",
    ),
    Topic(
        "Pair royal", "Three of a kind, which is three pairs.", play="3C 3D 3S", also_called="three of a kind"
    ),
    Topic(
        "Double pair royal",
        "Four of a kind, which is six pairs.",
        play="2C 2D 2S 2H",
        also_called="four of a kind",
    ),
    Topic(
        "Run",
        "Three or more ranks in a row, for 1 a card. In the play they may come in any order. The ace is low.",
        play="4S 6D 5H",
        also_called="sequence",
    ),
    Topic(
        "Double run", "A run with one rank paired, which makes two runs and a pair.", hand="JC QD KH KS 2C"
    ),
    Topic("Double run of four", "A run of four with one rank paired.", hand="TC JD QH KS KC"),
    Topic(
        "Triple run",
        "A run with three of one rank, which makes three runs and a pair royal.",
        hand="JC QD KH KS KC",
    ),
    Topic(
        "Double-double run",
        "A run with two ranks paired, which makes four runs and two pairs.",
        hand="JC QD QH KS KC",
        also_called="quadruple run",
    ),
    Topic(
        "Flush",
        "A whole hand in one suit, and 1 more if the starter matches. A crib needs all five.",
        hand="2H 4H 8H QH KS",
    ),
    Topic(
        "Nineteen",
        "No hand makes 19, so players say it for a hand worth nothing. Nor are there 25s, 26s or 27s.",
        hand="2C 4D 8S QH KH",
        also_called="19",
    ),
    Topic(
        "Twenty-nine",
        "The perfect hand: three fives and a jack, with the five of the jack's suit turned.",
        hand="5C 5D 5H JS 5S",
        also_called="29 perfect",
    ),
    Topic(
        "Twenty-eight", "Four fives and any ten-card, without nobs.", hand="5C 5D 5H 5S KD", also_called="28"
    ),
    Topic(
        "Two dozen", "Only nine patterns of ranks make this much.", hand="4C 4D 5S 5H 6C", also_called="24"
    ),
    Topic("Raggedy Ann", "A pair of aces with 6, 7 and 8.", hand="AC AD 6H 7S 8C"),
    Topic("Raggedy Andy", "A pair of twos with 6, 7 and 8.", hand="2C 2D 6H 7S 8C"),
    Topic(
        "The board",
        "Each side has 120 holes and two pegs. The back peg jumps the front one, so the gap is the last score.",
        also_called="pegs",
    ),
    Topic("Street", "Thirty holes of the board. There are four before the game hole."),
    Topic(
        "Game hole",
        "The 121st. The game ends the moment that a peg gets there.",
        also_called="pegging out winning",
    ),
    Topic("Skunk", "A loss on 90 or less. In a game to 61, it is 30 or less."),
    Topic("Double skunk", "A loss on 60 or less, in a game to 121."),
    Topic("Triple skunk", "A loss on 30 or less, in a game to 121. It is recorded as a double skunk."),
    Topic("Spread", "The winner's lead at the end, and always at least 1.", also_called="margin"),
    Topic(
        "Resigning",
        "You lose at the scores as they stand, and can be skunked if an opponent is past the line. Running out of time is the same.",
        also_called="quitting forfeit",
    ),
    Topic("Standard game", "Two players, six cards each, two thrown, first to 121.", also_called="six-card"),
    Topic("Short game", "The standard game, to 61. Choose it with the `game` option."),
    Topic(
        "Five-card",
        "The old game, to 61. You get five cards and keep three, and the play stops at 31 or the first go.",
    ),
    Topic("Three for last", "In five-card, the first pone pegs 3 to make up for not having the crib."),
    Topic(
        "Three-player",
        "Each gets five cards and throws one, and the pack adds one to the crib. Start it with `/cribbage table`.",
    ),
    Topic(
        "Partners",
        "Two against two, with one score a side. Each gets five cards and throws one. Start it with `/cribbage table`.",
        also_called="four players doubles",
    ),
    Topic(
        "Muggins",
        "You count your own hand and crib. Claim too little, and an opponent who spots it takes the rest. Claim too much, and they take the excess.",
    ),
    Topic(
        "Match",
        "First to an agreed number of game points, with the loser of each game dealing next. A win, skunk and double skunk are 1-1-1 for wins, 1-2-3 or 1-2-4 for casual, and 2-3-3 for ACC.",
        also_called="game points scale",
    ),
    Topic(
        "ACC",
        "The American Cribbage Congress. On its scale a win is 2 game points and a skunk 3.",
        also_called="American Cribbage Congress",
    ),
    Topic(
        "Club night",
        "Several rounds against different opponents, ranked by ACC game points, then wins, then spread. A card reads like 13/6 +74.",
        also_called="Grass Roots tournament card season",
    ),
    Topic("Grand slam", "Winning every game of a club night."),
    Topic("Bye", "Sitting out a round of a club night. It counts as a plain win, with no spread."),
    Topic(
        "Solitaire",
        "Six deals on your own from one pack, counting both hand and crib. 81 wins. Try `/cribbage solitaire`.",
    ),
    Topic(
        "Cribbage Squares",
        "Place 16 cards in a grid, so that its rows and columns make eight hands. 61 wins. Try `/cribbage squares`.",
    ),
    Topic(
        "Theory of 26",
        "DeLynn Colvert's yardstick: about 16 points as dealer and 10 as pone. Defend when you are ahead of that, and attack when behind.",
        also_called="par position advice",
    ),
    Topic(
        "Magic eleven",
        "Two cards worth 11 are good to keep: after two ten-cards, they make 31.",
        play="KS 5D QH 6C",
        also_called="advice",
    ),
    Topic("Lead below five", "No single card can make 15 from a lead of 4 or less.", also_called="advice"),
    Topic(
        "Lead from a pair",
        "If they pair your lead, you can make a pair royal.",
        play="4C 4D 4H",
        also_called="advice",
    ),
    Topic(
        "Avoid 5 and 21",
        "Nearly a third of the pack is worth 10, and any of those would make 15 or 31.",
        play="5C KD",
        also_called="advice",
    ),
    Topic(
        "Fives and the crib",
        "A five makes 15 with every ten-card, so keep fives out of an opponent's crib, and welcome them in yours.",
        also_called="advice",
    ),
)
