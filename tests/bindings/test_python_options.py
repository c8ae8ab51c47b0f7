"""The attributes of a game's class, and the parameters of hooks, as options."""

import pickle

import pytest

import pierule

QUICK = {"bot": "random", "games": 4, "seed": 1}


class Race(pierule.Game):
    """Each side takes one or two points, three times."""

    turns_each = 3
    bonus = 1
    double_bonus = 2 * bonus

    def __init__(self, komi=0, most=2, *, exact=False, rate=0.5):
        self.komi, self.most, self.exact, self.rate = komi, most, exact, rate
        self.choices = most + 1
        self._takes = range(1, most + 1)

    def setup(self):
        return 0, self.bonus

    def to_move(self, position):
        return position[0] % 2

    def moves(self, position):
        return self._takes

    def after(self, position, move):
        return position[0] + 1, position[1] + move * (-1) ** position[0]

    def result(self, position):
        if position[0] == 2 * self.turns_each:
            return "1-0" if position[1] > self.komi else "0-1"
        return None


def test_what_is_derived_follows_an_attribute():
    game = pierule.load(pierule.load(Race(komi=1), swap=True), most="3", exact="TRUE", rate=1)
    assert game == pierule.load(Race(1, 3, exact=True, rate=1.0), swap=True)
    assert (game.start().legal_moves(), game.choices) == (["1", "2", "3"], 4)
    assert pickle.loads(pickle.dumps(game)) == game


def test_a_constant_of_the_class_is_in_the_spec_once_it_differs():
    short = pierule.load(pierule.load(Race(), turns_each=1), most=1)
    assert (short.options["turns_each"], pierule.perft(short, 3)) == (1, 0)
    assert pierule.load(short, turns_each=3, most=2).spec == Race().spec


class Fixed(pierule.Game):
    to_move, after = Race.to_move, Race.after

    def __init__(self):
        self.length = 2

    def setup(self):
        return 0, 0

    def moves(self, position):
        return [1, 2]

    def result(self, position):
        return "1-0" if position[0] == self.length else None


class Forgetful(Race):
    def __init__(self, komi=0, count=2):
        super().__init__(komi, count)


class Picky(Race):
    def __init__(self, most=2):
        if most < 1:
            raise ValueError("too few")
        super().__init__(most=most)


def test_a_constant_of_the_instance_varies():
    assert pierule.perft(pierule.load(Fixed(), length=3), 3) == 8
    assert pierule.load(Picky(), most=3).choices == 4
    assert pierule.load(Forgetful(), komi=1.5).komi == 1.5


@pytest.mark.parametrize(
    ("game", "options", "words"),
    [
        (Race(), {"most": 1.5}, "most must be a whole number"),
        (Race(), {"exact": 2}, "exact must be true or false"),
        (Race(), {"choices": 9}, "make choices a parameter"),
        (Race(), {"bonus": 2}, "make bonus a parameter"),
        (Race(), {"double_bonus": 4}, "make double_bonus a parameter"),
        (Race(), {"mots": 2}, "did you mean 'most'"),
        (Forgetful(count=3), {"komi": 1}, "does not give the same most again"),
        (Picky(), {"most": 0}, "Picky refuses most=0: too few"),
    ],
)
def test_what_cannot_be_varied_safely_is_refused(game, options, words):
    with pytest.raises(pierule.SpecError, match=words):
        pierule.load(game, **options)


def not_early(state, move, wait=1, size=99, *, cell="b2"):
    return move != cell or len(state.history) >= wait or size != 99


def test_a_hook_has_options():
    game = pierule.variant("hex(size=3)", legal=not_early)
    assert "wait" not in game.spec
    varied = pierule.load(pierule.load(game, cell="a1", wait=2), size=4)
    assert (varied.options["wait"], varied.options["base"]) == (2, "hex(size=4)")
    assert pierule.perft(varied, 2) == 15 * 14
    assert varied == pierule.variant("hex", size=4, legal=not_early, wait=2, cell="a1")
    assert pickle.loads(pickle.dumps(varied)) == varied
    assert pierule.load(varied, wait=1, cell="b2", size=3) == game


def test_studies_vary_them():
    hooked = pierule.variant("hex(size=2)", legal=not_early)
    assert pierule.tune(Race(), "komi", 0, 1, **QUICK).table["value"].tolist() == [0, 0.5, 1]
    assert pierule.tune(Race(), "rate", 0, 0.5, step=0.5, **QUICK).high == 0.5
    assert pierule.tune(hooked, "wait", 0, 1, **QUICK).high == 1
    assert pierule.tune(hooked, "size", 2, 3, **QUICK).high == 3
    assert len(pierule.compare(hooked, wait=[0, 1], size=[2, 3], prove=False, **QUICK).table) == 4


def test_komi_is_a_remedy():
    study = pierule.balance(Race(), full=True, prove=False, **QUICK)
    assert any(remedy.startswith("komi") for remedy in study.remedies["remedy"])
